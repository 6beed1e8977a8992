package scan

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rules_swift_objc/internal/source"
)

func init() { flag.Set("rapid.seed", "1") }

// In a piece, NAME is a real import and DECOY is not.
var (
	swiftPieces = []string{
		"import NAME\n", "@preconcurrency import NAME; ", "import struct NAME.Thing\n", "internal import `NAME`\n", "@_spi(X)\nimport NAME\n",
		"#if os(Linux)\nimport NAME\n#else\nimport DECOY\n#endif\n", "#if false || !os(Linux)\nimport DECOY\n#elseif true\nimport NAME\n#endif\n",
		"// import DECOY\n", "/* /* */\nimport DECOY\n*/\n", "_ = \"\"\"\nimport DECOY \\(\"\\\"\")\n\"\"\"\n", "_ = #\"\\(\"# // \"\n",
		"_ = #/\nimport DECOY \"\n/#\n", "_ = 4 / 2; _ = \"/ import DECOY\"\n", "_ = [1].first?.import\n", "func fDECOY(import x: Int) {}\n",
	}
	cPieces = []string{
		"#include \"NAME.h\"\n", "  #  import /* c */ <NAME.h>\n", "#inc\\\nlude \"NAME.h\"\n", "#define H_DECOY \"NAME.h\"\n#include H_DECOY\n",
		"#if 0\ndon't\n#include \"DECOY.h\"\n#elif defined(__linux__) && (2 > 1)\n#include \"NAME.h\"\n#endif\n",
		"#ifndef __linux__\n#include \"DECOY.h\"\n#endif\n", "// \\\n#include \"DECOY.h\"\n", "/*\n#include \"DECOY.h\"\n*/\n",
		"auto rDECOY = R\"x(\n#include \"DECOY.h\"\n)\" )x\";\n", "auto sDECOY = \"/*\"; char cDECOY = '\"'; int nDECOY = 1'000;\n",
	}
)

func onLinux(fact Fact) Value {
	return Truth(fact == Fact{"os", "Linux"} || fact == Fact{"defined", "__linux__"})
}

func compose(pieces []string) (text string, want []string) {
	for i, piece := range pieces {
		if strings.Contains(piece, "NAME") {
			want = append(want, fmt.Sprintf("Real%03d", i))
		}
		text += strings.NewReplacer("NAME", fmt.Sprintf("Real%03d", i), "DECOY", fmt.Sprint("Decoy", i)).Replace(piece)
	}
	return text, want
}

func swiftImports(text string) (names []string) {
	file, _ := Swift(source.Normalize([]byte(text)))
	for _, imported := range file.Imports {
		if imported.Condition.Eval(onLinux).Holds() {
			names = append(names, imported.Module)
		}
	}
	return names
}

func cIncludes(text string) (names []string) {
	file, _ := C(source.Normalize([]byte(text)), true)
	for _, include := range file.Includes {
		if include.Condition.Eval(onLinux).Holds() {
			names = append(names, strings.TrimSuffix(include.Name, ".h"))
		}
	}
	return names
}

func TestOnlyRealImportsAreFound(t *testing.T) {
	for name, language := range map[string]struct {
		pieces []string
		scan   func(string) []string
	}{"swift": {swiftPieces, swiftImports}, "c": {cPieces, cIncludes}} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			text, want := compose(rapid.SliceOf(rapid.SampledFrom(language.pieces)).Draw(t, "pieces"))
			text = rapid.SampledFrom([]string{"", "\xef\xbb\xbf"}).Draw(t, "mark") + strings.ReplaceAll(text, "\n", rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "end"))
			if got := language.scan(text); !slices.Equal(got, want) {
				t.Fatalf("got %v, want %v in:\n%s", got, want, text)
			}
		}))
	}
}

func TestAgreesWithTheCompilers(t *testing.T) {
	swiftc, err := exec.LookPath("swiftc")
	if err != nil {
		t.Skip("it needs swiftc")
	}
	swiftc, _ = filepath.EvalSymlinks(swiftc)
	t.Chdir(t.TempDir())
	for file, language := range map[string]struct {
		pieces, command []string
		scan            func(string) []string
	}{
		"a.swift": {swiftPieces, []string{"swift-frontend", "-frontend", "-emit-imported-modules", "-o", "-"}, swiftImports},
		"a.mm":    {cPieces, []string{"clang", "-M", "-MG"}, cIncludes},
	} {
		text, _ := compose(language.pieces)
		os.WriteFile(file, []byte(text), 0o644)
		output, err := exec.Command(filepath.Join(filepath.Dir(swiftc), language.command[0]), append(language.command[1:], file)...).Output()
		if want := regexp.MustCompile(`(Real|Decoy)\d+`).FindAllString(string(output), -1); err != nil || !slices.Equal(language.scan(text), want) {
			t.Errorf("%s: got %v, and the compiler %v, %v", file, language.scan(text), want, err)
		}
	}
}

func TestNestingHasALimit(t *testing.T) {
	const many = 1_000_000
	_, deepIf := C([]byte(strings.Repeat("#if A\n", many)), false)
	_, deepSwiftIf := Swift([]byte(strings.Repeat("#if A\n", many)))
	_, deepString := Swift([]byte(strings.Repeat(`"\(`, many)))
	for _, err := range []error{deepIf, deepSwiftIf, deepString} {
		if err == nil || !strings.Contains(err.Error(), "nest") {
			t.Errorf("got %v", err)
		}
	}
}

func TestSkeleton(t *testing.T) {
	for text, want := range map[string]string{
		"func f(x: () -> Int = { 1 }) { body }":          "func f(x: () -> Int = { 1 }) { body }",
		"func f<T>(_: [T]) throws -> T { \"}\"; { 1 } }": "func f<T>(_: [T]) throws -> T {}",
		"struct S { func f() { a }\nvar v: Int { 1 } }":  "struct S { func f() {}\nvar v: Int { 1 } }",
		"protocol P { func f()\nvar v: Int { get } }":    "protocol P { func f()\nvar v: Int { get } }",
		"func f() -> some P { 1 }":                       "func f() -> some P { 1 }",
		"func f() -> (some P, Int) { (1, 2) }":           "func f() -> (some P, Int) { (1, 2) }",
		"let x = y.func { 1 }":                           "let x = y.func { 1 }",
		"let x = { func g() { 1 }; return 2 }()":         "let x = { func g() {}; return 2 }()",
		"func f() { unclosed":                            "func f() { unclosed",
	} {
		if got := string(Skeleton([]byte(text))); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func FuzzSwift(f *testing.F) {
	for _, piece := range swiftPieces {
		f.Add([]byte(piece))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		file, _ := Swift(text)
		for _, imported := range file.Imports {
			if imported.Condition.Eval(onLinux); !bytes.Contains(text, []byte(imported.Module)) {
				t.Errorf("%q is not in the text", imported.Module)
			}
		}
		if len(Skeleton(text)) > len(text) {
			t.Error("the skeleton is longer")
		}
	})
}

func FuzzC(f *testing.F) {
	for _, piece := range append(cPieces, "@import A.B;\n@interface A : B\n@end\ntypedef NS_ENUM(int, E) { e };") {
		f.Add([]byte(piece))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		file, _ := C(text, true)
		for _, include := range file.Includes {
			if include.Condition.Eval(onLinux); include.Line < 1 || include.Line > 1+bytes.Count(text, []byte("\n")) {
				t.Errorf("%v is on line %d", include, include.Line)
			}
		}
	})
}
