// Gazelle is the extension beside Go's, built without Bazel for the tests and the benchmark.
package main

import (
	"context"
	"errors"
	"log"
	"os"

	"github.com/bazel-contrib/bazel-gazelle/v2/cmd/gazelle/update"
	"github.com/bazelbuild/bazel-gazelle/language"
	golang "github.com/bazelbuild/bazel-gazelle/language/go"

	"rules_swift_objc/gazelle"
)

func main() {
	log.SetFlags(0)
	folder, err := os.Getwd()
	if err == nil {
		err = update.Run(context.Background(), []language.Language{golang.NewLanguage(), gazelle.NewLanguage()}, folder, os.Args[1:])
	}
	if errors.Is(err, update.ErrDiff) {
		os.Exit(1)
	} else if err != nil {
		log.Fatal(err)
	}
}
