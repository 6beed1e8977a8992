package main

import (
	"fmt"
	"path"
	"slices"

	"rules_swift_objc/internal/scan"
	"rules_swift_objc/internal/source"
)

// swiftSources is a module's Swift files, and what is checked in them before the compiler runs.
type swiftSources struct {
	module string
	paths  []string
	// program is "swift" for a program that has no other language, and "mixed" for any other.
	program            string
	noInterop, evolves bool
	privateDeps        []pair
	scanned            []*scan.SwiftFile
}

func (s *swiftSources) declare(a *action) {
	a.flags.StringVar(&s.module, "module", "", "the module's name")
	a.list(&s.paths, "source", "a Swift file")
	a.flags.StringVar(&s.program, "program", "", "swift or mixed, for a module that holds an entry point")
	a.flags.BoolVar(&s.noInterop, "no-interop", false, "the platform has no Objective-C interop")
	a.flags.BoolVar(&s.evolves, "evolves", false, "library evolution is on, so an import's access level hides it")
	a.pairs(&s.privateDeps, "private-dep", "MODULE=LABEL of a dependency that dependents cannot load")
}

func (s *swiftSources) check() error {
	byName := map[string]string{}
	for _, file := range s.paths {
		if other, taken := byName[path.Base(file)]; taken {
			return fmt.Errorf("%s and %s have the same name, which Swift does not allow in one module. Rename one of them", other, file)
		}
		byName[path.Base(file)] = file
		text, err := source.Read(file)
		if err != nil {
			return err
		}
		scanned, _ := scan.Swift(text) // The compiler reports a fault better.
		s.scanned = append(s.scanned, scanned)
		for _, use := range scanned.ObjC {
			if s.noInterop && use.Condition.Certain(nil) {
				return fmt.Errorf("%s:%d: %s", file, use.Line, noInteropAdvice)
			}
		}
		for _, imported := range scanned.Imports {
			if label, private := lookup(s.privateDeps, imported.Module); private && imported.Condition.Possible(nil) && !imported.ImplementationOnly && !(s.evolves && imported.Restricted) {
				return fmt.Errorf("%s:%d: %s is in private_deps, but this import makes dependents load it.\n"+
					"Write `@_implementationOnly import %[3]s`, or move %s to deps", file, imported.Line, imported.Module, label)
			}
		}
	}
	return nil
}

const noInteropAdvice = "@objc needs Objective-C interop, which Swift has only on Apple platforms.\n" +
	"On Linux, Swift and C-family code call each other through C functions: declare them in a header, and export Swift's with @_cdecl.\n" +
	"To keep this code for Apple platforms alone, put it under `#if canImport(ObjectiveC)`.\n" +
	"To try it here, on a test fixture, build with --platforms=@rules_swift_objc//rules/platforms:testbed"

func (s *swiftSources) probes() (modules []string) {
	for _, file := range s.scanned {
		for _, probe := range file.Probes {
			modules = append(modules, probe.Module)
		}
	}
	slices.Sort(modules)
	return slices.Compact(modules)
}

// sourceFlags returns the files, and whether one of them is top-level code: main.swift, or a
// program's only file, unless @main is used.
func (s *swiftSources) sourceFlags(primaries []string) (flags []string) {
	script := s.program == "swift" && len(s.paths) == 1
	for _, file := range s.paths {
		script = script || s.program != "" && path.Base(file) == "main.swift"
		if slices.Contains(primaries, file) {
			flags = append(flags, "-primary-file")
		}
		flags = append(flags, operand(file))
	}
	if len(s.paths) > 0 && (!script || slices.ContainsFunc(s.scanned, func(file *scan.SwiftFile) bool { return file.Main })) {
		flags = append(flags, "-parse-as-library")
	}
	return flags
}
