// Package page lays out Markdown for a model's context: within a budget of tokens, and with all text from elsewhere
// inside a tag that it cannot close.
package page

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"
)

// DefaultBudget is the size of a report in tokens, unless the user sets another.
const DefaultBudget = 4000

// Tokens estimates a text's tokens as one for 3.5 bytes, since paths and code split finer than prose.
func Tokens(text string) int { return (2*len(text) + 6) / 7 }

// Section is a heading with lines, any of which may be cut.
type Section struct {
	// Heading is shown above the lines that are kept. A section without lines is always shown.
	Heading string
	// Source, when set, names where the lines come from, and puts them in an untrusted-data tag.
	Source string
	// Before and After stand around the lines: a table's head, a code fence.
	Before, After string
	Lines         []Line
}

// Line is one entry of a section.
type Line struct {
	Text string
	// Noun is what the note of cuts counts it as, in the plural.
	Noun string
	// Rank orders the cuts over the whole page: the highest goes first.
	Rank float64
}

// Fixed returns a section that is never cut.
func Fixed(text string) Section { return Section{Heading: text} }

// Add appends a line.
func (s *Section) Add(rank float64, noun, text string) {
	s.Lines = append(s.Lines, Line{text, noun, rank})
}

// Fit writes as much of the sections as the budget holds. The note of what was cut follows the section at noteAfter.
func Fit(sections []Section, noteAfter, budget int) (string, error) {
	var order []*Line
	for _, s := range sections {
		for i := range s.Lines {
			order = append(order, &s.Lines[i])
		}
	}
	slices.SortStableFunc(order, func(a, b *Line) int { return cmp.Compare(a.Rank, b.Rank) })
	var text string
	for _, note := range []func([]*Line) string{detailedNote, shortNote} {
		without := func(cuts int) string {
			return write(sections, order[len(order)-cuts:], noteAfter, note)
		}
		if text = without(0); Tokens(text) <= budget {
			return text, nil
		}
		cuts := sort.Search(len(order), func(cuts int) bool { return Tokens(without(cuts)) <= budget })
		if text = without(cuts); Tokens(text) <= budget {
			return text, nil
		}
	}
	return "", fmt.Errorf("a budget of %d tokens is too small for this report; give --budget %d or more", budget,
		Tokens(text))
}

func write(sections []Section, cuts []*Line, noteAfter int, note func([]*Line) string) string {
	isCut := make(map[*Line]bool, len(cuts))
	for _, line := range cuts {
		isCut[line] = true
	}
	var parts []string
	for i, s := range sections {
		var kept []string
		for j := range s.Lines {
			if !isCut[&s.Lines[j]] {
				kept = append(kept, s.Lines[j].Text)
			}
		}
		if s.Heading != "" && (len(kept) > 0 || len(s.Lines) == 0) {
			parts = append(parts, s.Heading)
		}
		if body := s.Before + strings.Join(kept, "\n") + s.After; len(kept) > 0 && s.Source != "" {
			parts = append(parts, Untrusted(s.Source, body))
		} else if len(kept) > 0 {
			parts = append(parts, body)
		}
		if i == noteAfter && len(cuts) > 0 {
			parts = append(parts, note(cuts))
		}
	}
	return strings.Join(parts, "\n\n") + "\n"
}

func detailedNote(cuts []*Line) string {
	var nouns []string
	counts := map[string]int{}
	for _, line := range cuts {
		if counts[line.Noun]++; counts[line.Noun] == 1 {
			nouns = append(nouns, line.Noun)
		}
	}
	for i, noun := range nouns {
		nouns[i] = fmt.Sprintf("%s (%d)", noun, counts[noun])
	}
	return "Cut to fit the budget: " + strings.Join(nouns, ", ") +
		". Raise --budget, or use --format json, for the rest."
}

func shortNote(cuts []*Line) string {
	return fmt.Sprintf("Cut to fit the budget: %d entries.", len(cuts))
}
