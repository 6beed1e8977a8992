"""What the bridge builds on. It is released with this module, so nothing here is stable."""

load("//rules/private:attributes.bzl", "dependency_list")
load("//rules/private:bundles.bzl", "bundle_parts")
load("//rules/private:cc_aspect.bzl", "cc_aspect", "foreign_dependencies", "hint_of")
load("//rules/private:dependencies.bzl", "AdaptedInfo", "infos_of", "merge_infos")
load("//rules/private:prebuilt.bzl", "prebuilt_module", "prebuilt_parts")
load("//rules/private/actions:builder.bzl", "TOOLCHAIN_TYPE")
load("//rules/private/rules:binary.bzl", "BINARY")
load("//rules/private/rules:import.bzl", "IMPORT")
load("//rules/private/rules:library.bzl", "LIBRARY")
load("//rules/private/rules:macro.bzl", "MACRO")
load("//rules/private/rules:test.bzl", "TEST")

core = struct(
    AdaptedInfo = AdaptedInfo,
    bundle_parts = bundle_parts,
    cc_aspect = cc_aspect,
    definitions = struct(binary = BINARY, library = LIBRARY, macro = MACRO, prebuilt = IMPORT, test = TEST),
    dependency_list = dependency_list,
    foreign_dependencies = foreign_dependencies,
    hint_of = hint_of,
    infos_of = infos_of,
    merge_infos = merge_infos,
    prebuilt_module = prebuilt_module,
    prebuilt_parts = prebuilt_parts,
    toolchain_type = TOOLCHAIN_TYPE,
)
