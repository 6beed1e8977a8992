"""The actions that make .pcm files."""

load("//rules/private:modules.bzl", "add_module", "merge_modules")
load(":builder.bzl", "add_headers", "add_search_paths", "add_shared", "compiler_args", "intermediate", "run_builder")

def precompile(ctx, toolchain, variant_name, module, imports, sdk, after = depset()):
    """Declares one module's `.pcm`, which is built only if something reads it.

    Args:
        ctx: The rule's or aspect's context.
        toolchain: The toolchain.
        variant_name: A key of `VARIANTS`.
        module: A struct of its `name`, `module_map`, `folder` for the output, `defines`, Clang `flags` and any
            `generated_header`. A project's module also has `headers`, a view of header maps, and `at_imports`.
        imports: The module set that it may import.
        sdk: The SDK modules that it may import too.
        after: Files that it waits for, and does not read.

    Returns:
        `imports`, with the module.
    """
    if toolchain.implicit_modules:
        return add_module(imports, name = module.name, module_map = module.module_map, pcm = None, recipe = None)
    variant = toolchain.variants[variant_name]
    path = "{}/{}/{}.pcm".format(module.folder, variant_name, module.name)
    pcm = intermediate(ctx, path)
    recipe = intermediate(ctx, path + ".json")
    visible = merge_modules([sdk, imports])
    args = compiler_args(ctx, "precompile", variant.tool, pcm, visible)
    args.add(module.name, format = "-module=%s").add(module.module_map, format = "-module-map=%s")
    args.add_all(module.defines, format_each = "-define=%s")
    if variant.for_swift:
        args.add("-for-swift")
    sources = [module.module_map] if type(module.module_map) == "File" else []
    headers, unused, synopsis = depset(), None, None
    if module.headers:
        headers, unused = module.headers.files, intermediate(ctx, path + ".unused")
        add_headers(args, module.headers)
        args.add(unused, format = "-unused-inputs=%s")
        if toolchain.objc_interop and variant_name == "swift":
            synopsis = intermediate(ctx, path + ".synopsis")
            args.add(synopsis, format = "-synopsis=%s")
        if module.at_imports:
            args.add("-at-imports")
        if module.generated_header:
            sources.append(module.generated_header)
            args.add(module.generated_header, format = "-generated-header=%s")
    args.add("--")
    add_shared(args, module.flags)
    if module.headers:
        add_search_paths(args, module.headers.foreign)
    args.add("--")
    add_shared(args, variant.precompile_flags)
    run_builder(
        ctx,
        toolchain,
        args,
        tool = variant.tool,
        inputs = depset(sources, transitive = [variant.tool.inputs, visible.files, headers, after]),
        outputs = [file for file in (pcm, recipe, unused, synopsis) if file],
        unused_inputs_list = unused,
        mnemonic = "MixedPrecompile",
        progress_message = "Precompiling {} for {}".format(module.name, variant_name),
    )
    return add_module(
        imports,
        name = module.name,
        module_map = module.module_map,
        pcm = pcm,
        recipe = depset([recipe] + sources, transitive = [headers]),
        generated_header = module.generated_header,
        synopsis = synopsis,
        headers = module.headers.own if synopsis else (),
    )

def module_variants(ctx, toolchain, variant_name, modules, defines, flags):
    """Declares the `.pcm` files that a target needs because of its own macros and Clang flags.

    Args:
        ctx: The rule's or aspect's context.
        toolchain: The toolchain.
        variant_name: A key of `VARIANTS`.
        modules: The module set that the target imports.
        defines: The target's macros.
        flags: Its own Clang flags.

    Returns:
        A directory, which usually turns out to hold none. `None` if the target has nothing of its own.
    """
    if toolchain.implicit_modules or not modules.entries or not (defines or flags):
        return None
    tool = toolchain.variants[variant_name].tool
    output = intermediate(ctx, variant_name + "_variants", directory = True)
    args = compiler_args(ctx, "variant", tool, output, modules)
    args.add_all(defines, format_each = "-define=%s").add("--").add_all(flags)
    run_builder(
        ctx,
        toolchain,
        args,
        tool = tool,
        inputs = depset(transitive = [tool.inputs, modules.files, modules.recipes]),
        outputs = [output],
        mnemonic = "MixedModuleVariants",
        progress_message = "Matching modules to the flags of %{label}",
    )
    return output

def add_variants(args, variants):
    """Adds the result of `module_variants`, and returns it as a list of inputs."""
    directories = [variants] if variants else []
    args.add_all(directories, format_each = "-variants=%s", expand_directories = False)
    return directories
