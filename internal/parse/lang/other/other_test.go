package other

import (
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/langtest"
)

var frontEnd = langtest.Reader{Path: "a.scala", Read: Read}

var rows = []langtest.Row{
	{Source: `/* "no" /* "nor" */ "this" */ sys.env("A") // "no"`,
		Want: `(call (member env sys) "A")`},
	{Source: `val q = s"a $b ${c("d")}" + e`,
		Want: `(var q (text (text "a " b " " (call c "d")) e))`},
	{Source: "db.run(n, \"\"\"a\n\\b\"\"\").size",
		Want: `(member size (call (member run db) n "a\n\\b"))`},
	{Source: `sql"a $b"`,
		Want: `(call+tagged sql (text "a " b))`},
	{Source: `def f(a: Int) = { g(a) }`,
		Want: ``},
	{Source: `f(]"a"`,
		Want: `(call f "a")`},
}

func TestTrees(t *testing.T) { frontEnd.Table(t, rows) }

func TestPositions(t *testing.T) {
	frontEnd.Positions(t, `db.query(s"a\n first $second third")`,
		"query", "first", "second", "third")
}

func TestDialects(t *testing.T) {
	for path, row := range map[string]langtest.Row{
		"a.ex": {Source: "# \"no\"\nSystem.fetch_env!(\"A\") <> \"/#{b}\"",
			Want: `(text (call (member fetch_env! System) "A") (text "/" b))`},
		"a.swift": {Source: `env.environment["A"]; f(url: "a\(b)")`,
			Want: `(index (member environment env) "A") (call f (pair "url" (text "a" b)))`},
		"a.c": {Source: `if (c == '"') { exec(db, "a" "b", 0); }`,
			Want: `(block (call exec db (text "a" "b") 0))`},
		"a.lua": {Source: `--[[ "no" ]] os.getenv "A"; q = [[a]] .. b`,
			Want: `(call (member getenv os) "A") (var q (text "a" b))`},
		"a.pl": {Source: "$ENV{HOME}; $dbh->do(<<SQL);\na $b\nSQL\n",
			Want: `(index $ENV "HOME") (call (member do $dbh) (text "a " $b "\n"))`},
		"a.dart": {Source: `get('a/$b/${c.d}')`,
			Want: `(call get (text "a/" b "/" (member d c)))`},
		"a.R": {Source: `x <- Sys.getenv("A", unset = "b")`,
			Want: `(var x (call (member getenv Sys) "A" (pair "unset" "b")))`},
		"a.tf": {Source: `url = "a${var.b}" # "no"`,
			Want: `(var url (text "a" (member b var)))`},
		"a.clj": {Source: `(System/getenv "A") ; "no"`,
			Want: `(call (member getenv System) "A")`},
		"a.erl": {Source: `os:getenv("A"). % "no"`,
			Want: `(call (member getenv os) "A")`},
	} {
		langtest.Reader{Path: path, Read: Read}.Table(t, []langtest.Row{row})
	}
}

func TestLimitsGiveErrors(t *testing.T) {
	for i, source := range []string{
		strings.Repeat("(", 100_000),
		strings.Repeat(`s"${`, 100_000),
	} {
		if Read(&fact.File{Path: frontEnd.Path, Source: source}) == nil {
			t.Errorf("source %d was read", i)
		}
	}
}

func FuzzHeredocs(f *testing.F) {
	langtest.Reader{Path: "a.pl", Read: Read}.Fuzz(f, []langtest.Row{{Source: "f(<<A, <<'B');\n${a} $b\nA\nb\nB\n"}})
}

func FuzzRead(f *testing.F) { frontEnd.Fuzz(f, rows) }
