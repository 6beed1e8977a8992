package main

import (
	"debug/elf"
	"strings"
)

// writeAutolinkFile lists the libraries that an object's imports ask for. Apple's linker reads
// them from the object, and ELF linkers do not.
func writeAutolinkFile(object, output string) error {
	file, err := elf.Open(object)
	if err != nil {
		return err
	}
	defer file.Close()
	var flags []string
	if section := file.Section(".swift1_autolink_entries"); section != nil {
		entries, err := section.Data()
		if err != nil {
			return err
		}
		for flag := range strings.SplitSeq(string(entries), "\x00") {
			if strings.HasPrefix(flag, "-l") && !strings.ContainsAny(flag, " \t\n\r'\"\\") {
				flags = append(flags, flag)
			}
		}
	}
	return writeLines(output, flags)
}
