package orm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func drizzle() *model.Library {
	return &model.Library{
		Language: javaScript,
		Rows:     []string{"javascript/drizzle-orm.yaml"},
		Mentions: []string{"drizzle-orm"},
		Find:     findDrizzle,
		Special:  relationalQuery,
		Typed:    true,
	}
}

func findDrizzle(f *model.Finder) {
	for call := range f.File.Root().Below(fact.Call) {
		switch call.CallName() {
		case "relations":
			drizzleRelations(f, call)
		case "defineRelations", "defineRelationsPart":
			definedRelations(f, call)
		}
		if !call.Arg(1).OK() || code.Innermost(call).Kid(fact.Callee).Kind() == fact.Call {
			continue
		}
		var table model.Name
		switch callee := f.Eval(call.Kid(fact.Callee)); {
		case !callee.Is("drizzle-orm.*"):
		case callee.Is("*.*Table", "*.*View", "*.*Table.withRLS", "*.table", "*.table.withRLS", "*.view"):
			table = f.GivenTable(call.Arg(0), model.Name{}).InSchema(drizzleSchema(f, callee))
		case callee.Is("drizzle-orm.*.*TableCreator"):
			table = createdTable(f, call, callee.Node.Callback())
		}
		if table.OK() {
			m := f.DefineMade(call, table)
			m.IsSnake = f.Eval(call.Kid(fact.Callee)).Is("*.snakeCase.*")
			drizzleColumns(f, m, call.Arg(1))
		}
	}
}

// drizzleSchema returns the schema that a table's builder comes from: pgSchema("a").table, snakeCase.schema("a").table.
func drizzleSchema(f *model.Finder, builder *resolve.Value) string {
	for link := range builder.Chain() {
		if strings.HasSuffix(strings.ToLower(link.Node.CallName()), "schema") {
			return f.Text(link.Node.Arg(0))
		}
	}
	return ""
}

// createdTable applies the function of pgTableCreator((name) => `app_${name}`) to a table's name.
func createdTable(f *model.Finder, call, rule fact.Node) model.Name {
	if text, ok := f.In(f.Enter(rule, call, nil), code.ReturnedBy(rule)).Constant(); rule.OK() && ok {
		return model.Spelled(text, call.Arg(0).At())
	}
	return model.Name{}
}

// returnedObject returns an object, or the one that a function returns.
func returnedObject(f *model.Finder, n fact.Node) *resolve.Value {
	if n.Kind() == fact.Func {
		n = code.ReturnedBy(n)
	}
	return f.Eval(n)
}

func drizzleColumns(f *model.Finder, m *model.Model, columns fact.Node) {
	for _, pair := range f.Pairs(returnedObject(f, columns)) {
		key, builder := pair.Kid(fact.Key), code.Innermost(pair.Kid(fact.Value))
		// Without a name the key is the column, in the connection's casing.
		column := model.Cased(key.At(), key.Name(), m.IsSnake)
		if f.Eval(builder.Kid(fact.Callee)).Kind != resolve.Func {
			column = f.Given(builder.Arg(0), column)
		} else if own := helperColumn(f, builder); own != "" {
			column.Candidates = slices.Insert(column.Candidates, 0, own)
		}
		m.Add(&model.Field{Name: key.Name(), Node: pair, Column: column})
	}
}

// helperColumn returns the name that one of the repository's own functions gives to the column that it builds.
func helperColumn(f *model.Finder, call fact.Node) string {
	helper := f.Eval(call.Kid(fact.Callee)).Node
	text, _ := f.In(f.Enter(helper, call, nil), code.Innermost(code.ReturnedBy(helper)).Arg(0)).Constant()
	return cmp.Or(text, f.Text(call.Arg(0)))
}

func drizzleRelations(f *model.Finder, call fact.Node) {
	for _, pair := range f.Pairs(returnedObject(f, call.Arg(1))) {
		target, many := f.Refer(pair.Kid(fact.Value).Arg(0)), pair.Kid(fact.Value).CallName() == "many"
		name := pair.Kid(fact.Key).Name()
		f.Amend(f.Refer(call.Arg(0)), func(m *model.Model) { m.AddRelation(name, pair, target, many) })
	}
}

// definedRelations reads defineRelations(schema, (r) => ({posts: {author: r.one.users(…)}})).
func definedRelations(f *model.Finder, call fact.Node) {
	for _, table := range f.Pairs(returnedObject(f, call.Arg(1))) {
		for _, pair := range f.Pairs(f.Eval(table.Kid(fact.Value))) {
			relation := pair.Kid(fact.Value)
			target, many := model.Ref{Name: relation.CallName()}, relation.Receiver().Name() == "many"
			f.Amend(model.Ref{Name: table.Kid(fact.Key).Name()}, func(m *model.Model) {
				m.AddRelation(pair.Kid(fact.Key).Name(), pair, target, many)
			})
		}
	}
}

// relationalQuery infers db.query.users.
func relationalQuery(r *model.Reader, o *model.Library, n fact.Node) *model.Value {
	if n.Kind() != fact.Member || !lex.Among(n.Kid(fact.Object).Name(), "query _query") ||
		!lex.Among(code.OuterCall(n).CallName(), "findMany findFirst") {
		return nil
	}
	return model.ValueOf(r.ModelNamed(o, n.Name(), r.File), model.Query)
}
