package vector

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// What a word counts for when it stands in for one of a question.
const (
	synonymWeight = 0.8
	// A companion's weight is also multiplied by the root of its closeness.
	companionWeight = 0.8
	prefixWeight    = 0.6
)

const (
	maxCompanions, minCloseness = 4, 0.15
	// A word and its short form share minPrefix letters, and differ by at most maxRest: mod and moderator.
	maxPrefixes, minPrefix, maxRest = 2, 3, 5
	// maxConcepts bounds the work on a question that is a whole pasted text.
	maxConcepts = 40
)

// Learn adds short texts, such as comments and an interface's messages, from which Ask learns which words go together.
// They are never hits.
func (x *Index) Learn(texts []string) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	for _, text := range texts {
		var lesson []term
		for identifier := range identifiers(text) {
			lesson = append(lesson, x.vocabulary.terms(identifier)...)
		}
		if slices.Sort(lesson); len(lesson) > 0 {
			x.lessons = append(x.lessons, slices.Compact(lesson))
		}
	}
	x.spread = append(x.spread, make([]int32, len(x.vocabulary.words)-len(x.spread))...)
}

// concept is one word of a question, if any document has it, and the words that may stand in for it.
type concept struct {
	// rarity is that of the word itself, or +Inf.
	rarity float64
	terms  []weighted
}

// Ask is Search for a question that may not use the code's own words. Each word also finds those that the learnt texts
// use with it, its short and long forms, and those that programmers use for the same thing.
func (x *Index) Ask(question string, limit int) ([]Hit, error) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	concepts, joined := x.read(question)
	all := slices.Clone(joined)
	for _, c := range concepts {
		all = append(all, c.terms...)
	}
	if err := x.load(all); err != nil {
		return nil, err
	}
	sums, met, worth := map[int]float64{}, map[int]float64{}, map[term]float64{}
	for _, c := range concepts {
		// A document gets each concept once, by its best word.
		best, weights := map[int]float64{}, map[int]float64{}
		for _, w := range c.terms {
			worth[w.term] = max(worth[w.term], w.weight)
			// A rare stand-in must not count for more than the word itself.
			scale := w.weight * min(1, c.rarity/x.rarity(w.term))
			for _, hit := range x.scored[w.term] {
				best[hit.Document] = max(best[hit.Document], scale*hit.Score)
				weights[hit.Document] = max(weights[hit.Document], w.weight)
			}
		}
		for document, score := range best {
			sums[document], met[document] = sums[document]+score, met[document]+weights[document]
		}
	}
	for _, w := range joined {
		for _, hit := range x.scored[w.term] {
			sums[hit.Document] += w.weight * hit.Score
			met[hit.Document] = max(met[hit.Document], w.weight)
		}
	}
	hits := make([]Hit, 0, len(sums))
	for document, sum := range sums {
		score := sum * math.Sqrt(met[document]) * x.merit(x.vectors[document], worth)
		hits = append(hits, Hit{document, math.Round(score*1e4) / 1e4})
	}
	slices.SortFunc(hits, compareHits)
	return hits[:min(len(hits), max(limit, 0))], nil
}

// merit favours a document whose name says what was asked, and one that does more than return a field.
func (x *Index) merit(v vector, worth map[term]float64) float64 {
	said, words := 0.0, 1.0
	for part := range parts(v.name) {
		if t, known := x.vocabulary.byWord[x.vocabulary.stems[part]]; known && !isStopWord(part) {
			said, words = said+worth[t], words+1
		}
	}
	return (1 + 1.5*said/words) * math.Pow(float64(v.length), 0.15)
}

// read returns the concepts of a question, and the terms for its words joined into one identifier.
func (x *Index) read(question string) (concepts []concept, joined []weighted) {
	joined = x.known(1, wholeName(question))
	var words []string
	for identifier := range identifiers(question) {
		if len(words) >= maxConcepts {
			break
		}
		isParticle := isSmallTalk(strings.ToLower(identifier))
		for _, word := range x.vocabulary.wordsOf(identifier, nil) {
			if len(words) > 0 {
				// "log out" is logout.
				joined = append(joined, x.known(pairWeight, words[len(words)-1]+word)...)
			}
			if !isParticle && !slices.Contains(words, word) {
				words = append(words, word)
			}
		}
	}
	if words == nil {
		// A question of nothing but small words is about those.
		words = x.vocabulary.wordsOf(question[:min(len(question), maxIdentifier)], nil)
	}
	for _, word := range words {
		c := concept{rarity: math.Inf(1), terms: x.known(1, word)}
		if c.terms != nil {
			c.rarity = x.rarity(c.terms[0].term)
		}
		c.terms = slices.Concat(c.terms, x.companions(word), x.prefixes(word),
			x.known(synonymWeight, americanStem(word)), x.known(synonymWeight, synonyms()[word]...))
		concepts = append(concepts, c)
	}
	return concepts, joined
}

// known returns the terms of those words that a document has.
func (x *Index) known(weight float64, words ...string) (terms []weighted) {
	for _, word := range words {
		if t, ok := x.vocabulary.byWord[word]; ok && x.spread[t] > 0 {
			terms = append(terms, weighted{t, weight})
		}
	}
	return terms
}

func (x *Index) rarity(t term) float64 {
	return math.Log1p(float64(len(x.vectors)) / float64(x.spread[t]))
}

// companions returns the terms that stand in much the same learnt texts as a word. A short text says more of a pair.
func (x *Index) companions(word string) (found []weighted) {
	t, known := x.vocabulary.byWord[word]
	if !known {
		return nil
	}
	together, each := map[term]float64{}, make([]float64, len(x.spread))
	for _, lesson := range x.lessons {
		_, holds := slices.BinarySearch(lesson, t)
		weight := 1 / math.Sqrt(float64(len(lesson)))
		for _, other := range lesson {
			if each[other] += weight; holds {
				together[other] += weight
			}
		}
	}
	// doubt keeps two words that met once from seeming inseparable.
	const doubt = 0.3
	for other, weight := range together {
		closeness := weight / math.Sqrt((each[t]+doubt)*(each[other]+doubt))
		if closeness >= minCloseness && x.spread[other] > 0 && !strings.Contains(x.vocabulary.words[other], word) {
			found = append(found, weighted{other, companionWeight * math.Sqrt(closeness)})
		}
	}
	slices.SortFunc(found, func(a, b weighted) int {
		return cmp.Or(cmp.Compare(b.weight, a.weight), int(a.term-b.term))
	})
	return found[:min(len(found), maxCompanions)]
}

// prefixes returns the commonest terms that start a word, or that it starts.
func (x *Index) prefixes(word string) (found []weighted) {
	for t, other := range x.vocabulary.words {
		short, long := min(word, other), max(word, other)
		rest, starts := strings.CutPrefix(long, short)
		if starts && len(short) >= minPrefix && rest != "" && len(rest) <= maxRest && x.spread[t] > 2 {
			found = append(found, weighted{term(t), prefixWeight})
		}
	}
	slices.SortStableFunc(found, func(a, b weighted) int { return int(x.spread[b.term] - x.spread[a.term]) })
	return found[:min(len(found), maxPrefixes)]
}
