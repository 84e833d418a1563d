package sql

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// describe lists the uses of statements in a short form: "users", "users.id", with "!" for a write.
func describe(statements ...Statement) string {
	var uses []string
	mark := map[bool]string{true: "!"}
	for _, s := range statements {
		for _, table := range s.Tables {
			uses = append(uses, table.Text+mark[table.Write])
		}
		for _, column := range s.Columns {
			if owner := column.Owner(); owner != "" {
				uses = append(uses, owner+"."+column.Text+mark[column.Write])
			}
		}
	}
	slices.Sort(uses)
	return strings.ReplaceAll(strings.Join(slices.Compact(uses), " "), Hole, "~")
}

func holes(text string) string { return strings.ReplaceAll(text, "~", Hole) }

func TestUses(t *testing.T) {
	for text, want := range map[string]string{
		`SELECT u.a, b FROM public.Users u WHERE c = :c AND d=%s AND e = #{e} AND f = {{f::int}}`:                                 "users users.a users.b users.c users.d users.e users.f",
		"SELECT [a], `b`, \"C\" FROM [dbo].[T] WITH (NOLOCK) WHERE d = \"x\"":                                                     "t t.a t.b t.c t.d",
		`SELECT a FROM t JOIN u ON u.id = t.u_id`:                                                                                 "?.a t t.u_id u u.id",
		`SELECT 1 FROM t JOIN u USING (id)`:                                                                                       "t t.id u u.id",
		`WITH t AS (SELECT a, b AS c FROM t) SELECT a, t.c FROM t`:                                                                "t t.a t.b",
		`WITH r AS (SELECT id FROM t UNION ALL SELECT t.id FROM t JOIN r ON r.id = t.up) TABLE r`:                                 "t t.id t.up",
		`SELECT s.a, b FROM (SELECT * FROM t) s`:                                                                                  "t t.a t.b",
		`SELECT a AS x FROM t UNION SELECT b FROM u ORDER BY x`:                                                                   "t t.a u u.b",
		`SELECT count(*) n, key, date FROM t GROUP BY key HAVING n > 1 ORDER BY n DESC NULLS LAST`:                                "t t.date t.key",
		`SELECT extract(dow FROM a), trim(LEADING '0' FROM b) FROM t WHERE c IS DISTINCT FROM d`:                                  "t t.a t.b t.c t.d",
		`SELECT a::timestamp with time zone, cast(b AS double precision), date '2020-01-01' FROM t`:                               "t t.a t.b",
		`SELECT dateadd(day, 1, a), b AT TIME ZONE c, d + INTERVAL 1 DAY FROM t`:                                                  "t t.a t.b t.c t.d",
		`SELECT sum(a) FILTER (WHERE b) OVER (PARTITION BY c ORDER BY d ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) FROM t`: "t t.a t.b t.c t.d",
		`SELECT CASE WHEN a THEN b ELSE c END AS d, row_to_json(t) FROM t FOR UPDATE SKIP LOCKED`:                                 "t t.a t.b t.c",
		`SELECT t.a, n FROM t, generate_series(1, 3) AS g(n), unnest(t.b) x`:                                                      "t t.a t.b",
		`SELECT arrayMap(x -> x + 1, a), b -> 'k' FROM t FINAL ARRAY JOIN c AS d WHERE d > 1 SETTINGS e = 1`:                      "t t.a t.b t.c",
		`SELECT TOP 5 a FROM t WHERE b LIKE 'x' ESCAPE '\' AND c = 'it''s from u'`:                                                "t t.a t.b t.c",
		`SELECT a FROM t WHERE EXISTS (SELECT 1 FROM u WHERE b = t.id)`:                                                           "t t.a t.id u u.b",
		`SELECT a FROM events_~ e JOIN u ON u.id = e.b`:                                                                           "?.a events_~ u u.id",
		`SELECT a FROM t~ AND b = 1 ~ORDER BY c`:                                                                                  "t t.a t.b t.c",
		`INSERT INTO t (a) VALUES ($1) ON CONFLICT (b) DO UPDATE SET c = excluded.a RETURNING d`:                                  "t! t.a t.a! t.b t.c! t.d",
		`INSERT INTO t (a) SELECT b FROM u ON DUPLICATE KEY UPDATE a = VALUES(a)`:                                                 "t! t.a t.a! u u.b",
		`UPDATE t SET a = u.b, (c, d) = (1, 2) FROM u WHERE u.id = t.id`:                                                          "t! t.a! t.c! t.d! t.id u u.b u.id",
		`UPDATE x SET a = 1 OUTPUT inserted.b FROM t x JOIN u ON u.id = x.id`:                                                     "t! t.a! t.b t.id u u.id",
		`DELETE x FROM t x JOIN u ON u.id = x.id`:                                                                                 "t! t.id u u.id",
		`DELETE FROM t USING u WHERE u.id = t.id`:                                                                                 "t! t.id u u.id",
		`MERGE INTO t USING u ON u.id = t.id WHEN MATCHED THEN UPDATE SET a = u.a WHEN NOT MATCHED THEN INSERT (b) VALUES (u.b)`:  "t! t.a! t.b! t.id u u.a u.b u.id",
		`WITH n AS (INSERT INTO t (a) SELECT b FROM u RETURNING c) SELECT c FROM n, v`:                                            "t! t.a! t.c u u.b v",
		`TRUNCATE TABLE t, u`: "t! u!",
		"COPY t (a) FROM stdin;\nselect x from y;\n\\.\nSELECT 1": "t! t.a!",
		`GRANT SELECT, UPDATE ON t TO reader`:                     "",
		`SELECT a FROM t SELECT b FROM u`:                         "t t.a u u.b",
		`CREATE FUNCTION f(p int) RETURNS int AS $$ DECLARE v int; r record; BEGIN SELECT a INTO v FROM t WHERE b = p AND c = r.x; RETURN v; END $$ LANGUAGE plpgsql`: "t t.a t.b t.c",
		`CREATE TRIGGER g AFTER UPDATE ON t FOR EACH ROW BEGIN UPDATE u SET a = NEW.b; DELETE FROM v; END; SELECT 1`:                                                  "t t.b u! u.a! v!",
	} {
		if got := describe(Read(holes(text))...); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestFragments(t *testing.T) {
	for _, c := range []struct {
		text   string
		clause Clause
		want   string
	}{
		{"a = ? AND x.b IN (SELECT c FROM u)", Condition, "t.a t.b u u.c"},
		{"a, count(*) AS n", SelectList, "t.a"},
		{"a DESC, lower(b)", Ordering, "t.a t.b"},
		{"LEFT JOIN u ON u.a = x.b", Sources, "t.b u u.a"},
		{"a = b + 1", Assignments, "t.a! t.b"},
	} {
		if got := describe(ReadFragment(c.text, c.clause, []Source{{"t", "x"}})); got != c.want {
			t.Errorf("%s: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestChanges(t *testing.T) {
	names := []string{CreateTable: "create", DropTable: "drop", RenameTable: "rename", AddColumn: "+", DropColumn: "-", RenameColumn: ">",
		CopyColumns: "copy", Inherit: "inherit", OpenTable: "open", CreateRoutine: "routine", DropRoutine: "unroutine", DropSchema: "unschema"}
	for text, want := range map[string]string{
		"CREATE TABLE t (id int, key text, KEY k (id), `index` int, PRIMARY KEY (id), LIKE u) INHERITS (v)": "create t, + t id, + t key, + t index, copy t u, inherit t v",
		`CREATE TABLE t AS SELECT u.*, a + 1 AS b FROM u`:                                                   "create t, + t b, copy t u",
		`CREATE MATERIALIZED VIEW v TO t AS SELECT a FROM u`:                                                "create v, + v a",
		`CREATE VIEW v (a) AS SELECT b FROM u`:                                                              "create v, + v a",
		`CREATE TABLE t PARTITION OF u FOR VALUES IN (1)`:                                                   "create t, inherit t u",
		`ALTER TABLE s.t ADD a int, DROP b, DROP CONSTRAINT c, RENAME d TO e, ALTER f SET NOT NULL`:         "+ s.t a, - s.t b, > s.t d e",
		`ALTER TABLE t ADD a int, b int ALTER TABLE t DROP COLUMN c, d`:                                     "+ t a, + t b, - t c, - t d",
		`ALTER TABLE t CHANGE a b int, DROP INDEX i, ADD INDEX i (b), ALGORITHM=INPLACE`:                    "> t a b",
		`ALTER TABLE s.t RENAME TO u; ALTER TABLE v SET SCHEMA s; RENAME TABLE a TO b, c TO d`:              "rename s.t s.u, rename v s.v, rename a b, rename c d",
		"EXEC sp_rename 'dbo.t.a', 'b', 'COLUMN'\nGO\nEXEC sp_rename N't', N'u'":                            "> t a b, rename t u",
		`DO $$ BEGIN IF NOT EXISTS (SELECT 1) THEN ALTER TABLE t ADD a int; END IF; END $$`:                 "+ t a",
		`DO $$ BEGIN EXECUTE format('ALTER TABLE t ADD %I int', c); EXECUTE 'DROP TABLE x_' || n; END $$`:   "+ t ~, drop x_~",
		`SET @s = (SELECT IF(1, 'SELECT 1', 'ALTER TABLE t ADD a int')); PREPARE p FROM @s`:                 "+ t a",
		`ALTER TABLE t ~`: "open t",
		"DELIMITER //\nCREATE PROCEDURE p() BEGIN DROP TABLE t; END//\nDELIMITER ;\nDROP TABLE u, v": "routine p, drop u, drop v",
		`DROP TRIGGER g ON t; DROP FUNCTION f(int), h; DROP SCHEMA s CASCADE`:                        "unroutine t g, unroutine f, unroutine h, unschema s",
	} {
		var got []string
		for _, s := range Read(holes(text)) {
			for _, c := range s.Changes {
				got = append(got, strings.Join(strings.Fields(fmt.Sprint(names[c.Op], " ", c.Table.Text, " ", c.Column.Text, " ", c.To.Text)), " "))
			}
		}
		if got := strings.Join(got, ", "); got != holes(want) {
			t.Errorf("%s\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestSplices(t *testing.T) {
	for text, want := range map[string]string{
		`SELECT ~ FROM ~ WHERE a = '~' AND b = ~ ~ ORDER BY ~ LIMIT ~`: "iivvciv",
		`SELECT a FROM t WHERE b IN (~) AND c BETWEEN ~ AND ~ AND ~`:   "vvvc",
		`INSERT INTO t (~) VALUES (1, lower(~)), (~)`:                  "ivv",
		`UPDATE t SET ~ = ~.a, b = "~", c = c + ~`:                     "iivv",
	} {
		got := ""
		for _, splice := range Read(holes(text))[0].Splices {
			got += string("civ"[splice.Role])
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestRecognize(t *testing.T) {
	for want, texts := range map[Likeness][]string{
		Certain: {"SELECT a FROM t", "select * from t", "Select * From t", "select id, name from users where id = ?", "DELETE FROM t",
			"-- name: x\nINSERT INTO t (a) VALUES (1)", "update t set a = 1", "WITH x AS (SELECT 1) SELECT 2", "SELECT ~ FROM ~",
			"create table t (id int)", "drop table if exists t", "BEGIN; UPDATE t SET a = 1; COMMIT", "SELECT pg_sleep(1)", "TRUNCATE t",
			"ALTER TABLE t DROP COLUMN a", "alter table users add column a text", "delete from user_sessions", "UPDATE ~ SET ~"},
		Possible: {"delete from cache", "select one from archive", "Select ~ from ~", "drop table users"},
		Prose: {"Select a shift from the list below (~): ", "Delete from roster did not finish for ~, we will try again",
			"Insert into slot ~ the card that you were given", "Update skipped: set a locker for ~ first", "Select a file from the list",
			"insert into users: ~", "DELETE /users/1", "select", "Create table of contents", "update failed", "--verbose",
			"Select a part from the list, then press Save.", "with love", "DELETE FROM users failed", "Create user", "select option:checked"},
	} {
		for _, text := range texts {
			if got := Recognize(holes(text)); got != want {
				t.Errorf("%q: got %d, want %d", text, got, want)
			}
		}
	}
}

func TestKeywordsHaveTheirClassInAnyCase(t *testing.T) {
	for word, known := range keywords {
		if text, class := lowerWord(strings.ToUpper(word)); text != word || class != known.class {
			t.Errorf("%q in capitals is read as %q of class %b", word, text, class)
		}
	}
	for _, word := range []string{"Kilns", "ÉTAGE", "A_Name_Longer_Than_Any_Keyword"} {
		if text, class := lowerWord(word); text != strings.ToLower(word) || class != 0 {
			t.Errorf("%q is read as %q of class %b", word, text, class)
		}
	}
}
