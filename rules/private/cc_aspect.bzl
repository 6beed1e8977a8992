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

def hint_of(ctx):
    """Returns the `mixed_module_hint` of the target that an aspect visits, or `None`.

    Args:
        ctx: The aspect's context.

    Returns:
        A `ModuleHintInfo`, or `None`.
    """
    hints = [hint[ModuleHintInfo] for hint in ctx.rule.attr.aspect_hints if ModuleHintInfo in hint]
    if len(hints) > 1:
        fail("{} has more than one mixed_module_hint".format(ctx.label))
    return hints[0] if hints else None

def foreign_dependencies(target, ctx, **own):
    """Returns the merged `MixedInfo` below another rule's target, with its search paths and macros."""
    context = target[CcInfo].compilation_context
    return merge_infos(infos_of(getattr(ctx.rule.attr, "deps", [])), foreign = context, defines = context.defines.to_list(), **own)

def _cc_aspect_impl(target, ctx):
    if MixedInfo in target or CcInfo not in target:
        return []
    hint = hint_of(ctx)
    deps = foreign_dependencies(target, ctx, sdk_modules = hint.sdk_modules if hint else [])
    if hint and hasattr(ctx.rule.attr, "hdrs"):
        headers = public_headers(ctx.rule.files.hdrs, getattr(ctx.rule.files, "textual_hdrs", []), module_map = hint.module_map)
        return [header_module(ctx, module_name(hint.module_name, target.label), headers, deps)]
    own = deps.foreign.direct_public_headers + deps.foreign.direct_textual_headers
    return [merge_infos([deps], direct = only(target.label, ""), header_groups = [header_group(target.label, "", own)]) if own else deps]

cc_aspect = aspect(
    implementation = _cc_aspect_impl,
    attr_aspects = ["deps"],
    toolchains = [TOOLCHAIN_TYPE],
)
