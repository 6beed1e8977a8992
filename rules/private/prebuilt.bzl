"""Offers a module that is already built to the compiles of dependents."""

load("//rules/private/actions:builder.bzl", "TOOLCHAIN_TYPE", "intermediate")
load("//rules/private/actions:swift.bzl", "compile_interface", "swift_job")
load("//rules/private/toolchain:sdk_modules.bzl", "sdk_imports")
load(":dependencies.bzl", "merge_infos", "own_module")
load(":header_module.bzl", "header_module")
load(":modules.bzl", "VARIANTS", "merge_modules")
load(":sources.bzl", "public_headers")

def prebuilt_parts(**given):
    """Returns a module's files. `swift` is a `.swiftmodule` or a `.swiftinterface`."""
    lists = {name: [] for name in ("binaries", "headers", "private_headers", "textual_headers")}
    return struct(**(lists | {"module_map": None, "name": "", "private_map": None, "swift": None} | given))

def linked(ctx, name, file):
    """Returns the file under another name."""
    output = intermediate(ctx, name)
    ctx.actions.symlink(output = output, target_file = file)
    return output

def _swift_module(ctx, name, file, info):
    if file.extension == "swiftmodule":
        return linked(ctx, name + ".swiftmodule", file)
    toolchain = ctx.toolchains[TOOLCHAIN_TYPE]
    sdk = sdk_imports(toolchain, "swift", info.sdk_modules.to_list())
    job = swift_job(name, merge_modules([sdk.modules, info.swift_clang_modules["swift"]]), sdk, toolchain.interface_flags, swift_modules = info.swift_modules)
    return compile_interface(ctx, toolchain, job, file)

def prebuilt_module(ctx, name, parts, deps, pcms = {}):
    """Declares what importing the module takes.

    Args:
        ctx: The rule's or aspect's context.
        name: The module's name.
        parts: A result of `prebuilt_parts`.
        deps: The merged `MixedInfo` of its dependencies, with the SDK modules that it imports.
        pcms: The `.pcm` files that exist already, by variant.

    Returns:
        A `MixedInfo`.
    """
    if any([variant not in VARIANTS or not parts.module_map for variant in pcms]):
        fail("pcms needs a module_map, and each value must be one of: " + ", ".join(VARIANTS))
    pcms = {variant: linked(ctx, "prebuilt/{}/{}.pcm".format(variant, name), file) for variant, file in pcms.items()}
    headers = public_headers(parts.headers, parts.textual_headers + parts.private_headers, module_map = parts.module_map)
    info = header_module(ctx, name, headers, deps, pcms)
    public, direct, private = info.modules[0], info.direct, ()
    if parts.private_map:
        info = header_module(ctx, name + "_Private", public_headers(parts.private_headers, [], module_map = parts.private_map), info, folder = "private/")
        direct, private = direct + info.direct, info.modules
    swift_module = _swift_module(ctx, name, parts.swift, info) if parts.swift else None
    return merge_infos(
        [info],
        module_name = name,
        modules = (own_module(name, public.module_map, swift_module = swift_module),) + private,
        direct = direct,
        swift_modules = [swift_module] if swift_module else [],
    )
