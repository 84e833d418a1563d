// Package lex holds the small tests of bytes and words that many packages need.
package lex

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// IsWordByte tells whether c may be part of an identifier: a letter, a digit, "_" or anything beyond ASCII.
func IsWordByte(c byte) bool { return c >= utf8.RuneSelf || IsASCIIWordByte(c) }

// IsASCIIWordByte is IsWordByte for prose, where a word may stand right beside a curly quote or a Chinese character.
func IsASCIIWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// ContainsAny tells whether text contains one of the parts.
func ContainsAny(text string, parts ...string) bool {
	// Mostly the text is one word, which lacks the first or the last letter of nearly every part.
	const longestWord = 32
	letters := ^uint64(0)
	if len(text) <= longestWord {
		letters = 0
		for i := range len(text) {
			letters |= bitOf(text[i])
		}
	}
	for _, part := range parts {
		if part == "" || (bitOf(part[0])|bitOf(part[len(part)-1]))&^letters == 0 && strings.Contains(text, part) {
			return true
		}
	}
	return false
}

func bitOf(c byte) uint64 { return 1 << (c % 64) }

// StartsWith tells whether text has one of the prefixes.
func StartsWith(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// EndsWith tells whether text has one of the suffixes.
func EndsWith(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

// Without returns text without any of the characters.
func Without(text, characters string) string {
	return strings.Map(func(c rune) rune {
		if strings.ContainsRune(characters, c) {
			return -1
		}
		return c
	}, text)
}

// Among tells whether name is one of the words of a list that white space separates.
func Among(name, list string) bool {
	isBound := func(i int) bool { return i < 0 || i == len(list) || list[i] <= ' ' }
	for from := 0; name != ""; {
		i := strings.Index(list[from:], name)
		if i < 0 {
			return false
		}
		if from += i; isBound(from-1) && isBound(from+len(name)) {
			return !strings.ContainsAny(name, " \t\n")
		}
		from++
	}
	return false
}
