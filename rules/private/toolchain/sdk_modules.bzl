"""Declares an action for every module of an SDK. Only those that a target imports are run."""

load("//rules/private:modules.bzl", "NO_MODULES", "merge_modules")
load("//rules/private/actions:precompile.bzl", "precompile")
load("//rules/private/actions:swift.bzl", "compile_interface", "swift_job")
load(":flags.bzl", "SYSTEM_MODULE")

def _merge(views, swift_module = None):
    own = [swift_module] if swift_module else []
    return struct(
        modules = merge_modules([view.modules for view in views]),
        swift_modules = depset(own, transitive = [view.swift_modules for view in views]),
        files = depset([module.file for module in own if type(module.file) == "File"], transitive = [view.files for view in views]),
    )

def _clang_view(modules):
    return struct(modules = modules, swift_modules = depset(), files = depset())

def _compile_interface(ctx, toolchain, node, imports):
    return compile_interface(ctx, toolchain, swift_job(node["name"], imports.modules, imports, toolchain.interface_flags), node["interface"], "swift")

def _reached(graph, names):
    """Returns the keys of the named Clang modules and of all that they import."""
    keys = {"clang:" + name: True for name in names}
    for node in reversed(graph):
        if node["kind"] == "clang" and "clang:" + node["name"] in keys:
            keys |= {key: True for key in node["deps"]}
    return keys

def declare_sdk_modules(ctx, toolchain, graphs, defaults, builtins):
    """Declares the actions.

    Args:
        ctx: The toolchain rule's context.
        toolchain: The toolchain so far.
        graphs: The scanned modules by variant, each after its dependencies.
        defaults: The modules that every target imports.
        builtins: Clang's own modules, which any header may import.

    Returns:
        By variant and then by name, what importing that module takes.
    """
    compiled = {}
    by_variant = {}

    # Bazel has no priorities. Swift's Foundation holds up all else, so the small modules that it does
    # not import wait for Objective-C's, which takes a third as long.
    objc_defaults = depset()
    for variant_name, graph in graphs.items():
        urgent = _reached(graph, defaults)
        for_swift = toolchain.variants[variant_name].for_swift
        views = {}
        for node in graph:
            name = node["name"]
            if node["kind"] == "clang":
                module = struct(name = name, module_map = node["map"], folder = "pcm", defines = [], flags = SYSTEM_MODULE[for_swift], headers = None, generated_header = None)
                imports = merge_modules([views[key].modules for key in node["deps"]])
                waits = for_swift and name in builtins and "clang:" + name not in urgent
                views["clang:" + name] = _clang_view(precompile(ctx, toolchain, variant_name, module, imports, NO_MODULES, objc_defaults if waits else depset()))
            elif for_swift:
                imports = [views[key] for key in node["deps"]]
                if name not in compiled:
                    compiled[name] = node.get("compiled") or _compile_interface(ctx, toolchain, node, _merge(imports))
                views["swift:" + name] = _merge(imports, struct(name = name, file = compiled[name]))

        # Swift loads the overlay of every Clang module that it reaches.
        by_name = {key.removeprefix("swift:"): view for key, view in views.items() if key.startswith("swift:")}
        for node in graph:
            if node["kind"] == "clang":
                name = node["name"]
                reached = [by_name[key.removeprefix("clang:")] for key in node["deps"]]
                by_name[name] = _merge(reached + [views["clang:" + name]] + ([by_name[name]] if name in by_name else []))
        by_variant[variant_name] = by_name
        if variant_name == "objc":
            objc_defaults = _merge([by_name[name] for name in defaults if name in by_name]).modules.recipes
    return by_variant

def sdk_imports(toolchain, variant_name, names, reads_headers = True):
    """Returns what importing the default and the named SDK modules takes.

    A name that this SDK lacks is ignored, so that one list serves every platform.

    Args:
        toolchain: The toolchain.
        variant_name: A key of `VARIANTS`.
        names: The target's SDK modules.
        reads_headers: Whether the compile may reach a header from outside the SDK.

    Returns:
        A struct of Clang `modules`, `swift_modules` and the `files` of those.
    """
    views = toolchain.sdk_modules.get(variant_name, {})
    names = toolchain.default_sdk_modules + (toolchain.builtin_modules if reads_headers else []) + names
    imports = _merge([views[name] for name in names if name in views])
    if not toolchain.cross_imports or not imports.swift_modules:
        return imports

    # Swift loads a cross-import overlay, which is called _A_B, wherever both A and B are visible.
    reached = {module.name: True for module in imports.swift_modules.to_list() + imports.modules.entries.to_list()}
    return _merge([imports] + [views[name] for name, (a, b) in toolchain.cross_imports.items() if a in reached and b in reached and name in views])
