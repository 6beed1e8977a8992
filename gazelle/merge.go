package gazelle

import (
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	bzl "github.com/bazelbuild/buildtools/build"

	"rules_swift_objc/gazelle/internal/plan"
	"rules_swift_objc/gazelle/internal/platform"
)

// An editor brings a rule in line with a target, and leaves all that a person wrote.
type editor struct {
	*rule.Rule
	target *plan.Target
	// platforms starts the label of each condition of ours.
	platforms string
}

// declaredMark follows what was taken from a manifest, and goes when the manifest drops it.
const declaredMark = "# Package.swift"

const defaultCondition = "//conditions:default"

func isDeclared(comments *bzl.Comments) bool {
	return comments != nil && slices.ContainsFunc(comments.Suffix, func(c bzl.Comment) bool { return c.Token == declaredMark })
}

func (e editor) remove(attribute string) {
	if !isKept(e.Rule, attribute) {
		e.DelAttr(attribute)
	}
}

func (e editor) mergeDeclared(attribute string) {
	if e.Attr(attribute) != nil && !isDeclared(e.AttrComments(attribute)) {
		return
	}
	if value := e.target.Declared[attribute]; value == nil {
		e.DelAttr(attribute)
	} else {
		e.SetAttr(attribute, value)
		e.AttrComments(attribute).Suffix = []bzl.Comment{{Token: declaredMark}}
	}
}

func selectOf(e bzl.Expr) *bzl.DictExpr {
	if call, ok := e.(*bzl.CallExpr); ok && len(call.List) > 0 && bzl.FormatString(call.X) == "select" {
		branches, _ := call.List[0].(*bzl.DictExpr)
		return branches
	}
	return nil
}

func selecting(branches *bzl.DictExpr) bzl.Expr {
	return &bzl.CallExpr{X: &bzl.Ident{Name: "select"}, List: []bzl.Expr{branches}}
}

func branch(condition string, entries []bzl.Expr) *bzl.KeyValueExpr {
	return &bzl.KeyValueExpr{Key: &bzl.StringExpr{Value: condition}, Value: listOf(entries)}
}

func listOf(entries []bzl.Expr) *bzl.ListExpr {
	commented := slices.ContainsFunc(entries, func(entry bzl.Expr) bool { return len(entry.Comment().Suffix)+len(entry.Comment().Before) > 0 })
	return &bzl.ListExpr{List: entries, ForceMultiLine: commented || len(entries) > 1}
}

func terms(e bzl.Expr) []bzl.Expr {
	if sum, ok := e.(*bzl.BinaryExpr); ok && sum.Op == "+" {
		return append(terms(sum.X), terms(sum.Y)...)
	} else if e == nil {
		return nil
	}
	return []bzl.Expr{e}
}

// platformsOf returns where a branch of one of our selects holds. The default has no entries of ours.
func (e editor) platformsOf(b *bzl.KeyValueExpr) (on platform.Set, ours bool) {
	key, _ := b.Key.(*bzl.StringExpr)
	entries, _ := b.Value.(*bzl.ListExpr)
	if key == nil || entries == nil || rule.ShouldKeep(b) {
		return 0, false
	}
	name, ours := strings.CutPrefix(key.Value, e.platforms)
	return platform.Named(name), ours && platform.Named(name) != 0 || key.Value == defaultCondition && len(entries.List) == 0
}

// branches writes one branch for all of Apple's platforms where they agree.
func (e editor) branches(lists map[platform.Set][]bzl.Expr) *bzl.DictExpr {
	branches := &bzl.DictExpr{ForceMultiLine: true}
	same := lists[platform.MacOS] != nil
	for one := range platform.Apple.Each() {
		same = same && lists[one] != nil && slices.Equal(lists[one], lists[platform.MacOS])
	}
	if same {
		branches.List = append(branches.List, branch(e.platforms+"apple", lists[platform.MacOS]))
	}
	for one, name := range platform.All.Each() {
		if lists[one] != nil && (!same || one == platform.Linux) {
			branches.List = append(branches.List, branch(e.platforms+name, lists[one]))
		}
	}
	return branches
}

// An entry is an item of a list, with the platforms that have it.
type entry struct {
	bzl.Expr
	on platform.Set
}

// mergeList rewrites the attribute's plain list and its select of platforms. Any other term, such
// as a glob or the user's own select, stays. An old entry goes if it is unwanted and either came
// from a manifest or is removable.
func (e editor) mergeList(attribute string, removable func(string) bool) {
	items, old := e.target.Lists[attribute], e.Attr(attribute)
	if old == nil && len(items) == 0 || isKept(e.Rule, attribute) {
		return
	}
	var entries []entry
	var before, after []bzl.Expr
	var plain *bzl.ListExpr
	for _, term := range terms(old) {
		list, isList := term.(*bzl.ListExpr)
		branches := selectOf(term)
		switch {
		case isList && plain == nil:
			plain = list
			for _, item := range list.List {
				entries = append(entries, entry{item, e.target.On})
			}
		case branches != nil && !slices.ContainsFunc(branches.List, func(b *bzl.KeyValueExpr) bool { _, ours := e.platformsOf(b); return !ours }):
			for _, b := range branches.List {
				on, _ := e.platformsOf(b)
				for _, item := range b.Value.(*bzl.ListExpr).List {
					entries = append(entries, entry{item, on})
				}
			}
		case plain == nil && branches == nil:
			before = append(before, term)
		default:
			after = append(after, term)
		}
	}
	entries = e.mergeEntries(entries, items, e.heldElsewhere(attribute, slices.Concat(before, after)), removable)

	var always []bzl.Expr
	lists := map[platform.Set][]bzl.Expr{}
	for _, entry := range entries {
		if entry.on&e.target.On == e.target.On {
			always = append(always, entry.Expr)
			continue
		}
		for one := range entry.on.Each() {
			lists[one] = append(lists[one], entry.Expr)
		}
	}
	merged := listOf(always)
	if plain != nil {
		merged.Comments, merged.End = plain.Comments, plain.End
		merged.ForceMultiLine = merged.ForceMultiLine || len(plain.End.Before) > 0
	}
	if len(always) > 0 || len(merged.End.Before) > 0 {
		before = append(before, merged)
	}
	if len(lists) > 0 {
		branches := e.branches(lists)
		branches.List = append(branches.List, branch(defaultCondition, nil))
		before = append(before, selecting(branches))
	}
	e.setSum(attribute, append(before, after...))
}

func (e editor) setSum(attribute string, terms []bzl.Expr) {
	if len(terms) == 0 {
		e.DelAttr(attribute)
		return
	}
	sum := terms[0]
	for _, term := range terms[1:] {
		sum = &bzl.BinaryExpr{X: sum, Op: "+", Y: term}
	}
	e.SetAttr(attribute, sum)
}

// heldElsewhere returns the entries that the user has placed, which Bazel would refuse to see twice.
func (e editor) heldElsewhere(attribute string, terms []bzl.Expr) map[string]bool {
	held := map[string]bool{}
	note := func(item bzl.Expr, stack []bzl.Expr) {
		if text, ok := item.(*bzl.StringExpr); ok {
			held[text.Value] = true
		}
	}
	for _, term := range terms {
		bzl.Walk(term, note)
	}
	if twin := map[string]string{"deps": "private_deps", "private_deps": "deps"}[attribute]; e.Attr(twin) != nil {
		bzl.Walk(e.Attr(twin), func(item bzl.Expr, stack []bzl.Expr) {
			if isKept(e.Rule, twin) || rule.ShouldKeep(item) {
				note(item, stack)
			}
		})
	}
	return held
}

func (e editor) mergeEntries(old []entry, items []plan.Item, held map[string]bool, removable func(string) bool) (merged []entry) {
	wanted := map[string]platform.Set{}
	for _, item := range items {
		wanted[item.Value] |= item.On
	}
	var declared []entry
	for _, entry := range old {
		text, isText := entry.Expr.(*bzl.StringExpr)
		switch {
		case !isText:
		case isDeclared(text.Comment()):
			continue
		case rule.ShouldKeep(text) || !removable(text.Value):
			held[text.Value] = true
		case wanted[text.Value] == 0 || held[text.Value]:
			continue
		default:
			held[text.Value], entry.on = true, wanted[text.Value]
		}
		merged = append(merged, entry)
	}
	for _, item := range items {
		if held[item.Value] {
			continue
		}
		for value := range strings.SplitSeq(item.Value, "\n") {
			text := &bzl.StringExpr{Value: value}
			if item.Declared {
				text.Comment().Suffix = []bzl.Comment{{Token: declaredMark}}
				declared = append(declared, entry{text, item.On})
			} else {
				merged = append(merged, entry{text, item.On})
			}
		}
	}
	// The user's arguments come last, and so win.
	return append(declared, merged...)
}
