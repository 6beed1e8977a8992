package modulemap

import (
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

func init() { flag.Set("rapid.seed", "1") }

var ignoreLines = cmp.Options{cmpopts.IgnoreFields(Header{}, "Line"), cmpopts.IgnoreFields(UmbrellaDir{}, "Line"), cmpopts.EquateEmpty()}

func checkRoundTrip(t interface{ Fatalf(string, ...any) }, decls []Decl) {
	again, err := Parse(Format(decls))
	if diff := cmp.Diff(decls, again, ignoreLines); err != nil || diff != "" {
		t.Fatalf("%v\n%s\n%s", err, Format(decls), diff)
	}
}

const everything = `
extern module Far "far.modulemap"
framework module "Odd Name" [system] [extern_c] {
  umbrella header "Odd.h"
  private textual header "a.h" { size 1 mtime 2 }
  exclude header "b.h"
  requires objc, !cplusplus
  export *
  export Far.*
  export_as Other
  link framework "Odd"
  use Far
  conflict Far.Sub, "clash"
  config_macros [exhaustive] A, B
  explicit module * { export * }
  explicit module Sub { umbrella "dir" }
}
module "Odd Name".Later { textual header "c.h" }
`

func TestTheWholeLanguage(t *testing.T) {
	decls, err := Parse([]byte(everything))
	if err != nil || len(decls) != 3 || len(decls[1].(*Module).Members) != 13 {
		t.Fatalf("%v: %s", err, Format(decls))
	}
	checkRoundTrip(t, decls)
}

func TestErrorsHaveLineAndColumn(t *testing.T) {
	for text, want := range map[string]string{
		"module A {\n  header A.h\n}":        "2:10:",
		"module A {\r\n  bogus\r\n}":         "2:3:",
		"module A { header \"a.h }":          "1:19:",
		strings.Repeat("module A {", 100000): "nest",
		strings.Repeat(" ", MaxSize+1):       "at most",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func TestAnyTextStaysText(t *testing.T) {
	text := rapid.StringOfN(rapid.RuneFrom([]rune("ab\"\\{}*/. \n\té")), 1, 20, -1)
	rapid.Check(t, func(t *rapid.T) {
		checkRoundTrip(t, []Decl{&Module{
			Name:    Name{text.Draw(t, "name")},
			Members: []Decl{&Header{Role: Role(rapid.IntRange(0, int(Excluded)).Draw(t, "role")), Path: text.Draw(t, "path")}, &Link{Name: text.Draw(t, "library")}},
		}})
	})
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(everything))
	f.Fuzz(func(t *testing.T, text []byte) {
		if decls, err := Parse(text); err == nil {
			checkRoundTrip(t, decls)
		}
	})
}

// These say that a well-formed map names something that is not there.
var aboutOtherFiles = regexp.MustCompile(`not found|already covers`)

// The maps are from public projects, and lie beside the checkout under their own licences.
func TestAgreesWithClang(t *testing.T) {
	const corpus = "../../../shared/modulemaps"
	swiftc, err := exec.LookPath("swiftc")
	if _, missing := os.Stat(corpus); missing != nil || err != nil {
		t.Skip("it needs swiftc and " + corpus)
	}
	swiftc, _ = filepath.EvalSymlinks(swiftc)
	counts := map[bool]int{}
	filepath.WalkDir(corpus, func(file string, entry fs.DirEntry, _ error) error {
		if entry.IsDir() || !strings.Contains(entry.Name(), "map") {
			return nil
		}
		output, _ := exec.Command(filepath.Join(filepath.Dir(swiftc), "clang"), "-cc1", "-fmodules", "-fsyntax-only", "-fmodule-map-file="+file, os.DevNull).CombinedOutput()
		wellFormed := true
		for line := range strings.Lines(string(output)) {
			// Once a parent from another file or an umbrella's folder is missing, Clang's later errors follow from that.
			if strings.Contains(line, "parent module must be defined") || strings.Contains(line, "-Wincomplete-umbrella") {
				break
			}
			wellFormed = wellFormed && (!strings.HasPrefix(line, file+":") || !strings.Contains(line, " error: ") || aboutOtherFiles.MatchString(line))
		}
		decls, err := ParseFile(file)
		if counts[wellFormed]++; wellFormed != (err == nil) {
			t.Errorf("%s: we say %v, and clang says:\n%s", file, err, output)
		} else if err == nil {
			checkRoundTrip(t, decls)
		}
		return nil
	})
	if t.Logf("%d well formed, %d not", counts[true], counts[false]); counts[true] == 0 || counts[false] == 0 {
		t.Error("the corpus lacks one kind")
	}
}
