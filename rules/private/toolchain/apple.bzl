"""Reads Bazel's Apple options, so that no other toolchain loads Xcode's configuration."""

AppleSettingsInfo = provider(
    doc = "The options of a build for an Apple platform.",
    fields = {
        "env": "The variables from which Bazel finds Xcode when it runs an action.",
        "execution_requirements": "What a machine needs to run such an action.",
        "minimum_os": "The oldest version of the OS to run on.",
    },
)

def _apple_settings_impl(ctx):
    xcode = ctx.attr._xcode_config[apple_common.XcodeVersionConfig]
    platform = getattr(apple_common.platform, ctx.attr.platform)
    minimum_os = str(xcode.minimum_os_for_platform_type(platform.platform_type))
    if not ctx.attr.uses_xcode:
        # Without a flag, Bazel answers with the version of the SDK that it assumes.
        assumed = minimum_os == str(xcode.sdk_version_for_platform(platform))
        return [AppleSettingsInfo(minimum_os = ctx.attr.default_minimum_os if assumed else minimum_os, env = {}, execution_requirements = {})]

    # Bazel sets these two when it runs an action on a Mac. Elsewhere --action_env must.
    given = {name: value for name, value in ctx.configuration.default_shell_env.items() if name in ("DEVELOPER_DIR", "SDKROOT")}
    return [AppleSettingsInfo(
        minimum_os = minimum_os,
        env = apple_common.apple_host_system_env(xcode) | apple_common.target_apple_env(xcode, platform) | given,
        execution_requirements = xcode.execution_info(),
    )]

_XCODE_CONFIG = {"_xcode_config": attr.label(default = configuration_field(fragment = "apple", name = "xcode_config_label"))}

apple_settings = rule(
    implementation = _apple_settings_impl,
    attrs = _XCODE_CONFIG | {
        "default_minimum_os": attr.string(),
        "platform": attr.string(doc = "A field of `apple_common.platform`."),
        "uses_xcode": attr.bool(),
    },
    fragments = ["apple"],
)

def _chosen_xcode_impl(ctx):
    # It is 16.2.0.16C5032a for an Xcode that Bazel found, and may be 16.2 in a user's xcode_config.
    wanted = str(ctx.attr._xcode_config[apple_common.XcodeVersionConfig].xcode_version() or "")
    parts = wanted.split(".")
    matches = [build for build in ctx.attr.versions if build in parts] + [
        build
        for build, version in ctx.attr.versions.items()
        if len(parts) <= 3 and (version + ".0.0").split(".")[:len(parts)] == parts
    ]
    if not matches:
        fail("Bazel builds with Xcode {}, and only these were found: {}. Set --xcode_version, or name its folder with --repo_env=DEVELOPER_DIR. After an update of Xcode, run `bazel clean --expunge`.".format(
            wanted or "(none)",
            ", ".join(["{} ({})".format(version, build) for build, version in ctx.attr.versions.items()]),
        ))
    return [config_common.FeatureFlagInfo(value = matches[0])]

chosen_xcode = rule(
    implementation = _chosen_xcode_impl,
    doc = "For a `config_setting`: the build of the Xcode that Bazel has chosen.",
    attrs = _XCODE_CONFIG | {"versions": attr.string_dict(doc = "The version of each Xcode, by build.")},
    fragments = ["apple"],
)
