// Package link joins the reports of several repositories: the contracts between them, and the references of one
// to what another has removed, or does not declare.
package link

import (
	"cmp"
	"maps"
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect/deploy/topology"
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
	followPaths(joined.Sites)
	own := map[resource.Kind]namespace{
		resource.Key:    newRouteKeys(joined.Sites),
		resource.Metric: matchMetrics(joined.Sites),
		resource.Queue:  newHalves(resource.Queue, joined.Sites),
		resource.Env:    newHalves(resource.Env, joined.Sites),
	}
	own[resource.RPC] = newSchemas(joined.Sites)
	own[resource.GraphQL] = own[resource.RPC]
	joined.Contracts = contracts(joined.Sites)
	joined.Services = topology.Between(joined.Sites)
	joined.Findings = findings(joined, reports, own)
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
