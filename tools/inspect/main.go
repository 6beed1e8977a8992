// Inspect answers questions about a project's mixed targets, from the output group `inspection`.
package main

import (
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
)

const usage = `usage: bazel run @rules_swift_objc//tools/inspect -- COMMAND [TARGETS] [BAZEL FLAGS]

  compile-commands         write compile_commands.json for sourcekit-lsp and clangd
  rebuilds [--json|--dot]  rank the headers by what a change to each rebuilds, or draw the module graph
  symbol NAME              explain a symbol that the linker did not find

TARGETS is //... unless given.`

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal(usage)
	}
	var err error
	switch command, args := os.Args[1], os.Args[2:]; {
	case command == "compile-commands":
		err = withProject(args, "inspection", writeCompileCommands)
	case command == "rebuilds":
		isFormat := func(arg string) bool { return arg == "--json" || arg == "--dot" }
		format := ""
		if at := slices.IndexFunc(args, isFormat); at >= 0 {
			format = strings.TrimPrefix(args[at], "--")
		}
		err = withProject(slices.DeleteFunc(args, isFormat), "inspection", func(p *project) error { return printRebuilds(p, format) })
	case command == "symbol" && len(args) > 0:
		err = withProject(args[1:], "inspection,objects", func(p *project) error { return explainSymbol(p, args[0]) })
	default:
		log.Fatal(usage)
	}
	if err != nil {
		log.Fatal(fmt.Errorf("error: %w", err))
	}
}
