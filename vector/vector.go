// Package vector finds code that reads like some words, or like other code. Documents are vectors of the words in
// their identifiers, scored with BM25. The same documents and query always give the same hits.
//
// Indexing every word of a repository costs more than the rest of a scan, and a question needs few of them. So an
// Index only counts words, and hands a word to bleve when a query first asks for it.
package vector

import (
	"cmp"
	"math"
	"slices"
	"sync"
)

const (
	// nameWeight is how many times a word in a document's name counts.
	nameWeight = 3
	// pairWeight is what two words of a query count for as one identifier, which is rare and would outweigh the rest.
	pairWeight = 0.3
	// likeTerms is how many of a document's words stand for it in a query.
	likeTerms = 20
	// A word in over a twentieth of the documents, and in more than commonFloor, says nothing about any of them.
	commonFloor = 200
)

// Document is a function, a class or any other piece of text.
type Document struct {
	// Name counts for more than Text.
	Name, Text string
}

// Hit is a document that matches a query.
type Hit struct {
	// Document is its position among those given to New.
	Document int
	// Score is higher for a better match. Only scores of one query compare.
	Score float64
}

// Index answers queries over a fixed set of documents. It is safe for concurrent use.
type Index struct {
	mutex      sync.Mutex
	vocabulary *vocabulary
	vectors    []vector
	// lessons holds the terms of each text that was learnt, sorted.
	lessons [][]term
	// spread counts the documents that hold each term.
	spread []int32
	// scored holds the hits of each term that has been asked for.
	scored map[term][]Hit
}

// vector is the words of one document.
type vector struct {
	counts []count
	length int
	name   string
}

type count struct {
	term  term
	times int32
}

// weighted is one term of a query.
type weighted struct {
	term   term
	weight float64
}

// New reads the documents.
func New(documents []Document) *Index {
	x := &Index{
		vocabulary: newVocabulary(len(documents)), vectors: make([]vector, len(documents)), scored: map[term][]Hit{},
	}
	var times []int32
	var seen []term
	add := func(weight int32, terms ...term) {
		for _, t := range terms {
			for int(t) >= len(times) {
				times, x.spread = append(times, 0), append(x.spread, 0)
			}
			if times[t] == 0 {
				seen = append(seen, t)
			}
			times[t] += weight
		}
	}
	for i, document := range documents {
		seen = seen[:0]
		for identifier := range identifiers(document.Name) {
			add(nameWeight, x.vocabulary.terms(identifier)...)
		}
		if whole := wholeName(document.Name); whole != "" {
			add(1, x.vocabulary.term(whole))
		}
		for identifier := range identifiers(document.Text) {
			add(1, x.vocabulary.terms(identifier)...)
		}
		v := vector{counts: make([]count, len(seen)), name: document.Name}
		for j, t := range seen {
			v.counts[j], v.length = count{t, times[t]}, v.length+int(times[t])
			x.spread[t]++
			times[t] = 0
		}
		x.vectors[i] = v
	}
	return x
}

// Search returns up to limit documents that hold any of the words, best first. Case, inflection and the way that an
// identifier is spelled do not matter: "user emails" finds UserEmail and user_email, and first what is so named.
func (x *Index) Search(words string, limit int) ([]Hit, error) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	var query []weighted
	asked := map[string]bool{}
	ask := func(word string, weight float64) {
		if t, known := x.vocabulary.byWord[word]; known && x.spread[t] > 0 && !asked[word] {
			asked[word], query = true, append(query, weighted{t, weight})
		}
	}
	ask(wholeName(words), 1)
	previous := ""
	for identifier := range identifiers(words) {
		for _, word := range x.vocabulary.wordsOf(identifier, nil) {
			ask(word, 1)
			ask(previous+word, pairWeight)
			previous = word
		}
	}
	if err := x.load(query); err != nil {
		return nil, err
	}
	return x.best(query, -1, limit, x.newTally()), nil
}

// Like returns, for each of the documents, up to limit others that read like it, best first.
// Asking about many documents in one call is much cheaper than a call for each.
func (x *Index) Like(limit int, documents ...int) ([][]Hit, error) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	queries := make([][]weighted, len(documents))
	for i, document := range documents {
		if 0 <= document && document < len(x.vectors) {
			queries[i] = x.telling(x.vectors[document])
		}
	}
	if err := x.load(slices.Concat(queries...)); err != nil {
		return nil, err
	}
	hits, scratch := make([][]Hit, len(documents)), x.newTally()
	for i, query := range queries {
		hits[i] = x.best(query, documents[i], limit, scratch)
	}
	return hits, nil
}

// telling picks the terms that are frequent in a document and rare in the others.
func (x *Index) telling(v vector) []weighted {
	var query []weighted
	worth := map[term]float64{}
	for _, c := range v.counts {
		if spread := int(x.spread[c.term]); spread > 1 && spread <= max(len(x.vectors)/20, commonFloor) {
			weight := math.Sqrt(float64(c.times))
			query = append(query, weighted{c.term, weight})
			worth[c.term] = weight * math.Log1p(float64(len(x.vectors))/float64(spread))
		}
	}
	slices.SortFunc(query, func(a, b weighted) int {
		return cmp.Or(cmp.Compare(worth[b.term], worth[a.term]), int(a.term-b.term))
	})
	return query[:min(len(query), likeTerms)]
}

// tally is the room for one query's sums, which are all zero between queries.
type tally struct {
	sums    []float64
	touched []int
}

func (x *Index) newTally() tally {
	return tally{make([]float64, len(x.vectors)), make([]int, 0, len(x.vectors))}
}

// best sums the scores term by term. Bleve's own disjunction sums them in an order that varies from run to run, and
// would read a term again for each query.
func (x *Index) best(query []weighted, except, limit int, scratch tally) []Hit {
	sums, touched := scratch.sums, scratch.touched
	for _, w := range query {
		for _, hit := range x.scored[w.term] {
			if sums[hit.Document] == 0 {
				touched = append(touched, hit.Document)
			}
			sums[hit.Document] += w.weight * hit.Score
		}
	}
	var hits []Hit
	floor := 0.0
	for _, document := range touched {
		hit := Hit{document, math.Round(sums[document]*1e4) / 1e4}
		sums[document] = 0
		if document == except || limit <= 0 || hit.Score < floor {
			continue
		}
		if hits = append(hits, hit); len(hits)/2 > limit {
			slices.SortFunc(hits, compareHits)
			hits, floor = hits[:limit], hits[limit-1].Score
		}
	}
	slices.SortFunc(hits, compareHits)
	return hits[:min(len(hits), max(limit, 0))]
}

func compareHits(a, b Hit) int { return cmp.Or(cmp.Compare(b.Score, a.Score), a.Document-b.Document) }
