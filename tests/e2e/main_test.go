// The end-to-end tests share one workspace, and so one Bazel server, since starting one costs more
// than most of them do.
package e2e

import (
	"errors"
	"log"
	"os"
	"os/exec"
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
	// These are copies of what Bazel built, so that running one changes no flag of the server.
	gazelleBinary, inspectBinary string
)

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "e2e"); err != nil {
		log.Fatal(err)
	}
	if shared, err = workspace.New(filepath.Join(scratch, "shared")); err != nil {
		log.Fatal(err)
	}
	shared.Env = []string{"BAZEL=" + filepath.Join(workspace.Checkout(), "tools/setup/bazel")}
	gazelleBinary, inspectBinary = buildTool("gazelle", "binary"), buildTool("tools/inspect", "inspect")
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

func buildTool(folder, name string) string {
	copied := filepath.Join(scratch, name)
	built := shared.Bazel("build", "@rules_swift_objc//"+folder+":"+name).Check()
	if err := errors.Join(built, shared.Run("sh", "-c", `cp bazel-bin/external/rules_swift_objc?/$0/$1_/$1 "$2"`, folder, name, copied).Check()); err != nil {
		log.Fatal(errors.Join(err, shared.Close()))
	}
	return copied
}

// toolchainFolder returns the folder that holds the bin/swiftc on PATH, which tools/dev sets.
func toolchainFolder() string {
	swiftc, _ := exec.LookPath("swiftc")
	swiftc, _ = filepath.EvalSymlinks(swiftc)
	return filepath.Dir(filepath.Dir(swiftc))
}
