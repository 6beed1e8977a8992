package plan

import (
	"path"
	"slices"
	"strings"

	"rules_swift_objc/gazelle/internal/platform"
	"rules_swift_objc/internal/headernames"
	"rules_swift_objc/internal/modulemap"
	"rules_swift_objc/internal/scan"
	"rules_swift_objc/internal/source"
)

// evidence is the names of modules that the sources speak of, less the SDK's.
type evidence struct {
	// imported holds those in an import, and testable those in a @testable one.
	imported, testable words
	// generated holds the M of each M-Swift.h.
	generated words
	// headers holds the X.h of each <M/X.h>, by M.
	headers map[string]words
	// needed holds each such M that is under no #if.
	needed words
}

// generatedHeaderOf returns the module whose Swift an include asks for.
func generatedHeaderOf(include string) (name string, found bool) {
	return strings.CutSuffix(path.Base(include), headernames.GeneratedSuffix)
}

func topModule(name string) string {
	top, _, _ := strings.Cut(name, ".")
	return top
}

func (p *planner) gatherEvidence() {
	e := evidence{words{}, words{}, words{}, map[string]words{}, words{}}
	for _, f := range p.files {
		for _, imported := range f.swift.Imports {
			if platform.Module(imported.Module) == 0 && imported.Condition.Possible(nil) {
				e.imported[imported.Module] = true
				e.testable[imported.Module] = e.testable[imported.Module] || imported.Testable
			}
		}
		for _, include := range f.clang.Includes {
			prefix, rest, nested := strings.Cut(include.Name, "/")
			if name, generated := generatedHeaderOf(include.Name); generated {
				e.generated[name] = true
			} else if include.Form == scan.AtImport && platform.Module(topModule(prefix)) == 0 {
				e.imported[topModule(prefix)] = true
			} else if include.Form == scan.Angled && nested && platform.SystemHeader(include.Name).On == 0 {
				if e.headers[prefix] == nil {
					e.headers[prefix] = words{}
				}
				e.headers[prefix][path.Base(rest)] = true
				e.needed[prefix] = e.needed[prefix] || include.Condition == nil
			}
		}
	}
	p.evidence = e
}

// speaksOf reports whether the sources use a folder's name as a module's.
func (p *planner) speaksOf(folder *Folder) bool {
	name := source.Identifier(folder.name())
	if p.evidence.imported[name] || p.evidence.generated[name] {
		return true
	}
	for base := range p.evidence.headers[folder.name()] {
		if slices.ContainsFunc(p.byBase[strings.ToLower(base)], func(f *file) bool { return folder.holds(f.folder) }) {
			return true
		}
	}
	return false
}

// gathers reports whether a header does little but include others that lie in the folder.
func (p *planner) gathers(f *file, folder *Folder) bool {
	return f.language == header && len(f.clang.Defined) == 0 && slices.ContainsFunc(f.clang.Includes, func(include scan.Include) bool {
		return slices.ContainsFunc(p.byBase[strings.ToLower(path.Base(include.Name))], func(other *file) bool { return other != f && folder.holds(other.folder) })
	})
}

// declaredModule returns the first module of a map that is not a private one.
func (f *file) declaredModule() string {
	for _, decl := range f.decls {
		if m, ok := decl.(*modulemap.Module); ok && len(m.Name) == 1 && !strings.HasSuffix(m.Name[0], "_Private") {
			return m.Name[0]
		}
	}
	return ""
}
