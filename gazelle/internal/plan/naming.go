package plan

import (
	"maps"
	"slices"
	"strings"

	"rules_swift_objc/internal/source"
)

// nameModules gives a module the name that its map or the sources use, where its folder has another.
func (p *planner) nameModules() {
	provided := words{}
	for _, m := range p.modules {
		m.chooseModuleMap()
		if m.moduleMap != nil && (m.name == "" || m.origin == byManifest) {
			m.name = m.moduleMap.declaredModule()
		}
		provided[m.moduleName()] = true
	}
	e := p.evidence
	// A name that the sources use must stay.
	rename := func(m *module, name string) bool {
		if provided[name] || m.name != "" || e.imported[m.moduleName()] || e.generated[m.moduleName()] || e.headers[m.moduleName()] != nil {
			return false
		}
		m.name, provided[name] = name, true
		return true
	}
	var nameless []*module
	for _, m := range p.modules {
		// The rule or its folder has been renamed, and the sources use the folder's name.
		if old := m.name; m.folder.primary == m && m.rule != nil && !m.rule.NamesModule && p.speaksOf(m.folder) {
			if m.name = ""; !rename(m, source.Identifier(m.folder.name())) {
				m.name = old
			}
		}
		ownSwift := words{}
		for _, f := range m.files {
			name := stem(f.path)
			if f.language == header && (e.imported[name] || e.headers[name] != nil || p.isNameless(m) && p.gathers(f, m.folder) && strings.EqualFold(name, p.Name)) {
				rename(m, source.Identifier(name))
			}
			for _, include := range f.clang.Includes {
				if name, generated := generatedHeaderOf(include.Name); generated && !provided[name] {
					ownSwift[name] = true
				}
			}
		}
		for name := range ownSwift {
			if len(ownSwift) == 1 && m.hasSwift() {
				rename(m, name)
			}
		}
		if m.name == "" && p.isNameless(m) {
			nameless = append(nameless, m)
		}
	}
	for _, prefix := range slices.Sorted(maps.Keys(e.headers)) {
		if provided[prefix] || !e.needed[prefix] {
			continue
		}
		if m := p.holderOf(e.headers[prefix]); m != nil && !(p.isNameless(m) && prefix == source.Identifier(prefix) && rename(m, prefix)) {
			m.prefixes = append(slices.Clip(m.prefixes), prefix)
		}
	}
	if len(nameless) == 1 {
		for _, name := range slices.Sorted(maps.Keys(e.imported)) {
			if e.testable[name] && nameless[0].hasSwift() || strings.EqualFold(name, source.Identifier(p.Name)) {
				rename(nameless[0], name)
			}
		}
	}
}

// separateNamesakes names a library after its path if another has its name and no source uses that.
func (p *planner) separateNamesakes() {
	for name, namesakes := range p.byName {
		libraries := slices.DeleteFunc(slices.Clone(namesakes), func(m *module) bool { return m.kind != Library })
		if e := p.evidence; len(libraries) < 2 || e.imported[name] || e.generated[name] {
			continue
		}
		for _, m := range libraries {
			if m.origin < byManifest && m.name == "" {
				m.name = source.Identifier(m.folder.Path)
			}
		}
	}
}

func (p *planner) isNameless(m *module) bool {
	return m.folder == p.Root || partFolders.names(m.folder)
}

// holderOf returns the only module that has a header of each name.
func (p *planner) holderOf(names words) (holder *module) {
	counts := map[*module]int{}
	for name := range names {
		owners := map[*module]bool{}
		for _, f := range p.byBase[strings.ToLower(name)] {
			if owner := f.canonical().owner; owner != nil && f.base() == name && !owners[owner] {
				owners[owner] = true
				counts[owner]++
			}
		}
	}
	for m, count := range counts {
		if count == len(names) && holder != nil {
			return nil
		} else if count == len(names) {
			holder = m
		}
	}
	return holder
}

// chooseModuleMap prefers the map that the rule names, and then one called module.modulemap.
func (m *module) chooseModuleMap() {
	best := 0
	m.moduleMap = nil
	for _, f := range m.files {
		if f.declaredModule() == "" || m.name != "" && m.origin != byManifest && f.declaredModule() != m.name {
			continue
		}
		rank := 1
		if f.base() == "module.modulemap" {
			rank = 2
		}
		if m.rule != nil && m.rule.Files[f.path] == "module_map" {
			rank = 3
		}
		if rank > best {
			best, m.moduleMap = rank, f
		}
	}
}

// claimBundles makes a target of each prebuilt framework, in the package that holds it.
func (p *planner) claimBundles() {
	p.Root.walk(func(folder *Folder) bool {
		for _, bundle := range folder.bundles {
			if folder.isBundle() || folder.Unread || slices.ContainsFunc(bundle.allFiles(), func(f *file) bool { return f.owner != nil && f.owner.fixed() }) {
				continue
			}
			home := folder
			for home != p.Root && !home.HasBuildFile && len(home.modules) == 0 {
				home = home.Parent
			}
			if home == p.Root && !folder.virtual {
				home = folder
			}
			name := stem(bundle.Path)
			target := name
			if slices.ContainsFunc(home.modules, func(m *module) bool { return m.target == name && m.kind != Import }) {
				target += "_framework"
			}
			m := p.moduleAt(home, target, Import, byEvidence)
			m.name, m.bundle = source.Identifier(name), bundle
			m.add(slices.DeleteFunc(bundle.allFiles(), func(f *file) bool { return f.owner == m })...)
		}
		return !folder.isBundle()
	})
}
