"""Rules that build Swift, Objective-C and C-family sources as one module."""

load("//rules/private/rules:binary.bzl", _mixed_binary = "mixed_binary")
load("//rules/private/rules:framework.bzl", _mixed_framework = "mixed_framework")
load("//rules/private/rules:import.bzl", _mixed_import = "mixed_import")
load("//rules/private/rules:library.bzl", _mixed_library = "mixed_library")
load("//rules/private/rules:macro.bzl", _mixed_macro = "mixed_macro")
load("//rules/private/rules:module_hint.bzl", _mixed_module_hint = "mixed_module_hint")
load("//rules/private/rules:test.bzl", _mixed_test = "mixed_test")

mixed_binary = _mixed_binary
mixed_framework = _mixed_framework
mixed_import = _mixed_import
mixed_library = _mixed_library
mixed_macro = _mixed_macro
mixed_module_hint = _mixed_module_hint
mixed_test = _mixed_test
