// Package review holds a change against the brief that it started from. A brief only says where a change is likely
// to go, so what is left untouched is for the reader to judge, and fails nothing.
package review

import (
	"context"
	"io/fs"
	"maps"
	"slices"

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
	c, err := changeOf(ctx, in)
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
	r.Contracts = contracts(in, c)
	r.Tests = append([]string{}, tests(in.Survey, c)...)
	s := in.Survey
	commands := command.Find(s.Sources, s.Stack, s.Paths, s.Tests)
	r.TestCommands = append([]string{}, command.TestsOf(commands, slices.Concat(r.Tests, changed))...)
	return r, nil
}

// contracts puts first those that the change touches in part: there a site is most likely forgotten.
func contracts(in Input, c change) []Contract {
	sitesOf := map[string][]report.Site{}
	for _, site := range in.Survey.Report.Sites {
		isNewStep := site.Migration && c[site.File][site.Line]
		if slices.Contains(in.Brief.Contracts, site.Resource) && !site.Test && !site.Generated &&
			(!site.Migration || isNewStep) {
			sitesOf[site.Resource] = append(sitesOf[site.Resource], site)
		}
	}
	var touched, others []Contract
	for _, id := range in.Brief.Contracts {
		contract := Contract{Resource: id, Untouched: []report.Site{}}
		onOneLine := func(a, b report.Site) bool { return a.File == b.File && a.Line == b.Line }
		for _, site := range slices.CompactFunc(sitesOf[id], onOneLine) {
			if c[site.File][site.Line] {
				contract.Touched++
			} else {
				contract.Untouched = append(contract.Untouched, site)
			}
		}
		ghosts := survey.Where(contract.Untouched, func(site report.Site) bool { return site.Ghost })
		rest := slices.DeleteFunc(contract.Untouched, func(site report.Site) bool { return site.Ghost })
		if contract.Untouched = append(append([]report.Site{}, ghosts...), rest...); contract.Touched > 0 {
			touched = append(touched, contract)
		} else {
			others = append(others, contract)
		}
	}
	return append(append([]Contract{}, touched...), others...)
}
