package link

import (
	"fmt"
	"maps"
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect/metric"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/near"
	"github.com/shadowscan/shadowscan/report"
)

// metrics holds the declared metrics by what all their spellings share, and the repositories that own each prefix.
type metrics struct {
	byCore map[string]string
	owners map[string][]string
}

// matchMetrics gives each query for one series of a metric the id of that metric.
func matchMetrics(sites []report.Site) metrics {
	m := metrics{map[string]string{}, map[string][]string{}}
	for _, site := range sites {
		if kind, name := resource.Split(
			site.Resource,
		); kind == resource.Metric && site.Access == report.Declare &&
			!site.Test {
			m.byCore[metric.Core(name)] = name
			if prefix := metric.OwnPrefix(name); prefix != "" {
				m.owners[prefix] = append(m.owners[prefix], site.Repo)
			}
		}
	}
	for i, site := range sites {
		if kind, name := resource.Split(
			site.Resource,
		); kind == resource.Metric && site.Access.IsUse() &&
			m.byCore[metric.Core(name)] != "" {
			sites[i].Resource = resource.Metric.ID(m.byCore[metric.Core(name)])
		}
	}
	return m
}

// lookup finds the metrics that start like another repository's own, and that none declares.
func (m metrics) lookup(repo string, site resource.Site) resource.Verdict {
	owners := m.owners[metric.OwnPrefix(site.Name)]
	if len(owners) == 0 || slices.Contains(owners, repo) || m.byCore[metric.Core(site.Name)] != "" {
		return resource.Verdict{}
	}
	return resource.Verdict{
		State: resource.Unknown, Problem: fmt.Sprintf("no linked repository declares metric %s", site.Name),
		Nearest: func() string { return near.Name(site.Name, slices.Collect(maps.Values(m.byCore))) },
	}
}
