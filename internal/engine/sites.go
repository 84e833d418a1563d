package engine

import (
	"cmp"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// distinct sorts sites by file and position, and drops repeats, in place. Each file's are sorted on their own.
func distinct(sites []resource.Site) []resource.Site {
	// A site is large, so only indexes move until the order is known.
	byFile := map[*fact.File][]int{}
	var files []*fact.File
	next := 0
	for _, run := range splitByFile(sites) {
		file := run[0].At.File
		if file != nil && byFile[file] == nil {
			files = append(files, file)
		}
		own := slices.Grow(byFile[file], len(run))
		for range run {
			own, next = append(own, next), next+1
		}
		byFile[file] = own
	}
	slices.SortStableFunc(files, func(a, b *fact.File) int { return cmp.Compare(a.Path, b.Path) })
	return keepInOrder(sites, slices.Concat(iter.Map(files, func(file **fact.File) []int {
		own := byFile[*file]
		slices.SortStableFunc(own, func(a, b int) int {
			if order := compareSites(&sites[a], &sites[b]); order != 0 {
				return order
			}
			return safety(&sites[a]) - safety(&sites[b])
		})
		return slices.CompactFunc(own, func(a, b int) bool { return compareSites(&sites[a], &sites[b]) == 0 })
	})...))
}

// keepInOrder moves the sites with some indexes to the front, in that order, and drops the others.
func keepInOrder(sites []resource.Site, indexes []int) []resource.Site {
	// positions holds one more than where each site belongs, or zero.
	positions := make([]int, len(sites))
	for position, index := range indexes {
		positions[index] = position + 1
	}
	for i := range sites {
		for to := positions[i] - 1; to >= 0 && to != i; to = positions[i] - 1 {
			sites[i], sites[to] = sites[to], sites[i]
			positions[i], positions[to] = positions[to], positions[i]
		}
	}
	return slices.Clip(slices.Delete(sites, len(indexes), len(sites)))
}

// splitByFile cuts a list wherever the file changes. Appending to a piece leaves the next as it is.
func splitByFile(sites []resource.Site) (runs [][]resource.Site) {
	start := 0
	for end := 1; end <= len(sites); end++ {
		if end == len(sites) || sites[end].At.File != sites[start].At.File {
			runs, start = append(runs, sites[start:end:end]), end
		}
	}
	return runs
}

// compareSites orders the sites of one file.
func compareSites(a, b *resource.Site) int {
	if a.At.Offset != b.At.Offset {
		return a.At.Offset - b.At.Offset
	}
	return cmp.Or(
		cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Access, b.Access),
		cmp.Compare(a.Method, b.Method))
}

// safety ranks two sites that differ only in how they were reached. The one that is easier to break stays.
func safety(s *resource.Site) (rank int) {
	for _, isSafe := range []bool{s.Migration, s.Indirect, s.Tracked, s.Fallback} {
		if rank *= 2; isSafe {
			rank++
		}
	}
	return rank
}

// locateSites describes each of the result's sites. A file with the same sites as in the previous scan, which may be
// nil, takes that scan's descriptions.
func (r *Result) locateSites(previous *Result) []report.Site {
	type piece struct {
		sites   []resource.Site
		located []report.Site
	}
	pieces := func(sites []resource.Site, located []report.Site) (all []piece) {
		for _, run := range splitByFile(sites) {
			all, located = append(all, piece{run, located[:len(run)]}), located[len(run):]
		}
		return all
	}
	before := map[*fact.File]piece{}
	if previous != nil {
		for _, p := range pieces(previous.Sites, previous.Report.Sites) {
			before[p.sites[0].At.File] = p
		}
	}
	located := make([]report.Site, len(r.Sites))
	iter.ForEach(pieces(r.Sites, located), func(p *piece) {
		if old := before[p.sites[0].At.File]; slices.Equal(old.sites, p.sites) {
			copy(p.located, old.located)
			return
		}
		var places locator
		var at report.Place
		project := r.Scan.Projects.Service(p.sites[0].At.File.Path)
		for i := range p.sites {
			if i == 0 || p.sites[i].At != p.sites[i-1].At {
				at = places.locate(p.sites[i].At)
			}
			p.located[i] = describeSite(&p.sites[i], at, project)
		}
	})
	return located
}

func describeSite(s *resource.Site, at report.Place, project string) report.Site {
	file := s.At.File
	return report.Site{
		Resource: s.Resource(), Access: s.Access, Evidence: s.Evidence.String(), Ghost: s.IsGhost(),
		File: at.File, Line: at.Line, Column: at.Column, Symbol: at.Symbol, Quote: at.Quote,
		Scope: s.Scope, Carries: s.Carries, Optional: s.Fallback,
		Method: s.Method, Test: at.Test, Generated: file.Generated, Migration: s.Migration,
		Language: string(file.Language), Project: project,
	}
}

// locate is Locate, which it spares for the place of a site.
func (r *Result) locate(at fact.Place) report.Place {
	for i := range resource.SitesAt(r.Sites, at) {
		s := &r.Report.Sites[i]
		return report.Place{
			File: s.File, Line: s.Line, Column: s.Column, Symbol: s.Symbol, Quote: s.Quote, Test: s.Test,
		}
	}
	return Locate(at)
}
