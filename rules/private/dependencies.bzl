"""Merges what dependencies offer."""

load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("//rules:providers.bzl", "MixedInfo")
load(":modules.bzl", "VARIANTS", "merge_modules")

SWIFT_VARIANTS = [name for name, variant in VARIANTS.items() if variant.for_swift]

AdaptedInfo = provider(doc = "A `MixedInfo` from the bridge's aspect, which knows more of the target than ours.", fields = ["info"])

_DEPSETS = ["defines", "header_files", "header_groups", "module_maps", "plugin_files", "plugins", "sdk_modules", "swift_modules"]

def merge_infos(infos, **own):
    """Returns the `MixedInfo` of a target that passes on what its dependencies offer.

    Args:
        infos: The dependencies' `MixedInfo`.
        **own: A list of the target's own items for a field that is a depset, or any other field's whole value.

    Returns:
        A `MixedInfo`.
    """
    fields = {
        name: depset(own.pop(name, []), transitive = [getattr(info, name) for info in infos])
        for name in _DEPSETS
    }
    for name, variants in (("clang_modules", VARIANTS), ("swift_clang_modules", SWIFT_VARIANTS)):
        if name not in own:
            fields[name] = {variant: merge_modules([getattr(info, name)[variant] for info in infos]) for variant in variants}
    if "foreign" not in own:
        contexts = [info.foreign for info in infos if info.foreign != _NOTHING_FOREIGN]
        fields["foreign"] = cc_common.merge_compilation_contexts(compilation_contexts = contexts) if contexts else _NOTHING_FOREIGN
    fields["direct"] = own.pop("direct", None) or tuple([target for info in infos for target in info.direct])
    fields["needs_modules"] = own.pop("needs_modules", False) or any([info.needs_modules for info in infos])
    return MixedInfo(**({"module_name": None, "modules": ()} | fields | own))

_NOTHING_FOREIGN = cc_common.create_compilation_context()

def only(label, module_name):
    """Returns the `direct` of a target that has something of its own. One that has not stands for its dependencies."""
    return (struct(label = label, module_name = module_name),)

def own_module(name, module_map, swift_module = None, swift_doc = None, generated_header = None):
    """Returns an item of `MixedInfo.modules`."""
    return struct(name = name, module_map = module_map, swift_module = swift_module, swift_doc = swift_doc, generated_header = generated_header)

def infos_of(targets):
    """Returns the `MixedInfo` of each target, which the rule or the aspect has provided."""
    return [target[AdaptedInfo].info if AdaptedInfo in target else target[MixedInfo] for target in targets if MixedInfo in target]

def header_view(maps, scope, files, deps):
    """Returns the headers that a compile may include.

    Args:
        maps: The target's header maps.
        scope: `public`, `private` or `all`, as the builder defines them.
        files: The target's own headers in that scope.
        deps: The `MixedInfo` of the dependencies in that scope.

    Returns:
        A struct.
    """
    return struct(
        maps = maps,
        scope = scope,
        own = tuple(files),
        files = depset(files + [maps], transitive = [deps.header_files, deps.foreign.headers]),
        foreign = deps.foreign,
    )
