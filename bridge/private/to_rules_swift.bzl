"""Describes our modules to rules_swift."""

load("@rules_swift//swift:providers.bzl", "SwiftInfo", "create_clang_module_inputs", "create_swift_module_context", "create_swift_module_inputs")

ExportInfo = provider(doc = "Stands for the `SwiftInfo` of a target below a mixed one, which an aspect cannot replace.", fields = ["swift_info"])

def _module_context(module, compilation_context):
    return create_swift_module_context(
        name = module.name,
        # A .pcm suits only the flags that made it, so rules_swift gets the map and the headers.
        clang = create_clang_module_inputs(compilation_context = compilation_context, module_map = module.module_map),
        swift = module.swift_module and create_swift_module_inputs(
            generated_header = module.generated_header,
            swiftdoc = module.swift_doc,
            swiftmodule = module.swift_module,
        ),
    )

def swift_info(info, compilation_context, deps):
    """Returns the `SwiftInfo` for a `MixedInfo`, above dependencies that the bridge's aspect has visited."""
    return SwiftInfo(
        modules = [_module_context(module, compilation_context) for module in info.modules],
        swift_infos = [dep[ExportInfo].swift_info for dep in deps if ExportInfo in dep],
    )
