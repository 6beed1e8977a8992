"""Presents a module's headers to other C-family rules."""

load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("//rules/private/actions:builder.bzl", "TOOLCHAIN_TYPE")
load("//rules/private/actions:header_maps.bzl", "header_maps")

def compilation_context(ctx, info):
    """Returns a `CompilationContext` in which includes resolve as they do in a mixed dependent."""
    maps = header_maps(ctx, ctx.toolchains[TOOLCHAIN_TYPE], {}, {"deps": info}, name = "exported_headers", for_other_rules = True)
    own = cc_common.create_compilation_context(
        headers = depset([maps], transitive = [info.header_files]),
        includes = depset([maps.path + "/deps.angled.hmap", maps.path + "/angled"]),
        quote_includes = depset([maps.path + "/deps.quoted.hmap", maps.path + "/quoted"]),
        defines = info.defines,
    )
    return cc_common.merge_compilation_contexts(compilation_contexts = [own, info.foreign])
