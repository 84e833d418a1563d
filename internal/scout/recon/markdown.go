package recon

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/scout/cite"
	"github.com/shadowscan/shadowscan/internal/scout/command"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/stack"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
)

// Markdown writes the report within a budget of tokens. Lines are ranked so that about those below 1 fit the default
// budget, and every section loses its tail before any loses its head.
func (r *Report) Markdown(budget int) (string, error) {
	sections := []page.Section{page.Fixed("# RECON report")}
	if r.Partial != "" {
		sections = append(sections, page.Fixed("**Partial report:** "+r.Partial))
	}
	summary := section("## 1. Executive summary")
	for i, line := range r.Summary {
		summary.Add(float64(i)/100, "summary lines", "- "+line)
	}
	sections = append(sections, summary)
	if !r.Greenfield {
		sections = append(sections, r.stackSection(), r.commandSection(), r.treeSection(), r.patternSection(),
			claimSection("### Authentication", "lines on authentication", r.Authentication),
			claimSection("### Service map", "services", r.Services),
			r.constraintSection(), r.keyFileSection(), r.peopleSection(), r.adviceSection())
	}
	// The numbered sections always stand, and their parts only where there is something to say.
	sections = slices.DeleteFunc(sections, func(s page.Section) bool {
		return len(s.Lines) == 0 && strings.HasPrefix(s.Heading, "###")
	})
	for i, s := range sections {
		if len(s.Lines) == 0 && s.Source != "" {
			sections[i].Heading += "\n\nNone found."
		}
	}
	return page.Fit(sections, len(sections)-1, budget)
}

func section(heading string) page.Section {
	return page.Section{Heading: heading, Source: "repository"}
}

// firstRanks gives the rank of a category's first entry; the categories not listed matter least.
var firstRanks = map[string]float64{
	stack.Language: 0.1, stack.Framework: 0.1, stack.Database: 0.1, stack.ORM: 0.1, stack.Queue: 0.2, stack.Test: 0.3,
	stack.Authentication: 1.2, stack.PackageManager: 0.4, "ci": 0.4, "runtime": 0.5, stack.Migrations: 0.5,
}

func (r *Report) stackSection() page.Section {
	s := section("## 2. Technology stack")
	s.Before = "| Category | Technology | Version | Evidence |\n|-|-|-|-|\n"
	seen := map[string]float64{}
	for _, e := range r.Stack {
		rank, listed := firstRanks[e.Category]
		if !listed {
			rank = 0.85
		}
		if rank += 0.17 * seen[e.Category]; e.Via != "" && e.Category == stack.Database && seen[e.Category] >= 2 {
			rank += 0.5
		}
		if e.Category == stack.Language && e.Files*50 < r.Stack[0].Files {
			rank++
		}
		seen[e.Category]++
		name := e.Name
		if n := len(e.Projects); n == 1 && e.Projects[0] != "." {
			name += " in " + e.Projects[0]
		} else if n > 1 && !slices.Contains(e.Projects, ".") {
			name += " in " + page.Count(n, "project")
		}
		if e.Via != "" && (e.Category == stack.Database || e.Category == stack.Queue) {
			name += " (client)"
		}
		cells := []string{e.Category, page.Inline(name), page.Inline(e.Version), cite.Markdown(e.Evidence[0])}
		s.Add(rank, "stack entries", "| "+strings.Join(cells, " | ")+" |")
	}
	return s
}

func (r *Report) commandSection() page.Section {
	s := section("### Commands, from the root")
	seen := map[command.Purpose]float64{}
	for _, c := range r.Commands {
		line := fmt.Sprintf("- %s: %s, by %s", c.Purpose, page.Code(c.Command), cite.Markdown(c.Evidence[0]))
		s.Add(0.08+0.3*seen[c.Purpose], "commands", line)
		seen[c.Purpose]++
	}
	return s
}

func claimSection(heading, noun string, claims []survey.Claim) page.Section {
	s := section(heading)
	for i, c := range claims {
		s.Add(0.2+0.08*float64(i), noun, c.Markdown(1))
	}
	return s
}

func (r *Report) peopleSection() page.Section {
	s := section("### Owners and history")
	for i, o := range r.Owners {
		owners := cmp.Or(page.List(page.Codes(o.Owners), 4), "no one")
		line := fmt.Sprintf("- %s is owned by %s. %s", page.Code(o.Pattern), owners, cite.Markdown(o.Evidence...))
		s.Add(0.3+0.12*float64(i), "owners", line)
	}
	if r.History == nil {
		return s
	}
	var files, authors []string
	for _, f := range survey.First(r.History.MostChanged, 6) {
		files = append(files, fmt.Sprintf("%s (%d)", page.Code(f.File), f.Commits))
	}
	for _, a := range survey.First(r.History.Authors, 3) {
		authors = append(authors, fmt.Sprintf("%s (%d)", page.Inline(a.Name), a.Commits))
	}
	lead := fmt.Sprintf("- Of the last %d commits, ", r.History.Commits)
	if files != nil {
		s.Add(0.3, "lines of history", sentence(lead+"the source files that most changed: ", files, len(files)))
	}
	if authors != nil {
		s.Add(0.4, "lines of history", sentence(lead+"the people who made most: ", authors, len(authors)))
	}
	return s
}

func (r *Report) treeSection() page.Section {
	s := section("### Folders, with their file counts")
	s.Before, s.After = "```\n", "\n```"
	// A folder has no more files than the one that holds it, so it is cut first.
	weight := func(f Folder) float64 { return float64(f.Source) + float64(f.Files)/4 }
	total := 1.0
	for _, folder := range r.Tree {
		if !strings.Contains(folder.Path, "/") {
			total += weight(folder)
		}
	}
	for _, folder := range r.Tree {
		depth := strings.Count(folder.Path, "/")
		rank := 0.2 + 0.15*float64(depth) + min(0.008*total/weight(folder), 2)
		name := strings.Repeat("  ", depth) + page.Inline(path.Base(folder.Path))
		s.Add(rank, "folders", fmt.Sprintf("%s/ %d", name, folder.Files))
	}
	return s
}

func (r *Report) patternSection() page.Section {
	s := section("## 3. Patterns")
	seen := map[string]float64{}
	first := map[string]float64{architecture: 0.15, dataAccess: 0.2, testLayout: 0.4, organisation: 0.6, imports: 0.6}
	for _, p := range r.Patterns {
		rank := first[p.Category]
		if rank += 0.17 * seen[p.Category]; p.Confidence == low {
			rank += 0.4
		}
		seen[p.Category]++
		lead := fmt.Sprintf("- **%s** (%s confidence)", page.Inline(p.Name), p.Confidence)
		s.Add(rank, "patterns", fmt.Sprintf("%s: %s. %s", lead, p.Detail, cite.Markdown(p.Evidence[0])))
	}
	return s
}

func (r *Report) constraintSection() page.Section {
	s := section("## 4. Constraints")
	contracts := 0.0
	for i, c := range r.Constraints {
		if c.Category == "contract" {
			s.Add(0.25+0.12*contracts, "contracts", c.Markdown(1))
			contracts++
		} else {
			s.Add(0.15+0.06*float64(i), "constraints", c.Markdown(1))
		}
	}
	return s
}

func (r *Report) keyFileSection() page.Section {
	s := section("## 5. Key files")
	for i, f := range r.KeyFiles {
		s.Add(0.1+0.07*float64(i), "key files", fmt.Sprintf("- %s: %s", cite.Markdown(f.Evidence[0]), f.Why))
	}
	return s
}

func (r *Report) adviceSection() page.Section {
	s := section("## 6. Recommendations for the planner")
	for i, a := range r.Recommendations {
		line := strings.TrimSpace("- " + a.Text + " " + cite.Markdown(survey.First(a.Evidence, 1)...))
		s.Add(0.15+0.07*float64(i), "recommendations", line)
	}
	return s
}
