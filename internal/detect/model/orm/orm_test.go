package orm

import (
	"slices"
	"testing"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/model"
)

func TestEachLibraryHasItsRows(t *testing.T) {
	for _, library := range All() {
		for _, file := range library.Rows {
			if rows, err := catalog.ModelRows(file); err != nil || len(rows) == 0 {
				t.Errorf("%s: %d rows, %v", file, len(rows), err)
			}
		}
	}
}

func TestMentionsAreLongEnough(t *testing.T) {
	for _, library := range All() {
		for _, word := range library.Mentions {
			if len(word) < model.ShortestMention {
				t.Errorf("%q is too short to be searched for", word)
			}
		}
	}
}

func TestDerivedQuery(t *testing.T) {
	known, paths := derivedQuery("findTop3ByOwnerNameOrAgeLessThanOrderByBornDesc")
	if want := []string{"owner_name", "age_less_than_order", "born"}; known != "count" || !slices.Equal(paths, want) {
		t.Errorf("got %q %q, want the paths %q", known, paths, want)
	}
	if known, _ := derivedQuery("sortByName"); known != "" {
		t.Errorf("sortByName is taken for %q", known)
	}
}

func TestSpringSnake(t *testing.T) {
	for name, want := range map[string]string{"dueDate": "due_Date", "homeURL": "homeURL"} {
		if got := springSnake(name); got != want {
			t.Errorf("springSnake(%q) = %q, want %q", name, got, want)
		}
	}
}
