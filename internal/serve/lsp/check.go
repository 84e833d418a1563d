package lsp

import (
	"cmp"
	"context"
	"slices"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/report"
	"github.com/shadowscan/shadowscan/scanner"
)

// checked is one state of the workspace, with the findings to show.
type checked struct {
	repository *scanner.Repository
	scan       *engine.Result
	findings   []report.Finding
	// intact holds the names of the last state that was compared with HEAD, if that had removed none. refreshes is the
	// documents' count at that time.
	intact    map[name]bool
	refreshes int
}

// name is what a site declares.
type name struct {
	kind                resource.Kind
	access              report.Access
	name, method, scope string
}

// scan returns the scan of the workspace as it stands.
func (s *server) scan(ctx context.Context) (*scanner.Repository, *engine.Result, error) {
	repository, err := s.workspace.Repository()
	if err != nil {
		return nil, nil, err
	}
	scan, err := engine.Inspect(ctx, repository)
	return repository, scan, err
}

// check returns the findings of a scan, and the references that were broken since HEAD.
func (s *server) check(ctx context.Context) (checked, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	now := checked{intact: s.checked.intact}
	s.documents.locked(func() { now.refreshes = s.documents.refreshes })
	var err error
	if now.repository, now.scan, err = s.scan(ctx); err != nil {
		return now, err
	}
	if now.repository == s.checked.repository {
		return s.checked, nil
	}
	findings, declared := slices.Clone(now.scan.Report.Findings), declaredBy(now.scan)
	// Most edits remove no name, and are spared the comparison.
	if now.intact == nil || now.refreshes != s.checked.refreshes || !declaresAll(declared, now.intact) {
		now.intact = nil
		// Outside git, or before the first commit, there is nothing to compare with.
		change, err := now.repository.Diff(ctx, "HEAD")
		if err == nil {
			findings = withBroken(findings, change.Findings)
		}
		if err != nil || len(change.Dropped) == 0 && !slices.ContainsFunc(change.Findings, isOfChange) {
			now.intact = declared
		}
	}
	now.findings = s.shown(findings, now.repository.MinRisk)
	s.checked = now
	return now, ctx.Err()
}

func declaredBy(scan *engine.Result) map[name]bool {
	names := map[name]bool{}
	for i := range scan.Sites {
		site := &scan.Sites[i]
		if kind := scan.Found.Namespaces[site.Kind].Kind; !site.Access.IsUse() ||
			kind != nil && kind.Declares(site.Access) {
			names[name{site.Kind, site.Access, site.Name, site.Method, site.Scope}] = true
		}
	}
	return names
}

// declaresAll tells whether the names of now still hold the earlier ones, and drop no others.
func declaresAll(now, names map[name]bool) bool {
	for n := range names {
		if !now[n] {
			return false
		}
	}
	for n := range now {
		if n.access == report.Drop && !names[n] {
			return false
		}
	}
	return true
}

// isOfChange tells a finding that only a comparison can make.
func isOfChange(f report.Finding) bool {
	return f.Rule == rule.BrokenReference || f.Rule == rule.DeployOrder
}

// withBroken puts the findings of a change in the place of those that a scan has for the same names on the same lines.
func withBroken(scanned, changed []report.Finding) []report.Finding {
	type spot struct {
		file, resource string
		line           int
	}
	changed = slices.DeleteFunc(slices.Clone(changed), func(f report.Finding) bool { return !isOfChange(f) })
	isBroken := map[spot]bool{}
	for _, f := range changed {
		for _, id := range f.Resources {
			isBroken[spot{f.File, id, f.Line}] = true
		}
	}
	return append(changed, slices.DeleteFunc(scanned, func(f report.Finding) bool {
		return slices.ContainsFunc(f.Resources, func(id string) bool { return isBroken[spot{f.File, id, f.Line}] })
	})...)
}

// shown leaves out the rules that only describe the code, which would underline every query, unless all is asked for.
func (s *server) shown(findings []report.Finding, ofSettings report.Risk) []report.Finding {
	if s.options.Baseline != nil {
		whole := report.Report{Findings: findings}
		whole.ApplyBaseline(s.options.Baseline)
		findings = whole.Findings
	}
	least, describes := cmp.Or(s.options.MinRisk, ofSettings, report.Medium), map[string]bool{}
	for _, r := range scanner.Rules() {
		describes[r.ID] = r.Descriptive && least != report.Low
	}
	return slices.DeleteFunc(
		findings,
		func(f report.Finding) bool { return !f.Risk.AtLeast(least) || describes[f.Rule] },
	)
}
