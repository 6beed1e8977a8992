"""The toolchain that a Linux host has."""

load(":describe.bzl", "toolchain_place", "write_toolchain")
load(":files.bzl", "digest")
load(":linux.bzl", "LIBRARY_MODULES", "describe_linux")

def find_host(ctx):
    """Finds the compiler on PATH, and the sysroot that SWIFT_SYSROOT names.

    Args:
        ctx: A repository rule's context.

    Returns:
        A struct of the `roots` `swift` and `sdk`, and their `identity`.
    """
    ctx.getenv("PATH")
    swiftc = ctx.which("swiftc")
    if not swiftc:
        fail("No swiftc is on PATH. Install Swift, or pin a toolchain with mixed_toolchains.pinned in MODULE.bazel.")

    # A version manager's swiftc is a proxy, so the compiler is asked where it lives.
    resources = json.decode(ctx.execute([swiftc, "-print-target-info"]).stdout)["paths"]["runtimeResourcePath"]
    swift, sdk = ctx.path(resources).realpath.dirname.dirname, ctx.path(ctx.getenv("SWIFT_SYSROOT") or "/")
    compilers = ["bin/swift-frontend", "bin/clang"]
    for program in compilers:
        if not swift.get_child(program).exists:
            fail("The Swift toolchain in {} has no {}.".format(swift, program))
        ctx.watch(swift.get_child(program))
    ctx.watch_tree(sdk.get_child("usr/include"))
    return struct(
        roots = {"sdk": str(sdk), "swift": str(swift)},
        identity = digest(ctx, swift, compilers) + digest(ctx, sdk, ["usr/include"]),
    )

def _host_toolchain_impl(ctx):
    host = find_host(ctx)
    files = {"sdk_headers": LIBRARY_MODULES, "swift_files": LIBRARY_MODULES}
    write_toolchain(ctx, describe_linux(ctx, "{swift}", "{sdk}", host.roots), toolchain_place(roots = host.roots, identity = host.identity, files = files))

host_toolchain = repository_rule(implementation = _host_toolchain_impl, configure = True)
