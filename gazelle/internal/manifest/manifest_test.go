package manifest

import (
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func init() { flag.Set("rapid.seed", "1") }

// Each is a way in which manifests add a target.
var styles = []string{
	"targets.append(.target(name: %s))\n",
	"targets += [Target.target(name: %s, dependencies: [])]\n",
	"targets = targets + [make(%s)]\n",
	"for name in [%s] { targets.append(make(name)) }\n",
	"if true { targets.append(contentsOf: [make(%s)]) } else { targets = [] }\n",
	"#if swift(>=5.9)\ntargets.append(make(%s)) // .target(name: \"no\")\n#endif\n",
}

func manifestOf(body string) []byte {
	return []byte("// swift-tools-version:5.9\nfunc make(_ name: String) -> Target { return .target(name: name) }\nvar targets: [Target] = []\n" +
		body + "let package = Package(name: \"P\", targets: targets)\n")
}

func TestTargetsAreFoundHoweverTheyAreAdded(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var body string
		var got, want []string
		for i, style := range rapid.SliceOf(rapid.SampledFrom(styles)).Draw(t, "styles") {
			want = append(want, fmt.Sprint("T", i))
			body += fmt.Sprintf(style, strconv.Quote(want[i]))
		}
		pkg, err := Parse(manifestOf(body))
		if err != nil {
			t.Fatal(err)
		}
		for _, target := range pkg.Targets {
			got = append(got, target.Name)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %v from:\n%s", got, body)
		}
	})
}

func TestEndlessManifestsAreRefused(t *testing.T) {
	for _, body := range []string{
		"func again() -> Int { return again() + again() }\nlet x = again()\n",
		"var a = [1]\n" + strings.Repeat("a = a + a\n", 64),
		"var a = \"x\"\n" + strings.Repeat("a = \"\\(a)\\(a)\"\n", 64),
		"let x = " + strings.Repeat("[", 1_000_000),
	} {
		if _, err := Parse(manifestOf(body)); err == nil {
			t.Errorf("%.40q was accepted", body)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, style := range styles {
		f.Add(manifestOf(fmt.Sprintf(style, `"A"`)))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if pkg, err := Parse(text); err == nil && slices.ContainsFunc(pkg.Targets, func(target *Target) bool { return target.Name == "" }) {
			t.Error("a target has no name")
		}
	})
}
