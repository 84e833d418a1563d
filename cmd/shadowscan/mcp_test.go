package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// agent is a client of `shadowscan mcp`, running in a folder.
type agent struct {
	folder
	session *mcp.ClientSession
}

func connect(f folder, flags ...string) agent {
	f.t.Helper()
	client := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil)
	session, err := client.Connect(f.t.Context(), &mcp.CommandTransport{Command: f.command("shadowscan", append([]string{"mcp"}, flags...)...)}, nil)
	f.must(err)
	return agent{f, session}
}

// call returns the text of a tool's answer, after "error: " if it failed.
func (a agent) call(tool, arguments string) string {
	a.t.Helper()
	result, err := a.session.CallTool(a.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	a.must(err)
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError {
		return "error: " + text
	}
	if isJSON := json.Valid([]byte(text)); isJSON != (result.StructuredContent != nil) || len(result.Content) > 1 {
		a.t.Errorf("%s: only an answer in JSON has a structured copy:\n%s", tool, text)
	}
	return text
}

func (a agent) hears(tool, arguments string, wants ...string) {
	a.t.Helper()
	text := a.call(tool, arguments)
	for _, want := range wants {
		if !strings.Contains(text, want) {
			a.t.Errorf("%s %s lacks %q:\n%.2000s", tool, arguments, want, text)
		}
	}
}

func TestMCPTools(t *testing.T) {
	t.Parallel()
	f := newFolder(t, map[string]string{
		"requirements.txt":   "flask==3.0.0\n",
		"migrations/001.sql": "CREATE TABLE guests (id int, phone text);\n",
		"desk/calls.py":      "def guest_phones(cursor):\n    cursor.execute('SELECT phone FROM guests')\n",
	})
	f.commit()
	a := connect(f.below("desk"), "--format", "json")
	listed, err := a.session.ListTools(t.Context(), nil)
	f.must(err)
	var names []string
	for _, tool := range listed.Tools {
		names = append(names, tool.Name)
		if tool.InputSchema == nil || tool.OutputSchema != nil || !tool.Annotations.ReadOnlyHint {
			t.Errorf("%s lacks a schema, promises JSON, or is not read-only", tool.Name)
		}
	}
	if slices.Sort(names); strings.Join(names, " ") != "brief diff impact list recon review scan search trace unused verify" {
		t.Errorf("the tools are %v", names)
	}

	if list, _ := json.Marshal(listed); len(list) > 9000 || lex.ContainsAny(string(list), `"type":[`, "anyOf", "oneOf") {
		t.Errorf("the list of tools has a union, or with %d bytes is too long: %s", len(list), list)
	}

	a.hears("scan", `{}`, `"table:guests"`, `"raw-sql"`)
	a.hears("impact", `{"target": "guests.phone"}`, `"desk/calls.py"`, `"dependents":[]`)
	a.hears("impact", `{"target": "guests.fone"}`, "error: ", "column:guests.phone")
	a.hears("impact", `{}`, "error: ", "target")
	a.hears("search", `{"query": "phone of a guest"}`, `"guest_phones"`)
	a.hears("search", `{"query": "zeppelin"}`, `"results":[]`)
	a.hears("brief", `{"task": "format guest phones"}`, `"key_files":[{"file":"desk/calls.py"`)
	a.hears("diff", `{}`, `"findings":[]`)
	recon := a.call("recon", `{"format": "text"}`)
	if status := f.exec("git", "status", "--porcelain", "--ignored").stdout; status != "" {
		t.Errorf("the tools wrote in the tree:\n%s", status)
	}

	f.write("recon.md", recon)
	f.run("verify", "recon.md").exits(0)
	a.hears("verify", `{"file": "recon.md", "format": "text"}`, f.run("verify", "recon.md").stdout)
	f.write("migrations/002.sql", "ALTER TABLE guests DROP COLUMN phone;\n")
	f.write("desk/columns.txt", "phone\n")
	a.hears("diff", `{}`, `"broken-reference"`, `"migrations/002.sql"`, `"possible":[{`, `"desk/columns.txt"`)
	f.must(a.session.Close())
}

func TestMCPAnswersFollowTheFiles(t *testing.T) {
	t.Parallel()
	f := newFolder(t, map[string]string{
		"app/names.py": "PORT = 'DESK_PORT'\n",
		"app/main.py":  "import os\nfrom names import PORT\n\nport = os.environ[PORT]\n",
	})
	f.commit()
	a := connect(f, "--format", "json")
	a.hears("scan", `{}`, `"env:DESK_PORT"`)
	// Each edit keeps the file's size, and may fall in the same tick of the clock.
	for _, name := range []string{"GATE_PORT", "DOOR_PORT"} {
		f.write("app/names.py", "PORT = '"+name+"'\n")
		a.hears("scan", `{"paths": ["app/main.py"]}`, `"env:`+name+`"`)
		a.hears("impact", `{"target": "env:`+name+`"}`, `"app/main.py"`)
		a.hears("impact", `{"target": "env:DESK_PORT"}`, "error: ")
	}
	f.must(os.Rename(filepath.Join(f.path, "app/main.py"), filepath.Join(f.path, "app/start.py")))
	a.hears("impact", `{"target": "env:DOOR_PORT"}`, `"app/start.py"`)
	f.write(".shadowscan.yaml", "exclude: [app/start.py]\n")
	a.hears("scan", `{}`, `"sites":[]`)
	f.must(a.session.Close())
}

func TestMCPStaysInTheRoot(t *testing.T) {
	t.Parallel()
	f := newFolder(t, map[string]string{"root/.shadowscan.yaml": "", "beside/a.py": "def private():\n    open('/srv/a.csv')\n"})
	f.must(os.Symlink("../beside", filepath.Join(f.path, "root/link")))
	a := connect(f.below("root"))
	for _, path := range []string{"../beside/a.py", filepath.Join(f.path, "beside/a.py"), "link/a.py"} {
		a.hears("scan", fmt.Sprintf(`{"paths": [%q]}`, path), "error: ", "outside the root")
		a.hears("verify", fmt.Sprintf(`{"file": %q}`, path), "error: ")
		a.hears("impact", fmt.Sprintf(`{"target": %q}`, path), "error: ")
		a.hears("search", fmt.Sprintf(`{"query": %q}`, path+":1"), "error: ")
	}
	f.must(a.session.Close())
}

func TestMCPAnswersAreBounded(t *testing.T) {
	t.Parallel()
	var code strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&code, "open('/srv/%d.csv')\n", i)
	}
	a := connect(newFolder(t, map[string]string{".shadowscan.yaml": "", "a.py": code.String()}))
	a.hears("scan", `{"limit": 10, "format": "json"}`, `"findings":990`, `"sites":990`)
	a.hears("scan", `{"limit": 10}`, "(10 of 1,000)", "A higher limit")
	for _, format := range []string{"text", "json"} {
		if size := len(a.call("scan", `{"limit": 100000, "format": "`+format+`"}`)); size < 20_000 || size > 48_000 {
			t.Errorf("the largest answer in %s has %d bytes", format, size)
		}
	}
	a.hears("scan", `{"limit": -1}`, "error: ")
	a.must(a.session.Close())
}

func TestMCPAnswersInShortText(t *testing.T) {
	t.Parallel()
	f := newLedger(t)
	f.commit()
	a := connect(f)
	for _, call := range [][3]string{
		{"scan", `{"paths": null}`, "table:invoices"},
		{"impact", `{"target": "invoices.due_date"}`, "reports/main.go:6  read  "},
		{"diff", `{}`, "breaks no reference"},
		{"search", `{"query": "round money"}`, "round_cents"},
		{"list", `{"kind": "route"}`, "list_overdue"},
		{"trace", `{"target": "GET /api/invoices/overdue"}`, "via overdue_invoices"},
		{"unused", `{"kind": "table"}`, "customers"},
		{"scan", `{"path": ["api"]}`, "error: unknown argument"},
		{"scan", `{"limit": "ten"}`, "error: limit must be of type integer"},
		{"scan", `{"format": "yaml"}`, "error: "},
	} {
		a.hears(call[0], call[1], call[2])
		if text := a.call(call[0], call[1]); strings.HasPrefix(text, "{") || lex.ContainsAny(text, "--all", "\nNext\n") {
			t.Errorf("%s answers in JSON, or speaks of the command line:\n%s", call[0], text)
		}
	}
	f.write(".grid/brief.md", a.call("brief", `{"task": "rename invoices.due_date"}`))
	f.write("api/migrations/003.sql", "ALTER TABLE invoices RENAME COLUMN due_date TO due_on;\n")
	a.hears("review", `{"file": ".grid/brief.md"}`, "fails diff", "reports/main.go:6")
	a.hears("review", `{"file": "../brief.md"}`, "error: ", "outside the root")
	f.must(a.session.Close())
}
