package schema

import (
	"maps"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/report"
)

// apply carries out one operation.
func (r *replay) apply(step Step) {
	step.table.Text, step.column.Text = sql.TableName(step.table.Text), sql.ColumnName(step.column.Text)
	if step.to.Text = sql.ColumnName(step.to.Text); step.op != sql.RenameColumn {
		step.to.Text = sql.TableName(step.to.Text)
	}
	if step.op != sql.CreateTable {
		step.table.Text = r.name(step.table.Text)
	}
	r.noteUnread(step)
	switch step.op {
	case sql.CreateRoutine, sql.DropRoutine, sql.RenameRoutine:
		r.applyRoutine(step)
	case sql.DropSchema, sql.RenameSchema:
		r.applySchema(step)
	default:
		if step.table.Text == "" || sql.Computed(step.table.Text) {
			r.applyComputed(step)
		} else {
			r.applyTable(step)
		}
	}
}

func (r *replay) applyTable(step Step) {
	name := step.table.Text
	switch step.op {
	case sql.CreateTable:
		r.createTable(step)
	case sql.DropTable:
		r.dropTable(step.table, step.cascade)
	case sql.RenameTable:
		r.renameTable(step.table, step.to)
	case sql.AddColumn:
		r.table(name).add(step.column.Text)
		r.columnSite(name, step.column, report.Declare)
	case sql.DropColumn:
		r.table(name).remove(step.column.Text, &removal{at: step.column.At})
		r.columnSite(name, step.column, report.Drop)
		if step.cascade {
			r.dropDependents(step.column, name, step.column.Text)
		}
	case sql.RenameColumn:
		r.renameColumn(name, step.column, step.to)
	case sql.CopyColumns:
		r.copyColumns(r.table(name), r.tables[r.name(step.to.Text)])
	case sql.Inherit:
		t := r.table(name)
		t.parents = append(t.parents, r.table(r.name(step.to.Text)))
	default:
		r.table(name).setOpen()
	}
}

// applyComputed carries out a step on a table whose name is not known.
func (r *replay) applyComputed(step Step) {
	pattern := step.table.Text
	switch step.op {
	case sql.CreateTable:
		r.mayCreate(pattern)
	case sql.RenameTable:
		r.mayCreate(step.to.Text)
	case sql.DropTable, sql.Inherit:
	default:
		// The columns of a table that the step before made are none of the others'.
		if len(r.patterns) > 0 && r.patterns[len(r.patterns)-1] == pattern && r.creating {
			return
		}
		for _, t := range r.matching(pattern) {
			t.setOpen()
			if step.op == sql.AddColumn && (pattern != sql.Hole || step.column.Text != sql.Hole) {
				maps.DeleteFunc(t.gone, func(name string, _ *removal) bool { return matches(step.column.Text, name) })
			}
		}
	}
}

func (r *replay) mayCreate(pattern string) {
	r.patterns, r.creating = append(r.patterns, pattern), true
	maps.DeleteFunc(r.gone, func(name string, _ *removal) bool { return matches(pattern, name) })
}

func (r *replay) createTable(step Step) {
	name := step.table.Text
	existing := r.tables[name]
	// A table that is created twice, once for each dialect, keeps the columns of both.
	if existing == nil || step.view && !step.ifAbsent {
		if existing != nil {
			r.gone[name] = &removal{at: step.table.At, former: existing}
		}
		t := newTable()
		if t.temporary = step.temporary; r.gone[name] == nil {
			t.createdIn = r.file
		}
		r.put(name, t)
	}
	r.tables[name].statedIn = r.file
	if step.view {
		r.tables[name].view = r.current
	}
	r.tableSite(step.table, report.Declare)
}

func (r *replay) dropTable(name Name, cascade bool) {
	r.tableSite(name, report.Drop)
	t := r.tables[name.Text]
	delete(r.tables, name.Text)
	// A lone script that drops what it never made is a reset, and a temporary table comes back on each run.
	if t == nil && !r.snapshot && r.gone[name.Text] == nil || t != nil && !t.temporary {
		r.gone[name.Text] = &removal{at: name.At, former: t}
	}
	maps.DeleteFunc(r.routines, func(key routineKey, _ *definition) bool { return key.table == name.Text })
	if cascade {
		r.dropDependents(name, name.Text, "")
	}
}

// dropDependents drops the views that use a table, or one column of it.
func (r *replay) dropDependents(cause Name, table, column string) {
	for _, name := range slices.Sorted(maps.Keys(r.tables)) {
		if t := r.tables[name]; t != nil && t.view != nil && t.view.uses(table, column) {
			r.dropTable(Name{name, cause.At}, true)
		}
	}
}

func (r *replay) renameTable(from, to Name) {
	t := r.tables[from.Text]
	// sp_rename also renames constraints, and a step may be repeated for each dialect.
	if from.Text == to.Text || t == nil && (r.tables[to.Text] != nil || r.gone[from.Text] != nil) {
		return
	}
	t = r.table(from.Text)
	r.tableSite(from, report.Drop)
	delete(r.tables, from.Text)
	if sql.Computed(to.Text) {
		r.mayCreate(to.Text)
		return
	}
	former := &table{columns: maps.Clone(t.columns), gone: maps.Clone(t.gone)}
	r.gone[from.Text] = &removal{at: from.At, to: to.Text, former: former}
	r.put(to.Text, t)
	r.tableSite(to, report.Declare)
	for key, routine := range maps.Clone(r.routines) {
		if key.table == from.Text {
			delete(r.routines, key)
			r.routines[routineKey{key.name, to.Text}] = routine
		}
	}
	r.eachDefinition(func(d *definition) { d.renameTable(from.Text, to.Text, r.follows) })
}

func (r *replay) renameColumn(table string, from, to Name) {
	t := r.table(table)
	if from.Text != to.Text {
		why := &removal{at: from.At}
		if !sql.Computed(to.Text) {
			why.to = to.Text
		}
		t.remove(from.Text, why)
		r.columnSite(table, from, report.Drop)
	}
	t.add(to.Text)
	r.columnSite(table, to, report.Declare)
	if r.follows {
		r.eachDefinition(func(d *definition) { d.renameColumn(table, from.Text, to.Text) })
	}
}

func (r *replay) copyColumns(t, from *table) {
	if from == nil || from.partial || from.isOpen() {
		t.setOpen()
	}
	if from != nil {
		for _, column := range from.names() {
			t.add(column)
		}
	}
}

func (r *replay) applySchema(step Step) {
	prefix := step.table.Text + "."
	for _, name := range slices.Sorted(maps.Keys(r.tables)) {
		switch {
		case !strings.HasPrefix(name, prefix):
		case step.op == sql.DropSchema:
			r.dropTable(Name{name, step.table.At}, true)
		default:
			moved := sql.TableName(step.to.Text + "." + sql.Bare(name))
			r.renameTable(Name{name, step.table.At}, Name{moved, step.to.At})
		}
	}
	for key, routine := range maps.Clone(r.routines) {
		if strings.HasPrefix(key.name, prefix) && step.op == sql.DropSchema {
			r.dropRoutine(key, routine)
		}
	}
}
