"""The toolchain rule. A repository rule writes each instance from what it finds."""

load("@bazel_skylib//lib:structs.bzl", "structs")
load("@bazel_skylib//rules:common_settings.bzl", "BuildSettingInfo")
load("@rules_cc//cc:find_cc_toolchain.bzl", "use_cc_toolchain")
load("//rules/private:modules.bzl", "VARIANTS")
load("//rules/private:text.bzl", "one_line")
load(":apple.bzl", "AppleSettingsInfo")
load(":description.bzl", "expand")
load(":flags.bzl", "COVERAGE", "configured_flags")
load(":runtime.bzl", "runtime_context")
load(":sdk_folders.bzl", "reading_sdk_headers")
load(":sdk_modules.bzl", "declare_sdk_modules")

_SANITIZERS = {"asan": "address", "tsan": "thread", "ubsan": "undefined"}

def _options(ctx):
    cpp = ctx.fragments.cpp
    return struct(
        mode = ctx.var["COMPILATION_MODE"],
        copts = one_line("--copt", cpp.copts),
        conlyopts = one_line("--conlyopt", cpp.conlyopts),
        cxxopts = one_line("--cxxopt", cpp.cxxopts),
        objccopts = one_line("--objccopt", cpp.objccopts),
        swiftcopts = one_line("swiftcopt", ctx.attr._swiftcopt[BuildSettingInfo].value),
        sanitizers = [name for feature, name in _SANITIZERS.items() if feature in ctx.features],
        implicit_modules = ctx.attr._implicit_modules[BuildSettingInfo].value,
    )

def _link_flags(ctx, d, options):
    flags = ["-fsanitize=" + name for name in options.sanitizers] + (COVERAGE.link if ctx.configuration.coverage_enabled else [])
    if "thread" in options.sanitizers and not d.apple:
        # Swift's build of that runtime intercepts Dispatch.
        flags += [flag for flag in d.swift_link_flags if not flag.endswith(".o")] + ["-ldispatch", "-lBlocksRuntime"]
    return flags

def _tool(program, files, shared):
    return struct(
        builder = shared.builder,
        builder_flags = tuple(["-compiler={}/bin/{}".format(shared.folder, program)] + shared.flags),
        inputs = depset(shared.files + files),
    )

def _mixed_toolchain_impl(ctx):
    apple = ctx.attr.apple_settings[AppleSettingsInfo] if ctx.attr.apple_settings else None
    options = _options(ctx)

    # A folder outside the build is reached through a link, so that outputs name only relative paths.
    # The linker is not ours, and takes the folder's own path.
    links = {root: "bazel-out/_mixed/{}/{}".format(ctx.attr.link_folder, root) for root in ctx.attr.roots}
    repository = {"repo": ctx.label.workspace_root}
    d = expand(ctx.attr.description, links | repository, apple)
    for_linker = expand(ctx.attr.description, ctx.attr.roots | repository, apple)
    flags = configured_flags(d, options)

    sdk_index = ctx.actions.declare_file(ctx.label.name + ".modules.txt")
    ctx.actions.write(sdk_index, "".join([name + "\n" for name in sorted({node["name"]: None for node in d.graph})]))
    shared_flags = ["-link={}={}".format(links[root], target) for root, target in ctx.attr.roots.items()] + [
        "-system-dir=" + folder
        for folder in links.values() + repository.values()
    ] + ["-sdk-index=" + sdk_index.path] + (["-implicit-modules"] if options.implicit_modules else [])

    runner = struct(
        builder = ctx.attr._builder.files_to_run,
        env = apple.env if apple else {},
        execution_requirements = {"supports-multiplex-workers": "1", "supports-workers": "1", "worker-key-mnemonic": "MixedBuilder"} |
                                 (apple.execution_requirements if apple else {}),
        in_toolchain = True,
    )
    shared = struct(builder = runner.builder, folder = d.swift, flags = shared_flags, files = [sdk_index, ctx.file.stamp])
    swift = _tool("swift-frontend", ctx.files.swift_files, shared)
    swift_with_headers, clang = reading_sdk_headers(ctx, runner, [swift, _tool("clang", ctx.files.clang_files, shared)])
    toolchain = struct(
        apple = d.apple,
        triple = d.triple,
        objc_interop = d.objc_interop,
        implicit_modules = options.implicit_modules,
        swift = swift,
        swift_with_headers = swift_with_headers,
        clang = clang,
        system_headers = ctx.file.system_headers,
        interface_flags = tuple(flags.interface),
        variants = {
            name: struct(for_swift = VARIANTS[name].for_swift, tool = swift_with_headers if VARIANTS[name].for_swift else clang, precompile_flags = tuple(words))
            for name, words in flags.precompile.items()
        },
        **structs.to_dict(runner),
    )

    # Without interop Swift's view of the SDK holds nothing that Objective-C uses.
    graphs = {
        name: d.cxx_graph if VARIANTS[name].cxx and VARIANTS[name].for_swift else d.graph
        for name in toolchain.variants
        if not options.implicit_modules and (d.objc_interop or VARIANTS[name].for_swift)
    }
    fields = structs.to_dict(toolchain) | {
        "builtin_modules": d.builtin_modules,
        "coverage_files": ctx.files.coverage_files,
        "cross_imports": {node["name"]: node["name"].split("_")[1:] for node in d.graph if d.apple and node["name"].startswith("_") and node["name"].count("_") == 2},
        "default_sdk_modules": d.default_sdk_modules,
        "flags": flags,
        "in_toolchain": False,
        "link_flags": _link_flags(ctx, for_linker, options),
        "objc_runtime": runtime_context(ctx, for_linker.objc_link_flags, ctx.files.objc_runtime + [ctx.file.stamp]),
        "options": options,
        "plugin_flags": d.plugin_flags,
        "sdk_modules": declare_sdk_modules(ctx, toolchain, graphs, d.default_sdk_modules, d.builtin_modules),
        "sdk_name": d.sdk_name,
        "swift_runtime": runtime_context(ctx, for_linker.swift_link_flags, ctx.files.swift_runtime + [ctx.file.stamp]),
        "syntax_link_flags": ["-L{}/lib/swift/host".format(for_linker.swift), "-Wl,-rpath,{}/lib/swift/host".format(for_linker.swift)],
        "test_link_flags": for_linker.test_link_flags,
        "test_requirements": apple.execution_requirements if apple else {},
        "tools": for_linker.swift + "/bin",
    }
    return [platform_common.ToolchainInfo(**fields)]

mixed_toolchain = rule(
    implementation = _mixed_toolchain_impl,
    attrs = {
        "apple_settings": attr.label(providers = [AppleSettingsInfo]),
        "builder_with_folders": attr.label(executable = True, cfg = "exec", doc = "Has the folders of `sdk_headers` as runfiles."),
        "clang_files": attr.label_list(allow_files = True),
        "coverage_files": attr.label_list(allow_files = True),
        "description": attr.string(doc = "JSON, as description.bzl defines it."),
        "link_folder": attr.string(doc = "Names the folder of the links to `roots`."),
        "objc_runtime": attr.label_list(allow_files = True),
        "roots": attr.string_dict(doc = "The folders outside the build that the description names."),
        "sdk_headers": attr.label_list(allow_files = True),
        "stamp": attr.label(allow_single_file = True, doc = "Changes with whatever lies under `roots`."),
        "swift_files": attr.label_list(allow_files = True),
        "swift_runtime": attr.label_list(allow_files = True),
        "system_headers": attr.label(allow_single_file = True, doc = "Lists the names that a header map must not capture."),
        "_builder": attr.label(default = "//tools/builder", executable = True, cfg = "exec"),
        "_implicit_modules": attr.label(default = "//rules:implicit_modules"),
        "_swiftcopt": attr.label(default = "//rules:swiftcopt"),
    },
    fragments = ["cpp"],
    toolchains = use_cc_toolchain(),
)
