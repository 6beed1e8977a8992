"""The action that writes a module's maps."""

load(":builder.bzl", "builder_args", "intermediate", "run_builder")

def module_maps(ctx, toolchain, name, headers, generated_header = None):
    """Declares the maps of a module.

    Args:
        ctx: The rule's or aspect's context.
        toolchain: The toolchain.
        name: The module's name.
        headers: A struct of `public`, `textual` and `private` headers, an `umbrella` and a `module_map`.
        generated_header: The module's `-Swift.h`, where a map must name it.

    Returns:
        A struct of the `underlying`, `extended`, `outlined` and `private` maps, the generated `umbrella`, and
        the `outline` that Swift's action must write. Each but the first is `None` where the module needs none.
    """

    # No map is called module.modulemap, so Clang never finds one by searching.
    has_umbrella = name + ".h" in [header.basename for header in headers.public + headers.textual]
    outputs = struct(
        underlying = intermediate(ctx, name + ".underlying.modulemap"),
        extended = intermediate(ctx, name + ".modulemap") if generated_header else None,
        outlined = intermediate(ctx, name + ".outlined.modulemap") if generated_header else None,
        outline = intermediate(ctx, name + "-Swift.outline.h") if generated_header else None,
        private = intermediate(ctx, name + "_Private.modulemap") if headers.private else None,
        umbrella = None if has_umbrella else intermediate(ctx, name + ".h"),
    )
    args = builder_args(ctx, "module-map").add(name, format = "-module=%s")
    for flag, files in {
        "extended": [outputs.extended],
        "generated-header": [generated_header],
        "header": headers.public,
        "module-map": [headers.module_map],
        "outline": [outputs.outline],
        "outlined": [outputs.outlined],
        "output": [outputs.underlying],
        "private": [outputs.private],
        "private-header": headers.private,
        "textual-header": headers.textual,
        "umbrella": [outputs.umbrella],
        "umbrella-header": [headers.umbrella],
    }.items():
        args.add_all([file for file in files if file], format_each = "-" + flag + "=%s")
    if not toolchain.objc_interop:
        args.add("-c-only")
    reads_headers = headers.umbrella or headers.module_map or not toolchain.objc_interop
    run_builder(
        ctx,
        toolchain,
        args,
        inputs = [file for file in headers.public + headers.textual + headers.private + [headers.module_map] if file and reads_headers],
        outputs = [file for file in (outputs.underlying, outputs.extended, outputs.outlined, outputs.private, outputs.umbrella) if file],
        mnemonic = "MixedModuleMap",
        progress_message = "Writing the module map of %{label}",
    )
    return outputs
