package schema

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
)

// Schema is what all histories leave. It is safe for concurrent use.
type Schema struct {
	// Sites holds what the histories declare, drop and use.
	Sites []Site
	// Unread holds the steps of migrations that may drop or rename something without saying what.
	Unread []Unread
	// Overruns holds the places where a limit cut the replay short.
	Overruns []budget.Overrun

	stores []*store
	mutex  sync.Mutex
	views  map[string]*View `pass:"-"`
}

// For returns the schema that a project's code is checked against: that of its own histories, else of all.
func (s *Schema) For(project string) *View {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if view := s.views[project]; view != nil {
		return view
	}
	own := slices.DeleteFunc(slices.Clone(s.stores), func(each *store) bool {
		return each.project != project && !each.derived
	})
	view := newView(s.stores, nil)
	// A project that only defines routines, or patches tables, has no schema of its own.
	if slices.ContainsFunc(own, (*store).createsTables) {
		view = newView(own, view)
	}
	s.views[project] = view
	return view
}

func (s *store) createsTables() bool {
	if s.derived {
		return false
	}
	for _, t := range s.tables {
		if !t.partial && !t.temporary && t.view == nil {
			return true
		}
	}
	return !s.snapshot && len(s.gone)+len(s.tables) > 0
}

// Tables returns the tables and columns that are left in any history.
func (s *Schema) Tables() map[string][]string {
	all := map[string][]string{}
	for _, each := range s.stores {
		for name, t := range each.tables {
			if !t.temporary && (!t.partial || len(t.columns) > 0) {
				all[name] = append(all[name], t.names()...)
			}
		}
	}
	for name, columns := range all {
		slices.Sort(columns)
		all[name] = append([]string{}, slices.Compact(columns)...)
	}
	return all
}

// Dropped is a table or column that no history still has.
type Dropped struct {
	Table, Column string
	Verdict
}

// Dropped returns what migrations removed, in order of name.
func (s *Schema) Dropped() []Dropped {
	all := newView(s.stores, nil)
	var dropped []Dropped
	for _, each := range s.stores {
		for name := range each.gone {
			dropped = append(dropped, Dropped{name, "", all.Table(name)})
		}
		for name, t := range each.tables {
			for column := range t.gone {
				dropped = append(dropped, Dropped{name, column, all.Column(name, column)})
			}
		}
	}
	dropped = slices.DeleteFunc(dropped, func(d Dropped) bool { return d.State != Gone })
	slices.SortFunc(dropped, func(a, b Dropped) int {
		return cmp.Or(cmp.Compare(a.Table, b.Table), cmp.Compare(a.Column, b.Column))
	})
	return slices.Compact(dropped)
}

// View is the schema as one project sees it.
type View struct {
	stores []*store
	// others holds all histories, if these are only some.
	others *View
	// primary holds those of the application's own database, if some are of another.
	primary *View
}

// State says what became of a name.
type State uint8

// The states.
const (
	// Open means that the schema cannot tell.
	Open State = iota
	Live
	// Gone means that a migration dropped or renamed it, and no history still has it.
	Gone
	// Unknown means that the schema lacks it, and would know.
	Unknown
)

// Verdict is a name's state. For one that is gone it has the cause, and the name that took its place.
type Verdict struct {
	State     State
	Cause     fact.Place
	RenamedTo string
}

// Qualify returns a table's full name: a bare name takes the only qualified table of that name.
func (v *View) Qualify(name string) string {
	var live, gone []string
	for _, each := range v.stores {
		if each.tables[name] != nil {
			return name
		}
		for _, full := range each.qualified[name] {
			if each.tables[full] != nil {
				live = append(live, full)
			} else {
				gone = append(gone, full)
			}
		}
	}
	// Each environment builds a derived table in a schema of its own.
	if bare := sql.Bare(name); bare != name && v.IsDerived(bare) && v.Table(name).State != Gone {
		return bare
	}
	if live == nil {
		live = gone
	}
	if slices.Sort(live); len(slices.Compact(live)) == 1 && v.Table(name).State != Gone {
		return live[0]
	}
	return name
}

// tables returns a table as each history has it. A bare name may be umami.events in one and events in another.
func (v *View) tables(name string) (found []*table) {
	for _, each := range v.stores {
		if t := each.named(name); t != nil {
			found = append(found, t)
		}
	}
	return found
}

// Table says what became of a table.
func (v *View) Table(name string) Verdict {
	if verdict, lost := v.lostByPrimary(func(own *View) Verdict { return own.Table(name) }); lost {
		return verdict
	}
	if slices.ContainsFunc(v.stores, func(each *store) bool { return each.named(name) != nil }) {
		return Verdict{State: Live}
	}
	for _, each := range v.stores {
		if why := each.gone[name]; why != nil {
			exists := func(to string) bool { return each.tables[to] != nil }
			return Verdict{Gone, why.at, lastName(why, each.gone, exists)}
		}
	}
	if sql.IsSystemTable(name) || !v.wouldKnow(name) || v.others != nil && v.others.tables(name) != nil {
		return Verdict{}
	}
	return Verdict{State: Unknown}
}

// wouldKnow tells whether a table of this name would be in the schema, if it existed.
func (v *View) wouldKnow(name string) bool {
	prefix, known := strings.TrimSuffix(name, sql.Bare(name)), false
	for _, each := range v.stores {
		if each.derived {
			continue
		}
		mayBeComputed := slices.ContainsFunc(each.patterns, func(pattern string) bool { return matches(pattern, name) })
		if each.incomplete || len(each.qualified[name]) > 0 || mayBeComputed {
			return false
		}
		for other, t := range each.tables {
			if known = known || !t.partial && !t.temporary && strings.HasPrefix(other, prefix); known {
				break
			}
		}
	}
	return known
}

// lastName follows a chain of renames to a name that is still there.
func lastName(why *removal, gone map[string]*removal, exists func(string) bool) string {
	for range len(gone) + 1 {
		if why == nil || why.to == "" {
			break
		}
		if exists(why.to) {
			return why.to
		}
		why = gone[why.to]
	}
	return ""
}

// Column says what became of a column. In a table that is not live, it cannot tell.
func (v *View) Column(table, column string) Verdict {
	if verdict, lost := v.lostByPrimary(func(own *View) Verdict { return own.Column(table, column) }); lost {
		return verdict
	}
	for _, each := range v.stores {
		if t := each.named(table); t != nil && t.has(column) {
			return Verdict{State: Live}
		}
	}
	// What a repository says of a table that the database or a tool owns is a stub.
	whole, open := false, sql.IsSystemColumn(column) || sql.IsSystemTable(table)
	var verdict Verdict
	for _, t := range v.tables(table) {
		for _, each := range t.lineage() {
			if why := each.gone[column]; why != nil && verdict.State != Gone {
				verdict = Verdict{Gone, why.at, lastName(why, each.gone, each.has)}
			}
		}
		whole, open = whole || !t.partial, open || t.isOpen() || t.temporary || t.derived
	}
	if verdict.State != Gone && whole && !open {
		verdict.State = Unknown
	}
	return verdict
}

// IsRecent tells whether one of the last migrations of a history is the cause of a verdict.
func (v *View) IsRecent(verdict Verdict) bool {
	return slices.ContainsFunc(v.stores, func(each *store) bool { return each.recent[verdict.Cause.File] })
}

// Columns returns a table's columns, in order of name.
func (v *View) Columns(table string) []string {
	var names []string
	for _, t := range v.tables(table) {
		names = append(names, t.names()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// TableNames returns the names of the tables, sorted.
func (v *View) TableNames() []string {
	var names []string
	for _, each := range v.stores {
		names = slices.AppendSeq(names, maps.Keys(each.tables))
	}
	slices.Sort(names)
	return names
}
