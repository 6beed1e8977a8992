package main

import (
	"errors"
	"os"
	"slices"
	"strings"
)

// A swiftJob is one run of swift-frontend over a module's sources, or over its interface.
type swiftJob struct {
	*compiler
	swiftSources
	mode         string
	swiftModules []pair
	autolink     string
	header       generatedHeader
	// direct holds the modules of the direct dependencies.
	direct []string
}

// compileSwift emits a module with its header, an object, or a header alone.
func compileSwift(a *action) error {
	s := &swiftJob{compiler: newCompiler(a)}
	s.swiftSources.declare(a)
	s.header.declare(a)
	a.flags.StringVar(&s.mode, "mode", "", "the frontend's mode, such as -emit-module")
	a.pairs(&s.swiftModules, "swift-module", "NAME=PATH of a .swiftmodule")
	a.flags.StringVar(&s.autolink, "autolink", "", "the file to list the libraries of an ELF object in")
	a.list(&s.direct, "direct", "the module of a direct dependency")
	if err := s.prepare(); err != nil {
		return err
	}
	s.sources = s.paths
	if err := errors.Join(s.check(), checkDistinct(s.header.maps)); err != nil {
		return err
	}
	moduleList := s.scratch("modules.json")
	defer os.Remove(moduleList)
	if err := s.writeModuleList(moduleList); err != nil {
		return err
	}

	common := slices.Concat([]string{"-frontend", "-module-name", s.module, "-explicit-swift-module-map-file", moduleList},
		forImporter(s.headers.clangFlags()...), forImporter(s.modules.clangFlags()...), frontendFlags(a.flags.Args(), s.header.output != ""))
	if err := s.checkImports(common); err != nil {
		return err
	}
	args := slices.Concat(common, []string{s.mode}, s.sourceFlags())
	if s.mode == "-typecheck" {
		// A bridging header, even an empty one, makes swiftc print internal classes too.
		args = append(args, "-import-objc-header", os.DevNull)
	} else {
		args = append(args, "-o", s.output)
	}
	if s.header.output != "" {
		defer os.Remove(s.scratch("h"))
		args = append(args, s.header.frontendFlags(s.scratch("h"))...)
	}
	if err := s.run(args); err != nil {
		return err
	}
	if s.header.output != "" {
		return s.header.rewrite(s.scratch("h"), s.module)
	}
	if s.autolink != "" {
		return writeAutolinkFile(s.output, s.autolink)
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
