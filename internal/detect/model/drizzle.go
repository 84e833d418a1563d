package model

import (
	"cmp"
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

func drizzle() *orm {
	return &orm{
		language: javaScript, rows: []string{"javascript/drizzle-orm.yaml"}, mentions: []string{"drizzle-orm"}, find: findDrizzle,
		special: relationalQuery, typed: true,
	}
}

func findDrizzle(f *finder) {
	for call := range f.file.Root().Below(fact.Call) {
		if call.CallName() == "relations" {
			f.drizzleRelations(call)
		}
		if !call.Arg(1).OK() || innermost(call).Kid(fact.Callee).Kind() == fact.Call {
			continue
		}
		var table name
		switch callee := f.Eval(call.Kid(fact.Callee)); {
		case callee.Is("drizzle-orm.*.*Table", "drizzle-orm.*.*View"):
			table = f.givenTable(call.Arg(0), name{})
		case callee.Is("drizzle-orm.*.*Schema.table"):
			table = f.givenTable(call.Arg(0), name{}).inSchema(f.text(f.Eval(call.Receiver()).Node.Arg(0)))
		case callee.Is("drizzle-orm.*.*TableCreator"):
			table = f.createdTable(call, callee.Node.Callback())
		}
		if table.ok() {
			f.drizzleColumns(f.defineMade(call, table), call.Arg(1))
		}
	}
}

// createdTable applies the function of pgTableCreator((name) => `app_${name}`) to a table's name.
func (f *finder) createdTable(call, naming fact.Node) name {
	if text, ok := f.In(f.Enter(naming, call, nil), returnedBy(naming)).Constant(); naming.OK() && ok {
		return spelled(text, call.Arg(0).At())
	}
	return name{}
}

// objectOf returns an object, or the one that a function returns.
func (f *finder) objectOf(n fact.Node) *resolve.Value {
	if n.Kind() == fact.Func {
		n = returnedBy(n)
	}
	return f.Eval(n)
}

func (f *finder) drizzleColumns(m *model, columns fact.Node) {
	for _, pair := range f.pairs(f.objectOf(columns)) {
		key, builder := pair.Kid(fact.Key), innermost(pair.Kid(fact.Value))
		// Without a name the key is the column, in the connection's casing.
		column := guessed(key.At(), cases(key.Name(), false)...)
		if f.Eval(builder.Kid(fact.Callee)).Kind != resolve.Func {
			column = f.given(builder.Arg(0), column)
		} else if own := f.helperColumn(builder); own != "" {
			column.candidates = slices.Insert(column.candidates, 0, own)
		}
		m.add(&field{name: key.Name(), node: pair, column: column})
	}
}

// helperColumn returns the name that one of the repository's own functions gives to the column that it builds.
func (f *finder) helperColumn(call fact.Node) string {
	helper := f.Eval(call.Kid(fact.Callee)).Node
	text, _ := f.In(f.Enter(helper, call, nil), innermost(returnedBy(helper)).Arg(0)).Constant()
	return cmp.Or(text, f.text(call.Arg(0)))
}

func (f *finder) drizzleRelations(call fact.Node) {
	for _, pair := range f.pairs(f.objectOf(call.Arg(1))) {
		target, many := f.refer(pair.Kid(fact.Value).Arg(0)), pair.Kid(fact.Value).CallName() == "many"
		f.amend(f.refer(call.Arg(0)), func(m *model) { m.addRelation(pair.Kid(fact.Key).Name(), pair, target, many) })
	}
}

// relationalQuery infers db.query.users.
func relationalQuery(r *reader, o *orm, n fact.Node) *value {
	if n.Kind() != fact.Member || n.Kid(fact.Object).Name() != "query" || !among(outerCall(n).CallName(), "findMany findFirst") {
		return nil
	}
	return valueOf(r.named(o, n.Name(), r.file), query)
}
