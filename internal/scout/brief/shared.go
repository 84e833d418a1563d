package brief

import (
	"math"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// identifiers ties files by the rare identifiers that they share, in any casing. A feature's field keeps its name from
// the model to the page, where neither an import nor a contract leads. Files and identifiers go by their numbers.
type identifiers struct {
	files         []*fact.File
	position      map[*fact.File]int
	holders, held [][]int
	// isCompound is set for an identifier of several words.
	isCompound []bool
	// weight sums the worth of a file's identifiers.
	weight []float64
}

const (
	// An identifier in more files than maxHolders ties none of them.
	maxHolders = 100
	// Shorter identifiers meet by chance, and longer ones are data.
	minLength, maxLength = 4, 60
	// A single word may be prose, and is worth a part of an identifier of several. In more than maxPlainShare of
	// the files it is likely a keyword.
	plainWorth, maxPlainShare = 0.35, 0.2
	// maxAskedBack is how many of the best files have their own closest files worked out.
	maxAskedBack = 80
)

func newIdentifiers(files []*fact.File) identifiers {
	x := identifiers{
		files: files, position: map[*fact.File]int{},
		held: make([][]int, len(files)), weight: make([]float64, len(files)),
	}
	isGap := func(r rune) bool { return r > 127 || !lex.IsASCIIWordByte(byte(r)) }
	bySpelling, byName := map[string]int{}, map[string]int{}
	for at, file := range files {
		x.position[file] = at
		for word := range strings.FieldsFuncSeq(file.Source, isGap) {
			if len(word) < minLength || len(word) >= maxLength || word[0] <= '9' {
				continue
			}
			id, known := bySpelling[word]
			if !known {
				name := strings.ToLower(strings.ReplaceAll(word, "_", ""))
				if id, known = byName[name]; !known {
					id, x.holders, x.isCompound = len(x.holders), append(x.holders, nil), append(x.isCompound, false)
				}
				bySpelling[word], byName[name] = id, id
				x.isCompound[id] = x.isCompound[id] || isCodeLike(word)
			}
			if holders := x.holders[id]; len(holders) == 0 || holders[len(holders)-1] != at {
				x.holders[id], x.held[at] = append(holders, at), append(x.held[at], id)
			}
		}
	}
	for at, held := range x.held {
		for _, id := range held {
			x.weight[at] += x.worth(id)
		}
	}
	return x
}

// worth is what an identifier says of each other file that has it.
func (x identifiers) worth(id int) float64 {
	others := len(x.holders[id]) - 1
	switch {
	case others == 0 || others >= maxHolders:
		return 0
	case x.isCompound[id]:
		return 1 / float64(others)
	case float64(others+1) > maxPlainShare*float64(len(x.files)):
		return 0
	}
	return plainWorth / float64(others)
}

// weightOf is the worth of all of a file's identifiers.
func (x identifiers) weightOf(file *fact.File) float64 {
	if at, known := x.position[file]; known {
		return x.weight[at]
	}
	return 0
}

// like returns how much of a file's identifiers each other file shares. The other's own size counts a little against
// it.
func (x identifiers) like(file *fact.File) map[*fact.File]float64 {
	at, known := x.position[file]
	if !known {
		return nil
	}
	sums := make([]float64, len(x.files))
	for _, id := range x.held[at] {
		if worth := x.worth(id); worth > 0 {
			for _, other := range x.holders[id] {
				sums[other] += worth
			}
		}
	}
	likeness, own := map[*fact.File]float64{}, math.Pow(x.weight[at]+1, 0.75)
	for other, sum := range sums {
		if sum > 0 && other != at {
			likeness[x.files[other]] = sum / own / math.Sqrt(math.Sqrt(x.weight[other]+1))
		}
	}
	return likeness
}

// closestTo returns, for each leader, the good files that have it among their own closest. A small form shares little
// of a large model's names, but the model is all that the form is about.
func (s *search) closestTo(leaders []leader) func(*fact.File) map[*fact.File]float64 {
	ties := map[*fact.File]map[*fact.File]float64{}
	for _, l := range leaders {
		ties[l.file] = map[*fact.File]float64{}
	}
	for _, c := range survey.First(s.ranked(), maxAskedBack) {
		likeness := s.identifiers.like(c.file)
		for _, l := range leaders {
			own, closer := likeness[l.file], 0
			if own == 0 {
				continue
			}
			for _, other := range likeness {
				if other > own {
					closer++
				}
			}
			ties[l.file][c.file] = 1 / float64(closer+3)
		}
	}
	return func(file *fact.File) map[*fact.File]float64 { return ties[file] }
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
	// A leader cannot vouch for itself, and would otherwise lose its place to the files that it vouches for. So its
	// sum is taken over the belief in the others, which doubt keeps above zero.
	const doubt = 0.05
	for _, l := range leaders {
		if sums[l.file] > 0 {
			sums[l.file] /= 1 - l.belief + doubt
		}
	}
	for file, sum := range sums {
		s.candidates[file].signals[kind] = math.Sqrt(sum)
	}
}
