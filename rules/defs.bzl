"""Rules that build Swift, Objective-C and C-family sources as one module."""

load("//rules/private/rules:binary.bzl", _mixed_binary = "mixed_binary")
load("//rules/private/rules:library.bzl", _mixed_library = "mixed_library")
load("//rules/private/rules:module_hint.bzl", _mixed_module_hint = "mixed_module_hint")

mixed_binary = _mixed_binary
mixed_library = _mixed_library
mixed_module_hint = _mixed_module_hint
