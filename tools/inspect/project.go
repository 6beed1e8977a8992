package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"rules_swift_objc/internal/inspection"
	"rules_swift_objc/internal/labels"
)

type target struct {
	inspection.Target
	compiles []inspection.Compile
}

type project struct {
	workspace, executionRoot string
	targets                  []*target
	// owners maps each header to its target.
	owners map[string]*target
}

func (p *project) bazel(args ...string) (string, error) {
	command := exec.Command(cmp.Or(os.Getenv("BAZEL"), os.Getenv("BAZEL_REAL"), "bazel"), args...)
	command.Dir, command.Stderr = cmp.Or(os.Getenv("BUILD_WORKING_DIRECTORY"), p.workspace), os.Stderr
	output, err := command.Output()
	return strings.TrimSpace(string(output)), err
}

// withProject builds the output groups of the targets among args, and reads them.
func withProject(args []string, groups string, use func(*project) error) error {
	p := &project{workspace: os.Getenv("BUILD_WORKSPACE_DIRECTORY"), owners: map[string]*target{}}
	if p.workspace == "" {
		return errors.New("start this with `bazel run`")
	}
	if !slices.ContainsFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") }) {
		args = append(args, "//...")
	}
	events, err := os.CreateTemp("", "events")
	if err != nil {
		return err
	}
	defer os.Remove(events.Name())
	flags := []string{"build", "--keep_going", "--show_result=0", "--output_groups=" + groups, "--remote_download_outputs=all", "--build_event_json_file=" + events.Name()}
	if _, err := p.bazel(append(flags, args...)...); err != nil {
		log.Print("warning: some targets did not build, and may be left out")
	}
	if p.executionRoot, err = p.bazel("info", "execution_root"); err != nil {
		return err
	}
	if err := p.load(builtFiles(json.NewDecoder(events))); err != nil {
		return err
	}
	if len(p.targets) == 0 {
		return errors.New("no mixed target was built")
	}
	return use(p)
}

// builtFiles returns the paths in Bazel's build events.
func builtFiles(events *json.Decoder) (files []string) {
	for {
		var event struct {
			NamedSetOfFiles struct {
				Files []struct {
					Name       string
					PathPrefix []string
				}
			}
		}
		if events.Decode(&event) != nil {
			return slices.Compact(slices.Sorted(slices.Values(files)))
		}
		for _, file := range event.NamedSetOfFiles.Files {
			files = append(files, path.Join(append(file.PathPrefix, file.Name)...))
		}
	}
}

func (p *project) onDisk(file string) string { return filepath.Join(p.executionRoot, file) }

func (p *project) read(file string, into any) error {
	text, err := os.ReadFile(p.onDisk(file))
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

func (p *project) load(files []string) (err error) {
	byFolder := map[string]*target{}
	for _, file := range files {
		if path.Base(file) == inspection.TargetFile {
			t := &target{}
			err = errors.Join(err, p.read(file, &t.Target))
			t.Label, byFolder[path.Dir(file)], p.targets = labels.Short(t.Label), t, append(p.targets, t)
			for _, header := range slices.Concat(t.Headers, t.PrivateHeaders) {
				p.owners[header] = t
			}
		}
	}
	for _, file := range files {
		// It lies in inspection/LANGUAGE.
		if t := byFolder[path.Dir(path.Dir(path.Dir(file)))]; t != nil && path.Base(file) == inspection.CompilesFile {
			var compiles []inspection.Compile
			err = errors.Join(err, p.read(file, &compiles))
			t.compiles = append(t.compiles, compiles...)
		}
	}
	return err
}

func isSourceFile(file string) bool { return !strings.HasPrefix(file, "bazel-out/") }
