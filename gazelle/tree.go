package gazelle

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/config"
	"github.com/bazel-contrib/bazel-gazelle/v2/resolve"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	"github.com/bazel-contrib/bazel-gazelle/v2/walk"

	"rules_swift_objc/gazelle/internal/plan"
	"rules_swift_objc/gazelle/internal/platform"
	"rules_swift_objc/internal/headernames"
)

// A buildFile is a BUILD file and the configuration that holds in it.
type buildFile struct {
	*rule.File
	folder *plan.Folder
	config *config.Config
}

// readTree gathers the folders from Gazelle's own walk, so that each is read once and excludes hold.
func (l *mixedLanguage) readTree(ctx context.Context, cache *walk.Cache) *plan.Tree {
	c := l.root
	tree := &plan.Tree{Dir: c.RepoRoot, Name: cmp.Or(c.RepoName, filepath.Base(c.RepoRoot)), Root: &plan.Folder{}}
	tree.Root.Platforms = platform.All
	var files []buildFile
	var visit func(*plan.Folder, *config.Config)
	visit = func(folder *plan.Folder, c *config.Config) {
		info, err := cache.GetDirInfo(folder.Path) // Gazelle reports the error.
		l.folders[folder.Path] = folder
		folder.Names, folder.Generated = info.RegularFiles, info.GenFiles
		folder.HasBuildFile = info.File != nil || slices.ContainsFunc(c.ValidBuildFileNames, func(name string) bool { return slices.Contains(folder.Names, name) })
		folder.Unread = err != nil
		if info.File != nil {
			c = l.configure(ctx, c, folder, info.File)
			files = append(files, buildFile{info.File, folder, c})
		}
		folder.Override = overridesOf(c)
		folder.Unread = folder.Unread || len(c.Langs) > 0 && !slices.Contains(c.Langs, languageName)
		for _, name := range info.Subdirs {
			if !plan.Skips(name) {
				child := &plan.Folder{Path: path.Join(folder.Path, name), Parent: folder, Settings: folder.Settings}
				folder.Children = append(folder.Children, child)
				visit(child, c)
			}
		}
	}
	visit(tree.Root, c)
	if !c.IndexLibraries || c.IndexLazy {
		tree.Partial = l.leaveOtherFoldersUnread()
	}
	l.readRules(files)
	return tree
}

// configure applies a BUILD file's directives, ours and those of Gazelle that the plan depends on.
func (l *mixedLanguage) configure(ctx context.Context, c *config.Config, folder *plan.Folder, file *rule.File) *config.Config {
	if len(file.Directives) == 0 {
		return c
	}
	// Gazelle has already configured the root.
	if folder.Parent != nil {
		c = c.Clone()
		c.AliasMap = maps.Clone(c.AliasMap)
		for _, configurer := range []config.Configurer{&config.CommonConfigurer{}, &resolve.Configurer{}} {
			_ = configurer.Configure(ctx, config.ConfigureArgs{Config: c, Rel: folder.Path, File: file}) // Gazelle reports the error.
		}
	}
	for _, directive := range file.Directives {
		folder.Unread = folder.Unread || directive.Key == "ignore"
		if apply := directives[directive.Key]; apply != nil {
			if err := apply(folder, directive.Value); err != nil {
				message := fmt.Sprintf("%s: `gazelle:%s %s`: %v", path.Join(folder.Path, filepath.Base(file.Path)), directive.Key, directive.Value, err)
				l.report(plan.Problem{Subject: message, Message: message})
			}
		}
	}
	return c
}

func overridesOf(c *config.Config) func(string) (plan.Label, bool) {
	return func(name string) (plan.Label, bool) {
		label, found := resolve.FindRuleWithOverride(c, resolve.ImportSpec{Lang: languageName, Imp: name}, languageName)
		if label.Canonical {
			label.Repo = "@" + label.Repo
		}
		return plan.Label{Repository: label.Repo, Package: label.Pkg, Name: label.Name}, found
	}
}

// leaveOtherFoldersUnread is lazy indexing: outside the packages to update, only BUILD files are read.
func (l *mixedLanguage) leaveOtherFoldersUnread() (any bool) {
	var roots []string
	for _, name := range l.updated {
		folder := l.folders[strings.TrimPrefix(name, ".")]
		for outer := folder; outer != nil && outer.Parent != nil; outer = outer.Parent {
			if outer.HasBuildFile {
				folder = outer
				break
			}
		}
		if folder != nil {
			roots = append(roots, folder.Path)
		}
	}
	for name, folder := range l.folders {
		within := func(root string) bool {
			_, below := headernames.Below(root, name)
			return below || root == name
		}
		if !slices.ContainsFunc(roots, within) {
			folder.Unread, any = true, true
		}
	}
	return any
}
