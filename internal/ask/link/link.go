// Package link joins the reports of several repositories: the contracts between them, and the references that one
// repository's migrations have broken in another.
package link

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// Join returns one report for several, which are given by the name of their repository.
func Join(reports map[string]*report.Report) *report.Report {
	joined := &report.Report{Version: report.Version}
	names := slices.Sorted(maps.Keys(reports))
	for _, name := range names {
		add(joined, name, reports[name])
	}
	matchCalls(joined.Sites)
	joined.Contracts = contracts(joined.Sites)
	joined.Findings = findings(joined, reports)
	return joined
}

// add takes in one report. What an earlier link gave a repository keeps it.
func add(joined *report.Report, name string, r *report.Report) {
	for _, site := range r.Sites {
		site.Repo = cmp.Or(site.Repo, name)
		joined.Sites = append(joined.Sites, site)
	}
	for _, lost := range r.Unresolved {
		lost.Repo = cmp.Or(lost.Repo, name)
		joined.Unresolved = append(joined.Unresolved, lost)
	}
	for _, spot := range r.Coverage {
		spot.Repo = cmp.Or(spot.Repo, name)
		joined.Coverage = append(joined.Coverage, spot)
	}
	for _, skipped := range r.Skipped {
		skipped.Repo = cmp.Or(skipped.Repo, name)
		joined.Skipped = append(joined.Skipped, skipped)
	}
	for _, dropped := range r.Dropped {
		dropped.Cause.Repo = cmp.Or(dropped.Cause.Repo, name)
		joined.Dropped = append(joined.Dropped, dropped)
	}
	for language, count := range r.Stats.Files {
		if joined.Stats.Files == nil {
			joined.Stats.Files = map[string]int{}
		}
		joined.Stats.Files[language] += count
	}
}

// owned is a resource in one repository.
type owned struct{ repo, resource string }

// matchCalls gives each call that no handler of its own repository serves the id of another's handler.
func matchCalls(sites []report.Site) {
	served, handlers := map[owned]bool{}, map[string]bool{}
	for _, site := range sites {
		if kind, name := resource.Split(site.Resource); kind == resource.Route && site.Access == report.Declare && !site.Test {
			served[owned{site.Repo, site.Resource}] = true
			// A route that starts with a parameter would take the calls of every other repository.
			if !strings.HasPrefix(name, "/"+resource.Hole) {
				handlers[name] = true
			}
		}
	}
	routes, matched := slices.Sorted(maps.Keys(handlers)), map[string]string{}
	for i, site := range sites {
		kind, name := resource.Split(site.Resource)
		if kind != resource.Route || !site.Access.IsUse() || served[owned{site.Repo, site.Resource}] {
			continue
		}
		if _, known := matched[name]; !known {
			matched[name] = cmp.Or(resource.Handler(routes, name), name)
		}
		sites[i].Resource = resource.Route.ID(matched[name])
	}
}
