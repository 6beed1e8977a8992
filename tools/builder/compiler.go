package main

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"rules_swift_objc/internal/source"
)

// A compiler is what the verbs that run one have in common.
type compiler struct {
	*action
	program, output string
	// links put a toolchain from outside the build at a fixed relative path, which outputs may then name.
	links []pair
	// sdkIndex lists the SDK's modules.
	sdkIndex string
	// systemDirs hold the toolchain's and the SDK's files.
	systemDirs []string
	sdkFolders sdkFolders
	implicit   bool
	headers    headerView
	modules    moduleSet
	sources    []string
	// named holds the additional_compiler_inputs, which a compiler may read without saying so.
	named []string
	// stage is a key of stages, or "" for the real compile.
	stage string
	// importsAsC is set where Swift's importer reads headers without C++ interop.
	importsAsC bool
	// includeTree is what the last run printed because of includeTreeFlags.
	includeTree []string
	// loadedClasses is what it printed because of printLoadedFlag.
	loadedClasses map[string]bool
}

func newCompiler(a *action) *compiler {
	c := &compiler{action: a}
	a.flags.StringVar(&c.program, "compiler", "", "the program to run")
	a.flags.StringVar(&c.output, "output", "", "the main output")
	a.pairs(&c.links, "link", "PATH=TARGET of a symbolic link to make")
	a.flags.StringVar(&c.sdkIndex, "sdk-index", "", "a file with the names of the SDK's modules")
	a.list(&c.systemDirs, "system-dir", "a folder of the toolchain")
	a.flags.BoolVar(&c.implicit, "implicit-modules", false, "the compiler builds Clang modules itself")
	a.flags.StringVar(&c.stage, "stage", "", "the step of the compile to write into the output folder")
	a.list(&c.named, "named", "a file that a flag or a source may name")
	c.sdkFolders.declare(a)
	c.headers.declare(a)
	c.modules.declare(a)
	return c
}

// Bazel sets these variables when it runs an action for Xcode, so that they stay out of cache keys.
var xcodePlaceholders = []pair{{"__BAZEL_XCODE_DEVELOPER_DIR__", "DEVELOPER_DIR"}, {"__BAZEL_XCODE_SDKROOT__", "SDKROOT"}}

// prepare parses the flags and makes the links.
func (c *compiler) prepare() error {
	if err := c.parse(); err != nil {
		return err
	}
	for _, link := range c.links {
		target := link.path
		if variable, found := lookup(xcodePlaceholders, target); found {
			if target = os.Getenv(variable); target == "" {
				return fmt.Errorf("%s is not set: Bazel found no Xcode for this action", variable)
			}
		}
		if err := symlink(target, link.name); err != nil {
			return err
		}
	}
	if c.stage != "" {
		if err := os.MkdirAll(c.output, 0o755); err != nil {
			return err
		}
	}
	if err := checkDistinct(c.modules.files); err != nil {
		return err
	}
	return errors.Join(c.sdkFolders.link(), c.headers.load(), c.modules.useVariants())
}

// checkDistinct refuses two modules of one name, between which swiftc would choose in silence.
func checkDistinct(modules []pair) error {
	seen := map[string]string{}
	for _, module := range modules {
		if first, found := seen[module.name]; found && labelOf(first) != labelOf(module.path) {
			label := labelOf(module.path)
			return fmt.Errorf("the module %s is defined twice, by %s and by %s. Give one another name:%s",
				module.name, labelOf(first), label, fix(label, "set module_name %s", `"`+source.Identifier(strings.Trim(label, "@/"))+"_"+module.name+`"`))
		}
		seen[module.name] = module.path
	}
	return nil
}

// symlink is atomic, since actions outside a sandbox share the link.
func symlink(target, link string) error {
	if current, _ := os.Readlink(link); current == target {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(link), 0o755); err != nil {
		return err
	}
	temporary := link + "." + rand.Text()
	if err := os.Symlink(target, temporary); err != nil {
		return err
	}
	return os.Rename(temporary, link)
}

// scratch names a file beside the output, which the caller removes.
func (c *compiler) scratch(suffix string) string { return c.output + ".tmp." + suffix }

// run passes the arguments in a response file, so that their length has no limit.
// It shows the compiler's diagnostics unchanged, and after them what explain can add.
func (c *compiler) run(args []string) error {
	diagnostics, err := c.capture(args)
	if slices.Contains(args, includeTreeFlags[1]) {
		diagnostics, c.includeTree = cutIncludeTree(diagnostics)
	}
	c.log.Write(diagnostics)
	if err != nil {
		c.explain(string(diagnostics))
	}
	return err
}

var compilerEnv = []string{
	// swift-frontend aborts if it can name no cache folder, as for a user without a home. It writes nothing there.
	"XDG_CACHE_HOME=" + os.DevNull,
	// Page faults are up to half of a short compile. A heap that grows by huge pages has fewer.
	"GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=8388608",
}

func (c *compiler) capture(args []string) ([]byte, error) {
	escapes := []string{`\`, `\\`, `"`, `\"`}
	for _, link := range c.links {
		if _, found := lookup(xcodePlaceholders, link.path); found {
			escapes = append(escapes, link.path, link.name)
		}
	}
	escape := strings.NewReplacer(escapes...)
	var text []byte
	for _, arg := range args {
		text = fmt.Appendf(text, "\"%s\"\n", escape.Replace(arg))
	}
	responseFile := c.scratch("args")
	defer os.Remove(responseFile)
	if err := writeFile(responseFile, text); err != nil {
		return nil, err
	}
	var printed, diagnostics bytes.Buffer
	command := exec.CommandContext(c.ctx, c.program, "@"+responseFile)
	command.Stdout, command.Stderr = &diagnostics, &diagnostics
	if slices.Contains(args, printLoadedFlag) {
		// Those lines are buffered, and a diagnostic could cut one in two.
		command.Stdout = &printed
	}
	command.Env = append(os.Environ(), compilerEnv...)
	command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) }
	command.WaitDelay = 2 * time.Second
	err := command.Run()
	rest, loaded := cutLoaded(printed.Bytes())
	c.loadedClasses = loaded
	return append(rest, diagnostics.Bytes()...), err
}

// forImporter returns Clang flags as swift-frontend takes them.
func forImporter(flags ...string) (wrapped []string) {
	for _, flag := range flags {
		wrapped = append(wrapped, "-Xcc", flag)
	}
	return wrapped
}

// A moduleSet is the Clang modules that a compiler may import.
type moduleSet struct {
	files []pair // In dependency order.
	maps  []string
	// variants is a folder whose .pcm files replace those of the same name.
	variants string
}

func (m *moduleSet) declare(a *action) {
	a.pairs(&m.files, "fmodule-file", "NAME=PATH of a precompiled module")
	a.list(&m.maps, "fmodule-map-file", "a module map")
	a.flags.StringVar(&m.variants, "variants", "", "the output of the verb variant")
}

func (m *moduleSet) useVariants() error {
	if m.variants == "" {
		return nil
	}
	rebuilt, err := readLines(path.Join(m.variants, variantIndex))
	for _, name := range rebuilt {
		m.replace(name, variantPath(m.variants, name))
	}
	return err
}

func (m *moduleSet) replace(name, file string) {
	for i := range m.files {
		if m.files[i].name == name {
			m.files[i].path = file
		}
	}
}

func (m *moduleSet) clangFlags() (flags []string) {
	for _, file := range m.maps {
		flags = append(flags, "-fmodule-map-file="+file)
	}
	for _, file := range m.files {
		flags = append(flags, "-fmodule-file="+file.name+"="+file.path)
	}
	return flags
}
