"""The C++ toolchain that uses a Swift toolchain's own clang and SDK."""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES", "ACTION_NAME_GROUPS")
load("@rules_cc//cc:cc_toolchain_config_lib.bzl", "feature", "flag_group", "flag_set", "tool_path")
load("@rules_cc//cc:defs.bzl", "cc_toolchain")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load(":apple.bzl", "AppleSettingsInfo")
load(":description.bzl", "expand")
load(":flags.bzl", "c_flags", "target_flags")

def _always(name, actions, *groups):
    return feature(name = name, enabled = True, flag_sets = [flag_set(actions = actions, flag_groups = list(groups))])

def _features(ctx, d):
    link = target_flags(d).clang + ["-no-canonical-prefixes", "-fuse-ld=lld"] + d.linker_flags
    if d.apple:
        # The last keeps the build's folder out of the debug map.
        link += ["-lc++", "-Wl,-oso_prefix,."]
    else:
        link += ["-Wl,--build-id=md5", "-lstdc++", "-lm"]
    return [
        feature(name = "supports_pic", enabled = True),
        feature(name = "archive_param_file", enabled = True),
        # Bazel puts only this feature before its own, and --as-needed must come before the libraries.
        feature(name = "default_compile_flags", enabled = True, flag_sets = [
            flag_set(actions = ACTION_NAME_GROUPS.all_cc_compile_actions, flag_groups = [flag_group(flags = c_flags(d, ctx.var["COMPILATION_MODE"]))]),
        ] + ([] if d.apple else [flag_set(actions = ACTION_NAME_GROUPS.all_cc_link_actions, flag_groups = [flag_group(flags = ["-Wl,--as-needed"])])])),
        _always("cxx_standard", ACTION_NAME_GROUPS.all_cpp_compile_actions, flag_group(flags = ["-std=gnu++17"])),
        _always("default_link_flags", ACTION_NAME_GROUPS.all_cc_link_actions, flag_group(flags = link)),
        _always(
            "archiver_flags",
            [ACTION_NAMES.cpp_link_static_library],
            flag_group(flags = ["--format=" + ("darwin" if d.apple else "gnu"), "rcsD", "%{output_execpath}"]),
            flag_group(iterate_over = "libraries_to_link", flags = ["%{libraries_to_link.name}"], expand_if_available = "libraries_to_link"),
        ),
    ]

def _cc_config_impl(ctx):
    apple = ctx.attr.apple_settings[AppleSettingsInfo] if ctx.attr.apple_settings else None
    d = expand(ctx.attr.description, ctx.attr.roots | {"repo": ctx.label.workspace_root}, apple)

    # A tool's path is absolute, or starts at the toolchain's package.
    tools = d.swift.removeprefix(ctx.label.workspace_root + "/") + "/bin/"
    programs = {"ar": "llvm-ar", "cpp": "clang", "gcc": "clang", "gcov": "llvm-profdata", "ld": "lld", "llvm-cov": "llvm-cov"}
    return cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        toolchain_identifier = d.triple,
        target_system_name = d.triple,
        target_cpu = d.triple.partition("-")[0],
        # Bazel's default features read this to choose between Apple's linker flags and GNU's.
        target_libc = "macosx" if d.apple else "glibc",
        compiler = "clang",
        features = _features(ctx, d),
        cxx_builtin_include_directories = [d.sdk, d.resource_dir, d.swift],
        tool_paths = [tool_path(name = name, path = tools + programs.get(name, "llvm-" + name)) for name in list(programs) + ["nm", "objdump", "strip"]],
    )

_cc_config = rule(
    implementation = _cc_config_impl,
    attrs = {
        "apple_settings": attr.label(providers = [AppleSettingsInfo]),
        "description": attr.string(),
        "roots": attr.string_dict(),
    },
)

def matching_cc_toolchain(name, files, **config):
    """Declares a `cc_toolchain` from a description, its `roots` and its `apple_settings`.

    Args:
        name: The toolchain's.
        files: All of its files.
        **config: `description`, `roots` and `apple_settings`.
    """
    _cc_config(name = name + "_config", **config)
    native.filegroup(name = name + "_files", srcs = files)
    native.filegroup(name = name + "_archiver", srcs = [file for file in files if file.endswith("/llvm-ar")])
    native.filegroup(name = name + "_compiler", srcs = [file for file in files if "/include/" in file or "Headers/" in file or file.endswith(("/clang", ".json", ".o"))])
    native.filegroup(name = name + "_linker", srcs = [file for file in files if "/include/" not in file and "Headers/" not in file])
    cc_toolchain(
        name = name,
        all_files = name + "_files",
        ar_files = name + "_archiver",
        as_files = name + "_compiler",
        compiler_files = name + "_compiler",
        dwp_files = name + "_archiver",
        linker_files = name + "_linker",
        objcopy_files = name + "_archiver",
        strip_files = name + "_archiver",
        supports_param_files = True,
        toolchain_config = name + "_config",
        visibility = ["//visibility:public"],
    )
