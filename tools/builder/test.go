package main

import (
	"context"
	"fmt"
	"os"

	"rules_swift_objc/internal/testrun"
)

// runAsTest does not return if the builder was started as a test, whose executable is a link to it.
func runAsTest(ctx context.Context) {
	var launch testrun.Launch
	if readJSON(os.Getenv("MIXED_TEST_LAUNCH"), &launch) != nil {
		return
	}
	os.Unsetenv("MIXED_TEST_LAUNCH")
	if err := testrun.Run(ctx, launch, os.Args[1:]); err != nil {
		fmt.Fprintf(os.Stderr, "error: %s: %v\n", launch.Label, err)
		os.Exit(1)
	}
	os.Exit(0)
}
