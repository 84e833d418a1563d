package near

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// genericWords end so many names that two which share only these have nothing in common.
const genericWords = "id ids url uri key token secret host port addr name at is count type user password api app"

// Respelled returns the only candidate that may be a name after a rename, or "": it differs by a slip, or at least
// half of the longer one's words are in both.
func Respelled(name string, candidates []string) string {
	own := wordsOf(name)
	alike := slices.DeleteFunc(slices.Clone(candidates), func(candidate string) bool {
		words, shared, isSpecific := wordsOf(candidate), 0, false
		for _, word := range words {
			if slices.Contains(own, word) {
				shared, isSpecific = shared+1, isSpecific || !lex.Among(word, genericWords)
			}
		}
		isSlip := len(name) > 4 && len(name)+len(candidate) < longest &&
			Distance(strings.ToLower(name), strings.ToLower(candidate)) <= 1
		return !isSlip && (!isSpecific || 2*shared < max(len(own), len(words)))
	})
	if len(alike) != 1 {
		return ""
	}
	return alike[0]
}

func wordsOf(name string) (words []string) {
	for _, word := range casing.Words(name) {
		words = append(words, strings.ToLower(word))
	}
	return words
}
