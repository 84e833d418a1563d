package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/report"
)

func sequel() *orm {
	return &orm{
		language: ruby, rows: []string{"ruby/sequel-orm.yaml"}, mentions: []string{"Sequel", "DB["}, find: findSequel,
		special: dataset, definesMethod: isInDatasetModule, keyAlias: "id", extra: datasetSites, columns: true, lazy: true,
	}
}

func findSequel(f *finder) {
	for n := range f.file.Root().Below(fact.Name) {
		isDataset := n.Name() == "DB" && n.Parent().Kid(fact.Key).Has(fact.Symbol)
		f.isUsed = f.isUsed || isDataset || n.Name() == "Sequel" && n.Role() == fact.Object && !n.Parent().Has(fact.Static)
	}
	for class := range f.file.Root().Below(fact.Class) {
		base := class.Kid(fact.Base)
		if !base.OK() || !f.Extends(class, "Sequel.Model") {
			continue
		}
		given := base.Arg(0)
		calls := macros([]fact.Node{class})
		if i := slices.IndexFunc(calls, func(n fact.Node) bool { return n.CallName() == "set_dataset" }); i >= 0 {
			given = calls[i].Arg(0)
		}
		m := f.define(class, f.given(first(given.Kid(fact.Key), given), guessed(class.At(), plurals(snake(class.Name()))...)))
		m.open = true
		for _, call := range calls {
			if macro, name := call.CallName(), f.text(call.Arg(0)); among(macro, "many_to_one one_to_many one_to_one many_to_many") {
				target := ref{name: cmp.Or(f.refer(call.Entry("class")).name, camel(singular(name)))}
				if relation := m.addRelation(name, call, target, strings.HasSuffix(macro, "many")); macro == "many_to_one" {
					relation.column = f.given(call.Entry("key"), guessed(call.Arg(0).At(), name+"_id"))
				}
			}
		}
	}
}

func isDataset(r *reader, n fact.Node) bool {
	db := n.Kid(fact.Object)
	return n.Kind() == fact.Index && n.Kid(fact.Key).Has(fact.Symbol) &&
		(db.Name() == "DB" || among(db.Name()+db.CallName(), "db @db") && r.Eval(db).Is("Sequel.*"))
}

// dataset infers DB[:items], and Item[id].
func dataset(r *reader, o *orm, n fact.Node) *value {
	if isDataset(r, n) && r.Eval(n.Kid(fact.Object)).Kind != resolve.Map {
		return &value{orm: o, shape: query, sources: []source{{model: r.tableNamed(o, n.Kid(fact.Key).Name())}}}
	}
	if n.Kind() == fact.Index && r.infer(n.Kid(fact.Object)).is(class) {
		return r.infer(n.Kid(fact.Object)).as(record)
	}
	return nil
}

func datasetSites(r *reader, o *orm) {
	for n := range r.file.Root().Below(fact.Index) {
		r.qualifiedColumn(o, n)
		if v := r.infer(n); isDataset(r, n) && v != nil {
			st := r.ahead(n, &step{method: scopeMethod, scope: v, result: v})
			r.useTableName(o, n.Kid(fact.Key), accessIf(st.writes))
		}
	}
}

// qualifiedColumn reads Sequel[:items][:price].
func (r *reader) qualifiedColumn(o *orm, n fact.Node) {
	table, key := n.Kid(fact.Object), n.Kid(fact.Key)
	if table.Kind() != fact.Index || table.Kid(fact.Object).Name() != "Sequel" || !key.Has(fact.Symbol) {
		return
	}
	// The first part may as well be an alias, or a schema.
	name := table.Kid(fact.Key).Name()
	if m := r.tableNamed(o, name); m.isListed() {
		if f := m.columnNamed(key.Name()); f.state() == schema.Live || !r.aliases()[aliasIn(r.file, name)] {
			r.useField(f, key.At(), report.Read, false)
		}
	}
}

func isInDatasetModule(call fact.Node) bool {
	isStatement := !call.Receiver().OK() && call.Parent().Kind() != fact.Call
	return isStatement && call.Enclosing(fact.Func).Parent().CallName() == "dataset_module"
}
