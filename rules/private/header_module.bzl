"""A module of headers whose code something else compiles."""

load("//rules/private/actions:builder.bzl", "TOOLCHAIN_TYPE")
load("//rules/private/actions:header_maps.bzl", "header_group", "header_maps")
load("//rules/private/actions:module_map.bzl", "module_maps")
load(":clang_module.bzl", "precompile_variants", "project_module")
load(":dependencies.bzl", "SWIFT_VARIANTS", "header_view", "merge_infos", "only")

def header_module(ctx, name, headers, deps, sdk_modules):
    """Declares the module.

    Args:
        ctx: The rule's or aspect's context.
        name: The module's name.
        headers: A result of `public_headers`.
        deps: The merged `MixedInfo` of its dependencies.
        sdk_modules: The names of the SDK modules that it imports.

    Returns:
        A `MixedInfo`.
    """
    toolchain = ctx.toolchains[TOOLCHAIN_TYPE]
    maps = module_maps(ctx, toolchain, name, headers)
    files = headers.public + headers.textual + ([maps.umbrella] if maps.umbrella else [])
    group = header_group(ctx.label, name, files)
    view = header_view(header_maps(ctx, toolchain, {"public": [group]}, {"deps": deps}), "public", files, deps)
    module = project_module(name, maps.underlying, view, deps.defines.to_list())
    modules = precompile_variants(ctx, toolchain, module, deps.clang_modules, sdk_modules + deps.sdk_modules.to_list())
    return merge_infos(
        [deps],
        module_name = name,
        direct = only(ctx.label, name),
        header_files = files,
        header_groups = [group],
        module_maps = [maps.underlying],
        sdk_modules = sdk_modules,
        clang_modules = modules,
        swift_clang_modules = {variant: modules[variant] for variant in SWIFT_VARIANTS},
    )
