package main

import (
	"encoding/json"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// writeCompileCommands names each source as an editor opens it: by its path in the workspace.
func writeCompileCommands(p *project) error {
	type entry struct {
		Directory string   `json:"directory"`
		File      string   `json:"file"`
		Arguments []string `json:"arguments"`
	}
	opened := func(file string) string {
		if isSourceFile(file) && !strings.HasPrefix(file, "external/") {
			return filepath.Join(p.workspace, file)
		}
		return p.onDisk(file)
	}
	entries := []entry{}
	for _, t := range p.targets {
		for _, compile := range t.compiles {
			arguments := slices.Clone(compile.Arguments)
			arguments[0] = p.onDisk(arguments[0])
			for i, argument := range arguments {
				if slices.Contains(compile.Sources, strings.TrimPrefix(argument, "./")) {
					arguments[i] = opened(argument)
				}
			}
			if compile.Swift {
				arguments = append(arguments, "-working-directory", p.executionRoot)
			}
			for _, file := range compile.Sources {
				entries = append(entries, entry{p.executionRoot, opened(file), arguments})
			}
		}
	}
	text, err := json.MarshalIndent(entries, "", " ")
	if err != nil {
		return err
	}
	log.Printf("Writing compile_commands.json for %d files.", len(entries))
	return os.WriteFile(filepath.Join(p.workspace, "compile_commands.json"), text, 0o644)
}
