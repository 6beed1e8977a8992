package main

import (
	"errors"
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
	output, outline string
	// imports is text, modules or allowlist: what becomes of the import of a project module.
	imports, allowlist string
	// maps holds a map for each of the project's modules, the target's own included.
	maps []pair
	log  func(format string, args ...any)
}

func (h *generatedHeader) declare(a *action) {
	a.flags.StringVar(&h.output, "header", "", "the M-Swift.h to write")
	a.flags.StringVar(&h.outline, "outline", "", "its outline to write")
	a.flags.StringVar(&h.imports, "header-imports", "text", "text, modules or allowlist")
	a.flags.StringVar(&h.allowlist, "allowlist", "", "a file of the project modules whose imports stay")
	a.pairs(&h.maps, "project-module", "NAME=PATH of a project module's map")
	h.log = func(format string, args ...any) { fmt.Fprintf(a.log, format, args...) }
}

const (
	modulesTest   = "#if __has_feature(objc_modules)"
	quietAtImport = `#pragma clang diagnostic ignored "-Watimport-in-framework-header"`
)

// importBlock is the part of swiftc's header that rewrite replaces.
type importBlock struct {
	before, after []string
	modules       []string // From the @import lines.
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
	var withModules, withoutModules, always, own, asModules []string
	for _, imported := range block.modules {
		name := strings.Split(imported, ".")
		if name[0] != module && name[0] != module+privateSuffix {
			asModules = append(asModules, "@import "+imported+";")
		}
		file, inProject := lookup(h.maps, name[0])
		if !inProject {
			withModules, withoutModules = append(withModules, "@import "+imported+";"), append(withoutModules, sdkImport(name)...)
			continue
		}
		decls, err := modulemap.ParseFile(file)
		if err != nil {
			return err
		}
		declared := modulemap.Find(decls, name[0])
		switch text := importLines(name[0], path.Dir(file), declared, name[1:]); {
		case name[0] == module:
			own = append(own, slices.DeleteFunc(text, func(line string) bool { return strings.HasSuffix(line, "-Swift.h>") })...)
		case name[0] == module+privateSuffix:
			own = append(own, privateImports(module, importLines(module, path.Dir(file), declared, nil))...)
		case h.imports == "modules":
			withModules, withoutModules = append(withModules, "@import "+imported+";"), append(withoutModules, text...)
		case h.imports == "allowlist" && !slices.Contains(allowed, name[0]):
			// The module itself must still compile, for Swift dependents.
			always = slices.Concat(always, []string{"#if __building_module(" + module + ") " + trimmedMark + imported}, text, []string{"#endif"})
		default:
			always = append(always, text...)
		}
	}
	declarations := block.after
	if h.outline != "" {
		err, declarations = writeLines(h.outline, outlineOf(block, slices.Concat(asModules, own))), besideOutline(block.after, module)
	}
	return errors.Join(err, writeLines(h.output, slices.Concat(block.before,
		[]string{modulesTest, quietAtImport}, withModules, []string{"#else"}, withoutModules, []string{"#endif"}, always, own, declarations)))
}

// sdkImport returns the lines that import an SDK's module as text, by the usual names of its header.
// swiftc can write such lines too, but spells them by where the SDK lay. The generated header imports
// Foundation anyway, and with it the C library and the runtime.
func sdkImport(name []string) (lines []string) {
	if name[0] == "ObjectiveC" || name[0] == "Darwin" || name[0] == "Foundation" {
		return nil
	}
	lower := strings.ToLower(name[0])
	test := "#if"
	for _, header := range slices.Compact([]string{name[0] + "/" + name[len(name)-1], name[0] + "/" + name[0], lower + "/" + lower, lower}) {
		lines, test = append(lines, test+" __has_include(<"+header+".h>)", "#import <"+header+".h>"), "#elif"
	}
	return append(lines, "#endif")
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
