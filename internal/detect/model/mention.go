package model

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// readers holds the libraries that find models in one language or format.
type readers struct {
	libraries []*Library
	// words holds all their Mentions by the hash of the first bytes, and isStart tells the hashes that have any. There
	// are up to two dozen, and most files have none, so a text is read once for all.
	words   map[uint32][]string
	isStart [1 << hashBits]bool
}

const (
	// ShortestMention is the least length of a word in Library.Mentions.
	ShortestMention = 3
	hashBits        = 12
)

// hashOf hashes the last bytes that were shifted into a window, as many as the shortest mention has.
func hashOf(window uint32) uint32 {
	const golden = 0x9E3779B1
	return window << (32 - 8*ShortestMention) * golden >> (32 - hashBits)
}

// byFamily sorts libraries under their family and each of their formats, and keeps their order.
func byFamily(libraries []*Library) map[fact.Language]*readers {
	all := map[fact.Language]*readers{}
	for _, o := range libraries {
		for _, family := range append([]fact.Language{o.Family}, o.Formats...) {
			if all[family] == nil {
				all[family] = &readers{words: map[uint32][]string{}}
			}
			r := all[family]
			r.libraries = append(r.libraries, o)
			for _, word := range o.Mentions {
				hash := hashOf(uint32(word[0])<<16 | uint32(word[1])<<8 | uint32(word[2]))
				r.words[hash], r.isStart[hash] = append(r.words[hash], word), true
			}
		}
	}
	return all
}

// concernedWith returns the libraries whose models a file may define. It searches the text only to skip a file.
func (r *readers) concernedWith(file *fact.File) (concerned []*Library) {
	if r == nil {
		return nil
	}
	found := r.wordsIn(file.Source)
	isFound := func(word string) bool { return slices.Contains(found, word) }
	for _, o := range r.libraries {
		if o.Mentions == nil || slices.ContainsFunc(o.Mentions, isFound) {
			concerned = append(concerned, o)
		}
	}
	return concerned
}

func (r *readers) wordsIn(text string) (found []string) {
	var window uint32
	for i := range len(text) {
		if window = window<<8 | uint32(text[i]); !r.isStart[hashOf(window)] || i+1 < ShortestMention {
			continue
		}
		for _, word := range r.words[hashOf(window)] {
			if strings.HasPrefix(text[i+1-ShortestMention:], word) && !slices.Contains(found, word) {
				found = append(found, word)
			}
		}
	}
	return found
}
