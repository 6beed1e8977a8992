package modulemap

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"rules_swift_objc/internal/source"
)

type kind int

const (
	end kind = iota
	identifier
	keyword
	quoted
	integer
	punctuation
)

var keywords = map[string]bool{
	"config_macros": true, "conflict": true, "exclude": true, "explicit": true, "export": true,
	"export_as": true, "extern": true, "framework": true, "header": true, "link": true, "module": true,
	"private": true, "requires": true, "textual": true, "umbrella": true, "use": true,
}

type token struct {
	kind         kind
	text         string
	offset, line int
}

type lexer struct {
	text         []byte
	offset, line int
	token        token
}

// failAt unwinds to Parse, which returns the error.
func (l *lexer) failAt(offset int, format string, args ...any) {
	panic(&source.Error{Pos: source.PosOf(l.text, offset), Message: fmt.Sprintf(format, args...)})
}

func (l *lexer) advanceTo(offset int) {
	l.line += bytes.Count(l.text[l.offset:offset], []byte("\n"))
	l.offset = offset
}

// next moves to the following token and returns the one that it leaves.
func (l *lexer) next() token {
	previous := l.token
	l.skipBlanks()
	start := l.offset
	l.token = token{offset: start, line: l.line}
	rest := l.text[start:]
	switch {
	case len(rest) == 0 || bytes.HasPrefix(rest, []byte("#pragma clang module contents")):
	case rest[0] == '"':
		l.token.kind, l.token.text = quoted, l.readString()
	case source.IsLetter(rest[0]) || source.IsDigit(rest[0]):
		l.offset = source.WordEnd(l.text, start)
		l.token.kind, l.token.text = identifier, string(l.text[start:l.offset])
		if source.IsDigit(rest[0]) {
			l.token.kind = integer
		} else if keywords[l.token.text] {
			l.token.kind = keyword
		}
	case strings.IndexByte("{}[],.*!", rest[0]) >= 0:
		l.offset++
		l.token.kind, l.token.text = punctuation, string(rest[:1])
	default:
		l.failAt(start, "stray %q", rest[:1])
	}
	return previous
}

func (l *lexer) skipBlanks() {
	for l.offset < len(l.text) {
		rest := l.text[l.offset:]
		switch {
		case strings.IndexByte(" \t\n\v\f", rest[0]) >= 0:
			l.advanceTo(l.offset + 1)
		case bytes.HasPrefix(rest, []byte("\\\n")):
			l.advanceTo(l.offset + 2)
		case bytes.HasPrefix(rest, []byte("//")):
			line, _, _ := bytes.Cut(rest, []byte("\n"))
			l.offset += len(line)
		case bytes.HasPrefix(rest, []byte("/*")):
			length := bytes.Index(rest[2:], []byte("*/"))
			if length < 0 {
				l.failAt(l.offset, "the file ends inside this comment")
			}
			l.advanceTo(l.offset + length + 4)
		default:
			return
		}
	}
}

// readString reads a C string literal.
func (l *lexer) readString() string {
	start := l.offset
	var value []byte
	for i := start + 1; i < len(l.text) && l.text[i] != '\n'; {
		switch c := l.text[i]; {
		case c == '"':
			l.advanceTo(i + 1)
			return string(value)
		case c != '\\' || i+1 == len(l.text):
			value = append(value, c)
			i++
		default:
			escape := string(l.text[i:min(i+10, len(l.text))])
			r, multibyte, tail, err := strconv.UnquoteChar(escape, '"')
			switch {
			case err != nil && escape[1] == '\n':
				tail = escape[2:]
			case err != nil: // Clang reads an unknown escape as the character itself.
				value, tail = append(value, escape[1]), escape[2:]
			case multibyte:
				value = append(value, string(r)...)
			default:
				value = append(value, byte(r))
			}
			i += len(escape) - len(tail)
		}
	}
	l.failAt(start, "this string has no closing quote")
	return ""
}
