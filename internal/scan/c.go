package scan

import (
	"bytes"
	"fmt"
	"strings"

	"rules_swift_objc/internal/source"
)

// Form is how an include names what it wants.
type Form int

// The forms of an include.
const (
	Quoted   Form = iota // #include "Name"
	Angled               // #include <Name>
	AtImport             // @import Name;
	Macro                // #include NAME, for a macro that the file does not define
)

// An Include is one #include, #include_next, #import or @import.
type Include struct {
	Name      string
	Form      Form
	Line      int
	Condition *Condition
	// Nested is set inside braces, where the included file continues a declaration.
	Nested bool
	// Once is set for an #import, which needs no include guard.
	Once bool
}

// String returns the operand as the source spells it.
func (i Include) String() string {
	return fmt.Sprintf([...]string{`"%s"`, "<%s>", "%s", "%s"}[i.Form], i.Name)
}

// ParseOperand reads `"name"` or `<name>`.
func ParseOperand(text string) (include Include, ok bool) {
	if len(text) > 2 && text[0] == '"' {
		include.Name, _, ok = strings.Cut(text[1:], `"`)
	} else if len(text) > 2 && text[0] == '<' {
		include.Name, _, ok = strings.Cut(text[1:], ">")
		include.Form = Angled
	}
	return include, ok && include.Name != ""
}

// CFile is what C finds in a C-family source or header.
type CFile struct {
	Includes []Include
	// Guarded is set by an include guard or #pragma once.
	Guarded bool
	Traits
}

// C scans text that source.Normalize returned. Names are collected only from a header.
// With an error, which is a *source.Error, it returns what came before the fault.
func C(text []byte, header bool) (*CFile, error) {
	file := &CFile{}
	s := &cScanner{text: text, file: file}
	s.code = codeReader{Traits: &file.Traits, header: header}
	s.code.enter(nil)
	for token := s.token(); token != nil; token = s.token() {
		if s.atDirective {
			s.directive()
		} else {
			s.code.token(token)
		}
	}
	return file, s.fault
}

type cScanner struct {
	cursor
	branches
	code       codeReader
	file       *CFile
	macros     map[string]Value
	operands   map[string][]Include // Macros that stand for a header's name.
	directives int
	guard      string
	once       bool
	// The last token's offset, and whether it is the first of its line or the # of a directive.
	start                  int
	lineStart, atDirective bool
}

// token returns the next one, or nil at the end. The caller reads the rest of a directive.
func (s *cScanner) token() []byte {
	for s.lineStart = s.at == 0; s.at < len(s.text); {
		start, c := s.at, s.text[s.at]
		switch {
		case c == '\n':
			s.lineStart = true
			fallthrough
		case c <= ' ':
			s.at++
			continue
		case (c == '/' || c == '\\') && s.skipCommentOrSplice():
			continue
		case source.IsDigit(c):
			for s.at = source.WordEnd(s.text, s.at); s.peek(0) == '\'' && source.IsDigit(s.peek(1)); {
				s.at = source.WordEnd(s.text, s.at+1)
			}
		case source.IsLetter(c) || c == '@':
			s.at = source.WordEnd(s.text, s.at+1)
			if string(s.text[start:s.at]) == "@import" {
				s.atImport(start)
			} else if s.peek(0) == '"' && s.at-start <= 3 && s.text[s.at-1] == 'R' {
				s.skipRawString(start)
			}
		case c == '"' || c == '\'':
			s.skipLiteral()
		default:
			s.at++
		}
		s.start, s.atDirective = start, c == '#' && s.lineStart
		return s.text[start:s.at]
	}
	return nil
}

func (s *cScanner) skipCommentOrSplice() bool {
	switch {
	case s.sees("\\\n"):
		s.at += 2
	case s.sees("//"):
		for {
			length := bytes.IndexByte(s.text[s.at:], '\n')
			if length < 0 {
				s.at = len(s.text)
				break
			}
			if s.at += length; s.text[s.at-1] != '\\' {
				break
			}
			s.at++
		}
	case s.sees("/*"):
		if length := bytes.Index(s.text[s.at+2:], []byte("*/")); length >= 0 {
			s.at += length + 4
		} else {
			s.stop(s.at, "the file ends inside this comment")
		}
	default:
		return false
	}
	return true
}

// skipLiteral ends an unclosed literal with its line, as prose under `#if 0` needs.
func (s *cScanner) skipLiteral() {
	start, quote := s.at, s.text[s.at]
	for s.at++; s.at < len(s.text) && s.text[s.at] != '\n'; s.at++ {
		if s.text[s.at] == '\\' {
			s.at++
		} else if s.text[s.at] == quote {
			s.at++
			return
		}
	}
	s.at = min(s.at, len(s.text))
	if quote == '"' && s.at >= len(s.text)-1 {
		s.stop(start, "the file ends inside this string")
	}
}

func (s *cScanner) skipRawString(start int) {
	const longestDelimiter = 16
	delimiter, _, found := bytes.Cut(s.text[s.at+1:min(s.at+2+longestDelimiter, len(s.text))], []byte("("))
	if !found || bytes.ContainsAny(delimiter, " \"\n\\)") {
		return
	}
	closing := []byte(")" + string(delimiter) + `"`)
	if length := bytes.Index(s.text[s.at:], closing); length >= 0 {
		s.at += length + len(closing)
	} else {
		s.stop(start, "the file ends inside this string")
	}
}

func (s *cScanner) atImport(start int) {
	for s.at < len(s.text) && (s.text[s.at] <= ' ' || s.skipCommentOrSplice()) {
		if s.peek(0) <= ' ' && s.at < len(s.text) {
			s.at++
		}
	}
	from := s.at
	for s.at = source.WordEnd(s.text, s.at); s.peek(0) == '.'; {
		s.at = source.WordEnd(s.text, s.at+1)
	}
	if s.at > from {
		s.add(Include{Name: string(s.text[from:s.at]), Form: AtImport}, start)
	}
}

func (s *cScanner) add(include Include, offset int) {
	include.Line, include.Condition, include.Nested = s.line(offset), and(s.current, include.Condition), s.code.depth > 0
	include.Once = s.once
	s.file.Includes = append(s.file.Includes, include)
	s.code.include(include)
}

// logicalLine returns the rest of a directive, joined, with a space for each comment.
func (s *cScanner) logicalLine() []byte {
	var line []byte
	for s.at < len(s.text) && s.text[s.at] != '\n' {
		start, c := s.at, s.text[s.at]
		switch {
		case (c == '/' || c == '\\') && s.skipCommentOrSplice():
			if c == '/' {
				line = append(line, ' ')
			}
			continue
		case c == '"' || c == '\'':
			s.skipLiteral()
		default:
			s.at++
		}
		line = append(line, s.text[start:s.at]...)
	}
	return bytes.TrimSpace(line)
}

func cutWord(text []byte) (word, rest []byte) {
	end := source.WordEnd(text, 0)
	return text[:end], bytes.TrimSpace(text[end:])
}

func (s *cScanner) directive() {
	start := s.start
	name, rest := cutWord(s.logicalLine())
	s.directives++
	switch string(name) {
	case "include", "import", "include_next":
		s.once = string(name) == "import"
		s.include(string(rest), start)
		return
	case "define":
		s.define(cutWord(rest))
		return
	case "undef":
		delete(s.macros, string(rest))
		return
	case "pragma":
		s.file.Guarded = s.file.Guarded || string(rest) == "once"
		s.directives--
		return
	case "error":
		s.code.refusal()
		return
	case "if", "ifdef", "ifndef":
		if len(s.open) == MaxDepth {
			s.stop(start, fmt.Sprintf("#if may nest at most %d deep", MaxDepth))
		}
		test := s.test(string(name[2:]), rest)
		s.begin()
		if s.next(test); s.directives == 1 && test.operator == "==" && test.left.fact != nil && test.left.fact.Function == "defined" {
			s.guard = test.left.fact.Argument
		}
	case "elif", "elifdef", "elifndef":
		s.next(s.test(string(name[4:]), rest))
	case "else":
		s.next(nil)
	case "endif":
		s.end()
	default:
		return
	}
	s.code.enter(s.current)
}

func (s *cScanner) test(suffix string, text []byte) *Condition {
	prefix := map[string]string{"def": "defined ", "ndef": "!defined "}[suffix]
	return parseCondition(append([]byte(prefix), text...), s.macros)
}

func (s *cScanner) include(operand string, offset int) {
	if include, ok := ParseOperand(operand); ok {
		s.add(include, offset)
	} else if s.operands[operand] == nil {
		s.add(Include{Name: operand, Form: Macro}, offset)
	}
	for _, include := range s.operands[operand] {
		s.add(include, offset)
	}
}

func (s *cScanner) define(name, body []byte) {
	if s.directives == 2 && string(name) == s.guard {
		s.file.Guarded, s.current = true, nil
		s.code.enter(nil)
		return
	}
	if s.code.header {
		s.file.Macros = append(s.file.Macros, string(name))
	}
	if s.macros == nil {
		s.macros, s.operands = map[string]Value{}, map[string][]Include{}
	}
	if s.current == nil {
		s.macros[string(name)] = Number(string(body))
	}
	const mostAlternatives = 16
	if include, ok := ParseOperand(string(body)); ok && len(s.operands[string(name)]) < mostAlternatives {
		include.Condition = s.current
		s.operands[string(name)] = append(s.operands[string(name)], include)
	}
}
