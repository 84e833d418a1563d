package brief

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/scout/cite"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/common"
	"github.com/shadowscan/shadowscan/report"
)

// KeyFile is a file that the task is likely to change.
type KeyFile struct {
	survey.KeyFile
	// Symbols holds the definitions that match the task, and Callers the code in other files that refers to them.
	Symbols []report.Place `json:"symbols,omitempty"`
	Callers []report.Place `json:"callers,omitempty"`
	Tests   []string       `json:"tests,omitempty"`
}

const (
	maxSymbols   = 3
	maxCallers   = 5
	maxTests     = 3
	maxContracts = 12
	perKind      = 4
)

func (s *search) describe(c *candidate) KeyFile {
	f := KeyFile{KeyFile: survey.KeyFile{File: c.file.Path, Why: why(c), Evidence: []cite.Evidence{}}}
	symbols := s.symbolsOf(c)
	callers := map[*fact.File]int{}
	first := map[*fact.File]fact.Node{}
	for _, n := range symbols {
		f.Symbols = append(f.Symbols, placeOf(n))
		for _, from := range s.ReferencesTo(n) {
			if from.File() != c.file && from.Kind() != fact.Import {
				callers[from.File()]++
				first[from.File()] = cmp.Or(first[from.File()], from)
			}
		}
	}
	for _, file := range survey.Ranked(callers) {
		if !file.Test && len(f.Callers) < maxCallers {
			f.Callers = append(f.Callers, placeOf(first[file]))
		}
	}
	f.Tests = s.testsOf(c.file, callers)
	switch {
	case c.line > 0:
		f.Evidence = append(f.Evidence, s.Sources.At(c.file.Path, c.line, "")...)
	case len(symbols) > 0:
		f.Evidence = append(f.Evidence, s.Sources.Node(symbols[0])...)
	default:
		f.Evidence = append(f.Evidence, s.citeWord(c.file)...)
	}
	if len(f.Evidence) == 0 {
		f.Evidence = append(f.Evidence, s.Sources.Head(c.file.Path)...)
	}
	return f
}

// citeWord cites the longest word of the task that a file has.
func (s *search) citeWord(file *fact.File) []cite.Evidence {
	words := survey.First(casing.Words(strings.ToLower(withoutFiller(s.task))), maxTerms)
	slices.SortStableFunc(words, func(a, b string) int { return len(b) - len(a) })
	text := strings.ToLower(file.Source)
	for _, word := range words {
		if before, _, found := strings.Cut(text, word); found && len(word) > 3 {
			return s.Sources.At(file.Path, strings.Count(before, "\n")+1, word)
		}
	}
	return nil
}

func placeOf(n fact.Node) report.Place {
	return report.Place{File: n.File().Path, Line: n.At().Line(), Symbol: n.Definition().Qualified()}
}

func why(c *candidate) string {
	switch {
	case c.reason != "":
		return c.reason
	case c.signals[changedForLike] > 0.3 && c.signals[eachWord] < 0.2:
		return "changed by commits that read like the task"
	case c.via != nil && c.signals[eachWord] < 0.2:
		return "linked to " + page.Code(c.via.Path)
	case c.signals[inPath] >= 0.5:
		return "its path and code match the task"
	}
	return "its code matches the task"
}

// symbolsOf returns the definitions that hold what the task names, and those that match its words nearly as well as
// the best one does.
func (s *search) symbolsOf(c *candidate) []fact.Node {
	definitions := survey.Definitions(c.file)
	lines := []int{c.line}
	for _, site := range s.SitesIn(c.file) {
		if len(lines) < maxTerms && slices.Contains(s.resources, site.Resource()) {
			lines = append(lines, site.At.Line())
		}
	}
	var symbols []fact.Node
	for _, line := range lines {
		// The last one that holds the line is the innermost.
		holders := survey.Where(definitions, func(n fact.Node) bool {
			return c.file.Line(n.Span().Start) <= line && line <= c.file.Line(n.Span().End-1)
		})
		if last := len(holders) - 1; last >= 0 && !slices.Contains(symbols, holders[last]) {
			symbols = append(symbols, holders[last])
		}
	}
	for _, place := range c.symbols {
		i := slices.IndexFunc(definitions, func(n fact.Node) bool { return n.Qualified() == place.Symbol })
		if i >= 0 && place.Score*2 >= c.symbols[0].Score && !slices.Contains(symbols, definitions[i]) {
			symbols = append(symbols, definitions[i])
		}
	}
	return survey.First(symbols, maxSymbols)
}

// testsOf returns the tests that are named after a file, then those that use its symbols, then those that use it.
func (s *search) testsOf(file *fact.File, callers map[*fact.File]int) []string {
	worth := map[*fact.File]int{}
	for user, uses := range s.Users(file) {
		if user.Test && survey.IsTestCase(user.Path) {
			worth[user] = uses + 50*callers[user]
		}
	}
	for _, test := range s.TestsNamedAfter(file) {
		worth[test] += 1000
	}
	var tests []string
	for _, test := range survey.First(survey.Ranked(worth), maxTests) {
		tests = append(tests, test.Path)
	}
	return tests
}

// contracts describes the resources that the task names, then the contracts that the key files' symbols touch, and
// then those of the rest of those files.
func (s *search) contracts(key []*candidate) []survey.Claim {
	worth := map[string]float64{}
	for place, c := range key {
		symbols, best := s.symbolsOf(c), map[string]float64{}
		for _, site := range s.SitesIn(c.file) {
			value := 0.2
			holds := func(n fact.Node) bool { return n.Span().Start <= site.At.Offset && site.At.Offset < n.Span().End }
			if slices.ContainsFunc(symbols, holds) {
				value = 1
			}
			best[site.Resource()] = max(best[site.Resource()], value*s.interest(site))
		}
		for id, value := range best {
			worth[id] += value / float64(place+1)
		}
	}
	byID := map[string]report.Contract{}
	var ids []string
	for _, c := range s.Report.Contracts {
		byID[c.Resource] = c
		if worth[c.Resource] > 0 && !common.IsName(c.Resource) && !slices.Contains(s.resources, c.Resource) {
			ids = append(ids, c.Resource)
		}
	}
	slices.SortStableFunc(ids, func(a, b string) int { return cmp.Compare(worth[b], worth[a]) })
	// One client file calls dozens of routes, which must not crowd out the one table.
	seen := map[resource.Kind]int{}
	ids = survey.Where(ids, func(id string) bool {
		kind, _ := resource.Split(id)
		seen[kind]++
		return seen[kind] <= perKind
	})
	var claims []survey.Claim
	for _, id := range slices.Concat(s.resources, ids) {
		c := byID[id]
		c.Resource = id
		if claim := s.Contract(c); len(claim.Evidence) > 0 && len(claims) < maxContracts {
			claims = append(claims, claim)
		}
	}
	return claims
}

// interest weighs a site for the task: a column or key matters only where the task has its words, since its table
// or route already stands for it.
func (s *search) interest(site resource.Site) float64 {
	words := singulars(resource.Bare(site.Resource()))
	isMissing := func(word string) bool { return !slices.Contains(s.spoken, word) }
	switch {
	case s.IsForeign(site.Resource()):
		return 0
	case len(strings.Join(words, "")) > 3 && !slices.ContainsFunc(words, isMissing):
		return 3
	case site.Kind == resource.Column || site.Kind == resource.Key:
		return 0
	}
	return 1
}
