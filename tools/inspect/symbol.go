package main

import (
	"debug/elf"
	"debug/macho"
	"fmt"
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"rules_swift_objc/internal/source"
)

// symbolsOf maps each global symbol of an object to whether it is defined there.
func symbolsOf(file string) map[string]bool {
	symbols := map[string]bool{}
	if object, err := elf.Open(file); err == nil {
		defer object.Close()
		all, _ := object.Symbols()
		for _, symbol := range all {
			if elf.ST_BIND(symbol.Info) != elf.STB_LOCAL {
				symbols[symbol.Name] = symbol.Section != elf.SHN_UNDEF
			}
		}
	} else if object, err := macho.Open(file); err == nil {
		defer object.Close()
		for i := 0; object.Symtab != nil && i < len(object.Symtab.Syms); i++ {
			symbols[strings.TrimPrefix(object.Symtab.Syms[i].Name, "_")] = object.Symtab.Syms[i].Sect != 0
		}
	}
	return symbols
}

var objcSymbol = regexp.MustCompile(`^_*(?:OBJC_(?:META)?CLASS_\$_|objc_class_name_)(.*)`)

// demangle returns the names as a person reads them, in order.
func (p *project) demangle(names []string) []string {
	tool := p.targets[0].Demangler
	if strings.HasPrefix(tool, "__BAZEL_XCODE") {
		tool = "xcrun swift-demangle"
	}
	for _, command := range [][]string{append(strings.SplitN(tool, " ", strings.Count(tool, "xcrun ")+1), "--simplified"), {"c++filt", "-n"}} {
		filter := exec.Command(command[0], command[1:]...)
		filter.Dir, filter.Stdin = p.executionRoot, strings.NewReader(strings.Join(names, "\n")+"\n")
		output, _ := filter.Output()
		if lines := strings.Split(strings.TrimSuffix(string(output), "\n"), "\n"); len(lines) == len(names) && len(output) > 0 {
			names = lines
		}
	}
	for i, name := range names {
		names[i] = objcSymbol.ReplaceAllString(name, "class $1")
	}
	return names
}

// explainSymbol takes the name as any linker prints it, mangled or not.
func explainSymbol(p *project, given string) error {
	type use struct {
		*target
		object string
	}
	users, definers := map[string][]use{}, map[string][]use{}
	for _, t := range p.targets {
		for _, object := range slices.Sorted(maps.Keys(t.Objects)) {
			for symbol, defined := range symbolsOf(p.onDisk(object)) {
				list := map[bool]map[string][]use{false: users, true: definers}[defined]
				list[symbol] = append(list[symbol], use{t, object})
			}
		}
	}
	symbols := slices.Sorted(maps.Keys(users))
	readable := p.demangle(slices.Clone(symbols))
	at := max(slices.Index(symbols, given), slices.Index(symbols, strings.TrimPrefix(given, "_")), slices.Index(readable, given))
	if at < 0 {
		return fmt.Errorf("no object of these targets uses %s", given)
	}
	fmt.Printf("%s is %s\n", symbols[at], readable[at])
	words := regexp.MustCompile(`\w+`).FindAllString(strings.Split(readable[at], "(")[0], -1)
	declaration := regexp.MustCompile(`(?m)^[^/\n]*\b` + words[len(words)-1] + `\b`)
	if strings.HasPrefix(readable[at], "class ") {
		declaration = regexp.MustCompile(`@interface\s+` + words[len(words)-1] + `\b`)
	}
	promised := map[string]bool{}
	for _, user := range users[symbols[at]] {
		sources := user.Objects[user.object]
		fmt.Printf("used by %s in %s\n", strings.Join(sources, ", "), user.Label)
		for _, compile := range user.compiles {
			for _, header := range compile.Read {
				if p.owners[header] == nil || promised[header] || !slices.Contains(compile.Sources, sources[0]) {
					continue
				}
				text, _ := source.Read(p.onDisk(header))
				if found := declaration.FindIndex(text); found != nil {
					promised[header] = true
					fmt.Printf("promised by %s:%d in %s\n", header, source.PosOf(text, found[1]).Line, p.owners[header].Label)
				}
			}
		}
	}
	for _, definer := range definers[symbols[at]] {
		fmt.Printf("defined in %s: add that to the deps of the target that uses it\n", definer.Label)
	}
	if definers[symbols[at]] == nil {
		fmt.Println("defined in none of these targets: add its source to srcs, or its library to deps, sdk_frameworks or sdk_dylibs")
	}
	return nil
}
