package near

import (
	"slices"
	"strings"
	"unicode"
)

const (
	// fewNames is how many names can all be compared with each misspelt one.
	fewNames = 256
	// commonWord is how many names may share a word before that word stops pointing to any of them.
	commonWord = 64
)

// Index narrows a long list of names down to the few that are worth comparing with a misspelt one. It is safe for
// concurrent use.
type Index struct {
	names []string
	// byVariant holds the positions of the names that have a word, whole or with one character left out.
	byVariant map[string][]int
}

// NewIndex indexes the names.
func NewIndex(names []string) *Index {
	x := &Index{names: names}
	if len(names) <= fewNames {
		return x
	}
	x.byVariant = map[string][]int{}
	for i, name := range names {
		for _, variant := range variants(name) {
			if known := x.byVariant[variant]; len(known) <= commonWord && !slices.Contains(known, i) {
				x.byVariant[variant] = append(known, i)
			}
		}
	}
	return x
}

// Candidates returns all names of a short list. Of a long one, it returns those that share an uncommon word with
// name, give or take one edit.
func (x *Index) Candidates(name string) []string {
	if x.byVariant == nil {
		return x.names
	}
	var positions []int
	for _, variant := range variants(name) {
		if known := x.byVariant[variant]; len(known) <= commonWord {
			positions = append(positions, known...)
		}
	}
	slices.Sort(positions)
	var candidates []string
	for _, i := range slices.Compact(positions) {
		candidates = append(candidates, x.names[i])
	}
	return candidates
}

// variants returns each word of a name in lower case, whole and with each of its characters left out. Two words that
// are one edit apart share a variant.
func variants(name string) []string {
	if len(name) > longest {
		return nil
	}
	var all []string
	isSeparator := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(name), isSeparator) {
		all = append(all, word)
		for at, c := range word {
			all = append(all, word[:at]+word[at+len(string(c)):])
		}
	}
	return all
}
