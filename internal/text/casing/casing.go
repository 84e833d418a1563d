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
			endsAcronym := i+1 < len(runes) && unicode.IsLower(runes[i+1])
			if unicode.IsUpper(runes[i]) && (!unicode.IsUpper(runes[i-1]) || endsAcronym) {
				words, start = append(words, string(runes[start:i])), i
			}
		}
		words = append(words, string(runes[start:]))
	}
	return words
}

// Snake returns name in snake_case.
func Snake(name string) string { return strings.ToLower(strings.Join(Words(name), "_")) }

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
	spelled := Snake(name)
	if strings.Contains(style, "-") {
		spelled = strings.ReplaceAll(spelled, "_", "-")
	}
	if strings.HasPrefix(style, "SCREAMING") {
		spelled = strings.ToUpper(spelled)
	}
	return spelled
}
