package main

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"rules_swift_objc/internal/labels"
)

// A failure is one error of a compiler.
type failure struct {
	file, line, message string
	// match holds the groups of the pattern that recognised the message.
	match []string
	// context is all that the compiler printed.
	context string
}

var errorLine = regexp.MustCompile(`(?m)^(?:(.+?):(\d+):(?:\d+:)? )?(?:fatal )?error: (.*)$`)

// explanations holds the failures whose cause the builder can tell. Each returns "" if it cannot after all.
var explanations = []struct {
	pattern *regexp.Regexp
	explain func(*compiler, failure) string
}{
	{regexp.MustCompile(`(?i)different branch|(?:older|newer) (?:PCH )?format|configuration mismatch|malformed|failed to open explicit|not a valid precompiled|` +
		`cannot be imported by|(?:different|older|newer) version of the compiler`), (*compiler).foreignModule},
	{regexp.MustCompile(`no such module '([^'.]+)|missing required modules?:? '([^']+)'|^module '([^'.]+)[^']*' (?:not found|is needed)|(\w+)` + unlistedSuffix), (*compiler).missingModule},
	{regexp.MustCompile(`use of '@import' when (C\+\+ )?modules are disabled`), (*compiler).importWithoutModules},
	{regexp.MustCompile(`^'([^']+)' file not found`), (*compiler).missingHeader},
	{regexp.MustCompile(ambiguousMessage), (*compiler).ambiguousHeader},
	{regexp.MustCompile(`include of non-modular header inside (?:framework )?module '([^']+)': '([^']+)'`), (*compiler).nonModularInclude},
	{regexp.MustCompile(`no visible @interface for '(\w+)'|not found on object of type '(\w+)`), (*compiler).missingMember},
	{regexp.MustCompile(`cannot find (?:type )?'(\w+)' in scope`), (*compiler).notInScope},
	{regexp.MustCompile(`was not compiled for testing`), (*compiler).notTestable},
	{regexp.MustCompile(`(?:undeclared identifier|unknown type name|unknown receiver|declaration for|forward class|named|receiver(?: type)?) '(\w+)'`), (*compiler).missingType},
	{regexp.MustCompile(``), (*compiler).cxxInModule},
}

// explain adds the cause and the fix of the first error that it recognises, since later ones follow from it.
func (c *compiler) explain(diagnostics string) {
	const errorsToRead = 5
	for _, found := range errorLine.FindAllStringSubmatch(diagnostics, errorsToRead) {
		for _, known := range explanations {
			match := known.pattern.FindStringSubmatch(found[3])
			if match == nil {
				continue
			}
			groups := slices.DeleteFunc(match[1:], func(group string) bool { return group == "" })
			if advice := known.explain(c, failure{path.Clean(found[1]), found[2], found[3], groups, diagnostics}); advice != "" {
				fmt.Fprintf(c.log, "\nnote: %s: %s\n", labels.Short(c.label), advice)
				return
			}
		}
	}
}

// fix returns a command to paste, on a line of its own.
func fix(label, format string, args ...any) string {
	quote := func(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
	for i, arg := range args {
		args[i] = strings.ReplaceAll(labels.Short(fmt.Sprint(arg)), " ", `\ `)
	}
	return "\n  buildozer " + quote(fmt.Sprintf(format, args...)) + " " + quote(labels.Short(label))
}

func (c *compiler) missingModule(f failure) string {
	name := f.match[0]
	if sdk, _ := readLines(c.sdkIndex); slices.Contains(sdk, name) {
		return fmt.Sprintf("%s is a module of the SDK, and is not in sdk_modules. Run Gazelle, or:%s", name, fix(c.label, "add sdk_modules %s", name))
	}
	if slices.ContainsFunc(c.headers.owners, func(o owner) bool { return o.module == name }) && !strings.Contains(f.message, "no such module") {
		return c.importWithoutModules(f)
	}
	if label := c.workspace().targetOfModule(name); label != "" {
		return fmt.Sprintf("the module %s is built by %s, which is not in deps. Run Gazelle, or:%s", name, label, fix(c.label, "add deps %s", label))
	}
	return fmt.Sprintf("neither a dependency nor this platform's SDK has a module %s. Add the target that builds it to deps; "+
		"a cc_library also needs `aspect_hints = [\"@rules_swift_objc//rules:module\"]`", name)
}

func (c *compiler) importWithoutModules(f failure) string {
	label := c.label
	if holder := c.headers.ownerOf(f.file); holder != nil {
		label = holder.label
	}
	return fmt.Sprintf("%s:%s has an @import, which needs enable_modules. Run Gazelle, or:%s", f.file, f.line, fix(label, "set enable_modules True"))
}

func (c *compiler) foreignModule(f failure) string {
	file := regexp.MustCompile(`bazel-out/[^' ]*\.(?:pcm|swiftmodule)`).FindString(f.context)
	if file == "" {
		return ""
	}
	return fmt.Sprintf("%s of %s comes from another compiler, or from other flags, than this build's. "+
		"Build it again with this compiler, or import its .swiftinterface or its headers instead", path.Base(file), labelOf(file))
}

func (c *compiler) notTestable(failure) string {
	return "with `-c opt`, @testable needs --@rules_swift_objc//rules:swiftcopt=-enable-testing"
}
