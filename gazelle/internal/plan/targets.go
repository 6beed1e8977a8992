package plan

import (
	"bytes"
	"io"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"rules_swift_objc/gazelle/internal/platform"
	"rules_swift_objc/internal/headernames"
	"rules_swift_objc/internal/source"
)

// A Target is a rule to write.
type Target struct {
	Name string
	Kind Kind
	// On holds the platforms that it is for.
	On    platform.Set
	Lists map[string][]Item
	// Values holds strings and booleans, and Declared those that come from a manifest.
	Values, Declared map[string]any
	// Bundle is the folder of a prebuilt framework.
	Bundle string
}

// An Item is one entry of a list. Arguments that belong together have a line break between them.
type Item struct {
	Value string
	On    platform.Set
	// Declared is set for what comes from a manifest.
	Declared bool
}

func (t *Target) add(attribute string, items ...Item) {
	t.Lists[attribute] = append(t.Lists[attribute], items...)
}

func (t *Target) addAll(attribute string, values []string) {
	for _, value := range slices.Compact(slices.Sorted(slices.Values(values))) {
		if !slices.ContainsFunc(t.Lists[attribute], func(item Item) bool { return item.Value == value }) {
			t.add(attribute, Item{Value: value, On: t.On})
		}
	}
}

func (t *Target) addByPlatform(attribute string, values map[string]platform.Set) {
	for _, value := range slices.Sorted(maps.Keys(values)) {
		if !slices.ContainsFunc(t.Lists[attribute], func(item Item) bool { return item.Value == value }) {
			t.add(attribute, Item{Value: value, On: values[value]})
		}
	}
}

// A writer makes the target of one module.
type writer struct {
	*planner
	*module
	*Target
	all map[*Folder][]*Target
}

func (p *planner) targets() map[*Folder][]*Target {
	all := map[*Folder][]*Target{}
	for _, m := range p.modules {
		if m.fixed() {
			continue
		}
		w := writer{p, m, newTarget(m.target, m.kind, m.on), all}
		all[m.folder] = append(all[m.folder], w.Target)
		if m.moduleName() != source.Identifier(m.target) {
			w.Values["module_name"] = m.moduleName()
		}
		if m.bundle != nil {
			w.Bundle, _ = headernames.Below(m.folder.Path, m.bundle.Path)
			if w.isDynamic() {
				w.Values["linkage"] = "dynamic"
			}
		} else {
			w.writeFiles()
		}
		if m.declared != nil {
			w.writeDeclared()
		}
		w.writeDependencies()
		if m.kind == Library {
			w.addAll("includes", m.includes)
		}
		w.addAll("local_includes", slices.DeleteFunc(m.localIncludes, func(folder string) bool { return slices.Contains(m.includes, folder) }))
		w.addAll("include_prefixes", m.usedPrefixes)
		if p.outsideManifest(m) && m.rule == nil {
			w.addAll("tags", []string{"manual"})
		}
	}
	return all
}

func newTarget(name string, kind Kind, on platform.Set) *Target {
	return &Target{Name: name, Kind: kind, On: on, Lists: map[string][]Item{}, Values: map[string]any{}, Declared: map[string]any{}}
}

func (w writer) writeFiles() {
	lists := map[string][]string{}
	for _, f := range w.module.files {
		if f.attribute != "" {
			lists[f.attribute] = append(lists[f.attribute], w.refer(f.folder, f.path, f.attribute))
		}
		if f.wanted && f.language.isCompiled() && !f.included && w.kind == Library {
			lists["textual_hdrs"] = append(lists["textual_hdrs"], w.refer(f.folder, f.path, "textual_hdrs"))
		}
		for _, u := range f.uses {
			if u.settled && u.include != nil && f.folder.hasOtherFile(u.include.Name) {
				lists["textual_hdrs"] = append(lists["textual_hdrs"], w.refer(f.folder.find(path.Dir(u.include.Name)), path.Join(f.folder.Path, u.include.Name), "textual_hdrs"))
			}
		}
	}
	for attribute, files := range lists {
		for _, name := range slices.Compact(slices.Sorted(slices.Values(files))) {
			w.Target.add(attribute, Item{Value: name, On: w.On})
		}
	}
	for attribute, f := range map[string]*file{"module_map": w.moduleMap, "umbrella_header": w.umbrella, "bridging_header": w.bridging, "pch": w.prefix} {
		if f != nil {
			w.Values[attribute] = w.refer(f.folder, f.path, attribute)
		}
	}
}

// refer returns the label of a file. One in another package is reached through a filegroup there.
func (w writer) refer(folder *Folder, name, attribute string) string {
	for folder != w.module.folder && folder != w.Root && !folder.HasBuildFile && len(folder.modules) == 0 {
		folder = folder.Parent
	}
	relative, _ := headernames.Below(folder.Path, name)
	if relative[0] == '@' {
		relative = ":" + relative
	}
	if folder == w.module.folder {
		return relative
	}
	label := Label{Package: folder.Path, Name: w.target + "_" + attribute}
	at := slices.IndexFunc(w.all[folder], func(t *Target) bool { return t.Name == label.Name })
	if at < 0 {
		at, w.all[folder] = len(w.all[folder]), append(w.all[folder], newTarget(label.Name, Part, w.On))
	}
	w.all[folder][at].add("srcs", Item{Value: relative, On: w.On})
	return label.String()
}

func (w writer) writeDeclared() {
	declared, hasSwift := w.declared, w.hasSwift()
	hasClang := w.has(func(f *file) bool { return f.language.isClang() })
	put := func(attribute, value string, on platform.Set) {
		if on &= w.On; on != 0 {
			w.Target.add(attribute, Item{value, on, true})
		}
	}
	if hasSwift {
		put("swift_defines", "SWIFT_PACKAGE", w.On)
		w.Declared["package_name"] = source.Identifier(w.pkg.Name)
		if declared.SwiftVersion != "5" {
			w.Declared["swift_version"] = declared.SwiftVersion
		}
		if declared.CxxInterop {
			w.Declared["cxx_interop"] = true
		}
	}
	if hasClang {
		put("local_defines", "SWIFT_PACKAGE", w.On)
	}
	for _, setting := range declared.Settings {
		applies := map[string]bool{
			"conlyopts": w.has(func(f *file) bool { return f.language == c }), "copts": hasClang, "local_includes": hasClang,
			"cxxopts": w.has(func(f *file) bool { return f.language == cxx || f.language == objcxx }), "swift_copts": hasSwift, "swift_defines": hasSwift,
		}
		if needed, limited := applies[setting.Attribute]; needed || !limited {
			put(setting.Attribute, setting.Value, setting.On)
		}
	}
	for _, resource := range declared.Resources {
		resource = path.Join(w.module.folder.Path, resource)
		w.Root.walk(func(folder *Folder) bool {
			for _, name := range folder.Names {
				if full := path.Join(folder.Path, name); full == resource || strings.HasPrefix(full, resource+"/") {
					put("data", w.refer(folder, full, "data"), w.On)
				}
			}
			_, above := headernames.Below(folder.Path, resource)
			return above || strings.HasPrefix(folder.Path+"/", resource+"/")
		})
	}
}

// isDynamic reports whether a framework's binary is anything but an archive, alone or in a universal file.
func (w writer) isDynamic() (dynamic bool) {
	w.bundle.walk(func(folder *Folder) bool {
		if name := stem(folder.Path); folder.isBundle() && slices.Contains(folder.Names, name) {
			start := make([]byte, 1<<15)
			if binary, err := os.Open(w.onDisk(path.Join(folder.Path, name))); err == nil {
				io.ReadFull(binary, start)
				binary.Close()
				dynamic = !bytes.Contains(start, []byte("!<arch>\n"))
			}
		}
		return true
	})
	return dynamic
}
