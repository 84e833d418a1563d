package near

import (
	"fmt"
	"slices"
	"testing"
)

func TestIndex(t *testing.T) {
	var names []string
	for i := range 4000 {
		names = append(names, fmt.Sprintf("shop.shelf%d.title", i))
	}
	index := NewIndex(names)
	for misspelt, meant := range map[string]string{
		"shop.shalf123.title":  "shop.shelf123.title",
		"shop.sehlf7.title":    "shop.shelf7.title",
		"shop.shelf3999.label": "shop.shelf3999.title",
	} {
		candidates := index.Candidates(misspelt)
		if !slices.Contains(candidates, meant) || len(candidates) > fewNames {
			t.Errorf("%s has %d candidates; want a few, with %s", misspelt, len(candidates), meant)
		}
	}
	if few := names[:3]; !slices.Equal(NewIndex(few).Candidates("other"), few) {
		t.Error("a short list must be compared whole")
	}
}
