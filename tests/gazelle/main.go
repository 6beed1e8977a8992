// Gazelle is the extension beside Go's, built without Bazel for the tests and the benchmark.
package main

import (
	"context"
	"errors"
	"log"
	"os"

	"github.com/bazel-contrib/bazel-gazelle/v2/cmd/gazelle/update"
	"github.com/bazel-contrib/bazel-gazelle/v2/language"
	golang "github.com/bazelbuild/bazel-gazelle/language/go"

	"rules_swift_objc/gazelle"
)

func main() {
	log.SetFlags(0)
	folder, err := os.Getwd()
	if err == nil {
		err = update.Run(context.Background(), []language.Language{golang.NewV2(), gazelle.NewV2()}, folder, os.Args[1:])
	}
	if errors.Is(err, update.ExitError) {
		os.Exit(1)
	} else if err != nil {
		log.Fatal(err)
	}
}
