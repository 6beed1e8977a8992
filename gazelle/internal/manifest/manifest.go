// Package manifest reads the targets of a Package.swift.
//
// A manifest is a program. Running it would need a Swift toolchain and would let it do anything, so
// a small interpreter runs the part of Swift that manifests use: variables, lists, helper functions,
// `if`, `for` and `#if`. It does so once as on macOS and once as on Linux.
package manifest

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"rules_swift_objc/gazelle/internal/platform"
	"rules_swift_objc/internal/source"
)

// A Package is what a manifest declares.
type Package struct {
	Name    string
	Targets []*Target
	// Skipped says what could not be evaluated.
	Skipped []string
}

// A Target is one of a package's targets. Kind is library, program, test, macro, system or plugin.
type Target struct {
	Name, Kind, Path, PublicHeaders string
	Sources, Exclude, Resources     []string
	Dependencies                    []string
	SwiftVersion                    string
	CxxInterop                      bool
	// Settings holds values for the rule's list attributes.
	Settings []Setting
	On       platform.Set
}

// A Setting is one item of a rule's attribute.
type Setting struct {
	Attribute, Value string
	On               platform.Set
}

var targetKinds = map[string]string{
	"target": "library", "executableTarget": "program", "testTarget": "test", "macro": "macro", "systemLibrary": "system", "plugin": "plugin",
}

// IsManifest reports whether a file is Package.swift or a form of it for one Swift version.
func IsManifest(name string) bool {
	return name == "Package.swift" || strings.HasPrefix(name, "Package@swift-") && strings.HasSuffix(name, ".swift")
}

var toolsLine = regexp.MustCompile(`(?i)//\s*swift-tools-version:\s*([0-9.]+)`)

func toolsVersion(text []byte) version {
	if match := toolsLine.FindSubmatch(text); match != nil {
		return parseVersion(string(match[1]))
	}
	return version{5, 0}
}

// Prefer reports whether SwiftPM would read manifest a rather than b: the newest that it can.
func Prefer(a, b []byte) bool {
	x, y := toolsVersion(a), toolsVersion(b)
	if compilerVersion.less(x) || compilerVersion.less(y) {
		return x.less(y)
	}
	return y.less(x)
}

// Parse reads a manifest. An error starts with a line number.
func Parse(text []byte) (*Package, error) {
	pkg := &Package{}
	for host, on := range (platform.Linux | platform.MacOS).Each() {
		tokens, err := tokenize(text, host)
		if err != nil {
			return nil, err
		}
		top := &frame{&machine{fuel: 1_000_000}, tokens, map[string]value{}}
		if top.run(); top.fuel <= 0 {
			return nil, errors.New("1: it takes too long to evaluate")
		}
		declared := findPackage(top.variables)
		if declared == nil {
			return nil, errors.New("1: no `let package = Package(…)` was found")
		}
		reader := &reader{Package: pkg, declared: declared, tools: toolsVersion(text), on: platform.Apple}
		if on == "linux" {
			reader.on = platform.Linux
		}
		reader.read()
	}
	slices.Sort(pkg.Skipped)
	pkg.Skipped = slices.Compact(pkg.Skipped)
	return pkg, nil
}

func findPackage(variables map[string]value) *call {
	for _, v := range variables {
		if c, ok := v.(*call); ok && c.name == "Package" {
			return c
		}
	}
	return nil
}

// A reader adds what one evaluation declared to the package.
type reader struct {
	*Package
	declared *call
	tools    version
	on       platform.Set
	traits   []string
	target   *Target
}

func calls(v value) (found []*call) {
	for _, item := range listOf(v) {
		if c, ok := item.(*call); ok {
			found = append(found, c)
		}
	}
	return found
}

// texts returns a list's strings, and for a call its name argument or its first.
func texts(v value) (found []string) {
	for _, item := range listOf(v) {
		if c, ok := item.(*call); ok {
			item = c.fields["name"]
			if unlabelled := listOf(c.fields[""]); len(unlabelled) > 0 {
				item = unlabelled[0]
			}
		}
		if text, ok := item.(string); ok {
			found = append(found, text)
		}
	}
	return found
}

func (r *reader) read() {
	r.Name, r.traits = nameOf(r.declared.fields["name"]), defaultTraits(calls(r.declared.fields["traits"]))
	for _, item := range listOf(r.declared.fields["targets"]) {
		c, _ := item.(*call)
		if c == nil || nameOf(c.fields["name"]) == "" {
			r.Skipped = append(r.Skipped, "a target")
		} else if targetKinds[c.name] != "" {
			r.readTarget(c)
		}
	}
}

func (r *reader) readTarget(c *call) {
	name := nameOf(c.fields["name"])
	at := slices.IndexFunc(r.Targets, func(t *Target) bool { return t.Name == name })
	if at < 0 {
		at, r.Targets = len(r.Targets), append(r.Targets, &Target{
			Name: name, Kind: targetKinds[c.name], Path: nameOf(c.fields["path"]), PublicHeaders: nameOf(c.fields["publicHeadersPath"]),
			Sources: texts(c.fields["sources"]), Exclude: texts(c.fields["exclude"]), Resources: texts(c.fields["resources"]),
			SwiftVersion: r.languageMode(),
		})
	}
	r.target = r.Targets[at]
	r.target.On |= r.on
	r.target.Dependencies = append(r.target.Dependencies, texts(c.fields["dependencies"])...)
	for _, trait := range r.traits {
		if trait == source.Identifier(trait) {
			r.add("swift_defines", r.on, trait)
		}
	}
	for _, group := range []string{"cSettings", "cxxSettings", "swiftSettings", "linkerSettings"} {
		for _, setting := range calls(c.fields[group]) {
			r.readSetting(group, setting)
		}
	}
	for field, attribute := range map[string]string{"cLanguageStandard": "conlyopts", "cxxLanguageStandard": "cxxopts"} {
		if standard, ok := r.declared.fields[field].(*call); ok {
			r.add(attribute, r.on, "-std="+strings.Replace(standard.name, "xx", "++", 1))
		}
	}
	if !r.tools.less(version{6, 0}) {
		r.add("swift_copts", r.on, "-enable-bare-slash-regex")
	}
}

func modeOf(c *call) string {
	if named := texts(c.fields[""]); len(named) > 0 {
		return named[0]
	}
	return strings.Replace(strings.TrimPrefix(c.name, "v"), "_", ".", 1)
}

func (r *reader) languageMode() string {
	mode := ""
	for _, listed := range slices.Concat(calls(r.declared.fields["swiftLanguageModes"]), calls(r.declared.fields["swiftLanguageVersions"])) {
		mode = max(mode, modeOf(listed))
	}
	switch {
	case mode != "":
		return mode
	case r.tools == version{4, 2}:
		return "4.2"
	}
	return fmt.Sprint(min(max(r.tools[0], 4), compilerVersion[0]))
}
