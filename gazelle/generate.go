package gazelle

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/language"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	bzl "github.com/bazelbuild/buildtools/build"

	"rules_swift_objc/gazelle/internal/plan"
	"rules_swift_objc/gazelle/internal/platform"
)

// Generate changes the rules that a file has in place, and returns the new ones.
func (l *mixedLanguage) Generate(ctx context.Context, args language.GenerateArgs) (result language.GenerateResult, _ error) {
	if l.plan == nil {
		l.plan = plan.Make(l.readTree(ctx, args.Cache))
	}
	folder := l.folders[args.Rel]
	if folder == nil || folder.Unread {
		return result, nil
	}
	l.reportProblems(folder)
	existing := map[string]*rule.Rule{}
	if args.File != nil {
		for _, r := range args.File.Rules {
			existing[r.Name()] = r
		}
	}
	targets := l.plan.Targets[folder]
	for _, old := range folder.Rules {
		if !old.Fixed && !slices.ContainsFunc(targets, func(t *plan.Target) bool { return t.Name == old.Name }) {
			existing[old.Name].Delete()
		}
	}
	for _, target := range targets {
		r := existing[target.Name]
		if r == nil {
			r = newRule(target, args.File)
			result.Gen = append(result.Gen, r)
		} else if kindOf(args.Config, r) != target.Kind {
			r.SetKind(string(target.Kind))
		}
		e := editor{r, target, repositoryName(moduleName, args.Config.ModuleToApparentName) + "//rules/platforms:"}
		l.update(e, folder)
	}
	return result, nil
}

// reportProblems also covers the folders that Gazelle does not visit, such as those behind a link.
func (l *mixedLanguage) reportProblems(folder *plan.Folder) {
	for _, problem := range l.plan.Problems[folder] {
		l.report(problem)
	}
	for _, child := range folder.Children {
		if !child.HasBuildFile {
			l.reportProblems(child)
		}
	}
	delete(l.plan.Problems, folder)
}

func newRule(target *plan.Target, file *rule.File) *rule.Rule {
	r := rule.NewRule(string(target.Kind), target.Name)
	if target.Kind == plan.Part {
		r.SetAttr("tags", []string{partTag})
	}
	if target.Kind != plan.Test && (file == nil || !file.HasDefaultVisibility()) {
		r.SetAttr("visibility", []string{"//visibility:public"})
	}
	return r
}

// What only a library has, and what Gazelle adds to and never takes from, but for a manifest's entries.
var (
	libraryAttributes = []string{"hdrs_use_modules", "includes", "module_map", "umbrella_header"}
	sharedLists       = []string{
		"conlyopts", "copts", "cxxopts", "data", "include_prefixes", "includes", "linkopts", "local_defines", "local_includes",
		"plugins", "sdk_dylibs", "sdk_frameworks", "swift_copts", "swift_defines", "tags",
	}
)

func (l *mixedLanguage) update(e editor, folder *plan.Folder) {
	isOurs := func(entry string) bool {
		name := strings.TrimPrefix(entry, ":")
		return l.parts[entry] || plan.IsSource(name) && !strings.ContainsAny(name, ":") && !slices.Contains(folder.Generated, name)
	}
	for _, attribute := range fileLists {
		e.mergeList(attribute, func(entry string) bool { return isOurs(entry) || e.target.Kind == plan.Part })
	}
	if e.target.Kind == plan.Part {
		return
	}
	for _, attribute := range []string{"deps", "private_deps"} {
		e.mergeList(attribute, func(string) bool { return true })
	}
	e.mergeList("sdk_modules", func(name string) bool { return platform.Module(name) != 0 })
	for _, attribute := range sharedLists {
		e.mergeList(attribute, func(string) bool { return false })
	}

	for _, attribute := range singleFiles {
		name := e.AttrString(attribute)
		holder := l.folders[strings.TrimPrefix(path.Dir(path.Join(folder.Path, name)), ".")]
		if name != "" && isOurs(name) && (holder == nil || !slices.Contains(holder.Names, path.Base(name))) {
			e.remove(attribute)
		}
	}
	if e.target.Values["hdrs_use_modules"] == true {
		// That is the default.
		e.remove("hdrs_use_modules")
		delete(e.target.Values, "hdrs_use_modules")
	}
	if e.target.Kind != plan.Library && e.target.Kind != plan.Import {
		for _, attribute := range libraryAttributes {
			e.remove(attribute)
		}
	}
	if e.target.Bundle != "" {
		e.target.Values["framework"] = rule.GlobValue{Patterns: []string{e.target.Bundle + "/**"}}
	}
	if e.target.On != platform.All {
		e.target.Values["target_compatible_with"] = e.onlyOn(e.target.On)
	}
	for attribute, value := range e.target.Values {
		if e.Attr(attribute) == nil {
			e.SetAttr(attribute, value)
		}
	}
	for _, attribute := range []string{"cxx_interop", "package_name", "swift_version"} {
		e.mergeDeclared(attribute)
	}
}

func (e editor) onlyOn(on platform.Set) bzl.Expr {
	lists := map[platform.Set][]bzl.Expr{}
	for one := range on.Each() {
		lists[one] = []bzl.Expr{}
	}
	branches := e.branches(lists)
	branches.List = append(branches.List, branch(defaultCondition, []bzl.Expr{&bzl.StringExpr{Value: e.platforms + "incompatible"}}))
	return selecting(branches)
}
