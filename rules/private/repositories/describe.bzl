"""Completes a toolchain's description from what is on disk, and writes its target."""

load("//rules/private/toolchain:description.bzl", "DEFAULTS", "expand")
load("//rules/private/toolchain:flags.bzl", "target_flags")
load(":files.bzl", "children", "globbed", "loading", "run", "target")
load(":scan.bzl", "candidate_modules", "scan_modules")

# What swiftc imports by itself.
_IMPLICIT = ["Swift", "SwiftOnoneSupport", "_Concurrency", "_StringProcessing", "_Backtracing", "Cxx", "CxxShim"]

def absolute(ctx, description, roots, minimum_os = ""):
    """Returns a description as a struct whose paths can be used now."""
    return expand(json.encode(DEFAULTS | description), roots | {"repo": str(ctx.path("."))}, struct(minimum_os = minimum_os))

def target_info(ctx, frontend, flags = []):
    """Returns what the compiler knows of its version, its target and its folders."""
    return json.decode(run(ctx, [frontend, "-frontend", "-print-target-info"] + flags))

def _tokenizer(ctx, description, d, roots):
    """The scanner reports some paths as given and some with their links resolved."""
    places = {"{" + root + "}": path for root, path in (roots | {"repo": str(ctx.path("."))}).items()}
    places |= {description[field]: getattr(d, field) for field in ("swift", "sdk", "resource_dir")}
    places |= {description["resource_dir"] + "/" + name: d.resource_dir + "/" + name for name in ("clang", "shims") if ctx.path(d.resource_dir).get_child(name).exists}
    prefixes = {str(form).rstrip("/"): token for token, path in places.items() for form in (ctx.path(path), ctx.path(path).realpath)}

    def tokenize(path):
        path = str(ctx.path(path))
        for prefix in sorted(prefixes, key = len, reverse = True):
            if path.startswith(prefix + "/"):
                return prefixes[prefix] + path[len(prefix):]
        fail("The scanner named {}, which is outside the toolchain and the SDK".format(path))

    return tokenize

def _system_headers(ctx, d):
    names = []
    for folder in d.include_dirs + [d.sdk + "/usr/include", d.resource_dir + "/clang/include"]:
        for entry in children(ctx.path(folder)):
            names += [entry.basename + "/" + inner.basename for inner in children(entry)] + [entry.basename]
            if "-linux-" in entry.basename:
                names += [inner.basename + "/" + header.basename for inner in children(entry) for header in children(inner)]
    return "".join([name + "\n" for name in sorted({name: None for name in names})])

def _broken_links(ctx, patterns):
    tops = [top for top in {pattern.partition("*")[0].rpartition("/")[0]: None for pattern in patterns} if ctx.path(top).exists]

    # With -L only a link to nothing is still a link. A loop of links is for the glob to report.
    return sorted(ctx.execute(["find", "-L"] + tops + ["-type", "l"]).stdout.splitlines()) if tops else []

def _write_targets(ctx, description, place):
    files = {name: globbed(patterns) for name, patterns in place.files.items()}
    shared = {"apple_settings": ":apple_settings" if place.apple else None, "roots": place.roots | place.placeholders}
    loads = loading(Label("//rules/private/toolchain:toolchain.bzl"), "mixed_toolchain")
    loads += loading(Label("//rules/private/toolchain:sdk_folders.bzl"), "builder_with_folders")
    whole = [pattern for pattern in place.files.get("sdk_headers", []) if pattern.endswith("/**")]
    targets = target("builder_with_folders", name = "builder", patterns = whole, broken_links = _broken_links(ctx, whole))
    if place.apple:
        loads += loading(Label("//rules/private/toolchain:apple.bzl"), "apple_settings")
        targets += target("apple_settings", name = "apple_settings", **place.apple)
    if "cc_files" in files:
        loads += loading(Label("//rules/private/toolchain:cc.bzl"), "matching_cc_toolchain")
        unscanned = json.encode(description | {"cxx_graph": [], "graph": []})
        targets += target("matching_cc_toolchain", name = "cc", files = files.pop("cc_files"), description = unscanned, **shared)
    ctx.file("BUILD.bazel", loads + targets + target(
        "mixed_toolchain",
        name = "toolchain",
        builder_with_folders = ":builder",
        description = json.encode(description),
        link_folder = ctx.attr.name.replace("~", "+").rpartition("+")[2],
        stamp = "stamp.txt",
        system_headers = "system_headers.txt",
        visibility = ["//visibility:public"],
        **(shared | files),
    ))

def write_toolchain(ctx, description, place):
    """Scans the SDK and writes a BUILD file whose target `toolchain` is a `mixed_toolchain`.

    With `cc_files` among the files, its target `cc` is the matching C++ toolchain.

    Args:
        ctx: The repository rule's context.
        description: The fields of a description that differ from the defaults, less the scanned ones.
        place: A result of `toolchain_place`.
    """
    ctx.report_progress("Scanning the SDK's modules")
    d = absolute(ctx, description, place.roots, place.apple.get("default_minimum_os", ""))
    tokenize = _tokenizer(ctx, description, d, place.roots)
    info = target_info(ctx, d.swift + "/bin/swift-frontend", target_flags(d).swift)
    names = candidate_modules(ctx, d, info["paths"]["runtimeLibraryImportPaths"])
    graph = scan_modules(ctx, d, [name for name in names if not name.startswith("Cxx")], tokenize)
    builtins = [node["name"] for node in graph if node["name"].startswith("_Builtin_") and node["name"] not in ("_Builtin_intrinsics", "_Builtin_tgmath")]
    description = DEFAULTS | description | {
        "builtin_modules": builtins,
        "cxx_graph": scan_modules(ctx, d, names, tokenize, cxx = True) if "Cxx" in names else [],
        "default_sdk_modules": _IMPLICIT + (["Darwin", "Foundation"] if d.objc_interop else []),
        "graph": graph,
    }
    ctx.file("system_headers.txt", _system_headers(ctx, d))
    ctx.file("stamp.txt", "\n".join([info["compilerVersion"], place.identity, ""]))
    _write_targets(ctx, description, place)

def toolchain_place(*, roots = {}, placeholders = {}, identity = "", files = {}, apple = {}):
    """Returns where a toolchain's files are.

    Args:
        roots: The absolute path of each root outside the repository.
        placeholders: For a root that only the machine that runs an action knows, what stands for it.
        identity: Text that changes with the files under the roots.
        files: Glob patterns in the repository, for each of the toolchain rule's lists of files.
        apple: The attributes of `apple_settings`, for an Apple platform.

    Returns:
        A struct.
    """
    return struct(roots = roots, placeholders = placeholders, identity = identity, files = files, apple = apple)
