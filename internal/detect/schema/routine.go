package schema

import (
	"maps"
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/sql"
)

// routineKey names a function or procedure, or a trigger with its table.
type routineKey struct{ name, table string }

// definition is the statement that defines a view, function or trigger.
type definition struct {
	sql.Statement
	text Text
	// sites holds its uses as they stood when it was made.
	sites []Site
	// calls is the function that a trigger runs.
	calls   string
	view    bool
	trigger bool
}

// uses tells whether the definition names a table, or one column of it.
func (d *definition) uses(table, column string) bool {
	is := func(name string) bool { return name == table || name == sql.Bare(table) }
	if column == "" {
		return slices.ContainsFunc(d.Tables, func(t sql.Table) bool { return is(t.Text) })
	}
	return slices.ContainsFunc(d.Columns, func(c sql.Column) bool {
		return c.Text == column && slices.ContainsFunc(c.Tables, is)
	})
}

// renameTable follows a rename where the database does: a trigger stays on its table, and PostgreSQL rewrites views.
func (d *definition) renameTable(from, to string, follows bool) {
	if !d.trigger && (!d.view || !follows || !d.uses(from, "")) {
		return
	}
	// A workspace replays the same statement again, so its lists are copied before they change.
	d.Tables, d.Columns = slices.Clone(d.Tables), slices.Clone(d.Columns)
	for i := range d.Tables {
		if d.Tables[i].Text == from {
			d.Tables[i].Text = to
		}
	}
	for c, column := range d.Columns {
		if i := slices.Index(column.Tables, from); i >= 0 {
			d.Columns[c].Tables = slices.Replace(slices.Clone(column.Tables), i, i+1, to)
		}
	}
}

func (d *definition) renameColumn(table, from, to string) {
	if !d.view && d.calls == "" {
		return
	}
	for i, column := range d.Columns {
		if column.Text == from && slices.Contains(column.Tables, table) {
			d.Columns = slices.Clone(d.Columns) // A workspace replays the same statement again.
			d.Columns[i].Text = to
		}
	}
}

// eachDefinition visits the views and routines that exist, in no order.
func (s *store) eachDefinition(visit func(*definition)) {
	for _, t := range s.tables {
		if t.view != nil && !t.temporary {
			visit(t.view)
		}
	}
	for _, routine := range s.routines {
		visit(routine)
	}
}

func (r *replay) applyRoutine(step Step) {
	switch step.op {
	case sql.CreateRoutine:
		r.current.calls, r.current.trigger = step.calls, step.table.Text != ""
		r.routines[routineKey{step.to.Text, step.table.Text}] = r.current
	case sql.DropRoutine:
		for key, routine := range maps.Clone(r.routines) {
			if sql.Bare(key.name) == sql.Bare(step.to.Text) && (step.table.Text == "" || step.table.Text == key.table) {
				r.dropRoutine(key, routine)
			}
		}
	default:
		if routine := r.routines[routineKey{name: step.column.Text}]; routine != nil {
			delete(r.routines, routineKey{name: step.column.Text})
			r.routines[routineKey{name: step.to.Text}] = routine
		}
	}
}

// dropRoutine removes a routine, and the triggers that run it.
func (r *replay) dropRoutine(key routineKey, routine *definition) {
	delete(r.routines, key)
	if !routine.trigger {
		maps.DeleteFunc(r.routines, func(_ routineKey, d *definition) bool { return d.calls == sql.Bare(key.name) })
	}
}

// call carries out the DDL in a routine that a migration calls.
func (r *replay) call(name string) {
	routine := r.routines[routineKey{name: name}]
	if routine == nil {
		return
	}
	r.quiet = true
	r.change(routine.Deferred, routine.text)
	r.quiet = false
}

// rowTables returns the tables whose triggers run a function.
func (s *store) rowTables(function *definition) []string {
	var tables []string
	for key, routine := range s.routines {
		if routine != function {
			continue
		}
		for on, trigger := range s.routines {
			if trigger.calls == sql.Bare(key.name) {
				tables = append(tables, on.table)
			}
		}
	}
	slices.Sort(tables)
	return slices.Compact(tables)
}
