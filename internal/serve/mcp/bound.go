package mcp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/shadowscan/shadowscan/report"
)

const (
	defaultLimit = 30
	// maxBytes keeps an answer to about 12,000 tokens, half of what clients commonly accept from a tool.
	maxBytes = 48_000
	// maxInner bounds the lists inside one entry: a contract's files, and a finding's resources and related places.
	maxInner = 10
)

// answer is a report as the command line prints it in JSON, cut to size.
type answer struct {
	report.Report
	Omitted map[string]int `json:"omitted,omitempty" jsonschema:"how many entries each list lost; narrow the question to see them"`
}

// limitOf checks a limit that a client gave, or left out.
func limitOf(given int) (int, error) {
	if given < 0 {
		return 0, fmt.Errorf("the limit is %d; ask for one entry or more", given)
	}
	return cmp.Or(given, defaultLimit), nil
}

// bounded keeps the most important entries of each list: up to limit, and fewer where those would pass maxBytes.
func bounded(whole *report.Report, limit int) (answer, error) {
	limit, err := limitOf(limit)
	if err != nil {
		return answer{}, err
	}
	ranked := *whole
	ranked.Schema, ranked.Stats = nil, report.Stats{}
	ranked.Sites, ranked.Findings = slices.Clone(whole.Sites), slices.Clone(whole.Findings)
	slices.SortStableFunc(ranked.Sites, func(a, b report.Site) int { return siteRank(a) - siteRank(b) })
	slices.SortStableFunc(ranked.Findings, func(a, b report.Finding) int { return riskRank(a.Risk) - riskRank(b.Risk) })
	for limit = min(limit, maxBytes/100); ; limit = limit * 3 / 4 {
		a := cutReport(ranked, limit)
		if encoded, err := json.Marshal(a); err != nil || len(encoded) <= maxBytes || limit == 0 {
			return a, err
		}
	}
}

func cutReport(r report.Report, limit int) answer {
	omitted := map[string]int{}
	r.Sites = cut(r.Sites, limit, "sites", omitted)
	r.Findings = cut(r.Findings, limit, "findings", omitted)
	r.Contracts = cut(r.Contracts, limit, "contracts", omitted)
	r.Unresolved = cut(r.Unresolved, limit, "unresolved", omitted)
	r.Skipped = cut(r.Skipped, limit, "skipped", omitted)
	r.Coverage = cut(r.Coverage, limit, "coverage", omitted)
	r.Dropped = cut(r.Dropped, limit, "dropped", omitted)
	if r.Target != "" {
		r.Meanings = cut(r.Meanings, limit, "meanings", omitted)
		r.Dependents = cut(r.Dependents, limit, "dependents", omitted)
		r.Similar = cut(r.Similar, limit, "similar", omitted)
	}
	if r.Target != "" || r.Possible != nil {
		r.Possible = cut(r.Possible, limit, "possible", omitted)
	}
	for i, f := range r.Findings {
		r.Findings[i].Resources = cut(f.Resources, maxInner, "findings.resources", omitted)
		r.Findings[i].Related = cut(f.Related, maxInner, "findings.related", omitted)
	}
	for i, c := range r.Contracts {
		r.Contracts[i].Files = cut(c.Files, maxInner, "contracts.files", omitted)
	}
	return answer{r, omitted}
}

// cut returns a copy of the start of a list, never nil, and counts the rest.
func cut[T any](list []T, limit int, name string, omitted map[string]int) []T {
	if len(list) > limit {
		omitted[name] += len(list) - limit
	}
	return append([]T{}, list[:min(len(list), limit)]...)
}

// siteRank puts first what an agent cannot find by other means.
func siteRank(site report.Site) int {
	switch {
	case site.Test || site.Generated || site.Migration && site.Access.IsUse():
		return 3
	case site.Ghost:
		return 0
	case site.Access.IsUse():
		return 2
	}
	return 1
}

func riskRank(risk report.Risk) int {
	return slices.Index([]report.Risk{report.High, report.Medium, report.Low}, risk)
}
