package model

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
)

// sqlx binds structs with db tags. They name no table: it is that of the statements that fill them, or else the one
// of the schema that they are named after.
func sqlx() *orm {
	return &orm{language: golang, mentions: []string{`db:"`, ".Get", ".Select", ".Named"}, find: findTagged, link: linkTagged}
}

func findTagged(f *finder) {
	for class := range f.file.Root().Kids(fact.Body) {
		if class.Kind() != fact.Class || !slices.ContainsFunc(membersOf([]fact.Node{class}), func(n fact.Node) bool { return n.Annotated("db").OK() }) {
			continue
		}
		m := f.define(class, guessed(class.At(), plurals(snake(class.Name()))...))
		m.tentative = true
		ancestors, _ := f.Ancestors(class)
		for _, n := range membersOf(ancestors) {
			if column := tagName(n, "db", name{}); isExported(n) && column.ok() && column.String() != "-" {
				column.guessed = true
				m.addColumn(n, column)
			}
		}
	}
	for call := range f.file.Root().Below(fact.Call) {
		if among(call.CallName(), "Get GetContext Select SelectContext NamedExec NamedExecContext NamedQuery NamedQueryContext") {
			f.tableOfStatement(call)
		}
	}
}

// tableOfStatement gives the struct among a call's arguments the one table of the statement among them.
func (f *finder) tableOfStatement(call fact.Node) {
	var target fact.Node
	var tables []sql.Table
	for arg := range call.Args() {
		if text, ok := f.Eval(arg).Constant(); ok && tables == nil {
			for _, statement := range sql.Read(text) {
				tables = append(tables, statement.Tables...)
			}
		} else {
			target = first(target, f.structOf(arg))
		}
	}
	if target.OK() && len(tables) == 1 {
		f.amend(ref{symbol: target}, func(m *model) {
			if m.orm == f.orm && m.tentative {
				m.table.candidates, m.tentative = []string{tables[0].Text}, false
			}
		})
	}
}

// linkTagged keeps only what the schema or a statement confirms, since a tag may as well name an output alias.
func linkTagged(x *index, m *model) {
	if m.tentative && !m.isListed() {
		m.table = name{}
	}
	m.fields = slices.DeleteFunc(m.fields, func(f *field) bool {
		column := sql.ColumnName(f.column.String())
		state := m.state(column)
		return state == schema.Unknown || state != schema.Live && x.aliases()[column] || state == schema.Gone && m.tentative
	})
}
