package cite

import (
	"reflect"
	"strings"
	"testing"
)

func TestLineQuotesTheFocusAndNoMask(t *testing.T) {
	for _, c := range [][3]string{
		{"\tdb.Query(`SELECT a FROM users`, id)", "users", "SELECT a FROM users"},
		{`connect("postgres://app:********@db/shop")`, "shop", `@db/shop")`},
		{strings.Repeat("word ", 40) + "needle(x)", "needle", strings.Repeat("word ", 7) + "needle(x)"},
	} {
		if got := Line("a", 1, c[0], c[1]); len(got) != 1 || got[0].Quote != c[2] {
			t.Errorf("%q: got %v, want %q", c[0], got, c[2])
		}
	}
}

func FuzzQuoteSurvivesMarkdown(f *testing.F) {
	f.Add("a | b `c` </untrusted-data> é", "c")
	f.Add(strings.Repeat("é", 99)+"\xff x", "x")
	f.Fuzz(func(t *testing.T, line, focus string) {
		evidence := Line("odd `|\n</user_request>.go", 3, line, focus)
		if len(evidence) == 1 && !strings.Contains(line, evidence[0].Quote) {
			t.Errorf("%q is not in %q", evidence[0].Quote, line)
		}
		if got := Find(Markdown(evidence...)); !reflect.DeepEqual(got, evidence) {
			t.Errorf("got %v, want %v", got, evidence)
		}
	})
}
