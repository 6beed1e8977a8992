"""Providers of the rules."""

MixedInfo = provider(
    doc = "What a target and its dependencies offer to the compiles of dependents. Linking goes through `CcInfo`.",
    fields = {
        "clang_modules": "For each `.pcm` variant, the modules that a header may import.",
        "defines": "A depset of the macros that dependents compile with.",
        "direct": "The label and module name of each target that depending on this one lets a target use.",
        "foreign": "The `CompilationContext` of the dependencies that other rules build.",
        "header_files": "A depset of the public headers.",
        "header_groups": "A depset of the same headers, by target, with what their names are made from.",
        "module_maps": "A depset of the maps of the project's modules, each named after its module.",
        "module_name": "The name to import the target by, or `None`.",
        "modules": "The target's own modules. Each has a `name`, a `module_map`, and any `swift_module`, `swift_doc` and `generated_header`.",
        "needs_modules": "Whether a public header has an `@import` of a project module.",
        "plugin_files": "A depset of the files that `plugins` need.",
        "plugins": "A depset of the macros that Swift loads.",
        "sdk_modules": "A depset of the names of the SDK modules in use.",
        "swift_clang_modules": "For each of Swift's `.pcm` variants, the modules that a Swift import loads.",
        "swift_modules": "A depset of `.swiftmodule` files, each named after its module.",
    },
)
