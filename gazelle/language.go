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

	"github.com/bazel-contrib/bazel-gazelle/v2/compat"
	"github.com/bazel-contrib/bazel-gazelle/v2/config"
	"github.com/bazel-contrib/bazel-gazelle/v2/label"
	"github.com/bazel-contrib/bazel-gazelle/v2/language"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"

	"rules_swift_objc/gazelle/internal/plan"
)

const (
	languageName = "mixed"
	moduleName   = "rules_swift_objc"
	bridgeName   = "rules_swift_objc_bridge"
)

var ruleKinds = []plan.Kind{plan.Library, plan.Program, plan.Test, plan.Macro, plan.Import}

type mixedLanguage struct {
	root *config.Config
	// updated holds the folders named on the command line.
	updated []string
	folders map[string]*plan.Folder
	plan    *plan.Plan
	// parts holds the labels of the filegroups that an earlier run wrote.
	parts    map[string]bool
	reported map[string]bool
}

// Gazelle finds these by type assertion, and would skip a method whose signature is wrong.
var _ interface {
	compat.FlagConfigurer
	config.Configurer
	language.Generator
	language.OnResolver
} = (*mixedLanguage)(nil)

// NewV2 is called by gazelle_binary.
func NewV2() language.Language {
	return &mixedLanguage{updated: []string{"."}, folders: map[string]*plan.Folder{}, parts: map[string]bool{}, reported: map[string]bool{}}
}

func (*mixedLanguage) Name() string { return languageName }

// Kinds lists no attribute to merge, because merge.go merges them: Gazelle's merger knows only Go's selects.
func (*mixedLanguage) Kinds() (kinds []rule.KindInfo) {
	for _, kind := range ruleKinds {
		kinds = append(kinds, rule.KindInfo{Name: string(kind), LoadedFrom: label.New(moduleName, "rules", "defs.bzl")})
	}
	return kinds
}

func repositoryName(module string, apparentName func(string) string) string {
	return "@" + cmp.Or(apparentName(module), module)
}

func (*mixedLanguage) RegisterFlags(*flag.FlagSet, string, *config.Config) {}

func (l *mixedLanguage) CheckFlags(flags *flag.FlagSet, c *config.Config) error {
	if flags.NArg() > 0 {
		l.updated = nil
	}
	for _, folder := range flags.Args() {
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

func (l *mixedLanguage) Configure(_ context.Context, args config.ConfigureArgs) error {
	if args.File != nil {
		mapKindsToBridge(args.Config, args.File)
	}
	if args.Rel == "" {
		l.root = args.Config
	}
	return nil
}

// report prints each problem once.
func (l *mixedLanguage) report(problem plan.Problem) {
	if !l.reported[problem.Subject] {
		l.reported[problem.Subject] = true
		log.Print(problem.Message)
	}
}

func (l *mixedLanguage) OnResolve(context.Context) error {
	if l.root.Strict && len(l.reported) > 0 {
		log.Fatal("no file was written, because of -strict and the problems above")
	}
	return nil
}
