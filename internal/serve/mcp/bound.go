package mcp

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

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
	// Omitted counts the entries that each list lost.
	Omitted map[string]int `json:"omitted,omitempty"`
}

// bounded keeps the most important entries of each list: up to limit, and fewer where those would pass maxBytes.
// isOrdered says that the sites already have the most important first.
func bounded(whole *report.Report, limit int, isOrdered bool) (string, error) {
	ranked := *whole
	ranked.Schema, ranked.Stats = nil, report.Stats{}
	ranked.Sites, ranked.Findings = slices.Clone(whole.Sites), slices.Clone(whole.Findings)
	if !isOrdered {
		slices.SortStableFunc(ranked.Sites, func(a, b report.Site) int { return siteRank(a) - siteRank(b) })
	}
	byRisk := func(a, b report.Finding) int { return riskRank(a.Risk) - riskRank(b.Risk) }
	slices.SortStableFunc(ranked.Findings, byRisk)
	return fitting(cmp.Or(limit, defaultLimit), func(limit int) ([]byte, error) {
		return json.Marshal(cutReport(ranked, limit))
	})
}

// fitting lowers a limit until what is encoded with it keeps to maxBytes.
func fitting(limit int, encode func(limit int) ([]byte, error)) (string, error) {
	for limit = min(limit, maxBytes/100); ; limit = limit * 3 / 4 {
		encoded, err := encode(limit)
		if err != nil || len(encoded) <= maxBytes {
			return string(encoded), err
		}
		if limit == 0 {
			return "", errors.New("the answer is too large for JSON; ask for it as text")
		}
	}
}

// boundedObject is bounded for any JSON object, whose lists have their most important entries first.
func boundedObject(text string) (string, error) {
	var whole map[string]json.RawMessage
	if err := json.Unmarshal([]byte(text), &whole); err != nil {
		return "", err
	}
	return fitting(maxBytes, func(limit int) ([]byte, error) {
		kept, omitted := maps.Clone(whole), map[string]int{}
		for name, value := range whole {
			// What was just decoded encodes again.
			if list := []json.RawMessage(nil); json.Unmarshal(value, &list) == nil && len(list) > limit {
				kept[name], _ = json.Marshal(cut(list, limit, name, omitted))
			}
		}
		if len(omitted) > 0 {
			kept["omitted"], _ = json.Marshal(omitted)
		}
		return json.Marshal(kept)
	})
}

// cutLines keeps the first lines of a long text, and its last, which may sum it up.
func cutLines(text string) string {
	if len(text) <= maxBytes {
		return text
	}
	const roomForLast = 1000
	end := strings.LastIndexByte(text[:maxBytes-2*roomForLast], '\n') + 1
	last := strings.LastIndexByte(text[:len(text)-1], '\n') + 1
	if len(text)-last > roomForLast {
		last = len(text)
	}
	return fmt.Sprintf("%s(%d more lines)\n%s", text[:end], strings.Count(text[end:last], "\n"), text[last:])
}

func cutReport(r report.Report, limit int) answer {
	omitted := map[string]int{}
	r.Sites = cut(r.Sites, limit, "sites", omitted)
	r.Findings = cut(r.Findings, limit, "findings", omitted)
	r.Contracts = cut(r.Contracts, limit, "contracts", omitted)
	r.Unresolved = cut(r.Unresolved, limit, "unresolved", omitted)
	r.Skipped = cut(r.Skipped, limit, "skipped", omitted)
	r.Services = cut(r.Services, limit, "services", omitted)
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
