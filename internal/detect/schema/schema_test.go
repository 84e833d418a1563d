package schema

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
)

// replayed runs scripts as the numbered migrations of one folder. In them, ~ is a hole.
func replayed(scripts ...string) *Schema {
	var files []Script
	for i, script := range scripts {
		name := fmt.Sprintf("migrations/%d_step.sql", i+9)
		files = append(files, ReadScript(&fact.File{Path: name, Source: strings.ReplaceAll(script, "~", sql.Hole)}))
	}
	slices.Reverse(files)
	histories, _ := Sort(files)
	return Replay(histories)
}

func TestVerdicts(t *testing.T) {
	const start = "CREATE TABLE t (a int, b int); CREATE TABLE u (a int)"
	states := []string{Open: "open", Live: "live", Gone: "gone", Unknown: "unknown"}
	for step, wants := range map[string]map[string]string{
		"SELECT 1": {"t": "live", "t.a": "live", "t.c": "unknown", "t.ctid": "open", "v": "unknown", "v.a": "open", "pg_class": "open"},
		"ALTER TABLE t RENAME a TO c; ALTER TABLE t RENAME c TO d":               {"t.a": "gone d", "t.c": "gone d", "t.d": "live"},
		"ALTER TABLE t RENAME a TO c; ALTER TABLE t DROP c":                      {"t.a": "gone"},
		"ALTER TABLE t RENAME TO old; CREATE TABLE t (a int); DROP TABLE old":    {"t": "live", "t.b": "gone", "old": "gone"},
		"DROP TABLE t; CREATE TABLE t AS SELECT * FROM elsewhere":                {"t.b": "open"},
		"ALTER TABLE t DROP a, DROP b; ALTER TABLE t ADD a~ int, ADD b_~ int":    {"t.b": "gone", "t.c": "open", "u.c": "unknown"},
		"ALTER TABLE t DROP a; ALTER TABLE t ADD ~ int":                          {"t.a": "open"},
		"CREATE TABLE log_~ (z int)":                                             {"log_1": "open", "t.z": "unknown", "v": "unknown"},
		"ALTER TABLE legacy ADD a int, DROP b":                                   {"legacy.a": "live", "legacy.b": "gone", "legacy.c": "open"},
		"CREATE TABLE kid (c int) INHERITS (t); ALTER TABLE t ADD d int":         {"kid.d": "live", "kid.e": "unknown"},
		"CREATE VIEW v AS SELECT * FROM t; DROP TABLE t CASCADE":                 {"v": "gone"},
		"ALTER TABLE t SET SCHEMA s; DROP SCHEMA s CASCADE":                      {"s.t": "gone", "other.t": "open"},
		"CREATE PROCEDURE p() BEGIN ALTER TABLE t ADD c int; END":                {"t.c": "unknown"},
		"CREATE PROCEDURE p() BEGIN ALTER TABLE t ADD c int; END; CALL p()":      {"t.c": "live"},
		"-- +goose Up\nDROP TABLE u;\n-- +goose Down\nCREATE TABLE u (a int);\n": {"u": "gone"},
	} {
		view := replayed(start, step).For("")
		for name, want := range wants {
			verdict := view.Table(name)
			if table, column, ok := strings.Cut(name, "."); ok && table != "s" && table != "other" {
				verdict = view.Column(table, column)
			}
			if got := strings.TrimSpace(states[verdict.State] + " " + verdict.RenamedTo); got != want {
				t.Errorf("after %q, %s is %s, want %s", step, name, got, want)
			}
		}
	}
}

func TestOnlySurvivingDefinitionsAreLive(t *testing.T) {
	s := replayed(
		"CREATE TABLE t (a int, b int, c int); CREATE VIEW v AS SELECT a FROM t; CREATE FUNCTION f() RETURNS int AS 'SELECT c FROM t' LANGUAGE sql",
		"CREATE OR REPLACE VIEW v AS SELECT b FROM t; DROP FUNCTION f()")
	live := map[string]bool{}
	for _, site := range s.Sites {
		if site.Live && site.Column != "" {
			live[site.Column] = true
		}
	}
	if got := slices.Sorted(maps.Keys(live)); !slices.Equal(got, []string{"b"}) {
		t.Errorf("live columns are %v, want b", got)
	}
}

func TestCompareVersions(t *testing.T) {
	for _, want := range [][]string{
		{"1_a.sql", "2_a.sql", "010_a.sql", "11_a.sql"},
		{"V1__z.sql", "V1.2__b.sql", "V1_3__b.sql", "V1.10__a.sql", "V2__a.sql"},
	} {
		got := slices.Clone(want)
		slices.Reverse(got)
		if slices.SortFunc(got, CompareVersions); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
