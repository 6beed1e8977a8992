package main

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"rules_swift_objc/internal/scan"
	"rules_swift_objc/internal/source"
)

// A synopsis stands for a .pcm in the verb header-key. It holds all that went into the .pcm, but the
// modules that it imports.
type synopsis struct {
	// Setting is a hash of its recipe and header maps.
	Setting []byte
	// Macros holds those that its flags define.
	Macros  []string
	Headers []headerSynopsis
}

// A headerSynopsis has hashes in place of the header's text and frame.
type headerSynopsis struct {
	Path            string
	Hash, FrameHash []byte
	// Own is set for a header of the module itself, which Swift's actions have as an input.
	Own bool
	scan.SplitHeader
}

func writeSynopsis(r *reading, made *recipe, output string) error {
	var s synopsis
	setting := sha256.New()
	fmt.Fprintf(setting, "%q %v\n", [][]string{made.Flags, made.ClangFlags, made.Defines}, made.AtImports)
	// The names of all headers count, for __has_include.
	err := fs.WalkDir(os.DirFS(r.headers.Folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(path.Join(r.headers.Folder, name))
		fmt.Fprintf(setting, "%s %x\n", name, digest(text))
		return err
	})
	if err != nil {
		return err
	}
	s.Setting = setting.Sum(nil)
	macroFlags, _ := sortFlags(slices.DeleteFunc(slices.Concat(made.Flags, made.ClangFlags), func(flag string) bool { return flag == "-Xcc" }))
	s.Macros = changedMacros(nil, made.Defines, macroFlags)
	for _, file := range made.Read {
		if r.inModule(file) || strings.HasPrefix(file, r.headers.Folder+"/") {
			continue
		}
		text, err := source.Read(file)
		if err != nil {
			return err
		}
		split := scan.Split(text)
		header := headerSynopsis{file, digest(text), digest(split.Frame), r.isOwnHeader(file), *split}
		header.Frame = nil
		s.Headers = append(s.Headers, header)
	}
	return writeJSON(output, s)
}

func digest(text []byte) []byte {
	sum := sha256.Sum256(text)
	return sum[:]
}
