package schema

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
)

// Unread is a step that may drop or rename something, where the replay cannot tell what.
type Unread struct {
	// Table and Column hold sql.Hole for each unknown part. Column is empty if a whole table may go.
	Table, Column string
	// At is in the migration's own file, also when a helper elsewhere carries the step out.
	At fact.Place
}

// noteUnread records a step, before it is applied, if it may take away a name that it does not spell.
func (r *replay) noteUnread(step Step) {
	u := Unread{Table: step.table.Text, At: r.placeOf(step)}
	if u.Table == "" {
		u.Table = sql.Hole
	}
	switch step.op {
	case sql.DropColumn, sql.RenameColumn:
		u.Column = step.column.Text
	case sql.DropSchema, sql.RenameSchema:
		if !sql.Computed(u.Table) {
			return
		}
		u.Table += "." + sql.Hole
	case sql.OpenTable:
		if !step.mayRemove {
			return
		}
		if u.Table != sql.Hole {
			u.Column = sql.Hole
		}
	case sql.DropTable, sql.RenameTable:
	default:
		return
	}
	if !r.snapshot && !step.temporary && sql.Computed(u.Table+u.Column) && r.mayLose(u) {
		r.unread = append(r.unread, u)
	}
}

// placeOf returns where a step stands in the file that is being replayed.
func (r *replay) placeOf(step Step) fact.Place {
	for _, at := range []fact.Place{step.at, step.column.At, step.table.At, r.at} {
		if at.File == r.file {
			return at
		}
	}
	return fact.Place{File: r.file}
}

// mayLose tells whether a step fits anything that was there before its migration.
func (r *replay) mayLose(u Unread) bool {
	tables := r.matching(u.Table)
	if len(tables) == 0 {
		// The history may start from a database that it did not create.
		return !sql.Computed(u.Table) || strings.Trim(u.Table, sql.Hole) == ""
	}
	fits := func(column string) bool { return matches(u.Column, column) }
	return slices.ContainsFunc(tables, func(t *table) bool {
		if t.temporary || t.createdIn == r.file {
			return false
		}
		return u.Column == "" || t.partial || t.isOpen() || slices.ContainsFunc(t.names(), fits)
	})
}
