"""Precompiles the Clang modules of a target with sources, as each kind of reader sees them."""

load(":attributes.bzl", "arguments")
load(":clang_module.bzl", "precompile_variants", "project_module")
load(":dependencies.bzl", "SWIFT_VARIANTS")
load(":modules.bzl", "merge_modules")

def _add_public(ctx, m, imports, module_map, **options):
    module = project_module(m.name, module_map, m.public_view, m.deps.defines.to_list(), at_imports = m.hdrs_use_modules, **options)
    return precompile_variants(ctx, m.toolchain, module, imports, m.deps.sdk_modules.to_list())

def _add_private(ctx, m, public_modules, **options):
    """Adds the module through which the target's Swift sees its private headers."""
    if not m.maps.private:
        return public_modules
    local = ["-D" + define for define in arguments(ctx, "local_defines")]
    module = project_module(m.name + "_Private", m.maps.private, m.private_view, m.all_deps.defines.to_list(), flags = local, at_imports = ctx.attr.enable_modules, **options)
    imports = {variant: merge_modules([modules, m.all_deps.clang_modules[variant]]) for variant, modules in public_modules.items()}
    return precompile_variants(ctx, m.toolchain, module, imports, m.sdk_names)

def _for_headers(ctx, m, has_module):
    imports = m.deps.clang_modules
    if not m.maps.extended:
        return _add_public(ctx, m, imports, m.maps.underlying) if has_module else imports
    for_swift = {variant: imports[variant] for variant in SWIFT_VARIANTS if not m.toolchain.implicit_modules}
    for_clang = {variant: modules for variant, modules in imports.items() if variant not in for_swift}
    return (_add_public(ctx, m, for_clang, m.maps.extended, generated_header = m.generated) |
            _add_public(ctx, m, for_swift, m.maps.outlined, generated_header = m.maps.outline))

def precompile_own_modules(ctx, m):
    """Declares the modules.

    Args:
        ctx: The rule's context.
        m: The module, as module.bzl describes it.

    Returns:
        A struct of the module set for the target's `own` Swift, which reads `own_variant`, and of sets by
        variant `for_swift` and `for_headers` of dependents. `has_module` is whether it has public headers.
    """
    own_variant = "swift_cxx" if ctx.attr.cxx_interop else "swift"
    has_module = m.sources.headers.public or m.sources.headers.module_map
    for_headers = _for_headers(ctx, m, has_module)

    # Importing a module that is all Swift loads no .pcm of its own.
    loaded = for_headers if has_module or m.maps.private else m.deps.swift_clang_modules
    for_swift = _add_private(ctx, m, {variant: loaded[variant] for variant in SWIFT_VARIANTS}, generated_header = m.maps.outline)
    own = for_swift
    if m.maps.extended and (has_module or m.maps.private):
        own = {own_variant: m.deps.clang_modules[own_variant]}
        if has_module:
            own = _add_public(ctx, m, own, m.maps.underlying, folder = "underlying")
        own = _add_private(ctx, m, own, folder = "underlying")
    return struct(
        has_module = has_module,
        own_variant = own_variant,
        own = merge_modules([own[own_variant], m.all_deps.swift_clang_modules[own_variant]]),
        for_swift = {variant: merge_modules([for_swift[variant], m.deps.swift_clang_modules[variant]]) for variant in SWIFT_VARIANTS},
        for_headers = for_headers,
    )
