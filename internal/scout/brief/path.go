package brief

import (
	"math"
	"path"
	"slices"
	"strings"

	porter "github.com/blevesearch/go-porterstemmer"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// pathWords holds the stems of the words in each file's path.
type pathWords struct {
	// name holds those of a file's own name, and all those of its folders too.
	name, all map[*fact.File][]string
	holders   map[string][]*fact.File
}

func newPathWords(files []*fact.File) pathWords {
	x := pathWords{map[*fact.File][]string{}, map[*fact.File][]string{}, map[string][]*fact.File{}}
	for _, file := range files {
		name := ownName(file.Path)
		x.name[file], x.all[file] = stems(name), stems(path.Dir(file.Path)+" "+name)
		for _, stem := range x.all[file] {
			x.holders[stem] = append(x.holders[stem], file)
		}
	}
	return x
}

// ownName returns what a file is called: its name without extensions, or its folder's if it stands for the folder.
func ownName(file string) string {
	name, _, _ := strings.Cut(path.Base(file), ".")
	if lex.Among(name, "index __init__ mod page route") {
		return path.Base(path.Dir(file))
	}
	return name
}

// stems returns the stems of the words of a text, each once.
func stems(text string) (all []string) {
	for _, word := range casing.LowerWords(text) {
		if stem := porter.StemString(word); len(stem) > 1 && !slices.Contains(all, stem) {
			all = append(all, stem)
		}
	}
	return all
}

// isFormOf tells whether a stem may stand for another: auth for authentication, or validator for valid. Paths shorten
// words freely, but a much longer stem is another word.
func isFormOf(stem, asked string) bool {
	const shortest, longestEnding = 4, 3
	return stem == asked || len(stem) >= shortest && strings.HasPrefix(asked, stem) ||
		len(asked) >= shortest && strings.HasPrefix(stem, asked) && len(stem) <= len(asked)+longestEnding
}

// having returns the files with a form of a stem in their path.
func (x pathWords) having(asked string) map[*fact.File]bool {
	files := map[*fact.File]bool{}
	for stem, holders := range x.holders {
		if isFormOf(stem, asked) {
			for _, file := range holders {
				files[file] = true
			}
		}
	}
	return files
}

// byPathWords adds the files whose folders or own name the task's words spell.
func (s *search) byPathWords() {
	var before map[*fact.File]bool
	for _, asked := range stems(strings.Join(s.words(), " ")) {
		files := s.pathWords.having(asked)
		both := survey.Where(s.files, func(file *fact.File) bool { return before[file] && files[file] })
		for _, file := range both {
			s.candidate(file).signals[pairInPath] += share(len(both))
		}
		before = files
		rarity := s.rarity(len(files))
		isAsked := func(stem string) bool { return isFormOf(stem, asked) }
		for file := range files {
			c, name := s.candidate(file), s.pathWords.name[file]
			c.signals[spellsPath] += rarity
			if slices.ContainsFunc(name, isAsked) {
				c.signals[inName] += rarity / float64(len(name))
			}
		}
	}
	scope := survey.First(stems(scopeOf(s.heading)), maxTerms)
	for _, asked := range scope {
		for file := range s.pathWords.having(asked) {
			s.candidate(file).signals[inScope] += 1 / float64(len(scope))
		}
	}
}

// rarity is 1 for what one file has, and falls to 0 for what all have.
func (x *Index) rarity(holders int) float64 {
	all := float64(len(x.files) + 1)
	return math.Log(all/float64(holders)) / math.Log(all)
}

// scopeOf returns the part of the product that a heading starts with: "api" of "fix(api): ..." and of "api: ...".
func scopeOf(heading string) string {
	prefix, _, found := strings.Cut(heading, ":")
	if !found || strings.Contains(prefix, " ") {
		return ""
	}
	if _, inner, found := strings.Cut(prefix, "("); found {
		return inner
	}
	return withoutFiller(prefix)
}
