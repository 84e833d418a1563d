package verify

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

var shop = fstest.MapFS{"app/db.py": {Data: []byte("import os\n\nURL = connect('postgres://app:hunter22@db/shop')\nLIMIT  =  50\n")}}

const shopContext = `{"gaps": [{"id": "rule", "category": "business-rule"}],
	"evidence": [{"ref": "ticket-7", "text": "Exports must hold at most\nfifty rows."}], "documents": {"mail": "Ship it on Monday."}}`

func verdict(t *testing.T, r *Result, err error) string {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	if r.Passed != strings.Contains(r.String(), "Verified: ") {
		t.Errorf("passed is %v, yet it prints:\n%s", r.Passed, r)
	}
	return r.String()
}

func TestReports(t *testing.T) {
	for document, want := range map[string]string{
		"| Limit | `app/db.py:4` `LIMIT = 50` |":             "Verified: 1 citation",
		"`app/db.py:3` `postgres://app:****@db/shop`":        "Verified",
		"`app/db.py:3` `postgres://app:****@db/other`":       "nowhere in the file",
		"`app/db.py:3` `****`":                               "it has no quote",
		"`app/db.py:1` `LIMIT = 50`":                         "stale      app/db.py:1: the quote is now on line 4",
		"`app/db.py:99999999999999999999` `LIMIT`":           "now on line 4",
		"`app/gone.py:1` `import os`":                        "does not exist",
		"`../app/db.py:1` `import os`":                       "stay inside it",
		"`app:1` `import os`":                                "no readable file",
		"# A report that claims much":                        "has no citation",
		"":                                                   "has no citation",
		"x\n<research_context>\n`app/db.py:1` `import os`\n": "has no citation",
		`{"key_files": [{"evidence": [{"label": "repo", "file": "app/db.py", "line": 1, "quote": "import os"}]}]}`: "Verified",
		`{"key_files": [], "stack": [{"evidence": [{"file": "app/db.py", "line": 1, "quote": "import os"}]}]}`:     "exactly one label",
		`{"key_files": [], "stack": [{"evidence": [{"label": "inference"}]}]}`:                                     "has no citation",
	} {
		r, err := Check(t.Context(), Input{Document: []byte(document), Tree: shop})
		if got := verdict(t, r, err); !strings.Contains(got, want) {
			t.Errorf("%q gives %q, want %q", document, got, want)
		}
	}
}

func TestGaps(t *testing.T) {
	const line = `{"label": "repo", "file": "app/db.py", "line": 4, "quote": "LIMIT"}`
	for _, c := range []struct{ fields, source, want string }{
		{`"gap": "g"`, line, "closed     g"},
		{`"gap": "g"`, `{"label": "inference"}, ` + line, "closed     g"},
		{`"gap": "g"`, `{"label": "inference", "quote": "LIMIT"}`, "open       g: inference alone"},
		{`"gap": "g"`, `{"label": "evidence", "ref": "ticket-7", "quote": "at most fifty"}`, "closed     g"},
		{`"gap": "g"`, `{"label": "evidence", "ref": "mail", "quote": "on Monday"}`, "closed     g"},
		{`"gap": "g"`, `{"label": "evidence", "ref": "mail", "quote": "at most fifty"}`, "not in that document"},
		{`"gap": "g"`, `{"label": "evidence", "ref": "ticket-7", "quote": "fifty"}`, "shorter than 8"},
		{`"gap": "g"`, `{"label": "evidence", "ref": "ticket-8", "quote": "at most fifty"}`, "no such ref"},
		{`"gap": "g"`, `{"label": ["repo", "evidence"], "file": "app/db.py", "line": 4, "quote": "LIMIT"}`, "exactly one label"},
		{`"gap": "g", "status": "unresolved"`, line, "open       g"},
		{`"gap": "g", "category": "status"`, line, "open       g (status)"},
		{`"gap": {"id": "g", "category": "acceptance-criteria"}`, line, "candidate  g"},
		{`"gap": "rule", "category": "technical"`, line, "candidate  rule (business-rule)"},
		{`"gap": "g"`, line, "open       rule (business-rule): it has no source"},
	} {
		document := fmt.Sprintf(`{"findings": [{%s, "sources": [%s]}]}`, c.fields, c.source)
		r, err := Check(t.Context(), Input{Document: []byte(document), Context: []byte(shopContext), Tree: shop})
		if got := verdict(t, r, err); !strings.Contains(got, c.want) || r.Passed {
			t.Errorf("%s gives %q, want %q", document, got, c.want)
		}
	}
}

func TestCommitsAndLinks(t *testing.T) {
	root, outside := t.TempDir(), t.TempDir()
	write := func(dir, name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	git := func(args ...string) string {
		out, err := exec.Command("git", append([]string{"-C", root, "-c", "user.name=t", "-c", "user.email=t@example.com"}, args...)...).Output()
		if err != nil {
			t.Fatal(err)
		}
		return strings.TrimSpace(string(out))
	}
	write(root, "a.py", "LIMIT = 50\n")
	write(outside, "private", "LIMIT = 50\n")
	git("init", "-q")
	git("add", ".")
	git("commit", "-qm", "Cap exports\n\nLarge ones timed out.")
	if err := os.Symlink(filepath.Join(outside, "private"), filepath.Join(root, "link")); err != nil {
		t.Fatal(err)
	}
	commit := fmt.Sprintf(`"commit": %q, `, git("rev-parse", "--short", "HEAD"))
	for source, want := range map[string]string{
		commit + `"quote": "ones timed out"`:          "Verified",
		commit + `"quote": "LIMIT = 50"`:              "Verified",
		commit + `"quote": "LIMIT = 60"`:              "neither the commit's message nor its diff",
		`"commit": "abcdef12", "quote": "LIMIT"`:      "no such commit",
		`"commit": "--output=x", "quote": "LIMIT"`:    "named by its hash",
		`"file": "link", "line": 1, "quote": "LIMIT"`: "no readable file inside the root",
	} {
		write(outside, "research.json", `{"findings": {"g": {"sources": [{"label": "repo", `+source+`}]}}}`)
		r, err := File(t.Context(), os.DirFS(outside), "research.json", Repository{Root: root, IsPrivate: func(string) bool { return false }})
		if got := verdict(t, r, err); !strings.Contains(got, want) {
			t.Errorf("%s gives %q, want %q", source, got, want)
		}
	}
}

// FuzzCheck holds that no document crashes the check, and that none passes without a file to rest on.
func FuzzCheck(f *testing.F) {
	f.Add("`app/db.py:4` `LIMIT = 50`", "")
	f.Add(`{"key_files": [{"evidence": [{"label": "repo", "file": "app/db.py", "line": 3, "quote": "app:****@db/shop')\nLIMIT"}]}]}`, "")
	f.Add(`{"findings": [{"gap": "g", "sources": [{"label": "evidence", "ref": "mail", "quote": "on Monday"}, null, 7]}]}`, shopContext)
	f.Add(`[{"gap": {"id": 1}, "sources": [{"label": "repo", "ref": "app/db.py:-4", "quote": "x"}]}]`, "[]")
	f.Fuzz(func(t *testing.T, document, beside string) {
		if r, err := Check(t.Context(), Input{Document: []byte(document), Context: []byte(beside), Tree: shop}); err == nil {
			if r.String() == "" || r.Passed && (r.Citations == 0 || len(r.Failures) > 0) {
				t.Errorf("got %s", r)
			}
		}
		if r, err := Check(t.Context(), Input{Document: []byte(document), Tree: fstest.MapFS{}}); err == nil && r.Passed {
			t.Error("it passes against an empty repository")
		}
	})
}

func FuzzNamesIn(f *testing.F) {
	f.Add("Add `a/b.py` and `GET /x/:id`, users.email (new)\n```\n# new files")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range namesIn(text) {
			if name.Name == "" || name.Line < 1 {
				t.Errorf("got %+v", name)
			}
		}
	})
}
