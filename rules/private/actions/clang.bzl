"""The action that compiles a C-family source."""

load(":builder.bzl", "add_headers", "add_search_paths", "add_shared", "compiler_args", "intermediate", "run_builder")
load(":precompile.bzl", "add_variants")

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
    args = compiler_args(ctx, "clang", toolchain.clang, output, job.modules)
    add_headers(args, job.headers)
    variants = add_variants(args, job.variants)
    args.add(source, format = "-source=%s").add(unused, format = "-unused-inputs=%s").add("--")
    add_search_paths(args, job.headers.foreign)
    add_shared(args, job.flags)
    run_builder(
        ctx,
        toolchain,
        args,
        inputs = depset([source] + variants, transitive = [job.inputs]),
        outputs = [output, unused],
        unused_inputs_list = unused,
        mnemonic = "MixedClangCompile",
        progress_message = "Compiling " + source.short_path.replace("%", "%%"),
    )
    return output
