package possible

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
)

// form is one way to spell a name, in whatever casing.
type form struct {
	name *Name
	text string
	// distance says how far the form is from the name: whole, derived or partial.
	distance int
	// after holds the characters one of which must stand before it. If empty, any may.
	after string
}

// The distances of a form from its name.
const (
	whole   = 0
	derived = 2
	partial = 4
)

const (
	// qualifiers part a path or a dotted name. Languages trade one for another: orders/row, orders.row, Orders::Row.
	qualifiers = `./:\#`
	// namePositions stand before a word that is used as a name, and not as a part of a sentence.
	namePositions = qualifiers + "\"'`>"
)

// formsOf returns the forms of a name, the nearest first.
func formsOf(name *Name) []form {
	var forms []form
	add := func(text string, distance int, after string) {
		text = strings.TrimFunc(text, func(r rune) bool { return r < 0x80 && !isAlphanumeric(byte(r)) })
		isKnown := slices.ContainsFunc(forms, func(f form) bool { return strings.EqualFold(f.text, text) })
		if text != "" && !isKnown {
			forms = append(forms, form{name, text, distance, after})
		}
	}
	// addPart takes a piece of a longer name. One plain word, such as "index", counts only where names stand.
	addPart := func(text, after string) {
		if len(casing.Words(text)) > 1 {
			after = ""
		}
		add(text, partial, after)
	}
	switch kind, text := resource.Split(name.Resource); kind {
	case resource.Table, resource.Column:
		text = longestLiteral(resource.Bare(name.Resource))
		isCased := func(symbol string) bool { return symbol != text && strings.EqualFold(symbol, text) }
		if i := slices.IndexFunc(name.Symbols, isCased); i >= 0 && !strings.Contains(text, "_") {
			text = name.Symbols[i]
		}
		add(text, whole, "")
		if association, isKey := cutKeySuffix(text); isKey && kind == resource.Column {
			add(association, derived, "")
		} else {
			add(inflect.Singular(text), derived, "")
			add(inflect.Plural(text), derived, "")
		}
	case resource.Route:
		// Code puts a path together from bases and parameters, so its last literal segment is all that must stand.
		pieces := strings.FieldsFunc(strings.ReplaceAll(text, resource.Hole, "/"), func(r rune) bool {
			return r == '/'
		})
		if len(pieces) > 0 {
			add(longestLiteralWith(text, pieces[len(pieces)-1]), whole, "/")
			addPart(pieces[len(pieces)-1], "/")
		}
	case resource.Service:
		add(longestLiteral(text), whole, "")
	default:
		text = longestLiteral(text)
		if described := catalog.KindNamed(string(kind)); described != nil && described.InStrings && isPlainWord(text) {
			add(text, whole, "\"'`:")
			add(text+"_path", whole, "")
			add(text+"_url", whole, "")
		}
		add(text, whole, "")
		if isPath(kind, text) {
			addPart(path.Base(text), namePositions)
			text = withoutExtensions(text)
		}
		parts := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(qualifiers, r) })
		for i := range parts {
			if tail := strings.Join(parts[i:], "/"); i < len(parts)-1 {
				add(tail, derived, "")
			} else {
				addPart(tail, namePositions)
			}
		}
	}
	for _, symbol := range name.Symbols {
		add(symbol, whole, "")
	}
	slices.SortStableFunc(forms, func(a, b form) int { return a.distance - b.distance })
	return forms
}

func isPlainWord(name string) bool { return len(casing.Words(name)) == 1 }

// cutKeySuffix turns a foreign key into the association that models give it: added_by for added_by_id.
func cutKeySuffix(column string) (string, bool) {
	words := casing.Words(column)
	last := len(words) - 1
	if last < 1 || !slices.Contains([]string{"id", "uuid", "fk"}, strings.ToLower(words[last])) {
		return column, false
	}
	return strings.TrimSuffix(column, words[last]), true
}

func isPath(kind resource.Kind, name string) bool {
	described := catalog.KindNamed(string(kind))
	isSpelledAsPath := described != nil && described.Spelling == catalog.PathSpelling
	return isSpelledAsPath || kind == resource.File || strings.Contains(name, "/")
}

// withoutExtensions gives a file as engines and imports name it: orders/row for orders/_row.html.erb.
func withoutExtensions(file string) string {
	folder, name := path.Split(file)
	stem, _, _ := strings.Cut(name, ".")
	return folder + strings.TrimPrefix(cmp.Or(stem, name), "_")
}

// longestLiteral returns the piece of a name with holes that tells most.
func longestLiteral(name string) string { return longestLiteralWith(name, "") }

// longestLiteralWith is longestLiteral among the pieces that hold some text.
func longestLiteralWith(name, text string) (longest string) {
	for piece := range strings.SplitSeq(name, resource.Hole) {
		if len(piece) > len(longest) && strings.Contains(piece, text) {
			longest = piece
		}
	}
	return longest
}

// The words that libraries put before and after a name to make an accessor, a finder or a helper of it.
var (
	prefixes = wordSet(`get set is has had can with without where find add remove clear reset restore reload
		build create try use saved will save change to previous next old new mut`)
	suffixes = wordSet(`id ids changed change was will previously before last save type cast set attributes attribute
		display count exists in not is null eq neq gt gte lt lte like cont contains containing between after true false
		asc desc column field property path url total sum bucket mut`)
	joints = wordSet(`by and or order`)
)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// isDerived tells whether an identifier that holds a name between two other texts is made from that name, as
// getDoubleTap and double_tap_changed are, and is no name of its own, such as double_tap_archive.
func isDerived(before, after string) bool {
	first, last := casing.LowerWords(before), casing.LowerWords(after)
	if slices.Contains(first, "by") {
		// A derived query joins several names: findByOwnerAndDoubleTapOrderByName.
		if end := slices.IndexFunc(last, func(word string) bool { return joints[word] }); end >= 0 {
			last = last[:end]
		}
		return joints[first[len(first)-1]] && areAll(last, suffixes)
	}
	return areAll(first, prefixes) && areAll(last, suffixes)
}

func areAll(words []string, among map[string]bool) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !among[word] })
}
