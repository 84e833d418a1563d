package vector

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	porter "github.com/blevesearch/go-porterstemmer"

	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// maxIdentifier keeps hashes and encoded data out of the vocabulary.
const maxIdentifier = 64

// term is a word's number in a vocabulary.
type term int32

// vocabulary turns text into terms. Code repeats its identifiers, so each is split and stemmed only once.
type vocabulary struct {
	words       []string
	byWord      map[string]term
	identifiers map[string][]term
	stems       map[string]string
}

// newVocabulary makes room for the words that so many documents commonly have.
func newVocabulary(documents int) *vocabulary {
	return &vocabulary{
		byWord:      make(map[string]term, 3*documents),
		identifiers: make(map[string][]term, 3*documents),
		stems:       make(map[string]string, documents),
	}
}

func (v *vocabulary) term(word string) term {
	t, known := v.byWord[word]
	if !known {
		t = term(len(v.words))
		v.byWord[word], v.words = t, append(v.words, word)
	}
	return t
}

// wholeName returns a word that only a document of just this name has, however it is spelled; or "" for no name.
func wholeName(name string) string {
	letters := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
	if letters == "" {
		return ""
	}
	return "=" + letters
}

// terms returns the terms of an identifier, adding those that are new.
func (v *vocabulary) terms(identifier string) []term {
	terms, known := v.identifiers[identifier]
	if known {
		return terms
	}
	words := v.wordsOf(identifier, make([]string, 0, 8))
	terms = make([]term, len(words))
	for i, word := range words {
		terms[i] = v.term(word)
	}
	v.identifiers[identifier] = terms
	return terms
}

// wordsOf appends the stems of an identifier's parts, and then those stems joined, so that wine_barrels and
// WineBarrel match each other better than either matches "barrel of wine".
func (v *vocabulary) wordsOf(identifier string, words []string) []string {
	joined, count := make([]byte, 0, maxIdentifier), 0
	for part := range parts(identifier) {
		stem, known := v.stems[part]
		if !known {
			stem = porter.StemString(part)
			v.stems[part] = stem
		}
		joined, count = append(joined, stem...), count+1
		if len(part) > 1 && !isStopWord(part) {
			words = append(words, stem)
		}
	}
	if count > 1 {
		words = append(words, string(joined))
	}
	return words
}

// identifiers yields the runs of letters, digits and underscores that are neither numbers nor very long.
func identifiers(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := 0; at < len(text); at++ {
			start := at
			for at < len(text) && lex.IsWordByte(text[at]) {
				at++
			}
			if size := at - start; size > 1 && size <= maxIdentifier && text[start] > '9' && !yield(text[start:at]) {
				return
			}
		}
	}
}

// parts yields the words of an identifier in lower case: parse, http and url for parseHTTPUrl or PARSE_HTTP_URL.
func parts(identifier string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, previous := 0, rune(0)
		for at, r := range identifier {
			isGap := !unicode.IsLetter(r) && !unicode.IsDigit(r)
			if isGap || unicode.IsUpper(r) && (!unicode.IsUpper(previous) || startsWord(identifier[at:])) {
				if at > start && !yield(strings.ToLower(identifier[start:at])) {
					return
				}
				start = at
			}
			if previous = r; isGap {
				_, size := utf8.DecodeRuneInString(identifier[at:])
				start = at + size
			}
		}
		if start < len(identifier) {
			yield(strings.ToLower(identifier[start:]))
		}
	}
}

// startsWord tells whether a capital that follows another begins a word: the S of HTTPServer, not the D of userIDs.
func startsWord(text string) bool {
	isLower := func(at int) bool { return at < len(text) && text[at]-'a' < 26 }
	return isLower(1) && (text[1] != 's' || isLower(2))
}

// isStopWord tells whether a word is grammar, of English or of a programming language.
func isStopWord(word string) bool {
	switch word {
	case "an", "and", "are", "as", "at", "be", "by", "do", "does", "for", "from", "how", "if", "in", "is", "it", "its",
		"not", "of", "on", "or", "that", "the", "this", "to", "we", "what", "when", "where", "which", "with",
		"async", "await", "class", "const", "def", "elif", "else", "end", "err", "false", "fn", "fun", "func",
		"function", "let", "mut", "nil", "none", "null", "pub", "return", "self", "true", "val", "var", "void":
		return true
	}
	return false
}
