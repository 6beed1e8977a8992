package testrun

import (
	"fmt"
	"strings"
	"testing"
)

func TestParseXCTest(t *testing.T) {
	for _, spelling := range []string{"Suite.%s", "-[Module.Suite %s]"} {
		event := func(method, what string) string {
			return "Test Case '" + fmt.Sprintf(spelling, method) + "' " + what + "\n"
		}
		results := parseXCTest(
			event("testA", "started.")+event("testA", "passed (0.5 seconds).")+
				event("testB", "started.")+"a.swift:3: error: wrong\n"+event("testB", "failed (0.1 seconds).")+event("testC", "started."),
			[]string{"Module.Suite/testA", "Module.Suite/testB", "Module.Suite/testC"})
		if a := results[0]; a.Failure != nil || a.Time != "0.5" || a.Class != "Module.Suite" || a.Name != "testA" {
			t.Errorf("%s: %+v", spelling, a)
		}
		if results[1].Failure.Message != "a.swift:3: error: wrong" || !strings.Contains(results[2].Failure.Message, "ended before") {
			t.Errorf("%s: %v, %v", spelling, results[1].Failure, results[2].Failure)
		}
	}
}
