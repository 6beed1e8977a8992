package e2e

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"regexp"
	"testing"
	"time"
)

// startRemoteWorker returns the address of a server that ends with the test.
func startRemoteWorker(t *testing.T, program string) string {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	address := free.Addr().(*net.TCPAddr)
	must(t, free.Close())
	worker := exec.Command(program, fmt.Sprint("--listen_port=", address.Port), "--work_path="+t.TempDir(), "--cas_path="+t.TempDir(), "--jobs=2")
	must(t, worker.Start())
	t.Cleanup(func() {
		worker.Process.Kill()
		worker.Wait()
	})
	for range 300 {
		if connection, err := net.Dial("tcp", address.String()); err == nil {
			connection.Close()
			return address.String()
		}
		time.Sleep(100 * time.Millisecond)
	}
	t.Fatal("the worker did not start")
	return ""
}

func TestExamplesRunRemotely(t *testing.T) {
	program := os.Getenv("REMOTE_WORKER")
	if program == "" {
		t.Skip("`tools/dev remote` runs this")
	}
	flags := []string{"--remote_executor=grpc://" + startRemoteWorker(t, program), "--remote_download_minimal", "--disk_cache=",
		"--spawn_strategy=remote", "--noremote_local_fallback", "--incompatible_strict_action_env", "--experimental_output_paths=strip", "--jobs=2"}
	for example, command := range map[string][]string{
		"quickstart": {"run", testbed, "//App"},
		"portable":   {"test", "//Tests", "//App"},
		"apple":      {"test", testbed, "//Badge", "//Prebuilt:all"},
	} {
		t.Run(example, func(t *testing.T) {
			w := use(t)
			must(t, w.CopyExample(example))
			if example == "quickstart" {
				succeed(t, w.Run(gazelleBinary))
			}
			succeed(t, w.Bazel("clean"))
			result := w.Bazel(append(command, flags...)...)
			succeed(t, result)
			summary := processSummary.FindString(result.Stderr)
			if t.Log(summary); summary == "" || notFromCache.MatchString(summary) {
				t.Errorf("some actions ran here:\n%s", result.Stderr)
			}
		})
	}
}

var processSummary = regexp.MustCompile(`\d+ process(es)?: .* remote.*`)
