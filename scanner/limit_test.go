package scanner_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/report"
)

// repeated joins count copies of a format, each filled with its number.
func repeated(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func hasSite(r *report.Report, resource string, access report.Access) bool {
	return slices.ContainsFunc(r.Sites, func(s report.Site) bool { return s.Resource == resource && s.Access == access })
}

func listsLimit(r *report.Report, what string) bool {
	return slices.ContainsFunc(r.Unresolved, func(u report.Unresolved) bool {
		return u.Kind == "limit" && strings.Contains(u.Reason, what)
	})
}

func TestPathIsFoundAfterManyCallsWithoutText(t *testing.T) {
	r := scanTree(t, map[string]string{"app.py": "def load(name):\n    return open(name)\n" +
		repeated("def other%d(x):\n    return load(x.path)\n", 250) +
		"def read(x):\n    return load(x)\n" +
		"def read_again(x):\n    return read(x)\n" +
		"def main():\n    read('/srv/rates.csv')\n    read_again('/srv/fees.csv')\n"})
	if !hasSite(r, "file:/srv/rates.csv", report.Read) {
		t.Error("the path that the next call spells is lost")
	}
	if !listsLimit(r, "calls in a row") {
		t.Errorf("the calls that were not followed are not listed: %v", r.Unresolved)
	}
}

func TestLongDumpKeepsEachNameAndSaysThatItWasCut(t *testing.T) {
	r := scanTree(t, map[string]string{"db/dump.sql": "CREATE TABLE users (id int, email text);\n" +
		"CREATE TABLE orders (id int);\n" +
		repeated("INSERT INTO users (id, email) VALUES (%d, 'a');\n", 17_000) +
		"INSERT INTO orders (id) VALUES (1);\n"})
	if !hasSite(r, "table:orders", report.Write) || !listsLimit(r, "in one history") {
		t.Errorf("the last INSERT is lost, or the cut is not listed: %v", r.Unresolved)
	}
}

func TestHelperMeansTheSameWithManyCallers(t *testing.T) {
	for _, callers := range []int{1, 9, 70, 400} {
		r := scanTree(t, map[string]string{
			"sql.py": "def count(db, table):\n    db.execute(f'SELECT id FROM {table}')\n" +
				repeated("count(db, 'kilns_%d')\n", callers),
			"keys.py": "import json\ndef heat(data):\n    return data['kiln_heat']\n" +
				repeated("heat({'kiln_heat': %d})\n", callers) + "heat(json.loads(input()))\n",
		})
		if !hasSite(r, fmt.Sprint("table:kilns_", callers-1), report.Read) {
			t.Errorf("with %d callers, the last one's table is lost", callers)
		}
		if !hasSite(r, "key:kiln_heat", report.Read) {
			t.Errorf("with %d callers, the data that the last one passes is lost", callers)
		}
		if len(r.Unresolved) > 0 {
			t.Errorf("with %d callers, %v is unresolved", callers, r.Unresolved)
		}
	}
}

func TestEachFragmentIsReadPastTheLimitOfVariants(t *testing.T) {
	// Three options of 30 variants each pass the limit before the last option is written.
	option := func(table string) string {
		return fmt.Sprintf("'SELECT ' + {%s}[k] + ' FROM %s'", repeated("'k%[1]d': 'c%[1]d', ", 30), table)
	}
	r := scanTree(t, map[string]string{"app.py": fmt.Sprintf(
		"def run(db, k, a, b, c):\n    db.execute(%s if a else %s if b else %s if c else %s)\n",
		option("kilns"), option("trays"), option("moulds"), option("glazes"))})
	if !hasSite(r, "column:glazes.c29", report.Read) || len(r.Unresolved) > 0 {
		t.Errorf("the last option is lost, or a limit is listed for nothing: %v", r.Unresolved)
	}
}

func TestDeepSQLIsListed(t *testing.T) {
	query := strings.Repeat("SELECT id FROM (", 150) + "SELECT id FROM kilns" + strings.Repeat(") a", 150)
	if r := scanTree(t, map[string]string{"report.sql": query}); !listsLimit(r, "levels of nesting") {
		t.Errorf("the cut is not listed: %v", r.Unresolved)
	}
}
