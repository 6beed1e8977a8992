// Package headernames defines the names by which an include finds a target's header.
// The builder writes them into header maps, and Gazelle checks includes against them.
package headernames

import (
	"path"
	"strings"
)

// A Name is the operand of an include. An angled name also works in quotes.
type Name struct {
	Text   string
	Angled bool
}

// An Owner is the target that holds a header.
type Owner struct {
	Module, Package string
	// Prefixes stand where Module does, as in <Prefix/X.h>.
	Prefixes []string
	// Includes are folders, relative to Package.
	Includes []string
}

// Of returns the names of a header, given by its path from the repository's root.
func (o *Owner) Of(file string) []Name {
	base := path.Base(file)
	names := []Name{{base, false}, {file, false}}
	inPackage, inside := Below(o.Package, file)
	if inside {
		names = append(names, Name{inPackage, false})
	}
	for _, prefix := range append([]string{o.Module}, o.Prefixes...) {
		names = append(names, Name{prefix + "/" + base, true})
		if inside {
			names = append(names, Name{prefix + "/" + inPackage, true})
		}
		if at := strings.LastIndex("/"+file, "/"+prefix+"/"); at >= 0 {
			names = append(names, Name{file[at:], true})
		}
	}
	for _, folder := range o.Includes {
		if rest, found := Below(path.Join(o.Package, folder), file); found {
			names = append(names, Name{rest, true})
		}
	}
	return names
}

// Below returns a file's path under a folder, which is "" or "." for the root.
func Below(folder, file string) (rest string, found bool) {
	if folder == "" || folder == "." {
		return file, true
	}
	if len(file) > len(folder) && file[len(folder)] == '/' && strings.HasPrefix(file, folder) {
		return file[len(folder)+1:], true
	}
	return "", false
}

// GeneratedSuffix ends the name of the header that declares a module's Swift.
const GeneratedSuffix = "-Swift.h"
