package main

import (
	"bytes"
	"errors"
	"os"
	"path"
	"slices"
	"strings"

	"rules_swift_objc/internal/source"
)

// variantIndex, in the output folder, names the modules that were made again.
const variantIndex = "modules.txt"

func variantPath(folder, module string) string { return path.Join(folder, module+".pcm") }

// precompileVariant makes again each module whose meaning a target's own macros or flags could change.
// A .pcm ignores the -D of the compile that loads it, and refuses some other flags.
func precompileVariant(a *action) error {
	r := newReading(newCompiler(a))
	var defines []string
	a.list(&defines, "define", "a macro of the target")
	if err := r.prepare(); err != nil {
		return err
	}
	folder, modules := r.output, r.modules.files
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	macroFlags, languageFlags := sortFlags(a.flags.Args())
	mentions := map[[2]string]bool{}
	stale := map[string]bool{}
	var rebuilt []string
	for i, module := range modules {
		var made recipe
		if err := readJSON(module.path+recipeSuffix, &made); errors.Is(err, os.ErrNotExist) {
			continue // It is prebuilt.
		} else if err != nil {
			return err
		}
		changed := changedMacros(made.Defines, defines, macroFlags)
		affected := len(languageFlags) > 0 || slices.ContainsFunc(made.Read, func(file string) bool {
			return stale[file] || path.Ext(file) != ".pcm" && mentionsAny(file, changed, mentions)
		})
		if !affected {
			continue
		}
		// A private module also has the macros of its own target's private_deps.
		made.Defines = append(made.Defines, defines...)
		if err := made.Headers.load(); err != nil {
			return err
		}
		r.output, r.modules.files = variantPath(folder, module.name), modules[:i]
		if _, err := made.follow(r, slices.Concat(languageFlags, macroFlags)); err != nil {
			return err
		}
		stale[module.path], modules[i].path = true, r.output
		rebuilt = append(rebuilt, module.name)
	}
	return writeLines(path.Join(folder, variantIndex), rebuilt)
}

// Flags that cannot change what a header means, and those among them whose value may follow.
var (
	harmlessPrefixes = []string{
		"-W", "-w", "-g", "-I", "-F", "-iquote", "-isystem", "-idirafter", "-iframework", "-include", "-pedantic",
		"-fcolor-", "-fno-color-", "-fdiagnostics-", "-ferror-limit", "-ffunction-sections", "-fdata-sections",
		"-fomit-frame-pointer", "-fno-omit-frame-pointer", "-fstrict-aliasing", "-fno-strict-aliasing",
		"-fprofile-", "-fcoverage-", "-fdebug-", "-ffile-", "-fobjc-arc-exceptions", "-index-store-path",
	}
	takesValue = []string{"-D", "-U", "-I", "-F", "-iquote", "-isystem", "-idirafter", "-iframework", "-include", "-index-store-path"}
)

// sortFlags returns the -D and -U flags, each as one word, and the flags that may change the language.
func sortFlags(flags []string) (macros, language []string) {
	for i := 0; i < len(flags); i++ {
		flag := flags[i]
		if slices.Contains(takesValue, flag) && i+1 < len(flags) {
			i++
			flag += flags[i]
		}
		switch {
		case flag == "-Xclang" && i+1 < len(flags):
			i++
			language = append(language, flag, flags[i])
		case strings.HasPrefix(flag, "-D") || strings.HasPrefix(flag, "-U"):
			macros = append(macros, flag)
		case strings.HasPrefix(flag, "-Wp,") || strings.HasPrefix(flag, "-Werror=non-modular") || !slices.ContainsFunc(harmlessPrefixes, func(prefix string) bool { return strings.HasPrefix(flag, prefix) }):
			language = append(language, flag)
		}
	}
	return macros, language
}

func changedMacros(built, wanted, flags []string) (names []string) {
	add := func(define string) { names = append(names, define[:source.WordEnd([]byte(define), 0)]) }
	for _, define := range wanted {
		if !slices.Contains(built, define) {
			add(define)
		}
	}
	for _, flag := range flags {
		add(flag[len("-D"):])
	}
	return names
}

// mentionsAny reports whether a file holds one of the words. A file that cannot be read may.
func mentionsAny(file string, words []string, known map[[2]string]bool) bool {
	var text []byte
	for _, word := range words {
		found, seen := known[[2]string{file, word}]
		if !seen {
			var err error
			if text == nil {
				text, err = os.ReadFile(file)
			}
			found = err != nil && path.Ext(file) != ".modulemap" || holdsWord(text, word)
			known[[2]string{file, word}] = found
		}
		if found {
			return true
		}
	}
	return false
}

func holdsWord(text []byte, word string) bool {
	for at := 0; word != ""; at++ {
		offset := bytes.Index(text[at:], []byte(word))
		if offset < 0 {
			break
		}
		at += offset
		if source.WordEnd(text, at) == at+len(word) && (at == 0 || source.WordEnd(text[:at], at-1) < at) {
			return true
		}
	}
	return false
}
