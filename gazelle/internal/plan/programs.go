package plan

import (
	"slices"
	"strings"

	"rules_swift_objc/internal/scan"
)

func (m *module) mains() []*file {
	return slices.DeleteFunc(slices.Clone(m.files), func(f *file) bool { return !f.isMain() })
}

// joinPrograms gives a program the folders of Swift around it that nothing else could use, as in
// App/Entry, App/Models and App/Views.
func (p *planner) joinPrograms() {
	programs := map[*Folder][]*module{}
	for _, m := range p.modules {
		if m.origin < byManifest && len(m.mains()) > 0 {
			if m.kind = Program; m.has(func(f *file) bool { return f.imports("SwiftCompilerPlugin") }) {
				m.kind = Macro
				continue
			}
			for folder := m.folder; folder != nil; folder = folder.Parent {
				programs[folder] = append(programs[folder], m)
			}
		}
	}
	parts := map[*module][]*module{}
	for _, m := range p.modules {
		if m.origin != byDefault || m.kind != Library || m.folder.inTests || !m.hasSwift() || m.has(func(f *file) bool { return f.swift.Public }) {
			continue
		}
		folder := m.folder
		for folder != p.Root && programs[folder] == nil {
			folder = folder.Parent
		}
		shared := folder == p.Root || folder.Container || containerFolders.names(folder) && !partFolders.names(folder)
		if found := programs[folder]; len(found) == 1 && !shared && found[0].origin < byDirective && found[0].hasSwift() {
			parts[found[0]] = append(parts[found[0]], m)
		}
	}
	for _, m := range slices.Clone(p.modules) {
		if parts[m] != nil {
			p.merge(append(parts[m], m), Program)
		}
	}
	p.dropEmptyModules()
}

func (f *file) isTest() bool {
	if f.language == swift {
		return f.swift.Tests && (f.folder.inTests || f.imports("XCTest") || f.imports("Testing"))
	}
	framework := slices.ContainsFunc(f.clang.Includes, func(i scan.Include) bool {
		return strings.HasPrefix(i.Name, "XCTest") || strings.HasPrefix(i.Name, "gtest/")
	})
	return f.language.isCompiled() && !f.isMain() && (framework || f.folder.inTests && f.language != c) && testName.MatchString(stem(f.path))
}

// splitOffTests makes a test of a folder of tests, and moves tests that lie among other code to their own target.
func (p *planner) splitOffTests() {
	for _, m := range slices.Clone(p.modules) {
		if m.declared != nil || m.fixed() || m.kind == Test || m.kind == Import {
			continue
		}
		tests := slices.DeleteFunc(slices.Clone(m.files), func(f *file) bool { return !f.isTest() || m.rule != nil && m.rule.Files[f.path] != "" })
		if len(tests) == 0 {
			continue
		}
		alone := len(tests) == len(m.files) || m.folder.inTests && !p.evidence.imported[m.moduleName()]
		if m.rule == nil && m.kind == Library && alone {
			m.kind = Test
			continue
		}
		suite := p.moduleAt(m.folder, m.target+"Tests", Test, byEvidence)
		for _, f := range tests {
			if own := p.byPath[strings.TrimSuffix(f.path, f.base())+stem(f.path)+".h"]; own != nil && own.owner == m {
				suite.add(own)
			}
		}
		suite.add(tests...)
	}
	p.dropEmptyModules()
}

func hasSeveralMains(m *module) bool {
	return len(m.mains()) > 1 || m.kind == Library && m.origin == byRule
}

// includedPrograms returns a test for the programs whose headers another module includes.
func (p *planner) includedPrograms() func(*module) bool {
	included := map[*module]bool{}
	for _, f := range p.files {
		for _, u := range f.uses {
			if u.file != nil && u.module != f.owner {
				included[u.module] = true
			}
		}
	}
	return func(m *module) bool { return included[m] && m.kind == Program && m.origin < byManifest }
}

// splitPrograms turns each module that needs it into a library, and a program for each main().
func (p *planner) splitPrograms(needed func(*module) bool) (changed bool) {
	for _, m := range slices.Clone(p.modules) {
		mains := slices.DeleteFunc(m.mains(), func(f *file) bool { return m.rule != nil && m.rule.Files[f.path] != "" })
		// A lone Swift entry point needs its module's internal declarations.
		if m.declared != nil || m.fixed() || m.kind == Import || len(mains) == 0 || !needed(m) || len(m.mains()) == 1 && mains[0].language == swift {
			continue
		}
		name, imported := m.target, m.moduleName()
		targetOf := func(f *file) string {
			switch {
			case len(mains) == 1 && m.rule == nil:
				return name
			case stem(f.path) == "main" && f.folder != m.folder:
				return f.folder.name()
			}
			return stem(f.path)
		}
		if m.rule == nil {
			m.wasProgram = len(mains) == 1
			if m.kind = Library; slices.ContainsFunc(mains, func(f *file) bool { return targetOf(f) == name }) {
				m.target, m.name = name+"_lib", imported
			}
		}
		for _, f := range mains {
			target := targetOf(f)
			for slices.ContainsFunc(m.folder.modules, func(other *module) bool { return other.target == target }) {
				target += "_main"
			}
			program := p.moduleAt(m.folder, target, Program, byEvidence)
			if program.add(f); m.kind == Library {
				program.library = m
			}
		}
		changed = true
	}
	p.dropEmptyModules()
	return changed
}
