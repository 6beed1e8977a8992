package scan

import (
	"bytes"
	"fmt"
)

// An Import is one Swift import declaration.
type Import struct {
	// Module is the top-level module: A in `import A.B` and in `import struct A.B`.
	Module                       string
	Line                         int
	Condition                    *Condition
	Exported, ImplementationOnly bool
	Testable                     bool
	// Restricted is set by an access level below package.
	Restricted bool
}

// A Use is a line, with the condition under which it is compiled.
type Use struct {
	Line      int
	Condition *Condition
}

// SwiftFile is what Swift finds in a source file.
type SwiftFile struct {
	Imports []Import
	// Probes holds each module that a canImport() asks for.
	Probes []Import
	// ObjC holds each @objc and @objcMembers.
	ObjC []Use
	// Main is set by @main and its older spellings.
	Main bool
	// Public is set by a declaration that other modules can see.
	Public bool
	// MacroModules holds the module of each #externalMacro.
	MacroModules []Import
	// Tests is set by a function named test… without parameters, or by @Test.
	Tests bool
}

// Swift scans text that source.Normalize returned.
// With an error, which is a *source.Error, it returns what came before the fault.
func Swift(text []byte) (*SwiftFile, error) {
	s := &swiftScanner{SwiftLexer: NewSwiftLexer(text)}
	for token := s.Next(); token != nil; token = s.Next() {
		s.read(token)
	}
	return &s.file, s.fault
}

type swiftScanner struct {
	*SwiftLexer
	branches
	file SwiftFile
	// The attributes seen since the last declaration.
	pending  Import
	depth    int
	previous []byte
}

func (s *swiftScanner) read(token []byte) {
	switch string(token) {
	case "{", "(", "[":
		s.depth++
	case "}", ")", "]":
		s.depth = max(s.depth-1, 0)
	case "#if":
		if len(s.open) == MaxDepth {
			s.stop(s.Start, fmt.Sprintf("#if may nest at most %d deep", MaxDepth))
		}
		s.begin()
		fallthrough
	case "#elseif":
		s.next(s.condition())
	case "#else":
		s.next(nil)
	case "#endif":
		s.end()
	case "@_exported":
		s.pending.Exported = true
	case "@_implementationOnly":
		s.pending.ImplementationOnly = true
	case "@testable":
		s.pending.Testable = true
	case "@objc", "@objcMembers":
		s.file.ObjC = append(s.file.ObjC, Use{s.Line(), s.current})
	case "@main", "@UIApplicationMain", "@NSApplicationMain":
		s.file.Main = s.file.Main || s.current.Possible(nil)
	case "#externalMacro":
		// These tokens are `(`, `module`, `:` and the name in quotes.
		if line := s.Line(); s.Next() != nil && string(s.Next()) == "module" && s.Next() != nil {
			s.depth++
			s.file.MacroModules = append(s.file.MacroModules, Import{Module: string(bytes.Trim(s.Next(), `"`)), Line: line, Condition: s.current})
		}
	case "@Test":
		s.file.Tests = true
	case "public", "open":
		s.file.Public = s.file.Public || string(s.previous) != "." && s.peek(0) == ' '
	case "import":
		if s.depth == 0 && string(s.previous) != "." {
			s.importDeclaration()
		}
	default:
		if string(s.previous) == "func" && bytes.HasPrefix(token, []byte("test")) && s.sees("()") {
			s.file.Tests = true
		}
	}
	s.previous = token
}

func (s *swiftScanner) importDeclaration() {
	found := s.pending
	found.Line, found.Condition, s.pending = s.Line(), s.current, Import{}
	found.Restricted = string(s.previous) == "internal" || bytes.HasSuffix(s.previous, []byte("private"))
	name := s.Next()
	switch string(name) {
	case "typealias", "struct", "class", "enum", "protocol", "let", "var", "func":
		name = s.Next()
	}
	if name = bytes.Trim(name, "`"); isWord(name) {
		found.Module = string(name)
		s.file.Imports = append(s.file.Imports, found)
	}
}

func (s *swiftScanner) condition() *Condition {
	line, test := s.Line(), s.Condition()
	test.visit(func(fact Fact) {
		if fact.Function == "canImport" {
			s.file.Probes = append(s.file.Probes, Import{Module: fact.Module(), Line: line, Condition: s.reached()})
		}
	})
	return test
}
