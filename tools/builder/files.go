package main

import (
	"encoding/json"
	"os"
	"path"
	"slices"
	"strings"
)

func readLines(file string) ([]string, error) {
	text, err := os.ReadFile(file)
	if err != nil || len(text) == 0 {
		return nil, err
	}
	return strings.Split(strings.TrimSuffix(string(text), "\n"), "\n"), nil
}

func writeFile(file string, data []byte) error { return os.WriteFile(file, data, 0o644) }

func writeLines(file string, lines []string) error {
	var text []byte
	for _, line := range lines {
		text = append(append(text, line...), '\n')
	}
	return writeFile(file, text)
}

func writeJSON(file string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return writeFile(file, text)
}

func readJSON(file string, value any) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, value)
}

// operand keeps a compiler from reading a path as a flag or as a response file.
func operand(file string) string {
	if strings.HasPrefix(file, "-") || strings.HasPrefix(file, "@") {
		return "./" + file
	}
	return file
}

// The folder, in a target's package, that holds its intermediate files ends in this.
const intermediateSuffix = ".mixed"

// repositoryPath returns a file's path from its repository's root, as if it were a source file.
func repositoryPath(file string) string {
	parts := strings.Split(file, "/")
	if parts[0] == "bazel-out" && len(parts) > 3 {
		parts = slices.DeleteFunc(parts[3:], func(part string) bool { return strings.HasSuffix(part, intermediateSuffix) })
	}
	if (parts[0] == "external" || parts[0] == "..") && len(parts) > 2 {
		parts = parts[2:]
	}
	return path.Join(parts...)
}
