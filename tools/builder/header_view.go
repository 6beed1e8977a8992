package main

import (
	"os"
	"path"
)

// The verb header-maps writes a folder with these layers, which are searched in this order.
// A compile sees those up to its scope.
var layers = []struct {
	name  string
	scope int
	own   bool
}{
	{"generated", allHeaders, true},
	{"private", privateHeaders, true},
	{"public", publicHeaders, true},
	{"private_deps", privateHeaders, false},
	{"deps", publicHeaders, false},
}

const (
	// publicHeaders is what the module's dependents can read, less its own generated header.
	publicHeaders = iota + 1
	// privateHeaders is all that exists before the target's Swift is compiled.
	privateHeaders
	allHeaders
)

// The files of that folder. Each layer's three start with its name, and are left out when empty.
const (
	quotedSuffix  = ".quoted.hmap"
	angledSuffix  = ".angled.hmap"
	listSuffix    = ".txt"
	overlayFile   = "overlay.yaml"
	ambiguousFile = "ambiguous.h"
	// The overlay fills these two folders, which are not on disk.
	quotedFolder = "quoted"
	angledFolder = "angled"
)

// A headerView is the part of a target's header maps that one compile sees.
type headerView struct {
	Folder string
	Scope  int
}

func (v *headerView) declare(a *action) {
	a.flags.StringVar(&v.Folder, "headers", "", "the output of the verb header-maps")
	a.flags.Func("scope", "public, private or all", func(value string) error {
		v.Scope = map[string]int{"public": publicHeaders, "private": privateHeaders, "all": allHeaders}[value]
		return nil
	})
}

func (v *headerView) has(name string) bool {
	_, err := os.Stat(path.Join(v.Folder, name))
	return v.Folder != "" && err == nil
}

func (v *headerView) files(suffix string) (files []string) {
	for _, layer := range layers {
		if layer.scope <= v.Scope && v.has(layer.name+suffix) {
			files = append(files, path.Join(v.Folder, layer.name+suffix))
		}
	}
	return files
}

func (v *headerView) clangFlags() (flags []string) {
	if v.has(overlayFile) {
		flags = []string{"-ivfsoverlay" + path.Join(v.Folder, overlayFile),
			"-iquote" + path.Join(v.Folder, quotedFolder), "-I" + path.Join(v.Folder, angledFolder)}
	}
	for _, file := range v.files(quotedSuffix) {
		flags = append(flags, "-iquote"+file)
	}
	for _, file := range v.files(angledSuffix) {
		flags = append(flags, "-I"+file)
	}
	return flags
}

// declared returns the path of every header that the compile has as an input.
func (v *headerView) declared() (headers []string, err error) {
	for _, file := range v.files(listSuffix) {
		lines, err := readLines(file)
		if err != nil {
			return nil, err
		}
		headers = append(headers, lines...)
	}
	return headers, nil
}
