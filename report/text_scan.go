package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// referenceRules are the rules about names that are broken or unknown.
var referenceRules = []string{"broken-reference", "unknown-reference", "undeclared-env"}

// scanSections lays out the first screen of a scan, from what is likeliest to be a bug to what only describes the code.
func (t text) scanSections() []section {
	references, security, others, described := t.triage()
	broken := t.findingList("Broken or unknown", references, slices.Clip)
	broken.least, broken.step = max(broken.least, 3), 2
	return []section{
		broken, t.worstOf("Security", security), t.worstOf("Other findings", others),
		t.contractSection(), t.ghostSection(), t.describedSection(described),
	}
}

// triage sorts the findings into those of the first screen's sections.
func (v *overview) triage() (references, security, others, described []Finding) {
	for _, f := range v.findings {
		switch rule := v.options.rule(f.Rule); {
		case slices.Contains(referenceRules, f.Rule):
			references = append(references, f)
		case rule.Security:
			security = append(security, f)
		case rule.Descriptive && !v.options.All && !v.options.Fails(f):
			described = append(described, f)
		default:
			others = append(others, f)
		}
	}
	return v.likeliestFirst(references), security, others, described
}

// likeliestFirst orders references by how likely each is a bug in production. Within a rule, a name that is one slip
// from a declared one comes first. A lone miss of its kind comes before one of many, which suggests a blind spot.
func (v *overview) likeliestFirst(references []Finding) []Finding {
	group := func(f Finding) string { return f.Rule + " " + kindOf(strings.Join(f.Resources, "")) }
	counts := map[string]int{}
	for _, f := range references {
		counts[group(f)]++
	}
	// A missing message shows its key, where another missing name raises an error.
	isMild := func(f Finding) bool { return strings.HasSuffix(group(f), " message") }
	sorted := slices.SortedStableFunc(slices.Values(references), func(a, b Finding) int {
		return cmp.Or(slices.Index(referenceRules, a.Rule)-slices.Index(referenceRules, b.Rule),
			flag(isMild(a))-flag(isMild(b)), flag(a.Replacement == "")-flag(b.Replacement == ""),
			counts[group(a)]-counts[group(b)])
	})
	sorted = takeTurns(sorted, func(f Finding) (Risk, string) { return f.Risk, group(f) })
	// A routine that an old migration left behind, and a file that is out of date as a whole, may well never run.
	remoteness := func(f Finding) int {
		return 2*flag(f.Test) + flag(v.migrations[fileIn(f.Repo, f.File)] || len(f.Resources) > 2)
	}
	slices.SortStableFunc(sorted, func(a, b Finding) int { return remoteness(a) - remoteness(b) })
	return sorted
}

// describedSection gives each rule a line, with its count and the names that it reports most.
func (t text) describedSection(findings []Finding) section {
	var rows [][]cell
	for _, rule := range t.options.Rules {
		own := filter(findings, func(f Finding) bool { return f.Rule == rule.ID })
		if len(own) == 0 {
			continue
		}
		rows = append(rows, []cell{
			{bold, rule.ID}, {riskStyles[own[0].Risk], string(own[0].Risk)}, {"", number(len(own))},
			{"", joinFitting(mainNames(own), pageWidth-45)},
		})
	}
	if len(rows) == 0 {
		return section{}
	}
	title := t.write(bold, "How the code names things")
	if !t.options.Compact {
		title += " (--rule RULE lists a rule's findings)"
	}
	return fixed(append([]string{title}, t.table(rows)...)...)
}

// mainNames returns the names of the findings' resources, the most frequent first. A table speaks for its columns.
func mainNames(findings []Finding) []string {
	counts := map[string]int{}
	for _, f := range findings {
		for i, resource := range f.Resources {
			if i == 0 || kindOf(resource) != "column" {
				counts[clip(nameOf(resource), 40)]++
			}
		}
	}
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
}

func (t text) coverageSection() section {
	return capped(list(t.pen, coverageTitle, t.Coverage, 1, func(spot BlindSpot) []cell {
		return []cell{{cyan, spot.location()}, {"", spot.Note}}
	}), 4)
}

const coverageTitle = "Blind spots"
