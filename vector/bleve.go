package vector

import (
	"errors"
	"fmt"

	"github.com/blevesearch/bleve/v2/document"
	"github.com/blevesearch/bleve/v2/search"
	"github.com/blevesearch/bleve/v2/search/scorer"
	index "github.com/blevesearch/bleve_index_api"
	segment "github.com/blevesearch/scorch_segment_api/v2"
	zap "github.com/blevesearch/zapx/v17"
)

const fieldName = "text"

// load has bleve index and score the terms of a query that no earlier one had.
//
// It uses one in-memory segment and the BM25 scorer, without the scorch engine above them. That engine exists to merge
// segments as documents change, numbers documents in no fixed order, and adds 12 ms to every start of the program.
func (x *Index) load(query []weighted) error {
	wanted := make([][]byte, len(x.spread))
	var terms []term
	for _, w := range query {
		if _, loaded := x.scored[w.term]; !loaded && wanted[w.term] == nil {
			wanted[w.term], terms = []byte(x.vocabulary.words[w.term]), append(terms, w.term)
		}
	}
	if len(terms) == 0 {
		return nil
	}
	documents, positions := x.holding(wanted)
	built, _, err := new(zap.ZapPlugin).New(documents)
	if err == nil {
		err = errors.Join(x.score(built, terms, positions), built.Close())
	}
	if err != nil {
		return fmt.Errorf("similarity index: %w", err)
	}
	return nil
}

// holding returns the wanted words of each document that has any, and the positions of those documents.
func (x *Index) holding(wanted [][]byte) (documents []index.Document, positions []int) {
	// A segment insists on an id, but knows its documents by their order.
	id := document.NewTextFieldWithIndexingOptions("_id", nil, nil, index.StoreField)
	blank := document.NewTextFieldWithIndexingOptions(fieldName, nil, nil, index.IndexField)
	var counts []count
	for position, v := range x.vectors {
		counts = counts[:0]
		for _, c := range v.counts {
			if wanted[c.term] != nil {
				counts = append(counts, c)
			}
		}
		if len(counts) == 0 {
			continue
		}
		field := &countedField{blank, v.length, make(index.TokenFrequencies, len(counts))}
		frequencies := make([]index.TokenFreq, len(counts))
		for i, c := range counts {
			frequencies[i].Term = wanted[c.term]
			frequencies[i].SetFrequency(int(c.times))
			field.frequencies[x.vocabulary.words[c.term]] = &frequencies[i]
		}
		documents = append(documents, &document.Document{Fields: []document.Field{id, field}})
		positions = append(positions, position)
	}
	return documents, positions
}

// countedField is a field whose words are already counted. Its length is that of the whole document.
type countedField struct {
	*document.TextField
	length      int
	frequencies index.TokenFrequencies
}

func (f *countedField) AnalyzedLength() int                              { return f.length }
func (f *countedField) AnalyzedTokenFrequencies() index.TokenFrequencies { return f.frequencies }

// score keeps the BM25 score of each term in each document that holds it.
func (x *Index) score(built segment.Segment, terms []term, positions []int) error {
	dictionary, err := built.Dictionary(fieldName)
	if err != nil {
		return err
	}
	total := 0
	for _, v := range x.vectors {
		total += v.length
	}
	average := float64(total) / float64(len(x.vectors))
	for _, t := range terms {
		word := []byte(x.vocabulary.words[t])
		postings, err := dictionary.PostingsList(word, nil, nil)
		if err != nil {
			return err
		}
		total := uint64(len(x.vectors))
		bm25 := scorer.NewTermQueryScorer(
			word,
			fieldName,
			1,
			total,
			postings.Count(),
			average,
			search.SearcherOptions{},
		)
		hits, err := hitsOf(postings, bm25, positions)
		if err != nil {
			return err
		}
		x.scored[t] = hits
	}
	return nil
}

func hitsOf(postings segment.PostingsList, bm25 *scorer.TermQueryScorer, positions []int) ([]Hit, error) {
	hits := make([]Hit, 0, postings.Count())
	matches := &search.SearchContext{DocumentMatchPool: search.NewDocumentMatchPool(1, 0)}
	for iterator := postings.Iterator(true, true, false, nil); ; {
		posting, err := iterator.Next()
		if err != nil || posting == nil {
			return hits, err
		}
		// The scorer takes the root of a frequency, which BM25 itself does not.
		squared := posting.Frequency() * posting.Frequency()
		match := bm25.Score(matches, &index.TermFieldDoc{Freq: squared, Norm: posting.Norm()})
		hits = append(hits, Hit{positions[posting.Number()], match.Score})
		matches.DocumentMatchPool.Put(match)
	}
}
