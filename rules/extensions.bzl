"""The module extension that makes toolchains."""

load("@platforms//host:constraints.bzl", "HOST_CONSTRAINTS")
load("//rules/private/repositories:apple.bzl", "APPLE_TARGETS", "apple_constraints")
load("//rules/private/repositories:host.bzl", "host_toolchain")
load("//rules/private/repositories:hub.bzl", "hub", "registrations")
load("//rules/private/repositories:pinned.bzl", "pinned_files", "pinned_toolchain")
load("//rules/private/repositories:xcode.bzl", "declare_xcode_toolchains")
load("//tools/standin:repository.bzl", "standin_toolchain")
load("//tools/testbed:repository.bzl", "testbed_toolchain")

_HOST = [Label(constraint) for constraint in HOST_CONSTRAINTS]
_LINUX_HOST = [label for label in _HOST if label.package == "cpu"] + [Label("@platforms//os:linux")]

def _sdk(name):
    return [Label("//rules/platforms:{}_sdk".format(name))]

def _declare_defaults(ctx):
    host_toolchain(name = "host")
    testbed_toolchain(name = "testbed")
    targets = registrations("host", runs_on = _LINUX_HOST, builds_for = _LINUX_HOST + _sdk("real"))
    targets += registrations("testbed", runs_on = _LINUX_HOST, builds_for = _LINUX_HOST + _sdk("testbed"), runs_tests = True)
    for name, target in (("standin_macos", "macos_x86_64"), ("standin_ios", "ios_arm64")):
        standin_toolchain(name = name, target = target)
        targets += registrations(name, runs_on = _LINUX_HOST, builds_for = apple_constraints(target) + _sdk("standin"), with_cc = True)
    hub(name = "mixed_default_toolchains", targets = targets + declare_xcode_toolchains(ctx, _HOST, _sdk("real")))

def _declare_pinned(tag):
    pinned_files(name = tag.name + "_swift", source = tag.swift, sha256 = tag.swift_sha256, folder = tag.swift_folder, what = "swift")
    pinned_files(name = tag.name + "_sdk", source = tag.sdk, sha256 = tag.sdk_sha256, folder = tag.sdk_folder, what = "sdk")
    targets = []
    for target in tag.targets:
        if target != "linux" and target not in APPLE_TARGETS:
            fail("{} is not one of linux, {}".format(repr(target), ", ".join(APPLE_TARGETS)))
        name = "{}_{}".format(tag.name, target)
        pinned_toolchain(
            name = name,
            swift = "@{}_swift//:BUILD.bazel".format(tag.name),
            sdk = "@{}_sdk//:BUILD.bazel".format(tag.name),
            target = target,
            dynamic_linker = tag.dynamic_linker,
            library_path = tag.library_path,
        )
        builds_for = _LINUX_HOST if target == "linux" else apple_constraints(target)
        targets += registrations(name, runs_on = _LINUX_HOST, builds_for = builds_for + _sdk("real"), with_cc = True)
    hub(name = tag.name, targets = targets)

def _mixed_toolchains_impl(ctx):
    _declare_defaults(ctx)
    declared = {}
    for module in ctx.modules:
        for tag in module.tags.pinned:
            # The root module comes first, and so has the last word on a name.
            if tag.name not in declared:
                declared[tag.name] = True
                _declare_pinned(tag)
    return ctx.extension_metadata(reproducible = True)

_pinned = tag_class(
    doc = "A Swift toolchain and an SDK, pinned by hash, with the C++ toolchain that matches them. Register `@NAME//:all`.",
    attrs = {
        "dynamic_linker": attr.string(doc = "The loader that Linux programs ask for, if the host's is too old for the SDK."),
        "library_path": attr.string(doc = "The folder of the C library that belongs to `dynamic_linker`."),
        "name": attr.string(mandatory = True, doc = "The repository to make."),
        "sdk": attr.string(mandatory = True, doc = "A Linux sysroot or one of Apple's SDKs: an archive's URL, or a folder's absolute path."),
        "sdk_folder": attr.string(doc = "The SDK's folder within `sdk`."),
        "sdk_sha256": attr.string(doc = "The hash of `sdk`. Leave it out once, and the error gives it."),
        "swift": attr.string(mandatory = True, doc = "A Swift toolchain for Linux: an archive's URL, or a folder's absolute path."),
        "swift_folder": attr.string(doc = "The folder within `swift` that holds `bin/swift-frontend`."),
        "swift_sha256": attr.string(doc = "The hash of `swift`. Leave it out once, and the error gives it."),
        "targets": attr.string_list(default = ["linux"], doc = "What to build for: `linux`, or Apple targets such as `ios_arm64` and `ios_sim_arm64`."),
    },
)

mixed_toolchains = module_extension(
    implementation = _mixed_toolchains_impl,
    doc = "Finds the host's Swift and Xcode, and pins other toolchains.",
    tag_classes = {"pinned": _pinned},
)
