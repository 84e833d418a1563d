package engine

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
)

func TestDistinctSitesAreSortedWithoutRepeats(t *testing.T) {
	files := []*fact.File{nil, {Path: "b.py"}, {Path: "a.py"}}
	site := rapid.Custom(func(t *rapid.T) resource.Site {
		file, offset := rapid.SampledFrom(files).Draw(t, "file"), rapid.IntRange(0, 9).Draw(t, "offset")
		return resource.Site{At: fact.Place{File: file, Offset: offset}}
	})
	rapid.Check(t, func(t *rapid.T) {
		sites := rapid.SliceOf(site).Draw(t, "sites")
		want := slices.DeleteFunc(slices.Clone(sites), func(s resource.Site) bool { return s.At.File == nil })
		slices.SortFunc(want, func(a, b resource.Site) int { return a.At.Compare(b.At) })
		if got, want := distinct(sites), slices.Compact(want); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}
