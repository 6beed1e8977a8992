// The end-to-end tests share one workspace, and so one Bazel server, since starting one costs more
// than most of them do.
package e2e

import (
	"log"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"rules_swift_objc/tests/workspace"
)

const testbed = "--platforms=@rules_swift_objc//rules/platforms:testbed"

var (
	shared     *workspace.Workspace
	sharedLock sync.Mutex
	scratch    string
	// gazelleBinary is a copy of what //:gazelle runs, so that running it changes no flag of the server.
	gazelleBinary string
)

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "e2e"); err != nil {
		log.Fatal(err)
	}
	if shared, err = workspace.New(filepath.Join(scratch, "shared")); err != nil {
		log.Fatal(err)
	}
	gazelleBinary = filepath.Join(scratch, "gazelle")
	if err := shared.Bazel("build", "@rules_swift_objc//gazelle:binary").Check(); err != nil {
		log.Fatal(err)
	}
	if err := shared.Run("sh", "-c", `cp bazel-bin/external/rules_swift_objc*/gazelle/binary_/binary "$0"`, gazelleBinary).Check(); err != nil {
		log.Fatal(err)
	}
	m.Run()
	if err := shared.Close(); err != nil {
		log.Print(err)
	}
	os.RemoveAll(scratch)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// use empties the shared workspace, and keeps it for one test.
func use(t *testing.T) *workspace.Workspace {
	sharedLock.Lock()
	t.Cleanup(sharedLock.Unlock)
	must(t, shared.Reset())
	return shared
}

func succeed(t *testing.T, result workspace.Result) string {
	t.Helper()
	must(t, result.Check())
	return result.Stdout
}
