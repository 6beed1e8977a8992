"""What a program needs at link time to run Swift or Objective-C."""

load("@rules_cc//cc:find_cc_toolchain.bzl", "find_cc_toolchain")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")

def cc_features(ctx):
    """Returns the C++ toolchain and its features, as keyword arguments for `cc_common`."""
    cc_toolchain = find_cc_toolchain(ctx)
    return {
        "cc_toolchain": cc_toolchain,
        "feature_configuration": cc_common.configure_features(
            ctx = ctx,
            cc_toolchain = cc_toolchain,
            requested_features = ctx.features,
            unsupported_features = ctx.disabled_features,
        ),
    }

def runtime_context(ctx, flags, files):
    """Returns a `LinkingContext`. Shared libraries among the files go into runfiles."""
    shared = [file for file in files if file.extension == "so"]
    features = cc_features(ctx) if shared else {}
    return cc_common.create_linking_context(linker_inputs = depset([cc_common.create_linker_input(
        owner = ctx.label,
        libraries = depset([cc_common.create_library_to_link(actions = ctx.actions, dynamic_library = file, **features) for file in shared]),
        user_link_flags = flags,
        additional_inputs = depset(files),
    )]))
