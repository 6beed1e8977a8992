package plan

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"rules_swift_objc/gazelle/internal/platform"
	"rules_swift_objc/internal/labels"
	"rules_swift_objc/internal/scan"
)

// A use is what one import or include means. At most one of module, external and sdk is set.
type use struct {
	line int
	reach
	module *module
	// file is the header of an include, and nil for an import or a generated header.
	file     *file
	external *Label
	sdk      platform.Header
	// include is nil for a Swift import.
	include *scan.Include
	// hidden is set for an import that dependents do not load.
	hidden bool
	// rivals holds the candidates, if the choice between them was a guess.
	rivals []string
	// settled is set for what needs no target, though it names none.
	settled bool
}

func (u *use) byName() bool { return u.include == nil || u.include.Form == scan.AtImport }

// A resolver finds the uses of one module's files.
type resolver struct {
	*planner
	*module
	problems []placedProblem
}

func (p *planner) resolve() {
	p.byName = map[string][]*module{}
	for _, m := range p.modules {
		names := []string{m.moduleName()}
		if m.fixed() {
			names = m.rule.Modules
		}
		for _, name := range names {
			p.byName[name] = append(p.byName[name], m)
		}
	}
	problems := make([][]placedProblem, len(p.modules))
	inParallel(len(p.modules), func(i int) {
		r := &resolver{planner: p, module: p.modules[i]}
		for _, f := range r.module.files {
			r.resolveFile(f)
		}
		if !r.fixed() {
			problems[i] = r.problems
		}
	})
	p.problems = slices.Concat(problems...)
}

func (r *resolver) resolveFile(f *file) {
	f.uses = make([]use, 0, len(f.swift.Imports)+len(f.clang.Includes))
	for _, imported := range f.swift.Imports {
		if where := r.reachOf(f, imported.Condition); where.on != 0 {
			u := r.findModule(f, imported.Module)
			u.line, u.reach, u.hidden = imported.Line, where, imported.ImplementationOnly
			r.record(f, u, imported.Module)
		}
	}
	for i := range f.clang.Includes {
		include := &f.clang.Includes[i]
		if where := r.reachOf(f, include.Condition); where.on != 0 {
			u := r.findInclude(f, *include)
			u.line, u.reach, u.include = include.Line, where, include
			r.record(f, u, include.Name)
		}
	}
}

func (r *resolver) record(f *file, u use, name string) {
	if !u.certain && u.module != nil && u.module != r.module && r.declared != nil && !r.declares(u.module) {
		return
	}
	miscased := u.file != nil && u.file.base() != path.Base(u.include.Name) && strings.EqualFold(u.file.base(), path.Base(u.include.Name))
	// Under an #if, another module's Types.h is less likely than some other system's types.h.
	if miscased && !u.certain && u.module != r.module {
		return
	}
	complain := func(format string, args ...any) {
		spelled, subject := name, name
		if u.include != nil {
			spelled = u.include.String()
		}
		if u.byName() {
			name = topModule(name)
		} else if prefix, _, nested := strings.Cut(name, "/"); nested && u.module == nil && r.Root.find(prefix) == nil {
			subject = prefix + "/"
		}
		problem := problemAt(f, u.line, subject, "%s %s", spelled, strings.ReplaceAll(fmt.Sprintf(format, args...), "{name}", name))
		r.problems = append(r.problems, problem)
	}
	switch {
	case u.rivals != nil:
		complain("could mean %s. The first is used; settle it with `# gazelle:resolve mixed {name} LABEL`", strings.Join(u.rivals, " or "))
	case miscased:
		complain("differs in letter case from %s, and is not found where case counts. Correct it", u.file.path)
	case u.module != nil || u.external != nil || u.sdk.On != 0 || u.settled || !u.certain:
	case u.byName():
		complain("is no module of this tree or of a known SDK. Write `# gazelle:resolve mixed {name} LABEL`, or `# gazelle:mixed_sdk_module {name}`")
	case u.include.Form == scan.Macro:
		complain("is a macro that this file does not define. Add its target to deps with `# keep`, and write `# gazelle:mixed_ignore_import {name}`")
	default:
		complain("is in no target and no known SDK. Write `# gazelle:resolve mixed {name} LABEL`, or `# gazelle:mixed_ignore_import {name}`")
	}
	f.uses = append(f.uses, u)
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, name) })
}

// directed returns what a directive says of a module or an include.
func (r *resolver) directed(f *file, name string) (u use, found bool) {
	if matchesAny(f.folder.IgnoredImports, name) {
		return use{settled: true}, true
	}
	label, found := f.folder.Override(name)
	if !found {
		return u, false
	}
	if folder := r.Root.find(label.Package); folder != nil && label.Repository == "" {
		for _, m := range folder.modules {
			if m.target == label.Name {
				return use{module: m}, true
			}
		}
	}
	return use{external: &label}, true
}

func (r *resolver) sdkModule(f *file, name string) platform.Header {
	on := platform.Module(name) | f.folder.SDKModules[name]
	if on == 0 && slices.ContainsFunc(r.module.folder.Rules, func(rule *Rule) bool { return slices.Contains(rule.Lists["sdk_modules"], name) }) {
		on = platform.All
	}
	return platform.Header{On: on, Module: name}
}

func (r *resolver) findModule(f *file, name string) use {
	if u, found := r.directed(f, name); found {
		return u
	}
	sdk := r.sdkModule(f, name)
	candidates := slices.DeleteFunc(slices.Clone(r.byName[name]), func(m *module) bool {
		// A folder that happens to share a framework's name does not hide the framework.
		offersNothing := m.origin < byDirective && m.moduleMap == nil && m.bundle == nil && !m.has(func(f *file) bool { return f.swift.Public })
		return m != r.module && (m.kind == Test || m.library != nil || sdk.On != 0 && (offersNothing || f.folder.SDKModules[name] != 0))
	})
	if len(candidates) == 0 || sdk.On != 0 && slices.Contains(candidates, r.module) {
		return use{sdk: sdk}
	}
	best := bestOf(candidates, func(m *module) int { return r.preference(f, m, m.folder) })
	u := use{module: best[0]}
	if len(best) > 1 || sdk.On != 0 && best[0].origin < byDirective && best[0].moduleMap == nil {
		for _, m := range best {
			u.rivals = append(u.rivals, m.label().String())
		}
		if sdk.On != 0 {
			u.rivals = append(u.rivals, "the SDK's (`# gazelle:mixed_sdk_module "+name+"`)")
		}
	}
	return u
}

// preference ranks a candidate that lies in a module and folder, for a use in f.
func (r *resolver) preference(f *file, m *module, folder *Folder) (rank int) {
	for _, holds := range []bool{m == r.module, m == r.library, r.declares(m), m.kind == Library || m.kind == Import || m.kind == Foreign} {
		if rank <<= 1; holds {
			rank++
		}
	}
	return rank<<16 + 2*len(commonAncestor(f.folder, folder).Path) + int(scan.Truth(m.origin >= byDirective).Number)
}

func bestOf[T any](candidates []T, rank func(T) int) (best []T) {
	if len(candidates) == 1 {
		return candidates
	}
	top := -1
	for _, candidate := range candidates {
		if value := rank(candidate); value > top {
			top, best = value, []T{candidate}
		} else if value == top {
			best = append(best, candidate)
		}
	}
	return best
}

// String returns the label in its shortest absolute form.
func (l Label) String() string {
	return labels.Short("@" + l.Repository + "//" + l.Package + ":" + l.Name)
}
