"""The rules of `@rules_swift_objc//rules:defs.bzl`, which here also take and give rules_swift's providers."""

load("@rules_apple//apple:resources.bzl", "apple_resource_group")
load("@rules_swift_objc//rules:defs.bzl", _mixed_framework = "mixed_framework", _mixed_module_hint = "mixed_module_hint")
load(
    "//private:rules.bzl",
    _mixed_binary = "mixed_binary",
    _mixed_import = "mixed_import",
    _mixed_library = "mixed_library",
    _mixed_macro = "mixed_macro",
    _mixed_test = "mixed_test",
)

mixed_binary = _mixed_binary
mixed_framework = _mixed_framework
mixed_import = _mixed_import
mixed_macro = _mixed_macro
mixed_module_hint = _mixed_module_hint
mixed_test = _mixed_test

def mixed_library(name, **attributes):
    """A `mixed_library` whose `data` rules_apple bundles.

    rules_apple reads `data` only in rules that it knows by name, so one of its own holds the files.

    Args:
        name: The target's name.
        **attributes: Those of `mixed_library`.
    """
    if attributes.get("data"):
        shared = {key: attributes[key] for key in ("tags", "target_compatible_with", "testonly") if key in attributes}
        apple_resource_group(name = name + ".resources", resources = attributes["data"], visibility = ["//visibility:private"], **shared)
        attributes["implementation_deps"] = [name + ".resources"]
    _mixed_library(name = name, **attributes)
