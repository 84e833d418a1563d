package lookup

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/resource"
)

// Names is a sorted list, in which a pattern is held only against the names that start as it does.
type Names []string

// NamesOf returns the keys of a map.
func NamesOf[T any](byName map[string]T) Names { return slices.Sorted(maps.Keys(byName)) }

// Fitting yields the names that fit a pattern with holes.
func (n Names) Fitting(pattern string) iter.Seq[string] {
	pieces := strings.Split(pattern, resource.Hole)
	start, end := pieces[0], pieces[len(pieces)-1]
	first, _ := slices.BinarySearch(n, start)
	return func(yield func(string) bool) {
		for _, name := range n[first:] {
			if !strings.HasPrefix(name, start) {
				return
			}
			if strings.HasSuffix(name, end) && resource.Fits(pattern, name) && !yield(name) {
				return
			}
		}
	}
}

// Has tells whether a name is in the list.
func (n Names) Has(name string) bool {
	_, found := slices.BinarySearch(n, name)
	return found
}

// AnyStartsWith tells whether a name in the list starts with some text.
func (n Names) AnyStartsWith(start string) bool {
	i, _ := slices.BinarySearch(n, start)
	return i < len(n) && strings.HasPrefix(n[i], start)
}
