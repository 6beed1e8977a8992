"""What every toolchain for Linux has in common."""

load(":describe.bzl", "absolute", "target_info")
load(":files.bzl", "children")

def _add_glibc_module(ctx, runtime_dir):
    """The compiler lays glibc's map over the sysroot, where no action can name it."""
    for name, copy in (("glibc.modulemap", "module.modulemap"), ("SwiftGlibc.h", "SwiftGlibc.h")):
        ctx.file("glibc/" + copy, ctx.read(runtime_dir.get_child(name), watch = "no"))

    # The map names it, and nothing includes it.
    ctx.file("glibc/assert.h", "#include_next <assert.h>\n")

def _add_cxx_module(ctx, runtime_dir, headers):
    """The same holds for libstdc++. Clang knows a header by its inode, so links to them do."""
    text = ctx.read(runtime_dir.get_child("libstdcxx.modulemap"), watch = "no")
    ctx.file("libstdcxx/module.modulemap", text)
    for line in text.splitlines():
        name = line.strip().removeprefix("header \"").removesuffix("\"")
        for folder in (runtime_dir, headers):
            if line.strip().startswith("header ") and folder.get_child(name).exists:
                ctx.symlink(folder.get_child(name), "libstdcxx/" + name)

def _gcc(usr):
    """Returns the folder of the newest GCC that has the C++ library, or of any."""
    found = [version for triple in children(usr.get_child("lib/gcc")) for version in children(triple) if version.get_child("crtbegin.o").exists]
    rank = lambda version: (usr.get_child("include/c++", version.basename).exists, len(version.basename), version.basename)
    return sorted(found, key = rank)[-1] if found else None

def _gnustep(usr, gcc, in_sdk):
    """Returns the fields for Objective-C on GNUstep and GCC's runtime, where the sysroot has them."""
    headers = [folder for folder in [usr.get_child("include")] + children(usr.get_child("include")) if folder.get_child("GNUstep/Foundation").exists]
    if not headers or not gcc.get_child("include/objc").exists:
        return {}
    return {
        "objc_flags": [
            "-fobjc-runtime=gcc",
            "-fno-blocks",
            "-fconstant-string-class=NSConstantString",
            "-fobjc-exceptions",
            "-fexceptions",
            "-DGNUSTEP",
            "-D_NATIVE_OBJC_EXCEPTIONS",
            "-isystem" + in_sdk(headers[0].get_child("GNUstep")),
            # Last, because GCC's copies of the standard headers lie here too.
            "-idirafter" + in_sdk(gcc.get_child("include")),
        ],
        "objc_link_flags": ["-lgnustep-base", "-lobjc", "-lm"],
    }

def _from_gcc(ctx, sdk, d):
    usr = ctx.path(d.sdk).get_child("usr")
    gcc = _gcc(usr)
    if not gcc:
        return {}
    in_sdk = lambda path: sdk + "/usr" + str(path).removeprefix(str(usr))
    _add_cxx_module(ctx, ctx.path(d.resource_dir + "/linux"), usr.get_child("include/c++", gcc.basename))
    return _gnustep(usr, gcc, in_sdk) | {
        # Left to itself Clang reaches it through the link /lib, and under an overlay `..` from there leads nowhere.
        "clang_flags": ["--gcc-install-dir=" + in_sdk(gcc)],
        "cxx_scanner_dirs": ["{repo}/libstdcxx"],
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
    return description | _from_gcc(ctx, sdk, d) | {
        "plugin_flags": ["-plugin-path", swift + "/lib/swift/host/plugins"],
        "scanner_dirs": ["{repo}/glibc"],
        # swift-syntax, for macros.
        "swift_dirs": [swift + "/lib/swift/host"],
        # Debian's toolchain lacks these, and C++ interop needs them only for the library's conformances.
        "swift_flags": [
            flag
            for name in ("swiftCxx", "swiftCxxStdlib")
            if not ctx.path("{}/linux/lib{}.a".format(d.resource_dir, name)).exists
            for flag in ("-disable-autolink-library", name)
        ],
        "swift_link_flags": [
            "{}/{}/swiftrt.o".format(libraries, cpu),
            "-L" + libraries,
            "-lswiftCore",
            "-lm",
            "-lstdc++",
        ] + (["-Wl,-rpath," + libraries] if roots else []),
        "triple": triple,
    }

# The maps that describe_linux writes into the repository.
LIBRARY_MODULES = ["glibc/*", "libstdcxx/*"]
