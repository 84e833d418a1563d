package brief

import (
	"math"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// The most hits that each search gives, and the most functions whose neighbours count.
const (
	maxPathHits   = 300
	maxSymbolHits = 600
	maxMatches    = 15
)

// vague holds words that tasks have whatever they are about. Code has them too, so they match by chance.
const vague = `ability able after already always before being broken case check code common component custom data
	default different error extra field file first function initial missing multiple need not option other page part
	possible prevent related same set show simplify specific start type unused value via when work wrong`

// words returns the heading's words that say what it is about, in lower case.
func (s *search) words() []string {
	return survey.First(strings.Fields(withoutFiller(strings.Join(casing.LowerWords(s.heading), " "))), maxTerms)
}

// singulars returns the words of a name in the singular, each once.
func singulars(name string) (words []string) {
	for _, word := range casing.LowerWords(name) {
		// The rules of inflection are slow, and few words need them.
		if strings.HasSuffix(word, "es") {
			word = inflect.Singular(word)
		} else if !strings.HasSuffix(word, "ss") {
			word = strings.TrimSuffix(word, "s")
		}
		if !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return words
}

// byWords adds the files whose text or path the task's words find.
func (s *search) byWords() error {
	hits, err := s.texts.Search(withoutFiller(s.task), len(s.files))
	if err != nil {
		return err
	}
	for _, hit := range hits {
		c := s.candidate(s.files[hit.Document])
		if c.signals[inText] = math.Log1p(hit.Score); s.kind.isRepair {
			c.signals[inTextToRepair] = c.signals[inText]
		}
	}
	hits, err = s.paths.Search(withoutFiller(s.heading), maxPathHits)
	for _, hit := range hits {
		s.candidate(s.files[hit.Document]).signals[inPath] = hit.Score / hits[0].Score
	}
	return err
}

// byEachWord weighs the words one by one, so that a file with all of them beats one that repeats the rarest.
func (s *search) byEachWord() error {
	sums, total := map[*fact.File]float64{}, 0.0
	for _, word := range s.words() {
		hits, err := s.texts.Search(word, len(s.files))
		if err != nil {
			return err
		}
		if len(hits) == 0 {
			continue
		}
		rarity, isVague := s.rarity(len(hits)), lex.Among(strings.TrimSuffix(word, "s"), vague)
		total += rarity
		for _, hit := range hits {
			c, value := s.candidate(s.files[hit.Document]), rarity*hit.Score/hits[0].Score
			sums[c.file] += value
			if c.signals[rareWord] += rarity * value; isVague {
				c.signals[vagueWord] += value
			}
		}
	}
	for file, sum := range sums {
		s.candidate(file).signals[eachWord] = sum / total
	}
	return nil
}

// bySymbols adds the files with a function or class that matches, and the callers and callees of the best of those.
func (s *search) bySymbols() error {
	places, err := s.symbols.Search(withoutFiller(s.task), maxSymbolHits)
	places = survey.Where(places, func(p report.Place) bool { return !p.Test && p.Score > 0 })
	for i, place := range places {
		c, strength := s.candidate(s.FileAt(place.File)), place.Score/places[0].Score
		c.signals[inSymbol] = max(c.signals[inSymbol], strength)
		if place.Symbol == "" {
			continue
		}
		if c.symbols = append(c.symbols, place); i >= maxMatches {
			continue
		}
		for _, n := range survey.Definitions(c.file) {
			if n.Qualified() == place.Symbol {
				s.byNeighboursOf(n, strength*strength*strength)
			}
		}
	}
	return err
}

func (s *search) byNeighboursOf(definition fact.Node, strength float64) {
	near := map[signal]map[*fact.File]bool{callsMatch: {}, calledByMatch: {}}
	for _, from := range s.ReferencesTo(definition) {
		near[callsMatch][from.File()] = true
	}
	for _, r := range s.ReferencesIn(definition.File()) {
		if definition.Contains(r.From) {
			near[calledByMatch][r.To.File()] = true
		}
	}
	for kind, files := range near {
		for file := range files {
			if file.Test || file == definition.File() {
				delete(files, file)
			}
		}
		for file := range files {
			s.candidate(file).add(kind, strength*share(len(files)))
		}
	}
}
