package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"rules_swift_objc/tests/workspace"
)

func twoModules(t *testing.T) *workspace.Workspace {
	return newTree(t, txtar.Parse([]byte(`
-- Kit/Kit.h --
#import <Kit/Shown.h>
-- Kit/Shown.h --
-- Kit/Extra.h --
-- App/main.m --
#import <Kit/Extra.h>
int main(void) {}
`)).Files)
}

func holds(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func TestDiffWritesNothing(t *testing.T) {
	w := twoModules(t)
	result := gazelleIn(w, "-mode=diff")
	if holds(t, result.Stdout, "+mixed_binary("); result.Err == nil || buildFiles(t, w) != "" {
		t.Error("it succeeded, or wrote a file")
	}
}

func TestStrictFailsOnAProblem(t *testing.T) {
	w := twoModules(t)
	must(t, w.Write("App/Lost.swift", "import Nowhere\n"))
	result := gazelleIn(w, "-strict")
	if holds(t, result.Stderr, "App/Lost.swift:1: Nowhere"); result.Err == nil || buildFiles(t, w) != "" {
		t.Error("it succeeded, or wrote a file")
	}
}

func TestOneFolder(t *testing.T) {
	w := twoModules(t)
	must(t, gazelleIn(w, "App").Check())
	got := buildFiles(t, w)
	if holds(t, got, `deps = ["//Kit"]`); strings.Contains(got, "== Kit") {
		t.Errorf("it wrote another folder:\n%s", got)
	}
}

func TestLazyIndexingReadsNoOtherSource(t *testing.T) {
	w := twoModules(t)
	must(t, gazelleIn(w).Check())
	before := buildFiles(t, w)
	must(t, w.Write("Kit/Shown.h", "/* Reading this would be reported."))
	must(t, os.Remove(filepath.Join(w.Dir, "App/BUILD.bazel")))
	if result := gazelleIn(w, "-index=lazy", "App"); result.Stderr != "" || buildFiles(t, w) != before {
		t.Errorf("%s%s", result.Stderr, buildFiles(t, w))
	}
	// Extra.h is public only because of App, which this run does not read.
	must(t, w.Write("Kit/Shown.h", ""))
	if must(t, gazelleIn(w, "-index=lazy", "Kit").Check()); buildFiles(t, w) != before {
		t.Error(buildFiles(t, w))
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const text = "// caf\xe9\n#if 0\n#import <Never/Never.h>\n#endif\n#import \\\n<Kit/Extra.h>\nint main(void) {}\n"
	var want string
	for _, saved := range []string{text, "\xef\xbb\xbf" + text, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r")} {
		w := twoModules(t)
		must(t, w.Write("App/main.m", saved))
		got := gazelleIn(w).Stderr + buildFiles(t, w)
		if holds(t, got, `deps = ["//Kit"]`); want != "" && got != want {
			t.Errorf("for %q:\n%s", saved, got)
		}
		want = got
	}
}

func TestUnreadableFilesAreReported(t *testing.T) {
	w := twoModules(t)
	must(t, w.Write("Kit/Wide.swift", "\xff\xfei\x00"))
	// Root can read a file of any mode, and nobody can read a folder as a file.
	must(t, os.Symlink("../App", filepath.Join(w.Dir, "Kit/Folder.m")))
	result := gazelleIn(w)
	must(t, result.Check())
	holds(t, result.Stderr, "Kit/Wide.swift: saved as UTF-16", "Kit/Folder.m: cannot be read")
	holds(t, buildFiles(t, w), `deps = ["//Kit"]`)
}

func TestOneDirectiveSwitchesToTheBridge(t *testing.T) {
	w := twoModules(t)
	for _, step := range [][2]string{{"false", "@rules_swift_objc//rules"}, {"true", "@rules_swift_objc_bridge//"}} {
		must(t, w.Write("BUILD.bazel", "# gazelle:mixed_bridge "+step[0]+"\n"))
		must(t, gazelleIn(w).Check())
		text, _ := os.ReadFile(filepath.Join(w.Dir, "Kit/BUILD.bazel"))
		if holds(t, string(text), `load("`+step[1]+`:defs.bzl", "mixed_library")`); strings.Count(string(text), "load(") != 1 {
			t.Errorf("it has another load:\n%s", text)
		}
	}
}

func TestARenamedTargetOrFolderKeepsItsImporters(t *testing.T) {
	for rename, want := range map[string][2]string{
		`sed -i 's/"Kit"/"kit_lib"/' Kit/BUILD.bazel`:        {`module_name = "Kit"`, `"//Kit:kit_lib"`},
		`mv Kit Tools && sed -i s/Kit/Tools/ App/main.swift`: {`module_name = "Tools"`, `"//Tools:Kit"`},
	} {
		w := newTree(t, txtar.Parse([]byte("-- Kit/A.swift --\n-- App/main.swift --\nimport Kit\n")).Files)
		must(t, gazelleIn(w).Check())
		must(t, w.Run("sh", "-c", rename).Check())
		must(t, gazelleIn(w, "-strict").Check())
		holds(t, buildFiles(t, w), want[:]...)
		must(t, gazelleIn(w, "-mode=diff").Check())
	}
}
