package scan

import (
	"bytes"
	"fmt"
	"slices"

	"rules_swift_objc/internal/source"
)

// A SplitHeader is a header with the methods and properties of its classes set apart.
type SplitHeader struct {
	// Frame is all other text, with its place wherever debug information or __LINE__ could show that.
	Frame   []byte
	Members []Member
	// Classes holds the name after each @interface, and Adopting those that list a protocol or a type parameter.
	Classes, Adopting []string
	// Superclasses holds each class that is defined, and then its superclass.
	Superclasses [][2]string
	// Words holds each identifier from an @interface to its @end. If one is a macro, the split may be wrong.
	Words []string
	// Macros holds what the header defines, and Sent each identifier that may be part of a message.
	Macros, Sent []string
}

// A Member is the declaration of a method or a property.
type Member struct {
	Text []byte
	// After counts the bytes of the frame before it, and so tells the branches of an #if apart.
	After int
	// Names holds the start of its selector or its name, and what its attributes may call it.
	Names []string
}

// Split scans text that source.Normalize returned. Where it could be wrong, all of the text is the frame.
func Split(text []byte) *SplitHeader {
	file := &CFile{}
	s := &splitter{cScanner: cScanner{text: text, file: file, code: codeReader{Traits: &file.Traits}}, places: cursor{text: text}}
	for token := s.token(); token != nil; token = s.token() {
		s.read(token)
	}
	if s.flush(len(text)); s.fault != nil || s.confused || s.inClass {
		s.Frame = text
	}
	for _, list := range []*[]string{&s.Classes, &s.Words, &s.Sent} {
		slices.Sort(*list)
		*list = slices.Compact(*list)
	}
	return &s.SplitHeader
}

type splitter struct {
	cScanner
	SplitHeader
	inClass bool
	// pending holds the tokens in a class since its last declaration, which start at pendingStart.
	pending      []string
	pendingStart int
	// copied is the offset up to which the text is in the frame or was left out, and kept is the end
	// of the last token that belongs there.
	copied, kept int
	places       cursor
	// placed is set if the text since copied declares something that is no member.
	placed, confused bool
	depth, brackets  int
}

func (s *splitter) read(token []byte) {
	if s.atDirective {
		s.readDirective()
		return
	}
	word := string(token)
	if isWord(token) && s.brackets > 0 {
		s.Sent = append(s.Sent, word)
	}
	switch word {
	case "[":
		s.brackets++
	case "]":
		s.brackets = max(s.brackets-1, 0)
	case "@interface", "@implementation", "@protocol":
		s.confused = s.confused || s.inClass
	}
	switch {
	case s.inClass:
		s.readInClass(word)
	case word == "@interface":
		s.inClass, s.pending, s.depth = true, []string{word}, 0
	default:
		s.placed = s.placed || word == "(" || word == "{" || word == ";"
	}
}

func (s *splitter) readDirective() {
	line := s.logicalLine()
	if name, rest := cutWord(line); string(name) == "define" {
		macro, body := cutWord(rest)
		s.Macros = append(s.Macros, string(macro))
		if bytes.ContainsRune(body, '[') {
			for word := range bytes.FieldsFuncSeq(body, func(r rune) bool { return r < 0x80 && source.WordEnd([]byte{byte(r)}, 0) == 0 }) {
				s.Sent = append(s.Sent, string(word))
			}
		}
	} else if s.inClass && (bytes.HasPrefix(name, []byte("include")) || string(name) == "import") {
		s.confused = true
	}
	// A declaration with a directive in it stays in the frame.
	if s.inMember() {
		s.pending[0] = "#"
	}
	s.kept = s.at
}

func (s *splitter) inMember() bool { return len(s.pending) > 0 && startsMember(s.pending[0]) }

func startsMember(word string) bool { return word == "-" || word == "+" || word == "@property" }

func (s *splitter) readInClass(word string) {
	if isWord([]byte(word)) {
		s.Words = append(s.Words, word)
	}
	// Only the first line of a class, and the end of its instance variables, lack a semicolon.
	inHead := len(s.pending) > 0 && s.pending[0] == "@interface" && s.depth == 0
	if inHead && (startsMember(word) || word == "@end" || word == ";" || word == "{") {
		s.readHead()
	}
	if len(s.pending) == 0 {
		s.pendingStart = s.start
	}
	s.pending = append(s.pending, word)
	switch word {
	case "(", "{":
		s.depth++
	case ")", "}":
		s.depth--
	case "@":
		s.confused = true
	case "@end":
		s.confused = s.confused || s.depth != 0 || s.inMember()
		s.inClass, s.pending = false, nil
	}
	ends := s.depth == 0 && (word == ";" || word == "}" && !s.inMember())
	if ends && s.inMember() && !slices.ContainsFunc(s.pending, declaresMore) {
		s.flush(s.kept)
		s.Members = append(s.Members, Member{s.text[s.pendingStart:s.at], len(s.Frame), namesOf(s.pending)})
		s.copied, s.kept = s.at, s.at
	} else if ends || !s.inMember() {
		s.kept, s.placed = s.at, s.placed || ends
	}
	if ends {
		s.pending = nil
	}
}

// A member that names a tag declares that too.
func declaresMore(word string) bool {
	return word == "struct" || word == "union" || word == "enum" || word == "{"
}

func (s *splitter) readHead() {
	head := append(s.pending, "", "", "")
	name := head[1]
	s.Classes, s.pending = append(s.Classes, name), nil
	if head[2] == ":" {
		s.Superclasses = append(s.Superclasses, [2]string{name, head[3]})
	}
	if slices.Contains(head, "<") {
		s.Adopting = append(s.Adopting, name)
	}
	s.confused = s.confused || slices.Contains(head, "=")
}

// flush adds the text up to an offset to the frame. What lies between that and the next member is comment.
func (s *splitter) flush(end int) {
	text := s.text[s.copied:end]
	if s.placed {
		column := s.copied - bytes.LastIndexByte(s.text[:s.copied], '\n')
		s.Frame = fmt.Appendf(s.Frame, "\x00%d:%d\x00", s.places.line(s.copied), column)
	}
	s.Frame, s.placed = append(s.Frame, text...), false
}

// namesOf leaves out a method's types, parameters and later labels, and a property's attributes but its getter.
func namesOf(tokens []string) (names []string) {
	isMethod, skipped := tokens[0] != "@property", 0
	inArguments := 0
	for i := 1; i < len(tokens); i++ {
		switch word, before := tokens[i], tokens[i-1]; {
		case word == "(" && inArguments == 0 && (skipped > 0 || i == 1 || isMethod && before == ":"):
			skipped++
		case word == "(":
			inArguments++
		case word == ")" && skipped > 0:
			skipped--
		case word == ")":
			inArguments--
		case word[0] == '"':
			names = append(names, word[1:source.WordEnd([]byte(word), 1)])
		case !isWord([]byte(word)), skipped > 0 && before != "=":
		case !isMethod || inArguments > 0 || names == nil:
			names = append(names, word)
		}
	}
	return names
}
