// Package inflect gives the plural and the singular of an English noun, by the rules that Rails and its kin use.
package inflect

import (
	"strings"
	"sync"

	"github.com/jinzhu/inflection"
)

// Plural and Singular remember their answers, since each tries some hundred patterns, and the same few words are
// asked about all through a scan.
var Plural, Singular = remembering(inflection.Plural), remembering(inflection.Singular)

func remembering(inflect func(string) string) func(string) string {
	var known sync.Map
	return func(word string) string {
		answer, isKnown := known.Load(word)
		if !isKnown {
			// A word is a part of its file's text, which is not to be kept alive.
			word = strings.Clone(word)
			answer, _ = known.LoadOrStore(word, inflect(word))
		}
		return answer.(string)
	}
}
