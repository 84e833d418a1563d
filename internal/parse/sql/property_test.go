package sql

import (
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// In a template, Tn is a table, Cn a column and An an alias; the rest is keywords and punctuation.
var templates = []string{
	"select A1 . C1 , count ( * ) from T1 A1 left join T2 as A2 on A2 . C2 = A1 . C3 where A2 . C4 > ? group by A1 . C1",
	"with A3 as ( select C1 from T1 where C2 is not null ) select A2 . C3 from A3 join T2 A2 on A2 . C4 = A3 . C1",
	"select A1 . C1 from T1 A1 union all select A1 . C2 from T2 A1 where A1 . C3 in ( select C4 from T1 )",
	"insert into T1 ( C1 , C2 ) select A1 . C3 , 'from' from T2 A1 on conflict ( C1 ) do update set C2 = excluded . C2 returning C4",
	"update T1 as A1 set C1 = C1 + 1 where exists ( select 1 from T2 A2 where A2 . C2 = A1 . C3 ) and C4 between $1 and $2",
	"delete from T1 where extract ( year from C1 ) < :y and C2 not like '%a' order by C3 desc limit 1",
}

var plainNames = map[string]string{"T1": "users", "T2": "order_items", "C1": "id", "C2": "value", "C3": "created_at", "C4": "status"}

func TestSpellingChangesNoResource(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		words := strings.Fields(rapid.SampledFrom(templates).Draw(t, "template"))
		quotes := rapid.SampledFrom([][2]string{{}, {`"`, `"`}, {"`", "`"}, {"[", "]"}}).Draw(t, "quotes")
		aliases := rapid.Permutation([]string{"a", "x1", "src", "the_rows", "data"}).Draw(t, "aliases")
		gap := rapid.SampledFrom([]string{" ", "\n\t", "\r\n", " /* from t, 'x */ ", " -- join u\n"})
		casing := rapid.SampledFrom([]func(string) string{strings.ToLower, strings.ToUpper})
		var plain, varied strings.Builder
		for _, w := range words {
			name, spelled := w, casing.Draw(t, "case")(w)
			if known, ok := plainNames[w]; ok {
				name, spelled = known, quotes[0]+casing.Draw(t, "case")(known)+quotes[1]
			} else if w[0] == 'A' {
				spelled = casing.Draw(t, "case")(aliases[w[1]-'0'])
			}
			plain.WriteString(name + " ")
			varied.WriteString(spelled + gap.Draw(t, "gap"))
		}
		text := varied.String()
		statements := Read(text)
		if got, want := describe(statements...), describe(Read(plain.String())...); got != want || got == "" || !IsStatement(text) {
			t.Fatalf("%s\n got %s\nwant %s", text, got, want)
		}
		for _, name := range namesOf(statements) {
			if !strings.HasPrefix(strings.ToLower(text[name.At:]), name.Text) {
				t.Fatalf("%q is not at %d of %s", name.Text, name.At, text)
			}
		}
	})
}

func namesOf(statements []Statement) (names []Name) {
	for _, s := range statements {
		for _, table := range s.Tables {
			names = append(names, table.Name)
		}
		for _, column := range s.Columns {
			names = append(names, column.Name)
		}
		for _, change := range s.Changes {
			names = append(names, change.Table, change.Column, change.To)
		}
	}
	return names
}

func FuzzRead(f *testing.F) {
	for _, seed := range append([]string{
		"CREATE FUNCTION f(a int) RETURNS trigger AS $$ DECLARE x int; BEGIN NEW.a := 1; EXECUTE 'ALTER TABLE ' || x; END $$",
		"ALTER TABLE [a].[b] ADD c int, DROP COLUMN d\nGO\nEXEC sp_rename 'a.b', 'c'",
		"CREATE TABLE t (a int REFERENCES u (b), KEY k (a)); CREATE VIEW v AS SELECT * FROM t; DROP TABLE t CASCADE",
		"MERGE t USING u ON a WHEN MATCHED THEN UPDATE SET a = {{b}} \x00",
	}, templates...) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		Recognize(text)
		statements := Read(text)
		for clause := range Assignments + 1 {
			statements = append(statements, ReadFragment(text, clause, []Source{{Table: "t"}}))
		}
		for _, name := range namesOf(statements) {
			if name.At < 0 || name.At > len(text) {
				t.Fatalf("%q is at %d, outside %q", name.Text, name.At, text)
			}
		}
	})
}

func TestDeepAndLongInputEnds(t *testing.T) {
	for _, unit := range []string{"(", "(SELECT ", "/* ", "CASE WHEN ", "WITH a AS (", "INSERT INTO t ", "a.", "{", "x UNION WITH a AS (b) SELECT ",
		"1 FROM t UNION SELECT ", "CREATE FUNCTION f() BEGIN ", "SET @a ", "DROP TABLE ", "ALTER TABLE t ", "DECLARE a ", "t JOIN ", "~", "~a_", " "} {
		text := "SELECT a FROM t; SELECT " + strings.Repeat(holes(unit), 5_000)
		if got := describe(Read(text)[0]); got != "t t.a" {
			t.Errorf("%q: got %s", unit, got)
		}
	}
}
