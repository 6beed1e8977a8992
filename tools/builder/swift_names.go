package main

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"rules_swift_objc/internal/scan"
	"rules_swift_objc/internal/source"
)

// A lookup on AnyObject searches every class for a member, so a class that Swift never names can still
// matter to it. Swift makes a member's name from its selector by dropping words. It drops the first
// only if that is "get" or part of the class's name, and source compatibility keeps it so.

// memberNames holds the names that code may look up, in lower case: by their first word, the others
// with spaces between them.
type memberNames map[string]map[string]bool

// addSwift adds each word that follows a dot or starts a selector, in comments and strings too.
func (names memberNames) addSwift(text []byte) {
	// Comments may stand between a name and a dot with space around it, so all words after one count.
	spaced := false
	for at := 0; at < len(text); {
		end := source.WordEnd(text, at)
		if end == at {
			spaced = spaced || text[at] == '.' && at > 0 && at+1 < len(text) && isGap(text[at-1]) && isGap(text[at+1])
			at++
			continue
		}
		before, word := bytes.TrimSuffix(text[:at], []byte("`")), string(text[at:end])
		follows := func(ending string) bool { return bytes.HasSuffix(before, []byte(ending)) }
		switch at = end; {
		case word == "init" && (follows("self.") || follows("super.")):
		case spaced || follows(".") || follows("::"):
			names.add(word)
		case follows(`"`) && bytes.HasSuffix(bytes.TrimRight(before, "\"( \t\n"), []byte("Selector")):
			names.addSelector(word)
		}
	}
}

func isGap(c byte) bool { return c <= ' ' || c == '/' }

// addSelector also covers the property whose setter it is.
func (names memberNames) addSelector(start string) {
	names.add(start)
	names.add(strings.TrimPrefix(start, "set"))
}

func (names memberNames) add(name string) {
	first, rest, _ := strings.Cut(strings.Join(camelWords(name), " "), " ")
	if names[first] == nil {
		names[first] = map[string]bool{}
	}
	names[first][rest] = true
}

// camelWords splits at each capital and underscore, and gives lower case.
func camelWords(name string) (words []string) {
	for part := range strings.SplitSeq(name, "_") {
		for part != "" {
			end := strings.IndexFunc(part[1:], unicode.IsUpper) + 1
			if end == 0 {
				end = len(part)
			}
			words, part = append(words, strings.ToLower(part[:end])), part[end:]
		}
	}
	return words
}

// mayMean reports whether Swift may know a member of one of these classes by one of the names.
func (names memberNames) mayMean(member scan.Member, classes []string) bool {
	if bytes.Contains(member.Text, []byte("ubscript")) {
		return true
	}
	for _, name := range member.Names {
		words := camelWords(name)
		if len(words) == 0 {
			continue
		}
		inClassName := slices.ContainsFunc(classes, func(class string) bool { return strings.Contains(strings.ToLower(class), words[0]) })
		if inClassName && member.Text[0] == '+' && names["init"] != nil {
			return true
		}
		for start := range words {
			if start > 0 && !inClassName && (start > 1 || words[0] != "get") {
				break
			}
			// Swift writes an initialism such as URL as one word.
			first := ""
			for _, word := range words[start:] {
				first += word
				for rest := range names[first] {
					if holdsInOrder(strings.ToLower(string(member.Text)), rest) {
						return true
					}
				}
			}
		}
	}
	return false
}

// mayShorten reports whether a member may decide how Swift names one of some methods of its class or of
// a subclass: addItem: loses its last word unless the class has an `item` or `items`.
func mayShorten(member scan.Member, methods []string) bool {
	return slices.ContainsFunc(member.Names, func(name string) bool {
		stem := strings.ToLower(name)
		for _, ending := range []string{"s", "e", "i"} {
			stem = strings.TrimSuffix(stem, ending)
		}
		return slices.ContainsFunc(methods, func(method string) bool { return strings.Contains(method, stem) })
	})
}

func holdsInOrder(text, words string) (holds bool) {
	for word := range strings.FieldsSeq(words) {
		if _, text, holds = strings.Cut(text, word); !holds {
			return false
		}
	}
	return true
}
