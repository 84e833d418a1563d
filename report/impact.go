package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// group is one part of the answer to impact: a title over rows of a location, a label and a source line.
type group struct {
	title string
	rows  []groupRow
	// weight is the group's share of a page that cannot hold all. With 0, it gets a few rows on any page.
	weight int
}

type groupRow struct{ location, label, quote string }

// impactGroups orders the answer as a person works through it.
func (v *overview) impactGroups() []group {
	var declared, ghosts, tracked, history []Site
	for _, s := range v.Sites {
		switch {
		case s.Test:
		case !s.Access.IsUse():
			declared = append(declared, s)
		case s.Migration:
			history = append(history, s)
		case s.Ghost:
			ghosts = append(ghosts, s)
		default:
			tracked = append(tracked, s)
		}
	}
	// A table's own declarations and models say more than those of its columns, and live code more than history.
	rank := func(s Site) int {
		return 2*flag(!slices.Contains(v.Meanings, s.Resource)) + flag(s.Migration && s.Access != Drop)
	}
	slices.SortStableFunc(declared, func(a, b Site) int { return rank(a) - rank(b) })
	dependents := filter(v.Dependents, func(p Place) bool { return !p.Test })
	slices.SortStableFunc(dependents, func(a, b Place) int { return a.Depth - b.Depth })
	return []group{
		{"Declared and bound", v.siteRows(declared), 2},
		{`Ghosts, which "find references" misses`, v.siteRows(ghosts), 8},
		{"Tracked uses", v.siteRows(tracked), 3},
		{"Dependents, nearest first", rowsOf(dependents, dependentRow), 2},
		{"Tests to run", v.testRows(), 2},
		{"Uses in past migrations", v.siteRows(history), 0},
		{"Similar code", rowsOf(v.Similar, func(p Place) groupRow { return groupRow{p.location(), p.Symbol, ""} }), 0},
		{"Possible: other lines with the name", rowsOf(v.Possible, possibleRow), 2},
		{"Computed names that might be it", rowsOf(v.Unresolved, computedRow), 1},
		{"Skipped files, which might use it", rowsOf(v.Skipped, skippedRow), 0},
		{coverageTitle, rowsOf(v.Coverage, blindSpotRow), 0},
	}
}

func flag(set bool) int {
	if set {
		return 1
	}
	return 0
}

// siteRows gives a row to each line. Where the target has several meanings, the row says which.
func (v *overview) siteRows(sites []Site) []groupRow {
	var rows []groupRow
	seen := map[string]bool{}
	for _, s := range sites {
		if seen[s.location()] {
			continue
		}
		seen[s.location()] = true
		label := string(s.Access)
		if s.Method != "" && s.Method != "*" {
			label += " " + s.Method
		}
		if len(v.Meanings) > 1 {
			label += " " + s.Resource
		} else if !slices.Contains(v.Meanings, s.Resource) {
			label += " " + nameOf(s.Resource)
		}
		if s.Generated {
			label += " (generated)"
		}
		rows = append(rows, groupRow{s.location(), label, s.Quote})
	}
	return rows
}

func dependentRow(p Place) groupRow {
	return groupRow{p.location(), count(p.Depth, "step"), cmp.Or(p.Symbol, p.Quote)}
}

func possibleRow(p Place) groupRow { return groupRow{p.location(), "", p.Quote} }

func skippedRow(s Skipped) groupRow { return groupRow{fileIn(s.Repo, s.File), "", s.Reason} }

func blindSpotRow(spot BlindSpot) groupRow { return groupRow{spot.location(), "", spot.Note} }

func computedRow(u Unresolved) groupRow {
	return groupRow{location(u.Repo, u.File, u.Line), u.Kind, u.Quote}
}

// testRows gives a row to each test file that reaches the target, nearest first.
func (v *overview) testRows() []groupRow {
	depths := map[string]int{}
	for _, p := range v.Dependents {
		file := fileIn(p.Repo, p.File)
		if depth, seen := depths[file]; p.Test && (!seen || p.Depth < depth) {
			depths[file] = p.Depth
		}
	}
	for _, s := range v.Sites {
		if s.Test {
			depths[fileIn(s.Repo, s.File)] = 0
		}
	}
	files := slices.SortedFunc(maps.Keys(depths), func(a, b string) int {
		return cmp.Or(depths[a]-depths[b], cmp.Compare(a, b))
	})
	return rowsOf(files, func(file string) groupRow {
		if depths[file] == 0 {
			return groupRow{file, "names it", ""}
		}
		return groupRow{file, count(depths[file], "step"), ""}
	})
}

// impactHeadline sums up the uses. It never says "no impact": a scan can only say what it found.
func (v *overview) impactHeadline() string {
	name := v.Target
	if len(v.Meanings) == 1 {
		if name = v.Meanings[0]; !strings.HasSuffix(name, v.Target) {
			name = v.Target + " (" + name + ")"
		}
	}
	uses := filter(v.Sites, func(s Site) bool { return s.Access.IsUse() && !s.Test && !s.Migration })
	if len(uses) == 0 {
		if leads := len(v.Dependents) + len(v.Possible) + len(v.Unresolved) + len(v.Skipped); leads > 0 {
			return fmt.Sprintf("%s: no certain use outside tests and migrations, but %s to check.", name,
				count(leads, "place"))
		}
		return name + ": no use found outside tests and migrations. Code that is not in this scan may still use it."
	}
	ghosts := filter(uses, func(s Site) bool { return s.Ghost })
	files := distinct(uses, func(s Site) string { return fileIn(s.Repo, s.File) })
	return fmt.Sprintf("%s is used on %s in %s, on %s as a ghost.", name, count(distinct(uses, Site.location), "line"),
		count(files, "file"), number(distinct(ghosts, Site.location)))
}

// meaningRows describes each resource that an ambiguous target stands for.
func (v *overview) meaningRows() []groupRow {
	if len(v.Meanings) < 2 {
		return nil
	}
	return rowsOf(v.Meanings, func(resource string) groupRow {
		uses := filter(v.sitesOf[resource], func(s *Site) bool { return s.Access.IsUse() && !s.Test && !s.Migration })
		ghosts := filter(uses, func(s *Site) bool { return s.Ghost })
		return groupRow{resource, count(len(uses), "use"), count(len(ghosts), "ghost")}
	})
}

const meaningsTitle = "It stands for these; give one as the target to see it alone"

func (t text) impactSections() []section {
	row := func(r groupRow) []cell {
		if r.label == "" {
			return []cell{{cyan, r.location}, {"", quoteBeside(r.quote, r.location)}}
		}
		return []cell{{cyan, r.location}, {dim, r.label}, {"", quoteBeside(r.quote, r.location, r.label)}}
	}
	sections := []section{fixed(t.write(bold, t.impactHeadline())), list(t.pen, meaningsTitle, t.meaningRows(), 3, row)}
	broken := t
	worst := filter(t.findings, func(f Finding) bool { return f.Cause != nil || t.options.Fails(f) })
	broken.overview = &overview{Report: t.Report, options: t.options, findings: worst}
	// The groups below list these places again, so one shows the cause.
	breakage := broken.findingSection()
	sections = append(sections, capped(breakage, breakage.least))
	for _, g := range t.impactGroups() {
		s := list(t.pen, g.title, g.rows, g.weight, row)
		if g.weight == 0 {
			s = capped(s, 3)
		}
		sections = append(sections, s)
	}
	if t.options.Verbose {
		sections = append(sections, t.countSection())
	}
	return append(sections, t.cutNote())
}

func (m markdown) impact() {
	m.paragraph("**" + escape(strings.TrimSpace(m.impactHeadline())) + "**")
	groups := append([]group{{title: meaningsTitle, rows: m.meaningRows()}}, m.impactGroups()...)
	for _, g := range groups {
		m.table(g.title, []string{"Where", "How", "What"}, rowsOf(g.rows, func(r groupRow) []string {
			return []string{code(r.location), escape(r.label), code(r.quote)}
		}))
	}
	m.findingTable()
}
