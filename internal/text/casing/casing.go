// Package casing respells identifiers as libraries do when they derive a name from one.
package casing

import (
	"strings"
	"unicode"
)

// Words splits an identifier at separators and changes of case: "HTTPServer_id" is HTTP, Server, id.
func Words(name string) []string {
	var words []string
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for _, part := range strings.FieldsFunc(name, isSeparator) {
		runes, start := []rune(part), 0
		for i := 1; i < len(runes); i++ {
			if startsWord(runes, i) {
				words, start = append(words, string(runes[start:i])), i
			}
		}
		words = append(words, string(runes[start:]))
	}
	return words
}

// startsWord tells whether the letter at an index above 0 is a capital that starts a word. A run of capitals is one
// word, and so is its plural: "IDs".
func startsWord(letters []rune, i int) bool {
	endsRun := i+1 < len(letters) && unicode.IsLower(letters[i+1]) && string(letters[i+1:]) != "s"
	return unicode.IsUpper(letters[i]) && (!unicode.IsUpper(letters[i-1]) || endsRun)
}

// LowerWords returns the Words of a name in lower case.
func LowerWords(name string) []string {
	words := Words(name)
	for i, word := range words {
		words[i] = strings.ToLower(word)
	}
	return words
}

// Snake returns name in snake case: "UserID" is "user_id". It keeps all that is no letter, as libraries do: "_rev".
func Snake(name string) string {
	var out strings.Builder
	letters := []rune(name)
	for i, c := range letters {
		if i > 0 && letters[i-1] != '_' && startsWord(letters, i) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(c))
	}
	return out.String()
}

// Like respells name in a style that is named by its own example: "camelCase", "kebab-case", "SCREAMING_SNAKE_CASE".
func Like(style, name string) string {
	switch style {
	case "lowercase":
		return strings.ToLower(name)
	case "UPPERCASE":
		return strings.ToUpper(name)
	case "camelCase", "PascalCase":
		words := Words(name)
		for i, word := range words {
			runes := []rune(strings.ToLower(word))
			if i > 0 || style == "PascalCase" {
				runes[0] = unicode.ToUpper(runes[0])
			}
			words[i] = string(runes)
		}
		return strings.Join(words, "")
	}
	spelled := strings.Join(LowerWords(name), "_")
	if strings.Contains(style, "-") {
		spelled = strings.ReplaceAll(spelled, "_", "-")
	}
	if strings.HasPrefix(style, "SCREAMING") {
		spelled = strings.ToUpper(spelled)
	}
	return spelled
}
