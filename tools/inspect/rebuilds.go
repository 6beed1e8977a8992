package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"rules_swift_objc/internal/labels"
)

// A cost is what a change to one header rebuilds.
type cost struct {
	Header   string `json:"header"`
	Compiles int    `json:"compiles"`
	// SwiftActions is an upper bound.
	SwiftActions int `json:"swift_actions"`
	// Chain is the way of includes by which most of those compiles reach the header, ending at it.
	Chain []string `json:"chain"`
	// ways counts the compiles by each such chain, without its source file.
	ways map[string]int
}

func (p *project) costs() (costs []*cost) {
	byHeader := map[string]*cost{}
	for header := range p.owners {
		if isSourceFile(header) {
			byHeader[header] = &cost{Header: header, ways: map[string]int{}}
			costs = append(costs, byHeader[header])
		}
	}
	for _, t := range p.targets {
		for _, compile := range t.compiles {
			firstIncluder := map[string]string{}
			for _, edge := range slices.Backward(compile.Includes) {
				firstIncluder[edge[1]] = edge[0]
			}
			for _, header := range compile.Read {
				switch c := byHeader[header]; {
				case c == nil:
				case compile.Swift:
					c.SwiftActions += t.SwiftActions
				default:
					c.Compiles++
					chain := []string{header}
					for p.owners[firstIncluder[chain[0]]] != nil && len(chain) <= len(firstIncluder) {
						chain = slices.Insert(chain, 0, firstIncluder[chain[0]])
					}
					for start := range len(chain) - 1 {
						c.ways[strings.Join(chain[start:], "\n")]++
					}
				}
			}
		}
	}
	for _, c := range costs {
		best := c.Header
		// A longer chain says more, while it still accounts for half of the compiles.
		rank := func(way string) int {
			if 2*c.ways[way] < c.Compiles {
				return c.ways[way] - c.Compiles
			}
			return strings.Count(way, "\n")
		}
		for way := range c.ways {
			if best == c.Header || cmp.Or(rank(way)-rank(best), strings.Compare(best, way)) > 0 {
				best = way
			}
		}
		c.Chain = strings.Split(best, "\n")
	}
	slices.SortFunc(costs, func(a, b *cost) int {
		return cmp.Or(b.Compiles+b.SwiftActions-a.Compiles-a.SwiftActions, strings.Compare(a.Header, b.Header))
	})
	return costs
}

func printRebuilds(p *project, format string) error {
	if format == "dot" {
		p.printGraph()
		return nil
	}
	costs := p.costs()
	advice := append(p.forwardDeclarations(), p.dependencyAdvice()...)
	if format == "json" {
		encoder := json.NewEncoder(os.Stdout)
		encoder.SetIndent("", "  ")
		return encoder.Encode(map[string]any{"headers": costs, "advice": advice})
	}
	const shown = 25
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "C-family\tSwift, at most\tHeader, and how most compiles reach it")
	for _, c := range costs[:min(shown, len(costs))] {
		slices.Reverse(c.Chain)
		fmt.Fprintf(table, "%d\t%d\t%s\n", c.Compiles, c.SwiftActions, strings.Join(c.Chain, " <- "))
	}
	if len(costs) > shown {
		fmt.Fprintf(table, "\t\t%d more with --json\n", len(costs)-shown)
	}
	fmt.Fprintln(table)
	for _, one := range advice {
		fmt.Fprintln(table, one.Message)
	}
	return table.Flush()
}

// printGraph writes Graphviz's language. A private dependency is dashed.
func (p *project) printGraph() {
	fmt.Println("digraph modules {\n  node [shape=box]")
	for _, t := range p.targets {
		fmt.Printf("  %q\n", t.Label)
		for _, dep := range t.Deps {
			fmt.Printf("  %q -> %q\n", t.Label, labels.Short(dep))
		}
		for _, dep := range t.PrivateDeps {
			fmt.Printf("  %q -> %q [style=dashed]\n", t.Label, labels.Short(dep))
		}
	}
	fmt.Println("}")
}
