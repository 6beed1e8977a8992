package main

import (
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"rules_swift_objc/internal/headernames"
	"rules_swift_objc/internal/hmap"
	"rules_swift_objc/internal/labels"
)

func (c *compiler) missingHeader(f failure) string {
	name := f.match[0]
	if advice := c.cxxInModule(f); advice != "" {
		return advice
	}
	for _, layer := range layers {
		header, found := c.headers.lookUp(layer.name, name)
		switch {
		case !found || layer.scope <= c.headers.Scope:
		case layer.name == "generated":
			return fmt.Sprintf("%s:%s imports %s, which is made from this module's Swift, which is compiled against that header. "+
				"Declare the class there with `@class`, and import %[3]s in the .m file", f.file, f.line, name)
		case layer.own:
			return c.privateHeader(header)
		default:
			label := c.headers.ownerOf(header).label
			return fmt.Sprintf("the public header %s includes %s, whose target is in private_deps. Run Gazelle, or:%s", f.file, header, fix(c.label, "move private_deps deps %s", label))
		}
	}
	if module, generated := strings.CutSuffix(path.Base(name), headernames.GeneratedSuffix); generated {
		return c.missingModule(failure{match: []string{module}, message: "no such module"})
	}
	includer := c.label
	if holder := c.headers.ownerOf(f.file); holder != nil {
		includer = holder.label
	}
	switch header, label := c.workspace().targetOfHeader(name); {
	case header == "":
		return ""
	case label == "":
		return fmt.Sprintf("%s is in no target. Run Gazelle, or list it in hdrs or srcs", header)
	case label == labels.Short(includer) || slices.ContainsFunc(c.headers.owners, func(o owner) bool { return labels.Short(o.label) == label }):
		return fmt.Sprintf("%s is in %s, but is private or not found by this name. Write \"%s\", or add its folder to that target's includes", header, label, path.Base(header))
	default:
		return fmt.Sprintf("%s is in %s, which is not in deps. Run Gazelle, or:%s", header, label, fix(includer, "add deps %s", label))
	}
}

func (c *compiler) privateHeader(header string) string {
	name := inPackage(c.label, header)
	return fmt.Sprintf("a public header includes %s, which is private. Make it public:%s%s", header,
		fix(c.label, "move private_hdrs hdrs %s", name), fix(c.label, "move srcs hdrs %s", name))
}

// lookUp returns the header that a layer's maps give for a name.
func (v *headerView) lookUp(layer, name string) (header string, found bool) {
	for _, suffix := range []string{quotedSuffix, angledSuffix} {
		if table, err := os.ReadFile(path.Join(v.Folder, layer+suffix)); err == nil && !found {
			header, found = hmap.Lookup(table, name)
		}
	}
	return path.Clean(header), found
}

var includedFrom = regexp.MustCompile(`(?m)(?:^In file included from|note: in file included from) (.+?):(\d+):$`)

// includeChain returns the lines that led to the error, outermost first, as file and line.
func (f failure) includeChain() (chain [][2]string) {
	for _, match := range includedFrom.FindAllStringSubmatch(f.context, -1) {
		if step := [2]string{path.Clean(match[1]), match[2]}; step[0][0] != '<' && !slices.Contains(chain, step) {
			chain = append(chain, step)
		}
	}
	return chain
}

func (c *compiler) ambiguousHeader(f failure) string {
	ties, _ := readLines(path.Join(c.headers.Folder, ambiguousFile+listSuffix))
	for _, step := range slices.Backward(f.includeChain()) {
		scanned, err := scanHeader(step[0])
		if err != nil {
			continue
		}
		for _, include := range scanned.Includes {
			for _, tie := range ties {
				if names := strings.Split(tie, "\t"); fmt.Sprint(include.Line) == step[1] && names[0] == include.Name {
					return fmt.Sprintf("%s:%s includes %s, which could mean %s. Write its path from the root, or <Module/%s>",
						step[0], step[1], include, strings.Join(names[1:], " or "), path.Base(include.Name))
				}
			}
		}
	}
	return ""
}

func (c *compiler) nonModularInclude(f failure) string {
	header := path.Clean(f.match[1])
	var chain string
	for _, step := range append(f.includeChain(), [2]string{f.file, f.line}) {
		chain += fmt.Sprintf("\n  %s:%s includes", step[0], step[1])
	}
	advice := "Put that header in a module, or include it from a source file instead"
	if holder := c.headers.ownerOf(header); holder != nil && holder.module == "" {
		advice = "Make a module of its target:" + fix(holder.label, "add aspect_hints %s", "@rules_swift_objc//rules:module")
	}
	return fmt.Sprintf("the module %s takes in a header that belongs to no module:%s\n  %s\n%s", f.match[0], chain, header, advice)
}

// cxxInModule explains any error in a C++ header that Swift's importer reads as C.
func (c *compiler) cxxInModule(f failure) string {
	scanned, err := scanHeader(f.file)
	if !c.importsAsC || err != nil || !scanned.CXX {
		return ""
	}
	advice := fmt.Sprintf("%s is C++, and Swift reads this module as C.", f.file)
	if chain := f.includeChain(); len(chain) > 0 {
		last := chain[len(chain)-1]
		return fmt.Sprintf("%s Put the include at %s:%s under `#ifdef __cplusplus`, and list the header in textual_hdrs", advice, last[0], last[1])
	}
	from := "hdrs"
	if c.headers.Scope == privateHeaders {
		from = "private_hdrs"
	}
	return advice + " Keep it out of the module, where C++ sources still find it:" + fix(c.label, "move %s textual_hdrs %s", from, inPackage(c.label, f.file))
}
