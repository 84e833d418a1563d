package vector

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestParts(t *testing.T) {
	for identifier, want := range map[string]string{
		"parseHTTPUrl": "parse http url", "PARSE_HTTP_URL": "parse http url", "userIDs": "user ids",
		"__init__": "init", "oauth2Token": "oauth2 token", "größeÄndern": "größe ändern", "HTTPServer": "http server",
	} {
		if got := strings.Join(slices.Collect(parts(identifier)), " "); got != want {
			t.Errorf("parts(%q) = %q, want %q", identifier, got, want)
		}
	}
}

func mustSearch(t *testing.T, x *Index, words string, limit int) []Hit {
	t.Helper()
	hits, err := x.Search(words, limit)
	if err != nil {
		t.Fatal(err)
	}
	return hits
}

func TestOrder(t *testing.T) {
	for name, documents := range map[string][]Document{
		"a name beats text":            {{"other", "wine"}, {"wine", "other"}},
		"a whole name beats a part":    {{"getWineBarrels", "wine_barrels"}, {"WineBarrels", "two words"}},
		"short beats long":             {{"", "wine " + strings.Repeat("filler ", 50)}, {"", "wine filler"}},
		"an identifier beats its bits": {{"", "barrel wine cellar"}, {"", "WineBarrel"}},
	} {
		if hits := mustSearch(t, New(documents), "wine barrels", 5); len(hits) != 2 || hits[0].Document != 1 {
			t.Errorf("%s: got %v", name, hits)
		}
	}
}

func randomDocuments(size int) []Document {
	random := rand.New(rand.NewPCG(1, 2))
	zipf := rand.NewZipf(random, 1.1, 4, 20000)
	documents := make([]Document, size)
	for i := range documents {
		var text strings.Builder
		for range 10 + random.IntN(100) {
			fmt.Fprintf(&text, "w%d ", zipf.Uint64())
		}
		documents[i].Text = text.String()
	}
	return documents
}

func TestHitsDoNotDependOnOtherQueries(t *testing.T) {
	documents := randomDocuments(500)
	alone, err := New(documents).Like(20, 7)
	if err != nil {
		t.Fatal(err)
	}
	busy := New(documents)
	mustSearch(t, busy, documents[7].Text[:30], 3)
	among, err := busy.Like(20, 3, 7, 400)
	if err != nil {
		t.Fatal(err)
	}
	if len(alone[0]) != 20 || !reflect.DeepEqual(alone[0], among[1]) {
		t.Errorf("alone: %v\namong others: %v", alone[0], among[1])
	}
}

func TestLimitKeepsTheBestAndBreaksTiesByPosition(t *testing.T) {
	x := New(append(randomDocuments(200), slices.Repeat([]Document{{"twin", ""}}, 5)...))
	if all, top := mustSearch(t, x, "w1 w9 w30", 1000), mustSearch(t, x, "w1 w9 w30", 7); !reflect.DeepEqual(all[:7], top) {
		t.Errorf("the best seven are %v, not %v", all[:7], top)
	}
	if hits := mustSearch(t, x, "twin", 2); len(hits) != 2 || hits[0].Document != 200 || hits[1].Document != 201 {
		t.Errorf("got %v", hits)
	}
}

func FuzzSearch(f *testing.F) {
	for _, seed := range []string{"", "eed ies sses ing", "_ __ 9a", "\xff\xfeé_É", "ion yy ational"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		x := New([]Document{{Text: text}})
		if hits := mustSearch(t, x, text, 5); (len(hits) == 1) != (x.vectors[0].length > 0) {
			t.Errorf("%q has %d words and %d hits", text, x.vectors[0].length, len(hits))
		}
	})
}

func BenchmarkLike(b *testing.B) {
	documents := randomDocuments(10000)
	asked := rand.New(rand.NewPCG(3, 4)).Perm(len(documents))[:100]
	for b.Loop() {
		if _, err := New(documents).Like(20, asked...); err != nil {
			b.Fatal(err)
		}
	}
}
