package main

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"rules_swift_objc/tests/workspace"
)

var rewrite = flag.Bool("update", false, "rewrite the `want` of each golden")

func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_GAZELLE") != "" {
		main()
		return
	}
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newTree(t *testing.T, files []txtar.File) *workspace.Workspace {
	w := &workspace.Workspace{Dir: t.TempDir(), Env: []string{"RUN_AS_GAZELLE=1"}}
	must(t, w.Write("MODULE.bazel", `module(name = "Project")`))
	must(t, w.Unpack(".", files))
	return w
}

func gazelleIn(w *workspace.Workspace, args ...string) workspace.Result {
	program, _ := os.Executable()
	return w.Run(program, args...)
}

// buildFiles returns the tree's BUILD files, less the lines that every one has.
func buildFiles(t *testing.T, w *workspace.Workspace) string {
	var all strings.Builder
	must(t, fs.WalkDir(os.DirFS(w.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && strings.HasPrefix(entry.Name(), "BUILD") {
			text, _ := os.ReadFile(filepath.Join(w.Dir, name))
			fmt.Fprintf(&all, "== %s\n", name)
			for line := range strings.Lines(string(text)) {
				if line != "\n" && !strings.HasPrefix(line, `load("@rules_swift_objc`) && line != "    visibility = [\"//visibility:public\"],\n" {
					all.WriteString(line)
				}
			}
		}
		return nil
	}))
	return all.String()
}

// Each golden is a tree, and as its last file what Gazelle prints and writes. tests/e2e builds those that say `build:`.
func TestGoldens(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.txtar")
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			must(t, err)
			want := &archive.Files[len(archive.Files)-1]
			w := newTree(t, archive.Files[:len(archive.Files)-1])
			first := gazelleIn(w)
			must(t, first.Check())
			got := first.Stderr + buildFiles(t, w)
			if *rewrite {
				want.Data = []byte(got)
				must(t, os.WriteFile(name, txtar.Format(archive), 0o644))
			}
			if diff := cmp.Diff(string(want.Data), got); diff != "" {
				t.Error(diff)
			}
			if second := gazelleIn(w, "-mode=diff"); second.Err != nil {
				t.Errorf("a second run changes:\n%s%s", second.Stdout, second.Stderr)
			}
		})
	}
}
