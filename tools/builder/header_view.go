package main

import (
	"os"
	"path"
	"strings"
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
	// These are set by load. declared holds every header that the compile has as an input.
	owners   []owner
	byHeader map[string]int
	declared []string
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

// An owner is a target and its headers. In a layer's list, a line that starts with a tab gives the
// label, module and indirect of the headers that follow.
type owner struct {
	label, module string
	indirect      bool
	headers       []string
}

// load reads the lists of all layers, also of those out of scope, which explain a missing header.
func (v *headerView) load() error {
	v.byHeader = map[string]int{}
	for _, layer := range layers {
		if !v.has(layer.name + listSuffix) {
			continue
		}
		lines, err := readLines(path.Join(v.Folder, layer.name+listSuffix))
		if err != nil {
			return err
		}
		for _, line := range lines {
			if line[0] == '\t' {
				fields := strings.Split(line, "\t")
				v.owners = append(v.owners, owner{label: fields[1], module: fields[2], indirect: fields[3] == "true"})
				continue
			}
			last := len(v.owners) - 1
			// Of the targets that list one header, a direct dependency counts.
			if first, listed := v.byHeader[line]; !listed || v.owners[first].indirect && v.owners[last].label != "" {
				v.byHeader[line] = last
			}
			if v.owners[last].headers = append(v.owners[last].headers, line); layer.scope <= v.Scope {
				v.declared = append(v.declared, line)
			}
		}
	}
	return nil
}

func (v *headerView) ownerOf(header string) *owner {
	if at, found := v.byHeader[header]; found && v.owners[at].label != "" {
		return &v.owners[at]
	}
	return nil
}
