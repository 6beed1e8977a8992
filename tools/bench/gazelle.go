package main

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/bazel-contrib/bazel-gazelle/v2/cmd/gazelle/update"
	"github.com/bazel-contrib/bazel-gazelle/v2/language"

	extension "rules_swift_objc/gazelle"
	"rules_swift_objc/tests/workspace"
	"rules_swift_objc/tools/bench/codebase"
)

// runAsGazelle does not return if the benchmark started this process as a contender.
func runAsGazelle() {
	folder := get(os.Getwd())
	switch os.Getenv("BENCH_GAZELLE") {
	case "":
		return
	case "ours":
		check(update.Run(context.Background(), []language.Language{extension.NewV2()}, folder, nil))
	case "walk":
		check(update.Run(context.Background(), nil, folder, nil))
	case "read":
		check(filepath.WalkDir(folder, func(file string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				_, err = os.ReadFile(file)
			}
			return err
		}))
	}
	os.Exit(0)
}

func gazelle(w *workspace.Workspace, mode string) workspace.Result {
	return w.Run("env", "BENCH_GAZELLE="+mode, get(os.Executable()))
}

func timeGazelle(o options) table {
	results := samples{}
	for _, files := range []int{10_000, 100_000} {
		o.Modules = files / (2*o.Classes + o.SwiftFiles + 1)
		w := get(workspace.New(filepath.Join(o.scratch, fmt.Sprint(files))))
		writeFiles(w, codebase.Generate(o.Shape).Files)
		for range o.runs {
			check(w.Run("sh", "-c", "rm -f */BUILD.bazel").Check())
			for _, step := range [][2]string{{"read", "read"}, {"walk", "walk"}, {"first_run", "ours"}, {"second_run", "ours"}} {
				command := w.Command("env", "BENCH_GAZELLE="+step[1], get(os.Executable()))
				scenario := fmt.Sprint(files, " files")
				results.add(scenario, step[0], seconds(func() { check(command.Run()) }))
				if step[0] == "second_run" {
					results.add(scenario, "peak_mb", float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024)
				}
			}
		}
	}
	return results.medians()
}
