package report

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// text lays out a report for a terminal, most important first.
type text struct {
	*overview
	pen
	// contracts is in the order for a short list.
	contracts []Contract
}

func writeText(w *bufio.Writer, r *Report, o Options) error {
	t := text{overview: newOverview(r, o), pen: pen{o.Color}}
	if o.Command == "rename" {
		return writePage(w, t.leftSections(), o)
	}
	if answer, ok := t.inventory(); ok {
		return writePage(w, t.inventorySections(answer), o)
	}
	if r.Target != "" {
		return writePage(w, t.impactSections(), o)
	}
	t.contracts = t.variedContracts()
	head, findings := fixed(t.write(bold, t.headline())), t.findingSection()
	if len(o.Only) > 0 && o.Command != "diff" {
		return writePage(w, []section{head, findings}, Options{All: true})
	}
	sections := []section{head, findings}
	switch {
	case o.Command == "link":
		sections = append(sections, t.contractSection())
	case !t.onlyNew():
		sections = append([]section{head}, t.scanSections()...)
	case o.Command == "diff":
		sections = append(sections, t.toCheckSection(), t.notReadSection())
	}
	if t.onlyNew() && o.All && o.Command != "link" {
		sections = append(sections, t.contractSection(), t.ghostSection())
	}
	sections = append(sections, t.countSection())
	if o.Command != "diff" {
		sections = append(sections, t.gapSections()...)
	}
	return writePage(w, append(sections, t.nextSection(), t.cutNote()), o)
}

func (t text) fitting(items []string, room int) string {
	if t.options.All {
		return strings.Join(items, ", ")
	}
	return joinFitting(items, room)
}

// joinFitting joins as many items as fit in room, and at least one, then counts the rest.
func joinFitting(items []string, room int) string {
	used := 0
	for i, item := range items {
		if used += width(item) + 2; used > room && i > 0 {
			return fmt.Sprintf("%s +%s", strings.Join(items[:i], ", "), number(len(items)-i))
		}
	}
	return strings.Join(items, ", ")
}

// short clips a name, unless all is asked for.
func (t text) short(name string, limit int) string {
	if t.options.All {
		return name
	}
	return clip(name, limit)
}

// shortPath drops the first folders of a long path, unless all is asked for.
func (t text) shortPath(path string, limit int) string {
	for width(path) > limit && !t.options.All {
		_, rest, ok := strings.Cut(strings.TrimPrefix(path, "…/"), "/")
		if !ok {
			break
		}
		path = "…/" + rest
	}
	return path
}

func (t text) ghostSection() section {
	if len(t.ghosts) == 0 {
		return section{}
	}
	worst := takeTurns(t.ghosts, func(g ghostRow) (Risk, string) { return g.risk, kindOf(g.resource) })
	worst = varied(worst, func(g ghostRow) string { return kindOf(g.resource) })
	return section{total: len(worst), least: 3, step: 4, lines: func(n int) []string {
		rows := [][]cell{header("DEPENDENCY", "TYPE", "LOCATION", "RISK")}
		for _, g := range slices.SortedFunc(slices.Values(worst[:n]), compareGhosts) {
			rows = append(rows, []cell{
				{"", t.short(nameOf(g.resource), 40)}, {"", kindOf(g.resource)},
				{cyan, g.first.location() + g.others()}, {riskStyles[g.risk], string(g.risk)},
			})
		}
		return append([]string{t.title("Ghost dependencies", n, len(worst))}, t.table(rows)...)
	}}
}

func (g ghostRow) others() string {
	if g.uses == 1 {
		return ""
	}
	return " +" + number(g.uses-1)
}

func (t text) contractSection() section {
	if len(t.Contracts) == 0 {
		return section{}
	}
	return section{total: len(t.contracts), least: 2, step: 2, lines: func(n int) []string {
		rows := [][]cell{header("CONTRACT", "ACCESS PATTERN", "FILES")}
		var nameWidth, patternWidth int
		for _, c := range t.contracts[:n] {
			name, pattern := t.short(c.Resource, 40), t.pattern(c)
			nameWidth, patternWidth = max(nameWidth, width(name)), max(patternWidth, width(pattern))
			rows = append(rows, []cell{{"", name}, {"", pattern}})
		}
		for i, c := range t.contracts[:n] {
			room := max(pageWidth-nameWidth-patternWidth-10, 30)
			files := rowsOf(t.ghostFilesFirst(c), func(file string) string { return t.shortPath(file, room) })
			rows[i+1] = append(rows[i+1], cell{cyan, t.fitting(files, room)})
		}
		return append([]string{t.title("Hidden data contracts", n, len(t.Contracts))}, t.table(rows)...)
	}}
}

// pattern gives both ends of a contract, and counts its other parties.
func (t text) pattern(c Contract) string {
	phrases := t.accessPattern(c.Resource)
	if len(phrases) <= 2 || t.options.All {
		return strings.Join(phrases, ", ")
	}
	return fmt.Sprintf("%s, %s +%d", phrases[0], phrases[1], len(phrases)-2)
}

func (t text) countSection() section {
	var lines []string
	if len(t.Findings) > len(t.findings) || len(t.Findings) > 0 && !t.onlyNew() {
		lines = append(lines, t.write(bold, "Findings by risk:")+" "+t.riskCounts())
	}
	isMixed := len(t.findings) > 5 && distinct(t.findings, func(f Finding) string { return f.Rule }) > 1
	if isMixed && (t.onlyNew() || t.options.All) {
		lines = append(lines, t.write(bold, "Findings by rule:")+" "+t.write("", t.ruleCounts()))
	}
	if t.options.Verbose {
		lines = append(lines, t.table(rowsOf(t.layers(), func(l [2]string) []cell {
			return []cell{{bold, l[0]}, {"", l[1]}}
		}))...)
	}
	return fixed(lines...)
}

func (v *overview) ruleCounts() string {
	counts := map[string]int{}
	for _, f := range v.findings {
		counts[f.Rule]++
	}
	return tally(counts)
}

// layers gives the counts of each layer of the scan, by its name.
func (v *overview) layers() [][2]string {
	families := map[string]int{}
	var uses, ghosts int
	for _, s := range v.Sites {
		families[kindOf(s.Resource)]++
		if s.Access.IsUse() {
			uses++
		}
		if s.Ghost {
			ghosts++
		}
	}
	stats := v.Stats
	return [][2]string{
		{"Files", cmp.Or(tally(stats.Files), "none")},
		{"Code graph", count(stats.GraphNodes, "node") + ", " + count(stats.GraphEdges, "edge")},
		{"Similarity", count(stats.SimilarityQueries, "query") + ", " + number(stats.SimilarityMatches) + " matches"},
		{"Literal matches", cmp.Or(tally(families), "none")},
		{"Uses", fmt.Sprintf("%s total, %s tracked, %s ghost (tests and migrations included)", number(uses),
			number(uses-ghosts), number(ghosts))},
	}
}

// gapSections tell where the scan could not see.
func (t text) gapSections() []section {
	unresolved := list(t.pen, "Computed names that could not be followed", t.Unresolved, 1, t.unresolvedRow)
	skipped := list(t.pen, "Skipped files", t.Skipped, 1, func(s Skipped) []cell {
		return []cell{{cyan, fileIn(s.Repo, s.File)}, {"", s.Reason}}
	})
	if t.onlyNew() && !t.options.All {
		unresolved = section{}
	}
	var literalOnly section
	if len(t.Stats.LiteralOnly) > 0 && !t.onlyNew() {
		literalOnly = fixed(t.write(bold, "Read for literals only, with no code graph:") + " " +
			t.write("", tally(t.Stats.LiteralOnly)))
	}
	var partlyRead section
	if files := t.Stats.PartlyRead; len(files) > 0 && !t.onlyNew() {
		summary := fmt.Sprintf("%s, such as %s", count(len(files), "file"), files[0])
		partlyRead = fixed(t.write(bold, "Read in part, around syntax that did not parse:") + " " +
			t.write("", summary))
	}
	return []section{t.coverageSection(), capped(unresolved, 2), capped(skipped, 2), literalOnly, partlyRead}
}

// capped shows a few items of a minor section, and does not let it grow.
func capped(s section, items int) section {
	s.least, s.step = items, 0
	return s
}

func (t text) unresolvedRow(u Unresolved) []cell {
	at := location(u.Repo, u.File, u.Line)
	what := cmp.Or(u.Reason, u.Kind)
	return []cell{{cyan, at}, {"", what}, {"", quoteBeside(u.Quote, at, what)}}
}

func (t text) nextSection() section {
	var rows [][]cell
	add := func(command, why string) { rows = append(rows, []cell{{"", "shadowscan " + command}, {dim, why}}) }
	switch resource := t.resourceToTry(); {
	case resource == "":
	case t.options.Command == "link":
		add("link REPORT... --target "+shellWord(resource), "all that depends on it")
	default:
		add("impact "+shellWord(resource), "all that depends on it")
	}
	if len(t.findings) > 0 {
		add("rules "+shellWord(t.findings[0].Rule), "why it matters, and how to silence it")
	}
	if len(rows) == 0 {
		return section{}
	}
	next := fixed(append([]string{t.write(bold, "Next")}, t.table(rows)...)...)
	next.isHint = true
	return next
}

func (t text) resourceToTry() string {
	switch {
	case len(t.findings) > 0 && len(t.findings[0].Resources) > 0 && (t.onlyNew() || t.findings[0].Cause != nil):
		return t.findings[0].Resources[0]
	case t.onlyNew():
		return ""
	case len(t.Contracts) > 0:
		return t.contracts[0].Resource
	case len(t.ghosts) > 0:
		return t.ghosts[0].resource
	}
	return ""
}
