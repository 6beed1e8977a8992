"""Presents targets of other C-family rules as dependencies of ours."""

load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//rules:providers.bzl", "MixedInfo")
load("//rules/private/actions:builder.bzl", "TOOLCHAIN_TYPE")
load("//rules/private/actions:header_maps.bzl", "header_group")
load("//rules/private/rules:module_hint.bzl", "ModuleHintInfo")
load(":dependencies.bzl", "infos_of", "merge_infos", "only")
load(":header_module.bzl", "header_module")
load(":sources.bzl", "public_headers")
load(":text.bzl", "module_name")

def _cc_aspect_impl(target, ctx):
    if MixedInfo in target or CcInfo not in target:
        return []
    context = target[CcInfo].compilation_context
    deps = merge_infos(infos_of(getattr(ctx.rule.attr, "deps", [])), foreign = context, defines = context.defines.to_list())
    hints = [hint[ModuleHintInfo] for hint in ctx.rule.attr.aspect_hints if ModuleHintInfo in hint]
    if not hints:
        own = context.direct_public_headers + context.direct_textual_headers
        return [merge_infos([deps], direct = only(target.label, ""), header_groups = [header_group(target.label, "", own)]) if own else deps]
    if len(hints) > 1:
        fail("{} has more than one mixed_module_hint".format(target.label))
    hint = hints[0]
    headers = public_headers(getattr(ctx.rule.files, "hdrs", []), getattr(ctx.rule.files, "textual_hdrs", []), module_map = hint.module_map)
    return [header_module(ctx, module_name(hint.module_name, target.label), headers, merge_infos([deps], sdk_modules = hint.sdk_modules))]

cc_aspect = aspect(
    implementation = _cc_aspect_impl,
    attr_aspects = ["deps"],
    toolchains = [TOOLCHAIN_TYPE],
)
