package e2e

import (
	"path/filepath"
	"regexp"
	"testing"

	"golang.org/x/tools/txtar"
)

func TestGazellesGoldensBuild(t *testing.T) {
	names, _ := filepath.Glob("../gazelle/testdata/*.txtar")
	for _, platform := range []string{"host", "testbed"} {
		for _, name := range names {
			archive, err := txtar.ParseFile(name)
			if must(t, err); !regexp.MustCompile(`(?m)^build: ` + platform).Match(archive.Comment) {
				continue
			}
			t.Run(filepath.Base(name), func(t *testing.T) {
				w := use(t)
				must(t, w.Unpack(".", archive.Files))
				succeed(t, w.Run(gazelleBinary))
				succeed(t, w.Bazel("build", platformFlags[platform], "--", "//...", "-//:all"))
			})
		}
	}
}
