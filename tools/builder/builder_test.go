package main

import (
	"bytes"
	"context"
	"flag"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func init() { flag.Set("rapid.seed", "1") }

func TestDepfileGivesBackAnyName(t *testing.T) {
	escape := strings.NewReplacer(" ", `\ `, "#", `\#`, "$", "$$")
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOf(rapid.StringOfN(rapid.RuneFrom([]rune("a $#:é'")), 1, 8, -1)).Draw(t, "names")
		text := "x:"
		for _, name := range names {
			text += rapid.SampledFrom([]string{" ", " \\\n  "}).Draw(t, "gap") + escape.Replace(name)
		}
		if got := parseDepfile(text + "\n"); !slices.Equal(got, names) {
			t.Fatalf("got %q from %q", got, text)
		}
	})
}

// FuzzReaders covers what the builder reads from compilers, from Bazel and from prebuilt archives.
func FuzzReaders(f *testing.F) {
	f.Add([]byte("x: a\\ b $$c \\\n d\n. a.h\n.. b.h\n"))
	f.Add([]byte("!<arch>\nname/           0           0     0     644     2         `\nab"))
	f.Add([]byte("\x0a\x01a\x18\x01"))
	f.Add([]byte(modulesTest + "\n@import A.B;\n#else\n#import <A/B.h>\n#endif\n@interface C : B\n- (void)m;\n@end\n#endif\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		parseDepfile(string(data))
		decodeRequest(data)
		members(data)
		block, _ := splitHeader(strings.Split(string(data), "\n"), "A")
		outlineOf(block, besideOutline(block.after, "A"))
		c := &compiler{}
		diagnostics, tree := cutIncludeTree(data)
		c.includeTree = tree
		if c.includes("a.c"); len(diagnostics)+len(strings.Join(tree, "")) > len(data) {
			t.Error("the output grew")
		}
	})
}

func runWithCompiler(ctx context.Context, t *testing.T, script string) (code int, log string) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("compiler", []byte("#!/bin/sh\n"+script), 0o755); err != nil {
		t.Fatal(err)
	}
	var output bytes.Buffer
	code = perform(ctx, []string{"clang", "-label=//a:b", "-compiler=./compiler", "-source=a.c", "-output=a.o"}, &output)
	return code, output.String()
}

func TestFaultsArePassedOn(t *testing.T) {
	for script, want := range map[string]struct {
		code int
		log  string
	}{
		"echo first >&2; echo second; echo third >&2; exit 7": {7, "first\nsecond\nthird\n"},
		"kill -9 $$": {137, "error: //a:b: the compiler was ended by signal 9 (killed)\n"},
	} {
		if code, log := runWithCompiler(t.Context(), t, script); code != want.code || log != want.log {
			t.Errorf("%s: got %d and %q", script, code, log)
		}
	}
}

func TestAnInterruptReachesTheCompiler(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		for _, err := os.Stat("started"); err != nil; _, err = os.Stat("started") {
			time.Sleep(10 * time.Millisecond)
		}
		cancel()
	}()
	if code, log := runWithCompiler(ctx, t, "trap 'echo told; exit 9' TERM; touch started; while :; do sleep 0.01; done"); code != 9 || log != "told\n" {
		t.Errorf("got %d and %q", code, log)
	}
}

func TestAFullDiskFailsTheAction(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Symlink("/dev/full", path.Join(".", "M.modulemap")); err != nil {
		t.Fatal(err)
	}
	var log bytes.Buffer
	if code := perform(t.Context(), []string{"module-map", "-module=M", "-output=M.modulemap"}, &log); code == 0 {
		t.Errorf("it succeeded: %s", &log)
	}
}
