package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// findingSection shows the worst findings, and all that fail the run.
func (t text) findingSection() section {
	title := "Findings"
	if t.onlyNew() {
		title = ""
	}
	return t.worstOf(title, t.findings)
}

// worstOf lets the rules of one risk take turns for the page, so that none crowds out the others.
func (t text) worstOf(title string, findings []Finding) section {
	worst := takeTurns(findings, func(f Finding) (Risk, string) { return f.Risk, f.Rule })
	return t.findingList(title, worst, func(shown []Finding) []Finding {
		return slices.SortedStableFunc(slices.Values(shown), t.options.compareFindings)
	})
}

// findingList shows the first of some findings, and all that fail the run. Without a title, it is headed only if cut.
// arrange orders those that are shown.
func (t text) findingList(title string, findings []Finding, arrange func([]Finding) []Finding) section {
	if len(findings) == 0 {
		return section{}
	}
	failing := filter(findings, t.options.Fails)
	worst := slices.Concat(failing, filter(findings, func(f Finding) bool { return !t.options.Fails(f) }))
	return section{total: len(worst), least: max(len(failing), 1), step: 1, lines: func(n int) []string {
		var lines []string
		if title != "" || n < len(worst) {
			lines = append(lines, t.title(cmp.Or(title, "Worst findings"), n, len(worst)))
		}
		blocks := alike(arrange(worst[:n]))
		for i, block := range blocks {
			lines = append(lines, t.findingBlock(block)...)
			// Neighbours with one fix share its line.
			if f := block[0]; i+1 == len(blocks) || blocks[i+1][0].Fix != f.Fix || blocks[i+1][0].Risk != f.Risk {
				lines = append(lines, "    Fix: "+t.write("", f.Fix), "")
			}
		}
		return lines[:len(lines)-1]
	}}
}

// alike gathers the findings that differ only in their place: one dropped column can break fifty lines.
func alike(findings []Finding) (blocks [][]Finding) {
	indexes := map[[6]string]int{}
	for _, f := range findings {
		key := [6]string{string(f.Risk), f.Rule, f.Message, f.Fix, string(f.Exempt)}
		if f.Cause != nil {
			key[5] = f.Cause.location()
		}
		if _, seen := indexes[key]; !seen {
			indexes[key], blocks = len(blocks), append(blocks, nil)
		}
		blocks[indexes[key]] = append(blocks[indexes[key]], f)
	}
	return blocks
}

func (t text) findingBlock(block []Finding) []string {
	first := block[0]
	where, source := t.write(cyan, first.location()), t.sourceLine(first)
	if len(block) > 1 {
		where, source = count(len(block), "place"), t.table(rowsOf(block, func(f Finding) []cell {
			return []cell{{}, {cyan, f.location()}, {"", quoteBeside(f.Quote, "", f.location())}}
		}))
	}
	lines := append([]string{
		fmt.Sprintf("  %s  %s  %s", t.write(riskStyles[first.Risk], string(first.Risk)), t.write(bold, first.Rule),
			where),
		"    " + t.write("", first.Message),
	}, source...)
	if first.Cause != nil {
		at := first.Cause.location()
		quote := t.write("", quoteBeside(first.Cause.Quote, "  Cause:", at))
		lines = append(lines, strings.TrimRight("    Cause: "+t.write(cyan, at)+"  "+quote, " "))
	}
	if reason := t.options.exemption(first); reason != "" {
		lines = append(lines, "    "+t.write(dim, reason))
	}
	if others := otherPlaces(block); len(others) > 0 && (t.options.All || first.Cause != nil) {
		lines = append(lines, "    Also: "+t.write(cyan, t.fitting(others, pageWidth-10)))
	}
	return lines
}

func (t text) sourceLine(f Finding) []string {
	if f.Quote == "" {
		return nil
	}
	margin := fmt.Sprintf("    %d |", f.Line)
	return []string{t.write(dim, margin) + " " + t.write("", quoteBeside(f.Quote, margin))}
}

// otherPlaces lists the lines that some findings cover besides their own.
func otherPlaces(findings []Finding) (places []string) {
	for _, f := range findings {
		for _, p := range f.Related {
			if p.location() != f.location() {
				places = append(places, p.location())
			}
		}
	}
	return slices.Compact(places)
}
