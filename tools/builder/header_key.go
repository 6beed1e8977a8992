package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rules_swift_objc/internal/source"
)

// Any edit to a header changes every .pcm above it. Most edits change a method or a property, which
// matters only to Swift that loads its class or looks up its name. So a run of the Swift compiler is
// repeated not for the project's .pcm files, but for its key and the headers of the classes that it loaded.

// A headerKey stands for the project's .pcm files in one run of the Swift compiler.
type headerKey struct {
	// Hash covers all that is in them, but some members of the classes below.
	Hash []byte
	// Headers declare those members.
	Headers []classHeader
}

type classHeader struct {
	Path    string
	Classes []string
}

// writeHeaderKey writes the key of the run that reads some sources.
func writeHeaderKey(a *action) error {
	var synopses, sources, skeletons []string
	a.list(&synopses, "synopsis", "the synopsis of a .pcm")
	a.list(&sources, "source", "a Swift file")
	a.list(&skeletons, "skeletons", "an output of the verb skeletons")
	output := a.flags.String("output", "", "the key to write")
	if err := a.parse(); err != nil {
		return err
	}
	for _, folder := range skeletons {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			sources = append(sources, filepath.Join(folder, entry.Name()))
		}
	}
	names := memberNames{}
	for _, file := range sources {
		text, err := source.Read(file)
		if err != nil {
			return err
		}
		names.addSwift(text)
	}
	modules := make([]synopsis, len(synopses))
	for i, file := range synopses {
		if err := readJSON(file, &modules[i]); err != nil {
			return err
		}
	}
	return writeJSON(*output, keyOf(modules, names))
}

func keyOf(modules []synopsis, names memberNames) (key headerKey) {
	macros, defined, adopting := map[string]bool{}, map[string]bool{}, map[string]bool{}
	add := func(set map[string]bool, words []string) {
		for _, word := range words {
			set[word] = true
		}
	}
	for _, module := range modules {
		add(macros, module.Macros)
		for _, header := range module.Headers {
			add(macros, header.Macros)
			add(defined, header.Defined)
			add(adopting, header.Adopting)
			// A message to id in an inline function searches every class too.
			for _, word := range header.Sent {
				names.addSelector(word)
			}
		}
	}
	hash := sha256.New()
	for _, module := range modules {
		hash.Write(module.Setting)
		for _, header := range module.Headers {
			// A macro or an alias may hide the class's real name, and a protocol may rename a member for Swift.
			if header.Members == nil || slices.ContainsFunc(header.Words, func(word string) bool { return macros[word] }) ||
				slices.ContainsFunc(header.Classes, func(class string) bool { return !defined[class] || adopting[class] }) {
				fmt.Fprintf(hash, "%q whole %x\n", header.Path, header.Whole)
				continue
			}
			key.Headers = append(key.Headers, classHeader{header.Path, header.Classes})
			fmt.Fprintf(hash, "%q frame %x\n", header.Path, header.Frame)
			for _, member := range header.Members {
				if names.mayMean(member, header.Classes) {
					fmt.Fprintf(hash, "%d %q\n", member.After, member.Text)
				}
			}
		}
	}
	key.Hash = hash.Sum(nil)
	return key
}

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
		if _, isInput := unused[header.Path]; !isInput {
			return writeLines(k.unused, nil)
		}
		if slices.ContainsFunc(header.Classes, func(class string) bool { return loaded[class] }) {
			unused[header.Path] = false
		}
	}
	return writeLines(k.unused, slices.DeleteFunc(k.covered, func(file string) bool { return !unused[file] }))
}
