package main

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// parseDepfile returns the prerequisites in a dependency file whose target holds no colon.
func parseDepfile(text string) (files []string) {
	_, text, _ = strings.Cut(text, ":")
	var name []byte
	for i := 0; i <= len(text); i++ {
		switch rest := text[i:]; {
		case strings.HasPrefix(rest, `\ `), strings.HasPrefix(rest, `\#`), strings.HasPrefix(rest, "$$"):
			i++
			name = append(name, text[i])
		case rest == "" || rest[0] == ' ' || rest[0] == '\n' || strings.HasPrefix(rest, "\\\n"):
			if len(name) > 0 {
				files, name = append(files, path.Clean(string(name))), name[:0]
			}
		default:
			name = append(name, rest[0])
		}
	}
	return files
}

// A reading tracks which files a Clang compile reads.
type reading struct {
	*compiler
	// unused is the file in which Bazel learns of the inputs that are no reason to run again.
	unused string
}

func newReading(c *compiler) *reading {
	r := &reading{compiler: c}
	c.flags.StringVar(&r.unused, "unused-inputs", "", "the file to list unread inputs in")
	return r
}

// compile runs the compiler and returns the files that it read. wrap adapts Clang's flags to it.
func (r *reading) compile(args []string, wrap func(...string) []string) ([]string, error) {
	depfile := r.scratch("d")
	defer os.Remove(depfile)
	if err := r.run(append(args, wrap("-MD", "-MF", depfile, "-MT", "x", "-Xclang", "-module-file-deps")...)); err != nil {
		return nil, err
	}
	text, err := os.ReadFile(depfile)
	return parseDepfile(string(text)), err
}

func asIs(flags ...string) []string { return flags }

// account refuses a read of a file that is not an input, which only a sandbox would prevent, and
// lists the headers and modules that were not read. own holds the compile's other inputs.
func (r *reading) account(read []string, own ...string) error {
	prunable := slices.Clone(r.headers.declared)
	for _, module := range r.modules.files {
		prunable = append(prunable, module.path)
	}
	wasRead := map[string]bool{}
	for _, file := range slices.Concat(prunable, own, r.modules.maps) {
		wasRead[file] = false
	}
	for _, file := range read {
		_, declared := wasRead[file]
		if !declared && (!r.isSystem(file) || r.isOutsideToolchain(file)) && !strings.HasPrefix(file, r.headers.Folder+"/") && !r.inModule(file) {
			if r.isOwnHeader(file) {
				return errors.New(r.privateHeader(file))
			}
			return fmt.Errorf("%s reads %s, which is not among the headers that it may include.\n"+
				"Add it to this target's srcs or hdrs, or add the target that has it to deps", own[0], file)
		}
		wasRead[file] = true
	}
	if r.unused == "" {
		return nil
	}
	return writeLines(r.unused, slices.DeleteFunc(prunable, func(file string) bool { return wasRead[file] || slices.Contains(r.named, file) }))
}

// inModule reports whether Clang lists file only because a precompiled module was made from it.
func (r *reading) inModule(file string) bool {
	return path.Ext(file) == ".modulemap" || path.Ext(file) == ".pcm"
}

func (c *compiler) isSystem(file string) bool {
	return path.IsAbs(file) || slices.ContainsFunc(c.systemDirs, func(folder string) bool { return folder != "" && strings.HasPrefix(file, folder+"/") })
}

// isOutsideToolchain reports whether an absolute path leads to a file whose change Bazel would not see.
func (c *compiler) isOutsideToolchain(file string) bool {
	if !path.IsAbs(file) || c.implicit {
		return false
	}
	file, _ = filepath.EvalSymlinks(file)
	return !slices.ContainsFunc(c.systemDirs, func(folder string) bool {
		folder, _ = filepath.Abs(folder)
		folder, err := filepath.EvalSymlinks(folder)
		return err == nil && strings.HasPrefix(file, strings.TrimSuffix(folder, "/")+"/")
	})
}
