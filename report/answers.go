package report

import (
	"cmp"
	"fmt"
	"strings"
)

// A change gets three answers, which every format keeps apart: what is broken, what is to check, and what was not read.

const (
	toCheckTitle = "To check: other lines that spell a removed name"
	notReadTitle = "Not read"
)

// gap is a project, a file or a line that was not read.
type gap struct {
	repo, file string
	// line is 0 for a whole file.
	line          int
	reason, quote string
	isFolder      bool
}

func (g gap) location() string {
	if g.line == 0 {
		return fileIn(g.repo, g.file)
	}
	return location(g.repo, g.file, g.line)
}

// gaps returns all that was not read. Steps and limits come first, since they hide more than a computed name does.
func (r *Report) gaps() []gap {
	var steps, names []gap
	for _, spot := range r.Coverage {
		steps = append(steps, gap{file: spot.location(), reason: spot.Note, isFolder: true})
	}
	for _, u := range r.Unresolved {
		g := gap{repo: u.Repo, file: u.File, line: u.Line, reason: cmp.Or(u.Reason, "computed "+u.Kind), quote: u.Quote}
		if u.Reason != "" {
			steps = append(steps, g)
		} else {
			names = append(names, g)
		}
	}
	for _, s := range r.Skipped {
		steps = append(steps, gap{repo: s.Repo, file: s.File, reason: s.Reason})
	}
	return append(steps, names...)
}

// diffHeadline says that nothing breaks only if nothing is left to check, and all was read.
func (v *overview) diffHeadline() string {
	countOf := func(rule string) int { return len(filter(v.findings, func(f Finding) bool { return f.Rule == rule })) }
	broken, unread := countOf("broken-reference"), countOf("unread-change")
	other := len(v.findings) - broken - unread
	var open []string
	if len(v.Possible) > 0 {
		open = append(open, count(len(v.Possible), "line")+" to check")
	}
	if gaps := len(v.gaps()); gaps > 0 {
		open = append(open, count(gaps, "place")+" not read")
	}
	var verdict string
	switch {
	case broken > 0 && other > 0:
		verdict = fmt.Sprintf("This change breaks %s and adds %s", count(broken, "reference"),
			count(other, "other finding"))
	case broken > 0:
		verdict = "This change breaks " + count(broken, "reference")
	case unread > 0 && other > 0:
		verdict = "This change could not be checked, and adds " + count(other, "other finding")
	case unread > 0:
		verdict = "This change could not be checked"
	case other > 0:
		verdict = "This change adds " + count(other, "finding")
	case len(v.Findings) > 0:
		verdict = fmt.Sprintf("This change adds no finding of %s risk or more", v.options.MinRisk)
	case len(open) > 0:
		verdict = "No broken reference was found"
	default:
		verdict = "This change breaks no reference and adds no finding"
	}
	if len(open) == 0 {
		return verdict + "."
	}
	return verdict + "; " + strings.Join(open, ", ") + "."
}

// exemption tells why a finding does not fail the run though its risk would, or returns "".
func (o Options) exemption(f Finding) string {
	plain := f
	plain.Exempt = ""
	switch {
	case o.Fails(f) || !o.Fails(plain):
		return ""
	case f.Exempt == Untouched:
		return "Does not fail the run: the change does not touch this line."
	}
	return "Does not fail the run: .shadowscan.yaml has no `services` list."
}

// toCheckSection says which name a line spells only where the change removes several.
func (t text) toCheckSection() section {
	if len(t.Possible) == 0 {
		return section{}
	}
	several := distinct(t.Possible, func(p Place) string { return p.Resource }) > 1
	return section{total: len(t.Possible), least: 5, step: 2, lines: func(n int) []string {
		var rows [][]cell
		var locationWidth, nameWidth int
		for _, p := range t.Possible[:n] {
			row := []cell{{cyan, p.location()}}
			if several {
				row = append(row, cell{dim, t.short(nameOf(p.Resource), 32)})
				nameWidth = max(nameWidth, width(row[1].text)+2)
			}
			locationWidth, rows = max(locationWidth, width(p.location())), append(rows, row)
		}
		before := strings.Repeat(" ", locationWidth+nameWidth)
		for i, p := range t.Possible[:n] {
			rows[i] = append(rows[i], cell{"", quoteBeside(p.Quote, before)})
		}
		return append([]string{t.title(toCheckTitle, n, len(t.Possible))}, t.table(rows)...)
	}}
}

func (t text) notReadSection() section {
	return capped(list(t.pen, notReadTitle, t.gaps(), 1, func(g gap) []cell {
		return []cell{{cyan, g.location()}, {dim, g.reason}, {"", quoteBeside(g.quote, g.location(), g.reason)}}
	}), 5)
}

// leftSections list what a rename leaves to a person.
func (t text) leftSections() []section {
	left := list(t.pen, "Left to check", t.Possible, 1, func(p Place) []cell {
		quote := quoteBeside(p.Quote, p.location(), p.Note)
		if p.Note == "" {
			return []cell{{cyan, p.location()}, {"", quote}}
		}
		return []cell{{cyan, p.location()}, {"", quote + "  (" + p.Note + ")"}}
	})
	return []section{left, t.notReadSection()}
}

// openAnswers puts the shorter list first, since a code host cuts a long job summary.
func (m markdown) openAnswers() {
	m.table(notReadTitle, []string{"Location", "Reason", "Source"}, rowsOf(m.gaps(), func(g gap) []string {
		return []string{code(g.location()), escape(g.reason), code(g.quote)}
	}))
	m.table(toCheckTitle, []string{"Location", "Name", "Source"}, rowsOf(m.Possible, func(p Place) []string {
		return []string{code(p.location()), code(p.Resource), strings.TrimSpace(code(p.Quote) + " " + escape(p.Note))}
	}))
}

// mostNotices bounds each of the two lists on a code host, where every entry is an alert that someone must dismiss.
const mostNotices = 50

// noticeSummaries describes the notices, which are no rules.
var noticeSummaries = map[string]string{
	"to-check": "A line spells the name, and may or may not mean it.",
	"not-read": "A file or a computed name could not be read, and may hide a use.",
}

// notices returns what is to check and what was not read as alerts of low risk, for a code host.
func notices(r *Report) []Finding {
	unread := map[string]bool{}
	for _, f := range r.Findings {
		unread[f.File] = unread[f.File] || f.Rule == "unread-change"
	}
	toCheck := rowsOf(r.Possible, func(p Place) Finding {
		name := strings.Replace(cmp.Or(p.Resource, r.Target), ":", " ", 1)
		return Finding{
			Rule: "to-check", Repo: p.Repo, File: p.File, Line: p.Line, Column: p.Column, Quote: p.Quote,
			Resources: []string{p.Resource}, Message: "This line spells the name of " + name,
			Fix: "Check whether it means that name.",
		}
	})
	// A code host shows an alert only on a file.
	notRead := rowsOf(
		filter(r.gaps(), func(g gap) bool { return !unread[g.file] && !g.isFolder }),
		func(g gap) Finding {
			return Finding{
				Rule: "not-read", Repo: g.repo, File: g.file, Line: max(g.line, 1), Quote: g.quote,
				Message: "Not read: " + g.reason, Fix: "Check this place yourself.",
			}
		},
	)
	var all []Finding
	ordinals := map[string]int{}
	for _, alerts := range [][]Finding{toCheck, notRead} {
		if more := len(alerts) - mostNotices; more > 0 {
			// The first says so, since GitHub shows only ten annotations of a level.
			alerts = alerts[:mostNotices]
			alerts[0].Message += fmt.Sprintf(" (the Markdown and JSON reports list %s more)", number(more))
		}
		for _, alert := range alerts {
			alert.Risk, alert.Fingerprint = Low, fingerprintOf("notice", alert, ordinals)
			all = append(all, alert)
		}
	}
	return all
}
