package plan

import (
	"slices"

	"rules_swift_objc/gazelle/internal/platform"
	"rules_swift_objc/internal/source"
)

func (w writer) relative(label Label) string {
	if label.Repository == "" && label.Package == w.module.folder.Path {
		return ":" + label.Name
	}
	return label.String()
}

func (w writer) writeDependencies() {
	deps, private := map[string]platform.Set{}, map[string]platform.Set{}
	frameworks, libraries := map[string]platform.Set{}, map[string]platform.Set{}
	var sdkModules []string
	var imports, importsInPublic bool
	for _, f := range w.module.files {
		for _, u := range f.uses {
			if u.sdk.On != 0 {
				if u.sdk.Module != "" && !platform.Implicit(u.sdk.Module) && (u.sdk.Module != "Foundation" || u.include == nil) {
					sdkModules = append(sdkModules, u.sdk.Module)
				}
				// Only what is read as a module is linked without being told.
				if platform.IsFramework(u.sdk.Module) && u.sdk.Module != "Foundation" && u.sdk.Module != "XCTest" && !u.byName() && w.compilesAsText() {
					if frameworks[u.sdk.Module] |= u.on & u.sdk.On; u.certain {
						frameworks[u.sdk.Module] |= u.on
					}
				}
				if u.sdk.Library != "" && u.certain {
					libraries[u.sdk.Library] |= u.on
				}
			}
			label := u.external
			if u.module != nil && u.module != w.module {
				own := u.module.label()
				label = &own
			}
			if label == nil {
				continue
			}
			list := deps
			if w.kind == Library && (u.hidden || f.language != swift && !f.public) {
				list = private
			}
			list[w.relative(*label)] |= u.on
			if u.include != nil && u.byName() {
				imports, importsInPublic = true, importsInPublic || f.public
			}
		}
	}
	if w.library != nil && len(w.library.files) > 0 {
		deps[w.relative(w.library.label())] = w.On
	}
	w.addUnimportedDependencies(deps)
	for label := range private {
		if private[label] &^= deps[label]; private[label] == 0 {
			delete(private, label)
		}
	}
	w.addByPlatform("deps", deps)
	w.addByPlatform("private_deps", private)
	w.addAll("sdk_modules", sdkModules)
	if imports {
		w.Values["enable_modules"] = true
	}
	if w.bundle != nil {
		return
	}
	for name, on := range frameworks {
		// The attribute does nothing on Linux, so that is no reason for a select.
		if frameworks[name] &= platform.Apple; on|platform.Linux == w.On|platform.Linux {
			frameworks[name] = w.On
		}
	}
	w.addByPlatform("sdk_frameworks", frameworks)
	w.addByPlatform("sdk_dylibs", libraries)
	if imports && w.kind == Library && w.Lists["hdrs"] != nil {
		w.Values["hdrs_use_modules"] = importsInPublic
	}
}

func (m *module) compilesAsText() bool {
	return m.has(func(f *file) bool { return f.language == c || f.language == cxx || f.language == objcxx })
}

// addUnimportedDependencies adds the macros that the sources declare, and the programs that a manifest's test runs.
func (w writer) addUnimportedDependencies(deps map[string]platform.Set) {
	var plugins []string
	for _, f := range w.module.files {
		for _, named := range f.swift.MacroModules {
			if found := (&resolver{planner: w.planner, module: w.module}).findModule(f, named.Module); found.module != nil {
				plugins = append(plugins, w.relative(found.module.label()))
			} else if found.external != nil {
				plugins = append(plugins, found.external.String())
			}
		}
	}
	w.addAll("plugins", plugins)
	if w.declared == nil {
		return
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(w.declared.Dependencies))) {
		for _, other := range w.byName[source.Identifier(name)] {
			if label := w.relative(other.label()); other.pkg == w.pkg && other.kind == Program && deps[label] == 0 {
				w.Target.add("data", Item{label, w.On & other.on, true})
			}
		}
	}
}
