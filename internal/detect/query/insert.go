package query

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
)

// Insert is an INSERT into the application's own database, all of whose columns are known.
type Insert struct {
	At      fact.Place
	Table   string
	Columns []string
	// Values counts the values of a row, where no columns are listed.
	Values int
}

// Lacks tells whether the INSERT gives no value to a column of its table.
func (i Insert) Lacks(column string, view *schema.View) bool {
	if i.Values > 0 {
		return !view.IsOpen(i.Table) && i.Values < len(view.Columns(i.Table))
	}
	return !slices.Contains(i.Columns, column)
}

func insertAt(insert sql.Insert, view *schema.View, place func(int) fact.Place) Insert {
	return Insert{place(insert.Table.At), view.Qualify(insert.Table.Text), slices.Clone(insert.Columns), insert.Values}
}

// inserts returns a candidate's INSERTs. A column counts if any variant names it.
func (d *Detector) inserts(c *candidate) (all []Insert) {
	for _, v := range c.variants {
		for _, statement := range v.statements {
			for _, found := range statement.Inserts {
				insert := insertAt(found, d.view(c.at.File), v.place)
				same := func(other Insert) bool { return other.At == insert.At && other.Table == insert.Table }
				if i := slices.IndexFunc(all, same); i >= 0 {
					all[i].Columns = append(all[i].Columns, insert.Columns...)
					all[i].Values = max(all[i].Values, insert.Values)
				} else if insert.At.File != nil && d.engineFor(c) == "" {
					all = append(all, insert)
				}
			}
		}
	}
	return all
}
