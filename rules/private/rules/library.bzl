"""The rule mixed_library."""

load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//rules:providers.bzl", "MixedInfo")
load("//rules/private:attributes.bzl", "COMMON_ATTRS", "TOOLCHAINS")
load("//rules/private:link.bzl", "runfiles")
load("//rules/private:module.bzl", "compile_module")
load("//rules/private:outputs.bzl", "common_providers")
load("//rules/private:sources.bzl", "HEADER_EXTENSIONS")

LibraryInfo = provider(doc = "What mixed_framework packs.", fields = ["archives", "compiled"])

def _mixed_library_impl(ctx):
    compiled = compile_module(ctx)
    providers, archives = common_providers(ctx, compiled)
    interface = [compiled.swift.module, compiled.target.generated] + compiled.swift.interface if compiled.swift else []
    return providers + [
        DefaultInfo(files = depset(archives + interface), runfiles = runfiles(ctx)),
        LibraryInfo(archives = archives, compiled = compiled),
    ]

LIBRARY = dict(
    implementation = _mixed_library_impl,
    doc = """One module of Swift, Objective-C, C and C++, or of any one of them.

Its Swift sees `hdrs` and `private_hdrs` without an import. Its C-family sources see its Swift through
`M-Swift.h`. Dependents see both halves under one name.""",
    attrs = COMMON_ATTRS | {
        "alwayslink": attr.bool(default = True, doc = "Links every object, as categories and Swift's conformances need."),
        "hdrs": attr.label_list(allow_files = HEADER_EXTENSIONS, doc = "The public headers, which make up the module."),
        "hdrs_use_modules": attr.bool(default = True, doc = "Passes `enable_modules` on to dependents. Set it to `False` when no public header has an `@import` of a project module."),
        "includes": attr.string_list(doc = "Folders, relative to the package, from which this target and its dependents include its headers."),
        "library_evolution": attr.bool(doc = "Keeps the Swift ABI stable, and writes a `.swiftinterface`."),
        "module_map": attr.label(allow_single_file = True, doc = "A module map to use instead of a generated one. Each header that it names must be in `hdrs` or `textual_hdrs`."),
        "umbrella_header": attr.label(allow_single_file = [".h"], doc = "The public header that gathers the others. It comes first in the module, and decides on those that it includes under `#if`."),
    },
    fragments = ["cpp"],
    provides = [CcInfo, MixedInfo],
    toolchains = TOOLCHAINS,
)

mixed_library = rule(**LIBRARY)
