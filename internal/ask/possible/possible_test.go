package possible

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/shadowscan/shadowscan/report"
)

// search looks for a resource in files that give no facts.
func search(id string, files map[string]string) *report.Report {
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	answer := &report.Report{}
	Search{Tree: Tree{FS: tree, Paths: slices.Sorted(maps.Keys(files))}, Names: []Name{{Resource: id}}}.AddTo(answer)
	return answer
}

func locations(answer *report.Report) (all []string) {
	for _, p := range answer.Possible {
		all = append(all, fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column))
	}
	return all
}

func TestEachKindOfNameHasItsForms(t *testing.T) {
	for _, c := range []struct{ id, hits, misses string }{
		{"column:pads.doubletap", "doubleTap double_tap? DOUBLE_TAP setDoubleTap", "doubletapped my_double_tap"},
		{"column:pads.added_by_id", "added_by addedById AddedBy build_added_by", "added added_by_robot"},
		{"column:pads.größe", "größe pad.größe", "größer"},
		{"table:order_lines", "OrderLine order_line_id ORDER_LINES", "order_lines_archive orders"},
		{"env:KILN_HEAT", "$KILN_HEAT ${KILN_HEAT} kilnHeat", "KILN_HEAT_MAX OLD_KILN"},
		{"config:kiln.max_heat", "KILN_MAX_HEAT KILN__MAX_HEAT Kiln:MaxHeat max-heat", "kiln heat"},
		{"config:kiln.heat", `kiln.heat ["heat"] settings.heat`, "heat preheat"},
		{"file:views/orders/_row.html.erb", `orders/row orders.row "row" orders\_row.html.erb`, "row orders"},
		{"file:data/rates.csv", "./data/rates.csv rates.csv", "rates data/fares.csv"},
		{"template:base.html", `base.html "base"`, "base index.html"},
		{"route:/api/kilns/{}/fire", "/api/kilns/7/fire ${url}/fire", "fire /fired /api/kilns"},
		{"service:api.tidewatch.io", "https://api.tidewatch.io/v2", "tidewatch.io socket.io"},
		{"cache:session:{}:cart", "session:7:cart", "basket"},
	} {
		for text := range strings.FieldsSeq(c.hits + " " + c.misses) {
			want := slices.Contains(strings.Fields(c.hits), text)
			if got := len(search(c.id, map[string]string{"a.list": text}).Possible) == 1; got != want {
				t.Errorf("%s in %s: listed is %t", c.id, text, got)
			}
		}
	}
}

func TestLikeliestComeFirstAndProseLast(t *testing.T) {
	got := locations(search("column:pads.added_by_id", map[string]string{
		"README.md": "pad.added_by_id", "a/tests/pad.haml": "pad.added_by_id",
		"b.haml": "added_by\nadded_by_id\npad.added_by_id", "logo.png": "\x00\x00\x00added_by_id",
		"app.min.js": "pad.added_by_id",
	}))
	want := []string{"b.haml:3:5", "b.haml:2:1", "b.haml:1:1", "a/tests/pad.haml:1:5", "README.md:1:5"}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestHowAFileWasSavedDoesNotCount(t *testing.T) {
	const clean = "id\né,glaze_code\n"
	var utf16 strings.Builder
	for _, r := range "\ufeff" + clean {
		utf16.Write([]byte{byte(r), byte(r >> 8)})
	}
	for _, saved := range []string{
		clean, "\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
		strings.ReplaceAll(clean, "é", "\xe9"), utf16.String(),
	} {
		got := locations(search("column:kilns.glaze_code", map[string]string{"a.csv": saved}))
		if !slices.Equal(got, []string{"a.csv:2:3"}) {
			t.Errorf("%q: got %v", saved, got)
		}
	}
}

func TestWhatIsNotSearchedIsSaid(t *testing.T) {
	answer := search("column:kilns.glaze_code", map[string]string{
		"huge.csv": strings.Repeat("1,2,3,4\n", largestText.Max<<17+1),
		"many.csv": strings.Repeat("glaze_code\n", mostLines.Max+1),
	})
	if len(answer.Possible) != mostLines.Max || len(answer.Skipped) != 2 {
		t.Errorf("%d lines, and skipped %v", len(answer.Possible), answer.Skipped)
	}
}

func FuzzSearch(f *testing.F) {
	f.Add("column:pads.added_by_id", "pad.getAddedBy()\n")
	f.Add("file:a/.b/{}_c.d", "a/.b/\n\"_c\"")
	f.Add("route:/{}/a b/{}", "\xff/a b")
	f.Fuzz(func(t *testing.T, id, text string) {
		lines := strings.Count(text, "\n") + strings.Count(text, "\r") + 1
		for _, p := range search(id, map[string]string{"a.txt": text}).Possible {
			if p.Line < 1 || p.Line > lines {
				t.Errorf("line %d of %d", p.Line, lines)
			}
		}
	})
}
