package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"rules_swift_objc/tests/workspace"
)

// TestScripts runs each file of testdata/scripts in the shared workspace. Beside testscript's own
// commands they have those below, $TESTBED for the flag, and $CHECKOUT.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:   "testdata/scripts",
		Setup: setUpScript,
		// The only condition, [sysroot], holds where the sysroot is not the whole machine.
		Condition: func(string) (bool, error) { return os.Getenv("SWIFT_SYSROOT") != "", nil },
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"bazel":   program(func(args []string) workspace.Result { return shared.Bazel(args...) }),
			"gazelle": program(func(args []string) workspace.Result { return shared.Run(gazelleBinary, args...) }),
			"sh": program(func(args []string) workspace.Result {
				return shared.Run("bash", slices.Concat([]string{"-euc"}, args)...)
			}),
			"inspect":       program(func(args []string) workspace.Result { return shared.Run(inspectBinary, args...) }),
			"example":       func(ts *testscript.TestScript, _ bool, args []string) { ts.Check(shared.CopyExample(args[0])) },
			"definition":    definition,
			"append":        appendLine,
			"replace":       replaceText,
			"apply-fix":     applyFix,
			"without-cache": withoutCache,
		},
	})
}

func setUpScript(env *testscript.Env) error {
	sharedLock.Lock()
	env.Defer(sharedLock.Unlock)
	if err := shared.Reset(); err != nil {
		return err
	}
	env.Cd = shared.Dir
	env.Setenv("TESTBED", testbed)
	env.Setenv("CHECKOUT", workspace.Checkout())
	return shared.Run("cp", "-R", env.WorkDir+"/.", ".").Check()
}

func program(run func([]string) workspace.Result) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, mustFail bool, args []string) {
		result := run(args)
		fmt.Fprint(ts.Stdout(), result.Stdout)
		fmt.Fprint(ts.Stderr(), result.Stderr)
		if mustFail != (result.Err != nil) {
			ts.Fatalf("unexpected outcome: %v", result.Err)
		}
	}
}

// append FILE LINE
func appendLine(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(ts.ReadFile(args[0])+args[1]+"\n"), 0o644))
}

// replace FILE OLD NEW
func replaceText(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, args[1], args[2])), 0o644))
}

// without-cache is for a script that checks which actions run, or what they leave behind. With the
// workspace's --remote_download_outputs=all, Bazel 7 repeats each compile that a cache answered.
func withoutCache(ts *testscript.TestScript, _ bool, _ []string) {
	appendLine(ts, false, []string{".bazelrc", "build --disk_cache="})
}

var suggestion = regexp.MustCompile(`(?m)^\s*(buildozer .*)$`)

// apply-fix runs each buildozer command that the last command printed, as a user would paste it.
func applyFix(ts *testscript.TestScript, _ bool, _ []string) {
	commands := suggestion.FindAllStringSubmatch(ts.ReadFile("stderr"), -1)
	if len(commands) == 0 {
		ts.Fatalf("no fix was suggested")
	}
	tool := exec.Command("go", "tool", "-n", "buildozer")
	tool.Dir = workspace.Checkout()
	buildozer, err := tool.Output()
	ts.Check(err)
	for _, command := range commands {
		const unchanged = "3"
		ts.Check(shared.Run("bash", "-c", `PATH=$0:$PATH; `+command[1]+` || [ $? = `+unchanged+` ]`, filepath.Dir(strings.TrimSpace(string(buildozer)))).Check())
	}
}
