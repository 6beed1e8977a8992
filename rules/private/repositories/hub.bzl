"""A repository of `toolchain` targets, so that only the chosen toolchain is fetched."""

load(":files.bzl", "target")

def registration(name, implementation, *, runs_on, builds_for, toolchain_type = Label("//rules:toolchain_type"), settings = []):
    """Returns the text of one `toolchain` target. The lists hold labels of constraints."""
    return target(
        "toolchain",
        name = name,
        exec_compatible_with = [str(label) for label in runs_on],
        target_compatible_with = [str(label) for label in builds_for],
        target_settings = settings,
        toolchain = implementation,
        toolchain_type = str(toolchain_type),
    )

hub = repository_rule(
    implementation = lambda ctx: ctx.file("BUILD.bazel", "\n".join(ctx.attr.targets)),
    attrs = {"targets": attr.string_list()},
)
