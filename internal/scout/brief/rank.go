package brief

import (
	"math"
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/ask/similar"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/source"
	"github.com/shadowscan/shadowscan/internal/repo/git"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/vector"
)

// Index finds the files for tasks in one repository. It is not safe for concurrent use.
type Index struct {
	*survey.Survey
	symbols *similar.Index
	// files holds the files that a search may find. texts and paths have a document for each.
	files        []*fact.File
	texts, paths *vector.Index
	identifiers  identifiers
	pathWords    pathWords
	// letters holds the text of each file as phrases are looked for in it.
	letters map[*fact.File]string
	history history
}

// NewIndex indexes the files of a survey, whose functions and classes symbols holds, and its latest commits.
func NewIndex(s *survey.Survey, symbols *similar.Index, changes []git.Change) *Index {
	x := &Index{Survey: s, symbols: symbols, history: newHistory(changes), letters: map[*fact.File]string{}}
	var texts, paths []vector.Document
	for _, file := range s.Files {
		if file.Test || !isProgram(file) {
			continue
		}
		x.files, x.letters[file] = append(x.files, file), letters(file.Source)
		folder, name := path.Split(strings.TrimSuffix(file.Path, path.Ext(file.Path)))
		texts = append(texts, vector.Document{Name: folder + name, Text: file.Source})
		paths = append(paths, vector.Document{Name: name + " " + path.Base(folder), Text: folder + name})
	}
	x.texts, x.paths, x.identifiers = vector.New(texts), vector.New(paths), newIdentifiers(x.files)
	x.pathWords = newPathWords(x.files)
	return x
}

func isProgram(file *fact.File) bool {
	switch file.Language {
	case fact.Other, fact.Template, fact.SQL, fact.Prisma, fact.Proto:
		return true
	}
	return file.Language.IsCode()
}

// search holds the candidates for one task.
type search struct {
	*Index
	// task is all that is known of the task, and heading the part that says what is asked.
	task, heading string
	kind          kind
	candidates    map[*fact.File]*candidate
	// spoken holds the task's words in the singular.
	spoken []string
	// resources holds the ids that the task names, and models the tables that it speaks of.
	resources, models []string
}

// search finds the files that a task names or matches, and counts those that it names by their path.
func (x *Index) search(heading, whole string) (s *search, named int, err error) {
	s = &search{Index: x, heading: heading, task: whole, kind: kindOf(heading), candidates: map[*fact.File]*candidate{}}
	s.spoken = singulars(strings.Join(survey.First(casing.Words(whole), 10*maxTerms), " "))
	named = s.byPaths()
	s.byResources()
	s.byIdentifiers()
	s.findModels()
	s.byPathWords()
	s.byPhrases()
	s.byQuotations()
	for _, step := range []func() error{s.byWords, s.byEachWord, s.bySymbols, s.bySubjects} {
		if err := step(); err != nil {
			return nil, 0, err
		}
	}
	return s, named, nil
}

// Past these, a file is no likelier to change for being longer, or for touching more.
const maxLines, maxResources = 3000, 200

// candidate returns a file's candidate, which starts with what speaks for the file whatever the task.
func (s *search) candidate(file *fact.File) *candidate {
	c := s.candidates[file]
	if c != nil {
		return c
	}
	c = &candidate{file: file}
	c.signals[length] = math.Log(float64(min(file.Line(len(file.Source)), maxLines))) / 2
	c.signals[isHub] = math.Log1p(s.identifiers.weightOf(file))
	c.signals[touchesMany] = math.Log1p(float64(min(len(s.resourcesIn(file)), maxResources))) / 2
	c.signals[depth] = float64(strings.Count(file.Path, "/"))
	c.signals[changesOften] = math.Log1p(s.history.activity(file.Path))
	if s.kind.isSetting && holdsSettings(s.pathWords.all[file]) || s.kind.isScreen && isScreen(file) {
		c.signals[fitsKind] = 1
	}
	if file.Language.IsCode() && file.Language != fact.Shell {
		c.signals[isCode] = 1
	}
	if file.Generated || file.Test || source.IsTranslation(file.Path) || s.Migrations[file] {
		c.signals[isAside] = 1
	}
	if survey.IsTooling(file.Path) || s.Stack.IsAside(file.Path) {
		c.signals[isAside] += 0.7
	}
	s.candidates[file] = c
	return c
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

// leader is one of the best files so far, with its share of the belief in them.
type leader struct {
	file   *fact.File
	belief float64
}

const maxLeaders = 15

func (s *search) leaders() (leaders []leader) {
	ranked, total := survey.First(s.ranked(), maxLeaders), 0.0
	for _, c := range ranked {
		belief := math.Exp((c.score() - ranked[0].score()) / 1.5)
		leaders, total = append(leaders, leader{c.file, belief}), total+belief
	}
	for i := range leaders {
		leaders[i].belief /= total
	}
	return leaders
}
