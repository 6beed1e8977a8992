package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"rules_swift_objc/tests/workspace"
	"rules_swift_objc/tools/bench/codebase"
)

// A contender builds the code base in its own folder.
type contender struct {
	name string
	*workspace.Workspace
	build   func() workspace.Result
	clean   func()
	program string
}

// The disk cache would answer a clean build.
var bazelFlags = []string{"--jobs=2", "--disk_cache="}

func platformOf(shape codebase.Shape) string {
	if shape.Classes == 0 {
		return "--platforms="
	}
	return "--platforms=@rules_swift_objc//rules/platforms:testbed"
}

// newBazelWorkspace uses a copy of the checkout whose testbed has a Foundation of real size.
func newBazelWorkspace(o options) *workspace.Workspace {
	rules := &workspace.Workspace{Dir: filepath.Join(o.scratch, "rules")}
	check(os.MkdirAll(rules.Dir, 0o755))
	check(rules.Run("sh", "-c", `cd "$0" && cp -R BUILD.bazel MODULE.bazel gazelle internal rules tools "$1"`, workspace.Checkout(), rules.Dir).Check())
	const headers = "tools/testbed/Frameworks/Foundation.framework/Headers/"
	umbrella := string(get(os.ReadFile(filepath.Join(rules.Dir, headers, "Foundation.h"))))
	foundation := codebase.Foundation()
	for _, name := range slices.Sorted(maps.Keys(foundation)) {
		check(rules.Write(headers+name, foundation[name]))
		umbrella += "#import <Foundation/" + name + ">\n"
	}
	check(rules.Write(headers+"Foundation.h", umbrella))
	w := get(workspace.New(filepath.Join(o.scratch, "ours")))
	module := string(get(os.ReadFile(filepath.Join(w.Dir, "MODULE.bazel"))))
	check(w.Write("MODULE.bazel", strings.Replace(module, strconv.Quote(workspace.Checkout()), strconv.Quote(rules.Dir), 1)))
	return w
}

func writeFiles(w *workspace.Workspace, files map[string]string) {
	for name, text := range files {
		check(w.Write(name, text))
	}
}

func timeBuilds(o options) table {
	code := codebase.Generate(o.Shape)
	w := newBazelWorkspace(o)
	defer w.Bazel("shutdown")
	writeFiles(w, code.Files)
	check(gazelle(w, "ours").Check())
	log.Print("Building the builder, and warming the server")
	check(w.Bazel("build", "//App", platformOf(o.Shape)).Check())
	outputs := get(filepath.EvalSymlinks(filepath.Join(w.Dir, "bazel-bin")))
	contenders := []contender{{
		"ours", w,
		func() workspace.Result {
			return w.Bazel(append([]string{"build", "//App", platformOf(o.Shape)}, bazelFlags...)...)
		},
		// This leaves the builder, which is in another configuration, and takes the SDK's modules.
		func() { check(w.Run("sh", "-c", `chmod -R u+w "$0" && rm -r "$0"`, outputs).Check()) },
		"bazel-bin/App/App",
	}}
	for range 2 {
		contenders[0].clean()
		check(contenders[0].build().Check())
	}
	testbed, _ := filepath.Glob(filepath.Join(outputs, "../../../../../external/*mixed_toolchains?testbed"))
	for _, name := range o.baselines {
		contenders = append(contenders, newNinja(filepath.Join(o.scratch, name), name, code, strings.Join(testbed, "")))
	}

	results, edits := samples{}, code.Edits()
	if o.cleanOnly {
		edits = nil
	}
	measure := func(scenario string, prepare func(contender)) {
		var printed []string
		for _, c := range contenders {
			prepare(c)
			results.add(scenario, c.name, seconds(func() { check(c.build().Check()) }))
			output := c.Run(filepath.Join(c.Dir, c.program))
			check(output.Check())
			printed = append(printed, output.Stdout)
		}
		if len(slices.Compact(printed)) > 1 {
			check(fmt.Errorf("after %s the programs disagree: %q", scenario, printed))
		}
	}
	for run := range o.runs {
		measure("clean", func(c contender) { c.clean() })
		for _, edit := range edits {
			text := code.Apply(edit, run+2)
			measure(edit.Name, func(c contender) { check(c.Write(edit.File, text)) })
		}
	}
	return results.medians()
}

func timeAnalysis(o options) table {
	results := samples{}
	w := newBazelWorkspace(o)
	defer w.Bazel("shutdown")
	heap := func() float64 {
		return get(strconv.ParseFloat(strings.TrimSuffix(strings.TrimSpace(w.Bazel("info", "used-heap-size-after-gc").Stdout), "MB"), 64))
	}
	for _, o.Modules = range []int{1, 100, 1000} {
		writeFiles(w, codebase.Generate(o.Shape).Files)
		check(w.Run("sh", "-c", "rm -f */BUILD.bazel").Check())
		check(gazelle(w, "ours").Check())
		for run := range o.runs + 1 {
			// A new value makes Bazel analyse everything again. The first run also loads the packages.
			elapsed := seconds(func() {
				check(w.Bazel("build", "--nobuild", "//App", platformOf(o.Shape), fmt.Sprint("--define=run=", run)).Check())
			})
			if scenario := fmt.Sprint(o.Modules, " modules"); run > 0 {
				results.add(scenario, "seconds", elapsed)
				results.add(scenario, "heap_mb", heap())
			}
		}
	}
	return results.medians()
}
