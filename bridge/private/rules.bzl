"""The core's rules, with the bridge's aspect on their dependencies and a `SwiftInfo` among their providers."""

load("@rules_swift_objc//rules:extending.bzl", "core")
load(":from_rules_swift.bzl", "bridge_aspect")
load(":to_rules_swift.bzl", "swift_info")

def _first_with(field, providers):
    """A rule's implementation returns a plain list, in which a provider is known only by its fields."""
    return [provider for provider in providers if hasattr(provider, field)][0]

def _bridged(definition, **more_attrs):
    def implementation(ctx):
        providers = definition["implementation"](ctx)
        info = _first_with("header_groups", providers)

        # Dependents load the private module, and so what its headers import.
        deps = ctx.attr.deps + (getattr(ctx.attr, "private_deps", []) if len(info.modules) > 1 else [])
        return providers + [swift_info(info, _first_with("compilation_context", providers).compilation_context, deps)]

    lists = {name: core.dependency_list("As in the core.", bridge_aspect) for name in ("deps", "private_deps") if name in definition["attrs"]}
    return definition | {"attrs": definition["attrs"] | lists | more_attrs, "implementation": implementation}

mixed_binary = rule(**_bridged(core.definitions.binary))
mixed_import = rule(**_bridged(core.definitions.prebuilt))
mixed_library = rule(**_bridged(core.definitions.library, implementation_deps = attr.label_list(doc = "The macro's resource group, under a name that rules_apple walks.")))
mixed_macro = rule(**_bridged(core.definitions.macro))
mixed_test = rule(**_bridged(core.definitions.test))
