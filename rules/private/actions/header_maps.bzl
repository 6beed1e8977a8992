"""The action that makes a target's header maps."""

load(":builder.bzl", "builder_args", "intermediate", "run_builder")

def header_group(label, module_name, headers, includes = [], prefixes = []):
    """Returns one target's headers, with what their names are made from."""
    return struct(label = label, module_name = module_name, headers = tuple(headers), includes = tuple(includes), prefixes = tuple(prefixes))

def _group_flags(group):
    return (
        ["-owner=" + str(group.label), "-module=" + group.module_name, "-root=" + group.label.package] +
        ["-include=" + folder for folder in group.includes] +
        ["-prefix=" + prefix for prefix in group.prefixes] +
        ["-header=" + header.path for header in group.headers]
    )

def header_maps(ctx, toolchain, own, deps, name = "headers", for_other_rules = False):
    """Declares the header maps, which depend on the names of headers alone.

    Since every compile reads them, a new header that shadows another is a reason to compile again.

    Args:
        ctx: The rule's or aspect's context.
        toolchain: The toolchain.
        own: The target's header groups, by layer: `public`, `private` and `generated`.
        deps: A `MixedInfo` by layer: `deps` and `private_deps`.
        name: The name of the output.
        for_other_rules: Whether search paths are all that the compiles can be given.

    Returns:
        A directory.
    """
    output = intermediate(ctx, name, directory = True)
    args = builder_args(ctx, "header-maps")
    args.add_all([output], format_each = "-output=%s", expand_directories = False)
    args.add(toolchain.system_headers, format = "-system-headers=%s")
    if for_other_rules:
        args.add("-forward")
    for layer, groups in own.items():
        args.add(layer, format = "-layer=%s").add_all(groups, map_each = _group_flags)
    for layer, info in deps.items():
        args.add(layer, format = "-layer=%s").add_all(info.header_groups, map_each = _group_flags)
        args.add_all([str(target.label) for target in info.direct], format_each = "-direct=%s")
        args.add("-owner=").add_all(info.foreign.headers, format_each = "-header=%s", expand_directories = False)
    run_builder(
        ctx,
        toolchain,
        args,
        inputs = [toolchain.system_headers],
        outputs = [output],
        mnemonic = "MixedHeaderMaps",
        progress_message = "Mapping the headers of %{label}",
    )
    return output
