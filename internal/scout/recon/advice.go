package recon

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/stack"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// advice returns what follows from this repository's own facts. Where a fact is missing, so is its advice.
func (v surveyor) advice() []Advice {
	all := []Advice{
		v.onGuides(), v.onFindings(), v.onTables(), v.onRoutes(), v.onMigrations(), v.onTests(), v.onEnv(),
		v.onVersions(),
		v.onGenerated(), v.onBlindSpots(),
	}
	return survey.Where(all, func(a Advice) bool { return a.Text != "" })
}

// guides holds the files in which maintainers write down their rules.
const guides = `AGENTS.md CLAUDE.md ARCHITECTURE.md docs/architecture.md .github/copilot-instructions.md CONTRIBUTING.md
	.github/CONTRIBUTING.md`

func (v surveyor) onGuides() Advice {
	found := survey.Where(v.Paths, func(file string) bool { return lex.Among(file, guides) })
	return Advice{Text: sentence("The maintainers' own rules are in ", page.Codes(found), 4)}
}

func (v surveyor) highRisks() []report.Finding {
	return survey.Where(v.Report.Findings, func(f report.Finding) bool { return f.Risk == report.High })
}

func (v surveyor) onFindings() Advice {
	findings := v.highRisks()
	if len(findings) == 0 {
		return Advice{}
	}
	rules := survey.GroupBy(findings, func(f report.Finding) string { return f.Rule })
	first := rules[0].Items[0]
	if i := slices.IndexFunc(findings, func(f report.Finding) bool { return f.Rule == rule.BrokenReference }); i >= 0 {
		first = findings[i]
	}
	text := "These high-risk findings are there before any change: " + counted(rules, 4) +
		". `shadowscan --min-risk high --all` lists them."
	return Advice{text, v.Sources.At(first.File, first.Line, "")}
}

func (v surveyor) onTables() Advice {
	ghosts := v.sites(resource.Table, func(site resource.Site) bool {
		return site.IsGhost() && site.IsLive() && !v.IsForeign(site.Resource())
	})
	tables := survey.First(survey.GroupBy(ghosts, nameOf), 3)
	if len(tables) == 0 {
		return Advice{}
	}
	return Advice{Text: fmt.Sprintf(
		`Strings that "find references" misses lead to tables, most often to %s. `+
			"Before a rename run %s, and after it `shadowscan diff`.",
		page.List(page.Codes(survey.Keys(tables)), 3),
		page.Code("shadowscan impact "+resource.Table.ID(tables[0].Key)))}
}

func (v surveyor) onRoutes() Advice {
	files := v.routeFiles()
	if len(files) == 0 || !v.FileAt(files[0].Key).Language.IsCode() {
		return Advice{}
	}
	return Advice{Text: "Register a new route beside the others, which are " + whereaboutsOf(files) + "."}
}

func (v surveyor) onTests() Advice {
	if len(v.code) == 0 || len(v.Tests) > 0 || v.Stack.Find("cargo test") != nil {
		return Advice{}
	}
	return Advice{Text: "No file of tests was found: plan another way to check a change."}
}

func (v surveyor) onVersions() Advice {
	const text = "%s is at %s in %s and at %s in %s: code may not move between them as it is."
	for _, group := range survey.GroupBy(v.Stack.Entries, func(e stack.Entry) string { return e.Name }) {
		a, b := group.Items[0], group.Items[len(group.Items)-1]
		if a.Major() != b.Major() && (a.Category == stack.Framework || a.Category == stack.ORM) {
			return Advice{Text: page.Inline(fmt.Sprintf(text,
				a.Name, a.Version, a.Projects[0], b.Version, b.Projects[0]))}
		}
	}
	return Advice{}
}

func (v surveyor) onGenerated() Advice {
	users := map[*fact.File]int{}
	for _, file := range v.Files {
		if n := v.sourceUsers(file); file.Generated && !file.Test && file.Language.IsCode() && n > 0 {
			users[file] = n
		}
	}
	var files []string
	for _, file := range survey.Ranked(users) {
		files = append(files, page.Code(file.Path))
	}
	return Advice{Text: sentence("Regenerate, and do not edit, ", files, 3)}
}

func (v surveyor) onBlindSpots() Advice {
	var gaps []string
	lost := survey.Where(v.Report.Unresolved, func(u report.Unresolved) bool { return stack.LanguageOf(u.File) != "" })
	if files := survey.GroupBy(lost, func(u report.Unresolved) string { return u.File }); len(files) > 0 {
		gaps = append(gaps, page.Count(len(lost), "computed name")+", as in "+page.Code(files[0].Key))
	}
	if skipped := v.Report.Skipped; len(skipped) > 0 {
		gaps = append(gaps, page.Count(len(skipped), "unread file")+", such as "+page.Code(skipped[0].File))
	}
	for _, spot := range survey.First(v.Report.Coverage, 2) {
		gaps = append(gaps, page.Inline(strings.TrimSuffix(spot.Note, ".")))
	}
	if len(gaps) == 0 {
		return Advice{}
	}
	return Advice{Text: "Check by hand what the scan could not follow: " + strings.Join(gaps, "; ") + "."}
}
