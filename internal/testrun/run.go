// Package testrun runs a test program under Bazel: it filters and shards the tests, and writes the
// JUnit and LCOV files. rules/private/support/Runner.swift is the other end.
package testrun

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Launch says how to run a test target. Its paths start at the folder of runfiles that a test runs in.
type Launch struct {
	Label, Program string
	// Discovers is set if the program is the runner, and Bundle if xctest must load it.
	Discovers bool
	Bundle    string
	// Tools is the folder of llvm-cov and llvm-profdata, or "" for Xcode's.
	Tools string
}

// A test is one entry of the runner's list: "xctest" or "testing", a tab, and a name such as Suite/testIt.
type test struct{ framework, name string }

type run struct {
	Launch
	ctx     context.Context
	scratch string
	results []result
}

// Run returns an error unless a test ran and none failed.
func Run(ctx context.Context, launch Launch, args []string) error {
	scratch, err := os.MkdirTemp(os.Getenv("TEST_TMPDIR"), "mixed")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	r := &run{Launch: launch, ctx: ctx, scratch: scratch}
	if r.Discovers {
		err = r.runTests()
	} else {
		err = r.command("", nil, args...).Run()
	}
	return errors.Join(err, r.writeCoverage())
}

func (r *run) command(mode string, output io.Writer, args ...string) *exec.Cmd {
	command := exec.CommandContext(r.ctx, r.Program, args...)
	if r.Bundle != "" {
		command = exec.CommandContext(r.ctx, "xcrun", slices.Concat([]string{"xctest"}, args, []string{r.Bundle})...)
	}
	command.Env = append(os.Environ(), "MIXED_TEST_MODE="+mode, "MIXED_TEST_FOLDER="+r.scratch)
	if os.Getenv("COVERAGE_DIR") != "" {
		command.Env = append(command.Env, "LLVM_PROFILE_FILE="+filepath.Join(r.scratch, "%p.profraw"))
	}
	if command.Stdout = os.Stdout; output != nil {
		command.Stdout = output
	}
	command.Stderr = command.Stdout
	return command
}

func (r *run) runTests() error {
	tests, err := r.selected()
	if err != nil {
		return err
	}
	byFramework := map[string][]string{}
	for _, t := range shardOf(tests) {
		byFramework[t.framework] = append(byFramework[t.framework], t.name)
	}
	if names := byFramework["xctest"]; names != nil {
		err = r.runXCTest(names)
	}
	if names := byFramework["testing"]; names != nil {
		err = errors.Join(err, r.runTesting(names))
	}
	if slices.ContainsFunc(r.results, func(one result) bool { return one.Failure != nil }) && err == nil {
		err = errors.New("a test failed")
	}
	return errors.Join(err, r.writeJUnit())
}

// selected returns the tests that --test_filter matches, as Suite/testIt or Suite.testIt.
func (r *run) selected() (tests []test, err error) {
	filter, err := regexp.Compile(os.Getenv("TESTBRIDGE_TEST_ONLY"))
	if err != nil {
		return nil, fmt.Errorf("--test_filter is not a regular expression: %w", err)
	}
	var output bytes.Buffer
	if err := r.command("list", &output).Run(); err != nil {
		return nil, fmt.Errorf("listing the tests: %w\n%s", err, &output)
	}
	// After the mark, Swift Testing prints its own list.
	cases, functions, _ := strings.Cut(output.String(), "mixed-test: testing\n")
	for line := range strings.Lines(cases) {
		if name, found := strings.CutPrefix(strings.TrimSpace(line), "mixed-test: case "); found {
			tests = append(tests, test{"xctest", name})
		}
	}
	for line := range strings.Lines(functions) {
		if strings.Contains(line, "(") {
			tests = append(tests, test{"testing", strings.TrimSpace(line)})
		}
	}
	found := len(tests)
	tests = slices.DeleteFunc(tests, func(t test) bool {
		return !filter.MatchString(t.name) && !filter.MatchString(strings.ReplaceAll(t.name, "/", "."))
	})
	switch {
	case found == 0:
		return nil, errors.New("no test was found. A test is a method test…() of an XCTestCase that is not private, or a function marked @Test")
	case len(tests) == 0:
		return nil, fmt.Errorf("no test was found: none of %d matches --test_filter=%s", found, filter)
	}
	return tests, nil
}

func shardOf(tests []test) (own []test) {
	total, _ := strconv.Atoi(os.Getenv("TEST_TOTAL_SHARDS"))
	index, _ := strconv.Atoi(os.Getenv("TEST_SHARD_INDEX"))
	if total < 2 {
		return tests
	}
	// This tells Bazel that sharding is understood. If it fails, Bazel says so.
	os.WriteFile(os.Getenv("TEST_SHARD_STATUS_FILE"), nil, 0o644)
	for i := index; i < len(tests); i += total {
		own = append(own, tests[i])
	}
	return own
}

func (r *run) choose(names []string) error {
	return os.WriteFile(filepath.Join(r.scratch, "selected"), []byte(strings.Join(names, "\n")), 0o644)
}

func (r *run) runXCTest(names []string) error {
	var args []string
	if r.Bundle != "" {
		args = []string{"-XCTest", strings.Join(names, ",")}
	}
	var output bytes.Buffer
	err := errors.Join(r.choose(names), r.command("xctest", io.MultiWriter(os.Stdout, &output), args...).Run())
	r.results = append(r.results, parseXCTest(output.String(), names)...)
	return err
}

func (r *run) runTesting(names []string) error {
	var patterns []string
	for _, name := range names {
		patterns = append(patterns, "^"+regexp.QuoteMeta(name))
	}
	err := errors.Join(r.choose(patterns), r.command("testing", nil).Run())
	results, parseErr := readJUnit(filepath.Join(r.scratch, "testing.xml"))
	r.results = append(r.results, results...)
	return errors.Join(err, parseErr)
}
