"""The rule mixed_macro."""

load("//rules/private:attributes.bzl", "COMMON_ATTRS", "MacroInfo", "TOOLCHAINS")
load("//rules/private:dependencies.bzl", "infos_of")
load("//rules/private:link.bzl", "link_program")
load("//rules/private:module.bzl", "compile_module")
load("//rules/private:outputs.bzl", "common_providers")
load("//rules/private/actions:builder.bzl", "TOOLCHAIN_TYPE")

_SYNTAX = ["SwiftBasicFormat", "SwiftDiagnostics", "SwiftOperators", "SwiftParser", "SwiftSyntax", "SwiftSyntaxBuilder", "SwiftSyntaxMacros"]

def _mixed_macro_impl(ctx):
    toolchain = ctx.toolchains[TOOLCHAIN_TYPE]

    # With the toolchain's swift-syntax the compiler can load the macro itself. With another it must start it.
    is_library = "SwiftCompilerPlugin" not in [info.module_name for info in infos_of(ctx.attr.deps)]
    compiled = compile_module(ctx, sdk_modules = _SYNTAX, deps = [ctx.attr._compiler_plugin]) if is_library else compile_module(ctx, program = True)
    name = compiled.target.name
    if is_library:
        # The compiler takes the module's name from the file's.
        name = "{}.mixed/lib{}.{}".format(ctx.label.name, name, "dylib" if toolchain.apple else "so")
        extra = struct(objects = [], autolink = [], flags = ["-dynamiclib" if toolchain.apple else "-shared"])
        plugin, runfiles = link_program(ctx, compiled, name, extra)
    else:
        plugin, runfiles = link_program(ctx, compiled, ctx.label.name)
    return [
        DefaultInfo(files = depset([plugin])),
        MacroInfo(file = plugin, module_name = compiled.target.name, is_library = is_library, inputs = depset([plugin], transitive = [runfiles.files])),
    ] + common_providers(ctx, compiled)[0]

MACRO = dict(
    implementation = _mixed_macro_impl,
    doc = """The implementation of Swift macros. List it in the `plugins` of the target that declares them.

It uses the toolchain's swift-syntax, unless `deps` has a module `SwiftCompilerPlugin`. A test may list it in `deps`.""",
    attrs = COMMON_ATTRS | {"_compiler_plugin": attr.label(default = "//rules/private/support:SwiftCompilerPlugin")},
    fragments = ["cpp"],
    provides = [MacroInfo],
    toolchains = TOOLCHAINS,
)

mixed_macro = rule(**MACRO)
