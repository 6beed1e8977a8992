"""A flag that collects its values whole. Skylib's list flag splits them at commas."""

load("@bazel_skylib//rules:common_settings.bzl", "BuildSettingInfo")

repeatable_flag = rule(
    implementation = lambda ctx: [BuildSettingInfo(value = ctx.build_setting_value)],
    build_setting = config.string_list(flag = True, repeatable = True),
)
