package resolve

import (
	"reflect"
	"testing"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

func TestOnlyResultsWithoutValuesGiveUpTheirMemory(t *testing.T) {
	type chain struct {
		Next *chain
		At   fact.Place
	}
	for _, c := range []struct {
		result any
		want   bool
	}{
		{links{}, false},
		{map[fact.Node][]chain{}, false},
		{[]Entry{}, true},
		{map[*Frame]bool{}, true},
		{struct{ *Evaluator }{}, true},
		{struct{ later func() string }{}, true},
		{[]any{}, true},
	} {
		if got := mayHoldValues(reflect.TypeOf(c.result), map[reflect.Type]bool{}); got != c.want {
			t.Errorf("%T may hold values: got %v, want %v", c.result, got, c.want)
		}
	}
}

func TestSlabGivesZeroedItemsThatStayInPlace(t *testing.T) {
	var s slab[int]
	for range 2 {
		var items []*int
		for i := range chunkSize*maxChunks + 3 {
			item := s.next()
			if *item != 0 {
				t.Fatalf("item %d starts as %d", i, *item)
			}
			*item, items = i+1, append(items, item)
		}
		for i, item := range items {
			if *item != i+1 {
				t.Fatalf("item %d was overwritten with %d", i, *item)
			}
		}
		s.reset()
	}
}
