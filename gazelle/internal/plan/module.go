package plan

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"rules_swift_objc/gazelle/internal/manifest"
	"rules_swift_objc/gazelle/internal/platform"
	"rules_swift_objc/internal/source"
)

// origin is why a module exists, from the weakest reason to the strongest.
type origin uint8

const (
	byDefault origin = iota
	byEvidence
	byDirective
	byManifest
	byRule
)

// A module is a target and its files.
type module struct {
	folder *Folder
	target string
	// name is what imports it, where that is not made from target.
	name   string
	kind   Kind
	origin origin
	files  []*file
	// prefixes stand for the name in <Prefix/X.h>.
	prefixes []string
	on       platform.Set
	rule     *Rule
	// The manifest's target, if it is one.
	pkg      *swiftPackage
	declared *manifest.Target
	// bundle is the folder of a prebuilt framework.
	bundle *Folder
	// library holds the rest of the folder that a program was split from.
	library *module
	// wasProgram is set for that library, which offers only what others include.
	wasProgram bool
	// These are set by sortHeaders.
	moduleMap, umbrella, bridging, prefix *file
	includes, localIncludes, usedPrefixes []string
}

func (m *module) moduleName() string { return cmp.Or(m.name, source.Identifier(m.target)) }
func (m *module) label() Label       { return Label{Package: m.folder.Path, Name: m.target} }
func (m *module) fixed() bool        { return m.rule != nil && m.rule.Fixed }

func (m *module) has(test func(*file) bool) bool { return slices.ContainsFunc(m.files, test) }
func (m *module) hasSwift() bool {
	return m.has(func(f *file) bool { return f.language == swift })
}

func (m *module) add(files ...*file) {
	for _, f := range files {
		f.owner = m
	}
	m.files = append(m.files, files...)
}

func (m *module) dropLostFiles() {
	m.files = slices.DeleteFunc(m.files, func(f *file) bool { return f.owner != m })
}

// moduleAt returns the module of that folder and target name, and makes it if there is none.
func (p *planner) moduleAt(folder *Folder, target string, kind Kind, reason origin) *module {
	for _, m := range folder.modules {
		if m.target == target && m.fixed() {
			return p.moduleAt(folder, target+"_mixed", kind, reason)
		} else if m.target == target {
			return m
		}
	}
	m := &module{folder: folder, target: target, kind: kind, origin: reason, on: folder.Platforms}
	p.modules, folder.modules = append(p.modules, m), append(folder.modules, m)
	return m
}

func (p *planner) targetNameOf(folder *Folder) string {
	if folder == p.Root {
		return p.Name
	}
	return folder.name()
}

func (p *planner) dropEmptyModules() {
	for _, folder := range p.folders {
		folder.modules = nil
	}
	p.modules = slices.DeleteFunc(p.modules, func(m *module) bool {
		m.dropLostFiles()
		if m.bundle == nil && !m.fixed() && !m.has(func(f *file) bool { return f.language != moduleMap }) && (m.declared == nil || len(m.files) == 0) {
			for _, f := range m.files {
				f.owner = nil
			}
			return true
		}
		m.folder.modules = append(m.folder.modules, m)
		return false
	})
}

// merge makes one module of several, in the folder that holds them all.
func (p *planner) merge(parts []*module, kind Kind) *module {
	folder := parts[0].folder
	for _, part := range parts {
		folder = commonAncestor(folder, part.folder)
	}
	target := p.targetNameOf(folder)
	taken := slices.ContainsFunc(folder.modules, func(m *module) bool { return m.target == target && !slices.Contains(parts, m) })
	if taken || !slices.ContainsFunc(parts, func(m *module) bool { return m.folder == folder }) && (folder == p.Root || containerFolders.names(folder)) {
		target = slices.MaxFunc(parts, func(a, b *module) int { return len(a.files) - len(b.files) }).target
	}
	whole := p.moduleAt(folder, target, kind, byDefault)
	for _, part := range parts {
		whole.origin = max(whole.origin, part.origin)
		if part != whole {
			whole.add(part.files...)
			whole.prefixes = slices.Concat(whole.prefixes, part.prefixes, []string{part.moduleName()})
		}
	}
	whole.kind = kind
	return whole
}

// moveToValidPackages writes a module's target further up if its folder has accents, which Bazel 7
// allows in the names of files and not of packages.
func (p *planner) moveToValidPackages() {
	for _, m := range p.modules {
		for !m.folder.HasBuildFile && strings.ContainsFunc(m.folder.Path, func(r rune) bool { return r > unicode.MaxASCII }) {
			m.folder = m.folder.Parent
		}
	}
	p.dropEmptyModules()
}
