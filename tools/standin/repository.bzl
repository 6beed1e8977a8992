"""The stand-in SDK: the testbed's modules and runtimes in the shapes of Apple's, laid out as an Xcode."""

# buildifier: disable=bzl-visibility
load("//rules/private/repositories:apple.bzl", "APPLE_SDK_FILES", "APPLE_TARGETS", "apple_settings", "describe_cross")

# buildifier: disable=bzl-visibility
load("//rules/private/repositories:describe.bzl", "toolchain_place", "write_toolchain")

# buildifier: disable=bzl-visibility
load("//rules/private/repositories:files.bzl", "copy_tree", "run")

# buildifier: disable=bzl-visibility
load("//rules/private/repositories:host.bzl", "find_host")
load("//tools/testbed:repository.bzl", "build_testbed")
load(":interfaces.bzl", "write_interfaces")
load(":stubs.bzl", "write_stubs")

_DEVELOPER = "Xcode.app/Contents/Developer"
_SDK_VERSION = "17.0"

def _write_toolchain_folder(ctx, swift):
    usr = _DEVELOPER + "/Toolchains/XcodeDefault.xctoolchain/usr/"
    for path in ("bin/swift-frontend", "bin/swiftc", "bin/clang", "lib/swift/clang", "lib/swift/shims"):
        ctx.symlink(swift + "/" + path, usr + path)

def _standin_toolchain_impl(ctx):
    host, target = find_host(ctx), APPLE_TARGETS[ctx.attr.target]
    build_testbed(ctx, host)
    here = ctx.path(Label(":repository.bzl")).dirname
    sdk = "{0}/Platforms/{1}.platform/Developer/SDKs/{1}.sdk".format(_DEVELOPER, target.sdk)
    copy_tree(ctx, here.get_child("xcode"), ".")
    copy_tree(ctx, here.get_child("include"), sdk + "/usr/include")
    run(ctx, ["mkdir", "-p", sdk + "/System/Library"])
    run(ctx, ["mv", "Frameworks", sdk + "/System/Library"])
    run(ctx, ["mv", "include/objc", sdk + "/usr/include"])
    ctx.file(sdk + "/SDKSettings.json", json.encode({
        "CanonicalName": target.sdk.lower() + _SDK_VERSION,
        "MaximumDeploymentTarget": _SDK_VERSION + ".99",
        "Version": _SDK_VERSION,
    }), executable = False)
    _write_toolchain_folder(ctx, host.roots["swift"])
    write_interfaces(ctx, sdk, target, host.roots["swift"])
    write_stubs(ctx, sdk, target, host.roots["swift"])
    for leftover in ("image.o", "include", "libtestbed.so", "overlays", "runtime", "swift"):
        ctx.delete(leftover)

    roots = {"swift": host.roots["swift"]}
    files = {name: [pattern.format(sdk = sdk) for pattern in patterns] for name, patterns in APPLE_SDK_FILES.items()}
    place = toolchain_place(roots = roots, identity = host.identity, files = files, apple = apple_settings(ctx.attr.target))
    write_toolchain(ctx, describe_cross(ctx, "{swift}", "{repo}/" + sdk, ctx.attr.target, roots), place)

standin_toolchain = repository_rule(implementation = _standin_toolchain_impl, attrs = {"target": attr.string()}, configure = True)
