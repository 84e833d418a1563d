package schema

import (
	"maps"
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
)

// constraint is what the steps so far say of a column's values.
type constraint struct {
	notNull, filled sql.Setting
	// at is the last step that made the column stricter.
	at fact.Place
}

// Constrain says whether a column may be null, and whether the database fills it in.
func Constrain(table, column Name, notNull, filled sql.Setting) Step {
	return Step{table: table, column: column, notNull: notNull, filled: filled}
}

func (r *replay) constrain(step Step) {
	t, column := r.tables[r.name(sql.TableName(step.table.Text))], sql.ColumnName(step.column.Text)
	if t == nil || !t.columns[column] {
		return
	}
	if t.constraints == nil {
		t.constraints = map[string]constraint{}
	}
	c := t.constraints[column]
	if step.notNull != sql.Unchanged {
		c.notNull = step.notNull
	}
	if step.filled != sql.Unchanged {
		c.filled = step.filled
	}
	if step.notNull == sql.On || step.filled == sql.Off {
		c.at = step.column.At
	}
	t.constraints[column] = c
}

// Required is a column that each INSERT must give a value.
type Required struct {
	Column string
	// At is the step that made it so.
	At fact.Place
}

// Required returns the columns of a table that are known to take no null and to have no default, in order of name.
func (v *View) Required(table string) (required []Required) {
	if v.primary != nil && v.primary.tables(table) != nil {
		v = v.primary
	}
	seen := map[string]bool{}
	for _, each := range v.stores {
		t := each.tables[each.name(table)]
		if t == nil {
			continue
		}
		for _, column := range slices.Sorted(maps.Keys(t.constraints)) {
			c := t.constraints[column]
			isStrict := c.notNull == sql.On && c.filled == sql.Off && c.at.File != nil && t.columns[column]
			if isStrict && !seen[column] && !v.mayFill(column) {
				seen[column], required = true, append(required, Required{column, c.at})
			}
		}
	}
	return required
}

// mayFill tells whether a trigger, or a function that one may run, names a column of the new row.
func (v *View) mayFill(column string) bool {
	for _, each := range v.stores {
		for _, routine := range each.routines {
			names := func(c sql.Column) bool { return c.Text == column && (c.OfRow || routine.trigger) }
			if slices.ContainsFunc(routine.Columns, names) {
				return true
			}
		}
	}
	return false
}
