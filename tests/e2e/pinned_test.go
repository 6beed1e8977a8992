package e2e

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"rules_swift_objc/tests/workspace"
)

var offeredHash = regexp.MustCompile(`set (\w+_sha256 = "\w+")`)

// pin declares a toolchain as a user would: without hashes, and then with those that the errors give.
func pin(t *testing.T, w *workspace.Workspace, attributes, register string, flags ...string) {
	module, err := os.ReadFile(filepath.Join(w.Dir, "MODULE.bazel"))
	must(t, err)
	for _, what := range []string{"swift", "sdk", ""} {
		must(t, w.Write("MODULE.bazel", fmt.Sprintf(`%s
bazel_dep(name = "platforms", version = "1.0.0")
toolchains = use_extension("@rules_swift_objc//rules:extensions.bzl", "mixed_toolchains")
toolchains.pinned(name = "pinned", %s)
use_repo(toolchains, "pinned")
register_toolchains("@pinned//:%s")
`, module, attributes, register)))
		if what == "" {
			return
		}
		refused := w.Bazel(append([]string{"build", "--nobuild", "//App"}, flags...)...)
		offered := offeredHash.FindStringSubmatch(refused.Stderr)
		if refused.Err == nil || offered == nil {
			t.Fatalf("%s was not refused without its hash:\n%s", what, refused.Stderr)
		}
		attributes += ", " + offered[1]
	}
}

const pinnedProgram = `
-- Sum/BUILD.bazel --
cc_library(name = "Sum", srcs = ["sum.cc"], hdrs = ["sum.h"], aspect_hints = ["@rules_swift_objc//rules:module"], visibility = ["//visibility:public"])
-- Sum/sum.h --
#include <stdint.h>
#ifdef __cplusplus
extern "C"
#endif
const char *compiler(void);
-- Sum/sum.cc --
#include <string>
#include "sum.h"
const char *compiler() { static std::string name = __clang_version__; return name.c_str(); }
-- App/own.h --
const char *own(void);
-- App/own.c --
#include <stdio.h>
const char *own(void) { return __clang_version__; }
-- Local/local.c --
#include <local/answer.h>
int answer(void) { return ANSWER; }
-- App/main.swift --
import Foundation
import Sum
print(String(cString: compiler()) == String(cString: own()), Data("héllo".utf8).count)
`

// The sysroot holds what a C and C++ link needs, since the whole of one takes long to hash.
const packSysroot = `cd "$0" && tar cf "$1" --ignore-failed-read usr/include usr/lib/linux usr/lib/gcc/*/*/{crt*.o,libgcc*,libstdc++.so} lib lib64 usr/lib64 \
  usr/lib/*-linux-gnu/{*crt*.o,ld-linux*,lib{c,m,mvec,dl,rt,pthread,util,gcc_s,stdc++}{,_nonshared}.{a,so*}} 2>/dev/null`

// A sysroot that was copied from a machine holds links to what was left behind.
const addToSysroot = `cd "$0" && mkdir -p usr/include/local && echo '#define ANSWER 42' >usr/include/local/answer.h &&
  ln -s missing.h usr/include/broken.h && tar rf "$1" usr/include/local usr/include/broken.h`

func TestPinnedToolchainIsHermetic(t *testing.T) {
	w := use(t)
	must(t, w.Unpack(".", txtar.Parse([]byte(pinnedProgram)).Files))
	succeed(t, w.Run(gazelleBinary))
	sysroot, archive := cmp.Or(os.Getenv("SWIFT_SYSROOT"), "/"), filepath.Join(t.TempDir(), "sysroot.tar")
	succeed(t, w.Run("bash", "-c", packSysroot, sysroot, archive))
	succeed(t, w.Run("bash", "-c", addToSysroot, t.TempDir(), archive))
	libraries := filepath.Join(sysroot, "usr/lib/x86_64-linux-gnu")
	pin(t, w, fmt.Sprintf(`swift = %q, sdk = %q, dynamic_linker = %q, library_path = %q`, toolchainFolder(), "file://"+archive, libraries+"/ld-linux-x86-64.so.2", libraries), "all")

	// The builder is built first, since Go's own tools are not what is tested.
	if first := w.Bazel("build", "//App"); first.Err != nil || strings.Contains(first.Stderr, "is a directory") {
		t.Fatal(first.Stderr)
	}
	removeOutputs(t, w)
	flags := []string{"--disk_cache=", "--spawn_strategy=sandboxed", "--experimental_use_hermetic_linux_sandbox", "--nosandbox_default_allow_network",
		"--sandbox_add_mount_pair=/proc", "--sandbox_add_mount_pair=" + libraries}
	if sysroot == "/" {
		flags = append(flags, "--sandbox_add_mount_pair=/lib64", "--sandbox_add_mount_pair=/lib/x86_64-linux-gnu")
	}
	result := w.Bazel(append([]string{"run", "//App"}, flags...)...)
	if got := succeed(t, result); got != "true 6\n" {
		t.Errorf("it printed %q", got)
	}
	if actions := succeed(t, w.Bazel("aquery", "--include_param_files", `mnemonic("Mixed.*|CppCompile", deps(//App))`)); strings.Contains(actions, toolchainFolder()) {
		t.Error("an action names the toolchain's folder")
	}
	checkEditInSDKFolder(t, w)
}

// A compile gets the header in a folder, which Bazel does not look into.
func checkEditInSDKFolder(t *testing.T, w *workspace.Workspace) {
	succeed(t, w.Bazel("build", "//Local", "--disk_cache="+t.TempDir()))
	if actions := succeed(t, w.Bazel("aquery", "mnemonic(MixedClangCompile, //Local)")); strings.Contains(actions, "answer.h") {
		t.Error("the SDK's header is an input by itself")
	}
	outputBase := strings.TrimSpace(succeed(t, w.Bazel("info", "output_base")))
	succeed(t, w.Run("sh", "-c", `echo '#error edited' | tee "$0"/external/*pinned*/sdk/usr/include/local/answer.h`, outputBase))
	if again := w.Bazel("build", "//Local"); !strings.Contains(again.Stderr, "error: edited") {
		t.Errorf("the edit went unseen:\n%s", again.Stderr)
	}
}
