// Package inspection defines the files of the output group of that name, which the builder writes
// and tools/inspect reads. Paths start at the execution root.
package inspection

// A Target is written by the rule, as TargetFile. Dependencies are labels.
type Target struct {
	Label, Module     string
	IsLibrary         bool
	Deps, PrivateDeps []string
	// Headers are the public ones, with the generated header.
	Headers, PrivateHeaders []string
	// Objects maps each object to the sources that it is made from.
	Objects map[string][]string
	// SwiftActions counts the runs of the Swift compiler.
	SwiftActions int
	Demangler    string
}

// A Compile is one C-family source, or all of a module's Swift. CompilesFile holds a list of them.
type Compile struct {
	Sources []string
	Swift   bool
	// Arguments are for an editor. They use implicit modules, so that it sees a header's edit at once.
	Arguments []string
	// Includes holds each includer and what it includes.
	Includes [][2]string
	// Read holds every header whose change runs the compile again, also through a module.
	Read []string
	// Imports holds the modules that Swift imports, and HiddenImports those that dependents do not load.
	Imports, HiddenImports []string
}

// The names of the files.
const (
	TargetFile   = "inspection.json"
	CompilesFile = "compiles.json"
)
