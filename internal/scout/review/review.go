// Package review holds a change against the brief that it started from. A brief only says where a change is likely
// to go, so what is left untouched is for the reader to judge, and fails nothing.
package review

import (
	"context"
	"io/fs"
	"maps"
	"slices"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/repo/git"
	"github.com/shadowscan/shadowscan/internal/scout/command"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/report"
)

// Input is a brief, and the work tree that has changed since.
type Input struct {
	Brief Brief
	// BriefFile is the brief's own path, if it lies below the root.
	BriefFile string
	Root      string
	Tree      fs.FS
	Base      string
	Survey    *survey.Survey
	// Analyze scans the base.
	Analyze func(context.Context, *git.Tree) (*engine.Result, error)
	// Diff is what the change breaks or adds, and FailOn the team's threshold for it.
	Diff   *report.Report
	FailOn report.Risk
}

// Result is a review.
type Result struct {
	Version int  `json:"version"`
	Passed  bool `json:"passed"`
	// Findings holds those that fail diff, and Possible its lines to check. NotRead counts its other open places.
	Findings []report.Finding `json:"findings"`
	Possible []report.Place   `json:"possible"`
	NotRead  int              `json:"not_read"`
	// Changed and Untouched part the brief's key files, and Outside holds the other changed files.
	Changed   []string   `json:"changed"`
	Untouched []string   `json:"untouched"`
	Outside   []string   `json:"outside"`
	Contracts []Contract `json:"contracts"`
	// Tests has the nearest first, and TestCommands run them.
	Tests        []string `json:"tests"`
	TestCommands []string `json:"test_commands"`
}

// Contract is a resource of the brief, with the lines of live code that name it.
type Contract struct {
	Resource string `json:"resource"`
	// Touched counts the lines that the change adds or alters, and Untouched holds the others, ghosts first.
	Touched   int           `json:"touched"`
	Untouched []report.Site `json:"untouched"`
}

// Run reviews a change.
func Run(ctx context.Context, in Input) (*Result, error) {
	c, before, err := compare(ctx, in)
	if err != nil {
		return nil, err
	}
	possible := survey.Where(in.Diff.Possible, func(p report.Place) bool { return p.File != in.BriefFile })
	r := &Result{
		Version: report.Version, Possible: append([]report.Place{}, possible...),
		NotRead: len(in.Diff.Skipped) + len(in.Diff.Unresolved) + len(in.Diff.Coverage),
	}
	fails := report.Options{Command: "diff", FailOn: in.FailOn}.Fails
	r.Findings = append([]report.Finding{}, survey.Where(in.Diff.Findings, fails)...)
	r.Passed = len(r.Findings) == 0
	changed := slices.Sorted(maps.Keys(c))
	part := func(files []string, keep func(string) bool) []string {
		return append([]string{}, survey.Where(files, keep)...)
	}
	r.Changed = part(in.Brief.Files, func(file string) bool { return c[file] != nil })
	r.Untouched = part(in.Brief.Files, func(file string) bool { return c[file] == nil })
	r.Outside = part(changed, func(file string) bool { return !slices.Contains(in.Brief.Files, file) })
	r.Contracts = contracts(in, c, before)
	r.Tests = append([]string{}, tests(in.Survey, c)...)
	s := in.Survey
	commands := command.Find(s.Sources, s.Stack, s.Paths, s.Tests)
	r.TestCommands = append([]string{}, command.TestsOf(commands, slices.Concat(r.Tests, changed))...)
	return r, nil
}

// contracts puts first those that the change touches in part: there a site is most likely forgotten. The base's sites
// count too, since a change to a model may remove all that tied the other lines to their column.
func contracts(in Input, c change, before []report.Site) []Contract {
	type line struct {
		resource, file string
		number         int
	}
	seen, touched, untouched := map[line]bool{}, map[string]int{}, map[string][]report.Site{}
	add := func(site report.Site, isTouched bool) {
		at := line{site.Resource, site.File, site.Line}
		if seen[at] || site.Test || site.Generated || !slices.Contains(in.Brief.Contracts, site.Resource) {
			return
		}
		if seen[at] = true; isTouched {
			touched[site.Resource]++
		} else if !site.Migration {
			untouched[site.Resource] = append(untouched[site.Resource], site)
		}
	}
	for _, site := range in.Survey.Report.Sites {
		add(site, c[site.File].touches(site.Line))
	}
	for _, site := range before {
		now, stands := c[site.File].follow(site.Line)
		site.Line = now
		add(site, !stands)
	}
	var inPart, others []Contract
	for _, id := range in.Brief.Contracts {
		isGhost := func(site report.Site) bool { return site.Ghost }
		sites := append([]report.Site{}, survey.Where(untouched[id], isGhost)...)
		contract := Contract{id, touched[id], append(sites, slices.DeleteFunc(untouched[id], isGhost)...)}
		if contract.Touched > 0 {
			inPart = append(inPart, contract)
		} else {
			others = append(others, contract)
		}
	}
	return append(append([]Contract{}, inPart...), others...)
}
