package e2e

import (
	"debug/macho"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rules_swift_objc/tests/workspace"
)

const standin = "--platforms=@rules_swift_objc//rules/platforms:standin_"

type machO struct {
	cpu               macho.Cpu
	platform, minimum uint32
	libraries         []string
	symbols           []string
	categories        bool
}

func readMachO(t *testing.T, name string) (m machO) {
	const buildVersionCommand = 0x32
	file, err := macho.Open(name)
	must(t, err)
	defer file.Close()
	for _, load := range file.Loads {
		if raw := load.Raw(); file.ByteOrder.Uint32(raw) == buildVersionCommand {
			m.platform, m.minimum = file.ByteOrder.Uint32(raw[8:]), file.ByteOrder.Uint32(raw[12:])>>16
		}
	}
	for _, symbol := range file.Symtab.Syms {
		if symbol.Sect != 0 {
			m.symbols = append(m.symbols, symbol.Name)
		}
	}
	m.cpu, m.categories = file.Cpu, file.Section("__objc_catlist") != nil
	m.libraries, _ = file.ImportedLibraries()
	return m
}

var implementation = regexp.MustCompile(`@implementation (\w+)( \()?|@objc (?:public )?class (\w+):`)

func TestCasesOnTheStandIn(t *testing.T) {
	for name, want := range map[string]machO{"macos": {cpu: macho.CpuAmd64, platform: 1, minimum: 13}, "ios": {cpu: macho.CpuArm64, platform: 2, minimum: 15}} {
		for _, c := range readCases(t, "testbed") {
			if c.settings["run"] == "" {
				continue
			}
			t.Run(name+"/"+c.name, func(t *testing.T) {
				w, _ := c.generate(t)
				succeed(t, w.Bazel("build", standin+name, "--ios_minimum_os=15.0", "//App"))
				got := readMachO(t, filepath.Join(w.Dir, "bazel-bin/App/App"))
				if got.cpu != want.cpu || got.platform != want.platform || got.minimum != want.minimum {
					t.Errorf("it is for %v, platform %d, version %d", got.cpu, got.platform, got.minimum)
				}
				libraries := []string{"/usr/lib/libSystem.dylib", "/usr/lib/libobjc.dylib", "/System/Library/Frameworks/Foundation.framework/Foundation"}
				for _, file := range c.files {
					if filepath.Ext(file.Name) == ".swift" {
						libraries = append(libraries, "/usr/lib/swift/libswiftCore.dylib")
					}
					for _, match := range implementation.FindAllStringSubmatch(string(file.Data), -1) {
						isClass := func(symbol string) bool {
							return strings.HasPrefix(symbol, "_OBJC_CLASS_$_") && strings.HasSuffix(symbol, match[1]+match[3])
						}
						if match[2] == "" && !slices.ContainsFunc(got.symbols, isClass) || match[2] != "" && !got.categories {
							t.Errorf("it lacks %s", match[0])
						}
					}
				}
				for _, library := range libraries {
					if !slices.Contains(got.libraries, library) {
						t.Errorf("%s is not among %v", library, got.libraries)
					}
				}
			})
		}
	}
}

// standInXcode returns the folder that holds the stand-in's xcrun and Xcode.app.
func standInXcode(t *testing.T, w *workspace.Workspace) string {
	succeed(t, w.Bazel("build", "--nobuild", standin+"macos", "@rules_swift_objc//rules/private/support:SwiftCompilerPlugin"))
	return externalRepository(t, w, "standin_macos")
}

func externalRepository(t *testing.T, w *workspace.Workspace, name string) string {
	found, _ := filepath.Glob(filepath.Join(strings.TrimSpace(succeed(t, w.Bazel("info", "output_base"))), "external/rules_swift_objc*mixed_toolchains?"+name))
	if len(found) != 1 {
		t.Fatalf("%s was not fetched", name)
	}
	return found[0]
}

func appendTo(t *testing.T, w *workspace.Workspace, name, text string) {
	old, _ := os.ReadFile(filepath.Join(w.Dir, name))
	must(t, w.Write(name, string(old)+text))
}

const macSDK = "Xcode.app/Contents/Developer/Platforms/MacOSX.platform/Developer/SDKs/MacOSX.sdk"

const macPlatform = `
platform(name = "mac", constraint_values = ["@rules_swift_objc//rules/platforms:macos", "@platforms//cpu:x86_64"])
`

// pinMacSDK pins the host's compiler with an SDK, for the platform //:mac.
func pinMacSDK(t *testing.T, w *workspace.Workspace, sdk, register string) {
	appendTo(t, w, "BUILD.bazel", macPlatform)
	pin(t, w, fmt.Sprintf(`swift = %q, sdk = %q, targets = ["macos_x86_64"]`, toolchainFolder(), sdk), register, "--platforms=//:mac")
}

func TestOnlyImportedFrameworksArePrecompiled(t *testing.T) {
	w := use(t)
	sdk := &workspace.Workspace{Dir: filepath.Join(t.TempDir(), "MacOSX.sdk")}
	succeed(t, w.Run("cp", "-RL", filepath.Join(standInXcode(t, w), macSDK), sdk.Dir))
	for i := 1; i <= 200; i++ {
		folder := fmt.Sprintf("System/Library/Frameworks/Kit%d.framework/", i)
		must(t, sdk.Write(folder+"Modules/module.modulemap", fmt.Sprintf("framework module Kit%d { umbrella header \"Kit%[1]d.h\" export * }", i)))
		must(t, sdk.Write(fmt.Sprintf("%sHeaders/Kit%d.h", folder, i), fmt.Sprintf("#import <Kit%d/Kit%[1]d.h>\nenum { kit%d };\n", max(i/10, 1), i)))
	}
	must(t, w.Write("App/main.m", "@import Kit123;\n#import <Kit45/Kit45.h>\nint main(void) { return kit12 + kit4; }\n"))
	appendTo(t, w, "BUILD.bazel", "# gazelle:mixed_sdk_module Kit123\n# gazelle:mixed_sdk_module Kit45\n")
	succeed(t, w.Run(gazelleBinary))
	pinMacSDK(t, w, sdk.Dir, "all")
	built := w.Bazel("build", "--platforms=//:mac", "--subcommands", "//App")
	succeed(t, built)
	got := regexp.MustCompile(`Precompiling (Kit\d+)`).FindAllString(built.Stderr, -1)
	slices.Sort(got)
	if got := strings.ReplaceAll(strings.Join(slices.Compact(got), " "), "Precompiling ", ""); got != "Kit1 Kit12 Kit123 Kit4 Kit45" {
		t.Errorf("it precompiled %s", got)
	}

	// Apple links with its own C++ toolchain. Here the pinned one stands in, and compiles do not use it.
	t.Run("Xcode", func(t *testing.T) { testXcode(t, w) })
}

func testXcode(t *testing.T, w *workspace.Workspace) {
	xcode := t.TempDir()
	succeed(t, w.Run("sh", "-c", `cp -R "$0/xcrun" "$0/Xcode.app" "$1"`, standInXcode(t, w), xcode))
	succeed(t, w.Run("sed", "-i", `s/:all"/:pinned_macos_x86_64_cc"/`, "MODULE.bazel"))
	must(t, w.Write("Xcodes/BUILD.bazel", `
xcode_version(name = "16", version = "16.0.0.16A000")
xcode_version(name = "15", version = "15.4")
xcode_config(name = "Xcodes", default = "16", versions = ["15", "16"])`))
	must(t, w.Write("Kit/Kit.h", "#import <Widgets/Widgets.h>\n@interface Base : WGView\n@end\n"))
	must(t, w.Write("Kit/Kit.m", "#import \"Kit-Swift.h\"\n@implementation Base\n@end\n"))
	must(t, w.Write("Kit/Kit.swift", "@objc public class Sub: Base { @objc public let name = \"sub\" }\n"))
	must(t, w.Write("App/main.m", "#import <Kit/Kit-Swift.h>\nint main(void) { return [Sub new].width; }\n"))
	appendTo(t, w, "BUILD.bazel", "# gazelle:mixed_sdk_module Widgets\n")
	succeed(t, w.Run(gazelleBinary))
	flags := []string{"--platforms=//:mac", "--xcode_version_config=//Xcodes", "--macos_minimum_os=14.0", "-c", "dbg", "--repo_env=PATH=" + xcode + ":" + os.Getenv("PATH")}
	bazel := func(args ...string) workspace.Result { return w.Bazel(append(args, flags...)...) }

	actions := succeed(t, bazel("aquery", "--include_param_files", `mnemonic("Mixed.*|CppLink", deps(//App))`))
	for _, want := range []string{"__BAZEL_XCODE_SDKROOT__", "XCODE_VERSION_OVERRIDE=16.0.0.16A000", "APPLE_SDK_PLATFORM=MacOSX", "x86_64-apple-macos14.0", "-add_ast_path"} {
		if !strings.Contains(actions, want) {
			t.Errorf("no action has %s", want)
		}
	}
	if strings.Contains(actions, xcode) {
		t.Error("an action names Xcode's folder")
	}
	if result := bazel("build", "//Kit", "--xcode_version=15.4"); !strings.Contains(result.Stderr, "Bazel builds with Xcode 15.4, and only these were found: 16.0") {
		t.Error(result.Stderr)
	}

	// On a Mac, Bazel sets these variables itself.
	succeed(t, bazel("build", "//Kit", "--action_env=DEVELOPER_DIR="+xcode+"/Xcode.app/Contents/Developer", "--action_env=SDKROOT="+filepath.Join(xcode, macSDK)))
	if got := readMachO(t, filepath.Join(w.Dir, "bazel-bin/Kit/Kit.mixed/Kit.swift.o")); got.platform != 1 || got.minimum != 14 {
		t.Errorf("it is for platform %d, version %d", got.platform, got.minimum)
	}
	if found := w.Run("grep", "-rlF", xcode, "bazel-bin/Kit/"); found.Stdout != "" {
		t.Errorf("these name Xcode's folder:\n%s", found.Stdout)
	}
}
