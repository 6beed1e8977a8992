"""What every toolchain for Apple's platforms has in common, on a Mac or not."""

load(":describe.bzl", "absolute")

def _platform(os, sdk, bazel_name, minimum_os, cpus, simulator = False):
    return {
        "{}{}_{}".format(os, "_sim" if simulator else "", cpu): struct(
            os = os,
            cpu = cpu,
            simulator = simulator,
            # Also the name of the platform's folder in Xcode. In lower case it is the one for xcrun and Swift.
            sdk = sdk,
            bazel_name = bazel_name,
            minimum_os = minimum_os,
            triple = "{}-apple-{}{{minimum_os}}{}".format(cpu, "xros" if os == "visionos" else os, "-simulator" if simulator else ""),
        )
        for cpu in cpus
    }

_BOTH = ["arm64", "x86_64"]

APPLE_TARGETS = (
    _platform("macos", "MacOSX", "macos", "13.0", _BOTH) |
    _platform("ios", "iPhoneOS", "ios_device", "16.0", ["arm64"]) |
    _platform("ios", "iPhoneSimulator", "ios_simulator", "16.0", _BOTH, simulator = True) |
    _platform("tvos", "AppleTVOS", "tvos_device", "16.0", ["arm64"]) |
    _platform("tvos", "AppleTVSimulator", "tvos_simulator", "16.0", _BOTH, simulator = True) |
    _platform("watchos", "WatchOS", "watchos_device", "9.0", ["arm64", "arm64_32"]) |
    _platform("watchos", "WatchSimulator", "watchos_simulator", "9.0", _BOTH, simulator = True) |
    _platform("visionos", "XROS", "visionos_device", "1.0", ["arm64"]) |
    _platform("visionos", "XRSimulator", "visionos_simulator", "1.0", ["arm64"], simulator = True)
)

def apple_constraints(name):
    """Returns the constraints of one of `APPLE_TARGETS`."""
    target = APPLE_TARGETS[name]
    return [
        Label("@platforms//os:" + target.os),
        Label("@platforms//cpu:" + target.cpu),
        Label("@apple_support//constraints:" + ("simulator" if target.simulator else "device")),
    ]

def apple_settings(name, uses_xcode = False):
    """Returns the attributes of the rule of the same name."""
    target = APPLE_TARGETS[name]
    return {"default_minimum_os": target.minimum_os, "platform": target.bazel_name, "uses_xcode": uses_xcode}

def describe_apple(ctx, swift, sdk, name, roots):
    """Returns the description of a toolchain for one of `APPLE_TARGETS`.

    Args:
        ctx: The repository rule's context.
        swift: The folder that holds bin/swift-frontend, starting with a root.
        sdk: The SDK, starting with a root.
        name: The target.
        roots: The absolute path of each root.

    Returns:
        A dict for `write_toolchain`.
    """
    target = APPLE_TARGETS[name]
    path = ctx.path(absolute(ctx, {"sdk": sdk}, roots).sdk).get_child("SDKSettings.json")
    if not path.exists:
        fail("{} is missing, so this is not one of Apple's SDKs".format(path))
    settings = json.decode(ctx.read(path))
    if not settings["CanonicalName"].startswith(target.sdk.lower()):
        fail("{} needs the SDK {}, and this is {}".format(name, target.sdk, settings["CanonicalName"]))
    return {
        "apple": True,
        "objc_arc": True,
        "objc_interop": True,
        "objc_link_flags": ["-lobjc", "-Wl,-framework,Foundation"],
        "resource_dir": swift + "/lib/swift",
        "sdk": sdk,
        "sdk_name": target.sdk,
        "swift": swift,
        # Xcode adds these for Apple's platforms. The last says that an address's top byte is free.
        "swift_flags": ["-target-sdk-version", settings["Version"], "-target-sdk-name", settings["CanonicalName"], "-enable-cross-import-overlays"] +
                       (["-Xllvm", "-aarch64-use-tbi"] if target.cpu == "arm64" else []),
        "swift_link_flags": ["-L{}/usr/lib/swift".format(sdk), "-Wl,-rpath,/usr/lib/swift"],
        "triple": target.triple,
    }

def describe_cross(ctx, swift, sdk, name, roots):
    """Returns the description of a Linux compiler with one of Apple's SDKs.

    Args:
        ctx: The repository rule's context.
        swift: The compiler's folder, starting with a root.
        sdk: The SDK, starting with a root.
        name: One of `APPLE_TARGETS`.
        roots: The absolute path of each root.

    Returns:
        A dict for `write_toolchain`.
    """
    description = describe_apple(ctx, swift, sdk, name, roots)

    # The compiler's other resources are Linux's own Dispatch and Foundation, which clash with the SDK's.
    for folder in ("clang", "shims"):
        ctx.symlink(ctx.path(absolute(ctx, description, roots).resource_dir).get_child(folder), "resources/" + folder)
    return description | {
        "plugin_flags": ["-plugin-path", swift + "/lib/swift/host/plugins"],
        "resource_dir": "{repo}/resources",
        # Only Xcode has the libraries that patch older runtimes.
        "swift_flags": description["swift_flags"] + ["-runtime-compatibility-version", "none"],
    }

_RESOURCES = ["resources/clang/include/**", "resources/shims/**", "{sdk}/SDKSettings.json"]
_HEADERS = _RESOURCES + ["{sdk}/usr/include/**", "{sdk}/usr/lib/swift/shims/**"] + [
    "{sdk}/System/Library/*Frameworks/**/" + pattern
    for pattern in ("*Headers/**", "Modules/*.modulemap", "*.tbd")
]

# Patterns for the files of a cross toolchain whose SDK lies in its repository.
APPLE_SDK_FILES = {
    "cc_files": _HEADERS + ["{sdk}/usr/lib/**/*.tbd"],
    "clang_files": _RESOURCES,
    "sdk_headers": _HEADERS,
    "swift_files": _RESOURCES + ["{sdk}/**/*.swiftinterface", "{sdk}/**/*.modulemap", "{sdk}/**/*.apinotes", "{sdk}/**/*.swiftoverlay"],
}
