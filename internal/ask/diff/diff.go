// Package diff tells what a change breaks or adds. It scans the work tree and its merge base, and reports the findings
// that only the first has, in unchanged files too.
package diff

import (
	"cmp"
	"slices"
	"sync"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/report"
)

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
	edits   map[string]*edit
	// migrationFolders holds a pattern, such as db/migrate/*.rb, for the steps of each history.
	migrationFolders map[string]bool
	// names says what became of each name across the change.
	names resource.Namespaces
	// variables is the one among them that knows the services.
	variables *variables
	// baseSides and headSides are built on first use.
	baseSides, headSides func() *sides
	// unroutedKeys holds the renamed keys that pages spell, and that no route was seen to have.
	unroutedKeys []report.Dropped
}

// pathNow returns where a file of the base is in the work tree.
func (c *change) pathNow(path string) string { return cmp.Or(c.renamed[path], path) }

// compare returns the findings, sites, contracts and lost names that head has and base had not.
func compare(base, head *engine.Result) *report.Report {
	c := &change{base: base, head: head, baseFiles: byPath(base.Scan.Files), headFiles: byPath(head.Scan.Files)}
	c.baseSides = sync.OnceValue(func() *sides { return newSides(base) })
	c.headSides = sync.OnceValue(func() *sides { return newSides(head) })
	c.renamed = renames(c.baseFiles, c.headFiles)
	c.addMoves()
	out := &report.Report{Version: report.Version, Skipped: head.Report.Skipped, Stats: head.Report.Stats}
	c.names = c.namespaces()
	isNewSite := c.newSites()
	out.Findings = c.findings(isNewSite)
	out.Sites = c.sites(isNewSite, out.Findings)
	out.Unresolved = c.newUnresolved()
	resourceOf := func(contract report.Contract) string { return contract.Resource }
	out.Contracts = without(head.Report.Contracts, base.Report.Contracts, resourceOf)
	out.Dropped = c.dropped(out.Findings)
	return c.answer(out)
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
	removed := c.broken()
	findings := slices.DeleteFunc(c.newFindings(isNewSite), func(f report.Finding) bool {
		isExplained := slices.ContainsFunc(removed, func(broken report.Finding) bool { return explains(broken, f) })
		// The scan of the work tree cannot know what such a comment silences in the change.
		isForChange := f.Rule == rule.UnusedIgnore && c.head.Ignores(f.File, f.Line, rule.BrokenReference)
		return f.Rule == rule.BrokenReference || isExplained || isForChange
	})
	for i, f := range findings {
		if f.Rule == rule.UnusedDeclaration && c.wasUsed(f.Resources) {
			findings[i].Risk, _ = c.head.Scan.Settings.Risk(f.Rule, f.File, report.Medium)
			findings[i].Message += "; this change removes its last use"
		}
	}
	duringDeploy := append(rule.DroppedInUse(c.base.Found, c.names), rule.NewlyRequired(c.base.Found, c.head.Found)...)
	findings = slices.Concat(
		findings,
		removed,
		c.head.Finish(duringDeploy),
		c.head.Finish(append(c.variables.unusedEntries(), c.idleWorkers()...)),
	)
	slices.SortStableFunc(findings, func(a, b report.Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
	return findings
}

// broken returns the broken references that the base had not, each line apart: a scan folds those of a stale file
// into one finding, in which one more would not show.
func (c *change) broken() []report.Finding {
	missing := rule.Missing(c.head.Sites, c.names)
	c.respelledUses(missing)
	missing = slices.Concat(missing, rule.Missing(c.head.Found.Requests.Unproven, c.unprovenCalls()), c.standingUses())
	missing = slices.Concat(
		missing,
		c.builtUses(),
		c.alikeKeys(),
		c.variables.unsetReads(),
		c.variables.renamedReads(),
		c.variables.renamedLooseEntries(),
		c.unheardSenders(),
	)
	now := c.head.Finish(rule.BrokenLines(missing))
	before := c.base.Finish(rule.BrokenLines(rule.Missing(c.base.Sites, c.base.Found.Namespaces)))
	return only(now, added(c, before, now, describeFinding))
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
