"""Compiles the C-family sources of a module."""

load("@bazel_skylib//lib:paths.bzl", "paths")
load("//rules/private/actions:clang.bzl", "clang_stage", "compile_clang")
load("//rules/private/actions:precompile.bzl", "module_variants")
load("//rules/private/toolchain:flags.bzl", "COVERAGE")
load("//rules/private/toolchain:sdk_modules.bzl", "sdk_imports")
load(":attributes.bzl", "arguments")
load(":modules.bzl", "NO_MODULES", "VARIANTS", "merge_modules")

def _modules(ctx, m, language):
    """Objective-C reads the SDK as modules, and the project's headers as text unless it must import them."""
    if language not in VARIANTS:
        return None
    if ctx.attr.enable_modules or m.all_deps.needs_modules or m.generated and m.header_imports == "modules":
        return merge_modules([sdk_imports(m.toolchain, language, m.sdk_names).modules, m.all_deps.clang_modules[language]])
    if m.toolchain.objc_interop and not VARIANTS[language].cxx:
        return sdk_imports(m.toolchain, language, m.sdk_names).modules
    return None

def _job(ctx, m, language):
    toolchain = m.toolchain
    if language not in toolchain.flags.languages:
        fail("""{}: {} would be compiled with ARC, which this platform's Objective-C runtime lacks.
If it counts references by hand, list it in non_arc_srcs. In Gazelle, write `# gazelle:mixed_arc false`.
To try ARC on Linux, on a test fixture, build with --platforms=@rules_swift_objc//rules/platforms:testbed""".format(
            ctx.label,
            m.sources.clang[language][0].short_path,
        ))
    own = arguments(ctx, "copts")
    if language == "c":
        own += arguments(ctx, "conlyopts")
    elif "cxx" in language:
        own += arguments(ctx, "cxxopts")
    modules = _modules(ctx, m, language)
    flags = toolchain.flags.languages[language] + (toolchain.flags.modules if modules else [])
    flags += ["-D" + define for define in m.defines] + own
    if ctx.coverage_instrumented() and language != "assembly":
        flags += COVERAGE.clang
    if ctx.file.pch and language != "assembly":
        flags += ["-include", ctx.file.pch.path]
    modules = modules or NO_MODULES
    return struct(
        headers = m.full_view,
        modules = modules,
        variants = module_variants(ctx, toolchain, language, modules, m.defines, own),
        flags = tuple(flags),
        inputs = depset(transitive = [toolchain.clang.inputs, m.full_view.files, modules.files]),
    )

def compile_clang_half(ctx, m):
    """Declares an object for each C-family source.

    Args:
        ctx: The rule's context.
        m: The module, as module.bzl describes it.

    Returns:
        The source of each object, in a list, and the directories of each stage's output group.
    """
    objects, seen = {}, {}
    stages = {stage: [] for stage in ("assembly", "index_store", "inspection", "llvm_ir", "preprocessed")}
    for language, files in m.sources.clang.items():
        job = _job(ctx, m, language)
        for stage, folders in stages.items():
            if language != "assembly":
                folders.append(clang_stage(ctx, m.toolchain, files, stage, language, job))
        for file in files:
            # An archive's members need different names, also where letter case does not count.
            stem = paths.replace_extension(file.basename, "")
            count = seen.get(stem.lower(), 0) + 1
            seen[stem.lower()] = count
            name = "objects/{}{}.o".format(stem, "" if count == 1 else ".{}".format(count))
            objects[compile_clang(ctx, m.toolchain, file, name, job)] = [file]
    return objects, stages
