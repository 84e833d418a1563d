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
)

// agent is a client of `shadowscan mcp`, running in a folder.
type agent struct {
	folder
	session *mcp.ClientSession
}

func connect(f folder) agent {
	f.t.Helper()
	client := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil)
	session, err := client.Connect(f.t.Context(), &mcp.CommandTransport{Command: f.command("shadowscan", "mcp")}, nil)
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
	if result.StructuredContent == nil {
		a.t.Errorf("%s gives no structured content", tool)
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
	a := connect(f.below("desk"))
	listed, err := a.session.ListTools(t.Context(), nil)
	f.must(err)
	var names []string
	for _, tool := range listed.Tools {
		names = append(names, tool.Name)
		if tool.InputSchema == nil || tool.OutputSchema == nil || !tool.Annotations.ReadOnlyHint {
			t.Errorf("%s lacks a schema, or is not read-only", tool.Name)
		}
	}
	if slices.Sort(names); strings.Join(names, " ") != "brief diff impact recon scan search verify" {
		t.Errorf("the tools are %v", names)
	}

	a.hears("scan", `{}`, `"table:guests"`, `"raw-sql"`)
	a.hears("impact", `{"target": "guests.phone"}`, `"desk/calls.py"`, `"dependents":[]`)
	a.hears("impact", `{"target": "guests.fone"}`, "error: ", "column:guests.phone")
	a.hears("impact", `{}`, "error: ", "target")
	a.hears("search", `{"query": "phone of a guest"}`, `"guest_phones"`)
	a.hears("search", `{"query": "zeppelin"}`, `"results":[]`)
	a.hears("brief", `{"task": "format guest phones"}`, "<codebase_context>", "desk/calls.py")
	a.hears("diff", `{}`, `"findings":[]`)
	recon := a.call("recon", `{}`)
	if status := f.exec("git", "status", "--porcelain", "--ignored").stdout; status != "" {
		t.Errorf("the tools wrote in the tree:\n%s", status)
	}

	f.write("recon.md", recon)
	f.run("verify", "recon.md").exits(0)
	a.hears("verify", `{"file": "recon.md"}`, f.run("verify", "recon.md").stdout)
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
	a := connect(f)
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
	a.hears("scan", `{"limit": 10}`, `"findings":990`, `"sites":990`)
	if size := len(a.call("scan", `{"limit": 100000}`)); size < 20_000 || size > 48_000 {
		t.Errorf("the largest answer has %d bytes", size)
	}
	a.hears("scan", `{"limit": -1}`, "error: ")
	a.must(a.session.Close())
}
