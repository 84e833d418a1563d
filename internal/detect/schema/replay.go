package schema

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/report"
)

// Site is a table or column that a history names.
type Site struct {
	// Column is empty for a table. Table is "?" for a column of one of several tables.
	Table, Column string
	Access        report.Access
	At            fact.Place
	// Live is set on a use in the last definition of a view, function or trigger that survives.
	Live bool
	// Unsure is set on a use that may mean something else, so that it is never called unknown.
	Unsure bool
	// Engine names the kind of database, such as "clickhouse", where that is not the application's own.
	Engine string
}

// Replay runs each history on its own. What tests declare yields sites, and is no part of the schema.
func Replay(histories []History) *Schema {
	s := &Schema{views: map[string]*View{}}
	var replays, inSchema []*replay
	for _, h := range withArchives(withSequences(merge(histories))) {
		r := &replay{store: newStore(h)}
		r.view = &View{stores: []*store{r.store}}
		for _, migration := range h.Migrations {
			r.file = migration.File
			for _, step := range migration.Steps {
				r.step(step)
			}
		}
		if h.Incomplete {
			r.apply(OpenTable(Name{Text: sql.Hole}))
		}
		replays = append(replays, r)
		if !h.Apart && slices.ContainsFunc(h.Migrations, func(m Migration) bool { return !m.File.Test }) {
			inSchema = append(inSchema, r)
		}
	}
	s.stores = withoutBackups(inSchema)
	for _, r := range inSchema {
		if !r.outdated {
			s.Unread = append(s.Unread, r.unread...)
		}
	}
	for _, r := range replays {
		if r.snapshot {
			r.removeDropped(r.owners(s.stores))
		}
	}
	var all [][]Site
	for _, r := range replays {
		sites := r.finish(s.For(r.project).In(r.engine))
		for i := range sites {
			sites[i].Engine = r.engine
		}
		all, s.Overruns = append(all, sites), append(s.Overruns, r.overruns...)
	}
	s.Sites = slices.Concat(all...)
	return s
}

// merge joins the histories that share a folder, and puts all in the order of their paths.
func merge(histories []History) []History {
	histories = slices.Clone(histories)
	slices.SortStableFunc(histories, func(a, b History) int { return strings.Compare(a.Path, b.Path) })
	var merged []History
	for _, h := range histories {
		n := len(merged)
		if n == 0 || !isSameHistory(merged[n-1], h) {
			merged = append(merged, h)
			continue
		}
		merged[n-1].Incomplete = merged[n-1].Incomplete || h.Incomplete
		merged[n-1].Unordered = merged[n-1].Unordered || h.Unordered
		merged[n-1].Migrations = interleave(merged[n-1].Migrations, h.Migrations)
	}
	return merged
}

func isSameHistory(a, b History) bool {
	return a.Path == b.Path && a.Snapshot == b.Snapshot && a.Apart == b.Apart
}

// interleave merges two lists by version, and keeps the order of each.
func interleave(a, b []Migration) (all []Migration) {
	for len(a) > 0 && len(b) > 0 {
		if compareFiles(b[0].File, a[0].File) < 0 {
			a, b = b, a
		}
		all, a = append(all, a[0]), a[1:]
	}
	return slices.Concat(all, a, b)
}

// replay is a store while its history runs.
type replay struct {
	*store
	view     *View
	sites    []Site
	unread   []Unread
	overruns []budget.Overrun
	// usedPastLimit holds, without their places, the uses since the history passed its limit.
	usedPastLimit map[Site]bool
	// file is the migration that is running, and at the place of its step or statement.
	file *fact.File
	at   fact.Place
	// outdated is set on a backup that other histories replace.
	outdated bool
	// current is the statement being carried out, if it defines something.
	current     *definition
	definitions []*definition
	// creating is set while the steps that follow may still belong to a CREATE TABLE with a computed name.
	creating bool
	// quiet is set while steps yield no sites.
	quiet bool
}

func (r *replay) step(step Step) {
	r.at = step.at
	if step.notNull != sql.Unchanged || step.filled != sql.Unchanged {
		r.constrain(step)
		return
	}
	if step.op != 0 {
		r.apply(step)
		return
	}
	statements := step.statements
	if statements == nil {
		statements = sql.Read(step.text.SQL)
	}
	r.follows = r.follows || rewritesViews(step.text.SQL)
	if r.engine == "" && strings.Contains(step.text.SQL, "MergeTree") {
		r.engine = clickHouse
	}
	if sql.Computed(step.text.SQL) && strings.Trim(step.text.SQL, sql.Hole+"; \t\r\n") == "" {
		r.apply(Unreadable(Name{Text: sql.Hole}))
	}
	for _, statement := range statements {
		if at := step.text.Place(statement.Start); at.File == r.file {
			r.at = at
		}
		r.statement(statement, step.text)
	}
	r.refreshViews(step.text.SQL)
}

// refreshViews opens the views that a script for SQL Server may refresh, since a SELECT * then gains new columns.
func (r *replay) refreshViews(text string) {
	if !strings.Contains(text, "sp_refresh") && !strings.Contains(text, "SP_REFRESH") {
		return
	}
	text = strings.ToLower(text)
	for name, t := range r.tables {
		if t.view != nil && strings.Contains(text, name[strings.LastIndexByte(name, '.')+1:]) {
			t.open = true
		}
	}
}

// rewritesViews looks for signs of PostgreSQL, SQLite and ClickHouse.
func rewritesViews(text string) bool {
	text = strings.ToLower(text)
	signs := []string{
		"plpgsql", "timestamptz", "serial primary", "serial not", "jsonb", "with time zone", "create extension",
		"autoincrement", "mergetree",
	}
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(text, sign) })
}

func (r *replay) statement(statement sql.Statement, text Text) {
	r.overruns = append(r.overruns, OverrunsOf(statement, text.Place)...)
	sites := r.view.Uses(statement, text.Place)
	i := slices.IndexFunc(statement.Changes, func(c sql.Change) bool { return c.View || c.Op == sql.CreateRoutine })
	if i >= 0 {
		r.current = &definition{Statement: statement, text: text, sites: sites, view: statement.Changes[i].View}
		r.definitions = append(r.definitions, r.current)
	} else {
		r.sites = append(r.sites, r.withinLimit(sites)...)
		for _, name := range statement.Calls {
			r.call(name)
		}
	}
	r.change(statement.Changes, text)
	for _, c := range statement.Constraints {
		r.constrain(Constrain(Name{Text: c.Table.Text}, Name{c.Column.Text, text.Place(c.Column.At)}, c.NotNull,
			c.Default))
	}
	r.noteApplied(statement, text)
	r.current, r.creating = nil, false
}

func (r *replay) change(changes []sql.Change, text Text) {
	placed := func(name sql.Name) Name {
		if name.Text == "" {
			return Name{}
		}
		return Name{name.Text, text.Place(name.At)}
	}
	for _, c := range changes {
		if r.current == nil && c.Op == sql.CreateRoutine {
			continue
		}
		r.apply(Step{op: c.Op, table: placed(c.Table), column: placed(c.Column), to: placed(c.To), view: c.View,
			temporary: c.Temporary, ifAbsent: c.IfAbsent, cascade: c.Cascade, mayRemove: c.MayRemove, calls: c.Calls})
	}
}

func (r *replay) tableSite(table Name, access report.Access) {
	r.site(Site{Table: table.Text, Access: access, At: table.At})
}

func (r *replay) columnSite(table string, column Name, access report.Access) {
	if column.Text != "" {
		r.site(Site{Table: table, Column: column.Text, Access: access, At: column.At})
	}
}

func (r *replay) site(site Site) {
	isTemporary := r.tables[site.Table] != nil && r.tables[site.Table].temporary
	if !r.quiet && site.At.File != nil && !sql.Computed(site.Column) && !isTemporary {
		r.sites = append(r.sites, site)
	}
}

// finish returns the sites, with those of the surviving definitions resolved against the final schema.
func (r *replay) finish(view *View) []Site {
	survives := map[*definition]bool{}
	r.eachDefinition(func(d *definition) { survives[d] = true })
	for _, d := range r.definitions {
		if !survives[d] || r.outdated {
			r.sites = append(r.sites, d.sites...)
			continue
		}
		if slices.ContainsFunc(d.Columns, func(c sql.Column) bool { return c.OfRow }) {
			tables := r.rowTables(d)
			d.Columns = slices.Clone(d.Columns) // A workspace replays the same statement again.
			for i := range d.Columns {
				if c := &d.Columns[i]; c.OfRow {
					c.Tables, c.Near, c.Loose = tables, len(tables), true
				}
			}
		}
		for _, site := range view.Uses(d.Statement, d.text.Place) {
			site.Live = true
			r.sites = append(r.sites, site)
		}
	}
	return r.sites
}
