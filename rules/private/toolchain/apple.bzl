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
    return [AppleSettingsInfo(
        minimum_os = minimum_os,
        env = apple_common.apple_host_system_env(xcode) | apple_common.target_apple_env(xcode, platform),
        execution_requirements = xcode.execution_info(),
    )]

apple_settings = rule(
    implementation = _apple_settings_impl,
    attrs = {
        "default_minimum_os": attr.string(),
        "platform": attr.string(doc = "A field of `apple_common.platform`."),
        "uses_xcode": attr.bool(),
        "_xcode_config": attr.label(default = configuration_field(fragment = "apple", name = "xcode_config_label")),
    },
    fragments = ["apple"],
)
