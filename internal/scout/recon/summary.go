package recon

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/parse/quote"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/scout/cite"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/stack"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
)

func (v surveyor) summary(patterns []Pattern) []string {
	var shapes []string
	for _, p := range patterns {
		if p.Category == architecture && p.Confidence != low && !strings.HasPrefix(p.Name, extensionPoint) {
			shapes = append(shapes, p.Name)
		}
	}
	lines := []string{v.purpose(), v.size(), v.builtWith(), sentence("Shape: ", shapes, 4), v.surface()}
	return survey.Where(lines, func(line string) bool { return line != "" })
}

func sentence(lead string, items []string, limit int) string {
	if len(items) == 0 {
		return ""
	}
	return lead + page.List(items, limit) + "."
}

// prose matches a line's opening words. It takes only short plain ones, since no scan has masked a README.
var prose = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:<\w+>|[\s*_>])*(\pL[\pL'-]{0,18}` +
		`(?:,? (?:[\pL'’(.&/-]{1,18}[\pL)]|[\pL&-])){4,30})`)
})

// describes matches a sentence that says what something is, and takes it without the words that lead to a link.
var describes = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^((?:An? |(?:\S+ ){1,4}(?:is an?|is designed|provides|lets|keeps) ).*?)` +
		`(?: (?:a|an|and|at|by|for|in|of|on|the|to|using|with))*$`)
})

func (v surveyor) purpose() string {
	i := slices.IndexFunc(v.Paths, func(file string) bool {
		return strings.HasPrefix(strings.ToLower(file), "readme") && !strings.Contains(file, "/")
	})
	if i < 0 {
		return ""
	}
	for number, line := range survey.First(strings.Split(v.Sources.Text(v.Paths[i]), "\n"), 40) {
		opening, lower := prose().FindStringSubmatch(line), strings.ToLower(line)
		if opening == nil || strings.Contains(lower, "password") || strings.Contains(lower, "secret") {
			continue
		}
		if match := describes().FindStringSubmatch(opening[1]); match != nil {
			evidence := cite.Evidence{Label: cite.Repo, File: v.Paths[i], Line: number + 1, Quote: quote.Text(match[1])}
			return "In its own words: " + cite.Markdown(evidence)
		}
	}
	return ""
}

func (v surveyor) size() string {
	var languages []string
	for _, e := range v.Stack.Of(stack.Language) {
		if e.Files > 0 {
			languages = append(languages, fmt.Sprintf("%s (%d)", e.Name, e.Files))
		}
	}
	text := fmt.Sprintf("%s, %d of them tests and fixtures", page.Count(len(v.Paths)+len(v.Tests), "file"),
		len(v.Tests))
	if projects := len(survey.GroupBy(v.code, v.projectOf)); projects > 1 {
		text += ", in " + page.Count(projects, "project")
	}
	return strings.TrimSpace(text + ". " + sentence("Code in ", languages, 4))
}

func (v surveyor) builtWith() string {
	titles := func(entries []stack.Entry) (titles []string) {
		for _, e := range entries {
			titles = append(titles, page.Inline(e.Title()))
		}
		return titles
	}
	// A client may be for an option, or for the databases of the product's users.
	isClient := func(e stack.Entry) bool { return e.Via != "" }
	parts := []string{
		sentence("Built on ", titles(v.Stack.Of(stack.Framework)), 4),
		sentence("Databases: ", titles(slices.DeleteFunc(v.Stack.Of(stack.Database), isClient)), 4),
		sentence("Database clients: ", titles(survey.Where(v.Stack.Of(stack.Database), isClient)), 4),
		sentence("Data access: ", titles(v.Stack.Of(stack.ORM)), 4),
		sentence("Queues: ", titles(v.Stack.Of(stack.Queue)), 4),
	}
	return strings.Join(survey.Where(parts, func(part string) bool { return part != "" }), " ")
}

func (v surveyor) surface() string {
	var counts []string
	add := func(n int, noun string) {
		if n > 0 {
			counts = append(counts, page.Count(n, noun))
		}
	}
	add(len(v.tables()), "table")
	add(len(v.servedPaths()), "route")
	add(len(survey.GroupBy(v.envReads(), resource.Site.Resource)), "env variable")
	add(len(v.Report.Contracts), "hidden contract")
	add(len(v.highRisks()), "high-risk finding")
	text := sentence("The scan found ", counts, len(counts))
	if len(v.Report.Contracts) > 0 {
		text += " A hidden contract is a name that several files share, some as a ghost: " +
			`a string that "find references" misses.`
	}
	return text
}
