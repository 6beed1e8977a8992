package e2e

import (
	"fmt"
	"strings"
	"testing"
)

// No limit on a command line is hit by a deep chain, a wide fan or a module of many headers.
func TestLargeGraphs(t *testing.T) {
	w := use(t)
	var wide, umbrella strings.Builder
	for i := range 500 {
		header := fmt.Sprintf("enum { link%d = 0 };\n", i)
		if i > 0 && i < 300 {
			header = fmt.Sprintf("#include <Link%d/Link%[1]d.h>\nenum { link%d = link%[1]d + 1 };\n", i-1, i)
		}
		must(t, w.Write(fmt.Sprintf("Link%d/Link%[1]d.h", i), "#pragma once\n"+header))
		fmt.Fprintf(&wide, "#include <Link%d/Link%[1]d.h>\n", i)
	}
	for i := range 5000 {
		must(t, w.Write(fmt.Sprintf("Many/Part%d.h", i), fmt.Sprintf("enum { part%d = %[1]d };\n", i)))
		fmt.Fprintf(&umbrella, "#include <Many/Part%d.h>\n", i)
	}
	must(t, w.Write("Many/Many.h", umbrella.String()))
	must(t, w.Write("App/wide.c", wide.String()))
	must(t, w.Write("App/main.swift", "import Link299\nimport Many\nprint(link299, part4999)\n"))
	succeed(t, w.Run(gazelleBinary))
	if got := succeed(t, w.Bazel("run", "//App")); got != "299 4999\n" {
		t.Errorf("it printed %q", got)
	}
	server := strings.TrimSpace(succeed(t, w.Bazel("info", "server_pid")))
	t.Log("Bazel's peak memory:", w.Run("grep", "VmHWM", "/proc/"+server+"/status").Stdout)
}
