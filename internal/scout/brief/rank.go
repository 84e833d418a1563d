package brief

import (
	"math"
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/ask/similar"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/source"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
	"github.com/shadowscan/shadowscan/vector"
)

// signal is one reason to think that a task will change a file.
type signal int

const (
	// The first four are search scores, as shares of the best file's: of the task's words in the whole file, in its
	// best function or class, in its path, and in the names that it defines.
	inText signal = iota
	inSymbol
	inPath
	inNames
	// isNamed is set when the task names the file, and definesName or spellsName when it names an identifier there.
	isNamed
	definesName
	spellsName
	// touchesResource is set when the file has a site of a resource that the task names.
	touchesResource
	// isLinked is how much the files found before it vouch for it.
	isLinked
	// Large files are where changes land, whatever the task.
	size
	// isCalledSo is set when words of the task spell the file's name, in any case: "chat state" for ChatState.cs.
	isCalledSo
	// isAside is set for what seldom is the subject of a task: migrations, translations and generated code.
	isAside
	signalCount
)

// weights are log-odds. Those of the searches, the links and the size come from a logistic fit to the files that real
// commits changed, given their subjects. Subjects seldom name a file, symbol or resource, so those are set by rule:
// what the task names comes before what only reads like it.
var weights = [signalCount]float64{
	inText: 2.9, inSymbol: 1.4, inPath: 1.8, inNames: 0.5, isNamed: 12, definesName: 3, spellsName: 2, touchesResource: 4,
	isLinked: 0.8, size: 0.9, isCalledSo: 0.8, isAside: -2.3,
}

// candidate is a file with what speaks for it.
type candidate struct {
	file    *fact.File
	signals [signalCount]float64
	// symbols holds the definitions that match the task, best first.
	symbols []report.Place
	// reason is the most direct way in which the task names the file, and line where that shows.
	reason string
	line   int
	// via is the file that led to this one.
	via *fact.File
}

func (c *candidate) score() (sum float64) {
	for s, value := range c.signals {
		sum += weights[s] * value
	}
	return sum
}

// The most hits that each search gives.
const (
	maxFileHits   = 300
	maxSymbolHits = 600
)

// Index finds the files for tasks in one repository. It is not safe for concurrent use.
type Index struct {
	*survey.Survey
	symbols *similar.Index
	// files holds the files that a search may find; each of the indexes has a document for each.
	files   []*fact.File
	indexes map[signal]*vector.Index
	byPath  map[string]*fact.File
}

// NewIndex indexes the files of a survey, whose functions and classes symbols holds.
func NewIndex(s *survey.Survey, symbols *similar.Index) *Index {
	x := &Index{Survey: s, symbols: symbols, indexes: map[signal]*vector.Index{}, byPath: map[string]*fact.File{}}
	documents := map[signal][]vector.Document{}
	for _, file := range s.Files {
		x.byPath[file.Path] = file
		if file.Test || !isProgram(file) {
			continue
		}
		x.files = append(x.files, file)
		folder, name := path.Split(strings.TrimSuffix(file.Path, path.Ext(file.Path)))
		var defined []string
		for _, n := range survey.Definitions(file) {
			defined = append(defined, n.Name())
		}
		documents[inText] = append(documents[inText], vector.Document{Name: folder + name, Text: file.Source})
		documents[inPath] = append(documents[inPath], vector.Document{Name: name + " " + path.Base(folder), Text: folder + name})
		documents[inNames] = append(documents[inNames], vector.Document{Text: strings.Join(defined, " ")})
	}
	for kind, list := range documents {
		x.indexes[kind] = vector.New(list)
	}
	return x
}

func isProgram(file *fact.File) bool {
	switch file.Language {
	case fact.Other, fact.Template, fact.SQL, fact.Prisma, fact.Proto, fact.GraphQL, fact.Terraform:
		return true
	}
	return file.Language.IsCode()
}

// search holds the candidates for one task.
type search struct {
	*Index
	// task is all that is known of the task, and heading the part that says what is asked.
	task, heading string
	candidates    map[*fact.File]*candidate
	// resources holds the ids that the task names.
	resources []string
}

// candidate returns a file's candidate, which starts with what speaks for the file whatever the task.
func (s *search) candidate(file *fact.File) *candidate {
	c := s.candidates[file]
	if c != nil {
		return c
	}
	c = &candidate{file: file}
	c.signals[size] = math.Log1p(float64(min(len(file.Source), 60_000)) / 1000)
	if file.Generated || file.Test || source.IsTranslation(file.Path) || lex.IsMigrationPath(file.Path) {
		c.signals[isAside] = 1
	}
	s.candidates[file] = c
	return c
}

// byWords adds the files that the task's words find.
func (s *search) byWords() error {
	query := withoutFiller(s.task)
	for kind, index := range s.indexes {
		hits, err := index.Search(query, maxFileHits)
		if err != nil {
			return err
		}
		for _, hit := range hits {
			s.candidate(s.files[hit.Document]).signals[kind] = hit.Score / hits[0].Score
		}
	}
	places, err := s.symbols.Search(query, maxSymbolHits)
	places = survey.Where(places, func(p report.Place) bool { return !p.Test && p.Score > 0 })
	for _, place := range places {
		c := s.candidate(s.byPath[place.File])
		c.signals[inSymbol] = max(c.signals[inSymbol], place.Score/places[0].Score)
		if place.Symbol != "" {
			c.symbols = append(c.symbols, place)
		}
	}
	return err
}

func (s *search) ranked() []*candidate {
	scores := make(map[*fact.File]float64, len(s.candidates))
	for file, c := range s.candidates {
		scores[file] = c.score()
	}
	ranked := make([]*candidate, 0, len(scores))
	for _, file := range survey.Ranked(scores) {
		ranked = append(ranked, s.candidates[file])
	}
	return ranked
}
