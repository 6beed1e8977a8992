"""Sorts a target's files by what is done with them."""

load(":text.bzl", "one_line")

_LANGUAGES = {
    "C": "cxx",
    "S": "assembly",
    "c": "c",
    "c++": "cxx",
    "cc": "cxx",
    "cpp": "cxx",
    "cxx": "cxx",
    "m": "objc",
    "mm": "objcxx",
    "s": "assembly",
}
_CXX_HEADERS = ["H", "h++", "hh", "hpp", "hxx"]
_FRAGMENTS = ["def", "inc", "inl", "ipp", "tcc"]

HEADER_EXTENSIONS = ["." + extension for extension in ["h", "pch"] + _CXX_HEADERS + _FRAGMENTS]
SOURCE_EXTENSIONS = [".swift"] + ["." + extension for extension in _LANGUAGES] + HEADER_EXTENSIONS

def _unique(files):
    return {file: None for file in files if file}.keys()

def public_headers(hdrs, textual_hdrs, *, umbrella = None, module_map = None, private = [], cxx = False):
    """Returns the `headers` argument of `module_maps`. Only with `cxx` does a C++ header enter the module.

    Args:
        hdrs: The public headers.
        textual_hdrs: The public files that stay out of the module.
        umbrella: The user's umbrella header.
        module_map: The user's module map.
        private: The headers for the target's own Swift.
        cxx: Whether C++ interop is on.

    Returns:
        A struct, in which no file is listed twice.
    """
    textual = _unique(textual_hdrs + [
        file
        for file in hdrs
        if file.extension in _FRAGMENTS or file.extension in _CXX_HEADERS and not cxx
    ])
    is_textual = {file: True for file in textual}
    public = [file for file in _unique([umbrella] + hdrs) if file not in is_textual]
    is_public = is_textual | {file: True for file in public}
    return struct(
        public = public,
        textual = textual,
        private = [file for file in _unique(private) if file not in is_public],
        umbrella = umbrella,
        module_map = module_map,
    )

def sort_sources(ctx):
    """Sorts the files of a rule that has the common attributes.

    Args:
        ctx: The rule's context.

    Returns:
        A struct: `swift` files, `clang` files by language, `headers` as `module_maps` takes them,
        and `local_headers`, which only C-family sources see.
    """
    swift, clang, local = [], {}, []
    for file in _unique(ctx.files.srcs):
        if file.extension == "swift":
            swift.append(file)
        elif file.extension not in _LANGUAGES:
            local.append(file)
        elif file not in ctx.files.non_arc_srcs:
            clang.setdefault(_LANGUAGES[file.extension], []).append(file)
    for file in ctx.files.non_arc_srcs:
        clang.setdefault(_LANGUAGES[file.extension] + "_no_arc", []).append(file)

    private = ctx.files.bridging_header + ctx.files.private_hdrs
    headers = public_headers(
        getattr(ctx.files, "hdrs", []),
        ctx.files.textual_hdrs,
        umbrella = getattr(ctx.file, "umbrella_header", None),
        module_map = getattr(ctx.file, "module_map", None),
        private = private if swift else [],
        cxx = ctx.attr.cxx_interop,
    )
    listed = {file: True for file in headers.public + headers.textual + headers.private}
    local = [file for file in _unique(local + private + ctx.files.pch + ctx.files.additional_compiler_inputs) if file not in listed]
    for file in swift + ctx.files.srcs + listed.keys():
        one_line("A file's name", [file.path])
        if file.is_directory:
            fail("{} is a directory; list its files instead".format(file.short_path))
    return struct(swift = swift, clang = clang, headers = headers, local_headers = local)
