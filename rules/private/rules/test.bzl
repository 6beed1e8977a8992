"""The rule mixed_test."""

load("//rules/private:attributes.bzl", "COMMON_ATTRS", "TOOLCHAINS")
load("//rules/private:link.bzl", "link_program")
load("//rules/private:module.bzl", "compile_module")
load("//rules/private:modules.bzl", "merge_modules")
load("//rules/private:outputs.bzl", "common_providers")
load("//rules/private:plist.bzl", "write_plist")
load("//rules/private/actions:builder.bzl", "TOOLCHAIN_TYPE", "builder_args", "intermediate", "run_builder")
load("//rules/private/actions:swift.bzl", "run_swift", "swift_job")
load("//rules/private/toolchain:sdk_modules.bzl", "sdk_imports")

_FRAMEWORKS = ["Foundation", "Testing", "XCTest"]

# A program that the tests import brings its own main().
_ENTRY_POINT = "mixed_test_main"

def _test_list(ctx, toolchain, compiled):
    output = intermediate(ctx, "DiscoveredCases.swift")
    args = builder_args(ctx, "test-list").add(output, format = "-output=%s").add(compiled.target.name, format = "-module=%s")
    args.add_all(compiled.swift.symbol_graph, format_each = "-symbol-graph=%s", expand_directories = False)
    run_builder(ctx, toolchain, args, holds_no_paths = True, inputs = compiled.swift.symbol_graph, outputs = [output], mnemonic = "MixedTestList")
    return output

def _compile_runner(ctx, toolchain, compiled):
    """Returns the object and the autolink files of the module that lists and runs the tests."""
    variant = compiled.swift.variant if compiled.swift else "swift"
    sdk = sdk_imports(toolchain, variant, compiled.target.sdk_names)
    flags = toolchain.flags.swift[variant] + ["-swift-version", "5", "-suppress-warnings", "-disable-availability-checking"]
    options, modules = {"sources": [ctx.file._runner]}, sdk.modules
    if not toolchain.apple:
        flags += ["-entry-point-function-name", _ENTRY_POINT]
        modules = merge_modules([modules, compiled.info.swift_clang_modules[variant], compiled.swift.job.modules if not compiled.target.maps.extended else modules])
        options = {
            "sources": [ctx.file._runner, _test_list(ctx, toolchain, compiled)],
            "swift_modules": depset([compiled.swift.module], transitive = [compiled.swift.job.swift_modules]),
        }
    outputs = {"object": [intermediate(ctx, "runner.o")]} | {"autolink": [] if toolchain.apple else [intermediate(ctx, "runner.autolink")]}
    run_swift(ctx, toolchain, swift_job("MixedTestRunner", modules, sdk, flags, **options), "MixedSwiftCompile", "Compiling", outputs)
    return outputs

def _bundle(ctx, binary):
    contents = ctx.label.name + ".xctest/Contents/"
    executable = ctx.actions.declare_file(contents + "MacOS/" + ctx.label.name)
    ctx.actions.symlink(output = executable, target_file = binary)
    return executable, write_plist(ctx, contents + "Info.plist", {
        "CFBundleExecutable": ctx.label.name,
        "CFBundlePackageType": "BNDL",
        "NSPrincipalClass": "MixedTestRunner",
    })

def _link(ctx, toolchain, compiled, discovers):
    """Returns the fields of a launch that say what to run, and the runfiles."""
    name = ctx.label.name + ".bin"
    if not discovers:
        binary, runfiles = link_program(ctx, compiled, name)
        return {"Program": "./" + binary.short_path}, runfiles.merge(ctx.runfiles([binary]))
    runner = _compile_runner(ctx, toolchain, compiled)
    flags = toolchain.test_link_flags + ["-bundle" if toolchain.apple else "-Wl,--defsym=main=" + _ENTRY_POINT]
    binary, runfiles = link_program(ctx, compiled, name, struct(objects = runner["object"], autolink = runner["autolink"], flags = flags))
    files = _bundle(ctx, binary) if toolchain.apple else [binary]
    bundle = files[0].short_path.rpartition("/Contents/")[0]
    return {"Bundle": bundle, "Discovers": True, "Program": "./" + files[0].short_path}, runfiles.merge(ctx.runfiles(list(files)))

def _mixed_test_impl(ctx):
    toolchain = ctx.toolchains[TOOLCHAIN_TYPE]
    discovers = ctx.attr.discover_tests and (toolchain.apple or any([file.extension == "swift" for file in ctx.files.srcs]))
    if discovers and toolchain.objc_interop and not toolchain.apple:
        fail("""{}: XCTest and Swift Testing do not work on this platform, since Linux's are built without Objective-C interop.
Run this test on another, or give it its own main and set discover_tests = False.""".format(ctx.label))
    compiled = compile_module(ctx, program = not discovers, sdk_modules = _FRAMEWORKS if discovers else [], lists_tests = discovers and not toolchain.apple)
    fields, runfiles = _link(ctx, toolchain, compiled, discovers)
    if ctx.configuration.coverage_enabled:
        runfiles = runfiles.merge(ctx.runfiles(toolchain.coverage_files))

    # internal/testrun defines this file, and the builder runs it.
    launch, executable = intermediate(ctx, "launch.json"), ctx.actions.declare_file(ctx.label.name)
    tools = "" if toolchain.tools.startswith("__BAZEL_XCODE") else toolchain.tools.replace("external/", "../", 1 if toolchain.tools[0] != "/" else 0)
    ctx.actions.write(launch, json.encode(fields | {"Label": str(ctx.label).lstrip("@"), "Tools": tools}))
    ctx.actions.symlink(output = executable, target_file = toolchain.builder.executable, is_executable = True)
    env = {name: ctx.expand_location(value, ctx.attr.data) for name, value in ctx.attr.env.items()}
    return [
        DefaultInfo(executable = executable, runfiles = runfiles.merge(ctx.runfiles([launch]))),
        RunEnvironmentInfo(toolchain.env | env | {"MIXED_TEST_LAUNCH": launch.short_path}),
        testing.ExecutionInfo(toolchain.test_requirements),
    ] + common_providers(ctx, compiled)[0]

TEST = dict(
    implementation = _mixed_test_impl,
    doc = """Tests in XCTest and Swift Testing, which are found without a list. On macOS it is an `.xctest` bundle.

`--test_filter` is a regular expression over names such as `Module.Suite/testIt`. A run that finds no test fails.""",
    attrs = COMMON_ATTRS | {
        "discover_tests": attr.bool(default = True, doc = "Set it to `False` for a test with its own `main`, which passes by exiting with 0. On Linux a test without Swift is always one."),
        "env": attr.string_dict(doc = "Variables for the test, in which `$(rootpath)` names a file of `data`."),
        "_runner": attr.label(default = "//rules/private/support:Runner.swift", allow_single_file = True),
    },
    fragments = ["cpp"],
    test = True,
    toolchains = TOOLCHAINS,
)

mixed_test = rule(**TEST)
