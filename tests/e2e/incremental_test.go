package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"rules_swift_objc/tests/workspace"
	"rules_swift_objc/tools/bench/codebase"
)

var build = []string{"build", testbed, "--disk_cache=", "//App"}

func equalsCleanBuild(t *testing.T, w *workspace.Workspace) {
	t.Helper()
	succeed(t, w.Bazel(build...))
	incremental := outputs(t, w, nil)
	removeOutputs(t, w)
	succeed(t, w.Bazel(build...))
	sameOutputs(t, incremental, outputs(t, w, nil))
}

func TestRandomEdits(t *testing.T) {
	w := use(t)
	code := writeCodebase(t, w, codebase.Shape{Seed: 7, Modules: 3, Classes: 6, SwiftFiles: 2})
	low, top := code.Graph[0].Name, code.Graph[2].Name
	// These make the top module large enough for batches, and give the later edits something to change.
	for i := range 8 {
		must(t, w.Write(fmt.Sprintf("%s/Extra%d.swift", top, i), fmt.Sprintf("func extra%d() -> Int { %[1]d }\n", i)))
	}
	must(t, w.Write(low+"/Level.h", "#define LEVEL 1\n"))
	must(t, w.Write(top+"/Level.m", "#import \"Level.h\"\nint level(void) { return LEVEL + EXTRA; }\n"))
	must(t, w.Write(top+"/Prefix.pch", "#ifndef EXTRA\n#define EXTRA 0\n#endif\n"))
	must(t, w.Write("Side/Side.swift", "public func side() -> Int { 1 }\n"))
	must(t, w.Write("Gone/Gone.swift", "public func gone() -> Int { 1 }\n"))
	must(t, w.Write(top+"/UsesGone.swift", "import Gone\nlet fromGone = gone()\n"))
	must(t, w.Write(low+"/Old.h", "enum { old };\n"))
	must(t, w.Write(low+"/Spare.h", "enum { spare };\n"))
	must(t, w.Write(top+"/Probe.m", fmt.Sprintf("#if __has_include(<%s/Spare.h>)\nint hasSpare;\n#endif\n#if __has_include(<%[1]s/New.h>)\nint hasNew;\n#endif\n", low)))
	succeed(t, w.Run(gazelleBinary))
	succeed(t, w.Bazel(build...))

	shell := func(script string) func() { return func() { succeed(t, w.Run("sh", "-c", script, low, top)) } }
	edits := map[string]func(){
		"macro":           shell(`echo '#define LEVEL 2' >$0/Level.h`),
		"define":          shell(`sed -i 's/^    name = .*/&\n    defines = ["EXTRA=5", "NS_BLOCK_ASSERTIONS"],/' $0/BUILD.bazel`),
		"shadow":          shell(`mkdir $1/Own && echo '#define LEVEL 3' >$1/Own/Level.h`),
		"delete":          shell(`rm $1/Extra3.swift`),
		"rename":          shell(`mv $1/Extra4.swift $1/Moved.swift && mv $0/$0Class1.m $0/Moved.m`),
		"new dep":         shell(`printf 'import Side\nlet fromSide = side()\n' >>$1/Extra5.swift`),
		"body":            shell(`sed -i 's/{ 6 }/{\n  struct Local {}\n  return 60\n}/' $1/Extra6.swift`),
		"signature":       shell(`sed -i 's/-> Int/-> Double/' $1/Extra7.swift && echo 'func caller() { _ = extra7() }' >>$1/Extra0.swift`),
		"drop dep":        shell(`echo 'let fromGone = 0' >$1/UsesGone.swift`),
		"delete a header": shell(`rm $0/Spare.h`),
		"rename a header": shell(`mv $0/Old.h $0/New.h`),
	}
	for _, edit := range code.Edits() {
		edits[edit.Name] = func() { must(t, w.Write(edit.File, code.Apply(edit, 2))) }
	}
	names := slices.Sorted(maps.Keys(edits))
	code.Rand.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	for _, name := range names {
		t.Log(name)
		edits[name]()
		succeed(t, w.Run(gazelleBinary))
		equalsCleanBuild(t, w)
	}
}

var compiling = regexp.MustCompile(`\[action '((?:Compiling|Precompiling|Emitting) [^']*)'`)

func TestABodyEditCompilesOnlyItsModulesSwift(t *testing.T) {
	w := use(t)
	code := writeCodebase(t, w, codebase.Shape{Seed: 13, Modules: 3, Classes: 6, SwiftFiles: 4})
	succeed(t, w.Bazel(build...))
	edits := code.Edits()
	edit := edits[slices.IndexFunc(edits, func(e codebase.Edit) bool { return e.Name == "swift_body_edit" })]
	must(t, w.Write(edit.File, code.Apply(edit, 2)))
	result := w.Bazel(append(build, "--subcommands")...)
	succeed(t, result)
	if ran := compiling.FindAllStringSubmatch(result.Stderr, -1); len(ran) != 1 || ran[0][1] != "Compiling Swift module "+filepath.Dir(edit.File) {
		t.Errorf("after an edit to %s, Bazel ran %q", edit.File, ran)
	}
}

func TestInterruptedBuilds(t *testing.T) {
	w := use(t)
	code := writeCodebase(t, w, codebase.Shape{Seed: 11, Modules: 2, Classes: 6, SwiftFiles: 1})
	succeed(t, w.Bazel(build...))
	removeOutputs(t, w)
	start := time.Now()
	succeed(t, w.Bazel(build...))
	whole, want, interrupted := time.Since(start), outputs(t, w, nil), 0
	for attempt := 0; interrupted < 20; attempt++ {
		if attempt == 100 {
			t.Fatalf("only %d builds were interrupted", interrupted)
		}
		removeOutputs(t, w)
		command := w.Command(workspace.Dev(), append([]string{"bazel"}, build...)...)
		must(t, command.Start())
		time.Sleep(time.Duration(code.Rand.Float64() * float64(whole)))
		command.Process.Signal(os.Interrupt)
		if command.Wait() != nil {
			interrupted++
		}
		succeed(t, w.Bazel(build...))
		sameOutputs(t, outputs(t, w, nil), want)
	}
}

func TestTheRebuildReportIsExact(t *testing.T) {
	w := use(t)
	writeCodebase(t, w, codebase.Shape{Seed: 5, Modules: 5, Classes: 6, SwiftFiles: 1})
	must(t, w.Write("App/Modular.m", "@import Mod1;\n"))
	succeed(t, w.Run(gazelleBinary))
	var report struct {
		Headers []struct {
			Header   string
			Compiles int
			Swift    int `json:"swift_actions"`
		}
	}
	must(t, json.Unmarshal([]byte(succeed(t, w.Run(inspectBinary, "rebuilds", "--json", testbed, "//App"))), &report))
	succeed(t, w.Bazel(build...))
	for row := range slices.Chunk(report.Headers, 7) {
		appendTo(t, w, row[0].Header, "// A comment.\n")
		log := filepath.Join(t.TempDir(), "log.json")
		succeed(t, w.Bazel(append(build, "--execution_log_json_file="+log)...))
		text, err := os.ReadFile(log)
		must(t, err)
		compiles, swift := strings.Count(string(text), `"mnemonic": "MixedClangCompile"`), strings.Count(string(text), `"mnemonic": "MixedSwift`)
		if compiles != row[0].Compiles || swift > row[0].Swift {
			t.Errorf("%+v, and Bazel ran %d and %d", row[0], compiles, swift)
		}
	}
}
