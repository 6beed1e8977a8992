"""The compilers' flags for one toolchain and configuration, each with its reason."""

load("//rules/private:modules.bzl", "VARIANTS")

def for_importer(flags):
    """Returns Clang flags as swift-frontend takes them."""
    return [word for flag in flags for word in ("-Xcc", flag)]

def importer_flags(swift_flags):
    """Returns the Clang flags among Swift flags."""
    return [flag for before, flag in zip(swift_flags, swift_flags[1:]) if before == "-Xcc"]

def _cc1(flags):
    return [word for flag in flags for word in ("-Xclang", flag)]

_MODES = {
    "dbg": struct(defines = ["-DDEBUG=1"], clang = ["-O0", "-g"], swift = ["-Onone", "-DDEBUG", "-enable-testing", "-g", "-enable-anonymous-context-mangled-names"]),
    "fastbuild": struct(defines = ["-DDEBUG=1"], clang = ["-O0"], swift = ["-Onone", "-DDEBUG", "-enable-testing"]),
    "opt": struct(defines = ["-DNDEBUG=1", "-DNS_BLOCK_ASSERTIONS=1"], clang = ["-O2", "-ffunction-sections", "-fdata-sections"], swift = ["-O"]),
}

_CLANG = [
    # Keeps the toolchain's paths relative.
    "-no-canonical-prefixes",
    "-ffile-compilation-dir=.",
    "-fPIC",
    # Swift's importer always has blocks, so headers may use them.
    "-fblocks",
    "-Wno-builtin-macro-redefined",
    "-D__DATE__=\"redacted\"",
    "-D__TIME__=\"redacted\"",
    "-D__TIMESTAMP__=\"redacted\"",
]

_SWIFT = [
    "-empty-abi-descriptor",
    # A compiler with assertions, as Debian's is, would check its own work after each step. Xcode's does not.
    "-disable-ast-verifier",
    "-sil-verify-none",
    # These four keep the build's folder out of modules and objects.
    "-no-serialize-debugging-options",
    "-no-clang-module-breadcrumbs",
    "-file-compilation-dir",
    ".",
] + for_importer(["-working-directory=", "-ffile-compilation-dir=."])

_EXPLICIT = ["-fno-implicit-modules", "-fno-implicit-module-maps"]

# A .pcm that holds its headers and no folder or time can be cached, and used without them.
_RELOCATABLE = _cc1(["-fmodule-file-home-is-cwd", "-fmodules-embed-all-files", "-fno-pch-timestamp"])

# By whether Swift's importer reads them. It must be told the action first, and clang 19 refuses that twice.
SYSTEM_MODULE = {False: tuple(_cc1(["-fsystem-module"])), True: tuple(_cc1(["-emit-module", "-fsystem-module"]))}

COVERAGE = struct(
    clang = ["-fprofile-instr-generate", "-fcoverage-mapping"],
    link = ["-fprofile-instr-generate"],
    swift = ["-profile-generate", "-profile-coverage-mapping"],
)

CXX_INTEROP = ["-cxx-interoperability-mode=default"]

# This moves headers such as <stdint.h> between modules. Clang follows Swift's importer, whose graph it shares.
BUILTINS_IN_SYSTEM = "-fbuiltin-headers-in-system-modules"

def target_flags(description):
    """Returns the flags that say what is compiled for: the scanner uses them too.

    Args:
        description: A toolchain's description, with its paths expanded.

    Returns:
        A struct of `clang` and `swift` flags.
    """
    d = description
    search = ["-isystem" + folder for folder in d.include_dirs] + ["-iframework" + folder for folder in d.framework_dirs]
    sysroot = ["-isysroot", d.sdk] if d.apple else ["--sysroot=" + d.sdk]
    swift = ["-target", d.triple, "-sdk", d.sdk, "-resource-dir", d.resource_dir]
    swift.append("-enable-objc-interop" if d.objc_interop else "-disable-objc-interop")
    if d.apple:
        # An SDK's interface names its own OS version, and must still load our .pcm files.
        swift += ["-clang-target", d.triple]
    return struct(
        clang = ["-target", d.triple, "-resource-dir", d.resource_dir + "/clang"] + sysroot + search + d.clang_flags,
        swift = swift + for_importer(search + d.clang_flags) + d.swift_flags,
    )

def search_flags(description):
    """Returns the flags with which Swift finds the SDK's modules by itself."""
    return (["-I" + folder for folder in description.swift_dirs + description.include_dirs] +
            [word for folder in description.framework_dirs for word in ("-Fsystem", folder)])

def c_flags(description, mode):
    """Returns the flags of every compile by clang in a compilation mode."""
    return target_flags(description).clang + _CLANG + _MODES[mode].defines + _MODES[mode].clang

def configured_flags(description, options):
    """Returns every flag that does not depend on the target.

    Args:
        description: A toolchain's description, with its paths expanded.
        options: A struct of the command line's `mode`, `copts`, `conlyopts`, `cxxopts`, `objccopts`,
            `swiftcopts`, `sanitizers` and `implicit_modules`.

    Returns:
        A struct: `languages` holds clang's flags by `c`, `cxx`, `assembly` and Objective-C variant.
        `modules` switches modules on in clang. `precompile` and `swift` hold flags by variant,
        `interface` those that compile a `.swiftinterface`, and `search` those that find the SDK's modules.
    """
    mode = _MODES[options.mode]
    target = target_flags(description)
    cache = "bazel-out/_mixed/module_cache"
    modules = ["-fmodules", "-fcxx-modules"] + (["-fmodules-cache-path=" + cache] if options.implicit_modules else _EXPLICIT)
    if any([BUILTINS_IN_SYSTEM in node for node in description.graph]):
        modules += _cc1([BUILTINS_IN_SYSTEM])
    sanitizers = ["-fsanitize=" + name for name in options.sanitizers]
    clang = c_flags(description, options.mode) + sanitizers + options.copts
    cxx = ["-std=gnu++17"] + options.cxxopts
    languages = {
        "assembly": ["-x", "assembler-with-cpp"] + target.clang + ["-ffile-compilation-dir=."] + mode.defines + options.copts,
        "c": ["-x", "c"] + clang + options.conlyopts,
        "cxx": ["-x", "c++"] + clang + cxx,
    }

    # Of the C compiler's options only macros suit Swift's importer.
    macros = mode.defines + [flag for flag in options.copts + options.objccopts if flag[:2] in ("-D", "-U") and flag[2:]]
    importer = macros + importer_flags(options.swiftcopts)
    if options.implicit_modules:
        loading = search_flags(description) + ["-module-cache-path", cache]
    else:
        loading = ["-disable-implicit-swift-modules"] + for_importer(_EXPLICIT)
    frontend = target.swift + _SWIFT + loading

    # Only a debugger reads the object file that is otherwise wrapped around a .pcm.
    container = [] if options.mode == "dbg" else _cc1(["-fmodule-format=raw"])
    precompile, swift = {}, {}
    for name, variant in VARIANTS.items():
        if variant.for_swift:
            base = frontend + (CXX_INTEROP if variant.cxx else [])
            precompile[name] = base + for_importer(importer + _RELOCATABLE + container)
            swift[name] = base + for_importer(macros) + mode.swift + ["-sanitize=" + name for name in options.sanitizers]
        elif description.objc_arc or not variant.arc:
            languages[name] = (
                ["-x", "objective-c++" if variant.cxx else "objective-c"] + clang + (cxx if variant.cxx else []) +
                description.objc_flags + (["-fobjc-arc"] if variant.arc else []) + options.objccopts
            )
            precompile[name] = languages[name] + modules + _RELOCATABLE
    return struct(
        languages = languages,
        modules = modules,
        precompile = precompile,
        swift = swift,
        search = search_flags(description),
        interface = frontend + for_importer(importer),
    )
