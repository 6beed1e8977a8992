// Package docs checks the manual against the code.
package docs

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bazel-contrib/buildtools/v10/build"
	"github.com/google/go-cmp/cmp"
)

var rewrite = flag.Bool("update", false, "rewrite docs/rules.md")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// definitions holds the value of each top-level name in the files that define rules.
type definitions map[string]build.Expr

func readDefinitions(t *testing.T) definitions {
	names, _ := filepath.Glob("../../rules/private/rules/*.bzl")
	all := definitions{}
	for _, name := range append(names, "../../rules/private/attributes.bzl", "../../rules/extensions.bzl") {
		text, err := os.ReadFile(name)
		must(t, err)
		file, err := build.ParseBzl(name, text)
		must(t, err)
		for _, statement := range file.Stmt {
			if assignment, ok := statement.(*build.AssignExpr); ok {
				all[build.FormatString(assignment.LHS)] = assignment.RHS
			}
		}
	}
	return all
}

// entries returns a dict's items or a call's keyword arguments.
func (d definitions) entries(expr build.Expr) map[string]build.Expr {
	found := map[string]build.Expr{}
	switch expr := expr.(type) {
	case *build.Ident:
		return d.entries(d[expr.Name])
	case *build.UnaryExpr:
		return d.entries(expr.X)
	case *build.AssignExpr:
		found[build.FormatString(expr.LHS)] = expr.RHS
	case *build.BinaryExpr:
		found = d.entries(expr.X)
		maps.Copy(found, d.entries(expr.Y))
	case *build.DictExpr:
		for _, item := range expr.List {
			found[text(item.Key)] = item.Value
		}
	case *build.CallExpr:
		for _, argument := range expr.List {
			maps.Copy(found, d.entries(argument))
		}
	}
	return found
}

func text(expr build.Expr) string {
	if literal, ok := expr.(*build.StringExpr); ok {
		return literal.Value
	}
	return ""
}

var typeNames = strings.NewReplacer("attr.", "", "dependency_list", "labels", "label_list", "labels", "string_list", "strings",
	"label_keyed_string_dict", "strings by label", "string_dict", "strings by string")

func (d definitions) table(t *testing.T, attributes map[string]build.Expr) string {
	table := "| Attribute | Type | Meaning |\n|---|---|---|\n"
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		call, fields := attributes[name].(*build.CallExpr), d.entries(attributes[name])
		if name[0] == '_' {
			continue
		}
		doc, kind := text(fields["doc"])+text(call.List[0]), typeNames.Replace(build.FormatString(call.X))
		if doc == "" {
			t.Errorf("%s has no doc", name)
		}
		if fields["mandatory"] != nil {
			kind += ", required"
		} else if fields["default"] != nil {
			kind += ", `" + build.FormatString(fields["default"]) + "`"
		}
		table += fmt.Sprintf("| `%s` | %s | %s |\n", name, kind, doc)
	}
	return table
}

func TestTheReferenceMatchesTheDocstrings(t *testing.T) {
	d := readDefinitions(t)
	common := d.entries(d["COMMON_ATTRS"])
	page := "# Rule reference\n\n<!-- `go test ./tests/docs -update` writes this page from the docstrings. -->\n\n" +
		"Load the rules from `@rules_swift_objc//rules:defs.bzl`. A value after a type is the default.\n"
	for _, name := range []string{"mixed_library", "mixed_binary", "mixed_test", "mixed_macro", "mixed_framework", "mixed_import", "mixed_module_hint", "_pinned"} {
		fields := d.entries(d[name])
		attributes := d.entries(fields["attrs"])
		page += fmt.Sprintf("\n## %s\n\n%s\n", strings.Replace(name, "_pinned", "mixed_toolchains.pinned", 1), text(fields["doc"]))
		if attributes["srcs"] != nil {
			maps.DeleteFunc(attributes, func(name string, _ build.Expr) bool { return common[name] != nil || name[0] == '_' })
			page += "\nIt has the [common attributes](#common-attributes).\n"
		}
		if len(attributes) > 0 {
			page += "\n" + d.table(t, attributes)
		}
	}
	page += "\n## Common attributes\n\n" + d.table(t, common)
	if *rewrite {
		must(t, os.WriteFile("../../docs/rules.md", []byte(page), 0o644))
	}
	written, err := os.ReadFile("../../docs/rules.md")
	must(t, err)
	if diff := cmp.Diff(string(written), page); diff != "" {
		t.Errorf("run `go test ./tests/docs -update`:\n%s", diff)
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		content, err := os.ReadFile(page)
		must(t, err)
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)[^):]*\)`).FindAllSubmatch(content, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), string(link[1]))); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
