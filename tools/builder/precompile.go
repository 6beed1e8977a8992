package main

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"rules_swift_objc/internal/modulemap"
)

// A recipe is how a .pcm was made, kept beside it so that the verb variant can make it again.
type recipe struct {
	Name, Map string
	// ForSwift is set for a module of swift-frontend, which cannot share one with clang.
	ForSwift bool
	// AtImports is set if a header may @import a project's module.
	AtImports bool
	// Flags are the compiler's own. ClangFlags reach swift-frontend's importer.
	Flags, ClangFlags, Defines []string
	Headers                    headerView
	// Read holds the headers and .pcm files that went into it.
	Read []string
}

const recipeSuffix = ".json"

// precompile makes one .pcm and its recipe. Its arguments are ClangFlags, `--` and Flags.
func precompile(a *action) error {
	r := newReading(newCompiler(a))
	var made recipe
	a.flags.StringVar(&made.Name, "module", "", "the module's name")
	a.flags.StringVar(&made.Map, "module-map", "", "the map that declares it")
	a.flags.BoolVar(&made.ForSwift, "for-swift", false, "the compiler is swift-frontend")
	a.list(&made.Defines, "define", "a macro")
	generated := a.flags.String("generated-header", "", "the module's M-Swift.h, if the map names it")
	a.flags.BoolVar(&made.AtImports, "at-imports", false, "a header may @import a project's module")
	synopsis := a.flags.String("synopsis", "", "the synopsis to write")
	if err := r.prepare(); err != nil {
		return err
	}
	separator := slices.Index(a.flags.Args(), "--")
	made.ClangFlags, made.Flags, made.Headers = a.flags.Args()[:separator], a.flags.Args()[separator+1:], r.headers
	var err error
	if made.Read, err = made.follow(r, nil); err != nil {
		return err
	}
	if err := r.account(made.Read, made.Map, *generated); err != nil {
		return err
	}
	if *synopsis != "" {
		err = writeSynopsis(r, &made, *synopsis)
	}
	return errors.Join(err, writeJSON(r.output+recipeSuffix, made))
}

// follow makes r's output, with extra flags for Clang, and returns the files that it read.
func (m *recipe) follow(r *reading, extra []string) ([]string, error) {
	r.headers = m.Headers
	clangFlags := slices.Concat(r.headers.clangFlags(), r.modules.clangFlags(), m.ClangFlags)
	for _, define := range m.Defines {
		extra = append(extra, "-D"+define)
	}
	files := []string{operand(m.Map), "-o", r.output}
	if m.ForSwift {
		r.importsAsC = !slices.ContainsFunc(m.Flags, func(flag string) bool { return strings.HasPrefix(flag, "-cxx-interop") })
		clangFlags = append(clangFlags, "-D"+outlinesMacro)
		mode := []string{"-frontend", "-emit-pcm", "-module-name", m.Name}
		members := r.scratch("members.h")
		if m.AtImports {
			files[0] = r.scratch("modulemap")
			defer os.Remove(files[0])
			defer os.Remove(members)
			if err := addMembers(m.Map, files[0], members, r.headers.declared); err != nil {
				return nil, err
			}
		}
		read, err := r.compile(slices.Concat(mode, forImporter(clangFlags...), m.Flags, forImporter(extra...), files), forImporter)
		return slices.DeleteFunc(read, func(file string) bool { return file == members }), err
	}
	mode := []string{"-c", "-Xclang", "-emit-module", "-fmodule-name=" + m.Name}
	return r.compile(slices.Concat(mode, clangFlags, m.Flags, extra, files), asIs)
}

// addMembers copies a map, and puts first in it a header that imports each generated one. An @import
// promises the members too, and swift-frontend drops -include when it precompiles.
func addMembers(moduleMap, copied, header string, visible []string) error {
	decls, err := modulemap.ParseFile(moduleMap)
	if err != nil {
		return err
	}
	up, _ := filepath.Rel(path.Dir(copied), ".")
	modulemap.Walk(decls, func(decl modulemap.Decl) {
		if listed, ok := decl.(*modulemap.Header); ok {
			listed.Path = path.Join(up, path.Dir(moduleMap), listed.Path)
		}
	})
	module := decls[0].(*modulemap.Module)
	module.Members = slices.Insert(module.Members, 0, modulemap.Decl(&modulemap.Header{Role: modulemap.Normal, Path: path.Base(header)}))
	var imports []string
	for _, file := range visible {
		if strings.HasSuffix(file, "-Swift.h") && strings.HasSuffix(path.Dir(file), intermediateSuffix) {
			imports = append(imports, `#import "`+path.Join(up, file)+`"`)
		}
	}
	return errors.Join(writeLines(header, imports), writeFile(copied, modulemap.Format(decls)))
}
