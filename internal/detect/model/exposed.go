package model

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

func exposed() *orm {
	return &orm{
		language: java, rows: []string{"java/exposed-orm.yaml"}, mentions: []string{"Table", "EntityClass<"}, find: findExposed,
		extra: bareColumns, typed: true,
	}
}

// superArgument returns the first argument that a class gives the constructor of its base.
func superArgument(class fact.Node, keyword string) fact.Node {
	for call := range class.Kids(fact.Body) {
		if call.Kid(fact.Callee).Kind() == fact.Self {
			return first(call.Entry(keyword), call.Arg(0))
		}
	}
	return fact.Node{}
}

func findExposed(f *finder) {
	if f.file.Language != fact.Kotlin {
		return
	}
	for class := range f.file.Root().Below(fact.Class) {
		if strings.HasSuffix(class.Kid(fact.Base).Name(), "EntityClass") && class.Parent().Kind() == fact.Class {
			f.standIns = append(f.standIns, standIn{class.Parent(), f.refer(superArgument(class, "table"))})
		}
		ancestors, outside := f.Ancestors(class)
		if !class.Has(fact.Static) || len(outside) == 0 || !strings.HasSuffix(outside[0].Text, "Table") ||
			!imports(ancestors[len(ancestors)-1].File(), "jetbrains.exposed") {
			continue
		}
		conventional := spelled(strings.TrimSuffix(class.Name(), "Table"), class.At())
		symbol := class
		if class.Name() == "" && class.Parent().Kind() == fact.Var {
			symbol = class.Parent()
		}
		m := f.define(symbol, f.givenTable(superArgument(class, "name"), conventional))
		for _, n := range membersOf(ancestors) {
			builder := innermost(n.Kid(fact.Value))
			if column := f.given(first(builder.Entry("name"), builder.Arg(0)), name{}); column.ok() && isColumnBuilder(builder) {
				m.addColumn(n, column)
			}
		}
		if strings.HasSuffix(outside[0].Text, "IdTable") || strings.HasSuffix(outside[0].Text, "UUIDTable") {
			m.addImplied("id", "id")
		}
	}
}

func isColumnBuilder(call fact.Node) bool {
	return call.Kind() == fact.Call && !call.Receiver().OK() && call.CallName() == lowerFirst(call.CallName()) &&
		!among(call.CallName(), "index uniqueIndex check foreignKey")
}

// bareColumns reads the columns that stand without their table in its own blocks: Users.insert { it[name] = x }.
func bareColumns(r *reader, o *orm) {
	for n := range r.file.Root().Below(fact.Name) {
		if !r.words[n.Name()] || n.Role() == fact.Callee || n.Has(fact.Synthetic) {
			continue
		}
		if v := r.Eval(n); v.Kind != resolve.External || !v.Ambient {
			if definition := v.Definition; n.Role() != fact.Key || definition.Kind() == fact.Var && definition.Parent().Kind() != fact.Class {
				continue
			}
		}
		for block := n.Enclosing(fact.Func); block.Role() == fact.Arg; block = block.Enclosing(fact.Func) {
			if s := r.step(block.Parent()); s.method != nil && s.scope.orm == o && s.method.Passes == catalog.Query && s.scope.model() != nil {
				r.attribute(n, s.scope.as(class), n.Name())
				break
			}
		}
	}
}
