"""The rule mixed_framework."""

load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//rules/private:attributes.bzl", "TOOLCHAINS")
load("//rules/private:plist.bzl", "write_plist")
load("//rules/private:slices.bzl", "slice_name", "slice_of")
load("//rules/private/actions:builder.bzl", "add_headers", "builder_args")
load("//rules/private/toolchain:runtime.bzl", "cc_features")
load(":library.bzl", "LibraryInfo")

_BinaryInfo = provider(doc = "A library's code, as the binary of a framework.", fields = ["file"])

def _link_impl(target, ctx):
    library = target[LibraryInfo]
    if not library.archives:
        fail("{} has no source, so its framework would have no binary".format(target.label))
    if ctx.attr.linkage == "static":
        return [_BinaryInfo(file = library.archives[0])]
    m = library.compiled.target
    return [_BinaryInfo(file = cc_common.link(
        actions = ctx.actions,
        name = "{}.mixed/dynamic/{}".format(target.label.name, m.name),
        linking_contexts = [target[CcInfo].linking_context],
        user_link_flags = ["-dynamiclib", "-Wl,-install_name,@rpath/{0}.framework/{0}".format(m.name)] if m.toolchain.apple else ["-shared"],
        **cc_features(ctx),
    ).executable)]

# An aspect, because each platform's binary needs that platform's toolchain.
_link = aspect(
    implementation = _link_impl,
    attrs = {"linkage": attr.string(values = ["dynamic", "static"])},
    fragments = ["cpp"],
    toolchains = TOOLCHAINS,
)

_PLATFORMS = "//command_line_option:platforms"

def _for_each_platform_impl(settings, attributes):
    return {str(label): {_PLATFORMS: [label]} for label in attributes.platforms} or {"": settings}

_for_each_platform = transition(implementation = _for_each_platform_impl, inputs = [_PLATFORMS], outputs = [_PLATFORMS])

def _flattened(ctx, folder, headers):
    seen = {}
    for header in headers:
        if seen.setdefault(header.basename, header) != header:
            fail("{} and {} cannot both lie in a framework's {}. Rename one".format(seen[header.basename].short_path, header.short_path, folder))
    return [ctx.actions.declare_file(folder + "/" + name) for name in seen]

def _write_framework(ctx, parent, libraries):
    """Declares a framework for libraries that differ only in their architecture."""
    m = libraries[0][LibraryInfo].compiled.target
    folder = "{}/{}.framework".format(parent, m.name)
    public = [header for header in m.exported_group.headers if header != m.generated or m.toolchain.objc_interop]
    private = m.sources.headers.private + ([header for header in m.sources.local_headers if header.extension == "h"] if m.maps.private else [])
    copies = {}
    for library in libraries:
        compiled = library[LibraryInfo].compiled
        for file in [compiled.swift.module, compiled.swift.doc] + compiled.swift.interface if compiled.swift else []:
            copies["Modules/{}.swiftmodule/{}.{}".format(m.name, slice_of(compiled.target.toolchain.triple).module_triple, file.extension)] = file
    names = [m.name, "Modules/module.modulemap"] + (["Modules/module.private.modulemap"] if m.maps.private else []) + copies.keys()
    outputs = [ctx.actions.declare_file(folder + "/" + name) for name in names]
    outputs += _flattened(ctx, folder + "/Headers", public) + _flattened(ctx, folder + "/PrivateHeaders", private)

    args = builder_args(ctx, "framework").add(outputs[0].dirname, format = "-output=%s").add(m.name, format = "-module=%s")
    add_headers(args, m.full_view)
    inputs = {
        "binary": [library[_BinaryInfo].file for library in libraries],
        "header": public,
        "module-map": [m.maps.underlying],
        "private-header": private,
        "private-map": [m.maps.private] if m.maps.private else [],
    }
    for flag, files in inputs.items():
        args.add_all(files, format_each = "-{}=%s".format(flag))
    args.add_all(["-copy={}={}".format(name, file.path) for name, file in copies.items()])
    ctx.actions.run(
        executable = m.toolchain.builder,
        arguments = [args],
        inputs = [m.full_view.maps] + copies.values() + [file for files in inputs.values() for file in files],
        outputs = outputs,
        mnemonic = "MixedFramework",
    )
    platform = slice_of(m.toolchain.triple)
    return outputs + [write_plist(ctx, folder + "/Info.plist", {
        "CFBundleExecutable": m.name,
        "CFBundleIdentifier": ctx.attr.bundle_id or m.name.replace("_", "-"),
        "CFBundleInfoDictionaryVersion": "6.0",
        "CFBundleName": m.name,
        "CFBundlePackageType": "FMWK",
        "CFBundleShortVersionString": ctx.attr.version,
        "CFBundleVersion": ctx.attr.version,
    } | ({
        "CFBundleSupportedPlatforms": [m.toolchain.sdk_name],
        "LSMinimumSystemVersion" if platform.os == "macos" else "MinimumOSVersion": platform.minimum_os,
    } if m.toolchain.apple else {}))]

def _mixed_framework_impl(ctx):
    if not ctx.attr.platforms:
        return [DefaultInfo(files = depset(_write_framework(ctx, ctx.label.name, ctx.attr.library)))]
    slices = {}
    for library in ctx.attr.library:
        m = library[LibraryInfo].compiled.target
        platform = slice_of(m.toolchain.triple)
        if slices.setdefault((platform.os, platform.variant), {}).setdefault(platform.cpu, library) != library:
            fail("Two of the platforms are both {}".format(platform.module_triple))
    module = ctx.attr.library[0][LibraryInfo].compiled.target.name
    root = "{}/{}.xcframework".format(ctx.label.name, module)
    files, entries = [], []
    for (os, variant), by_cpu in sorted(slices.items()):
        name = slice_name(os, by_cpu.keys(), variant)
        files += _write_framework(ctx, root + "/" + name, by_cpu.values())
        entries.append({
            "LibraryIdentifier": name,
            "LibraryPath": module + ".framework",
            "SupportedArchitectures": sorted(by_cpu),
            "SupportedPlatform": os,
        } | ({"SupportedPlatformVariant": variant} if variant else {}))
    plist = write_plist(ctx, root + "/Info.plist", {"AvailableLibraries": entries, "CFBundlePackageType": "XFWK", "XCFrameworkFormatVersion": "1.0"})
    return [DefaultInfo(files = depset(files + [plist]))]

mixed_framework = rule(
    implementation = _mixed_framework_impl,
    doc = """Packs a `mixed_library` as `NAME/M.framework`, for clients that know nothing of Bazel.

With `platforms` it is `NAME/M.xcframework`. For a `.swiftinterface`, set the library's `library_evolution`.""",
    attrs = {
        "bundle_id": attr.string(doc = "The bundle's identifier. The default is made from the module's name."),
        "library": attr.label(mandatory = True, providers = [LibraryInfo], aspects = [_link], cfg = _for_each_platform, doc = "The module to pack."),
        "linkage": attr.string(default = "static", values = ["dynamic", "static"], doc = "A `static` binary holds the library's own code. A `dynamic` one holds that of its dependencies too."),
        "platforms": attr.label_list(doc = "The platforms of an `.xcframework`."),
        "version": attr.string(default = "1.0", doc = "The bundle's version."),
    },
)
