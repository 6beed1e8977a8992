package scan

import (
	"bytes"
	"fmt"
	"strings"

	"rules_swift_objc/internal/source"
)

// SwiftLexer splits Swift into words, literals and single characters of punctuation.
// A word keeps its leading @ or #, or its backticks.
type SwiftLexer struct {
	cursor
	// Start is the offset of the token that Next last returned.
	Start   int
	last    []byte
	nesting int
	// Before this offset no slash closes a regular expression.
	noRegexUntil int
}

// NewSwiftLexer reads text that source.Normalize returned.
func NewSwiftLexer(text []byte) *SwiftLexer { return &SwiftLexer{text: text} }

// Err returns the *source.Error that ended the text early, if any.
func (l *SwiftLexer) Err() error { return l.fault }

// Line returns the line of the token that Next last returned.
func (l *SwiftLexer) Line() int { return l.line(l.Start) }

// Next returns the next token, or nil at the end.
func (l *SwiftLexer) Next() []byte {
	l.skipBlanks()
	if l.at >= len(l.text) {
		return nil
	}
	start := l.at
	switch c := l.text[start]; {
	case source.IsLetter(c) || source.IsDigit(c) || c == '@':
		l.at = source.WordEnd(l.text, start+1)
	case c == '#' || c == '"':
		for l.peek(0) == '#' {
			l.at++
		}
		switch hashes := string(l.text[start:l.at]); l.peek(0) {
		case '"':
			l.skipString(start, hashes)
		case '/':
			l.skipExtendedRegex(start, hashes)
		default:
			l.at = source.WordEnd(l.text, l.at)
		}
	case c == '`':
		if l.at = source.WordEnd(l.text, start+1); l.peek(0) == '`' {
			l.at++
		}
	case c == '/' && l.skipRegex():
	default:
		l.at++
	}
	l.Start, l.last = start, l.text[start:l.at]
	return l.last
}

func (l *SwiftLexer) skipBlanks() {
	for l.at < len(l.text) {
		switch c := l.text[l.at]; {
		case c <= ' ':
			l.at++
		case c == '/' && l.peek(1) == '/', l.at == 0 && l.sees("#!"):
			line, _, _ := bytes.Cut(l.text[l.at:], []byte("\n"))
			l.at += len(line)
		case c == '/' && l.peek(1) == '*':
			l.skipBlockComment()
		default:
			return
		}
	}
}

func (l *SwiftLexer) skipBlockComment() {
	start := l.at
	for depth := 0; l.at < len(l.text); l.at++ {
		if l.sees("/*") {
			depth++
			l.at++
		} else if l.sees("*/") {
			l.at++
			if depth--; depth == 0 {
				l.at++
				return
			}
		}
	}
	l.stop(start, "the file ends inside this comment")
}

func (l *SwiftLexer) skipString(start int, hashes string) {
	quote := `"`
	if l.sees(`"""`) && bytes.HasPrefix(bytes.TrimLeft(l.text[l.at+3:], " \t"), []byte("\n")) {
		quote = `"""`
	}
	closing, escape := quote+hashes, `\`+hashes
	for l.at += len(quote); l.at < len(l.text); {
		switch c := l.text[l.at]; {
		case c == '"' && l.sees(closing):
			l.at += len(closing)
			return
		case c == '\\' && l.sees(escape):
			l.at += len(escape) + 1
			if l.at <= len(l.text) && l.text[l.at-1] == '(' {
				l.skipInterpolation()
			}
		case c == '\n' && quote == `"` && l.at < len(l.text)-1:
			return // The compiler reports it, and the next line is code again.
		default:
			l.at++
		}
	}
	l.stop(start, "the file ends inside this string")
}

func (l *SwiftLexer) skipInterpolation() {
	if l.nesting++; l.nesting > MaxDepth {
		l.stop(l.at, fmt.Sprintf("interpolations may nest at most %d deep", MaxDepth))
	}
	l.last = []byte("(")
	for depth := 1; depth > 0; {
		switch string(l.Next()) {
		case "(":
			depth++
		case ")":
			depth--
		case "":
			depth = 0
		}
	}
	l.nesting--
}

func (l *SwiftLexer) skipExtendedRegex(start int, hashes string) {
	for l.at++; l.at < len(l.text); l.at++ {
		if l.text[l.at] == '\\' {
			l.at++
		} else if l.text[l.at] == '/' && l.sees("/"+hashes) {
			l.at += 1 + len(hashes)
			return
		}
	}
	l.stop(start, "the file ends inside this regular expression")
}

// skipRegex skips /…/ where an operand is due and the line closes it. Elsewhere a slash divides.
func (l *SwiftLexer) skipRegex() bool {
	operandDue := len(l.last) == 1 && strings.IndexByte("(,=:[{?", l.last[0]) >= 0 ||
		string(l.last) == "return" || string(l.last) == "try" || string(l.last) == "case"
	if !operandDue || l.at < l.noRegexUntil || strings.IndexByte(" ),", l.peek(1)) >= 0 {
		return false
	}
	end := l.at + 1
	for ; end < len(l.text) && l.text[end] != '\n'; end++ {
		if l.text[end] == '\\' {
			end++
		} else if l.text[end] == '/' {
			if l.text[end-1] == ' ' {
				break
			}
			l.at = end + 1
			return true
		}
	}
	l.noRegexUntil = end
	return false
}

// Condition reads the test after an #if: to the end of the line, and on while an operator or a
// parenthesis is open.
func (l *SwiftLexer) Condition() *Condition {
	var text []byte
	for parens := 0; ; {
		before := *l
		token := l.Next()
		if token == nil {
			break
		}
		continues := parens > 0 || strings.Contains("&|", string(token)) || strings.Contains("&|", string(before.last))
		if !continues && bytes.IndexByte(l.text[before.at:l.Start], '\n') >= 0 {
			*l = before
			break
		}
		parens += bytes.Count(token[:1], []byte("(")) - bytes.Count(token[:1], []byte(")"))
		text = append(text, token...)
	}
	return parseCondition(text, nil)
}
