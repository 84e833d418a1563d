package diff

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/report"
)

// identity is what a finding, a site or a lost name is known by from one scan to the next. Fingerprints alone would
// call the wrong one of two siblings new, and all that stands in a function that was renamed or moved.
type identity struct {
	kind, file, symbol, resources, text string
}

type item struct {
	identity
	high bool
}

// likenesses says, from the surest on, which parts two items share when they are the same.
// The zero identity is no match.
var likenesses = []func(identity) identity{
	func(i identity) identity { return i },
	// Its function was renamed.
	func(i identity) identity { i.symbol = ""; return i },
	// It moved to another file.
	func(i identity) identity { i.file, i.symbol = "", ""; return i },
	// Its text was edited. A secret's text is its value, and another value is another secret.
	func(i identity) identity {
		if i.kind != rule.HardcodedSecret {
			i.text = ""
		}
		return i
	},
	// It covers several places, and another of them now comes first.
	func(i identity) identity {
		switch i.kind {
		case "untracked-service", "undeclared-env", rule.UnusedDeclaration:
			return identity{kind: i.kind, resources: i.resources}
		case "magic-key", "orm-access":
			return identity{kind: i.kind, file: i.file, resources: i.resources}
		case "inline-endpoint":
			// A call's id is that of whatever handler it matches.
			return identity{kind: i.kind, file: i.file, text: i.text}
		}
		return identity{}
	},
}

// unmatched pairs each item of before with at most one of now, and tells which of now are left.
// What has become a high risk is left.
func unmatched(before, now []item) []bool {
	isNew := slices.Repeat([]bool{true}, len(now))
	for _, like := range likenesses {
		waiting := map[identity][]int{}
		for i, old := range before {
			if key := like(old.identity); key != (identity{}) {
				waiting[key] = append(waiting[key], i)
			}
		}
		taken := make([]bool, len(before))
		for i, current := range now {
			if !isNew[i] {
				continue
			}
			key := like(current.identity)
			wasAsRisky := func(old int) bool { return before[old].high || !current.high }
			if at := slices.IndexFunc(waiting[key], wasAsRisky); at >= 0 {
				candidates := waiting[key]
				isNew[i], taken[candidates[at]] = false, true
				candidates[at] = candidates[0]
				waiting[key] = candidates[1:]
			}
		}
		left := before[:0:0]
		for i, old := range before {
			if !taken[i] {
				left = append(left, old)
			}
		}
		before = left
	}
	return isNew
}

// added tells which of now are new. describe is given the files of the side that it describes.
func added[T any](c *change, before, now []T, describe func(T, map[string]*fact.File) item) []bool {
	old, current := make([]item, len(before)), make([]item, len(now))
	for i, one := range before {
		old[i] = describe(one, c.baseFiles)
		old[i].file = c.pathNow(old[i].file)
	}
	for i, one := range now {
		current[i] = describe(one, c.headFiles)
	}
	return unmatched(old, current)
}

func only[T any](list []T, wanted []bool) []T {
	var kept []T
	for i, one := range list {
		if wanted[i] {
			kept = append(kept, one)
		}
	}
	return kept
}

// newFindings returns the findings that the base had not. isNewSite is what newSites gives.
func (c *change) newFindings(isNewSite []bool) []report.Finding {
	gained := map[[2]string]bool{}
	for _, site := range only(c.head.Report.Sites, isNewSite) {
		gained[[2]string{site.File, site.Resource}] = true
	}
	// These two rules sum up a file, so their findings change whenever code moves in or out.
	now := slices.DeleteFunc(slices.Clone(c.head.Report.Findings), func(f report.Finding) bool {
		isGained := func(id string) bool { return gained[[2]string{f.File, id}] }
		return (f.Rule == "magic-key" || f.Rule == "orm-access") && !slices.ContainsFunc(f.Resources, isGained)
	})
	isNew := added(c, c.base.Report.Findings, now, describeFinding)
	// One old call of several paths is one finding while a catch-all serves them, and several without it.
	for i := 1; i < len(now); i++ {
		a, b := now[i-1], now[i]
		samePlace := a.File == b.File && a.Line == b.Line && a.Column == b.Column
		if b.Rule == "inline-endpoint" && a.Rule == b.Rule && samePlace {
			isNew[i] = isNew[i] && isNew[i-1]
		}
	}
	return only(now, isNew)
}

func describeFinding(f report.Finding, files map[string]*fact.File) item {
	text := f.Quote
	switch file := files[f.File]; {
	case file != nil && f.Rule == rule.HardcodedSecret:
		secret, _ := file.SecretAt(offsetOf(file, f))
		text = rule.SecretValue(secret)
	case file != nil && f.EndLine > f.Line:
		// The first line of many statements is just a quote mark.
		lines := file.Source[file.LineSpan(f.Line).Start:file.LineSpan(f.EndLine).End]
		text = strings.Join(strings.Fields(lines), " ")
	}
	resources := strings.Join(slices.Sorted(slices.Values(f.Resources)), "\x00")
	return item{identity{f.Rule, f.File, f.Symbol, resources, text}, f.Risk == report.High}
}

func offsetOf(file *fact.File, f report.Finding) int {
	line := file.LineSpan(f.Line)
	column := 1
	for offset := range file.Source[line.Start:line.End] {
		if column == f.Column {
			return line.Start + offset
		}
		column++
	}
	return line.End
}

func (c *change) newSites() []bool {
	before, now := c.base.Report.Sites, c.head.Report.Sites
	return added(c, before, now, func(s report.Site, _ map[string]*fact.File) item {
		return item{identity: identity{string(s.Access), s.File, s.Symbol, s.Resource, s.Quote}}
	})
}

func (c *change) newUnresolved() []report.Unresolved {
	now := c.head.Report.Unresolved
	return only(now, added(c, c.base.Report.Unresolved, now, func(u report.Unresolved, _ map[string]*fact.File) item {
		return item{identity: identity{u.Kind, u.File, "", u.Pattern, u.Quote}}
	}))
}
