package orm

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func knex() *model.Library {
	return &model.Library{
		Language: javaScript,
		Rows:     []string{"javascript/knex-queries.yaml"},
		Mentions: []string{"knex"},
		Columns:  true,
		Awaits:   true,
		Starts:   func(r *model.Reader, call fact.Node) bool { return isKnex(r, call.Receiver()) },
		Direct: func(r *model.Reader, call fact.Node) bool {
			// knex({client: "pg"}) makes the connection, and knex({u: "users"}) starts a query.
			callee := call.Kid(fact.Callee)
			if call.Arg(2).OK() || callee.Kind() == fact.Member && callee.Kid(fact.Object).Kind() == fact.Call {
				return false
			}
			arg := r.Eval(call.Arg(0))
			isAliased := arg.Kind == resolve.Map && len(r.Entries(arg)) == 1 && !arg.Node.Entry("client").OK()
			isTable := arg.IsText() || isAliased || code.OuterCall(call).OK()
			return isTable && isKnex(r, call.Kid(fact.Callee))
		},
	}
}

func isKnex(r *model.Reader, n fact.Node) bool {
	v := r.Eval(n)
	// transaction ?? this.knex
	i := slices.IndexFunc(v.Items, func(option *resolve.Value) bool { return option.Is("knex.*") })
	if v.Kind == resolve.Choice && i >= 0 {
		v = v.Items[i]
	}
	switch {
	case v.Is("knex.*"):
		return !v.Is("*.schema.*", "*.raw.*", "*.fn.*", "*.ref", "*.client.*", "*.migrate.*", "*.seed.*",
			"*.*TableBuilder.*", "*.SchemaBuilder.*") &&
			lex.Among(strings.ToLower(naming.LastWord(v.Text)), "knex default transaction querybuilder withschema")
	case v.Kind != resolve.Func && v.Kind != resolve.Class:
		call := v.Definition.Parent().Parent()
		isCallback := v.Definition.Kind() == fact.Param && call.CallName() == "transaction"
		isTransaction := isCallback && r.Eval(call.Receiver()).Is("knex.*")
		return isTransaction || lex.Among(n.Name(), "knex trx")
	}
	return false
}
