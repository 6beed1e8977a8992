package manifest

import (
	"fmt"
	"strconv"
	"strings"

	"rules_swift_objc/gazelle/internal/platform"
	"rules_swift_objc/internal/scan"
)

// A token is a word, a literal, an operator, or a bracket with all that it encloses.
type token struct {
	text      string
	inner     []token
	startLine bool
}

// compilerVersion is the Swift that a manifest is read as.
var compilerVersion = version{6, 0}

type version [2]int

func parseVersion(text string) (v version) {
	for i, part := range strings.SplitN(text, ".", 3)[:min(2, strings.Count(text, ".")+1)] {
		v[i], _ = strconv.Atoi(part)
	}
	return v
}

func (v version) less(other version) bool {
	return v[0] < other[0] || v[0] == other[0] && v[1] < other[1]
}

func hostFacts(host platform.Set) scan.Facts {
	return func(fact scan.Fact) scan.Value {
		switch fact.Function {
		case "canImport":
			return scan.Truth(platform.Module(fact.Module())&host != 0)
		case "compiler", "swift":
			older := compilerVersion.less(parseVersion(strings.TrimLeft(fact.Argument, "<>=")))
			return scan.Truth(older == strings.HasPrefix(fact.Argument, "<"))
		}
		return host.Answer(fact)
	}
}

// tokenize returns the tokens that a host's compiler would see.
func tokenize(text []byte, host platform.Set) ([]token, error) {
	lexer := scan.NewSwiftLexer(text)
	stack := [][]token{nil}
	// For each open #if: whether an arm was taken, and whether the current one is.
	var arms []struct{ done, live bool }
	dead, line, end := 0, 0, 0
	for next := lexer.Next(); next != nil; next = lexer.Next() {
		word := string(next)
		if word == "#if" {
			arms = append(arms, struct{ done, live bool }{live: true})
		}
		if top := len(arms) - 1; top >= 0 && (word == "#if" || word == "#elseif" || word == "#else" || word == "#endif") {
			if !arms[top].live {
				dead--
			}
			if word == "#endif" {
				arms = arms[:top]
				continue
			}
			arms[top].live = (word == "#else" || lexer.Condition().Eval(hostFacts(host)).Holds()) && !arms[top].done
			if arms[top].done = arms[top].done || arms[top].live; !arms[top].live {
				dead++
			}
			continue
		}
		top := &stack[len(stack)-1]
		joined := lexer.Start == end && len(*top) > 0 && isOperator(word) && isOperator((*top)[len(*top)-1].text)
		switch {
		case dead > 0:
		case strings.Contains(")]}", word) && len(stack) > 1:
			stack = stack[:len(stack)-1]
			outer := stack[len(stack)-1]
			outer[len(outer)-1].inner = *top
		case joined:
			(*top)[len(*top)-1].text += word
		default:
			*top = append(*top, token{text: word, startLine: lexer.Line() != line})
			if strings.Contains("([{", word) {
				if stack = append(stack, nil); len(stack) > scan.MaxDepth {
					return nil, fmt.Errorf("%d: brackets may nest at most %d deep", lexer.Line(), scan.MaxDepth)
				}
			}
		}
		line, end = lexer.Line(), lexer.Start+len(next)
	}
	if lexer.Err() == nil && len(stack) > 1 {
		return nil, fmt.Errorf("%d: the file ends inside a bracket", line)
	}
	return stack[0], lexer.Err()
}

func isOperator(text string) bool { return strings.Trim(text, "+-*=!&|?") == "" }

// split cuts tokens at each comma.
func split(tokens []token) (parts [][]token) {
	start := 0
	for i, t := range tokens {
		if t.text == "," {
			parts, start = append(parts, tokens[start:i]), i+1
		}
	}
	if start < len(tokens) {
		parts = append(parts, tokens[start:])
	}
	return parts
}
