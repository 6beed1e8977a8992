// Package gazelle is the Gazelle language that writes the targets of rules_swift_objc.
//
// All decisions are made by package plan, once for the whole tree. This package reads directives and
// existing rules for it (tree.go), and writes its targets into the BUILD files (generate.go).
package gazelle

import (
	"cmp"
	"context"
	"flag"
	"log"
	"path/filepath"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/language"
	"github.com/bazelbuild/bazel-gazelle/rule"

	"rules_swift_objc/gazelle/internal/plan"
)

const (
	languageName = "mixed"
	moduleName   = "rules_swift_objc"
	bridgeName   = "rules_swift_objc_bridge"
)

var ruleKinds = []plan.Kind{plan.Library, plan.Program, plan.Test, plan.Macro, plan.Import}

type mixedLanguage struct {
	language.BaseLang
	language.BaseLifecycleManager
	// updated holds the folders named on the command line.
	updated []string
	strict  bool
	folders map[string]*plan.Folder
	plan    *plan.Plan
	// parts holds the labels of the filegroups that an earlier run wrote.
	parts    map[string]bool
	reported map[string]bool
}

// NewLanguage is called by gazelle_binary.
func NewLanguage() language.Language {
	return &mixedLanguage{folders: map[string]*plan.Folder{}, parts: map[string]bool{}, reported: map[string]bool{}}
}

func (*mixedLanguage) Name() string { return languageName }

// Kinds lists no attribute to merge, because merge.go merges them: Gazelle's merger knows only Go's selects.
func (*mixedLanguage) Kinds() map[string]rule.KindInfo {
	kinds := map[string]rule.KindInfo{}
	for _, kind := range ruleKinds {
		kinds[string(kind)] = rule.KindInfo{}
	}
	return kinds
}

func repositoryName(module string, apparentName func(string) string) string {
	return "@" + cmp.Or(apparentName(module), module)
}

func (*mixedLanguage) ApparentLoads(apparentName func(string) string) []rule.LoadInfo {
	load := rule.LoadInfo{Name: repositoryName(moduleName, apparentName) + "//rules:defs.bzl"}
	for _, kind := range ruleKinds {
		load.Symbols = append(load.Symbols, string(kind))
	}
	return []rule.LoadInfo{load}
}

func (l *mixedLanguage) CheckFlags(flags *flag.FlagSet, c *config.Config) error {
	l.strict, l.updated = c.Strict, nil
	folders := flags.Args()
	if len(folders) == 0 {
		folders = []string{"."}
	}
	for _, folder := range folders {
		if !filepath.IsAbs(folder) {
			folder = filepath.Join(c.WorkDir, folder)
		}
		// Gazelle has already refused a folder for which these fail.
		folder, _ = filepath.EvalSymlinks(folder)
		folder, _ = filepath.Rel(c.RepoRoot, folder)
		l.updated = append(l.updated, filepath.ToSlash(folder))
	}
	return nil
}

func (l *mixedLanguage) Configure(c *config.Config, rel string, file *rule.File) {
	if file != nil {
		mapKindsToBridge(c, file)
	}
	if rel == "" {
		l.plan = plan.Make(l.readTree(c))
	}
}

// report prints each problem once.
func (l *mixedLanguage) report(problem plan.Problem) {
	if !l.reported[problem.Subject] {
		l.reported[problem.Subject] = true
		log.Print(problem.Message)
	}
}

func (l *mixedLanguage) AfterResolvingDeps(context.Context) {
	if l.strict && len(l.reported) > 0 {
		log.Fatal("no file was written, because of -strict and the problems above")
	}
}
