"""A module of headers whose code something else compiles."""

load("//rules/private/actions:builder.bzl", "TOOLCHAIN_TYPE")
load("//rules/private/actions:header_maps.bzl", "header_group", "header_maps")
load("//rules/private/actions:module_map.bzl", "module_maps")
load(":clang_module.bzl", "precompile_variants", "project_module")
load(":dependencies.bzl", "SWIFT_VARIANTS", "header_view", "merge_infos", "only", "own_module")
load(":modules.bzl", "add_module", "merge_modules")

def header_module(ctx, name, headers, deps, precompiled = {}, folder = ""):
    """Declares the module.

    Args:
        ctx: The rule's or aspect's context.
        name: The module's name.
        headers: A result of `public_headers`.
        deps: The merged `MixedInfo` of its dependencies, with the SDK modules that it imports.
        precompiled: The `.pcm` files that exist already, by variant.
        folder: Keeps the outputs of a target's second module apart.

    Returns:
        A `MixedInfo`.
    """
    toolchain = ctx.toolchains[TOOLCHAIN_TYPE]
    maps = module_maps(ctx, toolchain, name, headers)
    files = headers.public + headers.textual + ([maps.umbrella] if maps.umbrella else [])
    group = header_group(ctx.label, name, files)
    view = header_view(header_maps(ctx, toolchain, {"public": [group]}, {"deps": deps}, name = folder + "headers"), "public", files, deps)
    module = project_module(name, maps.underlying, view, deps.defines.to_list(), at_imports = deps.needs_modules)
    modules = precompile_variants(ctx, toolchain, module, deps.clang_modules, deps.sdk_modules.to_list())
    for variant, pcm in precompiled.items():
        modules[variant] = add_module(deps.clang_modules[variant], name = name, module_map = maps.underlying, pcm = pcm, recipe = None)
    return merge_infos(
        [deps],
        module_name = name,
        modules = (own_module(name, maps.underlying),),
        direct = only(ctx.label, name),
        header_files = files,
        header_groups = [group],
        module_maps = [maps.underlying],
        clang_modules = modules,
        swift_clang_modules = {variant: merge_modules([modules[variant], deps.swift_clang_modules[variant]]) for variant in SWIFT_VARIANTS},
    )
