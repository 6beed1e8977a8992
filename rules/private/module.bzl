"""The pipeline of one module. docs/pipeline.md draws it."""

load("@bazel_skylib//rules:common_settings.bzl", "BuildSettingInfo")
load("//rules/private/actions:builder.bzl", "TOOLCHAIN_TYPE", "intermediate")
load("//rules/private/actions:header_maps.bzl", "header_group", "header_maps")
load("//rules/private/actions:module_map.bzl", "module_maps")
load(":attributes.bzl", "MacroInfo", "arguments")
load(":clang_half.bzl", "compile_clang_half")
load(":dependencies.bzl", "header_view", "infos_of", "merge_infos", "only", "own_module")
load(":own_modules.bzl", "precompile_own_modules")
load(":sources.bzl", "sort_sources")
load(":swift_half.bzl", "compile_swift_half")
load(":text.bzl", "module_name")

def _listed(*files):
    return [file for file in files if file]

def _describe(ctx, program, lists_tests, sdk_modules, implicit_deps):
    """Declares the target's maps and headers, and gathers what both halves need."""
    toolchain = ctx.toolchains[TOOLCHAIN_TYPE]
    name = module_name(ctx.attr.module_name, ctx.label)
    sources = sort_sources(ctx)
    macros = [target[MacroInfo] for target in ctx.attr.plugins]
    deps = merge_infos(
        infos_of(ctx.attr.deps + implicit_deps),
        defines = arguments(ctx, "defines"),
        sdk_modules = ctx.attr.sdk_modules + sdk_modules,
        plugins = [struct(file = macro.file, module_name = macro.module_name, is_library = macro.is_library) for macro in macros],
        plugin_files = [file for macro in macros for file in macro.inputs.to_list()],
    )
    private_deps = merge_infos(infos_of(ctx.attr.private_deps)) if ctx.attr.private_deps else None
    all_deps = merge_infos([deps, private_deps]) if private_deps else deps

    generated = intermediate(ctx, name + "-Swift.h") if sources.swift else None

    # As in an Xcode app, the C-family half of such a target also sees internal classes.
    sees_internal = generated and sources.clang and toolchain.objc_interop and (program or ctx.file.bridging_header)
    own_generated = intermediate(ctx, "internal.mixed/{}-Swift.h".format(name)) if sees_internal else generated
    maps = module_maps(ctx, toolchain, name, sources.headers, generated if toolchain.objc_interop else None)

    public = sources.headers.public + sources.headers.textual + _listed(maps.umbrella)
    private = sources.headers.private + sources.local_headers
    includes, local_includes = arguments(ctx, "includes"), arguments(ctx, "local_includes")
    prefixes = arguments(ctx, "include_prefixes")
    own = {
        "generated": [header_group(ctx.label, name, _listed(own_generated), [], prefixes)],
        "private": [header_group(ctx.label, name, private, includes + local_includes, prefixes)],
        "public": [header_group(ctx.label, name, public, includes + local_includes, prefixes)],
    }
    lookup = header_maps(ctx, toolchain, own, {"deps": deps} | ({"private_deps": private_deps} if private_deps else {}))
    return struct(
        toolchain = toolchain,
        name = name,
        program = program,
        lists_tests = lists_tests,
        linked_deps = ctx.attr.deps + ctx.attr.private_deps + implicit_deps,
        sources = sources,
        deps = deps,
        all_deps = all_deps,
        sdk_names = all_deps.sdk_modules.to_list(),
        defines = all_deps.defines.to_list() + arguments(ctx, "local_defines"),
        maps = maps,
        generated = generated,
        own_generated = own_generated,
        hdrs_use_modules = ctx.attr.enable_modules and sources.headers.public and getattr(ctx.attr, "hdrs_use_modules", False),
        header_imports = ctx.attr.generated_header_imports or ctx.attr._generated_header_imports[BuildSettingInfo].value,
        exported_group = header_group(ctx.label, name, public + _listed(generated), includes, prefixes),
        public_view = header_view(lookup, "public", public, deps),
        private_view = header_view(lookup, "private", public + private, all_deps),
        full_view = header_view(lookup, "all", public + private + _listed(own_generated), all_deps),
    )

def _own_modules(m, swift):
    files = {"generated_header": m.generated, "swift_doc": swift.doc, "swift_module": swift.module} if swift else {}
    private = (own_module(m.name + "_Private", m.maps.private),) if m.maps.private else ()
    return (own_module(m.name, m.maps.extended or m.maps.underlying, **files),) + private

def compile_module(ctx, *, program = False, lists_tests = False, sdk_modules = [], deps = []):
    """Declares every action that compiles a target with the common attributes.

    Args:
        ctx: The rule's context.
        program: Whether the sources hold an entry point.
        lists_tests: Whether to describe the Swift declarations, among which the tests are then found.
        sdk_modules: Names to add to the attribute's.
        deps: Targets to add to the attribute's.

    Returns:
        A struct of the `info` for dependents, the sources of each of the `objects`, the `stages` by
        output group, the `swift` half's outputs or `None`, and the `target` as `_describe` gives it.
    """
    m = _describe(ctx, program, lists_tests, sdk_modules, deps)
    modules = precompile_own_modules(ctx, m)
    swift = compile_swift_half(ctx, m, modules) if m.sources.swift else None
    objects, stages = compile_clang_half(ctx, m)
    if swift:
        objects |= swift.objects
        for stage, folder in swift.stages.items():
            stages[stage].append(folder)

    # Dependents load the private module, and so what its headers import.
    passed_on = m.all_deps if m.maps.private else m.deps
    has_headers = m.sources.headers.public or m.sources.headers.textual
    info = merge_infos(
        [m.deps],
        module_name = m.name,
        modules = _own_modules(m, swift),
        direct = only(ctx.label, m.name) + (() if objects or has_headers else m.deps.direct),
        header_files = list(m.exported_group.headers),
        header_groups = [m.exported_group],
        module_maps = [m.maps.extended or m.maps.underlying],
        swift_modules = [swift.module] if swift else [],
        sdk_modules = passed_on.sdk_modules.to_list() if passed_on != m.deps else [],
        needs_modules = bool(m.hdrs_use_modules or swift and m.header_imports == "modules"),
        clang_modules = modules.for_headers,
        swift_clang_modules = modules.for_swift,
    )
    return struct(info = info, objects = objects, stages = stages, swift = swift, target = m)
