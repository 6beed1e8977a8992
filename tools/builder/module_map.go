package main

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"rules_swift_objc/internal/modulemap"
	"rules_swift_objc/internal/source"
)

// moduleLayout is the headers of one module, by role.
type moduleLayout struct {
	name, umbrella, userMap, generated string
	public, textual, private           []string
	// folder holds the maps, whose paths are relative to it.
	folder string
	// cOnly is set where Swift has no Objective-C interop and must not see such headers.
	cOnly bool
}

// writeModuleMaps writes a module's maps, and an umbrella header for a module that has none.
func writeModuleMaps(a *action) error {
	var m moduleLayout
	a.flags.StringVar(&m.name, "module", "", "the module's name")
	a.list(&m.public, "header", "a public header")
	a.list(&m.textual, "textual-header", "a public header that cannot stand alone")
	a.list(&m.private, "private-header", "a header that only the module's own Swift sees")
	a.flags.StringVar(&m.umbrella, "umbrella-header", "", "the user's umbrella header")
	a.flags.StringVar(&m.userMap, "module-map", "", "the user's module map")
	a.flags.StringVar(&m.generated, "generated-header", "", "M-Swift.h")
	a.flags.BoolVar(&m.cOnly, "c-only", false, "hide Objective-C headers from importers without that language")
	underlying := a.flags.String("output", "", "the map to write, without the generated header")
	extended := a.flags.String("extended", "", "the map to write, with the generated header")
	outline := a.flags.String("outline", "", "the outline of the generated header")
	outlined := a.flags.String("outlined", "", "the map to write, with that outline")
	private := a.flags.String("private", "", "the map of the private headers to write")
	umbrella := a.flags.String("umbrella", "", "the umbrella header to write")
	if err := a.parse(); err != nil {
		return err
	}
	m.folder = path.Dir(*underlying)
	module, err := m.publicModule()
	if err != nil {
		return err
	}
	if *umbrella != "" {
		err = writeLines(*umbrella, importLines(m.name, m.folder, module, nil))
	}
	err = errors.Join(err, writeFile(*underlying, modulemap.Format([]modulemap.Decl{module})))
	if *extended != "" {
		err = errors.Join(err, m.writeWithSwift(*extended, *module, m.generated), m.writeWithSwift(*outlined, *module, *outline))
	}
	if *private != "" {
		module := &modulemap.Module{Name: modulemap.Name{m.name + privateSuffix}, Members: []modulemap.Decl{exportAll}}
		err = errors.Join(err, m.addHeaders(module, m.private, false), writeFile(*private, modulemap.Format([]modulemap.Decl{module})))
	}
	return err
}

func (m *moduleLayout) writeWithSwift(file string, module modulemap.Module, header string) error {
	module.Members = append(slices.Clip(module.Members), &modulemap.Module{
		Name:    modulemap.Name{swiftSubmodule},
		Members: []modulemap.Decl{requiresObjC, m.header(modulemap.Normal, header), exportAll},
	})
	return writeFile(file, modulemap.Format([]modulemap.Decl{&module}))
}

const (
	swiftSubmodule = "Swift"
	privateSuffix  = "_Private"
)

var (
	exportAll    = &modulemap.Export{Wildcard: true}
	requiresObjC = &modulemap.Requires{Features: []modulemap.Feature{{Name: "objc"}}}
)

func (m *moduleLayout) header(role modulemap.Role, file string) *modulemap.Header {
	relative, _ := filepath.Rel(m.folder, file) // Both are relative to the execution root.
	return &modulemap.Header{Role: role, Path: relative}
}

func (m *moduleLayout) publicModule() (*modulemap.Module, error) {
	if m.userMap != "" {
		return m.fromUserMap()
	}
	module := &modulemap.Module{Name: modulemap.Name{m.name}, Members: []modulemap.Decl{exportAll}}
	headers := m.public
	if m.umbrella != "" {
		always, sometimes, err := reach(m.umbrella, m.public)
		if err != nil {
			return nil, err
		}
		// A header behind an #if is part of the module only where the umbrella includes it.
		rest := slices.DeleteFunc(slices.Clone(m.public), func(header string) bool { return sometimes[header] })
		headers = append(always, rest...)
	}
	for _, header := range m.textual {
		module.Members = append(module.Members, m.header(modulemap.Textual, header))
	}
	return module, m.addHeaders(module, headers, m.umbrella != "")
}

// addHeaders adds headers in order. With submodules, each after the first gets one, as `module *` gives.
func (m *moduleLayout) addHeaders(module *modulemap.Module, headers []string, submodules bool) error {
	var needObjC, unguarded map[string]bool
	if m.cOnly {
		var err error
		if needObjC, unguarded, err = sortForC(slices.Concat(m.public, m.textual, headers)); err != nil {
			return err
		}
	}
	taken := map[string]bool{swiftSubmodule: true}
	for _, member := range module.Members {
		if inner, ok := member.(*modulemap.Module); ok {
			taken[inner.Name.String()] = true
		}
	}
	for i, header := range headers {
		members := []modulemap.Decl{m.header(modulemap.Normal, header)}
		if unguarded[header] && !needObjC[header] {
			members = []modulemap.Decl{m.header(modulemap.Textual, header)}
		} else if needObjC[header] || submodules && i > 0 {
			name := source.Identifier(strings.TrimSuffix(path.Base(header), path.Ext(header)))
			for taken[name] {
				name += "_"
			}
			taken[name] = true
			if members = append(members, exportAll); needObjC[header] {
				members = append([]modulemap.Decl{requiresObjC}, members...)
			}
			members = []modulemap.Decl{&modulemap.Module{Name: modulemap.Name{name}, Members: members}}
		}
		module.Members = append(module.Members, members...)
	}
	return nil
}

// importLines returns the #import lines that give what `@import name.submodule` gives.
// The paths in module are relative to folder.
func importLines(name, folder string, module *modulemap.Module, submodule []string) (lines []string) {
	sameBase := map[string]int{}
	modulemap.Walk(module.Members, func(decl modulemap.Decl) {
		if header, ok := decl.(*modulemap.Header); ok {
			sameBase[path.Base(header.Path)]++
		}
	})
	for _, part := range submodule {
		if inner := modulemap.Find(module.Members, part); inner != nil {
			module = inner
		}
	}
	var add func(*modulemap.Module)
	add = func(module *modulemap.Module) {
		for _, member := range module.Members {
			switch member := member.(type) {
			case *modulemap.Header:
				if base := path.Base(member.Path); member.Role == modulemap.Normal && sameBase[base] == 1 && !strings.Contains(base, ">") {
					lines = append(lines, fmt.Sprintf("#import <%s/%s>", name, base))
				} else if member.Role == modulemap.Normal {
					lines = append(lines, `#import "`+path.Join(folder, member.Path)+`"`)
				}
			case *modulemap.Module:
				if !member.Explicit && !requiresMoreThanObjC(member) {
					add(member)
				}
			}
		}
	}
	add(module)
	return lines
}

func requiresMoreThanObjC(module *modulemap.Module) bool {
	return slices.ContainsFunc(module.Members, func(member modulemap.Decl) bool {
		requires, ok := member.(*modulemap.Requires)
		return ok && !slices.Equal(requires.Features, requiresObjC.Features)
	})
}
