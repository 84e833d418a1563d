package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.lsp.dev/uri"
)

// editor talks to `shadowscan lsp` in the protocol's own bytes, so that no library stands on both sides.
type editor struct {
	folder
	server *exec.Cmd
	in     io.WriteCloser
	out    *textproto.Reader
	calls  int
	// shown holds the diagnostics last pushed, by address.
	shown map[string]string
}

type lspMessage struct {
	ID            *int
	Method        string
	Params        json.RawMessage
	Result, Error json.RawMessage
}

func openEditor(f folder, capabilities string) *editor {
	e := &editor{folder: f, server: f.command("shadowscan", "lsp"), shown: map[string]string{}}
	e.server.Dir = f.t.TempDir()
	out, err := e.server.StdoutPipe()
	f.must(err)
	e.in, err = e.server.StdinPipe()
	f.must(err)
	e.out = textproto.NewReader(bufio.NewReader(out))
	f.must(e.server.Start())
	f.t.Cleanup(func() { _ = e.server.Wait() })
	e.call("initialize", `{"processId": null, "rootUri": %q, "capabilities": %s}`, e.address("."), capabilities)
	e.notify("initialized", `{}`)
	return e
}

func (e *editor) address(name string) string { return string(uri.File(filepath.Join(e.path, name))) }

func (e *editor) send(body string) {
	_, err := fmt.Fprintf(e.in, "Content-Length: %d\r\n\r\n%s", len(body), body)
	e.must(err)
}

func (e *editor) notify(method, params string, args ...any) {
	e.send(fmt.Sprintf(`{"jsonrpc": "2.0", "method": %q, "params": %s}`, method, fmt.Sprintf(params, args...)))
}

func (e *editor) receive() (message lspMessage) {
	e.t.Helper()
	header, err := e.out.ReadMIMEHeader()
	e.must(err)
	size, err := strconv.Atoi(header.Get("Content-Length"))
	e.must(err)
	body := make([]byte, size)
	_, err = io.ReadFull(e.out.R, body)
	e.must(err)
	e.must(json.Unmarshal(body, &message))
	if message.Method == "textDocument/publishDiagnostics" {
		var params struct {
			URI         string
			Diagnostics json.RawMessage
		}
		e.must(json.Unmarshal(message.Params, &params))
		e.shown[params.URI] = string(params.Diagnostics)
	}
	return message
}

// call returns the result, or else the error, with the addresses made relative.
func (e *editor) call(method, params string, args ...any) string {
	e.t.Helper()
	e.calls++
	e.send(fmt.Sprintf(`{"jsonrpc": "2.0", "id": %d, "method": %q, "params": %s}`, e.calls, method,
		fmt.Sprintf(params, args...)))
	for {
		if message := e.receive(); message.Method == "" && message.ID != nil && *message.ID == e.calls {
			return strings.ReplaceAll(string(message.Result)+string(message.Error), e.address(".")+"/", "")
		}
	}
}

func (e *editor) callAt(method, name string, line, character int, more string) string {
	e.t.Helper()
	return e.call(method, `{"textDocument": {"uri": %q}, "position": {"line": %d, "character": %d}%s}`,
		e.address(name), line, character, more)
}

func (e *editor) open(name, text string) {
	quoted, _ := json.Marshal(text)
	e.notify("textDocument/didOpen", `{"textDocument": {"uri": %q, "languageId": "x", "version": 1, "text": %s}}`,
		e.address(name), quoted)
}

func (e *editor) replace(name, span, text string) {
	e.notify("textDocument/didChange",
		`{"textDocument": {"uri": %q, "version": 2}, "contentChanges": [{"range": %s, "text": %q}]}`,
		e.address(name), span, text)
}

// awaits reads on until a file's diagnostics hold all the parts.
func (e *editor) awaits(name string, parts ...string) {
	e.t.Helper()
	for slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(e.shown[e.address(name)], part) }) {
		e.receive()
	}
}

func span(line, start, end int) string {
	return fmt.Sprintf(`{"start":{"line":%d,"character":%d},"end":{"line":%[1]d,"character":%[3]d}}`, line, start, end)
}

// In report.py, two characters of three UTF-16 units stand before the query.
var potteryFiles = map[string]string{
	"migrations/001.sql": "CREATE TABLE pots (id int, glaze text);\n",
	"report.py":          "import os, sqlite3\nx = ('é🏺', sqlite3.connect(os.environ['POT_DB']).execute('SELECT glaze FROM pots'))\n",
	"a b/list.js":        "db.query('SELECT id, glaze FROM pots')\r\n",
	".env.example":       "POT_DB=\n",
}

var glazeInReport = span(1, 66, 71)

func TestEditorSeesWhatAnUnsavedMigrationBreaks(t *testing.T) {
	t.Parallel()
	e := openEditor(newFolder(t, potteryFiles), `{}`)
	e.open("migrations/002.sql", "ALTER TABLE pots RENAME COL")
	e.replace("migrations/002.sql", span(0, 27, 27), "UMN glaze TO finish;")
	e.awaits("report.py", "broken-reference", glazeInReport, "002.sql")
	e.awaits("migrations/002.sql", "column:pots.glaze is still used; places: 2")
	wantParts(t, e.call("textDocument/diagnostic", `{"textDocument": {"uri": %q}}`, e.address("a b/list.js")),
		`"kind":"full"`, span(0, 21, 26))
	wantParts(t, e.call("textDocument/codeAction", `{"textDocument": {"uri": %q}, "range": %s, "context": {"diagnostics": []}}`,
		e.address("report.py"), span(1, 0, 0)),
		`{"range":`+glazeInReport+`,"newText":"finish"}`, "Change to finish in all 2 places")
	e.notify("textDocument/didClose", `{"textDocument": {"uri": %q}}`, e.address("migrations/002.sql"))
	e.awaits("report.py", "[]")
}

func TestEditorSeesWhatWasRemovedSinceTheLastCommit(t *testing.T) {
	t.Parallel()
	f := newFolder(t, potteryFiles)
	f.commit()
	e := openEditor(f, `{}`)
	e.open(".env.example", "POT_DB=\n")
	e.awaits(".env.example", "[]")
	for range 2 {
		e.replace(".env.example", span(0, 0, 3), "JAR")
		e.awaits("report.py", "broken-reference", "JAR_DB")
		e.replace(".env.example", span(0, 0, 3), "POT")
		e.awaits("report.py", "[]")
	}
}

func TestEditorGoesFromAStringToTheOtherLanguages(t *testing.T) {
	t.Parallel()
	e := openEditor(newFolder(t, potteryFiles), `{}`)
	declaration := `{"uri":"migrations/001.sql","range":` + span(0, 27, 32) + `}`
	if got := e.callAt("textDocument/definition", "report.py", 1, 66, ""); got != "["+declaration+"]" {
		t.Errorf("definition: %s", got)
	}
	uses := `[{"uri":"a%20b/list.js","range":` + span(0, 21, 26) + `},{"uri":"report.py","range":` + glazeInReport + `}]`
	if got := e.callAt("textDocument/references", "migrations/001.sql", 0, 28,
		`, "context": {"includeDeclaration": false}`); got != uses {
		t.Errorf("references: %s", got)
	}
	wantParts(t, e.callAt("textDocument/hover", "report.py", 1, 71, ""), "column:pots.glaze", "001.sql:1", "Uses: 2")
	wantParts(t, e.callAt("textDocument/prepareRename", "report.py", 1, 68, ""), glazeInReport, `"glaze"`)
	wantParts(t, e.callAt("textDocument/rename", "report.py", 1, 68, `, "newName": "finish"`),
		`"report.py":[{"range":`+glazeInReport+`,"newText":"finish"}]`, "list.js")
	wantParts(t, e.callAt("textDocument/rename", "report.py", 1, 68, `, "newName": "id"`), "exists already")
	if got := e.callAt("textDocument/hover", "report.py", 0, 2, ""); got != "null" {
		t.Errorf("hover beside any name: %s", got)
	}
}

func TestEditorRenamesATemplateIfItCanMoveFiles(t *testing.T) {
	t.Parallel()
	f := newFolder(t, shopFiles)
	rename := func(capabilities string) string {
		return openEditor(f, capabilities).callAt("textDocument/rename", "shop/views.py", 6, 30, `, "newName": "bag.html"`)
	}
	wantParts(t, rename(`{}`), "moves a file")
	wantParts(t, rename(`{"workspace": {"workspaceEdit": {"documentChanges": true, "resourceOperations": ["rename"]}}}`),
		`"newText":"bag"`, `"newUri":"shop/templates/shop/bag.html"`)
}

func TestNothingThatAnEditorSendsEndsTheServer(t *testing.T) {
	t.Parallel()
	e := openEditor(newFolder(t, potteryFiles), `{}`)
	for _, body := range []string{`{`, `[]`, `null`, "\xff", `{"jsonrpc": "2.0"}`, `{"jsonrpc": "2.0", "method": 7}`} {
		e.send(body)
	}
	e.notify("textDocument/didOpen", `{"textDocument": 7}`)
	e.notify("textDocument/didChange", `{"textDocument": {"uri": "untitled:1", "version": 1}, "contentChanges": []}`)
	e.notify("$/unheard-of", `{}`)
	e.open("../outside.py", "x = 1")
	e.open("broken.py", "def (((\x00'''")
	e.replace("broken.py", span(99, 9, 2), "}")
	e.open(".shadowscan.yaml", "rules: [")
	wantParts(t, e.callAt("textDocument/hover", "report.py", 1, 68, ""), ".shadowscan.yaml")
	e.replace(".shadowscan.yaml", span(0, 0, 8), "")
	wantParts(t, e.call("textDocument/unheard-of", `{}`), "-32601")
	wantParts(t, e.call("textDocument/hover", `{"position": "here"}`), `"code"`)
	wantParts(t, e.callAt("textDocument/hover", "report.py", 999, 999, ""), "null")
	wantParts(t, e.callAt("textDocument/hover", "report.py", 1, 68, ""), "column:pots.glaze")
	e.call("shutdown", "null")
	e.notify("exit", "null")
	e.must(e.server.Wait())
}

func TestNeovimWithTheManualsSetUp(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("nvim"); err != nil {
		t.Skip("needs Neovim 0.11 or later")
	}
	_, setUp, _ := strings.Cut(folder{t: t, path: checkout}.read("docs/editors.md"), "```lua\n")
	setUp, _, _ = strings.Cut(setUp, "```")
	f, home := newFolder(t, potteryFiles), newFolder(t, map[string]string{"init.lua": setUp})
	f.commit()
	script, err := filepath.Abs("testdata/neovim.lua")
	f.must(err)
	f.with("XDG_STATE_HOME="+home.path, "XDG_CACHE_HOME="+home.path, "XDG_DATA_HOME="+home.path).
		exec("nvim", "--headless", "-n", "-i", "NONE", "-u", filepath.Join(home.path, "init.lua"), "-l", script).exits(0)
	f.holds("report.py", "('é🏺', ", "SELECT finish FROM", "environ['JAR_DB']")
	f.holds(".env.example", "JAR_DB=")
}
