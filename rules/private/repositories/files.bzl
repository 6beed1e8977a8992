"""Helpers for repository rules."""

def run(ctx, command, **options):
    """Returns a command's output, and stops the build if it fails.

    Args:
        ctx: The repository rule's context.
        command: The program and its arguments.
        **options: Those of `ctx.execute`.

    Returns:
        Its standard output.
    """
    result = ctx.execute(command, **options)
    if result.return_code:
        fail("{} failed:\n{}{}".format(" ".join([str(word) for word in command[:8]]), result.stdout, result.stderr))
    return result.stdout

def children(folder):
    """Returns what a folder holds, in order. A missing folder holds nothing."""
    return sorted(folder.readdir(watch = "no"), key = str) if folder.is_dir else []

def digest(ctx, root, paths):
    """Returns one SHA-256 of the names and contents of the files under those of root's paths that exist."""
    present = [path for path in paths if ctx.path(root).get_child(path).exists]
    script = "find -L \"$@\" -type f -print0 | LC_ALL=C sort -z | xargs -0r sha256sum | sha256sum"
    return run(ctx, ["sh", "-c", script, "sh"] + present, working_directory = str(root)).split(" ")[0]

def copy_tree(ctx, source, destination):
    """Copies a folder of this module into the repository, and fetches again when it changes."""
    ctx.watch_tree(source)
    run(ctx, ["mkdir", "-p", destination])
    run(ctx, ["cp", "-RL", "{}/.".format(source), destination])

def target(kind, **attributes):
    """Returns a rule's call, for a BUILD file. A struct with an `expression` stays code."""
    lines = ["    {} = {},\n".format(name, getattr(value, "expression", None) or repr(value)) for name, value in attributes.items()]
    return "{}(\n{})\n".format(kind, "".join(lines))

def loading(label, *symbols):
    """Returns a load statement."""
    return "load({})\n".format(", ".join([repr(str(word)) for word in (label,) + symbols]))

def globbed(patterns):
    """Returns an attribute value that globs the repository."""
    return struct(expression = "glob({}, allow_empty = True)".format(repr(patterns)) if patterns else "[]")
