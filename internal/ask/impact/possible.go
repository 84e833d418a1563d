package impact

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"github.com/shadowscan/shadowscan/internal/ask/snapshot"
	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// wordsFor returns what a person would grep for: the bare names of the resources, and those of the symbols that stand
// for them, since a use of a field on a value of unknown type is no edge of the graph.
func wordsFor(meanings []string, code []fact.Node, sites []resource.Site) []string {
	var words []string
	for _, id := range meanings {
		kind, _ := resource.Split(id)
		word := longestLiteral(kind, resource.Bare(id))
		words = append(words, word)
		if kind == resource.Table || kind == resource.Column {
			words = append(words, strings.ToUpper(word))
		}
	}
	for _, site := range sites {
		if site.Access == report.Bind && slices.Contains(meanings, site.Resource()) {
			words = append(words, strings.TrimPrefix(site.Symbol.Name(), "$"))
		}
	}
	for _, n := range code {
		words = append(words, strings.TrimPrefix(n.Name(), "$"))
	}
	slices.Sort(words)
	return slices.DeleteFunc(slices.Compact(words), func(word string) bool { return strings.Trim(word, "/.:-_") == "" })
}

// longestLiteral returns the piece of a name with holes that tells most. For a route that is its last literal
// segment, since code puts the rest together from bases and parameters.
func longestLiteral(kind resource.Kind, name string) string {
	pieces := strings.Split(name, resource.Hole)
	if kind != resource.Route {
		return slices.MaxFunc(pieces, func(a, b string) int { return len(a) - len(b) })
	}
	for _, piece := range slices.Backward(pieces) {
		if piece = strings.TrimRight(piece, "/"); strings.Contains(piece, "/") {
			return piece[strings.LastIndexByte(piece, '/'):]
		}
	}
	return ""
}

// mention is a line with one of the words. The lower its doubt, the likelier it is to mean the target.
type mention struct {
	report.Place
	doubt int
}

type line struct {
	file   string
	number int
}

// possible lists the lines where a word stands that answer does not list yet, likeliest first.
func possible(scan *snapshot.Scan, answer *report.Report, words []string) []report.Place {
	listed := map[line]bool{}
	for _, site := range answer.Sites {
		listed[line{site.File, site.Line}] = true
	}
	mentions := slices.Concat(iter.Map(scan.Files, func(file **fact.File) []mention {
		return mentionsIn(*file, scan.SitesIn(*file), words, listed)
	})...)
	slices.SortStableFunc(mentions, func(a, b mention) int { return cmp.Or(a.doubt-b.doubt, cmp.Compare(a.File, b.File), a.Line-b.Line) })
	places := make([]report.Place, len(mentions))
	for i, m := range mentions {
		places[i] = m.Place
	}
	return places
}

func mentionsIn(file *fact.File, sites []resource.Site, words []string, listed map[line]bool) []mention {
	var mentions []mention
	seen := map[int]bool{}
	for _, word := range words {
		for at := indexWord(file.Source, word, 0); at >= 0; at = indexWord(file.Source, word, at+len(word)) {
			if number := file.Line(at); !seen[number] && !listed[line{file.Path, number}] {
				seen[number], mentions = true, append(mentions, weigh(fact.Place{File: file, Offset: at}, sites))
			}
		}
	}
	return mentions
}

// indexWord returns the first offset from start at which word stands and is no part of a longer one, or -1.
func indexWord(text, word string, start int) int {
	for {
		i := strings.Index(text[start:], word)
		if i < 0 {
			return -1
		}
		at, end := start+i, start+i+len(word)
		joinsBefore := at > 0 && isWordByte(word[0]) && isWordByte(text[at-1])
		joinsAfter := end < len(text) && isWordByte(text[end-1]) && isWordByte(text[end])
		if !joinsBefore && !joinsAfter {
			return at
		}
		start = at + 1
	}
}

func isWordByte(c byte) bool { return (c|0x20)-'a' < 26 || c-'0' < 10 || c == '_' }

// The doubts, from the least.
const (
	inString = iota
	inCode
	inProse
	inImport
	inComment
	elsewhere
	inTest
)

// weigh describes a mention. sites holds those of its file.
func weigh(at fact.Place, sites []resource.Site) mention {
	m := mention{engine.Locate(at), inCode}
	i, isSite := slices.BinarySearchFunc(sites, at.Offset, func(s resource.Site, offset int) int { return s.At.Offset - offset })
	node := at.Node()
	switch {
	case isSite && strings.HasPrefix(sites[i].Name, "?."):
		m.Note, m.doubt = "a column whose table is not known", inString
	case isSite:
		m.Note, m.doubt = "taken for "+sites[i].Resource(), elsewhere
	case at.File.InComment(at.Offset):
		m.Note, m.doubt = "in a comment", inComment
	case node.Kind() == fact.Import || node.Parent().Kind() == fact.Import:
		m.doubt = inImport
	case node.Kind() == fact.Literal && (strings.Contains(node.Name(), " ") || !at.File.Language.IsCode()):
		m.doubt = inProse
	case node.Kind() == fact.Literal:
		m.doubt = inString
	}
	if len(sites) > 0 && sites[0].Migration || strings.Contains(strings.ToLower(path.Dir(at.File.Path)), "migrat") {
		m.doubt = elsewhere
	}
	if m.Test || at.File.Generated {
		m.doubt += inTest
	}
	return m
}
