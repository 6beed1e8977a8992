package main

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

// symbolGraph is the part of the compiler's description of a module that shows its tests.
type symbolGraph struct {
	Symbols []struct {
		Kind                 struct{ Identifier string }
		Identifier           struct{ Precise string }
		PathComponents       []string
		DeclarationFragments []struct{ Spelling string }
		SwiftGenerics        *struct{}
		Availability         []struct{ IsUnconditionallyUnavailable bool }
	}
	Relationships []struct{ Kind, Source, Target string }
}

// writeTestList writes the Swift that names a module's XCTest methods, since Linux has no runtime to ask.
// It offers every class with a method named test…, and the runner's overloads keep the test cases.
func writeTestList(a *action) error {
	module := a.flags.String("module", "", "the module of the tests")
	folder := a.flags.String("symbol-graph", "", "the folder that describes it")
	output := a.flags.String("output", "", "the Swift file to write")
	var graph symbolGraph
	if err := a.parse(); err != nil {
		return err
	}
	if err := readJSON(path.Join(*folder, *module+".symbols.json"), &graph); err != nil {
		return err
	}
	superclass, memberOf := map[string]string{}, map[string]string{}
	for _, related := range graph.Relationships {
		switch related.Kind {
		case "inheritsFrom":
			superclass[related.Source] = related.Target
		case "memberOf":
			memberOf[related.Source] = related.Target
		}
	}
	classes := map[string]string{}
	methods := map[string]map[string]bool{} // Whether each is async, by class and name.
	for _, symbol := range graph.Symbols {
		id := symbol.Identifier.Precise
		name, takesNothing := strings.CutSuffix(symbol.PathComponents[len(symbol.PathComponents)-1], "()")
		var declaration string
		for _, fragment := range symbol.DeclarationFragments {
			declaration += fragment.Spelling
		}
		switch {
		case symbol.SwiftGenerics != nil && symbol.Kind.Identifier == "swift.class":
		case len(symbol.Availability) > 0 && symbol.Availability[0].IsUnconditionallyUnavailable:
		case symbol.Kind.Identifier == "swift.class" && superclass[id] != "":
			classes["`"+strings.Join(symbol.PathComponents, "`.`")+"`"] = id
		case symbol.Kind.Identifier == "swift.method" && takesNothing && strings.HasPrefix(name, "test") && !strings.Contains(declaration, "->"):
			if methods[memberOf[id]] == nil {
				methods[memberOf[id]] = map[string]bool{}
			}
			methods[memberOf[id]][name] = strings.Contains(declaration, ") async")
		}
	}

	lines := []string{"@testable import `" + *module + "`", "", "func discoveredCases() -> [DiscoveredCase] {", "  var cases: [DiscoveredCase] = []"}
	for _, class := range slices.Sorted(maps.Keys(classes)) {
		all := map[string]bool{}
		for id := classes[class]; id != ""; id = superclass[id] {
			maps.Copy(all, methods[id])
		}
		for _, name := range slices.Sorted(maps.Keys(all)) {
			label := map[bool]string{false: "method", true: "asyncMethod"}[all[name]]
			lines = append(lines, fmt.Sprintf("  cases += discover(%q, %s: %s.`%[1]s` as Optional)", name, label, class))
		}
	}
	return writeLines(*output, append(lines, "  return cases", "}"))
}
