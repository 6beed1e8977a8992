package main

import (
	"bytes"
	"slices"
	"strings"
)

// A keyedRun is a run of the Swift compiler that has a key.
type keyedRun struct {
	key, unused string
	// covered holds the .pcm files that the key stands for, and their headers.
	covered []string
}

func (k *keyedRun) declare(a *action) {
	a.flags.StringVar(&k.key, "header-key", "", "the output of the verb header-key")
	a.flags.StringVar(&k.unused, "unused-inputs", "", "the file to list the inputs in that are no reason to run again")
	a.list(&k.covered, "covered", "a .pcm that the key stands for, or one of its headers")
}

// Clang loads a declaration from a .pcm when it is first needed, and with this flag prints a line for each.
const (
	printLoadedFlag = "-dump-deserialized-decls"
	loadedPrefix    = "PCH DECL: "
)

// cutLoaded takes those lines out of a compiler's standard output.
func cutLoaded(output []byte) (rest []byte, classes map[string]bool) {
	classes = map[string]bool{}
	for line := range bytes.Lines(output) {
		if loaded, found := bytes.CutPrefix(line, []byte(loadedPrefix)); !found {
			rest = append(rest, line...)
		} else if class, found := bytes.CutPrefix(loaded, []byte("ObjCInterface - ")); found {
			classes[strings.TrimSpace(string(class))] = true
		}
	}
	return rest, classes
}

// flags returns those that make the compiler report. A module must not pass them on to the debugger.
func (k *keyedRun) flags(others []string) []string {
	if k.key == "" || slices.Contains(others, "-serialize-debugging-options") {
		return nil
	}
	return forImporter("-Xclang", printLoadedFlag)
}

// listUnused lists nothing unless the compiler has shown that it reports classes.
func (k *keyedRun) listUnused(loaded map[string]bool) error {
	var key headerKey
	if err := readJSON(k.key, &key); err != nil {
		return err
	}
	unused := map[string]bool{}
	for _, file := range k.covered {
		unused[file] = len(loaded) > 0
	}
	for _, header := range key.Headers {
		// An edit to one that is no input, such as a file in a generated folder, would go unseen.
		if _, isInput := unused[header.Path]; !isInput {
			return writeLines(k.unused, nil)
		}
		if slices.ContainsFunc(header.Classes, func(class string) bool { return loaded[class] }) {
			unused[header.Path] = false
		}
	}
	return writeLines(k.unused, slices.DeleteFunc(k.covered, func(file string) bool { return !unused[file] }))
}
