"""The rule mixed_module_hint."""

ModuleHintInfo = provider(
    doc = "The attributes of a mixed_module_hint.",
    fields = ["module_map", "module_name", "sdk_modules"],
)

def _mixed_module_hint_impl(ctx):
    return [ModuleHintInfo(module_name = ctx.attr.module_name, module_map = ctx.file.module_map, sdk_modules = ctx.attr.sdk_modules)]

mixed_module_hint = rule(
    implementation = _mixed_module_hint_impl,
    doc = """Makes a module of the headers of a `cc_library` or `objc_library` that lists it in `aspect_hints`.

`@rules_swift_objc//rules:module` is a ready hint with no attribute set.""",
    attrs = {
        "module_map": attr.label(allow_single_file = True, doc = "A module map to use instead of a generated one."),
        "module_name": attr.string(doc = "The name to import the library by. The default is made from the library's name."),
        "sdk_modules": attr.string_list(doc = "The SDK modules that the headers import."),
    },
)
