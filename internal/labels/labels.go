// Package labels writes Bazel's labels for people to read.
package labels

import (
	"path"
	"strings"
)

// Short drops the main repository's @@, and a target's name that repeats its folder's.
func Short(label string) string {
	if own, found := strings.CutPrefix(strings.TrimLeft(label, "@"), "//"); found {
		label = "//" + own
	}
	if folder, name, found := strings.Cut(label, ":"); found && path.Base(folder) == name {
		return folder
	}
	return label
}
