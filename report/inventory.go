package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const (
	// PathSeparator parts the steps in the note of a site that trace reached.
	PathSeparator = " > "
	// WhySure is what holds of each name that unused has no doubt about.
	WhySure = "no other line of any text file spells it, no computed name could match it, " +
		"and its kind has no blind spot"
)

// inventory is the answer of list, trace or unused, as the formats for people tell it.
type inventory struct {
	headline string
	groups   []group
}

// inventory returns false for the report of any other command.
func (v *overview) inventory() (inventory, bool) {
	var answer inventory
	switch v.options.Command {
	case "list":
		answer = v.listed()
	case "trace":
		answer = v.traced()
	case "unused":
		answer = v.unused()
	default:
		return answer, false
	}
	answer.groups = append(answer.groups,
		group{"Computed names that could not be followed", rowsOf(v.Unresolved, computedRow), 0},
		group{"Skipped files", rowsOf(v.Skipped, skippedRow), 0},
		group{coverageTitle, rowsOf(v.Coverage, blindSpotRow), 0},
	)
	return answer, true
}

func (v *overview) listed() inventory {
	kind, _, _ := strings.Cut(v.Target, " ")
	var declared, used []groupRow
	for _, s := range filter(v.Sites, func(s Site) bool { return kindOf(s.Resource) == kind }) {
		row := groupRow{withMethod(s, nameOf(s.Resource)), s.location(), s.Note}
		if s.Access == Declare {
			declared = append(declared, row)
		} else {
			used = append(used, row)
		}
	}
	headline := fmt.Sprintf("%s: %s.", v.Target, count(len(v.Meanings), "name"))
	return inventory{headline, []group{{"Declared", declared, 4}, {"Named in code, and not declared", used, 1}}}
}

func withMethod(s Site, name string) string {
	if s.Method == "" || s.Method == "*" {
		return name
	}
	return s.Method + " " + name
}

// traced gives a row to each resource, at its nearest site. A table's row sums up its columns.
func (v *overview) traced() inventory {
	var order []string
	sitesOf := map[string][]Site{}
	for _, s := range v.Sites {
		id := s.Resource
		if table, _, isColumn := cutColumn(id); isColumn && table != "?" {
			id = "table:" + table
		}
		if sitesOf[id] == nil {
			order = append(order, id)
		}
		sitesOf[id] = append(sitesOf[id], s)
	}
	var groups []group
	for _, id := range order {
		i := slices.IndexFunc(groups, func(g group) bool { return g.title == kindOf(id) })
		if i < 0 {
			i, groups = len(groups), append(groups, group{title: kindOf(id), weight: 1})
		}
		first := sitesOf[id][0]
		name := withMethod(first, nameOf(id))
		note := v.touches(sitesOf[id]) + v.shortTrail(first.Note)
		groups[i].rows = append(groups[i].rows, groupRow{name, first.location(), note})
	}
	slices.SortStableFunc(groups, func(a, b group) int { return flag(b.title == "table") - flag(a.title == "table") })
	name := v.Target
	if len(v.Meanings) > 0 && !slices.Contains(v.Meanings, name) {
		name += " (" + strings.Join(v.Meanings, ", ") + ")"
	}
	return inventory{fmt.Sprintf("%s can touch %s, on %s.", name, count(len(order), "resource"),
		count(distinct(v.Sites, Site.location), "line")), groups}
}

func cutColumn(id string) (table, column string, ok bool) {
	name := nameOf(id)
	dot := strings.LastIndexByte(name, '.')
	if kindOf(id) != "column" || dot < 0 {
		return "", "", false
	}
	return name[:dot], name[dot+1:], true
}

// touches says what some sites do to one resource: "read id, name; write name".
func (v *overview) touches(sites []Site) string {
	var phrases []string
	for _, access := range []Access{Write, Read, Call} {
		own := filter(sites, func(s Site) bool { return s.Access == access })
		var columns []string
		for _, s := range own {
			if table, column, ok := cutColumn(s.Resource); ok && table != "?" && !slices.Contains(columns, column) {
				columns = append(columns, column)
			}
		}
		if len(own) > 0 {
			phrases = append(phrases, strings.TrimSpace(string(access)+" "+text{overview: v}.fitting(columns, 16)))
		}
	}
	return strings.Join(phrases, "; ")
}

// shortTrail leaves out the start of a path, which is the target, and the middle of a long one.
func (v *overview) shortTrail(path string) string {
	steps := strings.Split(path, PathSeparator)[1:]
	if len(steps) == 0 {
		return ""
	}
	if len(steps) > 2 && !v.options.All {
		steps = []string{steps[0], "…", steps[len(steps)-1]}
	}
	return ", via " + strings.Join(steps, PathSeparator)
}

func (v *overview) unused() inventory {
	var sure, unsure []groupRow
	for _, f := range v.options.shown(v.Findings) {
		if row := (groupRow{strings.Join(f.Resources, ", "), f.location(), f.Doubt}); f.Doubt == "" {
			sure = append(sure, row)
		} else {
			unsure = append(unsure, row)
		}
	}
	headline := fmt.Sprintf("%s surely unused in this repository; %s more may be.", count(len(sure), "name"),
		number(len(unsure)))
	spelled := rowsOf(v.Possible, func(p Place) groupRow { return groupRow{p.Resource, p.location(), p.Quote} })
	return inventory{headline, []group{
		{"Sure: " + WhySure, sure, 8},
		{"Not sure, surest first", unsure, 3},
		{"To check: no use is known, but code spells the name", spelled, 0},
	}}
}

func (t text) inventorySections(answer inventory) []section {
	sections := []section{fixed(t.write(bold, answer.headline))}
	for _, g := range answer.groups {
		s := list(t.pen, g.title, g.rows, g.weight, func(r groupRow) []cell {
			// One long name or path must not push the notes of all rows off the page.
			name, place := t.short(r.location, 56), t.shortPath(cmp.Or(r.label, " "), 44)
			return []cell{{"", name}, {cyan, place}, {dim, t.short(r.quote, 100)}}
		})
		if g.weight == 0 {
			s = capped(s, 3)
		}
		sections = append(sections, s)
	}
	return append(sections, t.cutNote())
}

func (m markdown) inventoryTables(answer inventory) {
	m.paragraph("**" + escape(answer.headline) + "**")
	for _, g := range answer.groups {
		m.table(g.title, []string{"Name", "Where", "Note"}, rowsOf(g.rows, func(r groupRow) []string {
			return []string{code(r.location), escape(r.label), escape(r.quote)}
		}))
	}
}
