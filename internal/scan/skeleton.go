package scan

import "bytes"

// Skeleton returns Swift text with the body of each `func` emptied. To another file of its module it
// declares the same, since the compiler reads such a body only to learn the type behind `some`.
// Where the lexer could be wrong, the text stays as it is.
func Skeleton(text []byte) []byte {
	lexer := NewSwiftLexer(text)
	var out []byte
	copied, depth := 0, 0
	// signature counts the open brackets of the function being declared, and is -1 elsewhere.
	signature, returns := -1, false
	for token := lexer.Next(); token != nil; token = lexer.Next() {
		switch word := string(token); {
		case word == "func" && (lexer.Start == 0 || text[lexer.Start-1] != '.') && lexer.peek(0) != ':':
			signature, returns = 0, false
		case word == "}":
			signature = -1
			depth--
		case word == "{" && signature == 0:
			start := lexer.Start + 1
			if !skipBody(lexer) {
				return text
			}
			out, copied, signature = append(out, text[copied:start]...), lexer.Start, -1
		case word == "{":
			signature = -1
			depth++
		case signature < 0:
		case word == "-" && signature == 0:
			returns = true
		case word == "(" || word == "[":
			signature++
		case word == ")" || word == "]":
			signature--
		case word == "some" && returns, signature == 0 && (word[0] == '#' || startsDeclaration[word]):
			signature = -1
		}
	}
	if lexer.Err() != nil || depth != 0 {
		return text
	}
	return append(out, text[copied:]...)
}

// After a function without a body, as in a protocol, one of these shows that the next brace is not its own.
var startsDeclaration = map[string]bool{
	"actor": true, "class": true, "deinit": true, "enum": true, "extension": true, "init": true, "let": true,
	"protocol": true, "struct": true, "subscript": true, "var": true,
}

// skipBody stops on the closing brace. It fails if a slash, which may start a regular expression, shares a line with a brace after it.
func skipBody(lexer *SwiftLexer) bool {
	for depth := 1; depth > 0; {
		switch token := lexer.Next(); {
		case token == nil:
			return false
		case token[0] == '{':
			depth++
		case token[0] == '}':
			depth--
		case token[0] == '/' && len(token) > 1 && bytes.ContainsAny(token, "{}"):
			return false
		}
	}
	return true
}
