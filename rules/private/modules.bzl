"""Sets of Clang modules, and the variants in which a module is precompiled."""

# A .pcm loads only into the compiler and the language that made it.
VARIANTS = {
    "objc": struct(for_swift = False, cxx = False, arc = True),
    "objc_no_arc": struct(for_swift = False, cxx = False, arc = False),
    "objcxx": struct(for_swift = False, cxx = True, arc = True),
    "objcxx_no_arc": struct(for_swift = False, cxx = True, arc = False),
    "swift": struct(for_swift = True, cxx = False, arc = True),
    "swift_cxx": struct(for_swift = True, cxx = True, arc = True),
}

NO_MODULES = struct(entries = depset(order = "postorder"), files = depset(), recipes = depset(), synopses = depset(), covered = depset())

def merge_modules(sets):
    """Returns the union of module sets.

    Args:
        sets: Results of `add_module`, or `NO_MODULES`.

    Returns:
        A module set.
    """
    sets = [modules for modules in sets if modules.entries]
    if len(sets) <= 1:
        return sets[0] if sets else NO_MODULES
    return struct(
        entries = depset(transitive = [modules.entries for modules in sets], order = "postorder"),
        files = depset(transitive = [modules.files for modules in sets]),
        recipes = depset(transitive = [modules.recipes for modules in sets]),
        synopses = depset(transitive = [modules.synopses for modules in sets]),
        covered = depset(transitive = [modules.covered for modules in sets]),
    )

def add_module(imports, *, name, module_map, pcm, recipe, generated_header = None, synopsis = None, headers = ()):
    """Returns a set of one module and what it imports.

    Args:
        imports: A module set.
        name: The module's name.
        module_map: A `File`, or the path of an SDK's map.
        pcm: A `File`, or `None` under implicit modules.
        recipe: A depset of what the builder needs to precompile it again, or `None`.
        generated_header: One that the map names. Clang refuses every header of a module that lacks one.
        synopsis: What stands for the `.pcm` in a Swift compile's key, if anything.
        headers: The module's own headers, if it has a synopsis.

    Returns:
        A struct of depsets: `entries` in dependency order, the `files` that importers read, `recipes`,
        `synopses`, and the files that are `covered` by those.
    """
    return struct(
        entries = depset([struct(name = name, module_map = module_map, pcm = pcm)], transitive = [imports.entries], order = "postorder"),
        files = depset([file for file in (pcm, module_map, generated_header) if type(file) == "File"], transitive = [imports.files]),
        recipes = depset(transitive = [imports.recipes, recipe]) if recipe else imports.recipes,
        synopses = depset([synopsis], transitive = [imports.synopses]) if synopsis else imports.synopses,
        covered = depset((pcm,) + headers, transitive = [imports.covered]) if synopsis else imports.covered,
    )

def path_of(file):
    """Returns the path of a `File`, or a path itself."""
    return getattr(file, "path", file)

def _module_flags(entry):
    flags = ["-fmodule-map-file=" + path_of(entry.module_map)]
    if entry.pcm:
        flags.append("-fmodule-file={}={}".format(entry.name, entry.pcm.path))
    return flags

def add_module_flags(args, modules):
    """Adds a module set to a builder's command line."""
    args.add_all(modules.entries, map_each = _module_flags, uniquify = True)
