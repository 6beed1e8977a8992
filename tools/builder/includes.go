package main

import (
	"path"
	"slices"
	"strings"

	"rules_swift_objc/internal/scan"
	"rules_swift_objc/internal/source"
)

// scanHeader leaves faults in the text to the compiler, which reports them better.
func scanHeader(file string) (*scan.CFile, error) {
	text, err := source.Read(file)
	if err != nil {
		return nil, err
	}
	scanned, _ := scan.C(text, true)
	return scanned, nil
}

// headerIndex finds which of one module's headers an include means.
type headerIndex map[string][]string

func newHeaderIndex(headers []string) headerIndex {
	index := headerIndex{}
	for _, header := range headers {
		if !slices.Contains(index[path.Base(header)], header) {
			index[path.Base(header)] = append(index[path.Base(header)], header)
		}
	}
	return index
}

func (index headerIndex) find(includer string, include scan.Include) (header string, found bool) {
	candidates := index[path.Base(include.Name)]
	if beside := path.Join(path.Dir(includer), include.Name); slices.Contains(candidates, beside) {
		return beside, true
	}
	for _, candidate := range candidates {
		if strings.HasSuffix("/"+candidate, "/"+include.Name) {
			return candidate, true
		}
	}
	if len(candidates) == 1 {
		return candidates[0], true
	}
	return "", false
}

// reach returns the headers that an umbrella includes whatever is defined, itself first, and the
// set of all that it may include.
func reach(umbrella string, headers []string) (always []string, sometimes map[string]bool, err error) {
	index := newHeaderIndex(headers)
	sometimes = map[string]bool{}
	certain := map[string]bool{}
	var visit func(file string, sure bool)
	visit = func(file string, sure bool) {
		if err != nil || certain[file] || sometimes[file] && !sure {
			return
		}
		if sometimes[file], certain[file] = true, sure; sure {
			always = append(always, file)
		}
		var scanned *scan.CFile
		if scanned, err = scanHeader(file); err != nil {
			return
		}
		for _, include := range scanned.Includes {
			if header, found := index.find(file, include); found {
				visit(header, sure && include.Condition.Certain(nil))
			}
		}
	}
	visit(umbrella, true)
	return always, sometimes, err
}

// sortForC returns the headers that hold Objective-C or include one that does, and those without a guard
// that another includes. Clang reads the headers of a C module by #include, and would read those twice.
func sortForC(headers []string) (needObjC, unguarded map[string]bool, err error) {
	index := newHeaderIndex(headers)
	includers := map[string][]string{}
	needObjC, unguarded = map[string]bool{}, map[string]bool{}
	var pending, guarded []string
	for _, file := range headers {
		scanned, err := scanHeader(file)
		if err != nil {
			return nil, nil, err
		}
		if scanned.ObjC {
			pending = append(pending, file)
		}
		if scanned.Guarded {
			guarded = append(guarded, file)
		}
		for _, include := range scanned.Includes {
			if header, found := index.find(file, include); found && include.Condition.Possible(scan.AsC) {
				includers[header] = append(includers[header], file)
				unguarded[header] = unguarded[header] || !include.Once && include.Condition == nil
			}
		}
	}
	for _, file := range guarded {
		delete(unguarded, file)
	}
	for i := 0; i < len(pending); i++ {
		if !needObjC[pending[i]] {
			needObjC[pending[i]] = true
			pending = append(pending, includers[pending[i]]...)
		}
	}
	return needObjC, unguarded, nil
}
