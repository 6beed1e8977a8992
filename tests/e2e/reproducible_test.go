package e2e

import (
	"crypto/sha256"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rules_swift_objc/tests/workspace"
	"rules_swift_objc/tools/bench/codebase"
)

// outputs returns the hash of each file that the targets of the main repository have made.
func outputs(t *testing.T, w *workspace.Workspace, check func(name string, data []byte)) map[string][32]byte {
	hashes := map[string][32]byte{}
	files := os.DirFS(filepath.Join(w.Dir, "bazel-bin"))
	must(t, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		// Bazel's own manifests name the build's folder.
		if err != nil || entry.Type()&(fs.ModeDir|fs.ModeSymlink) != 0 || strings.Contains(name, ".runfiles") || strings.HasSuffix(name, ".params") {
			return err
		}
		data, err := fs.ReadFile(files, name)
		if hashes[name] = sha256.Sum256(data); check != nil {
			check(name, data)
		}
		return err
	}))
	return hashes
}

// removeOutputs is `bazel clean` for each mode's default configuration, and keeps the builder.
func removeOutputs(t *testing.T, w *workspace.Workspace) {
	succeed(t, w.Run("sh", "-c", `for out in bazel-out/*-fastbuild/bin bazel-out/*-dbg/bin bazel-out/*-opt/bin; do [ ! -d "$out" ] || { chmod -R u+w "$out" && rm -rf "$out"/*; }; done`))
}

// sameOutputs reports each file of a clean build that the other build has differently.
func sameOutputs(t *testing.T, other, clean map[string][32]byte) {
	t.Helper()
	differing := slices.DeleteFunc(slices.Sorted(maps.Keys(clean)), func(name string) bool { return other[name] == clean[name] })
	if len(differing) > 0 || len(clean) < 10 {
		t.Fatalf("of %d files, these differ: %s", len(clean), strings.Join(differing, "\n"))
	}
}

func writeCodebase(t *testing.T, w *workspace.Workspace, shape codebase.Shape) *codebase.Codebase {
	code := codebase.Generate(shape)
	for name, text := range code.Files {
		must(t, w.Write(name, text))
	}
	succeed(t, w.Run(gazelleBinary))
	return code
}

const packed = `
load("@rules_swift_objc//rules:defs.bzl", "mixed_framework")
mixed_framework(name = "Packed", library = "//Mod2", linkage = "dynamic")
`

var notFromCache = regexp.MustCompile(`\d+ (worker|local|linux-sandbox|processwrapper-sandbox)`)

func TestASecondCheckoutIsIdentical(t *testing.T) {
	first := use(t)
	second, err := workspace.New(filepath.Join(t.TempDir(), "another", "deeper"))
	must(t, err)
	defer second.Close()
	second.Env = []string{"TZ=Asia/Tokyo", "LC_ALL=C", "USER=somebody"}
	for _, w := range []*workspace.Workspace{first, second} {
		writeCodebase(t, w, codebase.Shape{Seed: 3, Modules: 3, Classes: 6, SwiftFiles: 1})
		for i := range 9 {
			must(t, w.Write("Mod2/Extra"+string(rune('A'+i))+".swift", "private func place() -> String { #filePath }\n"))
		}
		must(t, w.Write("Packed/BUILD.bazel", packed))
		succeed(t, w.Run(gazelleBinary))
		// This brings in the builder, which is not among the outputs compared.
		succeed(t, w.Bazel("build", testbed, "--output_groups=module_maps", "//Mod0"))
	}
	cache := "--disk_cache=" + t.TempDir()
	for _, flags := range [][]string{{testbed, "-c", "dbg"}, {testbed, "-c", "opt"}, {standin + "macos", "-c", "dbg"}} {
		build := func(w *workspace.Workspace, more ...string) workspace.Result {
			removeOutputs(t, w)
			result := w.Bazel(slices.Concat([]string{"build", "//App", "//Packed"}, flags, more)...)
			succeed(t, result)
			return result
		}
		build(first, cache)
		base := strings.TrimSpace(succeed(t, first.Bazel("info", "output_base")))
		want := outputs(t, first, func(name string, data []byte) {
			if strings.Contains(string(data), base) || strings.Contains(string(data), first.Dir) {
				t.Errorf("with %v, %s names the build's folder", flags, name)
			}
		})
		if cached := build(second, cache); notFromCache.MatchString(cached.Stderr) {
			t.Errorf("with %v, some actions missed the cache:\n%s", flags, cached.Stderr)
		}
		build(second, "--disk_cache=", "--spawn_strategy=sandboxed")
		t.Log(flags)
		sameOutputs(t, outputs(t, second, nil), want)
	}
}
