// Package workspace runs Bazel in a module that stands outside the checkout, as a user's does.
package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/tools/txtar"
)

// Checkout returns the root of this repository.
func Checkout() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(file, "../../..")
}

// A Workspace is a folder with its own Bazel server.
type Workspace struct {
	Dir string
	// Env is added to the environment of each command.
	Env []string
}

// New makes a module in dir, with the quickstart's MODULE.bazel and root BUILD.bazel.
func New(dir string) (*Workspace, error) {
	w := &Workspace{Dir: dir}
	return w, w.Reset()
}

// Reset leaves only the files that New wrote. The server keeps running.
func (w *Workspace) Reset() error {
	entries, _ := os.ReadDir(w.Dir)
	for _, entry := range entries {
		if err := os.RemoveAll(filepath.Join(w.Dir, entry.Name())); err != nil {
			return err
		}
	}
	quickstart := filepath.Join(Checkout(), "examples/quickstart")
	// Outputs that stayed in the disk cache would be built again by each run that switches it off.
	return errors.Join(w.copyFile(quickstart, "MODULE.bazel"), w.copyFile(quickstart, "BUILD.bazel"), w.Write(".bazelrc", "common --remote_download_outputs=all\n"))
}

// CopyExample copies a module of examples/ over the workspace.
func (w *Workspace) CopyExample(name string) error {
	folder := filepath.Join(Checkout(), "examples", name)
	return errors.Join(w.Run("sh", "-c", `tar c -C "$0" --exclude='bazel-*' . | tar x`, folder).Check(), w.copyFile(folder, "MODULE.bazel"))
}

// copyFile points an example's override at the checkout.
func (w *Workspace) copyFile(folder, name string) error {
	text, err := os.ReadFile(filepath.Join(folder, name))
	return errors.Join(err, w.Write(name, strings.ReplaceAll(string(text), `"../.."`, fmt.Sprintf("%q", Checkout()))))
}

// Write makes a file, and the folders above it.
func (w *Workspace) Write(name, text string) error {
	file := filepath.Join(w.Dir, name)
	return errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(text), 0o644))
}

// Unpack writes an archive's files below a folder. One called `NAME -> TARGET` is a link.
func (w *Workspace) Unpack(folder string, files []txtar.File) (err error) {
	for _, file := range files {
		name, target, isLink := strings.Cut(file.Name, " -> ")
		name = filepath.Join(folder, name)
		if err = errors.Join(err, w.Write(name, string(file.Data))); isLink {
			err = errors.Join(err, os.Remove(filepath.Join(w.Dir, name)), os.Symlink(target, filepath.Join(w.Dir, name)))
		}
	}
	return err
}

// A Result is what a command printed. Err is set if it failed.
type Result struct {
	Stdout, Stderr string
	Err            error
}

// Check returns an error that holds the output of a command that failed.
func (r Result) Check() error {
	if r.Err != nil {
		return fmt.Errorf("%w\n%s%s", r.Err, r.Stdout, r.Stderr)
	}
	return nil
}

// Command returns a command that runs in the workspace.
func (w *Workspace) Command(program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Dir, command.Env = w.Dir, append(append(os.Environ(), "BUILD_WORKSPACE_DIRECTORY="+w.Dir), w.Env...)
	return command
}

// Run runs a program in the workspace.
func (w *Workspace) Run(program string, args ...string) Result {
	var stdout, stderr bytes.Buffer
	command := w.Command(program, args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	err := command.Run()
	return Result{stdout.String(), stderr.String(), err}
}

// Dev returns the path of tools/dev.
func Dev() string { return filepath.Join(Checkout(), "tools/dev") }

// Bazel runs the Bazel that tools/dev sets up.
func (w *Workspace) Bazel(args ...string) Result {
	return w.Run(Dev(), append([]string{"bazel"}, args...)...)
}

// Close ends the server, and removes the workspace and its outputs.
func (w *Workspace) Close() error {
	return errors.Join(w.Bazel("clean", "--expunge").Check(), os.RemoveAll(w.Dir))
}

// BuildGazelle compiles the Gazelle of tests/gazelle to a file.
func BuildGazelle(output string) error {
	return (&Workspace{Dir: Checkout()}).Run("go", "build", "-o", output, "./tests/gazelle").Check()
}
