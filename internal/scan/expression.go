package scan

import (
	"strconv"
	"strings"

	"rules_swift_objc/internal/source"
)

var precedence = map[string]int{
	"||": 1, "&&": 2, "|": 3, "^": 4, "&": 5, "==": 6, "!=": 6, "<": 7, ">": 7, "<=": 7, ">=": 7,
	"<<": 8, ">>": 8, "+": 9, "-": 9, "*": 10, "/": 10, "%": 10,
}

// Longer expressions than this are unknown, which also bounds the parser's depth.
const maxExpression = 16 << 10

// expression parses the test of an #if, whose grammar in Swift is a subset of C's.
type expression struct {
	cursor
	// The macros that the file itself has defined.
	macros map[string]Value
}

// parseCondition returns an unknown condition for what it cannot read.
func parseCondition(text []byte, macros map[string]Value) *Condition {
	if len(text) > maxExpression {
		return &Condition{}
	}
	e := &expression{cursor{text: text}, macros}
	condition := e.binary(1)
	if e.skipSpaces(); e.at < len(text) {
		return &Condition{}
	}
	return condition
}

func (e *expression) skipSpaces() {
	for e.peek(0) == ' ' || e.peek(0) == '\t' {
		e.at++
	}
}

func (e *expression) accept(text string) bool {
	e.skipSpaces()
	found := e.sees(text)
	if found {
		e.at += len(text)
	}
	return found
}

func (e *expression) word() string {
	e.skipSpaces()
	start := e.at
	e.at = source.WordEnd(e.text, start)
	return string(e.text[start:e.at])
}

func (e *expression) binary(weakest int) *Condition {
	left := e.unary()
	for {
		e.skipSpaces()
		operator := string([]byte{e.peek(0), e.peek(1)})
		if precedence[operator] == 0 {
			operator = operator[:1]
		}
		if precedence[operator] < weakest {
			return left
		}
		e.at += len(operator)
		left = &Condition{operator: operator, left: left, right: e.binary(precedence[operator] + 1)}
	}
}

func (e *expression) unary() *Condition {
	switch {
	case e.accept("!"):
		return not(e.unary())
	case e.accept("-"):
		return &Condition{operator: "-", left: &Condition{constant: False}, right: e.unary()}
	case e.accept("("):
		inner := e.binary(1)
		if !e.accept(")") {
			return &Condition{}
		}
		return inner
	}
	switch word := e.word(); {
	case word == "":
		return &Condition{}
	case source.IsDigit(word[0]):
		return &Condition{constant: Number(word)}
	case word == "true" || word == "false":
		return &Condition{constant: Truth(word == "true")}
	case e.accept("("):
		return e.call(word, e.argument())
	case word == "defined":
		return e.call(word, e.word())
	default:
		if value, own := e.macros[word]; own {
			return &Condition{constant: value}
		}
		return ask("", word)
	}
}

func (e *expression) call(function, argument string) *Condition {
	if _, own := e.macros[argument]; own && function == "defined" {
		return &Condition{constant: True}
	}
	return ask(function, argument)
}

// argument returns the text up to the parenthesis that closes a call.
func (e *expression) argument() string {
	start := e.at
	for depth := 1; e.at < len(e.text); e.at++ {
		if e.peek(0) == '(' {
			depth++
		} else if e.peek(0) == ')' {
			if depth--; depth == 0 {
				break
			}
		}
	}
	argument := strings.TrimSpace(string(e.text[start:e.at]))
	e.accept(")")
	return argument
}

// Number returns the value of a C integer literal.
func Number(literal string) Value {
	number, err := strconv.ParseInt(strings.TrimRight(literal, "uUlL"), 0, 64)
	if err != nil {
		return Unknown
	}
	return Value{number, true}
}
