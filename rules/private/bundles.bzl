"""Finds the parts of a prebuilt .framework or .xcframework for the target platform."""

load(":prebuilt.bzl", "prebuilt_parts")
load(":slices.bzl", "fits", "slice_of")
load(":sources.bzl", "HEADER_EXTENSIONS")

def _one_slice(files, wanted):
    """The folders' names say what each is for, so no path from Info.plist is ever followed."""
    slices = {}
    for file in files:
        name, inside, _ = file.path.partition(".xcframework/")[2].partition("/")
        if inside and name != "_CodeSignature":
            slices.setdefault(name, []).append(file)
    for name, members in slices.items():
        if fits(name, wanted):
            return members
    fail("The .xcframework has no slice for {}. It has: {}".format(wanted.module_triple, ", ".join(slices)))

def _swift_file(files, wanted):
    """An interface suits any later compiler, and a .swiftmodule only its own."""
    stems = [wanted.module_triple, wanted.cpu]
    by_name = {file.basename: file for file in files if file.dirname.endswith(".swiftmodule")}
    for name in [stem + suffix for suffix in (".private.swiftinterface", ".swiftinterface", ".swiftmodule") for stem in stems]:
        if name in by_name:
            return by_name[name]
    if by_name:
        fail("The framework has no Swift module for {}. It has: {}".format(wanted.module_triple, ", ".join(sorted(by_name))))
    return None

def bundle_parts(files, triple):
    """Sorts a bundle's files.

    Args:
        files: All of them.
        triple: The target's.

    Returns:
        A result of `prebuilt_parts`.
    """
    wanted = slice_of(triple)
    bundle = files[0].path.partition(".xcframework/")[0] if ".xcframework/" in files[0].path else files[0].path.partition(".framework/")[0]
    if bundle == files[0].path:
        fail("{} lies in no .framework or .xcframework".format(files[0].short_path))
    if ".xcframework/" in files[0].path:
        files = _one_slice(files, wanted)

    # A framework for macOS links to its current version, so a glob finds each file several times.
    files = [file for file in files if "/Versions/" not in file.path.partition(".framework")[2] and ".dSYM/" not in file.path] or files
    frameworks = [file.path.partition(".framework/")[0] for file in files if ".framework/" in file.path]
    name = (frameworks[0] if frameworks else bundle).rpartition("/")[2]
    headers = [file for file in files if "." + file.extension in HEADER_EXTENSIONS]
    by_name = {file.basename: file for file in files}
    return prebuilt_parts(
        name = name,
        binaries = [by_name[name]] if frameworks and name in by_name else [file for file in files if file.extension in ("a", "dylib", "so")],
        headers = [file for file in headers if "/PrivateHeaders/" not in file.path],
        private_headers = [file for file in headers if "/PrivateHeaders/" in file.path],
        module_map = by_name.get("module.modulemap"),
        private_map = by_name.get("module.private.modulemap"),
        swift = _swift_file(files, wanted),
    )
