"""The rule mixed_import."""

load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//rules:providers.bzl", "MixedInfo")
load("//rules/private:attributes.bzl", "LINK_ATTRS", "TOOLCHAINS")
load("//rules/private:bundles.bzl", "bundle_parts")
load("//rules/private:dependencies.bzl", "infos_of", "merge_infos")
load("//rules/private:exported_headers.bzl", "compilation_context")
load("//rules/private:header_module.bzl", "header_module")
load("//rules/private:link.bzl", "link_flags", "linking_contexts", "runfiles")
load("//rules/private:modules.bzl", "VARIANTS", "merge_modules")
load("//rules/private:sources.bzl", "HEADER_EXTENSIONS", "public_headers")
load("//rules/private:text.bzl", "module_name")
load("//rules/private/actions:builder.bzl", "TOOLCHAIN_TYPE", "builder_args", "intermediate", "run_builder")
load("//rules/private/actions:swift.bzl", "compile_interface", "swift_job")
load("//rules/private/toolchain:runtime.bzl", "cc_features")
load("//rules/private/toolchain:sdk_modules.bzl", "sdk_imports")

def _linked(ctx, name, file):
    output = intermediate(ctx, name)
    ctx.actions.symlink(output = output, target_file = file)
    return output

def _parts(ctx, toolchain):
    if ctx.files.framework:
        return bundle_parts(ctx.files.framework, toolchain.triple)
    return struct(
        name = "",
        binaries = ctx.files.libraries,
        headers = ctx.files.hdrs,
        private_headers = [],
        module_map = ctx.file.module_map,
        private_map = None,
        swift = ctx.file.swiftinterface or ctx.file.swiftmodule,
    )

def _clang_modules(ctx, name, parts, deps):
    precompiled = {}
    for target, variant in ctx.attr.pcms.items():
        if variant not in VARIANTS or not parts.module_map:
            fail("pcms needs a module_map, and each value must be one of: " + ", ".join(VARIANTS))
        precompiled[variant] = _linked(ctx, "prebuilt/{}/{}.pcm".format(variant, name), target.files.to_list()[0])
    textual = ctx.files.textual_hdrs + parts.private_headers
    info = header_module(ctx, name, public_headers(parts.headers, textual, module_map = parts.module_map), deps, precompiled)
    if not parts.private_map:
        return info
    private = header_module(ctx, name + "_Private", public_headers(parts.private_headers, [], module_map = parts.private_map), info, folder = "private/")
    return merge_infos([private], module_name = name, direct = info.direct + private.direct)

def _swift_module(ctx, toolchain, name, file, info):
    if file.extension == "swiftmodule":
        return _linked(ctx, name + ".swiftmodule", file)
    sdk = sdk_imports(toolchain, "swift", info.sdk_modules.to_list())
    job = swift_job(name, merge_modules([sdk.modules, info.swift_clang_modules["swift"]]), sdk, toolchain.interface_flags, swift_modules = info.swift_modules)
    return compile_interface(ctx, toolchain, job, file)

def _linker_input(ctx, toolchain, name, parts):
    libraries, flags, inputs, archives = [], link_flags(ctx), [], []
    for index, file in enumerate(parts.binaries):
        # A framework's binary has no extension, and Bazel wants one.
        if file.extension in ("dylib", "so") or ctx.attr.linkage == "dynamic" and file.extension != "a":
            named = file if file.extension in ("dylib", "so") else _linked(ctx, "lib{}.{}".format(name, "dylib" if toolchain.apple else "so"), file)
            libraries.append(cc_common.create_library_to_link(actions = ctx.actions, dynamic_library = named, **cc_features(ctx)))
            if toolchain.apple and named != file:
                # It is loaded as @rpath/M.framework/M, from the runfiles in which a program starts.
                flags.append("-Wl,-rpath,./" + file.short_path.rsplit("/", 2)[0])
        else:
            archives.append(_linked(ctx, "lib{}_{}.a".format(name, index), file))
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
    info = _clang_modules(ctx, name, parts, merge_infos(infos_of(ctx.attr.deps), sdk_modules = ctx.attr.sdk_modules))
    swift_modules = [_swift_module(ctx, toolchain, name, parts.swift, info)] if parts.swift else []
    info = merge_infos([info], module_name = name, swift_modules = swift_modules, needs_modules = ctx.attr.enable_modules)
    own = cc_common.create_linking_context(linker_inputs = depset([_linker_input(ctx, toolchain, name, parts)]))
    contexts = [own] + linking_contexts(ctx, ctx.attr.deps, parts.swift, parts.headers and toolchain.objc_interop)
    return [
        DefaultInfo(files = depset(swift_modules), runfiles = runfiles(ctx, parts.binaries if ctx.attr.linkage == "dynamic" else [])),
        info,
        CcInfo(compilation_context = compilation_context(ctx, info), linking_context = cc_common.merge_linking_contexts(linking_contexts = contexts)),
    ]

mixed_import = rule(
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
