package main

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"rules_swift_objc/internal/headernames"
	"rules_swift_objc/internal/modulemap"
)

// fromUserMap returns the user's module with every header named by its real path.
//
// Umbrellas become lists of declared headers. Clang would otherwise read whatever lies in the
// folder, which differs with and without a sandbox.
func (m *moduleLayout) fromUserMap() (*modulemap.Module, error) {
	decls, err := modulemap.ParseFile(m.userMap)
	if err != nil {
		return nil, err
	}
	module := modulemap.Find(decls, m.name)
	if module == nil {
		return nil, fmt.Errorf("%s declares no module %s; set module_name to the module that it declares", m.userMap, m.name)
	}
	for _, decl := range decls {
		if later, ok := decl.(*modulemap.Module); ok && len(later.Name) > 1 && later.Name[0] == m.name {
			parent := module
			for _, part := range later.Name[1 : len(later.Name)-1] {
				parent = modulemap.Find(parent.Members, part)
			}
			later.Name = later.Name[len(later.Name)-1:]
			parent.Members = append(parent.Members, later)
		}
	}
	// A map copied from a built framework already names the generated header.
	module.Members = slices.DeleteFunc(module.Members, func(member modulemap.Decl) bool {
		inner, ok := member.(*modulemap.Module)
		return ok && m.generated != "" && inner.Name.String() == swiftSubmodule
	})

	r := &userMapResolver{moduleLayout: m, named: map[string]bool{}, files: map[*modulemap.Header]string{}}
	modulemap.Walk(module.Members, r.locate)
	if r.err == nil {
		r.expand(module)
	}
	return module, r.err
}

type userMapResolver struct {
	*moduleLayout
	files map[*modulemap.Header]string
	named map[string]bool
	err   error
}

// locate finds the declared file that a header line means: beside the map, or else, as in a
// framework, by name.
func (r *userMapResolver) locate(decl modulemap.Decl) {
	switch decl := decl.(type) {
	case *modulemap.Extern:
		r.err = fmt.Errorf("%s: `extern module %s` is not supported; declare that module in this file", r.userMap, decl.Name)
	case *modulemap.Header:
		declared := slices.Concat(r.public, r.textual)
		beside := path.Join(path.Dir(repositoryPath(r.userMap)), decl.Path)
		matches := slices.DeleteFunc(slices.Clone(declared), func(file string) bool { return repositoryPath(file) != beside })
		if len(matches) == 0 && !path.IsAbs(decl.Path) {
			matches = slices.DeleteFunc(declared, func(file string) bool { return !strings.HasSuffix("/"+file, "/"+decl.Path) })
		}
		if len(matches) == 1 {
			r.files[decl], r.named[matches[0]] = matches[0], true
		} else if decl.Role != modulemap.Excluded && r.err == nil {
			r.err = fmt.Errorf("%s:%d: %q matches %d of the target's hdrs and textual_hdrs, and must match one",
				r.userMap, decl.Line, decl.Path, len(matches))
		}
	}
}

func (r *userMapResolver) expand(module *modulemap.Module) {
	module.Framework = false
	var covered []string
	var inferred bool
	members := module.Members
	module.Members = nil
	for _, member := range members {
		switch member := member.(type) {
		case *modulemap.Module:
			if member.Name == nil {
				inferred = true
				continue
			}
			r.expand(member)
		case *modulemap.Link:
			if member.Framework && member.Name == r.name {
				continue // The target's objects are linked, and there is no such framework.
			}
		case *modulemap.UmbrellaDir:
			folder := path.Join(path.Dir(repositoryPath(r.userMap)), member.Path)
			for _, file := range r.public {
				if _, inside := headernames.Below(folder, repositoryPath(file)); (inside || member.Path == "Headers") && !r.named[file] {
					covered = append(covered, file)
				}
			}
			continue
		case *modulemap.Header:
			if member.Role == modulemap.Umbrella {
				always, _, err := reach(r.files[member], r.public)
				if err != nil {
					r.err = err
					return
				}
				covered = append(always[:1], slices.DeleteFunc(always[1:], func(file string) bool { return r.named[file] })...)
			} else if member.Role != modulemap.Excluded {
				module.Members = append(module.Members, r.header(member.Role, r.files[member]))
			}
			continue
		}
		module.Members = append(module.Members, member)
	}
	for _, file := range covered {
		r.named[file] = true
	}
	// What an umbrella gathers is visible through it, whether or not the map says so.
	if err := r.addHeaders(module, covered, inferred); err != nil {
		r.err = err
	}
}
