package main

import (
	"path"
	"strings"

	"rules_swift_objc/internal/labels"
)

// The folder, in a target's package, that holds its intermediate files ends in this.
const intermediateSuffix = ".mixed"

func packageOf(label string) string {
	_, rest, _ := strings.Cut(label, "//")
	folder, _, _ := strings.Cut(rest, ":")
	return folder
}

// inPackage returns a file's name in the BUILD file of a target.
func inPackage(label, file string) string {
	return strings.TrimPrefix(repositoryPath(file), packageOf(label)+"/")
}

// labelOf returns the target that made an intermediate file.
func labelOf(file string) string {
	folder, _, _ := strings.Cut(file, intermediateSuffix+"/")
	repository := ""
	if parts := strings.Split(folder, "/"); len(parts) > 4 && parts[3] == "external" {
		repository = "@@" + parts[4]
	}
	folder = "/" + repositoryPath(folder)
	return labels.Short(repository + "/" + path.Dir(folder) + ":" + path.Base(folder))
}

// repositoryPath returns a file's path from its repository's root, as if it were a source file.
func repositoryPath(file string) string {
	parts := strings.Split(file, "/")
	if parts[0] == "bazel-out" && len(parts) > 3 {
		kept := []string{}
		for _, part := range parts[3:] {
			if !strings.HasSuffix(part, intermediateSuffix) {
				kept = append(kept, part)
			}
		}
		parts = kept
	}
	if len(parts) > 2 && (parts[0] == "external" || parts[0] == "..") {
		parts = parts[2:]
	}
	return path.Join(parts...)
}
