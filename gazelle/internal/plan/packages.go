package plan

import (
	"path"
	"slices"
	"strings"

	"rules_swift_objc/gazelle/internal/manifest"
	"rules_swift_objc/internal/headernames"
	"rules_swift_objc/internal/source"
)

// A swiftPackage is a folder with a Package.swift.
type swiftPackage struct {
	*manifest.Package
	file *file
}

func (p *planner) readManifests() {
	for _, folder := range p.folders {
		var best *file
		var bestText []byte
		for _, name := range folder.Names {
			if !manifest.IsManifest(name) || folder.IgnoreManifests || folder.virtual {
				continue
			}
			f := newFile(folder, name)
			if text, err := source.Read(p.onDisk(f.path)); err != nil {
				p.faults = append(p.faults, problemAt(f, 0, "", "cannot be read: %v", err))
			} else if best == nil || manifest.Prefer(text, bestText) {
				best, bestText = f, text
			}
		}
		if best == nil {
			continue
		}
		const advice = "To go by the sources alone, write `# gazelle:mixed_package_swift false`"
		parsed, err := manifest.Parse(bestText)
		if err != nil {
			p.faults = append(p.faults, problemAt(best, 0, "", "not used, because of line %v. %s", err, advice))
			continue
		}
		for _, skipped := range parsed.Skipped {
			p.faults = append(p.faults, problemAt(best, 0, best.path+skipped, "left out %s. Set its attribute by hand if it matters", skipped))
		}
		p.packages = append(p.packages, &swiftPackage{parsed, best})
	}
}

var manifestKinds = map[string]Kind{"library": Library, "system": Library, "program": Program, "test": Test, "macro": Macro}

// folderOf finds a target where SwiftPM does.
func (pkg *swiftPackage) folderOf(target *manifest.Target) *Folder {
	if target.Path != "" {
		return pkg.file.folder.find(target.Path)
	}
	parents := []string{"Sources", "Source", "src", "srcs"}
	switch target.Kind {
	case "test":
		parents = append([]string{"Tests"}, parents...)
	case "plugin":
		parents = []string{"Plugins"}
	}
	for _, parent := range parents {
		if folder := pkg.file.folder.find(parent + "/" + target.Name); folder != nil {
			return folder
		}
	}
	// A package's only target of a kind may lie in the parent itself.
	for _, parent := range parents {
		if folder := pkg.file.folder.find(parent); folder != nil && len(folder.files) > 0 {
			return folder
		}
	}
	return nil
}

func (p *planner) claimForManifests() {
	var claimed []*module
	for _, pkg := range p.packages {
		for _, target := range pkg.Targets {
			switch folder := pkg.folderOf(target); {
			case folder == nil || folder.Unread:
			case target.Kind == "plugin":
				// Only SwiftPM can run one.
				for _, f := range folder.allFiles() {
					f.ignored, f.real.ignored = true, true
				}
			default:
				if m := p.moduleOfTarget(pkg, target, folder); m != nil {
					claimed = append(claimed, m)
				}
			}
		}
	}
	// Where targets overlap, the innermost has the headers.
	slices.SortStableFunc(claimed, func(a, b *module) int { return len(b.folder.Path) - len(a.folder.Path) })
	for _, m := range claimed {
		m.claimDeclaredFiles()
	}
	for _, m := range claimed {
		m.listOnce()
		m.yieldRealFiles()
	}
	for _, m := range claimed {
		// What the manifest leaves out of a target's own folders is meant not to be built.
		seen := map[*Folder]bool{}
		for _, f := range m.files {
			if !seen[f.folder] {
				for _, neighbour := range f.folder.files {
					// An excluded header is still there for the compiler.
					if neighbour.free() && neighbour.language.isHeader() && f.language.isClang() {
						m.add(neighbour)
					}
					neighbour.ignored = neighbour.ignored || neighbour.free() && !neighbour.language.isHeader()
				}
			}
			seen[f.folder] = true
		}
	}
}

// moduleOfTarget returns nil for a target that a rule builds which Gazelle may not change.
func (p *planner) moduleOfTarget(pkg *swiftPackage, target *manifest.Target, folder *Folder) *module {
	name := source.Identifier(target.Name)
	var m *module
	for _, existing := range folder.modules {
		if existing.rule != nil && (existing.moduleName() == name || existing.target == target.Name) {
			m = existing
		}
	}
	if m == nil {
		m = p.moduleAt(folder, target.Name, manifestKinds[target.Kind], byManifest)
		m.name = name
	}
	if m.fixed() {
		return nil
	}
	m.pkg, m.declared, m.on = pkg, target, m.on&target.On
	return m
}

func (m *module) claimDeclaredFiles() {
	target := m.declared
	within := func(f *file, paths ...string) bool {
		return slices.ContainsFunc(paths, func(relative string) bool {
			full := path.Join(m.folder.Path, relative)
			_, inside := headernames.Below(full, f.path)
			return inside || full == f.path
		})
	}
	all := m.folder.allFiles()
	compiled := func(f *file) bool {
		return f.language.isCompiled() && (len(target.Sources) == 0 || within(f, target.Sources...))
	}
	left := func(f *file) bool { return within(f, target.Exclude...) || within(f, target.Resources...) }
	// SwiftPM gives a target of Swift no headers.
	onlySwift := slices.ContainsFunc(all, func(f *file) bool { return f.language == swift && compiled(f) && !left(f) }) &&
		!slices.ContainsFunc(all, func(f *file) bool { return f.language != swift && compiled(f) && !left(f) })
	for _, f := range all {
		offered := !onlySwift && m.kind == Library && !f.language.isCompiled() && within(f, m.publicFolder())
		if f.free() && (offered || !left(f) && (compiled(f) || f.language.isHeader() && !onlySwift)) {
			m.add(f)
		}
		f.offered = f.offered || offered && f.owner == m
	}
	if m.kind == Library && m.rule == nil && m.has(func(f *file) bool { return f.language.isCompiled() && strings.EqualFold(stem(f.path), "main") }) {
		m.kind = Program
	}
}

// publicFolder returns a manifest target's folder of public headers, relative to its own.
func (m *module) publicFolder() string {
	switch {
	case m.declared.PublicHeaders != "":
		return path.Clean(m.declared.PublicHeaders)
	case m.declared.Kind == "system":
		return "."
	}
	return "include"
}

// declares reports whether a manifest's target depends on the other module, directly or not.
func (m *module) declares(other *module) bool {
	if m.declared == nil || other.declared == nil {
		return false
	}
	names := slices.Clone(m.declared.Dependencies)
	for i := 0; i < len(names); i++ {
		for _, target := range m.pkg.Targets {
			if target.Name == names[i] {
				names = append(names, slices.DeleteFunc(slices.Clone(target.Dependencies), func(name string) bool { return slices.Contains(names, name) })...)
			}
		}
	}
	return slices.Contains(names, other.declared.Name)
}

// outsideManifest reports whether the module lies in a Swift package that does not build it.
func (p *planner) outsideManifest(m *module) bool {
	return m.origin < byDirective && m.bundle == nil && slices.ContainsFunc(p.packages, func(pkg *swiftPackage) bool { return pkg.file.folder.holds(m.folder) })
}

// dropLeftovers reports whether it found what a package keeps only for Xcode: headers that nothing
// includes, or the other files of a module that the manifest declares.
func (p *planner) dropLeftovers() (dropped bool) {
	used := map[*module]bool{}
	for _, m := range p.modules {
		for _, e := range m.edges() {
			used[e.module] = true
		}
	}
	for _, m := range p.modules {
		namesake := slices.ContainsFunc(p.byName[m.moduleName()], func(other *module) bool { return other.declared != nil && other.pkg.file.folder.holds(m.folder) })
		if p.outsideManifest(m) && (namesake || !used[m] && !m.has(func(f *file) bool { return f.language.isCompiled() })) {
			for _, f := range m.files {
				f.placement, dropped = placement{ignored: true}, true
			}
		}
	}
	p.dropEmptyModules()
	return dropped
}
