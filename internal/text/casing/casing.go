// Package casing respells identifiers as libraries do when they derive a name from one.
package casing

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Words splits an identifier at separators and changes of case: "HTTPServer_id" is HTTP, Server, id.
func Words(name string) []string {
	var words []string
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for part := range strings.FieldsFuncSeq(name, isSeparator) {
		start := 0
		for i := range part {
			if i > 0 && startsWord(part, i) {
				words, start = append(words, part[start:i]), i
			}
		}
		words = append(words, part[start:])
	}
	return words
}

// startsWord tells whether the letter at an offset above 0 is a capital that starts a word. A run of capitals is one
// word, and so is its plural: "IDs".
func startsWord(name string, i int) bool {
	letter, size := utf8.DecodeRuneInString(name[i:])
	if !unicode.IsUpper(letter) {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(name[:i])
	after, _ := utf8.DecodeRuneInString(name[i+size:])
	return !unicode.IsUpper(before) || unicode.IsLower(after) && name[i+size:] != "s"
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
	out.Grow(len(name))
	for i, c := range name {
		if i > 0 && name[i-1] != '_' && startsWord(name, i) {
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
