"""What every toolchain for Linux has in common."""

load(":describe.bzl", "absolute", "target_info")
load(":files.bzl", "children")

def _add_glibc_module(ctx, runtime_dir):
    """The compiler lays glibc's map over the sysroot, where its own scanner does not see it."""
    for name, copy in (("glibc.modulemap", "module.modulemap"), ("SwiftGlibc.h", "SwiftGlibc.h")):
        ctx.file("glibc/" + copy, ctx.read(runtime_dir.get_child(name), watch = "no"))

    # The map names it, and nothing includes it.
    ctx.file("glibc/assert.h", "#include_next <assert.h>\n")

def _gnustep(ctx, sysroot):
    """Returns the fields for Objective-C on GNUstep and GCC's runtime, where the sysroot has them."""
    usr = ctx.path(sysroot).get_child("usr")
    headers = [folder for folder in [usr.get_child("include")] + children(usr.get_child("include")) if folder.get_child("GNUstep/Foundation").exists]
    runtimes = [
        version
        for triple in children(usr.get_child("lib/gcc"))
        for version in children(triple)
        if version.get_child("include/objc").exists
    ]
    if not headers or not runtimes:
        return {}
    in_sdk = lambda path: "{sdk}/usr" + str(path).removeprefix(str(usr))
    return {
        "objc_flags": [
            "-fobjc-runtime=gcc",
            "-fconstant-string-class=NSConstantString",
            "-fobjc-exceptions",
            "-fexceptions",
            "-DGNUSTEP",
            "-D_NATIVE_OBJC_EXCEPTIONS",
            "-isystem" + in_sdk(headers[0].get_child("GNUstep")),
            # Last, because GCC's copies of the standard headers lie here too.
            "-idirafter" + in_sdk(runtimes[-1].get_child("include")),
        ],
        "objc_link_flags": ["-lgnustep-base", "-lobjc", "-lm"],
    }

def describe_linux(ctx, swift, sdk, roots):
    """Returns the description of a toolchain for Linux.

    Args:
        ctx: The repository rule's context.
        swift: The folder that holds bin/swift-frontend, starting with a root.
        sdk: The sysroot, starting with a root.
        roots: The absolute path of each root.

    Returns:
        A dict for `write_toolchain`.
    """
    description = {"resource_dir": swift + "/lib/swift", "sdk": sdk, "swift": swift}
    d = absolute(ctx, description, roots)
    triple = target_info(ctx, d.swift + "/bin/swift-frontend")["target"]["triple"]
    libraries = swift + "/lib/swift/linux"
    cpu = triple.split("-")[0]
    _add_glibc_module(ctx, ctx.path("{}/linux/{}".format(d.resource_dir, cpu)))
    return description | json.decode(json.encode(_gnustep(ctx, d.sdk)).replace("{sdk}", sdk)) | {
        "plugin_flags": ["-plugin-path", swift + "/lib/swift/host/plugins"],
        "scanner_dirs": ["{repo}/glibc"],
        # swift-syntax, for macros.
        "swift_dirs": [swift + "/lib/swift/host"],
        "swift_link_flags": [
            "{}/{}/swiftrt.o".format(libraries, cpu),
            "-L" + libraries,
            "-lm",
            "-lstdc++",
        ] + (["-Wl,-rpath," + libraries] if roots else []),
        "triple": triple,
    }
