"""The module extension that makes toolchains."""

load("@platforms//host:constraints.bzl", "HOST_CONSTRAINTS")
load("//rules/private/repositories:host.bzl", "host_toolchain")
load("//rules/private/repositories:hub.bzl", "hub", "registration")
load("//tools/testbed:repository.bzl", "testbed_toolchain")

_HOST = [Label(constraint) for constraint in HOST_CONSTRAINTS]
_LINUX_HOST = [label for label in _HOST if label.package == "cpu"] + [Label("@platforms//os:linux")]

def _sdk(name):
    return [Label("//rules/platforms:{}_sdk".format(name))]

def _mixed_toolchains_impl(ctx):
    host_toolchain(name = "host")
    testbed_toolchain(name = "testbed")
    hub(name = "mixed_default_toolchains", targets = [
        registration("host", "@host//:toolchain", runs_on = _LINUX_HOST, builds_for = _LINUX_HOST + _sdk("real")),
        registration("testbed", "@testbed//:toolchain", runs_on = _LINUX_HOST, builds_for = _LINUX_HOST + _sdk("testbed")),
    ])
    return ctx.extension_metadata(reproducible = True)

mixed_toolchains = module_extension(implementation = _mixed_toolchains_impl)
