// Package plan decides which targets a source tree needs. It knows nothing of Gazelle.
//
// A module owns a subtree, and whether a folder is one depends on what the rest of the tree imports,
// so the whole tree is planned at once:
//
//  1. files.go reads and scans every source.
//  2. Rules that Gazelle must respect (rules.go) and Package.swift (packages.go) take their files,
//     and discover.go groups the rest.
//  3. resolve.go finds what each import means, and cycles.go merges what cannot stand apart.
//  4. headers.go and targets.go fill in the attributes.
//
// The result depends on sources and directives alone, so a second run changes nothing. A rule that
// this does not explain was written by hand: it is pinned, and the tree is planned again around it.
package plan

import (
	"cmp"
	"fmt"
	"slices"
)

// A Plan is what the BUILD files should hold.
type Plan struct {
	// Targets and Problems are by folder.
	Targets  map[*Folder][]*Target
	Problems map[*Folder][]Problem
}

// A Problem is something that the user must settle.
type Problem struct {
	// Subject is the same for problems that one fix settles.
	Subject, Message string
}

type planner struct {
	*Tree
	folders  []*Folder // Parents first.
	files    []*file
	byPath   map[string]*file
	byBase   map[string][]*file // What can be included, by its name in lower case.
	packages []*swiftPackage
	evidence evidence
	pinned   map[*Rule]bool
	// faults are found while reading, problems anew in each pass.
	faults, problems []placedProblem

	modules []*module
	byName  map[string][]*module
}

type placedProblem struct {
	folder *Folder
	Problem
}

func problemAt(f *file, line int, subject, format string, args ...any) placedProblem {
	place := fmt.Sprintf("%s:%d: ", f.path, line)
	if line == 0 {
		place = f.path + ": "
	}
	return placedProblem{f.folder, Problem{cmp.Or(subject, place+format), place + fmt.Sprintf(format, args...)}}
}

func (p *planner) report(f *file, line int, format string, args ...any) {
	p.problems = append(p.problems, problemAt(f, line, "", format, args...))
}

// Make plans a tree.
func Make(tree *Tree) *Plan {
	p := &planner{Tree: tree, pinned: map[*Rule]bool{}}
	p.readFiles()
	p.readManifests()
	p.gatherEvidence()
	for p.arrange(); p.pinUnexplainedRules(); {
		p.arrange()
	}
	p.sortHeaders()
	plan := &Plan{Targets: p.targets(), Problems: map[*Folder][]Problem{}}
	for _, problem := range slices.Concat(p.faults, p.problems) {
		plan.Problems[problem.folder] = append(plan.Problems[problem.folder], problem.Problem)
	}
	return plan
}

// arrange puts every file in a module, and resolves every import.
func (p *planner) arrange() {
	p.modules, p.problems = nil, nil
	for _, f := range p.files {
		f.placement = placement{}
	}
	p.claimForRules()
	p.claimForManifests()
	p.discover()
	p.settleLinks()
	p.joinPrograms()
	p.nameModules()
	p.claimBundles()
	p.splitOffTests()
	p.splitPrograms(hasSeveralMains)
	p.resolve()
	if len(p.packages) > 0 && p.dropLeftovers() {
		p.resolve()
	}
	if p.splitPrograms(p.includedPrograms()) {
		p.resolve()
	}
	for p.mergeCycles() {
		p.resolve()
	}
	p.moveToValidPackages()
	p.reportCycles()
	p.separateNamesakes()
	p.matchRules()
}
