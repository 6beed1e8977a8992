"""Writes the stand-in's .tbd files, from what the real runtimes export."""

# buildifier: disable=bzl-visibility
load("//rules/private/repositories:files.bzl", "run")

_INSTALL_NAMES = {
    "Foundation": "System/Library/Frameworks/Foundation.framework/Foundation",
    "System": "usr/lib/libSystem.dylib",
    "Widgets": "System/Library/Frameworks/Widgets.framework/Widgets",
    "c++": "usr/lib/libc++.dylib",
    "objc": "usr/lib/libobjc.dylib",
    "swiftCore": "usr/lib/swift/libswiftCore.dylib",
    "swiftFoundation": "usr/lib/swift/libswiftFoundation.dylib",
    "swiftObjectiveC": "usr/lib/swift/libswiftObjectiveC.dylib",
}

def _exports(ctx, library):
    names = [line.split(" ")[0] for line in run(ctx, ["nm", "--dynamic", "--defined-only", "--portability", library]).splitlines()]
    return [name.partition("@")[0] for name in names]

def _library_of(symbol):
    for library, marks in {
        "Foundation": ["_$_NSString", "ConstantString"],
        "Widgets": ["WG"],
        "swiftCore": ["swift_", "_SwiftObject"],
        "swiftFoundation": ["10Foundation"],
        "swiftObjectiveC": ["10ObjectiveC"],
    }.items():
        if any([mark in symbol for mark in marks]):
            return library
    return "objc"

def write_stubs(ctx, sdk, target, swift):
    """Writes a stub for each library. It takes the arguments of `write_interfaces`.

    Args:
        ctx: The repository rule's context.
        sdk: The SDK's folder.
        target: One of `APPLE_TARGETS`.
        swift: The folder of the host's toolchain.
    """
    symbols = {library: [] for library in _INSTALL_NAMES}
    symbols["swiftCore"] += _exports(ctx, swift + "/lib/swift/linux/libswiftCore.so")
    for symbol in _exports(ctx, "libtestbed.so"):
        symbols[_library_of(symbol)].append(symbol)
    for line in ctx.read(Label(":symbols.txt")).splitlines():
        if line and not line.startswith("#"):
            library, _, names = line.partition(": ")
            symbols[library] += names.split(" ")
    for library, path in _INSTALL_NAMES.items():
        # A C name gains an underscore in Mach-O.
        names = sorted({name if name == "dyld_stub_binder" else "_" + name: None for name in symbols[library]})
        ctx.file("{}/{}.tbd".format(sdk, path.removesuffix(".dylib")), "\n".join([
            "--- !tapi-tbd",
            "tbd-version: 4",
            "targets: [ {}-{} ]".format(target.cpu, target.os),
            "install-name: '/{}'".format(path),
            "exports:",
            "  - targets: [ {}-{} ]".format(target.cpu, target.os),
            "    symbols: [ {} ]".format(", ".join(["'{}'".format(name) for name in names])),
            "...\n",
        ]), executable = False)
