package main

import (
	"errors"
	"os"
	"path"

	"rules_swift_objc/internal/scan"
	"rules_swift_objc/internal/source"
)

// writeSkeletons copies Swift files without their function bodies. The compiles of a module's other
// files read these, and so do not run again after a body's edit.
func writeSkeletons(a *action) error {
	var files []string
	a.list(&files, "source", "a Swift file")
	folder := a.flags.String("output", "", "the folder to write")
	if err := errors.Join(a.parse(), os.MkdirAll(*folder, 0o755)); err != nil {
		return err
	}
	for _, file := range files {
		text, err := source.Read(file)
		if err != nil {
			return err
		}
		if err := writeFile(path.Join(*folder, path.Base(file)), scan.Skeleton(text)); err != nil {
			return err
		}
	}
	return nil
}

// skeletonFiles returns the files in some outputs of that verb.
func skeletonFiles(folders []string) (files []string, err error) {
	for _, folder := range folders {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			files = append(files, path.Join(folder, entry.Name()))
		}
	}
	return files, nil
}
