"""The actions that run the Swift compiler."""

load("//rules/private:modules.bzl", "path_of")
load(":builder.bzl", "add_headers", "add_shared", "builder_args", "compiler_args", "intermediate", "run_builder")
load(":precompile.bzl", "add_variants")

def _project_module_flag(file):
    return "-swift-module={}={}".format(file.basename.partition(".")[0], file.path)

def _sdk_module_flag(module):
    return "-swift-module={}={}".format(module.name, path_of(module.file))

def _map_flag(file):
    return "-project-module={}={}".format(file.basename.partition(".")[0], file.path)

def _plugin_flags(plugin):
    if plugin.is_library:
        return ["-load-plugin-library", plugin.file.path]
    return ["-load-plugin-executable", "{}#{}".format(plugin.file.path, plugin.module_name)]

def swift_job(name, modules, sdk, flags, **options):
    """Returns what the runs of the compiler over one module share.

    Args:
        name: The module's name.
        modules: The Clang modules that it may import.
        sdk: A result of `sdk_imports`.
        flags: The compiler's.
        **options: Any of `sources`, `variants`, `swift_modules`, `plugins`, `builder_flags`, more `inputs`,
            the `headers` that implicit modules need, and whether its runs may be `keyed`.

    Returns:
        A struct.
    """
    defaults = {"builder_flags": [], "headers": None, "inputs": depset(), "keyed": False, "plugins": depset(), "sources": [], "swift_modules": depset(), "variants": None}
    return struct(name = name, modules = modules, sdk = sdk, flags = tuple(flags), **(defaults | options))

def _header_key(ctx, toolchain, job, output, inputs):
    """Declares what stands for the project's `.pcm` files in one run. tools/builder/header_key.go says why."""
    key = ctx.actions.declare_file(output.basename + ".key", sibling = output)
    sources, bodiless = inputs.get("primary", job.sources), inputs.get("skeletons", [])
    args = builder_args(ctx, "header-key").add(key, format = "-output=%s")
    args.add_all(job.modules.synopses, format_each = "-synopsis=%s").add_all(sources, format_each = "-source=%s")
    args.add_all(bodiless, format_each = "-skeletons=%s", expand_directories = False)
    run_builder(ctx, toolchain, args, inputs = depset(sources + bodiless, transitive = [job.modules.synopses]), outputs = [key], mnemonic = "MixedHeaderKey")
    return key

def run_swift(ctx, toolchain, job, mnemonic, doing, outputs, **step):
    """Declares one run of swift-frontend.

    Args:
        ctx: The rule's context.
        toolchain: The toolchain.
        job: A result of `swift_job`.
        mnemonic: The action's.
        doing: The start of its progress message.
        outputs: Lists of files, by the builder's flag for them. Those under `None` need no flag.
        **step: Any of `inputs` in the same form, `builder_flags`, `module_maps`, and the sources to be `read` if not all.
    """
    written = [file for files in outputs.values() for file in files]
    inputs = step.get("inputs", {})
    module_maps = step.get("module_maps", depset())
    tool = toolchain.swift_with_headers if job.headers else toolchain.swift
    args = compiler_args(ctx, "swift", tool, written[0], job.modules)
    args.add(job.name, format = "-module=%s").add_all(job.sources, format_each = "-source=%s")
    for flag, files in outputs.items() + inputs.items():
        if flag:
            args.add_all(files, format_each = "-{}=%s".format(flag), expand_directories = False)
    args.add_all(job.sdk.swift_modules, map_each = _sdk_module_flag)
    args.add_all(job.swift_modules, map_each = _project_module_flag)
    args.add_all(module_maps, map_each = _map_flag)
    transitive = [tool.inputs, job.inputs, job.modules.files, job.sdk.files, job.swift_modules, module_maps]
    if job.headers:
        add_headers(args, job.headers)
        transitive.append(job.headers.files)
    unused = None
    if job.keyed and job.modules.synopses:
        key = _header_key(ctx, toolchain, job, written[0], inputs)
        unused = ctx.actions.declare_file(written[0].basename + ".unused", sibling = written[0])
        args.add(key, format = "-header-key=%s").add(unused, format = "-unused-inputs=%s")
        args.add_all(job.modules.covered, format_each = "-covered=%s", expand_directories = False)
        transitive.append(depset([key], transitive = [job.modules.covered]))
    variants = add_variants(args, job.variants)
    args.add_all(job.builder_flags).add_all(step.get("builder_flags", [])).add("--")
    add_shared(args, job.flags)
    args.add_all(job.plugins, map_each = _plugin_flags)
    run_builder(
        ctx,
        toolchain,
        args,
        tool = tool,
        inputs = depset(step.get("read", job.sources) + variants + [file for files in inputs.values() for file in files], transitive = transitive),
        outputs = written + ([unused] if unused else []),
        unused_inputs_list = unused,
        mnemonic = mnemonic,
        progress_message = "{} {}".format(doing, job.name),
    )

def compile_interface(ctx, toolchain, job, interface, folder = "."):
    """Declares the `.swiftmodule` for a `.swiftinterface`, which is a `File` or an SDK's path.

    Args:
        ctx: The rule's or aspect's context.
        toolchain: The toolchain.
        job: A result of `swift_job`.
        interface: The `.swiftinterface`.
        folder: The output's, in the target's folder.

    Returns:
        The `.swiftmodule`.
    """
    output = intermediate(ctx, "{}/{}.swiftmodule".format(folder, job.name).removeprefix("./"))
    given = {"inputs": {"interface": [interface]}} if type(interface) == "File" else {"builder_flags": ["-interface=" + interface]}
    run_swift(ctx, toolchain, job, "MixedSwiftInterface", "Compiling the interface of", {None: [output]}, **given)
    return output

def skeletons(ctx, toolchain, sources, name):
    """Declares a directory of the sources without their function bodies.

    Args:
        ctx: The rule's or aspect's context.
        toolchain: The toolchain.
        sources: Swift files.
        name: The output's path in the target's folder.

    Returns:
        The directory.
    """
    output = intermediate(ctx, name, directory = True)
    args = builder_args(ctx, "skeletons").add_all([output], format_each = "-output=%s", expand_directories = False)
    args.add_all(sources, format_each = "-source=%s")
    run_builder(ctx, toolchain, args, holds_no_paths = True, inputs = sources, outputs = [output], mnemonic = "MixedSwiftSkeletons")
    return output
