package main

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"rules_swift_objc/internal/modulemap"
	"rules_swift_objc/internal/source"
)

// generatedHeader turns swiftc's M-Swift.h into one that works whether or not its includer has
// the project's modules.
type generatedHeader struct {
	output string
	// imports is text, modules or allowlist: what becomes of the import of a project module.
	imports, allowlist string
	// maps holds a map for each of the project's modules, the target's own included.
	maps []pair
	log  func(format string, args ...any)
}

func (h *generatedHeader) declare(a *action) {
	a.flags.StringVar(&h.output, "header", "", "the M-Swift.h to write")
	a.flags.StringVar(&h.imports, "header-imports", "text", "text, modules or allowlist")
	a.flags.StringVar(&h.allowlist, "allowlist", "", "a file of the project modules whose imports stay")
	a.pairs(&h.maps, "project-module", "NAME=PATH of a project module's map")
	h.log = func(format string, args ...any) { fmt.Fprintf(a.log, format, args...) }
}

func (h *generatedHeader) frontendFlags(raw string) []string {
	return []string{"-emit-objc-header-path", raw, "-emit-clang-header-nonmodular-includes"}
}

const (
	modulesTest   = "#if __has_feature(objc_modules)"
	quietAtImport = `#pragma clang diagnostic ignored "-Watimport-in-framework-header"`
)

// importBlock is the part of swiftc's header that rewrite replaces.
type importBlock struct {
	before, after []string
	modules       []string // From the @import lines.
	includes      []string // The lines for an includer without modules.
}

func splitHeader(lines []string, module string) (block importBlock, found bool) {
	start := slices.Index(lines, modulesTest)
	if start < 0 {
		return block, false
	}
	end := start
	for depth := 1; depth > 0 && end+1 < len(lines); {
		end++
		switch line := lines[end]; {
		case strings.HasPrefix(line, "#if"):
			depth++
		case line == "#endif":
			depth--
		case strings.HasPrefix(line, "@import "):
			block.modules = append(block.modules, strings.Trim(line[len("@import"):], " ;"))
		case strings.HasPrefix(line, "#import <"):
			block.includes = append(block.includes, line)
		}
	}
	block.before, block.after = lines[:start], lines[end+1:]
	if at := slices.Index(block.after, fmt.Sprintf("#import <%s/%[1]s.h>", module)); at >= 0 {
		block.modules, block.after = append(block.modules, module), slices.Delete(block.after, at, at+1)
	}
	return block, true
}

func (h *generatedHeader) rewrite(raw, module string) error {
	lines, err := readLines(raw)
	if err != nil {
		return err
	}
	block, found := splitHeader(lines, module)
	if !found {
		return fmt.Errorf("the compiler's %s-Swift.h has no `%s` block", module, modulesTest)
	}
	allowed, err := h.readAllowlist()
	if err != nil {
		return err
	}
	var withModules, always []string
	withoutModules := block.includes
	for _, imported := range block.modules {
		name := strings.Split(imported, ".")
		file, inProject := lookup(h.maps, name[0])
		if !inProject {
			withModules = append(withModules, "@import "+imported+";")
			continue
		}
		decls, err := modulemap.ParseFile(file)
		if err != nil {
			return err
		}
		declared := modulemap.Find(decls, name[0])
		withoutModules = withoutHeadersOf(declared, withoutModules)
		switch text := importLines(name[0], path.Dir(file), declared, name[1:]); {
		case name[0] == module:
			always = append(always, slices.DeleteFunc(text, func(line string) bool { return strings.HasSuffix(line, "-Swift.h>") })...)
		case name[0] == module+privateSuffix:
			always = append(always, privateImports(module, importLines(module, path.Dir(file), declared, nil))...)
		case h.imports == "modules":
			withModules, withoutModules = append(withModules, "@import "+imported+";"), append(withoutModules, text...)
		case h.imports == "allowlist" && !slices.Contains(allowed, name[0]):
			// The module itself must still compile, for Swift dependents.
			always = slices.Concat(always, []string{"#if __building_module(" + module + ") " + trimmedMark + imported}, text, []string{"#endif"})
		default:
			always = append(always, text...)
		}
	}
	return writeLines(h.output, slices.Concat(block.before,
		[]string{modulesTest, quietAtImport}, withModules, []string{"#else"}, withoutModules, []string{"#endif"}, always, block.after))
}

// withoutHeadersOf drops swiftc's own imports of a project module's headers, which it spells as the
// map does, by a path that no includer could find.
func withoutHeadersOf(module *modulemap.Module, lines []string) []string {
	spelled := map[string]bool{}
	modulemap.Walk(module.Members, func(decl modulemap.Decl) {
		if header, ok := decl.(*modulemap.Header); ok {
			spelled["#import <"+header.Path+">"] = true
		}
	})
	return slices.DeleteFunc(lines, func(line string) bool { return spelled[line] })
}

const trimmedMark = "// Not on the allowlist: "

func privateImports(module string, imports []string) []string {
	return slices.Concat([]string{"#if __has_include(" + strings.TrimPrefix(imports[0], "#import ") + ")"}, imports, []string{
		"#else",
		"#error The public @objc API of " + module + " uses a declaration from its private_hdrs or bridging_header. Move that header to hdrs.",
		"#endif",
	})
}

// readAllowlist reads one module name a line. A # starts a comment.
func (h *generatedHeader) readAllowlist() (names []string, err error) {
	if h.allowlist == "" {
		return nil, nil
	}
	text, err := source.Read(h.allowlist)
	if err != nil {
		return nil, err
	}
	for i, line := range strings.Split(string(text), "\n") {
		line, _, _ = strings.Cut(line, "#")
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if line != source.Identifier(line) {
			return nil, fmt.Errorf("%s:%d: %q is not a module's name; write one name a line", h.allowlist, i+1, line)
		}
		names = append(names, line)
	}
	if len(names) == 0 {
		h.log("note: the allowlist %s is empty, so only system modules stay in %s\n", h.allowlist, path.Base(h.output))
	}
	return names, nil
}
