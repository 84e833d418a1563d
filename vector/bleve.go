package vector

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/blevesearch/bleve/v2/document"
	"github.com/blevesearch/bleve/v2/index/scorch"
	"github.com/blevesearch/bleve/v2/search"
	"github.com/blevesearch/bleve/v2/search/searcher"
	index "github.com/blevesearch/bleve_index_api"
)

const fieldName = "text"

// load has bleve index and score the terms of a query that no earlier one had.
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
	if err := withReader(x.batch(wanted), func(reader index.IndexReader) error { return x.score(reader, terms) }); err != nil {
		return fmt.Errorf("similarity index: %w", err)
	}
	return nil
}

// batch holds the wanted words of each document that has any.
func (x *Index) batch(wanted [][]byte) *index.Batch {
	batch := index.NewBatch()
	blank := document.NewTextFieldWithIndexingOptions(fieldName, nil, nil, index.IndexField)
	var counts []count
	for id, v := range x.vectors {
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
		batch.Update(document.NewDocument(strconv.Itoa(id)).AddField(field))
	}
	return batch
}

// countedField is a field whose words are already counted. Its length is that of the whole document.
type countedField struct {
	*document.TextField
	length      int
	frequencies index.TokenFrequencies
}

func (f *countedField) Analyze()                                         {}
func (f *countedField) AnalyzedLength() int                              { return f.length }
func (f *countedField) AnalyzedTokenFrequencies() index.TokenFrequencies { return f.frequencies }

// withReader indexes a batch in memory, for the time that read takes.
func withReader(batch *index.Batch, read func(index.IndexReader) error) (err error) {
	queue := index.NewAnalysisQueue(1)
	defer queue.Close()
	store, err := scorch.NewScorch(scorch.Name, map[string]any{"path": ""}, queue)
	if err != nil {
		return err
	}
	if err := store.Open(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	if err := store.Batch(batch); err != nil {
		return err
	}
	reader, err := store.Reader()
	if err != nil {
		return err
	}
	return errors.Join(read(reader), reader.Close())
}

// score keeps the BM25 score of each term in each document that holds it.
func (x *Index) score(reader index.IndexReader, terms []term) error {
	total := 0
	for _, v := range x.vectors {
		total += v.length
	}
	// Bleve sees only some of the words, and would take its count of distinct ones for their total.
	stats := &search.BM25Stats{DocCount: float64(len(x.vectors)), FieldCardinality: map[string]int{fieldName: total}}
	ctx := context.WithValue(context.Background(), search.BM25StatsKey, stats)
	ctx = context.WithValue(ctx, search.GetScoringModelCallbackKey,
		search.GetScoringModelCallbackFn(func() string { return index.BM25Scoring }))
	matches := matchReader{reader, &search.SearchContext{DocumentMatchPool: search.NewDocumentMatchPool(1, 0)}, map[string]int{}}
	for _, t := range terms {
		found, err := searcher.NewTermSearcher(ctx, reader, x.vocabulary.words[t], fieldName, 1, search.SearcherOptions{})
		if err != nil {
			return err
		}
		hits, err := matches.all(found)
		if err := errors.Join(err, found.Close()); err != nil {
			return err
		}
		x.scored[t] = hits
	}
	return nil
}

// matchReader turns bleve's matches into hits.
type matchReader struct {
	reader  index.IndexReader
	context *search.SearchContext
	// documents maps bleve's own ids to ours.
	documents map[string]int
}

func (m matchReader) all(found search.Searcher) ([]Hit, error) {
	hits := make([]Hit, 0, found.Count())
	for {
		match, err := found.Next(m.context)
		if err != nil || match == nil {
			return hits, err
		}
		id, err := m.document(match.IndexInternalID)
		if err != nil {
			return nil, err
		}
		hits = append(hits, Hit{id, match.Score})
		m.context.DocumentMatchPool.Put(match)
	}
}

func (m matchReader) document(internal index.IndexInternalID) (int, error) {
	if id, known := m.documents[string(internal)]; known {
		return id, nil
	}
	external, err := m.reader.ExternalID(internal)
	if err != nil {
		return 0, err
	}
	id, err := strconv.Atoi(external)
	m.documents[string(internal)] = id
	return id, err
}
