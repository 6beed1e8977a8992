package e2e

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"rules_swift_objc/tests/workspace"
)

// A testCase is a tree with no BUILD files. Its comment holds `platform:`, and `run:` or `fail:`.
type testCase struct {
	name, want string
	settings   map[string]string
	files      []txtar.File
}

var setting = regexp.MustCompile(`(?m)^(platform|run|fail): (.*)$`)

func readCases(t *testing.T, platform string) (cases []testCase) {
	names, _ := filepath.Glob("testdata/cases/*.txtar")
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		must(t, err)
		c := testCase{strings.TrimSuffix(filepath.Base(name), ".txtar"), string(archive.Files[0].Data), map[string]string{}, archive.Files[1:]}
		for _, match := range setting.FindAllStringSubmatch(string(archive.Comment), -1) {
			c.settings[match[1]] = match[2]
		}
		if c.settings["platform"] == platform {
			cases = append(cases, c)
		}
	}
	if len(cases) == 0 {
		t.Fatalf("no case for %s", platform)
	}
	return cases
}

func (c testCase) generate(t *testing.T) (*workspace.Workspace, workspace.Result) {
	w := use(t)
	must(t, w.Unpack(".", c.files))
	return w, w.Run(gazelleBinary)
}

var warning = regexp.MustCompile(`(?i)warning:.*|INFO: From .*`)

// Changing a flag between builds makes Bazel itself warn.
const flagsChanged = "discarding analysis cache"

func (c testCase) run(t *testing.T, w *workspace.Workspace, flags ...string) {
	t.Helper()
	result := w.Bazel(append([]string{"run", c.settings["run"]}, flags...)...)
	if got := succeed(t, result); got != c.want {
		t.Errorf("with %v it printed:\n%swant:\n%s", flags, got, c.want)
	}
	for _, line := range warning.FindAllString(result.Stderr, -1) {
		if !strings.Contains(line, flagsChanged) {
			t.Fatalf("the build warned:\n%s", result.Stderr)
		}
	}
}

var platformFlags = map[string]string{"host": "--platforms=", "testbed": testbed}

func TestCases(t *testing.T) {
	for platform, flag := range platformFlags {
		for _, c := range readCases(t, platform) {
			t.Run(c.name, func(t *testing.T) {
				w, generated := c.generate(t)
				if pattern := c.settings["fail"]; pattern != "" {
					built := w.Bazel("build", flag, pattern)
					if built.Err == nil {
						t.Fatal("the build succeeded")
					}
					for line := range strings.Lines(c.want) {
						if output := generated.Stderr + built.Stderr; !strings.Contains(output, strings.TrimSpace(line)) {
							t.Errorf("%q is not in:\n%s", line, output)
						}
					}
					return
				}
				if succeed(t, generated); generated.Stderr != "" {
					t.Errorf("Gazelle warned:\n%s", generated.Stderr)
				}
				c.run(t, w, flag)
				// Each action runs again, with the outputs of the first build lying around it.
				for _, file := range c.files {
					must(t, w.Write(file.Name, string(file.Data)+"// Edited.\n"))
				}
				c.run(t, w, flag, "--spawn_strategy=local", "--disk_cache=")
			})
		}
		for _, c := range readCases(t, platform) {
			if c.settings["run"] != "" {
				t.Run(c.name+"/opt", func(t *testing.T) {
					w, _ := c.generate(t)
					c.run(t, w, flag, "--compilation_mode=opt", "--spawn_strategy=sandboxed")
				})
			}
		}
	}
}
