package testrun

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func (r *run) tool(name string, args ...string) ([]byte, error) {
	command := exec.CommandContext(r.ctx, filepath.Join(r.Tools, name), args...)
	if r.Tools == "" {
		command = exec.CommandContext(r.ctx, "xcrun", append([]string{name}, args...)...)
	}
	var diagnostics strings.Builder
	command.Stderr = &diagnostics
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", name, err, &diagnostics)
	}
	return output, nil
}

// writeCoverage writes one LCOV report, since both compilers count in LLVM's format.
func (r *run) writeCoverage() error {
	profiles, _ := filepath.Glob(filepath.Join(r.scratch, "*.profraw"))
	if len(profiles) == 0 {
		return nil
	}
	merged := filepath.Join(r.scratch, "merged.profdata")
	if _, err := r.tool("llvm-profdata", append([]string{"merge", "-o", merged}, profiles...)...); err != nil {
		return err
	}
	report, err := r.tool("llvm-cov", "export", "-format=lcov", "-instr-profile", merged, r.Program)
	if err != nil && strings.Contains(strings.ToLower(err.Error()), "no coverage data found") {
		// The instrumentation filter matches nothing that this test links.
		return nil
	} else if err != nil {
		return err
	}
	manifest, err := os.ReadFile(os.Getenv("COVERAGE_MANIFEST"))
	if err != nil {
		return err
	}
	folder, _ := os.Getwd()
	return os.WriteFile(os.Getenv("COVERAGE_OUTPUT_FILE"), []byte(instrumentedOnly(string(report), string(manifest), folder)), 0o644)
}

// instrumentedOnly keeps the records of the files that Bazel asked for, under the paths that it uses.
func instrumentedOnly(report, manifest, folder string) (kept string) {
	wanted := map[string]bool{}
	for line := range strings.Lines(manifest) {
		wanted[strings.TrimSuffix(line, "\n")] = true
	}
	var out strings.Builder
	for _, record := range strings.SplitAfter(report, "end_of_record\n") {
		first, rest, _ := strings.Cut(record, "\n")
		file := filepath.Clean(strings.TrimPrefix(strings.TrimPrefix(first, "SF:"), folder+"/"))
		if wanted[file] {
			out.WriteString("SF:" + file + "\n" + rest)
		}
	}
	return out.String()
}
