"""Hands an SDK's headers to the compilers as a few folders, since Bazel spends time on each input of each action.

Bazel 7 does not see a change inside a folder. So one action hashes the files, and each compile has that hash as an input.
"""

load("//rules/private/actions:builder.bzl", "builder_args", "intermediate", "run_builder")

def _ancestors(path):
    parts = path.split("/")
    return ["/".join(parts[:end]) for end in range(1, len(parts))]

def _builder_with_folders_impl(ctx):
    executable = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = executable, target_file = ctx.executable._builder, is_executable = True)
    return [DefaultInfo(executable = executable, runfiles = ctx.runfiles(ctx.files.folders))]

# As plain inputs, Bazel 7 would warn of the folders at each action, not knowing of the hash.
_builder_with_folders = rule(
    implementation = _builder_with_folders_impl,
    attrs = {
        "folders": attr.label_list(allow_files = True),
        "_builder": attr.label(default = "//tools/builder", executable = True, cfg = "target"),
    },
    executable = True,
)

def builder_with_folders(name, patterns, broken_links):
    """Declares a builder whose runfiles are the largest folders that the patterns take whole.

    Args:
        name: The target's.
        patterns: Glob patterns that end in `/**`.
        broken_links: Links to nothing. Bazel's caches refuse a folder that holds one.
    """
    roots = {root: True for root in native.glob([pattern.removesuffix("/**") for pattern in patterns], exclude_directories = 0, allow_empty = True)}
    spoilt = {folder: True for link in broken_links for folder in _ancestors(link)}
    folders = {}
    for file in native.glob(patterns, allow_empty = True):
        inside = False
        for folder in _ancestors(file):
            inside = inside or folder in roots
            if inside and folder not in spoilt:
                folders[folder] = True
                break
    _builder_with_folders(name = name, folders = folders.keys())

def reading_sdk_headers(ctx, runner, tools):
    """Returns the tools, each with the SDK's headers.

    Args:
        ctx: The toolchain rule's context.
        runner: The toolchain's fields that `run_builder` reads.
        tools: Structs of a `builder`, `builder_flags` and `inputs`.

    Returns:
        A list of such structs.
    """
    target = ctx.attr.builder_with_folders[DefaultInfo]
    folders = {file.path: file for file in target.default_runfiles.files.to_list() if file.is_source}
    parents = {file.dirname: file.path for file in ctx.files.sdk_headers}
    is_covered = {parent: any([folder in folders for folder in _ancestors(path)]) for parent, path in parents.items()}
    in_folders = {file: True for file in ctx.files.sdk_headers if is_covered[file.dirname]}
    flags, index = [], []
    if folders:
        index.append(intermediate(ctx, "sdk_folders.txt"))
        flags = ["-sdk-folders=" + index[0].path, "-runfiles={}.runfiles".format(target.files_to_run.executable.path)]
        headers = in_folders.keys()
        args = builder_args(ctx, "sdk-folders").add(index[0], format = "-output=%s").add_all(headers, format_each = "-header=%s")
        args.add_all(["-folder={}\t{}".format(path, file.short_path.removeprefix("../")) for path, file in folders.items()])
        run_builder(ctx, runner, args, inputs = headers, outputs = index, mnemonic = "MixedSdkFolders", progress_message = "Hashing the SDK's headers")

    # In a sandbox, a file in one of the folders would stand in the way of the link to it.
    return [
        struct(
            builder = target.files_to_run if folders else tool.builder,
            builder_flags = tool.builder_flags + tuple(flags),
            inputs = depset(index + [file for file in ctx.files.sdk_headers + tool.inputs.to_list() if file not in in_folders]),
        )
        for tool in tools
    ]
