package schema

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
)

// store is what one history leaves.
type store struct {
	path, project string
	snapshot      bool
	tables        map[string]*table
	gone          map[string]*removal
	// qualified holds, for a bare name, the names that it has had in other schemas.
	qualified map[string][]string
	// patterns holds the computed names of the tables that it made.
	patterns []string
	routines map[routineKey]*definition
	// follows is set when the database renames what views refer to, as PostgreSQL does.
	follows bool
	// incomplete is set when a file of the history could not be read.
	incomplete bool
	// unordered is set when its steps may have run in another order.
	unordered bool
	// recent holds the last few migrations of each folder.
	recent map[*fact.File]bool
	// files holds its migrations, in order.
	files []*fact.File
	// engine is as on a Site.
	engine string
	// applied holds the versions that a snapshot lists as applied. version and besideCode are as on a History.
	applied    map[string]bool
	version    string
	besideCode bool
	// derived is set on the tables that a tool builds from queries.
	derived bool
}

type table struct {
	columns map[string]bool
	gone    map[string]*removal
	parents []*table
	// constraints holds what is known of the values that columns must be given.
	constraints map[string]constraint
	// open is set after a step that could not be read, and partial when the history did not create the table.
	open, partial bool
	temporary     bool
	// derived is set on a table that a tool builds from a query, whose templates may add any column.
	derived bool
	// view is the definition of a view.
	view *definition
	// createdIn is the file that first created a table of this name, and statedIn the last with a CREATE for it.
	createdIn, statedIn *fact.File
}

// removal is why a name is gone.
type removal struct {
	at fact.Place
	to string
	// implied is set on a column that a rebuilt table lacks.
	implied bool
	// doubted is set when a later step on its table could not be read.
	doubted bool
	// former is a table as it was.
	former *table
}

func newStore(h History) *store {
	files := make([]*fact.File, len(h.Migrations))
	for i, m := range h.Migrations {
		files[i] = m.File
	}
	return &store{
		files: files, engine: cmp.Or(h.Engine, EngineIn(h.Path)), version: h.Version, besideCode: h.BesideCode,
		path: h.Path, project: h.Project, snapshot: h.Snapshot, incomplete: h.Incomplete, unordered: h.Unordered,
		recent:    recentFiles(h),
		tables:    map[string]*table{},
		gone:      map[string]*removal{},
		qualified: map[string][]string{},
		routines:  map[routineKey]*definition{},
	}
}

// recentMigrations is how many migrations one change is taken to add at most.
const recentMigrations = 3

func recentFiles(h History) map[*fact.File]bool {
	recent, counts := map[*fact.File]bool{}, map[string]int{}
	for _, m := range slices.Backward(h.Migrations) {
		// Django's apps share a history, in which each has its own last migrations.
		folder, _ := Folder(m.File.Path)
		if !recent[m.File] && counts[folder] < recentMigrations {
			recent[m.File] = true
			counts[folder]++
		}
	}
	return recent
}

func newTable() *table { return &table{columns: map[string]bool{}, gone: map[string]*removal{}} }

// lineage returns a table and those that it inherits from.
func (t *table) lineage() []*table {
	all := []*table{t}
	for i := 0; i < len(all); i++ {
		for _, parent := range all[i].parents {
			if !slices.Contains(all, parent) {
				all = append(all, parent)
			}
		}
	}
	return all
}

func (t *table) has(column string) bool {
	owns := func(t *table) bool { return t.columns[column] }
	return owns(t) || t.parents != nil && slices.ContainsFunc(t.lineage(), owns)
}

func (t *table) isOpen() bool {
	return slices.ContainsFunc(t.lineage(), func(other *table) bool {
		return other.open || other != t && other.partial
	})
}

func (t *table) names() []string {
	var names []string
	for _, each := range t.lineage() {
		names = slices.AppendSeq(names, maps.Keys(each.columns))
	}
	return names
}

// setOpen opens a table. What it seemed to lose in a rebuild may be there after all.
func (t *table) setOpen() {
	t.open = true
	maps.DeleteFunc(t.gone, func(_ string, r *removal) bool { return r.implied })
	for _, r := range t.gone {
		r.doubted = true
	}
}

func (t *table) add(column string) {
	if sql.Computed(column) {
		t.setOpen()
		maps.DeleteFunc(t.gone, func(name string, _ *removal) bool { return matches(column, name) })
		return
	}
	t.columns[column] = true
	delete(t.gone, column)
}

func (t *table) remove(column string, why *removal) {
	if sql.Computed(column) {
		t.setOpen()
		return
	}
	delete(t.columns, column)
	delete(t.constraints, column)
	t.gone[column] = why
}

// name returns the name under which the store knows a table: a bare one takes the only qualified table of that name.
func (s *store) name(name string) string {
	if s.tables[name] != nil || s.qualified[name] == nil {
		return name
	}
	live := slices.DeleteFunc(slices.Clone(s.qualified[name]), func(full string) bool { return s.tables[full] == nil })
	if len(live) == 1 {
		return live[0]
	}
	return name
}

// named returns the table that a name means, or nil.
func (s *store) named(name string) *table {
	if t := s.tables[name]; t != nil {
		return t
	}
	if len(s.qualified[name]) == 0 {
		return nil
	}
	return s.tables[s.name(name)]
}

// put gives a table a name. If an earlier table had that name, the columns that the new one lacks are gone.
func (s *store) put(name string, t *table) {
	if before := s.gone[name]; before != nil && before.former != nil && !t.open && !t.partial && !t.temporary {
		for column, why := range before.former.gone {
			if !t.columns[column] && t.gone[column] == nil {
				t.gone[column] = &removal{at: why.at, to: why.to, implied: true}
			}
		}
		for column := range before.former.columns {
			switch {
			case t.columns[column] || t.gone[column] != nil:
			case s.unordered:
				// The step that added it may come after this rebuild.
				t.columns[column] = true
			default:
				t.gone[column] = &removal{at: before.at, implied: true}
			}
		}
	}
	delete(s.gone, name)
	s.tables[name] = t
	if bare := sql.Bare(name); bare != name && !slices.Contains(s.qualified[bare], name) {
		s.qualified[bare] = append(s.qualified[bare], name)
	}
}

// table returns a table that a step changes. One that the history did not create was there before it.
func (s *store) table(name string) *table {
	t := s.tables[name]
	if t == nil {
		t = newTable()
		t.partial = true
		// ALTER TABLE IF EXISTS on a table that is gone revives nothing.
		if s.gone[name] == nil {
			s.put(name, t)
		}
	}
	return t
}

// matching returns the tables that a computed name may stand for.
func (s *store) matching(pattern string) []*table {
	var found []*table
	for name, t := range s.tables {
		if matches(pattern, name) || matches(pattern, sql.Bare(name)) {
			found = append(found, t)
		}
	}
	return found
}

// matches tells whether a name fits a pattern, in which a hole stands for any text.
func matches(pattern, name string) bool {
	parts := strings.Split(pattern, sql.Hole)
	rest, ok := strings.CutPrefix(name, parts[0])
	if len(parts) == 1 {
		return ok && rest == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if ok {
			_, rest, ok = strings.Cut(rest, part)
		}
	}
	return ok && strings.HasSuffix(rest, parts[len(parts)-1])
}
