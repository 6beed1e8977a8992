"""The providers that every rule with sources returns, beside its own."""

load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load(":exported_headers.bzl", "compilation_context")
load(":link.bzl", "archive")

def _paths(files):
    return [file.path for file in files]

def _inspection(ctx, compiled):
    """Writes the file that internal/inspection defines."""
    m = compiled.target
    output = ctx.actions.declare_file(ctx.label.name + ".mixed/inspection.json")
    ctx.actions.write(output, json.encode({
        "Demangler": m.toolchain.tools + "/swift-demangle",
        "Deps": [str(dep.label) for dep in ctx.attr.deps],
        "Headers": _paths(m.exported_group.headers),
        "IsLibrary": hasattr(ctx.attr, "hdrs"),
        "Label": str(ctx.label),
        "Module": m.name,
        "Objects": {file.path: _paths(sources) for file, sources in compiled.objects.items()},
        "PrivateDeps": [str(dep.label) for dep in ctx.attr.private_deps],
        "PrivateHeaders": _paths(m.sources.headers.private + m.sources.local_headers),
        "SwiftActions": compiled.swift.runs if compiled.swift else 0,
    }))
    return output

def _output_groups(ctx, compiled):
    m = compiled.target
    groups = compiled.stages | {
        "generated_header": [m.generated] if m.generated else [],
        "module_maps": [file for file in (m.maps.underlying, m.maps.extended, m.maps.private) if file],
        "objects": compiled.objects.keys(),
        "precompiled_modules": depset(transitive = [compiled.info.clang_modules[variant].files for variant in ("objc", "swift")]),
    }
    groups["inspection"] = groups.get("inspection", []) + [_inspection(ctx, compiled)]

    # What the tools ask about a target, they ask about its dependencies too.
    below = [dep[OutputGroupInfo] for dep in ctx.attr.deps + ctx.attr.private_deps if OutputGroupInfo in dep]
    for name in ("index_store", "inspection", "objects"):
        groups[name] = depset(groups.get(name, []), transitive = [info[name] for info in below if name in info])
    return OutputGroupInfo(**groups)

def common_providers(ctx, compiled):
    """Returns a list of providers, and the target's archive in a list that is empty without objects."""
    linking_context, archives = archive(ctx, compiled)
    return [
        compiled.info,
        CcInfo(compilation_context = compilation_context(ctx, compiled.info), linking_context = linking_context),
        _output_groups(ctx, compiled),
        coverage_common.instrumented_files_info(
            ctx,
            source_attributes = ["hdrs", "non_arc_srcs", "private_hdrs", "srcs", "textual_hdrs"],
            dependency_attributes = ["data", "deps", "private_deps"],
        ),
    ], archives
