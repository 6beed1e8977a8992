package main

import (
	"fmt"
	"os"
	"path"
	"slices"

	"rules_swift_objc/internal/inspection"
)

// stages holds each output group that shows a step of the compile, as the flags that write it to a
// file whose name starts as given.
var stages = map[string]struct{ clang, swift func(stem string) []string }{
	"preprocessed": {clang: func(stem string) []string { return []string{"-E", "-o", stem + ".i"} }},
	"llvm_ir": {
		func(stem string) []string { return []string{"-S", "-emit-llvm", "-o", stem + ".ll"} },
		func(stem string) []string { return []string{"-emit-ir", "-o", stem + ".ll"} },
	},
	"assembly": {
		func(stem string) []string { return []string{"-S", "-o", stem + ".s"} },
		func(stem string) []string { return []string{"-S", "-o", stem + ".s"} },
	},
	"index_store": {
		func(stem string) []string {
			return []string{"-fsyntax-only", "-index-store-path", path.Dir(stem), "-index-unit-output-path", stem + ".o"}
		},
		func(stem string) []string {
			return []string{"-emit-module", "-o", stem + ".swiftmodule", "-index-store-path", path.Dir(stem)}
		},
	},
	"inspection": {clang: func(string) []string { return append([]string{"-E", "-o", os.DevNull}, includeTreeFlags...) }},
}

// writeStage runs one stage for each source, into the output folder.
func (r *reading) writeStage(common []string) error {
	var compiles []inspection.Compile
	seen := map[string]int{}
	for _, file := range r.sources {
		stem := path.Base(file)
		if seen[stem]++; seen[stem] > 1 {
			stem += fmt.Sprint(".", seen[stem])
		}
		read, err := r.compile(slices.Concat(common, []string{operand(file), "-w"}, stages[r.stage].clang(path.Join(r.output, stem))), asIs)
		if r.stage != "inspection" && err != nil {
			return err
		}
		// An editor is needed most for a file that does not compile.
		arguments := slices.Concat([]string{r.program}, r.headers.clangFlags(), r.projectMaps(), implicitly(r.flags.Args()), []string{"-c", operand(file)})
		compiles = append(compiles, inspection.Compile{Sources: []string{file}, Arguments: arguments, Includes: r.includes(file), Read: r.headersBehind(read)})
	}
	if r.stage != "inspection" {
		return nil
	}
	return writeJSON(path.Join(r.output, inspection.CompilesFile), compiles)
}
