"""The rule mixed_binary."""

load("//rules/private:attributes.bzl", "COMMON_ATTRS", "TOOLCHAINS")
load("//rules/private:link.bzl", "link_program")
load("//rules/private:module.bzl", "compile_module")
load("//rules/private:outputs.bzl", "common_providers")

def _mixed_binary_impl(ctx):
    compiled = compile_module(ctx, program = True)
    executable, runfiles = link_program(ctx, compiled, ctx.label.name)
    return [DefaultInfo(executable = executable, runfiles = runfiles)] + common_providers(ctx, compiled)[0]

BINARY = dict(
    implementation = _mixed_binary_impl,
    doc = "A program. Its entry point is `main.swift`, `@main` or a C `main()`. A `mixed_test` may import it.",
    attrs = COMMON_ATTRS,
    executable = True,
    fragments = ["cpp"],
    toolchains = TOOLCHAINS,
)

mixed_binary = rule(**BINARY)
