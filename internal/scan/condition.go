// Package scan finds what a Swift or C-family file imports, without compiling it.
//
// Both scanners are lexers, so comments and strings hide what they should. Neither picks a branch of
// an #if: each finding carries its Condition, which the caller evaluates for each platform.
package scan

import "rules_swift_objc/internal/source"

// MaxDepth bounds the nesting of #if blocks, of their expressions and of string interpolations.
const MaxDepth = 256

// A Value is a number, or unknown.
type Value struct {
	Number int64
	Known  bool
}

// The values of a test.
var (
	Unknown = Value{}
	False   = Value{0, true}
	True    = Value{1, true}
)

// Truth returns True or False.
func Truth(holds bool) Value {
	if holds {
		return True
	}
	return False
}

// Holds reports whether the value is known and not zero.
func (v Value) Holds() bool { return v.Known && v.Number != 0 }

// A Fact is a question that only the build can answer, such as os(Linux), defined(DEBUG) or
// __has_include(<zlib.h>). A bare macro or Swift flag has no Function.
type Fact struct{ Function, Argument string }

// Module returns the top-level module that a canImport() asks for.
func (f Fact) Module() string { return f.Argument[:source.WordEnd([]byte(f.Argument), 0)] }

// Facts answers the questions of one build.
type Facts func(Fact) Value

// A Condition is the expression of an #if. Nil always holds.
type Condition struct {
	operator    string // Empty for a leaf.
	left, right *Condition
	fact        *Fact
	constant    Value
}

func and(a, b *Condition) *Condition {
	if a == nil {
		return b
	}
	if b == nil {
		return a
	}
	return &Condition{operator: "&&", left: a, right: b}
}

func not(c *Condition) *Condition {
	return &Condition{operator: "==", left: c, right: &Condition{constant: False}}
}

func ask(function, argument string) *Condition { return &Condition{fact: &Fact{function, argument}} }

// Eval returns the condition's value, which is unknown only if an unknown fact decides it.
func (c *Condition) Eval(facts Facts) Value {
	switch {
	case c == nil:
		return True
	case c.fact != nil:
		return facts(*c.fact)
	case c.operator == "":
		return c.constant
	}
	a, b := c.left.Eval(facts), c.right.Eval(facts)
	switch {
	case c.operator == "&&" && (a == False || b == False):
		return False
	case c.operator == "||" && (a.Holds() || b.Holds()):
		return True
	case !a.Known || !b.Known:
		return Unknown
	}
	return apply(c.operator, a.Number, b.Number)
}

func (c *Condition) visit(see func(Fact)) {
	c.Eval(func(fact Fact) Value {
		see(fact)
		return Unknown
	})
}

func apply(operator string, a, b int64) Value {
	switch operator {
	case "&&":
		return True
	case "||":
		return False
	case "==", "!=":
		return Truth((a == b) == (operator == "=="))
	case "<", ">=":
		return Truth((a < b) == (operator == "<"))
	case ">", "<=":
		return Truth((a > b) == (operator == ">"))
	case "+":
		return Value{a + b, true}
	case "-":
		return Value{a - b, true}
	case "*":
		return Value{a * b, true}
	case "&":
		return Value{a & b, true}
	case "|":
		return Value{a | b, true}
	}
	return Unknown
}

// Possible reports whether the condition may hold when only the given facts are known.
func (c *Condition) Possible(known map[Fact]Value) bool {
	return c.Eval(func(fact Fact) Value { return known[fact] }) != False
}

// Certain reports whether the condition holds whatever the other facts are.
func (c *Condition) Certain(known map[Fact]Value) bool {
	return c.Eval(func(fact Fact) Value { return known[fact] }).Holds()
}

// branches follows #if, #elif, #else and #endif.
type branches struct {
	current *Condition
	open    []branch
}

// A branch's untaken condition holds where the block is reached and no arm so far was taken.
type branch struct{ outer, untaken *Condition }

// begin opens a block, whose first arm next then starts.
func (b *branches) begin() { b.open = append(b.open, branch{b.current, b.current}) }

// reached returns the condition under which the next arm's test is read.
func (b *branches) reached() *Condition {
	if len(b.open) == 0 {
		return nil
	}
	return b.open[len(b.open)-1].untaken
}

// next starts the following arm. The test of an #else is nil.
func (b *branches) next(test *Condition) {
	if len(b.open) > 0 {
		top := &b.open[len(b.open)-1]
		b.current, top.untaken = and(top.untaken, test), and(top.untaken, not(test))
	}
}

func (b *branches) end() {
	if len(b.open) > 0 {
		b.current, b.open = b.open[len(b.open)-1].outer, b.open[:len(b.open)-1]
	}
}

// cursor is a place in a text, with the first fault found in it.
type cursor struct {
	text           []byte
	at             int
	counted, lines int
	fault          error
}

func (c *cursor) peek(ahead int) byte {
	if c.at+ahead < len(c.text) {
		return c.text[c.at+ahead]
	}
	return 0
}

func (c *cursor) sees(prefix string) bool {
	return len(c.text)-c.at >= len(prefix) && string(c.text[c.at:c.at+len(prefix)]) == prefix
}

// line returns the line of an offset that is no earlier than the last one asked for.
func (c *cursor) line(offset int) int {
	c.lines += source.PosOf(c.text[c.counted:], offset-c.counted).Line - 1
	c.counted = offset
	return c.lines + 1
}

// stop records a fault and skips the rest of the text.
func (c *cursor) stop(offset int, message string) {
	if c.fault == nil {
		c.fault = &source.Error{Pos: source.PosOf(c.text, offset), Message: message}
	}
	c.at = len(c.text)
}
