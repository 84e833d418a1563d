// Package naming holds the ways in which libraries derive the name of a table or column from one in the code.
package naming

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// UnderscoreEach starts a word at every capital: "APIKey" is "a_p_i_key".
func UnderscoreEach(name string) string {
	var out strings.Builder
	for i, c := range name {
		if i > 0 && unicode.IsUpper(c) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(c))
	}
	return out.String()
}

// Camel writes "food_parcel" as "FoodParcel".
func Camel(name string) string {
	var out strings.Builder
	for word := range strings.SplitSeq(name, "_") {
		if word != "" {
			out.WriteString(strings.ToUpper(word[:1]) + word[1:])
		}
	}
	return out.String()
}

// WithoutGaps returns a name in lower case and without underscores, so that its casings compare equal.
func WithoutGaps(name string) string { return strings.ReplaceAll(strings.ToLower(name), "_", "") }

func LowerFirst(name string) string {
	if !IsCapitalised(name) {
		return name
	}
	return strings.ToLower(name[:1]) + name[1:]
}

// Plurals lists the plurals that libraries give a word. They differ on the irregular ones.
func Plurals(word string) []string {
	return []string{inflect.Plural(word), word + "s", word + "es", word}
}

// Cases lists a name as written and in snake case, with the one that is in force first.
func Cases(name string, snakeFirst bool) []string {
	if snakeFirst {
		return []string{casing.Snake(name), name}
	}
	return []string{name, casing.Snake(name)}
}

// LastWord returns the end of a qualified name, in any language's spelling.
func LastWord(name string) string { return name[strings.LastIndexAny(name, `.:\`)+1:] }

// PathSize counts the bytes of the dotted name that starts text.
func PathSize(text string) int {
	size := 0
	for size < len(text) && (lex.IsWordByte(text[size]) || text[size] == '.') {
		size++
	}
	return size
}

// IsCapitalised tells whether a name starts with a capital, or with any letter beyond ASCII.
func IsCapitalised(name string) bool {
	return name != "" && ('A' <= name[0] && name[0] <= 'Z' || name[0] >= utf8.RuneSelf)
}

// Set makes a set of the words of a list.
func Set(list string) map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		words[word] = true
	}
	return words
}

func IsPlural(word string) bool { return inflect.Singular(word) != word }
