"""The one description of a toolchain, whether on the host, pinned, in Xcode or a test fixture.

A path in it starts with a root in braces. `{repo}` is the toolchain's repository, whose files are
action inputs. Any other root is a folder outside the build.
"""

DEFAULTS = {
    # Mach-O and Apple's SDK layout.
    "apple": False,
    # The modules of Clang's own headers, which any header may include.
    "builtin_modules": [],
    "clang_flags": [],
    # The modules that the scanner found with C++ interop.
    "cxx_graph": [],
    "cxx_scanner_dirs": [],
    # Modules that a target need not list.
    "default_sdk_modules": [],
    "framework_dirs": [],
    # The modules that the scanner found, each after its dependencies.
    "graph": [],
    "include_dirs": [],
    # For every link by the matching C++ toolchain.
    "linker_flags": [],
    "objc_arc": False,
    "objc_flags": [],
    "objc_interop": False,
    "objc_link_flags": [],
    # These make the toolchain's and the SDK's macros known.
    "plugin_flags": [],
    "resource_dir": "",
    # Folders of module maps that the compiler finds by itself and its scanner does not.
    "scanner_dirs": [],
    "sdk": "",
    # Apple's name for the SDK, such as iPhoneOS.
    "sdk_name": "",
    # The folder that holds bin/swift-frontend and bin/clang.
    "swift": "",
    # Folders of Swift modules, beyond the compiler's own.
    "swift_dirs": [],
    "swift_flags": [],
    "swift_link_flags": [],
    "test_link_flags": [],
    # For Apple platforms it holds `{minimum_os}`.
    "triple": "",
}

def expand(encoded, roots, apple = None):
    """Returns a description as a struct, with its roots replaced.

    Args:
        encoded: The description, as JSON.
        roots: A path for each root.
        apple: For Apple platforms, something with a `minimum_os`.

    Returns:
        A struct with the fields of `DEFAULTS`.
    """
    for root, path in (roots | {"minimum_os": apple.minimum_os if apple else ""}).items():
        encoded = encoded.replace("{" + root + "}", json.encode(path)[1:-1])
    return struct(**json.decode(encoded))
