"""The actions that run clang on sources."""

load(":builder.bzl", "add_headers", "add_search_paths", "add_shared", "compiler_args", "intermediate", "run_builder")
load(":precompile.bzl", "add_variants")

def _run(ctx, toolchain, sources, output, job, flags, **action):
    args = compiler_args(ctx, "clang", toolchain.clang, output, job.modules)
    add_headers(args, job.headers)
    variants = add_variants(args, job.variants)
    args.add_all(ctx.files.additional_compiler_inputs, format_each = "-named=%s")
    args.add_all(sources, format_each = "-source=%s").add_all(flags).add("--")
    add_search_paths(args, job.headers.foreign)
    add_shared(args, job.flags)
    run_builder(ctx, toolchain, args, tool = toolchain.clang, inputs = depset(sources + variants, transitive = [job.inputs] + action.pop("more_inputs", [])), **action)

def compile_clang(ctx, toolchain, source, output_name, job):
    """Declares one object.

    Args:
        ctx: The rule's context.
        toolchain: The toolchain.
        source: The file to compile.
        output_name: The output's path in the target's folder.
        job: What sources of one language share: `headers`, `modules`, `variants`, `flags` and `inputs`.

    Returns:
        The output.
    """
    output = intermediate(ctx, output_name)
    unused = intermediate(ctx, output_name + ".unused")
    _run(
        ctx,
        toolchain,
        [source],
        output,
        job,
        ["-unused-inputs=" + unused.path],
        outputs = [output, unused],
        unused_inputs_list = unused,
        mnemonic = "MixedClangCompile",
        progress_message = "Compiling " + source.short_path.replace("%", "%%"),
    )
    return output

def clang_stage(ctx, toolchain, sources, stage, language, job):
    """Declares a directory with one stage of the compile, for all sources of a language."""
    output = intermediate(ctx, "{}/{}".format(stage, language), directory = True)
    _run(ctx, toolchain, sources, output, job, ["-stage=" + stage], more_inputs = [job.modules.recipes], outputs = [output], mnemonic = "MixedStage")
    return output
