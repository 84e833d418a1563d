package main

import "testing"

func newExplained(t *testing.T) folder {
	return newFolder(t, map[string]string{
		"migrations/001.sql": kilns,
		"shop/app.py": `import os
import pottery
KILNS = "SELECT glaze_code FROM kilns"

def fire(db, kiln, name):
    db.execute(KILNS)
    heat = os.environ.get("KILN_HEAT", "plum-wine-1280")
    print(kiln.glazeCode)
    pottery.stack("shelves")
    # SELECT id FROM kilns
    return os.environ[name]
`,
		".env.example": "KILN_HEAT=plum-wine-1280\n", "notes.txt": "kilns\n", ".gitignore": "draft.py\n",
		"draft.py": "x = 1\n",
	})
}

func TestExplainSaysWhyASiteWasOrWasNotFound(t *testing.T) {
	t.Parallel()
	f := newExplained(t)
	for place, parts := range map[string][]string{
		"shop/app.py:3":  {"column:kilns.glaze_code", "evidence: spelled"},
		"shop/app.py:6":  {"table:kilns at shop/app.py:3", `"SELECT glaze_code FROM kilns"`},
		"shop/app.py:7":  {"env:KILN_HEAT", "names a resource of kind env"},
		"shop/app.py:8":  {"kiln.glazeCode is spelled like column:kilns.glaze_code"},
		"shop/app.py:9":  {"no row for pottery.stack"},
		"shop/app.py:10": {"comment"},
		"shop/app.py:11": {"computed"},
		"notes.txt:1":    {"gives no facts"},
		"draft.py:1":     {"git ignores it"},
	} {
		f.run("explain", place).exits(exitDone).prints(parts...)
	}
	f.run("explain", "shop/app.py:7:5", "-f", "json").exits(exitDone).prints(`"resource": "env:KILN_HEAT"`, `"rows": [`)
}

func TestExplainRejectsWhatNamesNoLine(t *testing.T) {
	t.Parallel()
	f := newExplained(t)
	for place, want := range map[string]string{
		"shop/app.py": "write FILE:LINE", "shop/app.py:12": "its last is 11", "shop:1": "is a folder",
		"shop/apq.py:1": "the nearest is shop/app.py",
	} {
		f.run("explain", place).exits(exitError).warns(want)
	}
	f.run("explian").exits(exitError).warns(`the nearest command is "explain"`)
	f.run("difference").exits(exitError).warns(`the nearest command is "diff"`)
}
