package main

import (
	"strings"
	"testing"
)

const kilns = "CREATE TABLE kilns (id int, glaze_code text);\n"

// committed returns a repository with one commit of some files.
func committed(t *testing.T, files map[string]string) folder {
	f := newFolder(t, nil)
	f.git("init", "-q")
	for name, text := range files {
		f.write(name, text)
	}
	f.commit()
	return f
}

// wantInOrder fails unless a text holds the parts, one after another.
func wantInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing, or out of order, in:\n%s", part, text)
		}
	}
}

func TestEveryFormatGivesThreeAnswers(t *testing.T) {
	t.Parallel()
	query := "def glazes(db):\n    return db.execute(\"SELECT glaze_code FROM kilns\")\n"
	f := committed(t, map[string]string{
		"migrations/001.sql": kilns, "shop/report.py": query, "a/tests/test_report.py": query,
		"README.md": "Give each glaze_code.\n", "web/card.js": "export const of = (kiln) => kiln.glazeCode;\n",
	})
	f.write("migrations/002.sql", "ALTER TABLE kilns DROP COLUMN glaze_code;\n")
	f.write("shop/draft.py", "def draft(:\n    pass\n")
	for _, format := range []string{"text", "json", "markdown", "github", "gitlab", "sarif", "html"} {
		done := f.run("diff", "--format", format)
		done.exits(exitFailed)
		wantInOrder(t, done.stdout, "shop/report.py", "a/tests/test_report.py")
		wantInOrder(t, done.stdout, "web/card.js", "README.md")
		wantInOrder(t, done.stdout, "shop/draft.py")
	}
}

func TestLinesToCheckFailNothingAndAreNoAllClear(t *testing.T) {
	t.Parallel()
	f := committed(t, map[string]string{
		"migrations/001.sql": kilns, "columns.txt": "glaze_code\n", "count.py": "db.execute(\"SELECT id FROM kilns\")\n",
	})
	wantInOrder(t, f.run("diff").stdout, "This change breaks no reference")
	f.write("migrations/002.sql", "ALTER TABLE kilns DROP COLUMN glaze_code;\n")
	done := f.run("diff", "--fail-on", "low")
	done.exits(exitDone)
	wantInOrder(t, done.stdout, "No broken reference was found; 1 line to check.", "columns.txt:1")
}

func TestOnlyAChangedSkippedMigrationFails(t *testing.T) {
	t.Parallel()
	huge := "INSERT INTO kilns (glaze_code) VALUES ('" + strings.Repeat("x", 9<<20) + "');\n"
	f := committed(t, map[string]string{"migrations/001.sql": kilns, "migrations/002.sql": huge})
	f.write("exports/rows.sql", huge)
	done := f.run("diff")
	done.exits(exitDone)
	wantInOrder(t, done.stdout, "2 places not read")
	f.write("migrations/003.sql", huge)
	done = f.run("diff", "--format", "github")
	done.exits(exitFailed)
	wantInOrder(t, done.stdout, "::error file=migrations/003.sql", "unread-change")
}

func TestMigrationThatGivesNothingIsNotRead(t *testing.T) {
	t.Parallel()
	f := committed(t, map[string]string{"migrations/001.sql": kilns})
	f.write("migrations/002.sql", "")
	f.run("diff").exits(exitDone).prints("breaks no reference")
	f.write("priv/migrations/003_cool.exs", "alter table(:kilns) do\n  remove :glaze_code\nend\n")
	f.run("diff").exits(exitDone).prints("1 place not read", "003_cool.exs")
	f.write("migrations/002.sql", "\x00\x00\x00\x00ALTER TABLE kilns DROP COLUMN glaze_code;\n")
	f.run("diff").exits(exitFailed).prints("unread-change", "holds binary data")
}

func TestUntrackedServiceFailsOnlyATeamThatListsServices(t *testing.T) {
	t.Parallel()
	f := committed(t, map[string]string{"tides.py": "import requests\n"})
	f.write("tides.py", "import requests\nrequests.get(\"https://api.tidewatch.io/heights\")\n")
	done := f.run("diff")
	done.exits(exitDone)
	wantInOrder(t, done.stdout, "untracked-service", "Does not fail the run")
	f.run("diff", "--fail-on", "high").exits(exitFailed)
	f.write(".shadowscan.yaml", "services: []\n")
	f.run("diff").exits(exitFailed)
}

func TestFindingOnAnUntouchedLineFailsNothing(t *testing.T) {
	t.Parallel()
	const call = "import requests\nrequests.get(\"https://api.tidewatch.io/heights\")\n"
	f := committed(t, map[string]string{"tides.py": call, ".env.example": "TIDES=https://api.tidewatch.io\n"})
	f.write(".env.example", "TIDES=\n")
	done := f.run("diff", "--fail-on", "high")
	done.exits(exitDone)
	wantInOrder(t, done.stdout, "untracked-service", "does not touch this line")
}
