package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"path/filepath"
	"strconv"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// definition FILE LINE COLUMN prints where the real language server finds the name there defined.
func definition(ts *testscript.TestScript, _ bool, args []string) {
	server := shared.Command(filepath.Join(toolchainFolder(), "bin/sourcekit-lsp"))
	in, _ := server.StdinPipe()
	out, _ := server.StdoutPipe()
	ts.Check(server.Start())
	defer server.Wait()
	defer in.Close()
	defer time.AfterFunc(2*time.Minute, func() { server.Process.Kill() }).Stop()

	type object = map[string]any
	send := func(message object) {
		message["jsonrpc"] = "2.0"
		text, _ := json.Marshal(message)
		fmt.Fprintf(in, "Content-Length: %d\r\n\r\n%s", len(text), text)
	}
	replies := textproto.NewReader(bufio.NewReader(out))
	ask := func(id int, method string, params object) string {
		for send(object{"id": id, "method": method, "params": params}); ; {
			header, err := replies.ReadMIMEHeader()
			ts.Check(err)
			size, _ := strconv.Atoi(header.Get("Content-Length"))
			text, _ := io.ReadAll(io.LimitReader(replies.R, int64(size)))
			var reply struct {
				ID     any
				Method string
			}
			if json.Unmarshal(text, &reply); reply.ID == float64(id) && reply.Method == "" {
				return string(text)
			}
		}
	}

	file := ts.MkAbs(args[0])
	language := map[string]string{".swift": "swift", ".m": "objective-c"}[filepath.Ext(file)]
	line, _ := strconv.Atoi(args[1])
	column, _ := strconv.Atoi(args[2])
	ask(1, "initialize", object{"rootUri": "file://" + shared.Dir, "capabilities": object{}})
	send(object{"method": "initialized", "params": object{}})
	send(object{"method": "textDocument/didOpen", "params": object{
		"textDocument": object{"uri": "file://" + file, "languageId": language, "version": 1, "text": ts.ReadFile(file)},
	}})
	fmt.Fprintln(ts.Stdout(), ask(2, "textDocument/definition", object{
		"textDocument": object{"uri": "file://" + file}, "position": object{"line": line - 1, "character": column - 1},
	}))
	ask(3, "shutdown", object{})
	send(object{"method": "exit"})
}
