"""Presents the targets of rules_swift and rules_apple, and `objc_library`, as dependencies of ours."""

load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("@rules_swift//swift:providers.bzl", "SwiftInfo")
load("@rules_swift//swift:swift_clang_module_aspect.bzl", "swift_clang_module_aspect")
load("@rules_swift_objc//rules:extending.bzl", "core")
load("@rules_swift_objc//rules:providers.bzl", "MixedInfo")
load(":to_rules_swift.bzl", "ExportInfo", "swift_info")

# Other rules do not say what they import. These are the usual ones, and a hint names more.
_ASSUMED_SDK_MODULES = ["AppKit", "Foundation", "Glibc", "UIKit"]

def _sdk_modules(ctx):
    hint = core.hint_of(ctx)
    linked = [name for attribute in ("sdk_frameworks", "weak_sdk_frameworks") for name in getattr(ctx.rule.attr, attribute, [])]
    return _ASSUMED_SDK_MODULES + linked + (hint.sdk_modules if hint else [])

def _plugins(swift):
    return {
        "plugin_files": [plugin.executable for plugin in swift.plugins],
        "plugins": [
            struct(file = plugin.executable, module_name = name, is_library = False)
            for plugin in swift.plugins
            for name in plugin.module_names.to_list()
        ],
    }

def _parts(module):
    if not module.clang or not module.clang.module_map:
        return core.prebuilt_parts(swift = module.swift and module.swift.swiftmodule)
    context = module.clang.compilation_context

    # A map that rules_swift wrote lists the headers and no more. Any other is the user's.
    is_written = module.clang.module_map.dirname.endswith("_modulemap/_")
    return core.prebuilt_parts(
        headers = [file for file in context.direct_public_headers if file.extension != "modulemap"],
        textual_headers = context.direct_textual_headers,
        module_map = None if is_written else module.clang.module_map,
        swift = module.swift and module.swift.swiftmodule,
    )

def _imported_info(target, ctx):
    """Returns the `MixedInfo` of a target that rules_swift can import, or `None`."""
    bundle = getattr(ctx.rule.files, "framework_imports", None) or getattr(ctx.rule.files, "xcframework_imports", None)
    if bundle:
        parts = core.bundle_parts(bundle, ctx.toolchains[core.toolchain_type].triple)
        return core.prebuilt_module(ctx, parts.name, parts, core.foreign_dependencies(target, ctx, sdk_modules = _sdk_modules(ctx)))
    modules = target[SwiftInfo].direct_modules if SwiftInfo in target else []
    if not modules:
        return None
    swift = modules[0].swift

    # rules_swift leaves the @import lines in a generated header.
    own = _plugins(swift) | {"needs_modules": bool(swift.generated_header)} if swift else {}
    return core.prebuilt_module(ctx, modules[0].name, _parts(modules[0]), core.foreign_dependencies(target, ctx, sdk_modules = _sdk_modules(ctx), **own))

def _bridge_aspect_impl(target, ctx):
    if MixedInfo not in target:
        return []
    info, deps = target[MixedInfo], getattr(ctx.rule.attr, "deps", [])
    theirs = [target[SwiftInfo]] if SwiftInfo in target else []
    below = [dep[ExportInfo].swift_info for dep in deps if ExportInfo in dep]

    # rules_swift's own aspect knows neither our hints nor a library of the core.
    if not (theirs and theirs[0].direct_modules):
        theirs.append(swift_info(info, target[CcInfo].compilation_context, []))
    export = ExportInfo(swift_info = SwiftInfo(swift_infos = theirs + below))
    is_ours = hasattr(ctx.rule.attr, "sdk_modules")
    if is_ours:
        return [export]
    stands_alone = info.direct and info.direct[0].label == target.label
    adapted = not info.modules and _imported_info(target, ctx) or core.merge_infos(
        [info] + core.infos_of(deps),
        direct = info.direct if stands_alone else None,
        module_name = info.module_name,
    )
    return [export, core.AdaptedInfo(info = adapted)]

bridge_aspect = aspect(
    implementation = _bridge_aspect_impl,
    attr_aspects = ["deps"],
    requires = [core.cc_aspect, swift_clang_module_aspect],
    toolchains = [core.toolchain_type],
)
