package main

import (
	"slices"
	"strings"
)

// Swift needs a generated header only to recognise its own classes in other modules' headers, and
// takes their members from the .swiftmodule. So its .pcm holds an outline without members, and an
// edit to those precompiles nothing again.

// outlinesMacro is defined while a .pcm is made for Swift.
const outlinesMacro = "MIXED_OUTLINES"

// outlineOf returns the outline of a generated header, which has these imports.
func outlineOf(block importBlock, imports []string) (lines []string) {
	for _, line := range block.before {
		// The whole header may be included after it, and so needs its guard to itself.
		lines = append(lines, strings.Replace(line, "_SWIFT_H", "_SWIFT_OUTLINE_H", 1))
	}
	lines = append(lines, imports...)
	inClass := false
	for _, line := range block.after {
		switch {
		case line == cxxTest:
			lines = append(lines, "#if 0")
		case line == "@end" || !inClass && line != "" && !strings.HasPrefix(line, "///"):
			lines, inClass = append(lines, line), strings.HasPrefix(line, "@interface ")
		}
	}
	return lines
}

const cxxTest = "#if defined(__cplusplus)"

// besideOutline returns a generated header's declarations, in a form that adds to the outline
// wherever that is loaded too. An inline function in a dependent's header may call a member.
func besideOutline(declarations []string, module string) []string {
	outlined := "#if defined(" + outlinesMacro + ") && !__building_module(" + module + ")"
	lines := []string{outlined, "@import " + module + ";", "#endif"}
	for len(declarations) > 0 && declarations[0] != cxxTest {
		end := slices.IndexFunc(declarations, func(line string) bool { return strings.HasPrefix(line, "#") })
		if end < 0 {
			break
		}
		if run := declarations[:end]; strings.Join(run, "") != "" {
			lines = slices.Concat(lines, []string{"#if !(" + strings.TrimPrefix(outlined, "#if ") + ")"}, run, []string{"#else"}, membersOf(run), []string{"#endif"})
		} else {
			lines = append(lines, run...)
		}
		lines, declarations = append(lines, declarations[end]), declarations[end+1:]
	}
	return append(lines, declarations...)
}

// membersOf returns the members of each class, as an extension of it.
func membersOf(declarations []string) (lines []string) {
	inClass := false
	for _, line := range declarations {
		if head, starts := strings.CutPrefix(line, "@interface "); starts {
			if inClass = true; !strings.Contains(head, "(") {
				name, _, _ := strings.Cut(head, " ")
				line = "@interface " + name + " ()"
			}
		}
		if inClass && !strings.HasPrefix(line, "///") {
			lines = append(lines, line)
		}
		inClass = inClass && line != "@end"
	}
	return lines
}
