package plan

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"rules_swift_objc/internal/headernames"
	"rules_swift_objc/internal/modulemap"
	"rules_swift_objc/internal/scan"
)

// role is how a file is listed.
type role struct {
	attribute string
	public    bool
	// included is set by an include from its own module, wanted by one from another.
	included, wanted bool
	// nested is set for a file that is included in the middle of a declaration.
	nested bool
	// These hold if the header, or one that it includes, is C++ or includes its module's M-Swift.h.
	needsCXX, needsSwift bool
}

// sortHeaders decides on the attribute of every file.
func (p *planner) sortHeaders() {
	includers := map[*file][]edge{}
	var cxxHeaders, swiftHeaders []*file
	for _, f := range p.files {
		for i := range f.uses {
			switch u := &f.uses[i]; {
			case u.file != nil:
				u.file.included = u.file.included || u.module == f.owner
				u.file.wanted = u.file.wanted || u.module != f.owner
				u.file.nested = u.file.nested || u.include.Nested
				if f.language.isHeader() {
					includers[u.file] = append(includers[u.file], edge{f, u})
				}
			case u.needsSwiftOf(f.owner):
				swiftHeaders = append(swiftHeaders, f)
			}
		}
		if f.language == cxxHeader || f.clang.CXX && f.language.isHeader() {
			cxxHeaders = append(cxxHeaders, f)
		}
	}
	spread := func(files []*file, mark func(*file) *bool, follows func(edge) bool) {
		for i := 0; i < len(files); i++ {
			if f := files[i]; !*mark(f) {
				*mark(f) = true
				for _, e := range includers[f] {
					if follows(e) {
						files = append(files, e.from)
					}
				}
			}
		}
	}
	spread(cxxHeaders, func(f *file) *bool { return &f.needsCXX }, func(e edge) bool { return e.include.Condition.Possible(scan.AsObjC) })
	spread(swiftHeaders, func(f *file) *bool { return &f.needsSwift }, func(e edge) bool { return e.module == e.from.owner })

	for _, m := range p.modules {
		if !m.fixed() && m.bundle == nil {
			p.sortFilesOf(m)
		}
	}
	for _, f := range p.files {
		for i := range f.uses {
			if u := &f.uses[i]; u.file != nil && !u.module.fixed() && u.module.bundle == nil {
				u.module.makeFindable(f, u)
			}
		}
	}
}

func (u *use) needsSwiftOf(m *module) bool {
	return u.module == m && u.file == nil && !u.byName() && strings.HasSuffix(u.include.Name, headernames.GeneratedSuffix)
}

// reached returns the files and all of the same module that they include.
func reached(files ...*file) map[*file]bool {
	seen := map[*file]bool{}
	for i := 0; i < len(files); i++ {
		if f := files[i]; !seen[f] {
			seen[f] = true
			for _, u := range f.uses {
				if u.file != nil && u.module == f.owner {
					files = append(files, u.file)
				}
			}
		}
	}
	return seen
}

func (p *planner) sortFilesOf(m *module) {
	hasSwift := m.hasSwift()
	if m.declared == nil {
		m.prefix = p.special(m, "pch", func(f *file) bool { return prefixHeader.MatchString(f.base()) && !f.included })
		m.bridging = p.special(m, "bridging_header", func(f *file) bool { return hasSwift && bridgingHeader.MatchString(f.base()) })
	}
	var inModule map[*file]bool
	if m.kind == Library {
		inModule = p.markPublic(m)
	} else {
		m.moduleMap = nil
	}
	checker := newStandaloneChecker(m)
	swiftNames := map[string]*file{}
	for _, f := range m.files {
		if other := swiftNames[f.base()]; other != nil {
			p.report(f, 0, "%s has the same name, which Swift does not allow in one module. Rename one, or split the module with `# gazelle:mixed_module`", other.path)
		} else if f.language == swift {
			swiftNames[f.base()] = f
		}
		modular := func() bool {
			return f.language != fragment && !f.nested && !f.needsSwift && (!f.needsCXX || m.declared != nil && m.declared.CxxInterop) &&
				!matchesAny(f.folder.TextualHeaders, f.path) && (inModule[f] || checker.standsAlone(f))
		}
		switch {
		case m.rule != nil && m.rule.Kept[f.path], f == m.prefix, f == m.bridging, f.language == moduleMap, path.Ext(f.path) == ".pch":
			f.attribute = ""
		case f.language.isCompiled() && f.included:
			f.attribute = "textual_hdrs"
		case f.language.isCompiled():
			f.attribute = m.sourceAttribute(f)
		case f.public && m.declared != nil && !f.offered && !inModule[f]:
			// Others may include it, and the manifest keeps it out of the module.
			f.attribute = "textual_hdrs"
		case f.public && (inModule[f] && f.needsSwift || modular()):
			f.attribute = "hdrs"
		case f.public:
			f.attribute = "textual_hdrs"
		case hasSwift && m.bridging == nil && modular():
			f.attribute = "private_hdrs"
		default:
			f.attribute = "srcs"
		}
		for _, u := range f.uses {
			if inModule[f] && u.needsSwiftOf(m) && hasSwift {
				p.report(f, u.line, "this public header imports %s, which cannot exist until the header is compiled. "+
					"Declare the class with `@class` here, and import the generated header in the .m file", u.include)
			}
		}
	}
}

func (m *module) sourceAttribute(f *file) string {
	listed := m.rule != nil && m.rule.Files[f.path] == "non_arc_srcs"
	if (f.language == objc || f.language == objcxx) && !f.clang.NeedsARC && (f.clang.ManualRetain || f.folder.NoARC || listed) {
		return "non_arc_srcs"
	}
	return "srcs"
}

// special returns the header for an attribute that takes one.
func (p *planner) special(m *module, attribute string, test func(*file) bool) *file {
	var found []*file
	for _, f := range m.files {
		if m.rule != nil && m.rule.Files[f.path] == attribute {
			return f
		} else if f.language == header && test(f) {
			found = append(found, f)
		}
	}
	found = bestOf(found, func(f *file) int { return int(scan.Truth(strings.HasPrefix(f.base(), m.target)).Number) })
	if len(found) > 1 {
		p.report(found[0], 0, "this and %s could each be the %s of %s. The first is used; set that attribute to settle it", found[1].path, attribute, m.label())
	}
	return cmp.Or(found...)
}

// markPublic marks a library's public headers, and returns those that a map or an umbrella puts in its module.
func (p *planner) markPublic(m *module) (inModule map[*file]bool) {
	headers := slices.DeleteFunc(slices.Clone(m.files), func(f *file) bool { return !f.language.isHeader() || f == m.prefix || f == m.bridging })
	var roots []*file
	if m.moduleMap != nil {
		roots = m.headersOfMap(headers)
	} else if m.umbrella = m.findUmbrella(headers); m.umbrella != nil {
		roots = []*file{m.umbrella}
	}
	inModule = reached(roots...)
	patterns := m.folder.PublicHeaders
	var bridged map[*file]bool
	if m.bridging != nil {
		bridged = reached(m.bridging)
	}
	for _, f := range m.files {
		var public bool
		switch listed := m.rule != nil && isPublicAttribute(m.rule.Files[f.path]); {
		case f.language.isCompiled() || f == m.prefix || f == m.bridging:
		case listed && (m.rule.Kept[f.path] || p.Partial):
			public = true
		case len(patterns) > 0:
			public = matchesAny(patterns, f.path)
		case m.declared != nil:
			public = f.offered
		case m.umbrella == nil && m.moduleMap == nil && !m.wasProgram:
			public = !f.needsCXX && !f.needsSwift && f.language != fragment || bridged[f] && !f.needsSwift
		}
		if public || f.wanted {
			roots = append(roots, f)
		}
	}
	for f := range reached(roots...) {
		f.public = true
	}
	return inModule
}

// findUmbrella returns M.h if it gathers the module's headers, and is not the header of a class M.
func (m *module) findUmbrella(headers []*file) *file {
	for _, f := range headers {
		if m.rule != nil && m.rule.Files[f.path] == "umbrella_header" {
			return f
		}
	}
	for _, f := range headers {
		if f.base() != m.moduleName()+".h" || f.needsCXX || slices.Contains(f.clang.Defined, m.moduleName()) || m.declared != nil && !f.offered {
			continue
		}
		if gathered := len(reached(f)); gathered > 1 && (len(f.clang.Defined) == 0 || 2*gathered > len(headers)) {
			return f
		}
	}
	return nil
}

func (m *module) headersOfMap(headers []*file) (named []*file) {
	folder := m.moduleMap.folder.Path
	modulemap.Walk(m.moduleMap.decls, func(decl modulemap.Decl) {
		switch decl := decl.(type) {
		case *modulemap.UmbrellaDir:
			for _, f := range headers {
				if _, inside := headernames.Below(path.Join(folder, decl.Path), f.path); inside || decl.Path == "Headers" {
					named = append(named, f)
				}
			}
		case *modulemap.Header:
			// As in a framework, the header may lie anywhere in the module.
			matches := bestOf(headers, func(f *file) int {
				return int(scan.Truth(f.path == path.Join(folder, decl.Path)).Number + scan.Truth(f.base() == path.Base(decl.Path)).Number)
			})
			if len(matches) > 0 && matches[0].base() == path.Base(decl.Path) && decl.Role != modulemap.Excluded {
				named = append(named, matches[0])
			}
		}
	})
	return named
}
