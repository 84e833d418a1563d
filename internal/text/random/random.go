// Package random tells text that a generator made from text that a person wrote.
package random

import "strings"

// Shortest is the length from which a value can be told from words.
const Shortest = 16

// Is tells whether a value is too unlike words to be anything but generated. It misses the generated values that
// happen to be pronounceable.
func Is(text string) bool {
	c, ok := measure(text)
	if !ok {
		return false
	}
	letters := c.lower + c.upper
	if strings.Trim(text, "0123456789abcdefABCDEF-") == "" {
		return c.digits > 0 && letters > 0
	}
	mixedCase := c.lower > 0 && c.upper >= 4
	return (c.digits > 0 || mixedCase) && letters >= 6 && c.spoken*100 < (letters+c.digits)*55
}

// Likely is Is, and also takes a value whose digits are strewn among its letters as they are in no name.
func Likely(text string) bool {
	c, ok := measure(text)
	return ok && (c.innerNumbers >= 3 || Is(text))
}

// counts describes a value in bytes, but for innerNumbers, which counts the numbers that stand between two letters.
type counts struct{ lower, upper, digits, spoken, innerNumbers int }

// measure returns false for a value that is short, holds a space, or counts up as samples do.
func measure(text string) (c counts, ok bool) {
	if len(text) < Shortest || strings.Contains(strings.ToLower(text), "abcdefg") || strings.Contains(text, "1234567") {
		return c, false
	}
	for i := range len(text) {
		switch char := text[i]; {
		case char <= ' ' || char > '~':
			return c, false
		case isLower(char):
			c.lower++
		case isUpper(char):
			c.upper++
		case isDigit(char):
			c.digits++
		}
	}
	for start := 0; start < len(text); {
		end := WordEnd(text, start)
		if isSpoken(text[start:end]) {
			c.spoken += end - start
		}
		if isDigit(text[start]) && start > 0 && end < len(text) && isLetter(text[start-1]) && isLetter(text[end]) {
			c.innerNumbers++
		}
		start = end
	}
	return c, true
}

// WordEnd returns the end of the number, word, WORD or other character that starts at an offset.
func WordEnd(text string, start int) int {
	i := start + 1
	class := isLower
	switch first := text[start]; {
	case isDigit(first):
		class = isDigit
	case isUpper(first) && i < len(text) && isUpper(text[i]):
		for i < len(text) && isUpper(text[i]) && (i+1 == len(text) || !isLower(text[i+1])) {
			i++
		}
		return i
	case !isLetter(first):
		return i
	}
	for i < len(text) && class(text[i]) {
		i++
	}
	return i
}

// isSpoken tells whether letters could be a word.
func isSpoken(word string) bool {
	vowels, consonants := 0, 0
	for i := range len(word) {
		if consonants++; strings.IndexByte("aeiouy", word[i]|0x20) >= 0 {
			vowels, consonants = vowels+1, 0
		}
		if consonants > 4 {
			return false
		}
	}
	return len(word) >= 3 && vowels*5 >= len(word) && !isDigit(word[0])
}

func isLower(c byte) bool  { return c >= 'a' && c <= 'z' }
func isUpper(c byte) bool  { return c >= 'A' && c <= 'Z' }
func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isLetter(c byte) bool { return isLower(c) || isUpper(c) }
