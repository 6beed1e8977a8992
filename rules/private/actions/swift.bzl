"""The actions that run the Swift compiler."""

load("//rules/private:modules.bzl", "path_of")
load(":builder.bzl", "add_headers", "add_shared", "compiler_args", "run_builder")
load(":precompile.bzl", "add_variants")

def module_of(file):
    """Returns the module that a `.swiftmodule` or a module map is named after."""
    return file.basename.partition(".")[0]

def _project_module_flag(file):
    return "-swift-module={}={}".format(module_of(file), file.path)

def _sdk_module_flag(module):
    return "-swift-module={}={}".format(module.name, path_of(module.file))

def _map_flag(file):
    return "-project-module={}={}".format(module_of(file), file.path)

def run_swift(ctx, toolchain, job, step):
    """Declares one run of swift-frontend.

    Args:
        ctx: The rule's context.
        toolchain: The toolchain.
        job: What the runs over one module share: `name`, `sources`, `modules`, `variants`, `sdk`,
            `swift_modules`, `headers` under implicit modules, `builder_flags`, `flags` and `inputs`.
        step: A result of `swift_step`.
    """
    args = compiler_args(ctx, "swift", toolchain.swift, step.outputs[0], job.modules)
    args.add(job.name, format = "-module=%s").add(step.mode, format = "-mode=%s")
    args.add_all(job.sources, format_each = "-source=%s")
    args.add_all(job.sdk.swift_modules, map_each = _sdk_module_flag)
    args.add_all(job.swift_modules, map_each = _project_module_flag)
    args.add_all(step.module_maps, map_each = _map_flag)
    inputs = [toolchain.swift.inputs, job.inputs, job.modules.files, job.sdk.files, job.swift_modules, step.module_maps]
    if job.headers:
        add_headers(args, job.headers)
        inputs += [job.headers.files, toolchain.sdk_headers]
    variants = add_variants(args, job.variants)
    args.add_all(job.builder_flags).add_all(step.builder_flags).add("--")
    add_shared(args, job.flags)
    args.add_all(step.flags)
    run_builder(
        ctx,
        toolchain,
        args,
        inputs = depset(job.sources + variants + step.inputs, transitive = inputs),
        outputs = step.outputs,
        mnemonic = step.mnemonic,
        progress_message = "{} {}".format(step.doing, job.name),
    )

def swift_step(mnemonic, doing, mode, outputs, *, builder_flags = [], flags = [], inputs = [], module_maps = depset()):
    """Returns what one run of the frontend does. The first output is the one that `-o` names."""
    return struct(
        mnemonic = mnemonic,
        doing = doing,
        mode = mode,
        outputs = outputs,
        builder_flags = builder_flags,
        flags = flags,
        inputs = inputs,
        module_maps = module_maps,
    )
