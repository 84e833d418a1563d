// Package impact answers "what depends on this?" for a resource, a bare name, a file or a symbol.
//
// It lists what is certain (sites and dependents) apart from what is only a lead (similar code, other lines with the
// name, and computed names), so that a lost trail never reads as "no impact".
package impact

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/ask/possible"
	"github.com/shadowscan/shadowscan/internal/ask/similar"
	"github.com/shadowscan/shadowscan/internal/ask/snapshot"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// Of returns the impact of a target. path is the target taken as a path below the root. index may be nil, which
// leaves out the similarity layer.
func Of(
	scan *snapshot.Scan, tree possible.Tree, target, path string, index func() *similar.Index,
) (*report.Report, error) {
	if strings.TrimSpace(target) == "" {
		return nil, ErrNoTarget
	}
	s, err := find(scan, target, path)
	if err != nil {
		return nil, err
	}
	answer, covers := narrow(scan.Report, target, s.resources)
	var sites []resource.Site
	for i, site := range scan.Report.Sites {
		if covers(site.Resource) {
			sites = append(sites, scan.Sites[i])
		}
	}
	answer.Dependents = dependents(scan, s.code, sites)
	leads(scan, tree, answer, s.code, sites).AddTo(answer)
	if index == nil {
		return answer, nil
	}
	verdicts, err := similar.Judge(sites, sites, index)
	if err != nil {
		return nil, err
	}
	verdicts.Apply(answer)
	answer.Similar, err = similarTo(scan, index(), target, s.code, sites)
	return answer, err
}

// leads returns the search for what a person would grep for, on the lines that an answer does not list yet.
func leads(
	scan *snapshot.Scan, tree possible.Tree, answer *report.Report, code []fact.Node, sites []resource.Site,
) possible.Search {
	search := possible.Search{Tree: tree, Files: scan.Files, Sites: scan.Report.Sites, Listed: map[possible.Line]bool{}}
	for _, id := range answer.Meanings {
		search.Names = append(search.Names, possible.NameOf(id, sites))
	}
	for _, n := range code {
		search.Names = append(search.Names, possible.Name{Symbols: []string{n.Name()}})
	}
	for _, site := range answer.Sites {
		search.Listed[possible.Line{File: site.File, Number: site.Line}] = true
	}
	return search
}

// InReport returns the part of a report that is about a target. Without the code, it can offer no dependents or leads.
func InReport(whole *report.Report, target string) (*report.Report, error) {
	ids := resourcesOf(whole.Sites)
	found := named(ids, target, false)
	for _, site := range whole.Sites {
		if !site.Access.IsUse() && (site.File == target || site.Repo+"/"+site.File == target || site.Symbol == target) {
			found = append(found, site.Resource)
		}
	}
	if len(found) == 0 {
		found = named(ids, target, true)
	}
	if len(found) == 0 {
		return nil, unknown(target, ids, nil)
	}
	answer, _ := narrow(whole, target, found)
	return answer, nil
}

// OfOne returns the part of a report that is about a resource id, or a bare name that only one resource has.
func OfOne(whole *report.Report, target string) (*report.Report, error) {
	ids := resourcesOf(whole.Sites)
	found := named(ids, target, false)
	if len(found) == 0 {
		found = named(ids, target, true)
	}
	switch len(found) {
	case 0:
		return nil, unknown(target, ids, nil)
	case 1:
		answer, _ := narrow(whole, target, found)
		return answer, nil
	}
	return nil, fmt.Errorf("%q stands for several resources; give one of %s", target, strings.Join(found, ", "))
}

// narrow keeps what a report says of some resources, and returns the test for them and their columns.
func narrow(whole *report.Report, target string, ids []string) (*report.Report, func(string) bool) {
	meanings := withoutColumns(ids)
	covers := func(id string) bool {
		_, found := slices.BinarySearch(meanings, resource.TableOf(id))
		_, itself := slices.BinarySearch(meanings, id)
		return found || itself
	}
	// A model binds a key for each field, and those must not bury its table.
	isKey := func(id string) bool { return strings.HasPrefix(id, resource.Key.ID("")) }
	keysLast := append(keep(meanings, func(id string) bool { return !isKey(id) }), keep(meanings, isKey)...)
	return &report.Report{
		Version: report.Version, Target: target, Meanings: keysLast, Skipped: whole.Skipped, Stats: whole.Stats,
		Sites: keep(whole.Sites, func(s report.Site) bool { return covers(s.Resource) }),
		Findings: keep(whole.Findings, func(f report.Finding) bool {
			return slices.ContainsFunc(f.Resources, covers)
		}),
		Contracts: keep(whole.Contracts, func(c report.Contract) bool { return covers(c.Resource) }),
		Dropped:   keep(whole.Dropped, func(d report.Dropped) bool { return covers(d.Resource) }),
		Coverage: keep(whole.Coverage, func(spot report.BlindSpot) bool {
			return slices.ContainsFunc(meanings, resource.Kind(spot.Kind).Covers)
		}),
		Unresolved: keep(whole.Unresolved, func(u report.Unresolved) bool { return MightBe(u, meanings) }),
	}, covers
}

func keep[T any](list []T, wanted func(T) bool) []T {
	kept := []T{}
	for _, item := range list {
		if wanted(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// MightBe tells whether a computed name could be one of the resources, or the table or a column of one.
func MightBe(lost report.Unresolved, ids []string) bool {
	return slices.ContainsFunc(ids, func(id string) bool {
		kind, name := resource.Split(id)
		_, table := resource.Split(resource.TableOf(id))
		fits := func(name string) bool { return lost.Pattern == "" || resource.Fits(lost.Pattern, name) }
		switch lostKind := resource.Kind(lost.Kind); {
		case lostKind == resource.Table && kind == resource.Column:
			return fits(table)
		case lostKind == resource.Column && kind == resource.Table:
			return strings.HasPrefix(lost.Pattern, name+".")
		default:
			return lostKind == kind && (fits(name) || fits(resource.Bare(id)))
		}
	})
}
