package diff

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/ask/impact"
	"github.com/shadowscan/shadowscan/internal/ask/possible"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/report"
)

// answer completes a report that says what is broken with the two other answers: what is left to check, and what
// could not be read.
func (c *change) answer(out *report.Report) *report.Report {
	removed := removedNames(out.Dropped)
	out.Skipped = c.notRead(out.Skipped)
	out.Coverage = c.blindSpots(removed)
	out.Findings = append(out.Findings, c.head.Finish(c.unreadChanges(out))...)
	c.addComputed(out, removed)
	c.leftovers(out, removed).AddTo(out)
	c.exempt(out.Findings)
	// What production runs is mended first.
	slices.SortStableFunc(out.Findings, func(a, b report.Finding) int {
		switch {
		case a.Test == b.Test:
			return 0
		case a.Test:
			return 1
		}
		return -1
	})
	return out
}

// removedNames leaves out the columns that go with their table, since every table has an id and a name.
func removedNames(dropped []report.Dropped) []report.Dropped {
	isGone := map[string]bool{}
	for _, d := range dropped {
		isGone[d.Resource] = true
	}
	return slices.DeleteFunc(slices.Clone(dropped), func(d report.Dropped) bool {
		table := resource.TableOf(d.Resource)
		return table != d.Resource && isGone[table]
	})
}

// blindSpots returns those that bear on the change: it removes a name of their kind, whose uses may have been missed,
// or it edits code of a project that has a library without a reader.
func (c *change) blindSpots(removed []report.Dropped) []report.BlindSpot {
	return slices.DeleteFunc(slices.Clone(c.head.Report.Coverage), func(spot report.BlindSpot) bool {
		isRemoved := func(d report.Dropped) bool { return resource.Kind(spot.Kind).Covers(d.Resource) }
		isEdited := func(file *fact.File) bool {
			isCode := (file.Language.IsCode() || file.Language == fact.Other) && !file.Test
			return isCode && c.headFiles[file.Path] != file && c.base.Scan.Projects.Of(file.Path).Dir == spot.Project
		}
		return !slices.ContainsFunc(removed, isRemoved) &&
			(spot.Library == "" || !slices.ContainsFunc(c.base.Scan.Files, isEdited))
	})
}

// leftovers returns the search for the lines that still spell a removed name, and are not known to be broken.
func (c *change) leftovers(out *report.Report, removed []report.Dropped) possible.Search {
	scan := c.head.Scan
	search := possible.Search{
		Tree: possible.Tree{FS: scan.Tree, Paths: scan.Paths}, Files: scan.Files, Sites: c.head.Report.Sites,
		Listed: map[possible.Line]bool{},
	}
	for _, d := range removed {
		name := possible.NameOf(d.Resource, c.base.Sites)
		name.RenamedTo = d.RenamedTo
		search.Names = append(search.Names, name)
	}
	for _, f := range out.Findings {
		if f.Rule != rule.BrokenReference {
			continue
		}
		search.Listed[possible.Line{File: f.File, Number: f.Line}] = true
		for _, p := range f.Related {
			search.Listed[possible.Line{File: p.File, Number: p.Line}] = true
		}
	}
	return search
}

// addComputed lists the computed names that may be a removed one, though the change did not bring them.
func (c *change) addComputed(out *report.Report, removed []report.Dropped) {
	// A column of a computed table is still spelled, and so is among the lines to check.
	ids := map[resource.Kind][]string{}
	for _, d := range removed {
		kind, _ := resource.Split(d.Resource)
		ids[kind] = append(ids[kind], d.Resource)
	}
	for _, lost := range c.head.Report.Unresolved {
		mayBeRemoved := impact.MightBe(lost, ids[resource.Kind(lost.Kind)])
		if mayBeRemoved && !c.isMigration(lost.File) && !slices.Contains(out.Unresolved, lost) {
			out.Unresolved = append(out.Unresolved, lost)
		}
	}
}
