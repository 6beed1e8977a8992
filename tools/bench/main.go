// Bench times builds, analysis and Gazelle. docs/performance.md gives the method.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"slices"
	"text/tabwriter"
	"time"

	"rules_swift_objc/tools/bench/codebase"
)

// A table holds a figure by scenario and by contender.
type table map[string]map[string]float64

type options struct {
	codebase.Shape
	runs      int
	scratch   string
	baselines []string
	cleanOnly bool
}

func main() {
	log.SetFlags(0)
	runAsGazelle()
	var o options
	flag.Uint64Var(&o.Seed, "seed", 1, "picks the graph and the files to edit")
	flag.IntVar(&o.Modules, "modules", 16, "the number of modules")
	flag.IntVar(&o.Classes, "classes", 24, "the Objective-C classes in a module")
	flag.IntVar(&o.SwiftFiles, "swift-files", 4, "the Swift files in a module")
	flag.IntVar(&o.runs, "runs", 3, "the runs of which the median is taken")
	flag.StringVar(&o.scratch, "keep", "", "a new folder to work in, which is left for profiling")
	against := flag.String("against", "both", "the baseline to time: modular, textual or both")
	flag.BoolVar(&o.cleanOnly, "clean-only", false, "time no edits")
	suite := flag.String("suite", "builds", "builds, gazelle or analysis")
	asJSON := flag.Bool("json", false, "print JSON")
	flag.Parse()
	run := map[string]func(options) table{"builds": timeBuilds, "gazelle": timeGazelle, "analysis": timeAnalysis}[*suite]
	o.baselines = map[string][]string{"modular": {"modular"}, "textual": {"textual"}, "both": {"modular", "textual"}}[*against]
	if run == nil || o.baselines == nil || min(o.Modules, o.SwiftFiles, o.runs) < 1 || o.Classes < 0 {
		flag.Usage()
		os.Exit(2)
	}
	if o.scratch == "" {
		o.scratch = get(os.MkdirTemp("", "bench"))
		defer os.RemoveAll(o.scratch)
	}
	if figures := run(o); *asJSON {
		check(json.NewEncoder(os.Stdout).Encode(figures))
	} else {
		figures.print()
	}
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func get[T any](value T, err error) T {
	check(err)
	return value
}

func seconds(do func()) float64 {
	start := time.Now()
	do()
	return time.Since(start).Seconds()
}

// samples collects the runs of a table's cells.
type samples map[[2]string][]float64

func (s samples) add(scenario, contender string, value float64) {
	log.Printf("%s, %s: %.2f", scenario, contender, value)
	s[[2]string{scenario, contender}] = append(s[[2]string{scenario, contender}], value)
}

func (s samples) medians() table {
	figures := table{}
	for cell, values := range s {
		if slices.Sort(values); figures[cell[0]] == nil {
			figures[cell[0]] = map[string]float64{}
		}
		figures[cell[0]][cell[1]] = float64(int(values[len(values)/2]*1000)) / 1000
	}
	return figures
}

func (t table) print() {
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, scenario := range slices.Sorted(maps.Keys(t)) {
		fmt.Fprint(out, scenario)
		for _, contender := range slices.Sorted(maps.Keys(t[scenario])) {
			fmt.Fprintf(out, "\t%s %.2f", contender, t[scenario][contender])
		}
		fmt.Fprintln(out)
	}
	check(out.Flush())
}
