package scan

import (
	"path"
	"slices"
	"strings"

	"rules_swift_objc/internal/source"
)

// Traits is what a C-family file's code shows about how it must be compiled.
type Traits struct {
	// CXX and ObjC are set by code that needs the language and is not guarded by its macro.
	CXX, ObjC bool
	// Main is set by a main() that no unknown macro switches on.
	Main bool
	// ManualRetain is set by code that ARC refuses, NeedsARC by code that refuses to do without it.
	ManualRetain, NeedsARC bool
	// Code is set by anything but directives and comments.
	Code bool
	// A header's type names: those it defines, forward-declares and uses. Used also holds macros.
	Defined, Forward, Used []string
	Macros                 []string
}

// Facts that hold where a header is read as C, as Objective-C, and under ARC.
var (
	AsC      = map[Fact]Value{{"defined", "__cplusplus"}: False, {"", "__cplusplus"}: False, {"defined", "__OBJC__"}: False, {"", "__OBJC__"}: False}
	AsObjC   = map[Fact]Value{{"defined", "__cplusplus"}: False, {"", "__cplusplus"}: False, {"defined", "__OBJC__"}: True, {"", "__OBJC__"}: True}
	underARC = map[Fact]Value{{"__has_feature", "objc_arc"}: True}
	noARC    = map[Fact]Value{{"__has_feature", "objc_arc"}: False}
)

// codeReader sees each token outside directives, with the two before it.
type codeReader struct {
	*Traits
	header       bool
	last, before []byte
	condition    *Condition
	// Where the current branch can be reached.
	inC, inObjC, inARC, live bool
	// Braces, less those of `extern "C" {`, which linkage marks.
	depth   int
	linkage []bool
	// The keyword that began the current declaration, and for a typedef its likely name.
	statement, typedefName string
	parens                 int
	named                  bool
}

func (r *codeReader) enter(condition *Condition) {
	r.condition, r.live = condition, condition.Possible(nil)
	r.inC, r.inObjC, r.inARC = condition.Possible(AsC), condition.Possible(AsObjC), condition.Possible(underARC)
}

// refusal sees an #error.
func (r *codeReader) refusal() {
	r.NeedsARC = r.NeedsARC || r.live && !r.inARC
	r.ManualRetain = r.ManualRetain || r.live && !r.condition.Possible(noARC)
}

func (r *codeReader) include(include Include) {
	standard := include.Form == Angled && path.Ext(include.Name) == "" && path.Dir(include.Name) == "."
	r.CXX = r.CXX || standard && r.inObjC && r.condition.Certain(AsObjC)
	r.ObjC = r.ObjC || r.inC && (include.Form == AtImport || include.Name == "Foundation/Foundation.h")
}

func (r *codeReader) declare(name []byte) {
	r.Defined = append(r.Defined, string(name))
}

func isWord(token []byte) bool { return len(token) > 0 && source.IsLetter(token[0]) }

func (r *codeReader) token(token []byte) {
	if !r.live {
		return
	}
	r.Code = true
	switch token[0] {
	case '{':
		linkage := string(r.last) == `"C"` || string(r.last) == `"C++"`
		if r.linkage = append(r.linkage, linkage); !linkage {
			r.depth++
		}
	case '}':
		if top := len(r.linkage) - 1; top >= 0 {
			if !r.linkage[top] {
				r.depth--
			}
			r.linkage = r.linkage[:top]
		}
	case '(':
		if string(r.last) == "main" && r.depth == 0 && (string(r.before) == "int" || string(r.before) == "void") {
			r.Main = r.Main || r.condition.Eval(undefinedMacros) != False
		}
	case ']':
		switch string(r.last) {
		case "release", "retain", "autorelease", "dealloc":
			receiver := isWord(r.before) || string(r.before) == "]" || string(r.before) == ")"
			r.ManualRetain = r.ManualRetain || r.inARC && receiver
		}
	case '@':
		r.ObjC = r.ObjC || r.inC && len(token) > 1
	}
	if r.header {
		r.CXX = r.CXX || r.inObjC && r.isCXX(token) && r.condition.Eval(notCXX) != False
		r.names(token)
	}
	r.before, r.last = r.last, token
}

func undefinedMacros(fact Fact) Value {
	if fact.Function == "defined" && !strings.HasPrefix(fact.Argument, "_") {
		return False
	}
	return Unknown
}

// Code behind a project's own switch does not make a header C++.
func notCXX(fact Fact) Value {
	if value := AsObjC[fact]; value.Known {
		return value
	}
	return undefinedMacros(fact)
}

func (r *codeReader) isCXX(token []byte) bool {
	switch string(r.before) {
	case "namespace":
		return string(token) == "{" || string(r.last) != ":" && string(token) == ":"
	case "class":
		return isWord(r.last) && (string(token) == "{" || string(token) == ":" && r.statement == "" || string(token) == ";" && r.statement == "")
	case "using":
		return string(token) == "=" || string(r.last) == "namespace"
	case "std":
		return string(r.last) == ":" && string(token) == ":"
	}
	switch string(r.last) {
	case "template":
		return string(token) == "<"
	case "extern":
		return token[0] == '"'
	case "constexpr":
		return isWord(token)
	}
	return false
}

var enumMacros = []string{"NS_ENUM", "NS_OPTIONS", "NS_CLOSED_ENUM", "NS_ERROR_ENUM", "CF_ENUM", "CF_OPTIONS", "CF_CLOSED_ENUM"}

// names collects a header's declarations, and the words that stand where only a type or macro can.
func (r *codeReader) names(token []byte) {
	text, last, before := string(token), string(r.last), string(r.before)
	tagged := before == "struct" || before == "enum" || before == "union"
	switch {
	case before == "@interface" && text != "(", tagged && text == "{" && isWord(r.last), before == "enum" && text == ":":
		r.declare(r.last)
	case before == "@protocol" && text != ";" && text != ",":
		r.declare(r.last)
		r.statement = "@interface"
	case isWord(token) && (r.statement == "@class" || r.statement == "@protocol"):
		r.Forward = append(r.Forward, text)
	case before == "@interface":
		r.Used = append(r.Used, last)
	case isWord(r.last) && !tagged && r.statement != "@class" && (text == "*" || isWord(token) || text == ")" && before == "(" && r.statement == "@interface"):
		r.Used = append(r.Used, last)
	}
	switch {
	case text == "@class" || text == "@protocol" || text == "@interface":
		r.statement = text
	case text == "@end", text == ";" && r.statement != "@interface":
		r.statement = ""
	case last == ":" && r.statement == "@interface" && isWord(token) && len(r.Defined) > 0 && before == r.Defined[len(r.Defined)-1]:
		r.Used = append(r.Used, text)
	}
	if r.depth == 0 {
		r.typedef(token)
	}
}

// typedef takes the name in `(*name)`, `(^name)` or `NS_ENUM(type, name)`, or else the last word
// that is not an attribute.
func (r *codeReader) typedef(token []byte) {
	switch text := string(token); {
	case text == "typedef":
		r.typedefName, r.parens, r.named = text, 0, false
	case r.typedefName == "":
	case text == ";" || text == "," && r.parens == 0:
		r.declare([]byte(r.typedefName))
		if r.named = false; text == ";" {
			r.typedefName = ""
		}
	case r.named:
	case text == "(":
		r.parens++
	case text == ")":
		r.parens--
		pointer := string(r.before) == "*" || string(r.before) == "^"
		if isWord(r.last) && r.parens == 0 && (pointer || slices.Contains(enumMacros, r.typedefName)) {
			r.typedefName, r.named = string(r.last), true
		}
	case isWord(token) && r.parens == 0 && (slices.Contains(enumMacros, text) || !isAttribute(text)):
		r.typedefName = text
	}
}

func isAttribute(word string) bool {
	return slices.ContainsFunc([]string{"NS_", "CF_", "API_", "__attribute"}, func(prefix string) bool {
		return strings.HasPrefix(word, prefix)
	})
}
