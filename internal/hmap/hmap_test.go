package hmap

import (
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func init() { flag.Set("rapid.seed", "1") }

func TestLookupFindsWhatWasEncoded(t *testing.T) {
	name := rapid.StringOfN(rapid.RuneFrom([]rune("abc/.é")), 1, 6, -1)
	rapid.Check(t, func(t *rapid.T) {
		paths := rapid.MapOf(name, name).Draw(t, "paths")
		data := Encode(paths)
		for key, want := range paths {
			if got, _ := Lookup(data, strings.ReplaceAll(key, "a", "A")); got != want {
				t.Fatalf("%q gives %q, want %q", key, got, want)
			}
		}
		if _, found := Lookup(data, "absent"); found {
			t.Fatal("it found a name that is not there")
		}
	})
}
