"""A toolchain from archives or folders that the user pins. Its files are action inputs."""

load(":apple.bzl", "APPLE_SDK_FILES", "apple_settings", "describe_cross")
load(":describe.bzl", "toolchain_place", "write_toolchain")
load(":files.bzl", "digest")
load(":linux.bzl", "LIBRARY_MODULES", "describe_linux")

_HASHED = {
    "sdk": ["SDKSettings.json", "System", "lib64", "usr/include", "usr/lib", "usr/lib64"],
    "swift": ["bin", "lib"],
}

def _pinned_files_impl(ctx):
    source, what = ctx.attr.source, ctx.attr.what
    if "://" in source:
        found = ctx.download_and_extract(source, "archive", sha256 = ctx.attr.sha256).sha256
        root = ctx.path("archive").get_child(ctx.attr.folder)
    elif source.startswith("/"):
        root = ctx.path(source).get_child(ctx.attr.folder)
        found = digest(ctx, root, _HASHED[what]) if root.is_dir else ""
    else:
        fail("{} = {} is neither a URL nor an absolute path".format(what, repr(source)))
    needed = "bin/swift-frontend" if what == "swift" else "usr/include"
    if not root.get_child(needed).exists:
        fail("{} has no {}. Set {}_folder to the folder that holds it".format(source, needed, what))
    if found != ctx.attr.sha256:
        fail("{} is not what is pinned. If you trust it, set {}_sha256 = {}".format(source, what, repr(found)))
    ctx.symlink(root, "root")
    ctx.file("BUILD.bazel", "# {}\n".format(found))

pinned_files = repository_rule(
    implementation = _pinned_files_impl,
    attrs = {name: attr.string() for name in ("folder", "sha256", "source", "what")},
)

_CLANG = ["swift/bin/clang", "swift/lib/swift/clang/include/**"]
_FRONTEND = [
    "swift/bin/swift-frontend",
    "swift/bin/swift-plugin-server",
    "swift/lib/swift/host/**/*.so",
    "swift/lib/swift/host/*.swiftmodule/*",
    "swift/lib/swift/linux/**",
]
_LINKER = ["swift/bin/ld*.lld", "swift/bin/lld", "swift/bin/llvm-ar"]
_LINUX_HEADERS = ["sdk/usr/include/**", "sdk/usr/lib/gcc/*/*/crtbegin*.o", "sdk/usr/lib/gcc/*/*/include/objc/*"]
_LINUX_LIBRARIES = ["sdk/usr/lib/gcc/*/*/*", "swift/lib/swift/host/*.so", "swift/lib/swift/clang/lib/**"] + [
    "sdk/{}/{}".format(folder, name)
    for folder in ("lib/*-linux-*", "lib64", "usr/lib/*-linux-*", "usr/lib64")
    for name in ("*.a", "*.o", "*.so*")
]

def _linux(ctx):
    description = describe_linux(ctx, "{repo}/swift", "{repo}/sdk", {})
    if ctx.attr.dynamic_linker:
        # An RPATH, unlike a RUNPATH, also holds for the libraries that the Swift runtime needs.
        description["linker_flags"] = ["-Wl,--disable-new-dtags,--dynamic-linker=" + ctx.attr.dynamic_linker, "-Wl,-rpath," + ctx.attr.library_path]

    # Every library of the runtime is offered to the link, and one leaves a symbol to the loader.
    description["swift_link_flags"].append("-Wl,--allow-shlib-undefined")
    modules = LIBRARY_MODULES + ["swift/lib/swift/*/*.h", "swift/lib/swift/*/*.modulemap"]
    return description, {
        "cc_files": _CLANG + _LINKER + _LINUX_HEADERS + _LINUX_LIBRARIES,
        "clang_files": _CLANG,
        "coverage_files": ["swift/bin/llvm-cov", "swift/bin/llvm-profdata"],
        "sdk_headers": _LINUX_HEADERS + _CLANG[1:] + modules,
        "swift_files": _FRONTEND + _CLANG[1:] + modules + ["sdk/usr/include/features*.h", "sdk/usr/include/inttypes.h", "sdk/usr/include/stdint.h", "sdk/usr/include/unistd.h", "sdk/usr/lib/gcc/*/*/crtbegin*.o"],
        "swift_runtime": ["swift/lib/swift/linux/*/swiftrt.o", "swift/lib/swift/linux/*.so", "swift/lib/swift/linux/*.a"],
    }

def _apple(ctx):
    sdk = ctx.path("sdk").realpath

    # The compilers take the platform from the folder's name.
    ctx.symlink(sdk, sdk.basename)
    files = {name: [pattern.format(sdk = sdk.basename) for pattern in patterns] for name, patterns in APPLE_SDK_FILES.items()}
    for name, patterns in {"cc_files": _CLANG + _LINKER, "clang_files": _CLANG, "swift_files": _FRONTEND}.items():
        files[name] += patterns
    return describe_cross(ctx, "{repo}/swift", "{repo}/" + sdk.basename, ctx.attr.target, {}), files

def _pinned_toolchain_impl(ctx):
    identity = ""
    for name in ("swift", "sdk"):
        identity += ctx.read(getattr(ctx.attr, name))
        ctx.symlink(ctx.path(getattr(ctx.attr, name)).dirname.get_child("root"), name)
    is_linux = ctx.attr.target == "linux"
    description, files = _linux(ctx) if is_linux else _apple(ctx)
    write_toolchain(ctx, description, toolchain_place(identity = identity, files = files, apple = {} if is_linux else apple_settings(ctx.attr.target)))

pinned_toolchain = repository_rule(
    implementation = _pinned_toolchain_impl,
    attrs = {name: attr.string() for name in ("dynamic_linker", "library_path", "target")} | {"sdk": attr.label(), "swift": attr.label()},
)
