package mcp

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/shadowscan/shadowscan/report"
)

// maxResults bounds a search. Its results are short, so that many stay under maxBytes.
const maxResults = 100

func (s *server) addTools(to *sdk.Server) {
	add(s, to, "scan", "List the ghost dependencies (names in strings that the code graph does not track), the findings, "+
		"highest risk first, and the contracts that span languages or services.", s.scan)
	add(s, to, "impact", "List all that depends on a table, column, env variable, route, key, file or symbol: its sites in "+
		"every language, dependents by distance, similar code, and every other line with its name. Ask before a rename or removal.", s.impact)
	add(s, to, "search", "Find the functions and classes that read like some words, or like the code at FILE:LINE.", s.search)
	add(s, to, "diff", "Tell what the work tree breaks or adds since its merge base with a git revision, in untouched files "+
		"too. Uncommitted and untracked files count. It has three answers: `findings` are sure, `possible` lines spell "+
		"a removed name and are yours to check, and `skipped` and `unresolved` were not read. Nothing breaks only if "+
		"all are empty.", s.diff)
	add(s, to, "recon", "Describe the repository for a planner: stack, patterns, constraints and key files, each with a citation.", s.recon)
	add(s, to, "brief", "Give the context for one task: the files to read, their callers, tests and hidden contracts, "+
		"what needs research, and how the work splits.", s.brief)
	add(s, to, "verify", "Check the citations of a report against the repository, and tell where the stale ones now stand.", s.verify)
}

type limited struct {
	Limit int `json:"limit,omitempty" jsonschema:"the most entries in each list; 30 by default"`
}

type scanInput struct {
	Paths   []string    `json:"paths,omitempty" jsonschema:"the folders and files to report on; the whole root by default"`
	MinRisk report.Risk `json:"min_risk,omitempty" jsonschema:"the lowest risk of a finding to list: high, medium (the default) or low"`
	limited
}

func (s *server) scan(ctx context.Context, in scanInput) (answer, error) {
	if in.MinRisk != "" && riskRank(in.MinRisk) < 0 {
		return answer{}, fmt.Errorf("min_risk is %q; use high, medium or low", in.MinRisk)
	}
	repository, err := s.open(in.Paths...)
	if err != nil {
		return answer{}, err
	}
	whole, err := repository.Scan(ctx)
	if err != nil {
		return answer{}, err
	}
	least := cmp.Or(in.MinRisk, repository.MinRisk, report.Medium)
	chosen := *whole
	chosen.Findings = slices.DeleteFunc(slices.Clone(whole.Findings), func(f report.Finding) bool { return !f.Risk.AtLeast(least) })
	return bounded(&chosen, in.Limit)
}

type impactInput struct {
	Target string `json:"target" jsonschema:"a resource id (column:users.email, env:PORT, route:/api/users/{}), a bare name, a file or a symbol"`
	limited
}

func (s *server) impact(ctx context.Context, in impactInput) (answer, error) {
	repository, err := s.open()
	if err != nil {
		return answer{}, err
	}
	whole, err := repository.Impact(ctx, in.Target)
	if err != nil {
		return answer{}, err
	}
	return bounded(whole, in.Limit)
}

type diffInput struct {
	Rev string `json:"rev,omitempty" jsonschema:"a branch, tag or commit; HEAD by default"`
	limited
}

func (s *server) diff(ctx context.Context, in diffInput) (answer, error) {
	repository, err := s.open()
	if err != nil {
		return answer{}, err
	}
	whole, err := repository.Diff(ctx, in.Rev)
	if err != nil {
		return answer{}, err
	}
	return bounded(whole, in.Limit)
}

type searchInput struct {
	Query string `json:"query" jsonschema:"words, or FILE:LINE"`
	limited
}

type results struct {
	Version int            `json:"version"`
	Results []report.Place `json:"results"`
}

func (s *server) search(ctx context.Context, in searchInput) (results, error) {
	limit, err := limitOf(in.Limit)
	if err != nil {
		return results{}, err
	}
	repository, err := s.open()
	if err != nil {
		return results{}, err
	}
	places, err := repository.Search(ctx, in.Query, min(limit, maxResults))
	return results{report.Version, places}, err
}
