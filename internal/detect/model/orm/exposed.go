package orm

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func exposed() *model.Library {
	return &model.Library{
		Language: java,
		Rows:     []string{"java/exposed-orm.yaml"},
		Mentions: []string{"Table", "EntityClass<"},
		Find:     findExposed,
		Extra:    bareColumns,
		Typed:    true,
	}
}

// superArgument returns the first argument that a class gives the constructor of its base.
func superArgument(class fact.Node, keyword string) fact.Node {
	for call := range class.Kids(fact.Body) {
		if call.Kid(fact.Callee).Kind() == fact.Self {
			return cmp.Or(call.Entry(keyword), call.Arg(0))
		}
	}
	return fact.Node{}
}

func findExposed(f *model.Finder) {
	if f.File.Language != fact.Kotlin {
		return
	}
	for class := range f.File.Root().Below(fact.Class) {
		if strings.HasSuffix(class.Kid(fact.Base).Name(), "EntityClass") && class.Parent().Kind() == fact.Class {
			f.AddStandIn(class.Parent(), f.Refer(superArgument(class, "table")))
		}
		ancestors, outside := f.Ancestors(class)
		if !class.Has(fact.Static) || len(outside) == 0 || !strings.HasSuffix(outside[0].Text, "Table") ||
			!code.Imports(ancestors[len(ancestors)-1].File(), "jetbrains.exposed") {
			continue
		}
		conventional := model.Spelled(strings.TrimSuffix(class.Name(), "Table"), class.At())
		symbol := class
		if class.Name() == "" && class.Parent().Kind() == fact.Var {
			symbol = class.Parent()
		}
		m := f.Define(symbol, f.GivenTable(superArgument(class, "name"), conventional))
		for _, n := range code.MembersOf(ancestors) {
			builder := code.Innermost(n.Kid(fact.Value))
			column := f.Given(cmp.Or(builder.Entry("name"), builder.Arg(0)), model.Name{})
			if column.OK() && isColumnBuilder(builder) {
				m.AddColumn(n, column)
			}
		}
		if strings.HasSuffix(outside[0].Text, "IdTable") || strings.HasSuffix(outside[0].Text, "UUIDTable") {
			m.AddImplied("id", "id")
		}
	}
}

func isColumnBuilder(call fact.Node) bool {
	return call.Kind() == fact.Call && !call.Receiver().OK() && call.CallName() == naming.LowerFirst(call.CallName()) &&
		!lex.Among(call.CallName(), "index uniqueIndex check foreignKey")
}

// bareColumns reads the columns that stand without their table in its own blocks: Users.insert { it[name] = x }.
func bareColumns(r *model.Reader, o *model.Library) {
	for n := range r.File.Root().Below(fact.Name) {
		if !r.Words[n.Name()] || n.Role() == fact.Callee || n.Has(fact.Synthetic) {
			continue
		}
		if v := r.Eval(n); v.Kind != resolve.External || !v.Ambient {
			definition := v.Definition
			if n.Role() != fact.Key || definition.Kind() == fact.Var && definition.Parent().Kind() != fact.Class {
				continue
			}
		}
		for block := n.Enclosing(fact.Func); block.Role() == fact.Arg; block = block.Enclosing(fact.Func) {
			s := r.Step(block.Parent())
			if s.Method != nil && s.Scope.Library == o && s.Method.Passes == catalog.Query && s.Scope.Model() != nil {
				r.ReadAttribute(n, s.Scope.As(model.Class), n.Name())
				break
			}
		}
	}
}
