package orm

import (
	"cmp"
	"slices"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// linkSQLAlchemy gives each relation to one record the column of its foreign key, without which it cannot be loaded.
func linkSQLAlchemy(_ *model.Index, m *model.Model) {
	for _, relation := range m.Fields {
		if relation.Target.Model == nil || relation.Many || !relation.Node.OK() {
			continue
		}
		given := definingCall(relation.Node).Entry("foreign_keys")
		name := naming.LastWord(cmp.Or(given.Kid(fact.Item), given).Name())
		isKey := func(f *model.Field) bool { return f.Name == cmp.Or(name, relation.Name+"_id") && f.Column.OK() }
		if i := slices.IndexFunc(m.Fields, isKey); i >= 0 {
			relation.Column = model.Guessed(relation.Node.At(), m.Fields[i].Column.Candidates...)
		}
	}
}

// sqlalchemyNames reads the columns that a model names in its keys, constraints, indexes and validators.
func sqlalchemyNames(r *model.Reader, o *model.Library) {
	foreignKeys(r, o)
	for call := range r.File.Root().Below(fact.Call) {
		if !lex.Among(call.CallName(), "UniqueConstraint PrimaryKeyConstraint Index TSVectorType validates synonym") {
			continue
		}
		record := r.ObjectOf(r.ClassOf(call))
		for name := range call.Args() {
			if record != nil && record.Library == o && (name != call.Arg(0) || call.CallName() != "Index") {
				r.ReadNames(model.Statement{Scope: record}, r.Eval(name), catalog.Attribute)
			}
		}
	}
}
