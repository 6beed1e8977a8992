"""The rule mixed_import."""

load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//rules:providers.bzl", "MixedInfo")
load("//rules/private:attributes.bzl", "LINK_ATTRS", "TOOLCHAINS")
load("//rules/private:bundles.bzl", "bundle_parts")
load("//rules/private:dependencies.bzl", "infos_of", "merge_infos")
load("//rules/private:exported_headers.bzl", "compilation_context")
load("//rules/private:link.bzl", "link_flags", "linking_contexts", "runfiles")
load("//rules/private:prebuilt.bzl", "linked", "prebuilt_module", "prebuilt_parts")
load("//rules/private:sources.bzl", "HEADER_EXTENSIONS")
load("//rules/private:text.bzl", "module_name")
load("//rules/private/actions:builder.bzl", "TOOLCHAIN_TYPE", "builder_args", "intermediate", "run_builder")
load("//rules/private/toolchain:runtime.bzl", "cc_features")

def _parts(ctx, toolchain):
    if ctx.files.framework:
        return bundle_parts(ctx.files.framework, toolchain.triple)
    return prebuilt_parts(
        binaries = ctx.files.libraries,
        headers = ctx.files.hdrs,
        textual_headers = ctx.files.textual_hdrs,
        module_map = ctx.file.module_map,
        swift = ctx.file.swiftinterface or ctx.file.swiftmodule,
    )

def _linker_input(ctx, toolchain, name, parts):
    libraries, flags, inputs, archives = [], link_flags(ctx), [], []
    for index, file in enumerate(parts.binaries):
        # A framework's binary has no extension, and Bazel wants one.
        if file.extension in ("dylib", "so") or ctx.attr.linkage == "dynamic" and file.extension != "a":
            named = file if file.extension in ("dylib", "so") else linked(ctx, "lib{}.{}".format(name, "dylib" if toolchain.apple else "so"), file)
            libraries.append(cc_common.create_library_to_link(actions = ctx.actions, dynamic_library = named, **cc_features(ctx)))
            if toolchain.apple and named != file:
                # It is loaded as @rpath/M.framework/M, from the runfiles in which a program starts.
                flags.append("-Wl,-rpath,./" + file.short_path.rsplit("/", 2)[0])
        else:
            archives.append(linked(ctx, "lib{}_{}.a".format(name, index), file))
            libraries.append(cc_common.create_library_to_link(actions = ctx.actions, static_library = archives[-1], alwayslink = ctx.attr.alwayslink, **cc_features(ctx)))
    if archives and parts.swift and not toolchain.apple:
        inputs = [intermediate(ctx, name + ".autolink")]
        args = builder_args(ctx, "autolink").add_all(inputs, format_each = "-output=%s").add_all(archives, format_each = "-archive=%s")
        run_builder(ctx, toolchain, args, holds_no_paths = True, inputs = archives, outputs = inputs, mnemonic = "MixedAutolink")
        flags.append("@" + inputs[0].path)
    return cc_common.create_linker_input(owner = ctx.label, libraries = depset(libraries), user_link_flags = flags, additional_inputs = depset(inputs))

def _mixed_import_impl(ctx):
    toolchain = ctx.toolchains[TOOLCHAIN_TYPE]
    parts = _parts(ctx, toolchain)
    name = module_name(ctx.attr.module_name or parts.name, ctx.label)
    deps = merge_infos(infos_of(ctx.attr.deps), sdk_modules = ctx.attr.sdk_modules, needs_modules = ctx.attr.enable_modules)
    info = prebuilt_module(ctx, name, parts, deps, {variant: target.files.to_list()[0] for target, variant in ctx.attr.pcms.items()})
    own = cc_common.create_linking_context(linker_inputs = depset([_linker_input(ctx, toolchain, name, parts)]))
    contexts = [own] + linking_contexts(ctx, ctx.attr.deps, parts.swift, parts.headers and toolchain.objc_interop)
    return [
        DefaultInfo(files = depset([module.swift_module for module in info.modules if module.swift_module]), runfiles = runfiles(ctx, parts.binaries if ctx.attr.linkage == "dynamic" else [])),
        info,
        CcInfo(compilation_context = compilation_context(ctx, info), linking_context = cc_common.merge_linking_contexts(linking_contexts = contexts)),
    ]

IMPORT = dict(
    implementation = _mixed_import_impl,
    doc = "A module that is already built: a framework, a Swift module, or headers with a module map and any `.pcm` files.",
    attrs = LINK_ATTRS | {
        "alwayslink": attr.bool(default = True, doc = "Links every object of a static library."),
        "enable_modules": attr.bool(doc = "Set it if a header has an `@import` of one of `deps`."),
        "framework": attr.label_list(allow_files = True, doc = "The files of one `.framework` or `.xcframework`, or a `mixed_framework`. It stands for all the other files."),
        "hdrs": attr.label_list(allow_files = HEADER_EXTENSIONS, doc = "The module's headers. For Objective-C to use a Swift module, list its `M-Swift.h`."),
        "libraries": attr.label_list(allow_files = [".a", ".lo", ".dylib", ".so"], doc = "The module's code."),
        "linkage": attr.string(default = "static", values = ["dynamic", "static"], doc = "What the binary of `framework` is."),
        "module_map": attr.label(allow_single_file = True, doc = "The map of `hdrs`. Without one, it is generated."),
        "pcms": attr.label_keyed_string_dict(allow_files = [".pcm"], doc = "Precompiled modules, each with what reads it: `swift`, `swift_cxx`, `objc`, `objc_no_arc`, `objcxx` or `objcxx_no_arc`. The rest are built from `hdrs`."),
        "swiftinterface": attr.label(allow_single_file = [".swiftinterface"], doc = "The module's Swift, for this or any later compiler."),
        "swiftmodule": attr.label(allow_single_file = [".swiftmodule"], doc = "The module's Swift, from exactly this compiler."),
        "textual_hdrs": attr.label_list(allow_files = True, doc = "Files that can be included but stay out of the module."),
    },
    fragments = ["cpp"],
    provides = [CcInfo, MixedInfo],
    toolchains = TOOLCHAINS,
)

mixed_import = rule(**IMPORT)
