"""A repository of `toolchain` targets, so that only the chosen toolchain is fetched."""

load("@bazel_skylib//lib:versions.bzl", "versions")
load(":files.bzl", "target")

def registrations(name, *, runs_on, builds_for, with_cc = False, runs_tests = False, implementation = None):
    """Returns the text of the `toolchain` targets for a repository.

    Args:
        name: The repository, which also names the targets.
        runs_on: The constraints of the machines that can run it.
        builds_for: The constraints of the platforms that it builds for.
        with_cc: Whether the repository has a C++ toolchain too.
        runs_tests: Whether those machines run its programs, though they lack a constraint of `builds_for`.
        implementation: A label to use instead of the repository's toolchain.

    Returns:
        A list of strings.
    """
    kinds = [(name, implementation or "@{}//:toolchain".format(name), Label("//rules:toolchain_type"))]
    if with_cc:
        kinds.append((name + "_cc", "@{}//:cc".format(name), Label("@bazel_tools//tools/cpp:toolchain_type")))

    # Bazel 9 otherwise runs a test only on a machine that has all of the target's constraints.
    if runs_tests and versions.is_at_least("9.0.0", versions.get()):
        kinds.append((name + "_tests", "@bazel_tools//tools/test:empty_toolchain", "@bazel_tools//tools/test:default_test_toolchain_type"))
    return [
        target(
            "toolchain",
            name = target_name,
            exec_compatible_with = [str(label) for label in runs_on],
            target_compatible_with = [str(label) for label in builds_for],
            toolchain = toolchain,
            toolchain_type = str(toolchain_type),
        )
        for target_name, toolchain, toolchain_type in kinds
    ]

def _hub_impl(ctx):
    loads = [text for text in ctx.attr.targets if text.startswith("load(")]
    ctx.file("BUILD.bazel", "\n".join(loads + [text for text in ctx.attr.targets if text not in loads]))

hub = repository_rule(implementation = _hub_impl, attrs = {"targets": attr.string_list()})
