package manifest

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rules_swift_objc/internal/source"
)

func (f *frame) expression() value {
	left := f.comparison()
	for {
		switch {
		case f.accept("&&"):
			left = f.comparison() == true && left == true
		case f.accept("||"):
			left = f.comparison() == true || left == true
		case f.accept("?"):
			yes := f.expression()
			f.accept(":")
			if no := f.expression(); left != true {
				return no
			}
			return yes
		default:
			return left
		}
	}
}

func (f *frame) comparison() value {
	left := f.sum()
	if operator := f.peek().text; f.accept("==") || f.accept("!=") {
		if a, b := nameOf(left), nameOf(f.sum()); a != "" && b != "" {
			return (a == b) == (operator == "==")
		}
		return nil
	}
	return left
}

// nameOf returns a string, or the name of an enum's case.
func nameOf(v value) string {
	if c, ok := v.(*call); ok && len(c.fields) == 0 {
		return "." + c.name
	}
	text, _ := v.(string)
	return text
}

func (f *frame) sum() value {
	left := f.operand()
	for {
		switch {
		case f.accept("+"):
			right := f.operand()
			a, isText := left.(string)
			if b, alsoText := right.(string); isText && alsoText {
				f.fuel -= len(a) + len(b)
				left = a + b
			} else {
				left = f.join(listOf(left), listOf(right))
			}
		case f.accept("??"):
			if right := f.operand(); left == nil {
				left = right
			}
		case f.accept("as"):
			f.next()
		default:
			return left
		}
	}
}

func (f *frame) operand() value {
	var result value
	switch t := f.peek(); {
	case t.text == "!":
		f.next()
		if holds, known := f.operand().(bool); known {
			return !holds
		}
		return nil
	case t.text == "[":
		items := []value{}
		for _, item := range split(f.next().inner) {
			items = append(items, f.over(item).expression())
		}
		result = items
	case t.text == "(":
		result = f.over(f.next().inner).expression()
	case t.text == "{":
		result = &function{body: f.next().inner}
	case strings.HasPrefix(t.text, `"`):
		result = f.literal(f.next().text)
	case t.text == "true" || t.text == "false":
		result = f.next().text == "true"
	case t.text == ".":
		result = &call{}
	case t.text != "" && source.IsLetter(t.text[0]):
		result = f.named(f.next().text)
	default:
		return nil
	}
	return f.postfix(result)
}

// named returns a variable or a function, or else a call that has no arguments yet.
func (f *frame) named(name string) value {
	if v, defined := f.variables[name]; defined || name == "nil" {
		return v
	}
	return &call{name: name, fields: map[string]value{}}
}

func (f *frame) postfix(result value) value {
	for {
		switch t := f.peek(); {
		case t.text == ".":
			f.next()
			result = f.member(result, f.next().text)
		case t.startLine:
			return result
		case t.text == "(":
			arguments := f.arguments(f.next().inner)
			switch callee := result.(type) {
			case *function:
				result = f.invoke(callee, arguments)
			case *call:
				result = &call{callee.name, arguments}
			}
		case t.text == "[", t.text == "{":
			f.next()
			result = nil
		default:
			return result
		}
	}
}

func (f *frame) member(of value, name string) value {
	switch of := of.(type) {
	case *call:
		switch field, found := of.fields[name]; {
		case found:
			return field
		case name == "type" && targetKinds[of.name] != "":
			return &call{name: strings.Replace(strings.TrimSuffix(of.name, "Target"), "target", "regular", 1)}
		case len(of.fields) > 0:
			return nil
		}
		// A type's name, or nothing, stands before the dot.
		if fn, ok := f.variables[name].(*function); ok {
			return fn
		}
		if list, ok := f.variables[name].([]value); ok {
			return list
		}
		return &call{name: name, fields: map[string]value{}}
	case []value:
		switch arguments := f.next(); {
		case name == "flatMap" || name == "joined":
			var flat []value
			for _, item := range of {
				flat = listOf(f.join(flat, listOf(item)))
			}
			return flat
		case name == "compactMap":
			return of
		case name == "contains":
			wanted := nameOf(f.over(arguments.inner).expression())
			return slices.ContainsFunc(of, func(item value) bool { return nameOf(item) == wanted })
		case arguments.text == "{" && (name == "map" || name == "filter" || name == "forEach"):
			return f.each(of, name, arguments.inner)
		}
	}
	return nil
}

func (f *frame) each(items []value, method string, body []token) value {
	parameter := "$0"
	if len(body) > 2 && body[1].text == "in" {
		parameter, body = body[0].text, body[2:]
	}
	results := []value{}
	for _, item := range items {
		f.variables[parameter] = item
		if result, _ := f.over(body).run(); method != "filter" {
			results = append(results, result)
		} else if result == true {
			results = append(results, item)
		}
	}
	return results
}

func (f *frame) arguments(tokens []token) map[string]value {
	arguments := map[string]value{}
	for _, argument := range split(tokens) {
		if len(argument) > 1 && argument[1].text == ":" {
			arguments[argument[0].text] = f.over(argument[2:]).expression()
		} else {
			arguments[""] = append(listOf(arguments[""]), f.over(argument).expression())
		}
	}
	return arguments
}

var interpolation = regexp.MustCompile(`\\\((\w+)\)`)

// literal returns nil for a string that holds anything but escapes and the names of strings.
func (f *frame) literal(quoted string) value {
	quoted = interpolation.ReplaceAllStringFunc(quoted, func(match string) string {
		if text, ok := f.variables[match[2:len(match)-1]].(string); ok {
			f.fuel -= len(text)
			return strings.Trim(strconv.Quote(text), `"`)
		}
		return match
	})
	if text, err := strconv.Unquote(quoted); err == nil {
		return text
	}
	return nil
}
