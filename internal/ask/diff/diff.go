// Package diff tells what a change breaks or adds. It scans the work tree and its merge base, and reports the findings
// that only the first has, in unchanged files too.
package diff

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/sourcegraph/conc"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/git"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/report"
)

// WorkTree is the changed side. The base is listed and judged by the same options and settings, so that a change of
// those makes no old finding new.
type WorkTree struct {
	Root    string
	Listing walk.Options
	Input   engine.Input
	// Read and Analyze are the two halves of the work tree's scan. They are called only once git has found the base.
	Read    func(context.Context) ([]*fact.File, error)
	Analyze func(context.Context) (*engine.Result, error)
}

// Since returns what the work tree breaks or adds since its merge base with a revision.
func Since(ctx context.Context, rev string, work WorkTree) (*report.Report, error) {
	commit, err := git.MergeBase(ctx, work.Root, rev)
	if err != nil {
		return nil, err
	}
	tree, err := git.Open(ctx, work.Root, work.Input.Tree, commit)
	if err != nil {
		return nil, err
	}
	base, head, err := scanBoth(ctx, tree, work)
	if err := errors.Join(err, tree.Close()); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	return compare(base, head), nil
}

// scanBoth parses only those files of the base that differ from the work tree's, and then analyses the two side by
// side, so that each has work for the cores while the other is in a serial step.
func scanBoth(ctx context.Context, tree *git.Tree, work WorkTree) (base, head *engine.Result, err error) {
	headFiles, err := work.Read(ctx)
	if err != nil {
		return nil, nil, err
	}
	in, err := baseInput(tree, work, byPath(headFiles))
	if err != nil {
		return nil, nil, err
	}
	files, skipped, err := engine.Read(ctx, in)
	if err != nil {
		return nil, nil, err
	}
	var baseErr error
	var group conc.WaitGroup
	group.Go(func() { base, baseErr = engine.Analyze(ctx, in, files, skipped) })
	head, err = work.Analyze(ctx)
	group.Wait()
	return base, head, cmp.Or(err, baseErr)
}

func baseInput(tree *git.Tree, work WorkTree, headFiles map[string]*fact.File) (in engine.Input, err error) {
	listing := work.Listing
	listing.Committed = func(name string) bool {
		return tree.Holds(name) || tree.InSubmodule(name) && work.Listing.Committed(name)
	}
	in = work.Input
	in.Tree, in.Progress = tree, nil
	in.Known = func(entry walk.Entry) *fact.File {
		if file := headFiles[entry.Path]; file != nil && tree.Unchanged(entry.Path) {
			return file
		}
		return nil
	}
	in.Entries, in.Skipped, err = walk.List(tree, listing)
	return in, err
}

func byPath(files []*fact.File) map[string]*fact.File {
	paths := make(map[string]*fact.File, len(files))
	for _, file := range files {
		paths[file.Path] = file
	}
	return paths
}

// change is two scans of one repository.
type change struct {
	base, head           *engine.Result
	baseFiles, headFiles map[string]*fact.File
	// renamed gives the new path of each file of the base that has one.
	renamed map[string]string
}

// pathNow returns where a file of the base is in the work tree.
func (c *change) pathNow(path string) string { return cmp.Or(c.renamed[path], path) }

// compare returns the findings, sites, contracts and lost names that head has and base had not.
func compare(base, head *engine.Result) *report.Report {
	c := &change{base: base, head: head, baseFiles: byPath(base.Scan.Files), headFiles: byPath(head.Scan.Files)}
	c.renamed = renames(c.baseFiles, c.headFiles)
	out := &report.Report{Version: report.Version, Skipped: head.Report.Skipped, Stats: head.Report.Stats}
	isNewSite := c.newSites()
	out.Findings = c.findings(isNewSite)
	out.Sites = c.sites(isNewSite, out.Findings)
	out.Unresolved = c.newUnresolved()
	out.Contracts = without(head.Report.Contracts, base.Report.Contracts, func(c report.Contract) string { return c.Resource })
	out.Dropped = without(head.Report.Dropped, base.Report.Dropped, func(d report.Dropped) string { return d.Resource })
	return out
}

// without returns the items of now whose key no item of before has.
func without[T any](now, before []T, key func(T) string) []T {
	old := map[string]bool{}
	for _, item := range before {
		old[key(item)] = true
	}
	return slices.DeleteFunc(slices.Clone(now), func(item T) bool { return old[key(item)] })
}

func (c *change) findings(isNewSite []bool) []report.Finding {
	removed := c.head.Finish(c.removedDeclarations())
	findings := slices.DeleteFunc(c.newFindings(isNewSite), func(f report.Finding) bool {
		return slices.ContainsFunc(removed, func(broken report.Finding) bool { return explains(broken, f) })
	})
	for i, f := range findings {
		if f.Rule == rule.UnusedDeclaration && c.wasUsed(f.Resources) {
			findings[i].Risk, _ = c.head.Scan.Settings.Risk(f.Rule, f.File, report.Medium)
			findings[i].Message += "; this change removes its last read"
		}
	}
	findings = append(findings, removed...)
	slices.SortStableFunc(findings, func(a, b report.Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
	return findings
}

// explains tells whether a broken reference says all that another finding does, and why.
func explains(broken, other report.Finding) bool {
	switch other.Rule {
	case "undeclared-env":
		return slices.Equal(broken.Resources, other.Resources)
	case rule.UnknownReference, "inline-endpoint":
		sameLine := broken.File == other.File && other.Line <= broken.Line && broken.Line <= other.EndLine
		return sameLine && (slices.Equal(broken.Resources, other.Resources) || broken.Column == other.Column)
	}
	return false
}

func (c *change) wasUsed(resources []string) bool {
	return slices.ContainsFunc(c.base.Report.Sites, func(site report.Site) bool {
		return site.Access != report.Declare && slices.Contains(resources, site.Resource)
	})
}

// sites returns the sites that the change adds, and those that findings are about.
func (c *change) sites(isNewSite []bool, findings []report.Finding) []report.Site {
	type spot struct {
		file, resource string
		line           int
	}
	reported := map[spot]bool{}
	for _, f := range findings {
		for _, id := range f.Resources {
			reported[spot{f.File, id, f.Line}] = true
		}
	}
	var sites []report.Site
	for i, isNew := range isNewSite {
		if site := c.head.Report.Sites[i]; isNew || reported[spot{site.File, site.Resource, site.Line}] {
			sites = append(sites, site)
		}
	}
	return sites
}
