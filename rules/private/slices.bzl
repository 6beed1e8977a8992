"""Names the slices of an .xcframework, as Xcode does."""

def slice_of(triple):
    """Returns a triple's `os`, `cpu` and `variant`, and its `module_triple`, which has no version.

    Args:
        triple: A target triple.

    Returns:
        A struct.
    """
    parts = triple.split("-")
    if parts[1] != "apple":
        return struct(os = "linux", cpu = parts[0], variant = "", minimum_os = "", module_triple = triple)
    os = parts[2].rstrip("0123456789.")
    return struct(
        os = os,
        cpu = parts[0],
        variant = "".join(parts[3:]),
        minimum_os = parts[2][len(os):],
        module_triple = "-".join(parts[:2] + [os] + parts[3:]),
    )

def slice_name(os, cpus, variant):
    """Returns the name of a slice's folder, such as ios-arm64_x86_64-simulator."""
    return "-".join([os, "_".join(sorted(cpus))] + ([variant] if variant else []))

def fits(name, wanted):
    """Returns whether a slice's folder serves a result of `slice_of`."""
    os, cpus, variant = (name.split("-") + ["", ""])[:3]
    listed = "_{}_".format(cpus if wanted.cpu == "arm64_32" else cpus.replace("arm64_32", ""))
    return os == wanted.os and variant == wanted.variant and "_{}_".format(wanted.cpu) in listed
