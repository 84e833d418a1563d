// Package near finds the name that a misspelt one was meant to be.
package near

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// longest bounds the work: nobody misspells a name of more characters than this.
const longest = 200

// Name returns the candidate nearest to name, or "" when none is near enough to be a likely slip.
func Name(name string, candidates []string) string {
	if names := Names(name, candidates, 1); len(names) > 0 {
		return names[0]
	}
	return ""
}

// Names returns at most limit candidates that are near name, nearest first and then in alphabetical order.
// A candidate is near when, case aside, few edits lead to it or one of the two holds the other.
func Names(name string, candidates []string, limit int) []string {
	type match struct {
		name  string
		edits int
	}
	var matches []match
	folded := strings.ToLower(name)
	for _, candidate := range candidates {
		if edits, ok := measure(folded, strings.ToLower(candidate)); ok && candidate != name {
			matches = append(matches, match{candidate, edits})
		}
	}
	slices.SortFunc(matches, func(a, b match) int {
		return cmp.Or(cmp.Compare(a.edits, b.edits), cmp.Compare(a.name, b.name))
	})
	matches = slices.Compact(matches)
	var names []string
	for _, m := range matches[:min(limit, len(matches))] {
		names = append(names, m.name)
	}
	return names
}

func measure(a, b string) (edits int, ok bool) {
	if len(a) > len(b) {
		a, b = b, a
	}
	if len(b) > longest {
		return 0, false
	}
	extra := len(b) - len(a)
	if len(a) >= 3 && extra <= 3*len(a) && strings.Contains(b, a) {
		return extra, true
	}
	allowed := (len(b) + 1) / 3
	if extra > allowed {
		return 0, false
	}
	edits = Distance(a, b)
	return edits, edits <= allowed
}

// Distance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func Distance(a, b string) int {
	from, to := []rune(a), []rune(b)
	older, above, row := make([]int, len(to)+1), make([]int, len(to)+1), make([]int, len(to)+1)
	for j := range above {
		above[j] = j
	}
	for i := range from {
		row[0] = i + 1
		for j := range to {
			replace := above[j]
			if from[i] != to[j] {
				replace++
			}
			row[j+1] = min(replace, above[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && from[i] == to[j-1] && from[i-1] == to[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, above, row = above, row, older
	}
	return above[len(to)]
}

// Check returns nil when name is one of known. Otherwise its error offers the nearest name, or else lists them all.
// What says what the names are, in the singular.
func Check(what, name string, known []string) error {
	if slices.Contains(known, name) {
		return nil
	}
	if nearest := Name(name, known); nearest != "" {
		return fmt.Errorf("unknown %s %q; the nearest is %q", what, name, nearest)
	}
	return fmt.Errorf("unknown %s %q; use one of %s", what, name, strings.Join(known, ", "))
}
