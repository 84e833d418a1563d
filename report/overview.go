package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/text/common"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// overview is a report as the formats for people tell it.
type overview struct {
	*Report
	options Options
	// findings holds those that the options keep, worst first.
	findings []Finding
	// ghosts has a row for each resource that live code names as a ghost, worst first.
	ghosts []ghostRow
	// sitesOf holds the sites of each resource.
	sitesOf map[string][]*Site
	// migrations holds the files that are steps of a history.
	migrations map[string]bool
	// partiesOf remembers answers, since a page is laid out many times as it grows.
	partiesOf map[string][]party
}

type ghostRow struct {
	resource string
	risk     Risk
	// first is the riskiest of the resource's ghosts.
	first       *Site
	uses, files int
}

func newOverview(r *Report, o Options) *overview {
	v := &overview{
		Report: r, options: o, findings: o.shown(r.Findings), sitesOf: map[string][]*Site{},
		partiesOf: map[string][]party{}, migrations: map[string]bool{},
	}
	slices.SortStableFunc(v.findings, o.compareFindings)
	for i := range r.Sites {
		site := &r.Sites[i]
		v.sitesOf[site.Resource] = append(v.sitesOf[site.Resource], site)
		file := fileIn(site.Repo, site.File)
		if !v.migrations[file] && lex.IsMigrationStep(site.File, site.Migration) {
			v.migrations[file] = true
		}
	}
	risks := newRiskIndex(r)
	for resource, sites := range v.sitesOf {
		if ghosts := filter(sites, v.isLiveGhost); len(ghosts) > 0 {
			v.ghosts = append(v.ghosts, newGhostRow(resource, ghosts, risks))
		}
	}
	slices.SortFunc(v.ghosts, compareGhosts)
	return v
}

// isLiveGhost leaves out a view or trigger that a past migration defines, since nobody edits it there.
func (v *overview) isLiveGhost(s *Site) bool {
	return s.Ghost && s.live() && !v.migrations[fileIn(s.Repo, s.File)]
}

func newGhostRow(resource string, ghosts []*Site, risks riskIndex) ghostRow {
	row := ghostRow{resource: resource, risk: Low, first: ghosts[0], uses: len(ghosts)}
	row.files = distinct(ghosts, func(s *Site) string { return fileIn(s.Repo, s.File) })
	for _, site := range ghosts {
		if risk := risks.of(site); risk.rank() > row.risk.rank() {
			row.risk, row.first = risk, site
		}
	}
	return row
}

func compareGhosts(a, b ghostRow) int {
	return cmp.Or(b.risk.rank()-a.risk.rank(), flag(common.IsName(a.resource))-flag(common.IsName(b.resource)),
		b.files-a.files, b.uses-a.uses, cmp.Compare(a.resource, b.resource))
}

// compareFindings puts higher risks first, and within a risk keeps the order of the rules. Tests come last.
func (o Options) compareFindings(a, b Finding) int {
	return cmp.Or(b.Risk.rank()-a.Risk.rank(), o.ruleIndex(a.Rule)-o.ruleIndex(b.Rule), flag(a.Test)-flag(b.Test),
		cmp.Compare(a.Repo, b.Repo), cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
}

func (o Options) ruleIndex(id string) int {
	return slices.IndexFunc(o.Rules, func(rule Rule) bool { return rule.ID == id })
}

// rule returns the description of a rule, which is empty if the options lack it.
func (o Options) rule(id string) Rule {
	if i := o.ruleIndex(id); i >= 0 {
		return o.Rules[i]
	}
	return Rule{}
}

// riskIndex holds the findings that name each resource in each file.
type riskIndex map[[3]string][]*Finding

func newRiskIndex(r *Report) riskIndex {
	findings := r.Findings
	if r.Baseline != nil {
		findings = slices.Concat(findings, r.Baseline.findings)
	}
	index := riskIndex{}
	for i := range findings {
		f := &findings[i]
		for _, resource := range f.Resources {
			key := [3]string{f.Repo, f.File, resource}
			index[key] = append(index[key], f)
		}
	}
	return index
}

// of returns the risk of the worst finding about a site. A column shares the risk of its statement.
func (index riskIndex) of(site *Site) Risk {
	worst := Low
	consider := func(resource string) {
		for _, f := range index[[3]string{site.Repo, site.File, resource}] {
			if f.Risk.rank() > worst.rank() && f.covers(site.Line) {
				worst = f.Risk
			}
		}
	}
	consider(site.Resource)
	if name, ok := strings.CutPrefix(site.Resource, "column:"); ok && worst == Low {
		consider("table:" + name[:max(strings.LastIndex(name, "."), 0)])
		if worst == High {
			// What makes a statement high is seldom the columns that it names.
			worst = Medium
		}
	}
	return worst
}

func (f *Finding) covers(line int) bool {
	return f.Line <= line && line <= max(f.Line, f.EndLine) ||
		slices.ContainsFunc(f.Related, func(p Place) bool { return p.File == f.File && p.Line == line })
}

// onlyNew tells whether the reader asked for what changed, and not for the state of the repository.
func (v *overview) onlyNew() bool { return v.options.Command == "diff" || v.Baseline != nil }

func (v *overview) filesRead() (files int) {
	for _, n := range v.Stats.Files {
		files += n
	}
	return files
}

// headline is the one sentence that opens a report.
func (v *overview) headline() string {
	switch {
	case v.options.Command == "diff":
		return v.diffHeadline()
	case v.Baseline != nil && len(v.findings) == 0:
		return fmt.Sprintf("No new findings; the baseline holds %s.", number(v.Baseline.Known))
	case v.Baseline != nil:
		return fmt.Sprintf("%s; the baseline holds %s more.", count(len(v.findings), "new finding"),
			number(v.Baseline.Known))
	case v.options.Command == "link":
		return fmt.Sprintf("%s between repositories, and %s.", count(len(v.Contracts), "contract"),
			count(len(v.findings), "broken reference"))
	case len(v.options.Only) > 0:
		return fmt.Sprintf("%s of %s.", count(len(v.findings), "finding"), strings.Join(v.options.Only, ", "))
	case len(v.ghosts) == 0 && len(v.findings) == 0 && len(v.Coverage) > 0:
		return fmt.Sprintf("No ghost dependencies were found in the %s read, but the scan has %s.",
			count(v.filesRead(), "file"), count(len(v.Coverage), "blind spot"))
	case len(v.ghosts) == 0 && len(v.findings) == 0:
		return fmt.Sprintf("Nothing to report: no ghost dependencies in the %s read.", count(v.filesRead(), "file"))
	case len(v.ghosts) == 0:
		return fmt.Sprintf("No ghost dependencies, but %s.", count(len(v.findings), "finding"))
	}
	uses, files := 0, map[string]bool{}
	for i := range v.Sites {
		if site := &v.Sites[i]; v.isLiveGhost(site) {
			uses, files[site.File] = uses+1, true
		}
	}
	return fmt.Sprintf("%s that the code graph does not track: %s in %s.",
		count(len(v.ghosts), "ghost dependency"), count(uses, "use"), count(len(files), "file"))
}

// riskCounts says how many findings there are of each risk, and how to see those left out.
func (v *overview) riskCounts() string {
	counts := map[Risk]int{}
	for _, f := range v.Findings {
		counts[f.Risk]++
	}
	text := fmt.Sprintf("%s high, %s medium, %s low", number(counts[High]), number(counts[Medium]), number(counts[Low]))
	if len(v.findings) < len(v.Findings) {
		text += map[bool]string{false: " (--min-risk", true: " (min_risk"}[v.options.Compact] + " low lists every risk)"
	}
	return text
}
