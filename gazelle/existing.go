package gazelle

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/config"
	"github.com/bazel-contrib/bazel-gazelle/v2/label"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	bzl "github.com/bazelbuild/buildtools/build"
	"github.com/bmatcuk/doublestar/v4"

	"rules_swift_objc/gazelle/internal/plan"
	"rules_swift_objc/internal/headernames"
	"rules_swift_objc/internal/source"
)

var (
	fileLists = []string{"srcs", "non_arc_srcs", "private_hdrs", "hdrs", "textual_hdrs"}
	// singleFiles come after the lists, since an umbrella is in both.
	singleFiles = []string{"bridging_header", "module_map", "pch", "umbrella_header"}
	bundleLists = []string{"framework", "framework_imports", "xcframework_imports"}
	// These rules name sources and compile none.
	passiveKinds = []string{"filegroup", "genrule", "exports_files", "mixed_module_hint", "run_binary"}
)

// partTag marks the filegroups that hold a module's files in another package.
const partTag = "mixed_part"

// kindOf sees through map_kind and alias_kind.
func kindOf(c *config.Config, r *rule.Rule) plan.Kind {
	name := cmp.Or(c.AliasMap[r.Kind()], r.Kind())
	for _, kind := range ruleKinds {
		if name == string(kind) || name == c.KindMap[string(kind)].KindName {
			return kind
		}
	}
	if name == string(plan.Part) && slices.Contains(r.AttrStrings("tags"), partTag) {
		return plan.Part
	}
	return plan.Foreign
}

func (l *mixedLanguage) readRules(files []buildFile) {
	reader := ruleReader{l, map[string]groupedFiles{}}
	for _, file := range files {
		for _, r := range file.Rules {
			if r.Kind() == "filegroup" {
				name := label.New("", file.Pkg, r.Name()).String()
				reader.groups[name], l.parts[name] = groupedFiles{file.folder, r}, kindOf(file.config, r) == plan.Part
			}
		}
	}
	for _, file := range files {
		for _, r := range file.Rules {
			if r.Name() != "" {
				file.folder.Rules = append(file.folder.Rules, reader.read(file, r))
			}
		}
	}
}

type groupedFiles struct {
	folder *plan.Folder
	*rule.Rule
}

type ruleReader struct {
	*mixedLanguage
	groups map[string]groupedFiles
}

func (reader ruleReader) read(file buildFile, r *rule.Rule) *plan.Rule {
	found := &plan.Rule{Name: r.Name(), Kind: kindOf(file.config, r), Files: map[string]string{}, Kept: map[string]bool{}, Lists: map[string][]string{}}
	found.Fixed = found.Kind == plan.Foreign || r.ShouldKeep() || file.folder.Unread
	if slices.Contains(passiveKinds, r.Kind()) {
		return found
	}
	found.Modules, found.NamesModule = importNames(file, r, found.Kind), r.Attr("module_name") != nil
	for _, attribute := range slices.Concat(bundleLists, fileLists, singleFiles) {
		reader.eachFile(file.folder, r.Attr(attribute), isKept(r, attribute), 0, func(name string, kept bool) {
			if found.Files[name] = attribute; kept && slices.Contains(fileLists, attribute) {
				found.Kept[name] = true
			}
		})
	}
	for _, attribute := range []string{"include_prefixes", "sdk_modules"} {
		found.Lists[attribute] = r.AttrStrings(attribute)
	}
	found.IncludePrefix, found.StripPrefix = r.AttrString("include_prefix"), path.Join(file.Pkg, r.AttrString("strip_include_prefix"))
	if strip, absolute := strings.CutPrefix(r.AttrString("strip_include_prefix"), "/"); absolute {
		found.StripPrefix = strip
	}
	// With no file of its own to go by, or with sources that cannot be seen, a rule is the user's.
	opaque := slices.ContainsFunc(fileLists, func(attribute string) bool { return !isTransparent(r.Attr(attribute)) })
	found.Fixed = found.Fixed || opaque || len(found.Files) == 0 && r.Attr("framework") == nil
	return found
}

func isKept(r *rule.Rule, attribute string) bool {
	comments := r.AttrComments(attribute)
	return comments != nil && rule.ShouldKeep(&bzl.Ident{Comments: *comments})
}

func importNames(file buildFile, r *rule.Rule, kind plan.Kind) []string {
	own := source.Identifier(r.Name())
	switch {
	case r.AttrString("module_name") != "":
		return []string{r.AttrString("module_name")}
	case kind != plan.Foreign, strings.HasSuffix(r.Kind(), "framework_import"), r.Kind() == "apple_framework":
		return []string{own}
	case r.Kind() == "swift_library", r.Kind() == "objc_library", r.Kind() == "mixed_language_library":
		// Their default is made from the whole label.
		return []string{source.Identifier(path.Join(file.Pkg, r.Name()))}
	}
	hints := r.AttrStrings("aspect_hints")
	for _, other := range file.Rules {
		if slices.Contains(hints, ":"+other.Name()) && other.AttrString("module_name") != "" {
			return []string{other.AttrString("module_name")}
		}
	}
	if len(hints) == 0 {
		return nil
	}
	return []string{own}
}

// isTransparent reports whether eachFile sees all that an expression lists.
func isTransparent(e bzl.Expr) bool {
	switch e := e.(type) {
	case nil, *bzl.StringExpr:
		return true
	case *bzl.ListExpr:
		return !slices.ContainsFunc(e.List, func(item bzl.Expr) bool { return !isTransparent(item) })
	case *bzl.BinaryExpr:
		return isTransparent(e.X) && isTransparent(e.Y)
	}
	_, isGlob := rule.ParseGlobExpr(e)
	return isGlob || selectOf(e) != nil
}

// eachFile visits the path of each file in an attribute. Only a plain entry of a plain list is not kept.
func (reader ruleReader) eachFile(folder *plan.Folder, e bzl.Expr, kept bool, depth int, visit func(name string, kept bool)) {
	const deepestFilegroup = 8
	switch e := e.(type) {
	case nil:
	case *bzl.StringExpr:
		kept = kept || rule.ShouldKeep(e)
		name := path.Join(folder.Path, strings.TrimPrefix(e.Value, ":"))
		if !strings.HasPrefix(e.Value, "//") && plan.IsSource(name) {
			visit(name, kept || slices.Contains(folder.Generated, strings.TrimPrefix(e.Value, ":")))
		} else if parsed, err := label.Parse(e.Value); err == nil && parsed.Repo == "" {
			parsed = parsed.Abs("", folder.Path)
			if group, found := reader.groups[parsed.String()]; found && depth < deepestFilegroup {
				reader.eachFile(group.folder, group.Attr("srcs"), kept || !reader.parts[parsed.String()], depth+1, visit)
			} else if plan.IsSource(parsed.Name) {
				visit(path.Join(parsed.Pkg, parsed.Name), true)
			}
		}
	case *bzl.ListExpr:
		for _, item := range e.List {
			reader.eachFile(folder, item, kept, depth, visit)
		}
	case *bzl.BinaryExpr:
		reader.eachFile(folder, e.X, kept, depth, visit)
		reader.eachFile(folder, e.Y, kept, depth, visit)
	default:
		if glob, ok := rule.ParseGlobExpr(e); ok {
			eachMatch(folder, folder, glob, func(name string) { visit(name, true) })
		} else if branches := selectOf(e); branches != nil {
			for _, branch := range branches.List {
				reader.eachFile(folder, branch.Value, true, depth, visit)
			}
		}
	}
}

func eachMatch(pkg, folder *plan.Folder, glob rule.GlobValue, visit func(string)) {
	for _, name := range folder.Names {
		name = path.Join(folder.Path, name)
		relative, _ := headernames.Below(pkg.Path, name)
		matches := func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, relative) }
		if plan.IsSource(name) && slices.ContainsFunc(glob.Patterns, matches) && !slices.ContainsFunc(glob.Excludes, matches) {
			visit(name)
		}
	}
	for _, child := range folder.Children {
		if !child.HasBuildFile {
			eachMatch(pkg, child, glob, visit)
		}
	}
}
