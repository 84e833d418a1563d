// Package similar is the similarity layer: it finds the functions and classes that read like some words, or like
// one another.
package similar

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
	"github.com/shadowscan/shadowscan/vector"
)

// Index holds the documents of a set of files. It is safe for concurrent use.
type Index struct {
	files     []*fact.File
	documents []document
	// first is the position of each file's own document; those of its definitions follow.
	first map[*fact.File]int
	words *vector.Index
	// learn teaches words the repository's prose. Only a question in words needs it, so a scan does not pay for it.
	learn func()
}

// New indexes the code, SQL and templates among files.
func New(files []*fact.File) *Index {
	x := &Index{first: map[*fact.File]int{}}
	var all []vector.Document
	for _, file := range files {
		if isIndexed(file) {
			documents := documentsOf(file)
			x.files, x.first[file] = append(x.files, file), len(x.documents)
			x.documents, all = append(x.documents, documents...), append(all, texts(documents)...)
		}
	}
	x.words = vector.New(all)
	x.learn = sync.OnceFunc(func() { x.words.Learn(x.prose(files)) })
	return x
}

func isIndexed(file *fact.File) bool {
	switch file.Language {
	case fact.JSON, fact.YAML, fact.TOML, fact.XML, fact.Dotenv, fact.Properties, fact.Dockerfile, fact.Translations:
		return false
	}
	return !isTranslation(file)
}

// isTranslation recognises lang/de/errors.php: messages in forty languages are most of some repositories' words.
func isTranslation(file *fact.File) bool {
	inFolder := slices.ContainsFunc(strings.Split(path.Dir(file.Path), "/"), func(folder string) bool {
		return slices.Contains([]string{"lang", "langs", "locale", "locales", "i18n", "translations"}, folder)
	})
	if !inFolder || !file.Language.IsCode() {
		return false
	}
	for _, kind := range []fact.Kind{fact.Func, fact.Class} {
		for range file.Root().Below(kind) {
			return false
		}
	}
	return true
}

// at returns the innermost document that holds a place, or -1.
func (x *Index) at(place fact.Place) int {
	found, indexed := x.first[place.File]
	if !indexed {
		return -1
	}
	startsBefore := func(d document) bool { return d.file == place.File && d.span.Start <= place.Offset }
	for i := found; i < len(x.documents) && startsBefore(x.documents[i]); i++ {
		if place.Offset < x.documents[i].span.End {
			found = i
		}
	}
	return found
}

// Search returns up to limit pieces of code that hold the words, best first.
func (x *Index) Search(words string, limit int) ([]report.Place, error) {
	hits, err := x.words.Search(words, x.fetched(limit, nil))
	return x.places(hits, nil, limit), err
}

// Like returns up to limit pieces of code that read like those at the places, best first. It leaves out the ones that
// hold the places in either list. keep, unless nil, chooses the files that results may come from.
func (x *Index) Like(places, except []fact.Place, keep func(string) bool, limit int) ([]report.Place, error) {
	var asked []int
	left := map[int]bool{-1: true}
	for _, place := range places {
		if d := x.at(place); !left[d] {
			asked, left[d] = append(asked, d), true
		}
	}
	for _, place := range except {
		left[x.at(place)] = true
	}
	answers, err := x.words.Like(x.fetched(limit, keep)+len(left), asked...)
	hits := slices.Concat(answers...)
	slices.SortStableFunc(hits, bestFirst)
	hits = slices.DeleteFunc(hits, func(hit vector.Hit) bool {
		was := left[hit.Document]
		left[hit.Document] = true
		return was
	})
	return x.places(hits, keep, limit), err
}

const (
	// A test repeats the words of the code that it tests, and generated code those of its source, but people look for
	// the original. So their scores are multiplied by echoWeight, among overFetch times as many hits as are wanted.
	echoWeight = 0.6
	overFetch  = 5
)

// fetched returns how many hits to ask for, so that limit are left.
func (x *Index) fetched(limit int, keep func(string) bool) int {
	if keep != nil {
		return len(x.documents)
	}
	return limit * overFetch
}

func (x *Index) places(hits []vector.Hit, keep func(string) bool, limit int) []report.Place {
	if keep != nil {
		hits = slices.DeleteFunc(hits, func(hit vector.Hit) bool { return !keep(x.documents[hit.Document].file.Path) })
	}
	for i, hit := range hits {
		d := x.documents[hit.Document]
		if !resource.IsLive(fact.Place{File: d.file, Offset: d.definition.At().Offset}) {
			hits[i].Score *= echoWeight
		}
	}
	slices.SortStableFunc(hits, bestFirst)
	places := make([]report.Place, min(len(hits), limit))
	for i := range places {
		d := x.documents[hits[i].Document]
		places[i] = report.Place{File: d.file.Path, Line: 1, Test: d.file.Test}
		if d.definition.OK() {
			places[i] = engine.Locate(d.definition.At())
			places[i].Symbol = d.definition.Qualified()
		}
		places[i].Score = math.Round(hits[i].Score*1e3) / 1e3
	}
	return places
}

func bestFirst(a, b vector.Hit) int { return cmp.Compare(b.Score, a.Score) }
