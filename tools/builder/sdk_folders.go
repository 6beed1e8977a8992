package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// indexSDKFolders writes a hash of an SDK's headers, and then a line for each of their folders.
func indexSDKFolders(a *action) error {
	var headers, folders []string
	a.list(&headers, "header", "a file in one of the folders")
	a.list(&folders, "folder", "the path of a folder, a tab, and its path in the runfiles")
	output := a.flags.String("output", "", "the index to write")
	if err := a.parse(); err != nil {
		return err
	}
	hash := sha256.New()
	for _, header := range headers {
		text, err := os.ReadFile(header)
		if err != nil {
			return err
		}
		fmt.Fprintf(hash, "%q %x\n", header, digest(text))
	}
	return writeLines(*output, append([]string{fmt.Sprintf("%x", hash.Sum(nil))}, folders...))
}

// sdkFolders are the builder's runfiles, which the compilers read at their paths in the workspace.
type sdkFolders struct{ index, runfiles string }

func (s *sdkFolders) declare(a *action) {
	a.flags.StringVar(&s.index, "sdk-folders", "", "the output of the verb sdk-folders")
	a.flags.StringVar(&s.runfiles, "runfiles", "", "the builder's runfiles")
}

// link makes the paths that a sandbox or a remote machine lacks. Before Bazel 8.3, a remote machine
// has the folders there and not among the runfiles.
func (s *sdkFolders) link() error {
	if s.index == "" {
		return nil
	}
	lines, err := readLines(s.index)
	if err != nil {
		return err
	}
	for _, line := range lines[1:] {
		folder, runfile, _ := strings.Cut(line, "\t")
		if _, err := os.Lstat(folder); err == nil {
			continue
		}
		target, err := filepath.Abs(filepath.Join(s.runfiles, runfile))
		if err != nil {
			return err
		}
		if err := symlink(target, folder); err != nil {
			return err
		}
	}
	return nil
}
