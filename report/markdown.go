package report

import (
	"bufio"
	"cmp"
	"fmt"
	"strings"

	"github.com/shadowscan/shadowscan/internal/text/plain"
)

// markdown writes the whole report as GitHub-flavoured Markdown.
type markdown struct {
	*overview
	w *bufio.Writer
}

func writeMarkdown(w *bufio.Writer, r *Report, o Options) error {
	m := markdown{newOverview(r, o), w}
	fmt.Fprintln(w, "# shadowscan")
	if answer, ok := m.inventory(); ok {
		m.inventoryTables(answer)
		return nil
	}
	if r.Target != "" {
		m.impact()
		return nil
	}
	m.paragraph("**" + m.headline() + "**")
	if len(r.Findings) > 0 {
		m.paragraph("Findings by risk: " + m.riskCounts() + ".")
	}
	m.findingTable()
	if o.Command == "diff" {
		m.openAnswers()
	}
	if !m.onlyNew() || o.All {
		m.resourceTables()
	}
	if o.Command != "diff" {
		m.gapTables()
	}
	if len(r.Stats.LiteralOnly) > 0 && !m.onlyNew() {
		m.paragraph("Read for literals only, with no code graph: " + escape(tally(r.Stats.LiteralOnly)) + ".")
	}
	if o.Verbose {
		m.table("Layers", []string{"Layer", "Counts"}, rowsOf(m.layers(), func(l [2]string) []string {
			return []string{l[0], escape(l[1])}
		}))
	}
	return nil
}

func (m markdown) findingTable() {
	columns := []string{"Risk", "Rule", "Location", "Problem", "Fix"}
	m.table("Findings", columns, rowsOf(m.findings, func(f Finding) []string {
		problem := escape(f.Message)
		if f.Quote != "" {
			problem += "<br>" + code(f.Quote)
		}
		if f.Cause != nil {
			problem += "<br>Cause: " + code(f.Cause.location())
		}
		if reason := m.options.exemption(f); reason != "" {
			problem += "<br>" + escape(reason)
		}
		return []string{escape(string(f.Risk)), escape(f.Rule), code(f.location()), problem, escape(f.Fix)}
	}))
}

func (m markdown) resourceTables() {
	ghosts := rowsOf(m.ghosts, func(g ghostRow) []string {
		where := code(g.first.location()) + g.others()
		return []string{code(nameOf(g.resource)), escape(kindOf(g.resource)), where, escape(string(g.risk))}
	})
	m.table("Ghost dependencies", []string{"Dependency", "Type", "Location", "Risk"}, ghosts)
	contracts := rowsOf(m.Contracts, func(c Contract) []string {
		pattern := escape(strings.Join(m.accessPattern(c.Resource), ", "))
		return []string{code(c.Resource), pattern, strings.Join(rowsOf(c.Files, code), ", ")}
	})
	m.table("Hidden data contracts", []string{"Contract", "Access pattern", "Files"}, contracts)
}

func (m markdown) gapTables() {
	m.table(coverageTitle, []string{"Project", "Note"}, rowsOf(m.Coverage, func(spot BlindSpot) []string {
		return []string{code(spot.location()), escape(spot.Note)}
	}))
	if !m.onlyNew() || m.options.All {
		rows := rowsOf(m.Unresolved, func(u Unresolved) []string {
			return []string{code(location(u.Repo, u.File, u.Line)), escape(cmp.Or(u.Reason, u.Kind)), code(u.Quote)}
		})
		m.table("Computed names that could not be followed", []string{"Location", "Type", "Source"}, rows)
	}
	m.table("Skipped files", []string{"File", "Reason"}, rowsOf(m.Skipped, func(s Skipped) []string {
		return []string{code(fileIn(s.Repo, s.File)), escape(s.Reason)}
	}))
}

func (m markdown) paragraph(text string) { fmt.Fprintf(m.w, "\n%s\n", text) }

func (m markdown) table(title string, columns []string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	fmt.Fprintf(m.w, "\n## %s (%s)\n\n", title, number(len(rows)))
	fmt.Fprintf(m.w, "| %s |\n|%s\n", strings.Join(columns, " | "), strings.Repeat(" --- |", len(columns)))
	for _, row := range rows {
		fmt.Fprintf(m.w, "| %s |\n", strings.Join(row, " | "))
	}
}

// escape keeps text from being read as markup, a link or a mention.
func escape(text string) string {
	text = plain.Line(text)
	var escaped strings.Builder
	for i, r := range text {
		switch {
		case r == '<':
			escaped.WriteString("&lt;")
		case r == '>':
			escaped.WriteString("&gt;")
		case r == '&':
			escaped.WriteString("&amp;")
		case r == '@':
			// A code host finds mentions after it has undone escapes, so only a break keeps one from notifying.
			escaped.WriteString("@<!---->")
		case r == '_' && insideWord(text, i):
			escaped.WriteRune(r)
		case strings.ContainsRune("\\`*_[]|~$", r), makesLink(text, i):
			escaped.WriteString(`\` + string(r))
		default:
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// makesLink tells whether a byte is the one that turns bare text into a link.
func makesLink(text string, i int) bool {
	return strings.HasPrefix(text[i:], "://") || text[i] == '.' && strings.HasSuffix(text[:i], "www")
}

// insideWord tells whether letters or digits stand on both sides of a byte. An underscore there is no emphasis.
func insideWord(text string, i int) bool {
	wordy := func(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' }
	return i > 0 && i+1 < len(text) && wordy(text[i-1]) && wordy(text[i+1])
}

// code makes a code span that text cannot end, for a table's cell.
func code(text string) string {
	text = strings.TrimSpace(plain.Line(text))
	if text == "" {
		return ""
	}
	if strings.Contains(text, `\|`) {
		// Renderers disagree on whether a bar after two backslashes ends the cell.
		return "<code>" + strings.ReplaceAll(escape(text), `\|`, "&#124;") + "</code>"
	}
	text = strings.ReplaceAll(text, "|", `\|`)
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}
