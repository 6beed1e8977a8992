"""Compiles the Swift sources of a module."""

load("//rules/private/actions:builder.bzl", "intermediate")
load("//rules/private/actions:precompile.bzl", "module_variants")
load("//rules/private/actions:swift.bzl", "run_swift", "swift_step")
load("//rules/private/toolchain:flags.bzl", "for_importer", "importer_flags")
load("//rules/private/toolchain:sdk_modules.bzl", "sdk_imports")
load(":attributes.bzl", "arguments")
load(":dependencies.bzl", "infos_of")
load(":modules.bzl", "merge_modules")
load(":text.bzl", "one_line")

def _flags(ctx, m, modules):
    toolchain = m.toolchain
    flags = toolchain.flags.swift[modules.own_variant] + ["-swift-version", ctx.attr.swift_version]
    flags += [word for folder in toolchain.plugin_dirs for word in ("-plugin-path", folder)]
    flags += ["-D" + name for name in arguments(ctx, "swift_defines")]
    flags += for_importer(["-D" + define for define in m.defines])
    if ctx.attr.package_name:
        flags += one_line("package_name", ["-package-name", ctx.attr.package_name])
    if modules.has_module:
        flags.append("-import-underlying-module")
    if m.maps.private:
        flags += ["-import-module", m.name + "_Private"]
    if toolchain.implicit_modules:
        foreign = m.all_deps.foreign
        flags += for_importer(["-iquote" + folder for folder in foreign.quote_includes.to_list()])
        flags += for_importer(["-I" + folder for folder in foreign.includes.to_list() + foreign.system_includes.to_list()])
    return flags + toolchain.options.swiftcopts + arguments(ctx, "swift_copts")

def _checks(ctx, m):
    """Returns the builder's flags for what it checks in the sources."""
    flags = [] if m.toolchain.objc_interop else ["-no-interop"]
    flags += ["-direct=" + target.module_name for target in m.all_deps.direct if target.module_name]
    if m.program:
        return flags + ["-program=" + ("mixed" if m.sources.clang else "swift")]
    public = [info.module_name for info in infos_of(ctx.attr.deps)]
    return flags + [
        "-private-dep={}={}".format(info.module_name, dep.label)
        for dep in ctx.attr.private_deps
        for info in infos_of([dep])
        if info.module_name and info.module_name not in public
    ]

def _job(ctx, m, modules):
    toolchain = m.toolchain
    sdk = sdk_imports(toolchain, modules.own_variant, m.sdk_names)
    visible = merge_modules([sdk.modules, modules.own])
    return struct(
        name = m.name,
        sources = m.sources.swift,
        modules = visible,
        variants = module_variants(ctx, toolchain, modules.own_variant, visible, m.defines, importer_flags(arguments(ctx, "swift_copts"))),
        sdk = sdk,
        swift_modules = m.all_deps.swift_modules,
        headers = m.private_view if toolchain.implicit_modules else None,
        builder_flags = _checks(ctx, m),
        flags = tuple(_flags(ctx, m, modules)),
        inputs = depset(ctx.files.additional_compiler_inputs),
    )

def _header_step(ctx, m, header, mnemonic, doing, mode, outputs, flags):
    allowlist = (ctx.files.generated_header_allowlist or ctx.files._generated_header_allowlist) if m.header_imports == "allowlist" else []
    return swift_step(
        mnemonic,
        doing,
        mode,
        outputs + [header],
        builder_flags = ["-header=" + header.path, "-header-imports=" + m.header_imports] + ["-allowlist=" + file.path for file in allowlist],
        # Dependents need no function body but an inlinable one, so they start early and a body's edit stops here.
        flags = flags + ["-experimental-skip-non-inlinable-function-bodies-without-types"],
        inputs = allowlist,
        module_maps = depset([file for file in (m.maps.underlying, m.maps.private) if file], transitive = [m.all_deps.module_maps]),
    )

def compile_swift_half(ctx, m, modules):
    """Declares the module with its header, and apart from them the object.

    Args:
        ctx: The rule's context.
        m: The module, as module.bzl describes it.
        modules: Its Clang modules, from the same file.

    Returns:
        A struct of the `module`, its `doc`, the `objects`, and on ELF platforms the `autolink` file.
    """
    toolchain = m.toolchain
    job = _job(ctx, m, modules)
    module, doc = intermediate(ctx, m.name + ".swiftmodule"), intermediate(ctx, m.name + ".swiftdoc")
    steps = [_header_step(ctx, m, m.generated, "MixedSwiftModule", "Emitting module", "-emit-module", [module, doc], ["-emit-module-doc-path", doc.path])]
    if m.own_generated != m.generated:
        steps.append(_header_step(ctx, m, m.own_generated, "MixedSwiftHeader", "Emitting the internal header of", "-typecheck", [], []))

    code = intermediate(ctx, m.name + ".swift.o")
    autolink = None if toolchain.apple else intermediate(ctx, m.name + ".autolink")
    steps.append(swift_step(
        "MixedSwiftCompile",
        "Compiling Swift module",
        "-c",
        [code] + ([autolink] if autolink else []),
        builder_flags = ["-autolink=" + autolink.path] if autolink else [],
    ))
    for step in steps:
        run_swift(ctx, toolchain, job, step)
    return struct(module = module, doc = doc, objects = [code], autolink = autolink)
