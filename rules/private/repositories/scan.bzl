"""Asks the compiler which modules an SDK has, and what each imports."""

load("//rules/private/toolchain:flags.bzl", "BUILTINS_IN_SYSTEM", "CXX_INTEROP", "search_flags", "target_flags")
load(":files.bzl", "children")

def _declared_modules(ctx, module_map):
    if not module_map.exists:
        return []
    names = []
    for line in ctx.read(module_map, watch = "no").splitlines():
        words = line.removeprefix("extern ").removeprefix("framework ").replace("{", " ").split(" ")
        if words[0] == "module" and words[1:] and words[1].replace("_", "").isalnum():
            names.append(words[1])
    return names

def candidate_modules(ctx, d, runtime_dirs):
    """Returns the name of each module that lies where the compiler looks.

    Args:
        ctx: The repository rule's context.
        d: The toolchain's description, with absolute paths.
        runtime_dirs: The folders of the compiler's own Swift modules.

    Returns:
        The names, sorted.
    """
    names = []
    for folder in d.swift_dirs + runtime_dirs:
        files = [file.basename.rpartition(".") for file in children(ctx.path(folder))]
        names += [name for name, _, extension in files if extension in ("swiftmodule", "swiftinterface") and "." not in name]
    for folder in d.framework_dirs + ([d.sdk + "/System/Library/Frameworks", d.sdk + "/System/Library/SubFrameworks"] if d.apple else []):
        for framework in children(ctx.path(folder)):
            if framework.get_child("Modules").exists:
                names.append(framework.basename.removesuffix(".framework"))
                names += _declared_modules(ctx, framework.get_child("Modules/module.private.modulemap"))
    for folder in d.include_dirs + d.scanner_dirs + [d.resource_dir, d.resource_dir + "/clang/include"] + ([d.sdk + "/usr/include"] if d.apple else []):
        for place in [ctx.path(folder)] + children(ctx.path(folder)):
            names += _declared_modules(ctx, place.get_child("module.modulemap"))
    return sorted({name: None for name in names})

def _scan(ctx, command, names):
    ctx.file("scan/imports.swift", "".join(["import `{}`\n".format(name) for name in names]))
    result = ctx.execute(command)

    # Swift 6.2 exits with 0 after an error, and leaves that module out of the graph.
    return result.stderr + "\n" if result.return_code or "error: " in result.stderr else None

def _importable(ctx, command, names):
    """Every SDK has modules that cannot be imported. Halving finds them in few scans."""
    good, pending = [], [names]
    for _ in range(2 * len(names)):
        if not pending:
            break
        group = pending.pop()
        errors = _scan(ctx, command, group)
        blamed = [name for name in group if errors and "'{}'".format(name) in errors]
        if not errors:
            good += group
        elif len(group) > 1 and blamed and blamed != group:
            pending += [blamed, [name for name in group if name not in blamed]]
        elif len(group) > 1:
            pending += [group[:len(group) // 2], group[len(group) // 2:]]
    return good

def _key(identifier):
    kind, name = identifier.items()[0]
    return "{}:{}".format("clang" if kind == "clang" else "swift", name)

def _node(identifier, module, tokenize, own_maps):
    kind, name = _key(identifier).split(":")
    details = module["details"].values()[0]
    deps = module.get("directDependencies", []) + details.get("swiftOverlayDependencies", [])
    node = {"deps": sorted({_key(dep): None for dep in deps}), "kind": kind, "name": name}
    if kind == "clang":
        return node | {"map": tokenize(own_maps.get(name, details["moduleMapPath"]))} | {flag: True for flag in details["commandLine"] if flag == BUILTINS_IN_SYSTEM}

    # Only a module that came with the compiler is sure to be readable by it.
    candidates = [tokenize(path) for path in details.get("compiledModuleCandidates", [])]
    own = [path for path in candidates if not path.startswith("{sdk}")]
    if "compiledModulePath" in details or own:
        return node | {"compiled": own[0] if own else tokenize(details["compiledModulePath"])}
    return node | {"interface": tokenize(details["moduleInterfacePath"])}

def _in_dependency_order(nodes):
    ordered = {}
    for _ in range(len(nodes)):
        ready = {key: node for key, node in nodes.items() if key not in ordered and all([dep in ordered for dep in node["deps"]])}
        if not ready:
            break
        ordered |= ready
    return ordered.values()

def scan_modules(ctx, d, names, tokenize, cxx = False):
    """Returns the graph of the named modules, each after its dependencies.

    Args:
        ctx: The repository rule's context.
        d: The toolchain's description, with absolute paths.
        names: The modules to import. Those that the compiler cannot are left out.
        tokenize: Turns an absolute path into one that starts with a root.
        cxx: Whether to scan with C++ interop.

    Returns:
        A list of dicts with `kind`, `name` and `deps`, and a `map`, an `interface` or a `compiled` file.
        A Clang module that was scanned with `BUILTINS_IN_SYSTEM` has that key too.
    """
    command = [d.swift + "/bin/swift-frontend", "-frontend", "-scan-dependencies", "scan/imports.swift", "-module-name", "Imports"]
    command += ["-module-cache-path", "scan/cache", "-o", "scan/graph.json"] + target_flags(d).swift + search_flags(d) + (CXX_INTEROP if cxx else [])

    # These maps stand for the ones that the compiler lays over the sysroot, which only newer scanners see.
    folders = d.scanner_dirs + (d.cxx_scanner_dirs if cxx else [])
    own_maps = {name: path for path in [folder + "/module.modulemap" for folder in folders] for name in _declared_modules(ctx, ctx.path(path))}
    if own_maps and _scan(ctx, command, own_maps.keys()[:1]):
        command += ["-I" + folder for folder in folders]
    errors = _scan(ctx, command, names)
    if errors:
        errors = _scan(ctx, command, []) or _scan(ctx, command, _importable(ctx, command, names))
    if errors:
        # buildifier: disable=print
        print("The SDK's modules could not be scanned. Build with --@rules_swift_objc//rules:implicit_modules.\n" + errors)
        return []
    modules = json.decode(ctx.read("scan/graph.json", watch = "no"))["modules"]
    ctx.delete("scan")
    nodes = {_key(identifier): _node(identifier, module, tokenize, own_maps) for identifier, module in zip(modules[::2], modules[1::2]) if _key(identifier) != "swift:Imports"}
    return _in_dependency_order({key: nodes[key] for key in sorted(nodes)})
