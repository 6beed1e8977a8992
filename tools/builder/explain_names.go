package main

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"rules_swift_objc/internal/headernames"
	"rules_swift_objc/internal/scan"
	"rules_swift_objc/internal/source"
)

// headerDefining returns the visible header that defines a type, and its owner.
func (v *headerView) headerDefining(name string) (string, owner) {
	for _, holder := range v.owners {
		for _, header := range holder.headers {
			if scanned, err := scanHeader(header); err == nil && slices.Contains(scanned.Defined, name) {
				return header, holder
			}
		}
	}
	return "", owner{}
}

func isGenerated(header string) bool { return strings.HasSuffix(header, headernames.GeneratedSuffix) }

// missingType explains a type that Clang does not know.
func (c *compiler) missingType(f failure) string {
	name := f.match[0]
	if advice := c.cxxInModule(f); advice != "" || c.headers.Folder == "" {
		return advice
	}
	if header, holder := c.headers.headerDefining(name); header != "" {
		spelled := cmp.Or(holder.module, path.Dir(header)) + "/" + path.Base(header)
		return fmt.Sprintf("%s is declared in %s. Import it first: #import <%s>", name, header, spelled)
	}
	w := c.workspace()
	for _, holder := range c.headers.owners {
		if !slices.ContainsFunc(holder.headers, isGenerated) {
			continue
		}
		found := w.swiftDeclaration(packageOf(holder.label), name, "class", "protocol", "enum", "struct")
		var cause string
		switch {
		case found.file == "":
			continue
		case w.targetOfFile(found.file) == "":
			cause = "that file is in no target. Run Gazelle, or list it in srcs"
		case found.has("struct"):
			cause = "Objective-C cannot use a struct of Swift's. Wrap it in a class"
		case !found.has("public") && !found.has("open"):
			cause = "it is not public. Mark it `@objc public`"
		case !found.has("@objc") && !found.has("@objcMembers"):
			cause = "it is not @objc. Mark it @objc; a class must also inherit from NSObject"
		default:
			continue
		}
		return fmt.Sprintf("%s, declared at %s:%d, is not in %s%s because %s", name, found.file, found.line, holder.module, headernames.GeneratedSuffix, cause)
	}
	return ""
}

// missingMember explains a method or property that Clang does not know.
func (c *compiler) missingMember(f failure) string {
	if header, _ := c.headers.headerDefining(f.match[0]); isGenerated(header) {
		return fmt.Sprintf("%s is a Swift class, and %s holds only the members that are `@objc public`", f.match[0], path.Base(header))
	}
	return ""
}

// notInScope explains a name that Swift does not know, by the files of the target's package.
func (c *compiler) notInScope(f failure) (advice string) {
	const unlisted = "%s is declared in %s, which is in no target. Run Gazelle, or list it in %s"
	name, w := f.match[0], c.workspace()
	found := w.swiftDeclaration(packageOf(c.label), name, "actor", "class", "enum", "func", "protocol", "struct", "typealias")
	if found.file != "" && w.targetOfFile(found.file) == "" {
		return fmt.Sprintf(unlisted, name, found.file, "srcs")
	}
	w.walk(packageOf(c.label), func(file string) bool {
		if path.Ext(file) != ".h" {
			return true
		}
		scanned, err := scanHeader(path.Join(w.root, file))
		if err != nil || !slices.Contains(scanned.Defined, name) {
			return true
		}
		if w.targetOfFile(file) == "" {
			advice = fmt.Sprintf(unlisted, name, file, "hdrs")
		} else if at := slices.IndexFunc(scanned.Includes, func(include scan.Include) bool { return isGenerated(include.Name) }); at >= 0 {
			advice = fmt.Sprintf("%s is declared in %s, which imports %s. A module's Swift cannot see a header that imports its generated one. "+
				"Use `@class` there instead, and run Gazelle or list the header in hdrs", name, file, scanned.Includes[at].Name)
		}
		return false
	})
	return advice
}

type swiftDeclaration struct {
	file string
	line int
	// before holds the words that lead up to the name.
	before []string
}

func (d swiftDeclaration) has(word string) bool { return slices.Contains(d.before, word) }

// swiftDeclaration finds the first place below a folder where the name follows one of the keywords.
func (w workspace) swiftDeclaration(folder, name string, keywords ...string) (found swiftDeclaration) {
	w.walk(folder, func(file string) bool {
		if path.Ext(file) != ".swift" {
			return true
		}
		text, _ := source.Read(path.Join(w.root, file))
		lexer := scan.NewSwiftLexer(text)
		var before []string
		for token := lexer.Next(); token != nil; token = lexer.Next() {
			if string(token) == name && len(before) > 0 && slices.Contains(keywords, before[len(before)-1]) {
				found = swiftDeclaration{file, lexer.Line(), before}
				return false
			}
			if before = append(before, string(token)); string(token) == "}" || string(token) == "{" {
				before = nil
			}
		}
		return true
	})
	return found
}
