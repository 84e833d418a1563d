package review

import (
	"fmt"
	"strings"

	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/plain"
	"github.com/shadowscan/shadowscan/report"
)

// The most rows of a list in the text, and of one contract's sites. JSON has them all.
const (
	maxRows  = 15
	maxSites = 6
)

// String gives the review for a person.
func (r *Result) String() string {
	if len(r.Changed)+len(r.Outside)+len(r.Findings) == 0 {
		return "Nothing has changed. To review commits, name the revision that the work started from.\n"
	}
	var out strings.Builder
	out.WriteString(r.headline() + "\n")
	list(&out, "Fails diff", r.Findings, maxRows, func(f report.Finding) string {
		return fmt.Sprintf("%s:%d  %s", f.File, f.Line, f.Message)
	})
	list(&out, "To check: other lines that spell a removed name", r.Possible, maxRows, func(p report.Place) string {
		return fmt.Sprintf("%s:%d  %s", p.File, p.Line, p.Quote)
	})
	var whole []Contract
	for _, c := range r.Contracts {
		if c.Touched == 0 && len(c.Untouched) > 0 {
			whole = append(whole, c)
			continue
		}
		title := fmt.Sprintf("%s is touched on %s, and left untouched here", c.Resource, page.Count(c.Touched, "line"))
		list(&out, title, c.Untouched, maxSites, func(s report.Site) string {
			return fmt.Sprintf("%s:%d  %s  %s", s.File, s.Line, s.Access, s.Quote)
		})
	}
	list(&out, "Contracts left untouched", whole, maxRows, func(c Contract) string {
		var places []string
		for _, s := range c.Untouched {
			places = append(places, fmt.Sprintf("%s:%d", s.File, s.Line))
		}
		return c.Resource + "  " + page.List(places, 3)
	})
	list(&out, "Key files left untouched, the most relevant first", r.Untouched, maxRows, strings.Clone)
	list(&out, "Changed outside the brief", r.Outside, maxRows, strings.Clone)
	list(&out, "Tests to run, nearest first", r.Tests, maxRows, strings.Clone)
	if len(r.Tests) == 0 {
		out.WriteString("\nNo test was found that reaches the change.\n")
	}
	list(&out, "Commands that run tests", r.TestCommands, maxRows, strings.Clone)
	return plain.Log(out.String())
}

func (r *Result) headline() string {
	verdict := "passes diff"
	if !r.Passed {
		verdict = "fails diff with " + page.Count(len(r.Findings), "finding")
	}
	if r.NotRead > 0 {
		verdict += ", which could not read " + page.Count(r.NotRead, "place")
	}
	return fmt.Sprintf("The change touches %d of the brief's %s and %s, and %s.", len(r.Changed),
		page.Count(len(r.Changed)+len(r.Untouched), "key file"), page.Count(len(r.Outside), "other file"), verdict)
}

func list[T any](out *strings.Builder, title string, items []T, limit int, row func(T) string) {
	if len(items) == 0 {
		return
	}
	count := fmt.Sprint(len(items))
	if len(items) > limit {
		count = fmt.Sprintf("%d of %d", limit, len(items))
	}
	fmt.Fprintf(out, "\n%s (%s)\n", plain.Line(title), count)
	for _, item := range survey.First(items, limit) {
		out.WriteString("  " + plain.Line(row(item)) + "\n")
	}
}
