package engine

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/sourcegraph/conc"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/coverage"
	"github.com/shadowscan/shadowscan/internal/detect/deploy"
	"github.com/shadowscan/shadowscan/internal/detect/deploy/topology"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/quote"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/resource/contract"
	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// merge puts what the detectors found in one order with no ties left, runs the rules and fills in the report.
// previous is the scan before an edit, or nil.
func (r *Result) merge(found resource.Found, skipped []report.Skipped, previous *Result) {
	r.Sites = distinct(found.Sites)
	r.Found.Sites, r.Found.Migrations = r.Sites, migrationFiles(r.Sites)
	for i, site := range r.Sites {
		// Of tables and columns the replay has said which are history: a view that survives is live.
		if site.Kind != resource.Table && site.Kind != resource.Column && r.Found.Migrations[site.At.File] {
			r.Sites[i].Migration = true
		}
	}
	r.Found.Declare(found)
	r.Found.Deployed = deploy.Detect(r.Scan, r.Found.Settings, r.Sites)
	r.Report.Version = report.Version
	var findings []rule.Finding
	var group conc.WaitGroup
	group.Go(func() { findings = rule.Check(r.Found) })
	r.Report.Sites = r.locateSites(previous)
	group.Go(func() { r.Report.Contracts = contract.Among(r.Report.Sites) })
	group.Go(func() { r.Report.Services = topology.Draw(r.Scan.Branch(), r.Report.Sites, r.Found.Deployed) })
	group.Go(func() { r.Report.Stats = stats(r.Scan.Branch()) })
	group.Go(func() { r.Report.Coverage = coverage.BlindSpots(r.Scan, r.Sites, r.Report.Schema) })
	r.ignores = findIgnores(r.Scan.Program.Branch())
	group.Wait()
	r.Report.Findings = r.Finish(append(findings, r.ignores.unused(findings)...))
	r.Report.Unresolved = append(unresolved(found.Unresolved), overruns(r.Scan.Overruns())...)
	r.Report.Skipped = append([]report.Skipped{}, skipped...)
	for _, limit := range r.Scan.Limits() {
		r.Report.Skipped = append(r.Report.Skipped, report.Skipped{File: limit.File.Path, Reason: limit.Reason})
	}
	for _, file := range r.Scan.Files {
		if isBrokenData(file) {
			const reason = "has syntax errors; only its sound parts were read"
			r.Report.Skipped = append(r.Report.Skipped, report.Skipped{File: file.Path, Reason: reason})
		}
	}
	slices.SortStableFunc(r.Report.Skipped, func(a, b report.Skipped) int { return strings.Compare(a.File, b.File) })
}

// isBrokenData tells a data file that does not parse, and is no template of one, which is not meant to.
func isBrokenData(file *fact.File) bool {
	holds := func(tag string) bool { return strings.Contains(file.Source, tag) }
	return file.Partial && !file.Language.IsCode() && !file.Test &&
		!slices.ContainsFunc([]string{"{{", "{%", "<%"}, holds)
}

// migrationFiles returns the files with sites that are steps of a history.
func migrationFiles(sites []resource.Site) map[*fact.File]bool {
	files := map[*fact.File]bool{}
	for _, site := range sites {
		if file := site.At.File; !files[file] && lex.IsMigrationStep(file.Path, site.Migration) {
			files[file] = true
		}
	}
	return files
}

func unresolved(lost []resource.Unresolved) []report.Unresolved {
	slices.SortFunc(lost, func(a, b resource.Unresolved) int {
		return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Kind, b.Kind), cmp.Compare(b.Reason, a.Reason),
			cmp.Compare(a.Pattern, b.Pattern))
	})
	list := []report.Unresolved{}
	for _, u := range lost {
		// Tests compute names all the time, and hide nothing of the application by it.
		if at := Locate(u.At); !at.Test {
			list = append(list, report.Unresolved{
				Kind: string(u.Kind), File: at.File, Line: at.Line, Quote: at.Quote,
				Pattern: quote.Text(u.Pattern), Reason: u.Reason,
			})
		}
	}
	return slices.CompactFunc(list, func(a, b report.Unresolved) bool {
		return a.Kind == b.Kind && a.File == b.File && a.Line == b.Line && a.Reason == b.Reason
	})
}

// overruns lists the places outside tests where a limit stopped the analysis.
func overruns(met []budget.Overrun) (list []report.Unresolved) {
	for _, overrun := range met {
		if at := Locate(overrun.At); !at.Test {
			list = append(list, report.Unresolved{
				Kind: "limit", File: at.File, Line: at.Line, Quote: at.Quote, Reason: overrun.Limit.String(),
			})
		}
	}
	return slices.Compact(list)
}

func stats(scan *detect.Scan) report.Stats {
	stats := report.Stats{Files: map[string]int{}, LiteralOnly: map[string]int{}}
	definitions := resolve.EachFile(scan.Program, pass.New("definitions"), countDefinitions)
	for i, file := range scan.Files {
		stats.Files[string(file.Language)]++
		if file.Language == fact.Other {
			stats.LiteralOnly[strings.ToLower(path.Ext(file.Path))]++
		}
		if !file.Language.IsCode() {
			continue
		}
		if file.Partial {
			stats.PartlyRead = append(stats.PartlyRead, file.Path)
		}
		stats.GraphNodes += 1 + definitions[i]
		stats.GraphEdges += len(scan.ReferencesIn(file))
	}
	return stats
}

// countDefinitions counts a file's named functions and classes.
func countDefinitions(_ *resolve.Evaluator, file *fact.File) (count int) {
	for n := range file.Root().BelowAny(fact.Func, fact.Class) {
		if n.Name() != "" {
			count++
		}
	}
	return count
}
