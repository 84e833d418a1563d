package brief

import (
	"math"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// identifiers ties files by the identifiers of several words that they share, in any casing. A feature's field keeps
// its name from the model to the page, where neither an import nor a contract leads.
type identifiers struct {
	holders map[string][]*fact.File
	held    map[*fact.File][]string
	// weight sums the worth of a file's identifiers.
	weight map[*fact.File]float64
}

const (
	// An identifier in more files than maxHolders ties none of them.
	maxHolders = 100
	// Shorter identifiers meet by chance, and longer ones are data.
	minLength, maxLength = 6, 60
)

func newIdentifiers(files []*fact.File) identifiers {
	x := identifiers{map[string][]*fact.File{}, map[*fact.File][]string{}, map[*fact.File]float64{}}
	isGap := func(r rune) bool { return r > 127 || !lex.IsASCIIWordByte(byte(r)) }
	for _, file := range files {
		for word := range strings.FieldsFuncSeq(file.Source, isGap) {
			if len(word) < minLength || len(word) >= maxLength || !isCodeLike(word) {
				continue
			}
			name := strings.ToLower(strings.ReplaceAll(word, "_", ""))
			if holders := x.holders[name]; len(holders) == 0 || holders[len(holders)-1] != file {
				x.holders[name], x.held[file] = append(holders, file), append(x.held[file], name)
			}
		}
	}
	for _, file := range files {
		for _, name := range x.held[file] {
			x.weight[file] += x.worth(name)
		}
	}
	return x
}

// worth is what an identifier says of each other file that has it.
func (x identifiers) worth(name string) float64 {
	if others := len(x.holders[name]) - 1; others > 0 && others < maxHolders {
		return 1 / float64(others)
	}
	return 0
}

// containing returns the files with an identifier that holds some letters.
func (x identifiers) containing(letters string) map[*fact.File]bool {
	files := map[*fact.File]bool{}
	for name, holders := range x.holders {
		if strings.Contains(name, letters) {
			for _, file := range holders {
				files[file] = true
			}
		}
	}
	return files
}

// like returns how much of a file's identifiers each other file shares. The other's own size counts a little against
// it.
func (x identifiers) like(file *fact.File) map[*fact.File]float64 {
	likeness := map[*fact.File]float64{}
	for _, name := range x.held[file] {
		worth := x.worth(name)
		for _, other := range x.holders[name] {
			if worth > 0 && other != file {
				likeness[other] += worth
			}
		}
	}
	for other := range likeness {
		likeness[other] /= math.Pow(x.weight[file]+1, 0.75) * math.Pow(x.weight[other]+1, 0.25)
	}
	return likeness
}

// spread gives each file a signal from the leaders that it is tied to, and notes the leader that counts most.
func (s *search) spread(kind signal, leaders []leader, ties func(*fact.File) map[*fact.File]float64) {
	sums, most := map[*fact.File]float64{}, map[*fact.File]float64{}
	for _, l := range leaders {
		for file, tie := range ties(l.file) {
			sums[file] += l.belief * tie
			if c := s.candidate(file); l.belief*tie > most[file] && (c.via == nil || most[file] > 0) {
				most[file], c.via = l.belief*tie, l.file
			}
		}
	}
	for file, sum := range sums {
		s.candidates[file].signals[kind] = math.Sqrt(sum)
	}
}
