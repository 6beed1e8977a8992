package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"rules_swift_objc/tests/workspace"
)

// Each edit is to Kit's headers. `runs` says whether App's Swift must be compiled again, and
// `fails` what a clean build would then print.
var headerEdits = []struct {
	name, file, old, new string
	runs                 bool
	fails                string
}{
	{"a new method of an unused class", "Unused.h", "@end", "/// New.\n- (void)polish;\n@property int gloss;\n@end", false, ""},
	{"a changed method of an unused class", "Unused.h", "(void)rest", "(int)rest", false, ""},
	{"a mistake in an unused class", "Unused.h", "(void)rest", "(Missing)rest", false, "expected a type"},
	{"a method of a used class", "Used.h", "(int)size", "(long)size", true, ""},
	{"a method of its superclass", "Base.h", "(int)depth", "(long)depth", true, ""},
	{"a category on it", "Unused.h", "@end", "@end\n#import \"Used.h\"\n@interface Used (More)\n- (void)greet;\n@end", true, "conflicts with"},
	{"a class whose name is a macro", "Renamed.h", "(int)width", "(long)width", true, ""},
	{"a constant", "Unused.h", "LIMIT 1", "LIMIT 2", true, ""},
	{"the line of an inline function", "Inline.h", "@end", "- (void)above;\n@end", true, ""},
	{"a rival for AnyObject", "Unused.h", "@end", "- (long)weight;\n@end", true, "ambiguous use of 'weight"},
	{"a rival whose label is split off", "Unused.h", "@end", "- (long)moveToIndex:(long)index;\n@end", true, "ambiguous use of 'move"},
	{"a rival that loses its class's name", "Unused.h", "@end", "- (instancetype)unusedByTurning;\n@end", true, "ambiguous use of 'turning"},
	{"a rival that is renamed", "Unused.h", "@end", "- (long)mass __attribute__((swift_name(\"weight()\")));\n@end", true, "ambiguous use of 'weight"},
	{"a rival that a protocol renames", "Adopter.h", "@end", "- (long)heft;\n@end", true, "ambiguous use of 'load"},
	{"an override of that, which is no rival", "Heir.h", "@end", "- (long)heft;\n@end", false, ""},
	{"a property that shortens a rival's name", "Shelf.h", "@property Used *useds;", "", true, "ambiguous use of 'add"},
	{"a method that a selector names", "Unused.h", "@end", "- (void)sparkle;\n@end", true, "use '#selector'"},
}

func TestSwiftIsCompiledForTheHeaderEditsThatReachIt(t *testing.T) {
	w := use(t)
	archive, err := txtar.ParseFile("testdata/header_edits.txtar")
	must(t, err)
	must(t, w.Unpack(".", archive.Files))
	succeed(t, w.Run(gazelleBinary))
	log := filepath.Join(t.TempDir(), "log.json")
	// The objects hold debug information, and need no link.
	command := []string{"build", testbed, "--disk_cache=", "-c", "dbg", "--output_groups=objects", "//App", "--execution_log_json_file=" + log}
	for _, edit := range headerEdits {
		t.Run(edit.name, func(t *testing.T) {
			must(t, w.Unpack(".", archive.Files))
			succeed(t, w.Bazel(command...))
			replaceIn(t, w, "Kit/"+edit.file, edit.old, edit.new)
			result := w.Bazel(command...)
			actions, err := os.ReadFile(log)
			must(t, err)
			if ran := strings.Contains(string(actions), `"mnemonic": "MixedSwiftCompile"`); ran != edit.runs {
				t.Errorf("Swift was compiled: %v", ran)
			}
			if (result.Err != nil) != (edit.fails != "") || !strings.Contains(result.Stderr, edit.fails) {
				t.Fatalf("want the error %q:\n%s", edit.fails, result.Stderr)
			}
			if !edit.runs && edit.fails == "" {
				incremental := outputs(t, w, nil)
				removeOutputs(t, w)
				succeed(t, w.Bazel(command...))
				clean := outputs(t, w, nil)
				// A new compile may load a class only to pass over it.
				delete(clean, "App/App.mixed/App.swift.o.unused")
				sameOutputs(t, incremental, clean)
			}
		})
	}
}

func replaceIn(t *testing.T, w *workspace.Workspace, name, old, new string) {
	text, err := os.ReadFile(filepath.Join(w.Dir, name))
	must(t, err)
	must(t, w.Write(name, strings.Replace(string(text), old, new, 1)))
}
