package model

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// The query builders have no models: all that they need is a way to tell where a query starts.

func squirrel() *orm {
	return &orm{
		language: golang, rows: []string{"go/squirrel.yaml"}, mentions: []string{"/squirrel"}, columns: true,
		starts: func(r *reader, call fact.Node) bool {
			callee := r.Eval(call.Kid(fact.Callee))
			isDotImported := callee.Ambient && !call.Receiver().OK() && importsAll(call.File(), "github.com/Masterminds/squirrel")
			return isDotImported || callee.Is("github.com.*.squirrel.*")
		},
	}
}

func kysely() *orm {
	return &orm{
		language: javaScript, rows: []string{"javascript/kysely.yaml"}, mentions: []string{"kysely"}, columns: true,
		starts: func(_ *reader, call fact.Node) bool {
			return among(call.CallName(), "selectFrom insertInto updateTable deleteFrom replaceInto")
		},
	}
}

func knex() *orm {
	return &orm{
		language: javaScript, rows: []string{"javascript/knex-queries.yaml"}, mentions: []string{"knex"}, columns: true, awaits: true,
		starts: func(r *reader, call fact.Node) bool { return isKnex(r, call.Receiver()) },
		direct: func(r *reader, call fact.Node) bool {
			// knex({client: "pg"}) makes the connection, and knex({u: "users"}) starts a query.
			if callee := call.Kid(fact.Callee); call.Arg(2).OK() || callee.Kind() == fact.Member && callee.Kid(fact.Object).Kind() == fact.Call {
				return false
			}
			arg := r.Eval(call.Arg(0))
			isTable := arg.IsText() || arg.Kind == resolve.Map && len(r.Entries(arg)) == 1 && !arg.Node.Entry("client").OK() || outerCall(call).OK()
			return isTable && isKnex(r, call.Kid(fact.Callee))
		},
	}
}

func isKnex(r *reader, n fact.Node) bool {
	v := r.Eval(n)
	// transaction ?? this.knex
	if i := slices.IndexFunc(v.Items, func(option *resolve.Value) bool { return option.Is("knex.*") }); v.Kind == resolve.Choice && i >= 0 {
		v = v.Items[i]
	}
	switch {
	case v.Is("knex.*"):
		return !v.Is("*.schema.*", "*.raw.*", "*.fn.*", "*.ref", "*.client.*", "*.migrate.*", "*.seed.*", "*.*TableBuilder.*", "*.SchemaBuilder.*") &&
			among(strings.ToLower(lastWord(v.Text)), "knex default transaction querybuilder withschema")
	case v.Kind != resolve.Func && v.Kind != resolve.Class:
		call := v.Definition.Parent().Parent()
		isTransaction := v.Definition.Kind() == fact.Param && call.CallName() == "transaction" && r.Eval(call.Receiver()).Is("knex.*")
		return isTransaction || among(n.Name(), "knex trx")
	}
	return false
}

func laravelBuilder() *orm {
	return &orm{
		language: php, rows: []string{"php/laravel-queries.yaml"}, mentions: []string{"DB::", `Illuminate\Database`}, columns: true,
		starts: func(r *reader, call fact.Node) bool {
			if !among(call.CallName(), "table query") || call.CallName() == "query" && call.Arg(0).OK() {
				return false
			}
			root := innermost(call).Receiver()
			return among(lastWord(root.Name()), "DB Capsule") || r.Eval(root).Is("Illuminate.Database.*", "Illuminate.Support.Facades.DB")
		},
	}
}

func dbal() *orm {
	return &orm{
		language: php, rows: []string{"php/doctrine-dbal.yaml"}, mentions: []string{`Doctrine\DBAL`, "IDBConnection"}, columns: true,
		starts: func(r *reader, call fact.Node) bool {
			on := call.Receiver()
			return among(call.CallName(), "createQueryBuilder getQueryBuilder insert update delete") &&
				(r.Eval(on).Is("Doctrine.DBAL.Connection", "OCP.IDBConnection") || on.CallName() == "getConnection" && call.CallName() == "createQueryBuilder")
		},
	}
}

// directMethod stands for the call of a connection itself: knex("users").
var directMethod = &catalog.Model{Takes: []catalog.Operand{catalog.From, catalog.Skip}}

func importsAll(file *fact.File, module string) bool {
	for n := range file.Root().Kids(fact.Body) {
		if n.Kind() == fact.Import && n.Name() == "*" && n.Kid(fact.Source).Name() == module {
			return true
		}
	}
	return false
}
