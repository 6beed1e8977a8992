"""A toolchain for each Xcode and Apple target. Bazel's own choice of Xcode picks among them."""

load(":apple.bzl", "APPLE_TARGETS", "apple_constraints", "apple_settings", "describe_apple")
load(":describe.bzl", "toolchain_place", "write_toolchain")
load(":files.bzl", "children", "loading", "run", "target")
load(":hub.bzl", "registrations")

def _plist_string(text, key):
    return text.partition("<key>{}</key>".format(key))[2].partition("<string>")[2].partition("</string>")[0]

def _find_xcodes(ctx):
    """Returns the developer folder and version of the selected Xcode, and of those beside it, by build."""
    ctx.getenv("PATH")
    ctx.getenv("DEVELOPER_DIR")
    xcrun = ctx.which("xcrun")
    result = ctx.execute([xcrun, "--sdk", "macosx", "--show-sdk-platform-path"]) if xcrun else None
    if not result or result.return_code:
        return {}
    selected = ctx.path(result.stdout.strip()).dirname.dirname.dirname.dirname
    found = {}
    for app in [selected] + children(selected.dirname) + children(ctx.path("/Applications")):
        plist = app.get_child("Contents/version.plist")
        if app.get_child("Contents/Developer/Toolchains").exists and plist.exists:
            # An extension may watch nothing outside the workspace. The toolchain's repository does.
            text = ctx.read(plist, watch = "no")
            found.setdefault(_plist_string(text, "ProductBuildVersion"), struct(
                developer = str(app.get_child("Contents/Developer")),
                version = _plist_string(text, "CFBundleShortVersionString"),
            ))
    return found

def _xcode_toolchain_impl(ctx):
    apple = APPLE_TARGETS[ctx.attr.target]
    sdk = run(ctx, ["xcrun", "--sdk", apple.sdk.lower(), "--show-sdk-path"], environment = {"DEVELOPER_DIR": ctx.attr.developer}).strip()
    roots = {"developer": ctx.attr.developer, "sdk": sdk}
    swift = "{developer}/Toolchains/XcodeDefault.xctoolchain/usr"
    platform = "{{developer}}/Platforms/{}.platform/Developer".format(apple.sdk)
    description = describe_apple(ctx, swift, "{sdk}", ctx.attr.target, roots)
    plugins = swift + "/lib/swift/host/plugins"
    in_process_server = swift + "/lib/swift/host/libSwiftInProcPluginServer.dylib"
    description |= {
        # XCTest and Swift Testing lie beside the SDK.
        "framework_dirs": [platform + "/Library/Frameworks"],
        "plugin_flags": (
            (["-in-process-plugin-server-path", in_process_server] if ctx.path(in_process_server.format(**roots)).exists else []) +
            ["-plugin-path", plugins, "-plugin-path", plugins + "/testing"] +
            # The SDK's macros ship with the device's platform alone.
            ["-external-plugin-path", "{0}/usr/lib/swift/host/plugins#{0}/usr/bin/swift-plugin-server".format(platform.replace("Simulator.", "OS."))]
        ),
        "swift_dirs": [platform + "/usr/lib"] + ([swift + "/lib/swift/host"] if apple.os == "macos" else []),
        "swift_link_flags": description["swift_link_flags"] + ["-L{}/lib/swift/{}".format(swift, apple.sdk.lower())],
        "test_link_flags": ["-F{}/Library/Frameworks".format(platform), "-L{}/usr/lib".format(platform), "-Wl,-framework,XCTest"],
    }
    write_toolchain(ctx, description, toolchain_place(
        roots = roots,
        placeholders = {"developer": "__BAZEL_XCODE_DEVELOPER_DIR__", "sdk": "__BAZEL_XCODE_SDKROOT__"},
        identity = ctx.read(ctx.path(ctx.attr.developer).dirname.get_child("version.plist"), watch = "yes"),
        apple = apple_settings(ctx.attr.target, uses_xcode = True),
    ))

_xcode_toolchain = repository_rule(
    implementation = _xcode_toolchain_impl,
    attrs = {name: attr.string() for name in ("developer", "target")},
    environ = ["PATH"],
)

def declare_xcode_toolchains(ctx, host, constraints):
    """Declares a repository for each Xcode and target. Only one that a build uses is scanned.

    Args:
        ctx: The module extension's context.
        host: The constraints of this machine.
        constraints: More constraints for the targets.

    Returns:
        The text of the hub's targets.
    """
    xcodes = _find_xcodes(ctx)
    if not xcodes:
        return []
    texts = [
        loading(Label("//rules/private/toolchain:apple.bzl"), "chosen_xcode"),
        target("chosen_xcode", name = "chosen_xcode", versions = {build: xcode.version for build, xcode in xcodes.items()}),
    ]
    texts += [target("config_setting", name = "is_" + build, flag_values = {":chosen_xcode": build}) for build in xcodes]
    for name in APPLE_TARGETS:
        choices = {}
        for build, xcode in xcodes.items():
            repository = "xcode_{}_{}".format(build, name)
            _xcode_toolchain(name = repository, developer = xcode.developer, target = name)
            choices[":is_" + build] = "@{}//:toolchain".format(repository)
        texts.append(target("alias", name = name + "_chosen", actual = struct(expression = "select({})".format(repr(choices)))))
        texts += registrations("xcode_" + name, runs_on = host, builds_for = apple_constraints(name) + constraints, implementation = ":{}_chosen".format(name))
    return texts
