"""Derives the stand-in's Swift modules from their Linux interfaces."""

# buildifier: disable=bzl-visibility
load("//rules/private/repositories:files.bzl", "children")

# The compiler imports pointers to objects as this type, which only Apple's standard library has.
_AUTORELEASING_POINTER = """
@frozen public struct AutoreleasingUnsafeMutablePointer<Pointee> {
  public let _rawValue: Builtin.RawPointer
}
"""

def _retarget(text, triple):
    before, marker, rest = text.partition("// swift-module-flags: ")
    line, _, body = rest.partition("\n")
    flags = [flag for flag in line.split(" ") if flag not in ("-disable-objc-interop", "-static")]
    flags[flags.index("-target") + 1] = triple
    return before + marker + " ".join(flags) + "\n" + body

def _standard_library(ctx, swift, cpu):
    folder = ctx.path(swift + "/lib/swift/linux/Swift.swiftmodule")
    text = ctx.read([file for file in children(folder) if file.basename.endswith(".private.swiftinterface")][0], watch = "no")
    lines = [line for line in text.split("\n") if "@backDeployed" not in line]
    if cpu != "x86_64":
        # The shims have no 80-bit arithmetic there.
        lines = ["fatalError()" if "_stdlib_remainderl(" in line or "_stdlib_squareRootl(" in line else line for line in lines]

    # Nothing here runs, so inlining and optimising would only cost time.
    lines = [line.replace("@inlinable ", "@usableFromInline " if " internal " in line and "@usableFromInline" not in line else "") for line in lines]
    return "\n".join(lines).replace(" -O ", " -Onone -experimental-skip-non-inlinable-function-bodies ", 1) + _AUTORELEASING_POINTER

def write_interfaces(ctx, sdk, target, swift):
    """Writes each module as Apple ships it: as an interface alone.

    Args:
        ctx: The repository rule's context, in which the testbed has been built.
        sdk: The SDK's folder.
        target: One of `APPLE_TARGETS`.
        swift: The folder of the host's toolchain.
    """
    modules = {name: ctx.read("swift/{}.swiftinterface".format(name), watch = "no") for name in ("Foundation", "ObjectiveC")}
    modules = {name: text.replace(" -module-name ", " -module-link-name swift{} -module-name ".format(name), 1) for name, text in modules.items()}
    modules["Swift"] = _standard_library(ctx, swift, target.cpu)

    # The compiler imports these by itself. They are empty, so code that uses them does not build.
    for name in ("SwiftOnoneSupport", "_Concurrency", "_StringProcessing"):
        modules[name] = "// swift-interface-format-version: 1.0\n// swift-module-flags: -target any -enable-library-evolution -parse-stdlib -swift-version 5 -module-name {}\nimport Swift\n".format(name)
    for name, text in modules.items():
        path = "{}/usr/lib/swift/{}.swiftmodule/{}.swiftinterface".format(sdk, name, target.triple.format(minimum_os = ""))
        ctx.file(path, _retarget(text, target.triple.format(minimum_os = target.minimum_os)), executable = False, legacy_utf8 = False)
