"""Precompiles a project's module in every variant."""

load("//rules/private/actions:precompile.bzl", "precompile")
load("//rules/private/toolchain:sdk_modules.bzl", "sdk_imports")

def project_module(name, module_map, headers, defines, *, folder = "pcm", flags = [], generated_header = None, at_imports = False):
    """Returns the `module` argument of `precompile`."""
    return struct(
        name = name,
        module_map = module_map,
        headers = headers,
        defines = defines,
        folder = folder,
        flags = tuple(flags),
        generated_header = generated_header,
        at_imports = at_imports,
    )

def precompile_variants(ctx, toolchain, module, imports, sdk_names):
    """Returns `imports`, a module set by variant, with the module added to each that the toolchain has."""
    return {
        variant: precompile(ctx, toolchain, variant, module, modules, sdk_imports(toolchain, variant, sdk_names).modules) if variant in toolchain.variants else modules
        for variant, modules in imports.items()
    }
