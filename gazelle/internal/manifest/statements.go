package manifest

import (
	"maps"
	"slices"
)

// A value is a string, a bool, a list, a *call, a *function, or nil where it is not known.
type value = any

// A call is `.name(label: argument)` or `.name`, for a name that the manifest does not define.
// Its fields can be assigned. Arguments without a label are under "".
type call struct {
	name   string
	fields map[string]value
}

type function struct {
	// parameters holds each one's label, its name, and the tokens of its default.
	parameters [][]token
	body       []token
}

// A machine runs the part of Swift that manifests are written in, and skips the rest.
type machine struct {
	// fuel ends recursion, and lists that keep doubling.
	fuel int
}

// A frame is a place in a list of tokens.
type frame struct {
	*machine
	tokens    []token
	variables map[string]value
}

func (f *frame) over(tokens []token) *frame { return &frame{f.machine, tokens, f.variables} }

func (f *frame) peek() token {
	if len(f.tokens) == 0 || f.fuel <= 0 {
		return token{startLine: true}
	}
	return f.tokens[0]
}

func (f *frame) next() token {
	t := f.peek()
	f.tokens = f.tokens[min(1, len(f.tokens)):]
	f.fuel--
	return t
}

func (f *frame) accept(text string) bool {
	found := f.peek().text == text
	if found {
		f.next()
	}
	return found
}

// until consumes the tokens before the first that has one of the texts.
func (f *frame) until(texts ...string) []token {
	all := f.tokens
	for f.peek().text != "" && !slices.Contains(texts, f.peek().text) {
		f.next()
	}
	return all[:len(all)-len(f.tokens)]
}

// run returns what the statements return, or else the last one's value.
func (f *frame) run() (result value, returned bool) {
	for f.peek().text != "" && !returned {
		switch f.peek().text {
		case "let", "var":
			f.declare()
		case "func":
			f.next()
			name := f.next().text
			f.variables[name] = &function{parameters: split(f.next().inner)}
			f.until("{")
			f.variables[name].(*function).body = f.next().inner
		case "extension":
			f.until("{")
			f.over(f.next().inner).run()
		case "if":
			result, returned = f.branch(false)
		case "for":
			f.loop()
		case "return":
			f.next()
			return f.expression(), true
		case "import", "static", "private", "fileprivate":
			f.next()
		default:
			result = f.assignment()
		}
	}
	return result, returned
}

func (f *frame) declare() {
	f.next()
	name := f.next().text
	for f.peek().text != "=" && f.peek().text != "{" && !f.peek().startLine {
		f.next()
	}
	if f.accept("=") {
		f.variables[name] = f.expression()
	} else if f.peek().text == "{" {
		f.variables[name], _ = f.over(f.next().inner).run()
	}
}

// branch takes a test that it cannot decide as false, as when an environment variable is not set.
func (f *frame) branch(taken bool) (result value, returned bool) {
	holds := true
	if f.accept("if") {
		for _, test := range split(f.until("{")) {
			holds = holds && f.over(test).expression() == true
		}
	}
	if body := f.next().inner; holds && !taken {
		result, returned = f.over(body).run()
		taken = true
		if f.accept("else") {
			f.branch(taken)
		}
		return result, returned
	}
	if f.accept("else") {
		return f.branch(taken)
	}
	return nil, false
}

func (f *frame) loop() {
	f.next()
	name := f.next().text
	f.accept("in")
	items := f.over(f.until("where", "{")).expression()
	f.accept("where")
	filter, body := f.until("{"), f.next().inner
	for _, item := range listOf(items) {
		if f.variables[name] = item; len(filter) == 0 || f.over(filter).expression() != false {
			f.over(body).run()
		}
	}
}

// assignment runs `a.b = c`, `a.b += c`, `a.b.append(c)` or any other expression.
func (f *frame) assignment() value {
	start := *f
	holder, key := f.variables, f.next().text
	for {
		f.accept("?")
		if !f.accept(".") {
			break
		}
		field := f.next().text
		if field == "append" || field == "insert" {
			arguments := f.arguments(f.next().inner)
			holder[key] = f.join(listOf(holder[key]), listOf(arguments["contentsOf"]), listOf(arguments[""]))
			return nil
		}
		parent, ok := holder[key].(*call)
		if !ok {
			break
		}
		holder, key = parent.fields, field
	}
	switch {
	case f.accept("="):
		holder[key] = f.expression()
	case f.accept("+="):
		holder[key] = f.join(listOf(holder[key]), listOf(f.expression()))
	default:
		*f = start
		result := f.expression()
		if len(f.tokens) == len(start.tokens) {
			f.next()
		}
		return result
	}
	return nil
}

func (f *frame) join(lists ...[]value) value {
	for _, list := range lists {
		if f.fuel -= len(list); f.fuel <= 0 {
			return nil
		}
	}
	return append([]value{}, slices.Concat(lists...)...)
}

func (f *frame) invoke(fn *function, arguments map[string]value) value {
	// A call costs much, so that recursion ends long before the stack does.
	f.fuel -= 100 + len(f.variables)
	inner := &frame{f.machine, fn.body, maps.Clone(f.variables)}
	unlabelled := listOf(arguments[""])
	for _, parameter := range fn.parameters {
		p := f.over(parameter)
		names := p.until(":")
		if len(names) == 0 {
			continue
		}
		argument, given := arguments[names[0].text]
		if names[0].text == "_" && len(unlabelled) > 0 {
			argument, given, unlabelled = unlabelled[0], true, unlabelled[1:]
		}
		if p.until("="); !given && p.accept("=") {
			argument = p.expression()
		}
		inner.variables[names[len(names)-1].text] = argument
	}
	result, _ := inner.run()
	return result
}

func listOf(v value) []value {
	list, _ := v.([]value)
	return list
}
