"""The testbed: the host's compilers with Objective-C interop switched on, over a small runtime and SDK."""

# buildifier: disable=bzl-visibility
load("//rules/private/repositories:describe.bzl", "absolute", "toolchain_place", "write_toolchain")

# buildifier: disable=bzl-visibility
load("//rules/private/repositories:files.bzl", "children", "copy_tree", "run")

# buildifier: disable=bzl-visibility
load("//rules/private/repositories:host.bzl", "find_host")

# buildifier: disable=bzl-visibility
load("//rules/private/repositories:linux.bzl", "LIBRARY_MODULES", "describe_linux")

# buildifier: disable=bzl-visibility
load("//rules/private/toolchain:flags.bzl", "for_importer", "search_flags", "target_flags")

# Makes clang emit Apple's class layout, as swiftc does.
_RUNTIME = ["-fobjc-runtime=ios-7.0"]

def _build_overlay(ctx, d, name):
    """Compiles a Swift overlay to an object, which it returns, and to the interface that ships."""
    source, interface, output = "overlays/{}.swift".format(name), "swift/{}.swiftinterface".format(name), "build/{}.o".format(name)
    run(ctx, ["mkdir", "-p", "build", ctx.path(interface).dirname])
    run(ctx, [d.swift + "/bin/swift-frontend", "-frontend", "-c", source, "-module-name", name, "-o", output] +
             ["-parse-as-library", "-enable-library-evolution", "-swift-version", "5", "-O", "-emit-module-interface-path", interface] +
             ["-module-cache-path", "build/cache"] + target_flags(d).swift + search_flags(d))
    return output

def _build_runtime(ctx, d):
    objects = [_build_overlay(ctx, d, name) for name in ("ObjectiveC", "Foundation")]
    clang = [d.swift + "/bin/clang", "-fPIC", "-fblocks", "-O1"] + target_flags(d).clang + _RUNTIME
    sources = ["runtime/" + file.basename for file in children(ctx.path("runtime")) if not file.basename.endswith(".h")]
    run(ctx, clang + ["-c", "runtime/image.c", "-o", "image.o"])
    run(ctx, clang + ["-shared", "-fuse-ld=lld", "-Wl,-z,nostart-stop-gc,-soname,libtestbed.so", "-o", "libtestbed.so"] +
             sources + objects + d.swift_link_flags + ["-lswiftCore", "-lBlocksRuntime"])
    ctx.delete("build")

def build_testbed(ctx, host):
    """Puts the SDK, its overlays and libtestbed.so into a repository.

    Args:
        ctx: The repository rule's context.
        host: A result of `find_host`.

    Returns:
        The toolchain's description.
    """
    for folder in ("Frameworks", "include", "overlays", "runtime"):
        copy_tree(ctx, ctx.path(Label(":repository.bzl")).dirname.get_child(folder), folder)
    linux = describe_linux(ctx, "{swift}", "{sdk}", host.roots)
    description = linux | {
        "framework_dirs": ["{repo}/Frameworks"],
        "include_dirs": ["{repo}/include"],
        "objc_arc": True,
        "objc_flags": _RUNTIME,
        "objc_interop": True,
        "objc_link_flags": [flag for flag in linux["swift_link_flags"] if not flag.endswith(".o")] + ["{repo}/image.o", "-lBlocksRuntime", "-Wl,--no-gc-sections"],
        "swift_dirs": ["{repo}/swift"],
        "swift_flags": linux["swift_flags"] + for_importer(_RUNTIME) + [
            "-disable-objc-attr-requires-foundation-module",
            "-validate-tbd-against-ir=none",
            # libtestbed.so is the runtime. A libobjc here would be GCC's, if there is one.
            "-disable-autolink-library",
            "objc",
        ],
    }
    ctx.report_progress("Building the testbed's runtime")
    _build_runtime(ctx, absolute(ctx, description, host.roots))
    return description

def _testbed_toolchain_impl(ctx):
    host = find_host(ctx)
    description = build_testbed(ctx, host)
    headers = LIBRARY_MODULES + ["include/**", "Frameworks/**"]
    files = {"objc_runtime": ["image.o", "libtestbed.so"], "sdk_headers": headers, "swift_files": LIBRARY_MODULES + ["include/**", "Frameworks/**/*.modulemap", "Frameworks/**/*.apinotes", "swift/*"]}
    write_toolchain(ctx, description, toolchain_place(roots = host.roots, identity = host.identity, files = files))

testbed_toolchain = repository_rule(implementation = _testbed_toolchain_impl, configure = True)
