"""Runs a verb of the builder."""

load("//rules/private:modules.bzl", "add_module_flags")
load("//rules/private:text.bzl", "is_ascii")

TOOLCHAIN_TYPE = Label("//rules:toolchain_type")

def intermediate(ctx, name, directory = False):
    """Declares a file in the target's own folder, whose suffix the builder knows."""
    declare = ctx.actions.declare_directory if directory else ctx.actions.declare_file
    return declare("{}.mixed/{}".format(ctx.label.name, name))

def builder_args(ctx, verb):
    """Returns the `Args` for a verb, which go to the builder in a file, one a line."""
    args = ctx.actions.args().use_param_file("@%s", use_always = True).set_param_file_format("multiline")
    return args.add(verb).add(str(ctx.label), format = "-label=%s")

def _itself(flags):
    return list(flags)

def add_shared(args, flags):
    """Adds a tuple of flags that many actions share, without copying it."""
    args.add_all([flags], map_each = _itself)

def compiler_args(ctx, verb, tool, output, modules):
    """Returns the `Args` for a verb that runs a compiler.

    Args:
        ctx: The rule's or aspect's context.
        verb: The builder's verb.
        tool: The toolchain's `swift`, `swift_with_headers` or `clang`.
        output: The main output.
        modules: The module set that it may import.

    Returns:
        An `Args`, to which the caller adds `--` and the compiler's flags.
    """
    args = builder_args(ctx, verb).add_all([output], format_each = "-output=%s", expand_directories = False)
    add_shared(args, tool.builder_flags)
    add_module_flags(args, modules)
    return args

def add_headers(args, headers):
    """Adds a view of a target's header maps."""
    args.add_all([headers.maps], format_each = "-headers=%s", expand_directories = False)
    args.add(headers.scope, format = "-scope=%s")

def add_search_paths(args, foreign):
    """Adds Clang's flags for the folders of a `CompilationContext`.

    Args:
        args: A builder's command line, after its `--`.
        foreign: The context of the dependencies that other rules build.
    """
    args.add_all(foreign.quote_includes, format_each = "-iquote%s")
    args.add_all(foreign.includes, format_each = "-I%s")
    args.add_all(foreign.system_includes, format_each = "-isystem%s")
    args.add_all(foreign.external_includes, format_each = "-isystem%s")
    args.add_all(foreign.framework_includes, format_each = "-F%s")

def run_builder(ctx, toolchain, args, holds_no_paths = False, tool = None, **action):
    """Declares an action.

    Args:
        ctx: The rule's or aspect's context.
        toolchain: The toolchain.
        args: A result of `builder_args`.
        holds_no_paths: Whether the outputs hold none, so that Bazel may map the action's.
        tool: The compiler that it runs, if any.
        **action: The remaining arguments of `ctx.actions.run`.
    """
    requirements = {"supports-path-mapping": "1"} if holds_no_paths else {}

    # Bazel 7 caches such a folder under a garbled path, and then restores an empty one.
    if any([file.is_directory and not is_ascii(file.path) for file in action["outputs"]]):
        requirements["no-cache"] = "1"
    ctx.actions.run(
        executable = (tool or toolchain).builder,
        arguments = [args],
        env = toolchain.env,
        execution_requirements = toolchain.execution_requirements | requirements,
        toolchain = None if toolchain.in_toolchain else TOOLCHAIN_TYPE,
        **action,
    )
