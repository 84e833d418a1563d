package review

import (
	"maps"
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
)

// maxSteps is how many calls may lie between a changed definition and a test of it.
const maxSteps = 3

// tests returns the changed tests, then those named after a changed file, then those that reach a changed
// definition or name a resource of a changed line, nearest first.
func tests(s *survey.Survey, c change) []string {
	worth := map[*fact.File]int{}
	note := func(file *fact.File, value int) {
		if file.Test && survey.IsTestCase(file.Path) {
			worth[file] = max(worth[file], value)
		}
	}
	var reached []fact.Node
	for _, name := range slices.Sorted(maps.Keys(c)) {
		file := s.FileAt(name)
		if file == nil {
			continue
		}
		note(file, maxSteps+3)
		for _, test := range s.TestsNamedAfter(file) {
			note(test, maxSteps+2)
		}
		reached = append(reached, survey.Where(survey.Definitions(file), c.alters)...)
		for _, site := range s.SitesIn(file) {
			if c[name].touches(site.At.Line()) && site.Kind != resource.Key && site.Kind != resource.Table {
				for _, other := range s.SitesOf(site.Resource()) {
					note(other.At.File, maxSteps)
				}
			}
		}
	}
	seen := map[fact.Node]bool{}
	for steps := maxSteps; steps > 0; steps-- {
		var next []fact.Node
		for _, definition := range reached {
			for _, from := range slices.Concat(s.ReferencesTo(definition), s.RequestsTo(definition)) {
				if note(from.File(), steps+1); !seen[from.Definition()] && from.Definition().Kind() == fact.Func {
					seen[from.Definition()], next = true, append(next, from.Definition())
				}
			}
		}
		reached = next
	}
	var paths []string
	for _, file := range survey.Ranked(worth) {
		paths = append(paths, file.Path)
	}
	return paths
}

// alters tells whether the change touches a definition's own lines. Those of a class's methods are the methods'.
func (c change) alters(definition fact.Node) bool {
	file := definition.File()
	last := file.Line(definition.Span().End - 1)
	if definition.Kind() == fact.Class {
		last = definition.At().Line()
	}
	for line := file.Line(definition.Span().Start); line <= last; line++ {
		if c[file.Path].touches(line) {
			return true
		}
	}
	return false
}
