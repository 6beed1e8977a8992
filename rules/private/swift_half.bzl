"""Compiles the Swift sources of a module."""

load("@bazel_skylib//lib:structs.bzl", "structs")
load("//rules/private/actions:builder.bzl", "intermediate")
load("//rules/private/actions:precompile.bzl", "module_variants")
load("//rules/private/actions:swift.bzl", "run_swift", "skeletons", "swift_job")
load("//rules/private/toolchain:flags.bzl", "COVERAGE", "for_importer", "importer_flags")
load("//rules/private/toolchain:sdk_modules.bzl", "sdk_imports")
load(":attributes.bzl", "arguments")
load(":dependencies.bzl", "infos_of")
load(":modules.bzl", "merge_modules")
load(":text.bzl", "one_line")

# Up to this many files, starting the compiler twice costs more than dependents gain by starting early.
_SMALL_MODULE = 8
_FILES_PER_BATCH = 24

def _importer_search(foreign):
    return for_importer(["-iquote" + folder for folder in foreign.quote_includes.to_list()] +
                        ["-I" + folder for folder in foreign.includes.to_list() + foreign.system_includes.to_list()])

def _flags(ctx, m, modules):
    toolchain = m.toolchain
    flags = toolchain.flags.swift[modules.own_variant] + ["-swift-version", ctx.attr.swift_version] + toolchain.plugin_flags
    flags += ["-D" + name for name in arguments(ctx, "swift_defines")]
    flags += for_importer(["-D" + define for define in m.defines])
    if ctx.attr.package_name:
        flags += one_line("package_name", ["-package-name", ctx.attr.package_name])
    if modules.has_module:
        flags.append("-import-underlying-module")
    if m.maps.private:
        flags += ["-import-module", m.name + "_Private"]
    if getattr(ctx.attr, "library_evolution", False):
        flags.append("-enable-library-evolution")
    if ctx.attr.testonly:
        flags.append("-enable-testing")
    if ctx.coverage_instrumented():
        flags += COVERAGE.swift
    if toolchain.implicit_modules:
        flags += _importer_search(m.all_deps.foreign)
    return flags + toolchain.options.swiftcopts + arguments(ctx, "swift_copts")

def _checks(ctx, m):
    """Returns the builder's flags for what it checks in the sources."""
    flags = [] if m.toolchain.objc_interop else ["-no-interop"]
    flags += ["-direct=" + target.module_name for target in m.all_deps.direct if target.module_name]
    flags += ["-named=" + file.path for file in ctx.files.additional_compiler_inputs]
    if m.program:
        return flags + ["-program=" + ("mixed" if m.sources.clang else "swift")]
    if getattr(ctx.attr, "library_evolution", False):
        flags.append("-evolves")
    public = [info.module_name for info in infos_of(ctx.attr.deps)]
    return flags + [
        "-private-dep={}={}".format(info.module_name, dep.label)
        for dep in ctx.attr.private_deps
        for info in infos_of([dep])
        if info.module_name and info.module_name not in public
    ]

def _job(ctx, m, modules):
    toolchain = m.toolchain
    reads_headers = bool(modules.own.entries or ctx.attr.cxx_interop or ctx.attr.swift_copts or toolchain.options.swiftcopts)
    sdk = sdk_imports(toolchain, modules.own_variant, m.sdk_names, reads_headers)
    visible = merge_modules([sdk.modules, modules.own])
    return swift_job(
        m.name,
        visible,
        sdk,
        _flags(ctx, m, modules),
        sources = m.sources.swift,
        variants = module_variants(ctx, toolchain, modules.own_variant, visible, m.defines, importer_flags(arguments(ctx, "swift_copts"))),
        swift_modules = m.all_deps.swift_modules,
        plugins = m.all_deps.plugins,
        headers = m.private_view if toolchain.implicit_modules else None,
        # A macro, or a file that a flag names, may look up a member that no source spells.
        keyed = not (m.all_deps.plugins or ctx.files.additional_compiler_inputs),
        builder_flags = _checks(ctx, m),
        inputs = depset(ctx.files.additional_compiler_inputs, transitive = [m.all_deps.plugin_files]),
    )

def _header_step(ctx, m):
    allowlist = (ctx.files.generated_header_allowlist or ctx.files._generated_header_allowlist) if m.header_imports == "allowlist" else []
    return {
        "builder_flags": ["-header-imports=" + m.header_imports],
        "inputs": {"allowlist": allowlist},
        "module_maps": depset([file for file in (m.maps.underlying, m.maps.private) if file], transitive = [m.all_deps.module_maps]),
    }

def _autolink(ctx, m, name):
    return [] if m.toolchain.apple else [intermediate(ctx, name + ".autolink")]

def _batches(sources):
    """Groups by a hash of the name, so that a new file leaves the other batches as they are."""
    count = 2 if len(sources) <= 2 * _SMALL_MODULE else 4
    for _ in range(5):
        count *= 2 if count * _FILES_PER_BATCH < len(sources) else 1
    batches = {}
    for file in sources:
        batches.setdefault(hash(file.basename) * 2654435761 // 65536 % count, []).append(file)
    return batches

def _compile_in_batches(ctx, m, job):
    """Each batch reads the other files without their function bodies, so that a body's edit reruns one batch."""
    batches = _batches(m.sources.swift)
    bodiless = {key: skeletons(ctx, m.toolchain, files, "skeletons/{}".format(key)) for key, files in batches.items()}
    objects, autolink = {}, []
    for key, files in batches.items():
        own = {intermediate(ctx, "objects/{}/{}.o".format(key, file.basename)): [file] for file in files}
        outputs = {"object": own.keys()} | {"autolink": _autolink(ctx, m, "objects/{}".format(key))}
        inputs = {"primary": files, "skeletons": [folder for other, folder in bodiless.items() if other != key]}
        run_swift(ctx, m.toolchain, job, "MixedSwiftCompile", "Compiling {} Swift files of".format(len(files)), outputs, inputs = inputs, read = [])
        objects |= own
        autolink += outputs["autolink"]
    return objects, autolink

def _stages(ctx, m, job):
    job = struct(**(structs.to_dict(job) | {"keyed": False}))
    groups = {stage: intermediate(ctx, "{}/swift".format(stage), directory = True) for stage in ("assembly", "index_store", "inspection", "llvm_ir")}
    for stage, folder in groups.items():
        step = {"builder_flags": ["-stage=" + stage]}
        if stage == "inspection":
            # An editor builds the Clang modules itself, from their headers.
            flags = job.flags + tuple(m.toolchain.flags.search + _importer_search(m.all_deps.foreign))
            for_editor = struct(**(structs.to_dict(job) | {"flags": flags, "headers": m.private_view, "inputs": depset(transitive = [job.inputs, job.modules.recipes])}))
            run_swift(ctx, m.toolchain, for_editor, "MixedStage", "Describing", {None: [folder]}, module_maps = m.all_deps.module_maps, **step)
        else:
            run_swift(ctx, m.toolchain, job, "MixedStage", "Writing the {} of".format(stage), {None: [folder]}, **step)
    return groups

def compile_swift_half(ctx, m, modules):
    """Declares the module, its header and its objects.

    Args:
        ctx: The rule's context.
        m: The module, as module.bzl describes it.
        modules: A result of `precompile_own_modules`.

    Returns:
        A struct of the `module`, its `doc`, lists of any `interface` and `symbol_graph`, the sources of each
        of the `objects`, the `autolink` files, the `stages` by output group, the `job`, its `variant` and the count of `runs`.
    """
    toolchain = m.toolchain
    job = _job(ctx, m, modules)
    module, doc = intermediate(ctx, m.name + ".swiftmodule"), intermediate(ctx, m.name + ".swiftdoc")
    interface = [intermediate(ctx, m.name + ".swiftinterface")] if getattr(ctx.attr, "library_evolution", False) else []
    graph = [intermediate(ctx, "symbols", directory = True)] if m.lists_tests else []
    outline = [m.maps.outline] if m.maps.outline else []
    emitted = {"emit-module": [module]} | {None: [doc], "emit-interface": interface, "header": [m.generated], "outline": outline, "symbol-graph": graph}
    is_small = len(m.sources.swift) <= _SMALL_MODULE
    if not is_small:
        run_swift(ctx, toolchain, job, "MixedSwiftModule", "Emitting module", emitted, **_header_step(ctx, m))
    if m.own_generated != m.generated:
        run_swift(ctx, toolchain, job, "MixedSwiftHeader", "Emitting the internal header of", {"header": [m.own_generated]}, **_header_step(ctx, m))

    # The optimiser works across a module's files.
    is_whole = is_small or toolchain.options.mode == "opt"
    if is_whole:
        objects, autolink = {intermediate(ctx, m.name + ".swift.o"): m.sources.swift}, _autolink(ctx, m, m.name)
        outputs = {"object": objects.keys()} | {"autolink": autolink} | (emitted if is_small else {})
        run_swift(ctx, toolchain, job, "MixedSwiftCompile", "Compiling Swift module", outputs, **(_header_step(ctx, m) if is_small else {}))
    else:
        objects, autolink = _compile_in_batches(ctx, m, job)
    return struct(
        module = module,
        doc = doc,
        interface = interface,
        symbol_graph = graph,
        objects = objects,
        autolink = autolink,
        stages = _stages(ctx, m, job),
        job = job,
        variant = modules.own_variant,
        runs = (1 if is_whole else len(_batches(m.sources.swift))) + int(not is_small) + int(m.own_generated != m.generated),
    )
