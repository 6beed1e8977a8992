package main

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"rules_swift_objc/internal/scan"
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
	bodiless, err := skeletonFiles(skeletons)
	if err != nil {
		return err
	}
	names := memberNames{}
	for _, file := range slices.Concat(sources, bodiless) {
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

// A headerSurvey holds what all the headers that a run can reach say together.
type headerSurvey struct {
	// meant holds the members that the names may mean.
	meant            map[*scan.Member]bool
	macros, adopting map[string]bool
	superclass       map[string]string
	// named holds, by class, the names of the methods among those, also of its subclasses, in lower case.
	named map[string][]string
}

func survey(headers []headerSynopsis, macros []string, names memberNames) headerSurvey {
	s := headerSurvey{map[*scan.Member]bool{}, map[string]bool{}, map[string]bool{}, map[string]string{}, map[string][]string{}}
	add := func(set map[string]bool, words []string) {
		for _, word := range words {
			set[word] = true
		}
	}
	add(s.macros, macros)
	for _, header := range headers {
		add(s.macros, header.Macros)
		add(s.adopting, header.Adopting)
		for _, pair := range header.Superclasses {
			s.superclass[pair[0]] = pair[1]
		}
		// A message to id in an inline function searches every class too.
		for _, word := range header.Sent {
			names.addSelector(word)
		}
	}
	for _, header := range headers {
		var methods []string
		for i, member := range header.Members {
			if !names.mayMean(member, header.Classes) {
				continue
			}
			if s.meant[&header.Members[i]] = true; member.Text[0] != '@' {
				methods = append(methods, strings.ToLower(strings.Join(member.Names, " ")))
			}
		}
		seen := map[string]bool{"": true}
		for _, class := range header.Classes {
			for ; !seen[class]; class = s.superclass[class] {
				seen[class], s.named[class] = true, append(s.named[class], methods...)
			}
		}
	}
	return s
}

// isPlain reports whether a header's text says all about its members. A macro or an alias may hide
// a class's real name, and a protocol may rename a member for Swift.
func (s headerSurvey) isPlain(header headerSynopsis) bool {
	return !slices.ContainsFunc(header.Words, func(word string) bool { return s.macros[word] }) &&
		!slices.ContainsFunc(header.Classes, func(class string) bool { return s.superclass[class] == "" || s.adopting[class] })
}

func keyOf(modules []synopsis, names memberNames) (key headerKey) {
	hash := sha256.New()
	var headers []headerSynopsis
	var macros []string
	for _, module := range modules {
		fmt.Fprintf(hash, "%x %d\n", module.Setting, len(module.Headers))
		headers, macros = append(headers, module.Headers...), append(macros, module.Macros...)
	}
	s := survey(headers, macros, names)
	for _, header := range headers {
		if !header.Own || header.Classes == nil || !s.isPlain(header) {
			fmt.Fprintf(hash, "%q whole %x\n", header.Path, header.Hash)
			continue
		}
		key.Headers = append(key.Headers, classHeader{header.Path, header.Classes})
		fmt.Fprintf(hash, "%q frame %x\n", header.Path, header.FrameHash)
		for i, member := range header.Members {
			if s.meant[&header.Members[i]] || slices.ContainsFunc(header.Classes, func(class string) bool { return mayShorten(member, s.named[class]) }) {
				fmt.Fprintf(hash, "%d %q\n", member.After, member.Text)
			}
		}
	}
	key.Hash = hash.Sum(nil)
	return key
}
