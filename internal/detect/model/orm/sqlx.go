package orm

import (
	"cmp"
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// sqlx binds structs with db tags. They name no table: it is that of the statements that fill them, or else the one
// of the schema that they are named after.
func sqlx() *model.Library {
	return &model.Library{
		Language: golang,
		Mentions: []string{`db:"`, ".Get", ".Select", ".Named"},
		Find:     findTagged,
		Link:     linkTagged,
	}
}

func findTagged(f *model.Finder) {
	for class := range f.File.Root().Kids(fact.Body) {
		isTagged := func(n fact.Node) bool { return n.Annotated("db").OK() }
		if class.Kind() != fact.Class || !slices.ContainsFunc(code.MembersOf([]fact.Node{class}), isTagged) {
			continue
		}
		m := f.Define(class, model.Guessed(class.At(), naming.Plurals(casing.Snake(class.Name()))...))
		m.Tentative = true
		ancestors, _ := f.Ancestors(class)
		for _, n := range code.MembersOf(ancestors) {
			if column := tagName(n, "db", model.Name{}); isExported(n) && column.OK() && column.String() != "-" {
				column.Guessed = true
				m.AddColumn(n, column)
			}
		}
	}
	for call := range f.File.Root().Below(fact.Call) {
		if lex.Among(call.CallName(), `Get GetContext Select SelectContext NamedExec NamedExecContext NamedQuery
			NamedQueryContext`) {
			tableOfStatement(f, call)
		}
	}
}

// tableOfStatement gives the struct among a call's arguments the one table of the statement among them.
func tableOfStatement(f *model.Finder, call fact.Node) {
	var target fact.Node
	var tables []sql.Table
	for arg := range call.Args() {
		if text, ok := f.Eval(arg).Constant(); ok && tables == nil {
			for _, statement := range sql.Read(text) {
				tables = append(tables, statement.Tables...)
			}
		} else {
			target = cmp.Or(target, structOf(f, arg))
		}
	}
	if target.OK() && len(tables) == 1 {
		f.Amend(model.Ref{Symbol: target}, func(m *model.Model) {
			if m.Library == f.Library && m.Tentative {
				m.Table.Candidates, m.Tentative = []string{tables[0].Text}, false
			}
		})
	}
}

// linkTagged keeps only what the schema or a statement confirms, since a tag may as well name an output alias.
func linkTagged(x *model.Index, m *model.Model) {
	if m.Tentative && !m.IsListed() {
		m.Table = model.Name{}
	}
	m.Fields = slices.DeleteFunc(m.Fields, func(f *model.Field) bool {
		column := sql.ColumnName(f.Column.String())
		state := m.State(column)
		isAlias := state != schema.Live && x.Aliases()[column]
		return state == schema.Unknown || isAlias || state == schema.Gone && m.Tentative
	})
}
