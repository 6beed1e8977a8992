package main

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
)

// A swiftJob is one run of swift-frontend over a module's sources, or over its interface.
type swiftJob struct {
	*compiler
	swiftSources
	swiftModules []pair
	// direct holds the modules of the direct dependencies.
	direct []string
	// One object holds the whole module. Otherwise each belongs to the primary at its place.
	primaries, objects []string
	// skeletons are folders whose files stand in for the sources of the same names.
	skeletons                                                     []string
	emitModule, emitInterface, symbolGraph, autolink, interfaceIn string
	header                                                        generatedHeader
	keyed                                                         keyedRun
}

// compileSwift emits any of a module, its header and its objects.
func compileSwift(a *action) error {
	s := &swiftJob{compiler: newCompiler(a)}
	s.swiftSources.declare(a)
	s.header.declare(a)
	s.keyed.declare(a)
	a.pairs(&s.swiftModules, "swift-module", "NAME=PATH of a .swiftmodule")
	a.list(&s.direct, "direct", "the module of a direct dependency")
	a.list(&s.primaries, "primary", "a source to compile, where the others are only read")
	a.list(&s.objects, "object", "an object to write")
	a.list(&s.skeletons, "skeletons", "an output of the verb skeletons")
	a.flags.StringVar(&s.emitModule, "emit-module", "", "the .swiftmodule to write, beside its .swiftdoc")
	a.flags.StringVar(&s.emitInterface, "emit-interface", "", "the .swiftinterface to write")
	a.flags.StringVar(&s.symbolGraph, "symbol-graph", "", "the folder to describe the module's declarations in")
	a.flags.StringVar(&s.autolink, "autolink", "", "the file to list the libraries of ELF objects in")
	a.flags.StringVar(&s.interfaceIn, "interface", "", "the .swiftinterface to compile")
	if err := s.prepare(); err != nil {
		return err
	}
	s.sources = s.paths
	if err := errors.Join(s.useSkeletons(), s.check(), s.checkNamedFiles(), checkDistinct(s.header.maps)); err != nil {
		return err
	}
	if s.stage == "inspection" {
		return s.inspect()
	}
	moduleList := s.scratch("modules.json")
	defer os.Remove(moduleList)
	if err := s.writeModuleList(moduleList); err != nil {
		return err
	}
	common := slices.Concat([]string{"-frontend", "-module-name", s.module, "-explicit-swift-module-map-file", moduleList},
		forImporter(s.headers.clangFlags()...), forImporter(s.modules.clangFlags()...), frontendFlags(a.flags.Args(), len(s.objects) == 0))
	if slices.Contains(common, "-profile-coverage-mapping") {
		// The coverage map ignores -file-compilation-dir.
		folder, err := os.Getwd()
		if err != nil {
			return err
		}
		common = append(common, "-coverage-prefix-map", folder+"=.")
	}
	if err := s.checkImports(common); err != nil {
		return err
	}
	outputs, err := s.outputFlags(common)
	if err != nil {
		return err
	}
	defer os.Remove(s.scratch("h"))
	if err := s.run(slices.Concat(common, s.sourceFlags(s.primaries), outputs, s.keyed.flags(common))); err != nil {
		return err
	}
	if s.header.output != "" {
		err = s.header.rewrite(s.scratch("h"), s.module)
	}
	if s.keyed.key != "" {
		err = errors.Join(err, s.keyed.listUnused(s.loadedClasses))
	}
	if s.autolink != "" {
		err = errors.Join(err, writeAutolinkFile(s.objects, s.autolink))
	}
	return err
}

// checkNamedFiles refuses a flag that names an undeclared source file, which only a sandbox would hide.
func (s *swiftJob) checkNamedFiles() error {
	for _, flag := range s.flags.Args() {
		file := path.Clean(flag[strings.LastIndex(flag, "=")+1:])
		if path.Ext(file) == "" || strings.HasPrefix(file, "bazel-out/") || s.isSystem(file) || slices.Contains(s.named, file) {
			continue
		}
		if info, err := os.Stat(file); err == nil && !info.IsDir() {
			return fmt.Errorf("a flag names %s. Add it to additional_compiler_inputs, so that its change is seen", file)
		}
	}
	return nil
}

func (s *swiftJob) outputFlags(common []string) (flags []string, err error) {
	switch {
	case s.interfaceIn != "":
		flags, err = interfaceFlags(s.interfaceIn, common)
		return append(flags, "-compile-module-from-interface", "-o", s.output), err
	case s.stage != "":
		return stages[s.stage].swift(path.Join(s.output, s.module)), nil
	case len(s.objects) > 0:
		flags = []string{"-c"}
		for _, object := range s.objects {
			flags = append(flags, "-o", object)
		}
	case s.emitModule != "":
		// Dependents need no function body but an inlinable one, so they start early.
		flags = []string{"-emit-module", "-experimental-skip-non-inlinable-function-bodies-without-types"}
	default:
		// A bridging header, even an empty one, makes swiftc print internal classes too.
		flags = []string{"-typecheck", "-experimental-skip-all-function-bodies", "-import-objc-header", os.DevNull}
	}
	if s.emitModule != "" {
		flags = append(flags, "-emit-module-path", s.emitModule, "-emit-module-doc-path", strings.TrimSuffix(s.emitModule, "module")+"doc")
	}
	if s.emitInterface != "" {
		flags = append(flags, "-emit-module-interface-path", s.emitInterface)
	}
	if s.symbolGraph != "" {
		flags = append(flags, "-emit-symbol-graph", "-emit-symbol-graph-dir", s.symbolGraph, "-symbol-graph-minimum-access-level", "internal")
	}
	if s.header.output != "" {
		flags = append(flags, "-emit-objc-header-path", s.scratch("h"))
	}
	return flags, nil
}

func (s *swiftJob) useSkeletons() error {
	files, err := skeletonFiles(s.skeletons)
	if err != nil {
		return err
	}
	skeletons := map[string]string{}
	for _, file := range files {
		skeletons[path.Base(file)] = file
	}
	s.paths = slices.Clone(s.paths)
	for i, file := range s.paths {
		if skeleton := skeletons[path.Base(file)]; skeleton != "" {
			s.paths[i] = skeleton
		}
	}
	return nil
}

func (s *swiftJob) writeModuleList(file string) error {
	type entry struct {
		Name      string `json:"moduleName"`
		Path      string `json:"modulePath"`
		Framework bool   `json:"isFramework"`
	}
	entries := []entry{}
	for _, module := range s.swiftModules {
		entries = append(entries, entry{Name: module.name, Path: module.path})
	}
	// canImport must hold for all of the SDK, listed or not. Importing such an entry then fails.
	if probes := s.probes(); len(probes) > 0 && !s.implicit {
		sdk, err := readLines(s.sdkIndex)
		if err != nil {
			return err
		}
		for _, name := range probes {
			_, asSwift := lookup(s.swiftModules, name)
			_, asClang := lookup(s.modules.files, name)
			if !asSwift && !asClang && slices.Contains(sdk, name) {
				entries = append(entries, entry{Name: name, Path: name + unlistedSuffix})
			}
		}
	}
	return writeJSON(file, entries)
}

const unlistedSuffix = ".not-in-sdk_modules"

// The driver's flags that users write by habit and that mean nothing to the frontend.
var driverOnlyFlags = []string{"-wmo", "-whole-module-optimization", "-no-whole-module-optimization", "-enable-batch-mode", "-disable-batch-mode", "-incremental"}

// frontendFlags turns swiftc's flags into swift-frontend's. A quiet job leaves warnings to the
// one that emits the object, so that they show once.
func frontendFlags(flags []string, quiet bool) (out []string) {
	for i := 0; i < len(flags); i++ {
		switch flag := flags[i]; {
		case flag == "-Xcc" || flag == "-Xllvm":
			out = append(out, flags[i:min(i+2, len(flags))]...)
			i++
		case flag == "-num-threads":
			i++
		case flag == "-Xfrontend", slices.Contains(driverOnlyFlags, flag), quiet && strings.HasSuffix(flag, "-warnings-as-errors"):
		default:
			out = append(out, flag)
		}
	}
	if quiet {
		out = append(out, "-suppress-warnings")
	}
	return out
}
