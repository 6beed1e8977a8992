package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"rules_swift_objc/tests/workspace"
)

const quickstartOutput = "Swift asks Objective-C: 20 °C\nObjective-C asks Swift: 68 °F\nHeating: on\n"

// readmeBlock returns the README's fenced block that holds a text.
func readmeBlock(t *testing.T, holds string) string {
	readme, err := os.ReadFile(filepath.Join(workspace.Checkout(), "README.md"))
	must(t, err)
	for _, block := range regexp.MustCompile("(?ms)^```\\w*\n(.*?)^```").FindAllStringSubmatch(string(readme), -1) {
		if strings.Contains(block[1], holds) {
			return block[1]
		}
	}
	t.Fatalf("no block of the README holds %q", holds)
	return ""
}

// A user's module, written from the README's blocks, takes the rules as they are committed.
func TestTheReadmeWorksWithEachOverride(t *testing.T) {
	checkout := &workspace.Workspace{Dir: workspace.Checkout()}
	archive, integrity, _ := strings.Cut(strings.TrimSpace(succeed(t, checkout.Run(workspace.Dev(), "release", t.TempDir()))), " sha256-")
	commit := strings.TrimSpace(succeed(t, checkout.Run("git", "rev-parse", "HEAD")))
	for name, attributes := range map[string]string{
		"archive_override": fmt.Sprintf("urls = [%q], integrity = %q, strip_prefix = %q", "file://"+archive, "sha256-"+integrity, strings.TrimSuffix(filepath.Base(archive), ".tar.gz")),
		"git_override":     fmt.Sprintf("remote = %q, commit = %q", "file://"+checkout.Dir, commit),
	} {
		t.Run(name, func(t *testing.T) {
			w := use(t)
			must(t, w.CopyExample("quickstart"))
			dependencies, _, _ := strings.Cut(readmeBlock(t, "bazel_dep"), "local_path_override")
			must(t, w.Write("MODULE.bazel", fmt.Sprintf(`%s%s(module_name = "rules_swift_objc", %s)`, dependencies, name, attributes)))
			must(t, w.Write("BUILD.bazel", readmeBlock(t, "gazelle(")))
			script := `rm -f */BUILD.bazel; bazel() { "$BAZEL" "$@"; }` + "\n" + readmeBlock(t, "bazel run //:gazelle")
			if got := succeed(t, w.Run("bash", "-euc", script)); got != quickstartOutput {
				t.Errorf("it printed %q", got)
			}
			if written := succeed(t, w.Run("cat", "Thermostat/BUILD.bazel")); !strings.Contains(written, readmeBlock(t, "mixed_library(")) {
				t.Errorf("Gazelle wrote:\n%s", written)
			}
			if found := succeed(t, w.Bazel("cquery", testbed, `filter("gazelle//(cmd|language|rule)", deps(//App))`)); found != "" {
				t.Errorf("a program depends on Gazelle:\n%s", found)
			}
		})
	}
}
