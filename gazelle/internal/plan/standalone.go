package plan

import (
	"slices"
	"strings"
)

// A standaloneChecker finds the headers that lean on what their includer has included before them.
type standaloneChecker struct {
	// definers holds the module's headers, by each type and macro that they define.
	definers map[string][]*file
	known    map[*file]bool
}

func newStandaloneChecker(m *module) *standaloneChecker {
	s := &standaloneChecker{map[string][]*file{}, map[*file]bool{}}
	for _, f := range m.files {
		for _, names := range [][]string{f.clang.Defined, f.clang.Macros} {
			for _, name := range names {
				s.definers[name] = append(s.definers[name], f)
			}
		}
	}
	return s
}

var libraryTypes = wordsOf("size_t ssize_t off_t FILE va_list int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t BOOL")

func (s *standaloneChecker) standsAlone(f *file) bool {
	result, seen := s.known[f]
	if !seen {
		s.known[f] = true // Headers may include each other.
		result = s.hasAllItUses(f)
		s.known[f] = result
	}
	return result
}

func (s *standaloneChecker) hasAllItUses(f *file) bool {
	var reach map[*file]bool
	for _, name := range f.clang.Used {
		definers := s.definers[name]
		direct := func(definer *file) bool {
			return definer == f || slices.ContainsFunc(f.uses, func(u use) bool { return u.file == definer })
		}
		fromLibrary := libraryTypes[name] || strings.HasPrefix(name, "NS") && f.clang.ObjC
		if definers == nil && !fromLibrary || slices.ContainsFunc(definers, direct) || slices.Contains(f.clang.Forward, name) {
			continue
		}
		if reach == nil {
			reach = reached(f)
		}
		if slices.ContainsFunc(definers, func(definer *file) bool { return reach[definer] }) {
			continue
		}
		found := false
		for other := range reach {
			// What lies outside the module may define anything, and is trusted for the library's names.
			outside := fromLibrary && slices.ContainsFunc(other.uses, func(u use) bool { return u.module != f.owner })
			found = found || outside || slices.Contains(other.clang.Forward, name)
		}
		if !found {
			return false
		}
	}
	// A header that would fail to compile because of the first that it includes is no better.
	return len(f.uses) == 0 || f.uses[0].file == nil || f.uses[0].module != f.owner || f.uses[0].file.nested || s.standsAlone(f.uses[0].file)
}
