package near

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/text/casing"
)

// Respelled returns the only candidate that may be a name after a rename, or "": it differs by a slip, or at least
// half of the longer one's words are in both.
func Respelled(name string, candidates []string) string {
	own := wordsOf(name)
	alike := slices.DeleteFunc(slices.Clone(candidates), func(candidate string) bool {
		words, shared := wordsOf(candidate), 0
		for _, word := range words {
			if slices.Contains(own, word) {
				shared++
			}
		}
		isSlip := len(name) > 4 && len(name)+len(candidate) < longest && Distance(strings.ToLower(name), strings.ToLower(candidate)) <= 1
		return !isSlip && (shared == 0 || 2*shared < max(len(own), len(words)))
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
