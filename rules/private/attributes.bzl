"""The attributes of the rules that compile sources."""

load("@rules_cc//cc:find_cc_toolchain.bzl", "use_cc_toolchain")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//rules/private/actions:builder.bzl", "TOOLCHAIN_TYPE")
load(":cc_aspect.bzl", "cc_aspect")
load(":sources.bzl", "HEADER_EXTENSIONS", "SOURCE_EXTENSIONS")
load(":text.bzl", "one_line")

TOOLCHAINS = [TOOLCHAIN_TYPE] + use_cc_toolchain()

MacroInfo = provider(
    doc = "A built mixed_macro.",
    fields = ["file", "inputs", "is_library", "module_name"],
)

def dependency_list(doc, aspect = cc_aspect):
    """Returns an attribute that takes our targets and any other with `CcInfo`."""
    return attr.label_list(doc = doc, providers = [CcInfo], aspects = [aspect])

LINK_ATTRS = {
    "data": attr.label_list(allow_files = True, doc = "Files for the program's runfiles."),
    "deps": dependency_list("The modules that this one imports, and any other target with `CcInfo`."),
    "linkopts": attr.string_list(doc = "Arguments for the link of any program that holds this target."),
    "module_name": attr.string(doc = "The name to import the module by. The default is the target's name, with `_` for each character that an identifier cannot hold."),
    "sdk_dylibs": attr.string_list(doc = "Libraries of the SDK to link, as `z` or `libz`."),
    "sdk_frameworks": attr.string_list(doc = "Frameworks of the SDK to link on Apple platforms. One that is imported as a module is linked without this."),
    "sdk_modules": attr.string_list(doc = "The SDK modules that the sources import, beyond the standard library and, with Objective-C interop, Foundation. A name that the platform's SDK lacks is ignored."),
    "weak_sdk_frameworks": attr.string_list(doc = "Frameworks to link weakly on Apple platforms."),
}

COMMON_ATTRS = LINK_ATTRS | {
    "additional_compiler_inputs": attr.label_list(allow_files = True, doc = "Files that the compilers read, such as those that a flag names with `$(execpath)`."),
    "bridging_header": attr.label(allow_single_file = [".h"], doc = "A header whose declarations this target's Swift sees without an import. With one, the target's C-family sources also see its internal `@objc` classes."),
    "conlyopts": attr.string_list(doc = "Arguments for C sources."),
    "copts": attr.string_list(doc = "Arguments for all C-family sources. As in every list of arguments, each item is one argument."),
    "cxx_interop": attr.bool(doc = "Switches on Swift's C++ interop. A Swift dependent needs it too."),
    "cxxopts": attr.string_list(doc = "Arguments for C++ and Objective-C++ sources."),
    "defines": attr.string_list(doc = "C macros, as `NAME` or `NAME=value`, for this target and its dependents."),
    "enable_modules": attr.bool(doc = "Lets Objective-C sources `@import` the project's modules. The SDK's need no setting."),
    "generated_header_allowlist": attr.label(allow_single_file = True, doc = "For `generated_header_imports = \"allowlist\"`: a file of module names, one a line. The default is the flag of the same name."),
    "generated_header_imports": attr.string(
        values = ["", "allowlist", "modules", "text"],
        doc = "What becomes of the project's modules that `-Swift.h` imports. `text` imports their headers. `modules` keeps `@import`, and switches modules on for includers. `allowlist` drops all but those listed. The default is the flag of the same name.",
    ),
    "include_prefixes": attr.string_list(doc = "More names that stand where the module's does in `<M/X.h>`."),
    "local_defines": attr.string_list(doc = "C macros for this target alone. Its Swift sees headers with them."),
    "local_includes": attr.string_list(doc = "Folders, relative to the package, from which this target includes its headers."),
    "non_arc_srcs": attr.label_list(allow_files = [".m", ".mm"], doc = "Objective-C sources that count references by hand."),
    "package_name": attr.string(doc = "The Swift package, for `package` access."),
    "pch": attr.label(allow_single_file = [".h", ".pch"], doc = "A prefix header, included before each C-family source."),
    "plugins": attr.label_list(cfg = "exec", providers = [MacroInfo], doc = "The `mixed_macro` targets that this target's Swift and that of its dependents may expand."),
    "private_deps": dependency_list("Dependencies that dependents never see: only C-family sources, private headers and `@_implementationOnly` imports may use them."),
    "private_hdrs": attr.label_list(allow_files = HEADER_EXTENSIONS, doc = "Headers for this target's own Swift and C-family sources."),
    "srcs": attr.label_list(allow_files = SOURCE_EXTENSIONS, doc = "Swift, Objective-C, C, C++ and assembly sources, and headers that only the C-family ones see."),
    "swift_copts": attr.string_list(doc = "Arguments for the Swift compiler, as `swiftc` takes them."),
    "swift_defines": attr.string_list(doc = "Conditions that `#if` finds true in this target's Swift."),
    "swift_version": attr.string(default = "5", values = ["4", "4.2", "5", "6"], doc = "The Swift language mode."),
    "textual_hdrs": attr.label_list(allow_files = True, doc = "Public files that can be included but stay out of the module: fragments, C++ headers, sources that are only included."),
    "_generated_header_allowlist": attr.label(default = "//rules:generated_header_allowlist", allow_files = True),
    "_generated_header_imports": attr.label(default = "//rules:generated_header_imports"),
}

def arguments(ctx, name):
    """Returns a list attribute with its `$(execpath)` and the like expanded."""
    targets = getattr(ctx.attr, "additional_compiler_inputs", [])
    return one_line(name, [ctx.expand_location(value, targets) if "$(" in value else value for value in getattr(ctx.attr, name, [])])
