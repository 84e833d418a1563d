package possible

import (
	"iter"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// matcher finds the forms of any number of names in one pass over a text.
type matcher struct {
	// byStart holds the forms by their first byte, in lower case.
	byStart [256][]form
}

// match is one place where a form stands.
type match struct {
	*form
	// spelled is the form itself, and identifier the whole word that holds it.
	spelled, identifier fact.Span
}

func newMatcher(names []Name) *matcher {
	m := &matcher{}
	for i := range names {
		for _, f := range formsOf(&names[i]) {
			start := lower(f.text[0])
			m.byStart[start] = append(m.byStart[start], f)
		}
	}
	return m
}

// in yields the matches in a text, in order.
func (m *matcher) in(text string) iter.Seq[match] {
	return func(yield func(match) bool) {
		for at := range len(text) {
			forms := m.byStart[lower(text[at])]
			if len(forms) == 0 || !isWordEdge(text, at) {
				continue
			}
			for i := range forms {
				if found, ok := forms[i].matchAt(text, at); ok && !yield(found) {
					return
				}
			}
		}
	}
}

func (f *form) matchAt(text string, start int) (match, bool) {
	end, ok := spells(text, start, f.text)
	if !ok || !isWordEdge(text, end) {
		return match{}, false
	}
	if f.after != "" && (start == 0 || strings.IndexByte(f.after, text[start-1]) < 0) {
		return match{}, false
	}
	found := match{form: f, spelled: fact.Span{Start: start, End: end}}
	found.identifier = identifierAround(text, found.spelled)
	return found, isDerived(text[found.identifier.Start:start], text[end:found.identifier.End])
}

// spells tells whether a name's letters stand at an offset, and where they end. Case does not count, nor do "_" and
// "-", since ids of tables and columns are in lower case and no longer show where their words part.
func spells(text string, at int, name string) (end int, ok bool) {
	const longestGap = 3
	for i := 0; i < len(name); i, at = i+1, at+1 {
		gapStart := i
		for !isAlphanumeric(name[i]) {
			i++
		}
		gap := name[gapStart:i]
		for skipped := 0; i > 0 && at < len(text) && skipped < longestGap && fitsGap(text[at], gap); skipped++ {
			at++
		}
		if at == len(text) || lower(text[at]) != lower(name[i]) {
			return 0, false
		}
	}
	return at, true
}

// fitsGap tells whether a character may stand between two letters that a name parts by gap, or not at all.
func fitsGap(c byte, gap string) bool {
	if c == '_' || c == '-' {
		return true
	}
	return gap != "" && (strings.IndexByte(gap, c) >= 0 ||
		strings.IndexByte(qualifiers, c) >= 0 && strings.ContainsAny(gap, qualifiers))
}

// isWordEdge tells whether a word starts or ends at an offset, within an identifier too: get|HTTP|Server.
func isWordEdge(text string, at int) bool {
	if at == 0 || at == len(text) {
		return true
	}
	before, here := text[at-1], text[at]
	if !isAlphanumeric(before) || !isAlphanumeric(here) || (before < 0x80) != (here < 0x80) {
		return true
	}
	endsAcronym := at+1 < len(text) && 'a' <= text[at+1] && text[at+1] <= 'z'
	return isUpper(here) && (!isUpper(before) || endsAcronym)
}

// identifierAround widens a span to its identifier. Two underscores end one: owner__team_name__in has three names.
func identifierAround(text string, span fact.Span) fact.Span {
	// A longer word is encoded data, and walking it from each match would be quadratic.
	const longest = 100
	continues := func(at, step int) bool {
		if at < 0 || at >= len(text) || text[at] >= 0x80 {
			return false
		}
		next := at + step
		joinsWords := text[at] == '_' && next >= 0 && next < len(text) && isAlphanumeric(text[next])
		return isAlphanumeric(text[at]) || joinsWords
	}
	wide := span
	for span.Start-wide.Start < longest && continues(wide.Start-1, -1) {
		wide.Start--
	}
	for wide.End-span.End < longest && continues(wide.End, 1) {
		wide.End++
	}
	return wide
}

func isUpper(c byte) bool { return c-'A' < 26 }

func lower(c byte) byte {
	if isUpper(c) {
		return c | 0x20
	}
	return c
}

// isAlphanumeric counts each byte of a character beyond ASCII as a letter.
func isAlphanumeric(c byte) bool { return c != '_' && lex.IsWordByte(c) }
