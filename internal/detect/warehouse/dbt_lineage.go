package warehouse

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// shapeOf returns a model's columns, with those that its stars pass on.
func (p *project) shapeOf(t *template, known map[*template]*schema.Derived) *schema.Derived {
	if shape := known[t]; shape != nil {
		return shape
	}
	known[t] = &schema.Derived{Open: true} // A model may select from itself.
	shape := &schema.Derived{Name: t.table, Open: t.result.Open}
	for _, column := range t.result.Columns {
		shape.Columns = append(shape.Columns, column.Text)
	}
	for _, table := range t.result.Tables {
		from := &schema.Derived{Columns: p.view.Columns(table), Open: p.view.IsOpen(table)}
		if model := p.tables[table]; model != nil {
			from = p.shapeOf(model, known)
		}
		shape.Columns, shape.Open = append(shape.Columns, from.Columns...), shape.Open || from.Open
	}
	slices.Sort(shape.Columns)
	shape.Columns, known[t] = slices.Compact(shape.Columns), shape
	return shape
}

// origins returns the tables that a column of some tables may be named by. A model that only passes it on with a star
// stands for the tables of that star, since a rename there goes through to whoever reads the model.
func (p *project) origins(tables []string, column string, seen map[string]bool) (origins []string) {
	for _, table := range tables {
		if seen[table] {
			continue
		}
		seen[table] = true
		model := p.tables[table]
		isNamed := func(name sql.Name) bool { return name.Text == column }
		if model == nil || model.result.Open || model.result.Tables == nil ||
			slices.ContainsFunc(model.result.Columns, isNamed) {
			origins = append(origins, table)
		} else {
			origins = append(origins, p.origins(model.result.Tables, column, seen)...)
		}
	}
	return origins
}

// uses returns the sites of a statement, with each column at its origin.
func (p *project) uses(statement sql.Statement, place func(int) fact.Place) (sites []resource.Site) {
	statement.Columns = slices.Clone(statement.Columns)
	for i, column := range statement.Columns {
		near := p.origins(column.Tables[:column.Near], column.Text, map[string]bool{})
		if all := p.origins(column.Tables, column.Text, map[string]bool{}); len(all) > 0 && !column.Unbound {
			statement.Columns[i].Tables, statement.Columns[i].Near = all, len(near)
		}
	}
	for _, use := range p.view.Uses(statement, place) {
		sites = append(sites, siteOf(use))
	}
	return sites
}
