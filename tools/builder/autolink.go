package main

import (
	"bytes"
	"debug/elf"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
)

// autolink lists the libraries that the Swift in prebuilt archives needs.
func autolink(a *action) error {
	var archives []string
	a.list(&archives, "archive", "a static library")
	output := a.flags.String("output", "", "the file to write")
	if err := a.parse(); err != nil {
		return err
	}
	return writeAutolinkFile(archives, *output)
}

// writeAutolinkFile lists the libraries that the imports of objects or archives ask for. Apple's
// linker reads them from the object, and ELF linkers do not.
func writeAutolinkFile(files []string, output string) error {
	var flags []string
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		for _, object := range members(data) {
			entries, err := autolinkEntries(object)
			if err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
			for flag := range strings.SplitSeq(string(entries), "\x00") {
				if strings.HasPrefix(flag, "-l") && !strings.ContainsAny(flag, " \t\n\r'\"\\") && !slices.Contains(flags, flag) {
					flags = append(flags, flag)
				}
			}
		}
	}
	return writeLines(output, flags)
}

func autolinkEntries(object []byte) ([]byte, error) {
	if !bytes.HasPrefix(object, []byte(elf.ELFMAG)) {
		return nil, nil
	}
	file, err := elf.NewFile(bytes.NewReader(object))
	if err != nil || file.Section(".swift1_autolink_entries") == nil {
		return nil, err
	}
	return file.Section(".swift1_autolink_entries").Data()
}

// members returns the files in an archive, or anything else as it is.
func members(data []byte) (files [][]byte) {
	const headerSize, sizeAt, sizeEnd = 60, 48, 58
	data, isArchive := bytes.CutPrefix(data, []byte("!<arch>\n"))
	if !isArchive {
		return [][]byte{data}
	}
	for len(data) >= headerSize {
		size, err := strconv.Atoi(string(bytes.TrimSpace(data[sizeAt:sizeEnd])))
		if err != nil || size < 0 || size > len(data)-headerSize {
			break
		}
		files, data = append(files, data[headerSize:headerSize+size]), data[min(len(data), headerSize+size+size%2):]
	}
	return files
}
