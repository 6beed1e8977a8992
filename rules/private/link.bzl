"""Hands a module's objects to the C++ toolchain."""

load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//rules/private/actions:builder.bzl", "TOOLCHAIN_TYPE")
load("//rules/private/toolchain:runtime.bzl", "cc_features")
load(":attributes.bzl", "arguments")

_NOTHING = struct(objects = [], autolink = [], flags = [])

def link_flags(ctx):
    """Returns the flags that a rule's attributes add to a link.

    Args:
        ctx: The rule's context.

    Returns:
        A list of strings.
    """
    flags = ["-l" + name.removeprefix("lib") for name in ctx.attr.sdk_dylibs]
    if ctx.toolchains[TOOLCHAIN_TYPE].apple:
        flags += ["-Wl,-framework," + name for name in ctx.attr.sdk_frameworks]
        flags += ["-Wl,-weak_framework," + name for name in ctx.attr.weak_sdk_frameworks]
    return flags + arguments(ctx, "linkopts")

def linking_contexts(ctx, deps, swift, objc):
    """Returns the contexts of a rule's dependencies, and of the runtimes of the languages that it holds.

    Args:
        ctx: The rule's context.
        deps: Targets with `CcInfo`.
        swift: Whether it holds Swift.
        objc: Whether it holds Objective-C.

    Returns:
        A list of `LinkingContext`.
    """
    toolchain = ctx.toolchains[TOOLCHAIN_TYPE]
    contexts = [dep[CcInfo].linking_context for dep in deps]
    if objc or swift and toolchain.objc_interop:
        contexts.append(toolchain.objc_runtime)
    return contexts + ([toolchain.swift_runtime] if swift else [])

def _link_arguments(ctx, compiled, extra):
    m, swift = compiled.target, compiled.swift
    inputs = extra.autolink + (swift.autolink if swift else [])
    flags = link_flags(ctx) + m.toolchain.link_flags + extra.flags + ["@" + file.path for file in inputs]
    if "SwiftSyntax" in m.sdk_names:
        flags += m.toolchain.syntax_link_flags
    if swift and m.toolchain.apple and m.toolchain.options.mode == "dbg":
        flags.append("-Wl,-add_ast_path," + swift.module.path)
        inputs.append(swift.module)
    objects = depset(compiled.objects.keys() + extra.objects)
    objc = any([language.startswith("objc") for language in m.sources.clang])
    return cc_features(ctx) | {
        "actions": ctx.actions,
        "additional_inputs": inputs,
        "compilation_outputs": cc_common.create_compilation_outputs(objects = objects, pic_objects = objects),
        "linking_contexts": linking_contexts(ctx, m.linked_deps, swift or extra.objects, objc),
        "user_link_flags": flags,
    }

def archive(ctx, compiled):
    """Returns a library's `LinkingContext`, and its archive in a list that is empty without objects."""
    context, outputs = cc_common.create_linking_context_from_compilation_outputs(
        name = ctx.label.name,
        alwayslink = getattr(ctx.attr, "alwayslink", True),
        disallow_dynamic_library = True,
        **_link_arguments(ctx, compiled, _NOTHING),
    )
    library = outputs.library_to_link
    return context, ([library.pic_static_library or library.static_library] if library else [])

def link_program(ctx, compiled, name, extra = _NOTHING):
    """Links a module with its dependencies.

    Args:
        ctx: The rule's context.
        compiled: A result of `compile_module`.
        name: The output's.
        extra: A struct of more `objects`, `autolink` files and `flags`.

    Returns:
        The executable and its runfiles.
    """
    link = _link_arguments(ctx, compiled, extra)
    executable = cc_common.link(name = name, **link).executable
    shared = [
        library.dynamic_library
        for linker_input in depset(transitive = [context.linker_inputs for context in link["linking_contexts"]]).to_list()
        for library in linker_input.libraries
        if library.dynamic_library and not (library.static_library or library.pic_static_library)
    ]
    return executable, runfiles(ctx, shared)

def runfiles(ctx, files = []):
    """Returns the runfiles of a rule's data and dependencies."""
    targets = ctx.attr.data + ctx.attr.deps + getattr(ctx.attr, "private_deps", [])
    return ctx.runfiles(files + ctx.files.data).merge_all([target[DefaultInfo].default_runfiles for target in targets])
