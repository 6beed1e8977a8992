package main

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"rules_swift_objc/internal/labels"
	"rules_swift_objc/internal/source"
)

// A workspace is the user's source tree, which only the explanation of a failure may look into.
// On a remote machine it holds the action's inputs and no more, and the explanation is shorter.
type workspace struct {
	root     string
	deadline time.Time
}

// workspace follows the link by which the action sees one of its sources.
func (c *compiler) workspace() workspace {
	const searchTime = 3 * time.Second
	w := workspace{".", time.Now().Add(searchTime)}
	for _, file := range slices.Concat(c.sources, c.headers.declared) {
		if real, err := filepath.EvalSymlinks(file); err == nil && file == repositoryPath(file) && strings.HasSuffix(real, "/"+file) {
			w.root = strings.TrimSuffix(real, file)
			break
		}
	}
	return w
}

// walk visits the files below a folder, by their paths from the root, while visit returns true.
func (w workspace) walk(folder string, visit func(file string) bool) {
	fs.WalkDir(os.DirFS(w.root), path.Clean(folder), func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && file != "." && (entry.Name()[0] == '.' || file == "bazel-out" || file == "external"):
			return fs.SkipDir
		case time.Now().After(w.deadline) || !entry.IsDir() && !visit(file):
			return fs.SkipAll
		}
		return nil
	})
}

var ruleName = regexp.MustCompile(`(?:^|[(,\s])name\s*=\s*"([^"]+)"`)

// eachRule visits the label and text of each rule of a package, and reports whether the folder is one.
func (w workspace) eachRule(folder string, visit func(label, text string)) bool {
	for _, name := range []string{"BUILD.bazel", "BUILD"} {
		text, err := os.ReadFile(path.Join(w.root, folder, name))
		if err != nil {
			continue
		}
		for call := range strings.SplitSeq(strings.ReplaceAll(string(text), ")\n\n", "\n)"), "\n)") {
			if match := ruleName.FindStringSubmatch(call); match != nil {
				visit(labels.Short("//"+strings.TrimPrefix(path.Clean("/"+folder), "/")+":"+match[1]), call)
			}
		}
		return true
	}
	return false
}

func (w workspace) targetOfModule(module string) (found string) {
	named := regexp.MustCompile(`module_name\s*=\s*"([^"]+)"`)
	w.walk(".", func(file string) bool {
		if strings.TrimSuffix(path.Base(file), ".bazel") == "BUILD" {
			w.eachRule(path.Dir(file), func(label, text string) {
				name := named.FindStringSubmatch(text)
				if name == nil {
					name = ruleName.FindStringSubmatch(text)
				}
				if source.Identifier(name[1]) == module && (strings.Contains(text, "_library(") || strings.Contains(text, "_import(") || strings.Contains(text, "_macro(")) {
					found = label
				}
			})
		}
		return found == ""
	})
	return found
}

// targetOfHeader returns the file that best fits an include, and the target that lists it.
func (w workspace) targetOfHeader(include string) (header, label string) {
	prefix := "/" + path.Dir(include) + "/"
	w.walk(".", func(file string) bool {
		if path.Base(file) == path.Base(include) && (header == "" || strings.Contains("/"+file, prefix)) {
			header = file
		}
		return true
	})
	return header, w.targetOfFile(header)
}

// targetOfFile returns the target that lists a file, or else one that has a glob.
func (w workspace) targetOfFile(file string) (label string) {
	for folder := file; file != "" && folder != "."; {
		folder = path.Dir(folder)
		relative, _ := filepath.Rel(folder, file)
		if w.eachRule(folder, func(candidate, text string) {
			if strings.Contains(text, `"`+relative+`"`) || label == "" && strings.Contains(text, "glob(") {
				label = candidate
			}
		}) {
			break
		}
	}
	return label
}
