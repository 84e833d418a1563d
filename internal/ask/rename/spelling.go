package rename

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// qualifiers part a path or a dotted name. Languages trade one for another: orders/row, orders.row, Orders::Row.
const qualifiers = `./:\#`

func isQualifier(r rune) bool { return strings.ContainsRune(qualifiers, r) }

// change is the run of parts in which two names differ. A site that spells only the end of a name, or spells it with
// other qualifiers, still has that run.
type change struct {
	from, to string
	// after is what follows the run in both names.
	after string
	// isExact is set where another casing is another name, as in a path.
	isExact bool
}

func newChange(from, to string, isExact bool) change {
	c := change{from: from, to: to, isExact: isExact}
	for {
		a, b := strings.IndexAny(c.from, qualifiers), strings.IndexAny(c.to, qualifiers)
		if a < 0 || b < 0 || c.from[:a+1] != c.to[:b+1] {
			break
		}
		c.from, c.to = c.from[a+1:], c.to[b+1:]
	}
	for {
		a, b := strings.LastIndexAny(c.from, qualifiers), strings.LastIndexAny(c.to, qualifiers)
		if a <= 0 || b <= 0 || c.from[a:] != c.to[b:] {
			break
		}
		c.from, c.to, c.after = c.from[:a], c.to[:b], c.from[a:]+c.after
	}
	// A partial's file starts with an underscore, which its uses leave out.
	if strings.HasPrefix(c.from, "_") && strings.HasPrefix(c.to, "_") {
		c.from, c.to = c.from[1:], c.to[1:]
	}
	return c
}

// withoutKeySuffix returns the change of the association behind a foreign key: owner for owner_id.
func (c change) withoutKeySuffix() (change, bool) {
	stem := func(name string) (string, bool) {
		words := casing.Words(name)
		isKey := len(words) > 1 && strings.EqualFold(words[len(words)-1], "id")
		return strings.TrimRight(name[:max(len(name)-len("id"), 0)], "_"), isKey
	}
	from, wasKey := stem(c.from)
	to, isKey := stem(c.to)
	return change{from: from, to: to}, wasKey && isKey
}

// keepsParts tells whether the new run has as many parts as the old one.
func (c change) keepsParts() bool {
	return len(strings.FieldsFunc(c.from, isQualifier)) == len(strings.FieldsFunc(c.to, isQualifier))
}

// find returns where a text spells the run. Of several places, it is the one that the rest of the name follows.
func (c change) find(text string) (fact.Span, bool) {
	spans := c.spansIn(text)
	if len(spans) == 0 {
		return fact.Span{}, false
	}
	return spans[max(len(spans)-1-len(c.spansIn(c.after)), 0)], true
}

func (c change) spansIn(text string) (spans []fact.Span) {
	want := c.fold(c.from)
	for start := 0; start < len(text); start++ {
		if !c.isBoundary(text, start) || c.fold(text[start:start+1]) == "" && text[start] != c.from[0] {
			continue
		}
		for end := start + 1; end <= min(len(text), start+2*len(c.from)); end++ {
			if c.isBoundary(text, end) && c.fold(text[start:end]) == want {
				spans, start = append(spans, fact.Span{Start: start, End: end}), end-1
				break
			}
		}
	}
	return spans
}

func (c change) fold(text string) string {
	text = strings.Join(strings.FieldsFunc(text, isQualifier), ".")
	if c.isExact {
		return text
	}
	return catalog.FoldedSpelling.Key(text)
}

// isBoundary tells whether a word starts or ends at an offset. An exact name must be a whole part.
func (c change) isBoundary(text string, at int) bool {
	if at == 0 || at == len(text) {
		return true
	}
	before, after := text[at-1], text[at]
	if c.isExact {
		isPartial := before == '_' && (at == 1 || text[at-2] == '/')
		return isPartial || !isNameByte(before) || !isNameByte(after)
	}
	isGap := func(b byte) bool { return b == '_' || !lex.IsWordByte(b) && b < 0x80 }
	isUpper := func(at int) bool { return at < len(text) && unicode.IsUpper(rune(text[at])) }
	endsCapitals := at+1 < len(text) && unicode.IsLower(rune(text[at+1]))
	return isGap(before) || isGap(after) || isUpper(at) && (!isUpper(at-1) || endsCapitals)
}

func isNameByte(b byte) bool { return lex.IsWordByte(b) || b == '-' || b >= 0x80 }

// respell returns the new run in the casing that the old one has at a span of a text. One word in lower case shows no
// casing, so it takes that of the name that it is a part of, else plainStyle, which may be empty.
func (c change) respell(text string, at fact.Span, plainStyle string) string {
	spelled, rest := text[at.Start:at.End], text[at.End:]
	isLower := spelled == strings.ToLower(spelled)
	isPlainWord := isLower && !strings.ContainsAny(spelled, "_-") && len(casing.Words(c.from)) == 1
	switch {
	case strings.ContainsFunc(c.from+c.to, isQualifier):
		return withQualifiersOf(spelled, c.to)
	case c.isExact:
		return c.to
	case isPlainWord && rest != "" && unicode.IsUpper(rune(rest[0])):
		return casing.Like("camelCase", c.to)
	case isPlainWord && plainStyle != "":
		return casing.Like(plainStyle, c.to)
	case spelled == c.from:
		return c.to
	case isLower && !isPlainWord && !strings.ContainsAny(spelled, "_-"):
		return strings.Join(casing.LowerWords(c.to), "")
	}
	return keepingInitialisms(casing.Like(styleOf(spelled), c.to), spelled)
}

// styleOf names a spelling's casing, as casing.Like takes it.
func styleOf(spelled string) string {
	switch {
	case spelled == strings.ToUpper(spelled) && len(spelled) > 1:
		return "SCREAMING_SNAKE_CASE"
	case strings.Contains(spelled, "-"):
		return "kebab-case"
	case strings.Contains(spelled, "_") || spelled == strings.ToLower(spelled):
		return "snake_case"
	case unicode.IsUpper(rune(spelled[0])):
		return "PascalCase"
	}
	return "camelCase"
}

// keepingInitialisms writes OwnerID in place of OwnerId, where the old name was UserID.
func keepingInitialisms(name, old string) string {
	if strings.ContainsAny(name, "_-") {
		return name
	}
	words, before := casing.Words(name), casing.Words(old)
	for i, word := range words {
		if upper := strings.ToUpper(word); unicode.IsUpper(rune(word[0])) && slices.Contains(before, upper) {
			words[i] = upper
		}
	}
	return strings.Join(words, "")
}

// withQualifiersOf joins a name's parts as a spelling does, if that joins its own in one way.
func withQualifiersOf(spelled, name string) string {
	joints := func(text string) []string {
		return slices.Compact(strings.FieldsFunc(text, func(r rune) bool { return !isQualifier(r) }))
	}
	if theirs, own := joints(spelled), joints(name); len(theirs) == 1 && len(own) == 1 {
		return strings.ReplaceAll(name, own[0], cmp.Or(theirs[0], own[0]))
	}
	return name
}
