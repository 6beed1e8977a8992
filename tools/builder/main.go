// Builder runs every action of the rules.
//
// It is called as `builder @FILE`, where FILE holds one argument a line: a verb, the verb's flags,
// and after `--` the compiler's. Each verb has a file of its name.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"rules_swift_objc/internal/labels"
)

var verbs = map[string]func(*action) error{
	"autolink":    autolink,
	"framework":   writeFramework,
	"skeletons":   writeSkeletons,
	"test-list":   writeTestList,
	"clang":       compileClang,
	"header-key":  writeHeaderKey,
	"header-maps": writeHeaderMaps,
	"module-map":  writeModuleMaps,
	"precompile":  precompile,
	"sdk-folders": indexSDKFolders,
	"swift":       compileSwift,
	"variant":     precompileVariant,
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	runAsTest(ctx)
	if slices.Contains(os.Args, "--persistent_worker") {
		serve(ctx, os.Stdin, os.Stdout)
		return
	}
	args := os.Args[1:]
	if len(args) == 1 && strings.HasPrefix(args[0], "@") {
		var err error
		if args, err = readLines(args[0][1:]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	}
	os.Exit(perform(ctx, args, os.Stderr))
}

// An action is one run of a verb.
type action struct {
	ctx context.Context
	// log takes all that the user sees, in order.
	log io.Writer
	// label names the target, in messages and in the commands that they suggest.
	label string
	flags *flag.FlagSet
	args  []string
}

// perform runs one action and returns its exit code, which is the compiler's if that failed.
func perform(ctx context.Context, args []string, log io.Writer) int {
	if len(args) == 0 || verbs[args[0]] == nil {
		fmt.Fprintln(log, "usage: builder VERB [FLAGS] [-- COMPILER FLAGS]")
		return 2
	}
	a := &action{ctx: ctx, log: log, flags: flag.NewFlagSet(args[0], flag.ContinueOnError), args: args[1:]}
	a.flags.SetOutput(log)
	a.flags.StringVar(&a.label, "label", "", "the target")
	err := verbs[args[0]](a)
	exit, compilerFailed := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil:
		return 0
	case !compilerFailed:
		fmt.Fprintf(log, "error: %s: %v\n", labels.Short(a.label), err)
		return 1
	case exit.Exited():
		return exit.ExitCode()
	}
	signal := exit.Sys().(syscall.WaitStatus).Signal()
	fmt.Fprintf(log, "error: %s: the compiler was ended by signal %d (%v)\n", labels.Short(a.label), signal, signal)
	return 128 + int(signal)
}

func (a *action) parse() error { return a.flags.Parse(a.args) }

// list declares a flag that may be repeated.
func (a *action) list(into *[]string, name, usage string) {
	a.flags.Func(name, usage, func(value string) error {
		*into = append(*into, value)
		return nil
	})
}

// A pair is the value of a flag such as -fmodule-file=NAME=PATH.
type pair struct{ name, path string }

// pairs declares a flag that may be repeated and holds NAME=PATH.
func (a *action) pairs(into *[]pair, name, usage string) {
	a.flags.Func(name, usage, func(value string) error {
		name, path, _ := strings.Cut(value, "=")
		*into = append(*into, pair{name, path})
		return nil
	})
}

func lookup(pairs []pair, name string) (path string, found bool) {
	if i := slices.IndexFunc(pairs, func(p pair) bool { return p.name == name }); i >= 0 {
		return pairs[i].path, true
	}
	return "", false
}
