package plan

import (
	"path"
	"slices"
	"strings"

	"rules_swift_objc/gazelle/internal/platform"
	"rules_swift_objc/internal/headernames"
	"rules_swift_objc/internal/scan"
)

// findInclude looks where Xcode would, and then wherever a search path could lead.
func (r *resolver) findInclude(f *file, include scan.Include) use {
	name := include.Name
	if include.Form == scan.AtImport {
		return r.findModule(f, topModule(name))
	}
	if u, found := r.directed(f, name); found || include.Form == scan.Macro {
		if u.module != nil {
			u.file = r.choose(f, r.named(name, func(candidate *file) bool { return candidate.canonical().owner == u.module })).file
		}
		return u
	}
	if module, generated := generatedHeaderOf(name); generated && r.byBase[strings.ToLower(path.Base(name))] == nil {
		return r.findModule(f, module)
	}
	if include.Form == scan.Quoted {
		for _, folder := range []string{f.folder.Path, f.real.folder.Path, ""} {
			if found := r.byPath[path.Join(folder, name)]; found != nil && found.canonical().owner != nil {
				return r.choose(f, []*file{found})
			}
		}
		if f.folder.hasOtherFile(name) {
			return use{settled: true}
		}
	}

	prefix, rest, nested := strings.Cut(name, "/")
	if nested {
		inModule := r.named(rest, func(candidate *file) bool {
			owner := candidate.canonical().owner
			return (owner.moduleName() == prefix || slices.Contains(owner.prefixes, prefix)) && endsWith(candidate.path, rest)
		})
		if len(inModule) > 0 && (r.sdkModule(f, prefix).On == 0 || !strings.HasSuffix(name, "/"+prefix+".h") || inModule[0].canonical().owner.origin > byDefault) {
			return r.choose(f, inModule)
		}
	}
	tail := strings.TrimLeft(path.Clean(name), "./")
	found := r.named(name, func(candidate *file) bool { return endsWith(candidate.path, tail) || candidate.isRenamedTo(name) })
	sdk := platform.SystemHeader(name)
	if nested && sdk.On == 0 {
		sdk = r.sdkModule(f, prefix)
	}
	ownsOne := include.Form == scan.Quoted && slices.ContainsFunc(found, func(candidate *file) bool { return candidate.canonical().owner == r.module })
	switch {
	case sdk.On != 0 && !ownsOne:
		return use{sdk: sdk}
	case len(found) > 0:
		return r.choose(f, found)
	case nested && len(r.byName[prefix]) > 0 && (rest == prefix+".h" || r.byName[prefix][0].kind == Import):
		// The rules write the umbrella of a module that has none.
		return r.findModule(f, prefix)
	}
	return r.choose(f, r.named(name, func(candidate *file) bool { return endsWith(strings.ToLower(candidate.path), strings.ToLower(tail)) }))
}

func endsWith(file, name string) bool {
	return strings.HasSuffix(file, name) && (len(file) == len(name) || file[len(file)-len(name)-1] == '/')
}

// isRenamedTo applies the include_prefix of the rule that lists the header.
func (f *file) isRenamedTo(name string) bool {
	if f.owner == nil || f.owner.rule == nil || f.owner.rule.IncludePrefix == "" {
		return false
	}
	rest, _ := headernames.Below(f.owner.rule.StripPrefix, f.path)
	return path.Join(f.owner.rule.IncludePrefix, rest) == name
}

// hasOtherFile reports whether an include names a file beside it that is not a source by its name.
func (folder *Folder) hasOtherFile(name string) bool {
	holder := folder.find(path.Dir(name))
	return !IsSource(name) && holder != nil && slices.Contains(holder.Names, path.Base(name))
}

// named returns the files in targets that have the include's last name, in any case, and pass the test.
func (r *resolver) named(include string, test func(*file) bool) (files []*file) {
	for _, candidate := range r.byBase[strings.ToLower(path.Base(include))] {
		if candidate.canonical().owner != nil && test(candidate) && !slices.Contains(files, candidate.canonical()) {
			files = append(files, candidate.canonical())
		}
	}
	return files
}

func (r *resolver) choose(f *file, candidates []*file) (u use) {
	best := bestOf(candidates, func(candidate *file) int { return r.preference(f, candidate.owner, candidate.folder) })
	if len(best) > 1 && best[0].owner.bundle == nil {
		for _, candidate := range best {
			u.rivals = append(u.rivals, candidate.path)
		}
	}
	if len(best) > 0 {
		u.file = best[0].canonical()
		u.module = u.file.owner
	}
	return u
}

// makeFindable adds the search path that an include needs, if the rules' own names do not cover it.
func (m *module) makeFindable(includer *file, u *use) {
	name := u.include.Name
	owner := headernames.Owner{Module: m.moduleName(), Package: m.folder.Path, Includes: m.includes}
	wanted := func(found headernames.Name) bool {
		return found.Text == name && (found.Angled || u.include.Form == scan.Quoted)
	}
	if u.include.Form == scan.Quoted && (name == u.file.path || name == u.file.base() || path.Join(includer.folder.Path, name) == u.file.path) {
		return
	}
	if slices.ContainsFunc(owner.Of(u.file.path), wanted) {
		return
	}
	prefix, _, _ := strings.Cut(name, "/")
	if folder, found := strings.CutSuffix("/"+u.file.path, "/"+name); found && !slices.Contains(m.prefixes, prefix) {
		folder = relativeTo(m.folder.Path, strings.TrimPrefix(folder, "/"))
		if includer.owner == m && !includer.public {
			m.localIncludes = append(m.localIncludes, folder)
		} else {
			m.includes = append(m.includes, folder)
		}
	} else if owner.Prefixes = []string{prefix}; slices.ContainsFunc(owner.Of(u.file.path), wanted) {
		m.usedPrefixes = append(m.usedPrefixes, prefix)
	}
}

// relativeTo returns a folder's path from another. Both start at the root.
func relativeTo(base, folder string) string {
	up := ""
	for {
		if rest, inside := headernames.Below(base, folder); inside || base == folder {
			return path.Join(".", up, rest)
		}
		base, up = strings.TrimSuffix(path.Dir(base), "."), up+"../"
	}
}
