package sql

import (
	"slices"
	"strings"
)

// Setting is what a step does to one property of a column.
type Setting uint8

// The settings.
const (
	Unchanged Setting = iota
	On
	Off
)

// OnIf returns On or Off.
func OnIf(on bool) Setting {
	if on {
		return On
	}
	return Off
}

// Constraint says whether a column may be null, and whether the database fills it in.
type Constraint struct {
	Table, Column    Name
	NotNull, Default Setting
}

// Insert is the table and the columns of an INSERT.
type Insert struct {
	Table   Name
	Columns []string
	// Values counts the values of a row, where no columns are listed.
	Values int
}

// defineColumn reads a column's name, and looks ahead at the rest of its definition.
func (p *parser) defineColumn(table Name) Name {
	column := p.columnName()
	start, notNull, filled := p.i, false, false
	for ; p.more(); p.skip() {
		t := p.at(0)
		notNull = notNull || p.sees("not", "null")
		filled = filled || t.kind == hole || strings.Contains(t.key(), "serial") || t.is("default", "generated", "as",
			"identity", "auto_increment", "autoincrement", "materialized", "rowversion", "primary")
	}
	p.i = start
	p.constrain(Constraint{table, column, OnIf(notNull), OnIf(filled)})
	return column
}

// alterColumn reads the name in an ALTER COLUMN or MODIFY, and looks ahead at what it does.
func (p *parser) alterColumn(table Name, verb string) Name {
	if verb == "modify" {
		return p.defineColumn(table)
	}
	c := Constraint{Table: table, Column: p.columnName()}
	switch {
	case p.sees("set", "not", "null"), p.sees("drop", "not", "null"):
		c.NotNull = OnIf(p.sees("set"))
	case p.sees("set", "default"), p.sees("drop", "default"), p.sees("add", "generated"):
		c.Default = OnIf(!p.sees("drop"))
	default:
		return c.Column
	}
	p.constrain(c)
	return c.Column
}

func (p *parser) constrain(c Constraint) {
	if !p.routine {
		p.Constraints = append(p.Constraints, c)
	}
}

// noteInsert looks ahead at the columns or the first row of an INSERT.
func (p *parser) noteInsert(table Name) {
	start, insert := p.i, Insert{Table: table}
	defer func() { p.i = start }()
	byPosition := p.take("values")
	if !p.sees("(") || p.at(1).is("select", "with") || Computed(table.Text) {
		return
	}
	isUnknown := func(t token) bool {
		return t.kind == hole || Computed(t.text) || !byPosition && t.kind == parameter
	}
	if slices.ContainsFunc(p.tokens[p.i:max(p.i, min(p.at(0).partner, p.end))], isUnknown) {
		return
	}
	if byPosition {
		p.inside(func() { p.eachItem(func() { insert.Values++ }) })
	} else {
		for _, name := range p.names() {
			insert.Columns = append(insert.Columns, name.Text)
		}
	}
	p.Inserts = append(p.Inserts, insert)
}
