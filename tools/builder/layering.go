package main

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"rules_swift_objc/internal/labels"
	"rules_swift_objc/internal/scan"
)

// A target may use only its direct dependencies, so that removing one of theirs cannot break it.

func notDirect(user, place, what, label string) error {
	return fmt.Errorf("%s uses %s of %s, which is not a direct dependency. Run Gazelle, or:%s", place, what, labels.Short(label), fix(user, "add deps %s", label))
}

// includeTreeFlags make Clang print each include, after a dot for each level, even one that it skips.
var includeTreeFlags = []string{"-H", "-fshow-skipped-includes"}

// cutIncludeTree takes those lines out of the diagnostics.
func cutIncludeTree(output []byte) (diagnostics []byte, tree []string) {
	for line := range bytes.Lines(output) {
		if rest := bytes.TrimLeft(line, "."); len(rest) < len(line) && bytes.HasPrefix(rest, []byte(" ")) {
			tree = append(tree, strings.TrimSuffix(string(line), "\n"))
		} else {
			diagnostics = append(diagnostics, line...)
		}
	}
	return diagnostics, tree
}

// includes returns each includer and what it includes, from the tree of the last run.
func (c *compiler) includes(file string) (edges [][2]string) {
	unescape := strings.NewReplacer(`\\`, `\`, `\"`, `"`)
	includers := []string{file}
	for _, line := range c.includeTree {
		dots, header, _ := strings.Cut(line, " ")
		includers = append(includers[:min(len(dots), len(includers))], path.Clean(unescape.Replace(header)))
		if edge := [2]string(includers[len(includers)-2:]); !c.isSystem(edge[1]) {
			edges = append(edges, edge)
		}
	}
	return edges
}

// checkIncludes looks only at the includes that the target's own files hold.
func (c *compiler) checkIncludes(file string) error {
	for _, edge := range c.includes(file) {
		if holder := c.headers.ownerOf(edge[1]); holder != nil && holder.indirect && (edge[0] == file || c.isOwnHeader(edge[0])) {
			return notDirect(c.label, edge[0], edge[1], holder.label)
		}
	}
	return nil
}

func (c *compiler) isOwnHeader(file string) bool {
	holder := c.headers.ownerOf(file)
	return holder != nil && holder.label == c.label && !strings.HasSuffix(path.Dir(file), intermediateSuffix)
}

// checkModuleUses covers what the include tree lacks: the imports, and the includes that became imports.
func (c *compiler) checkModuleUses(file string, read []string) error {
	loaded := map[string]*owner{}
	for _, module := range c.modules.files {
		for i, holder := range c.headers.owners {
			if holder.indirect && holder.module == module.name && slices.Contains(read, module.path) {
				loaded[module.name] = &c.headers.owners[i]
			}
		}
	}
	if len(loaded) == 0 {
		return nil
	}
	for _, own := range slices.DeleteFunc(slices.Clone(read), func(other string) bool { return other != file && !c.isOwnHeader(other) }) {
		scanned, err := scanHeader(own)
		if err != nil {
			return err
		}
		for _, include := range scanned.Includes {
			name, _, _ := strings.Cut(include.Name, ".")
			holder := loaded[name]
			if include.Form != scan.AtImport {
				holder = c.headers.ownerOf(c.headers.find(own, include.Name))
			}
			if holder != nil && loaded[holder.module] != nil && include.Condition.Certain(modulesOn) {
				return notDirect(c.label, fmt.Sprintf("%s:%d", own, include.Line), include.String(), holder.label)
			}
		}
	}
	return nil
}

var modulesOn = map[scan.Fact]scan.Value{
	{Function: "__has_feature", Argument: "modules"}: scan.True, {Function: "__has_feature", Argument: "objc_modules"}: scan.True,
	{Function: "defined", Argument: "__OBJC__"}: scan.True,
}

// find returns the header that a name means to an includer.
func (v *headerView) find(includer, name string) string {
	if beside := path.Join(path.Dir(includer), name); v.ownerOf(beside) != nil {
		return beside
	}
	for _, layer := range layers {
		if header, found := v.lookUp(layer.name, name); found {
			return header
		}
	}
	return ""
}

// checkImports asks the compiler only about an import that looks wrong, since only it knows which
// branches count and what the direct dependencies re-export.
func (s *swiftJob) checkImports(common []string) error {
	for i, file := range s.scanned {
		for _, imported := range file.Imports {
			found, inProject := lookup(s.header.maps, imported.Module)
			if !inProject || imported.Module == s.module || slices.Contains(s.direct, imported.Module) || !imported.Condition.Possible(nil) {
				continue
			}
			if (imported.Condition == nil || s.reallyImports(common, s.paths[i], imported.Module)) && !s.isReexported(common, imported.Module) {
				return notDirect(s.label, fmt.Sprintf("%s:%d", s.paths[i], imported.Line), "the module "+imported.Module, labelOf(found))
			}
		}
	}
	return nil
}

func (s *swiftJob) reallyImports(common []string, file, module string) bool {
	list := s.scratch("imports")
	defer os.Remove(list)
	s.capture(slices.Concat(common, []string{"-emit-imported-modules", operand(file), "-o", list}))
	names, _ := readLines(list)
	return slices.Contains(names, module)
}

// isReexported sees whether the module's name is in scope after importing the direct dependencies.
func (s *swiftJob) isReexported(common []string, module string) bool {
	lines := []string{"typealias Probe = `" + module + "`.NoSuchType"}
	for _, name := range s.direct {
		lines = append(lines, "#if canImport("+name+")", "import `"+name+"`", "#endif")
	}
	probe := s.scratch("swift")
	defer os.Remove(probe)
	if writeLines(probe, lines) != nil {
		return false
	}
	diagnostics, _ := s.capture(slices.Concat(common, []string{"-typecheck", probe}))
	return bytes.Contains(diagnostics, []byte("in module '"+module+"'"))
}
