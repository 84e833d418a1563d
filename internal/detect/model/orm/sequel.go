package orm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

func sequel() *model.Library {
	return &model.Library{
		Language:      ruby,
		Rows:          []string{"ruby/sequel-orm.yaml"},
		Mentions:      []string{"Sequel", "DB["},
		Find:          findSequel,
		Special:       dataset,
		DefinesMethod: isInDatasetModule,
		KeyAlias:      "id",
		Extra:         datasetSites,
		Columns:       true,
		Lazy:          true,
	}
}

func findSequel(f *model.Finder) {
	for n := range f.File.Root().Below(fact.Name) {
		isDataset := n.Name() == "DB" && n.Parent().Kid(fact.Key).Has(fact.Symbol)
		isHelper := n.Name() == "Sequel" && n.Role() == fact.Object && !n.Parent().Has(fact.Static)
		f.IsUsed = f.IsUsed || isDataset || isHelper
	}
	for class := range f.File.Root().Below(fact.Class) {
		base := class.Kid(fact.Base)
		if !base.OK() || !f.Extends(class, "Sequel.Model") {
			continue
		}
		given := base.Arg(0)
		calls := macros([]fact.Node{class})
		if i := slices.IndexFunc(calls, func(n fact.Node) bool { return n.CallName() == "set_dataset" }); i >= 0 {
			given = calls[i].Arg(0)
		}
		conventional := model.Guessed(class.At(), naming.Plurals(casing.Snake(class.Name()))...)
		m := f.Define(class, f.Given(cmp.Or(given.Kid(fact.Key), given), conventional))
		m.Open = true
		for _, call := range calls {
			macro, name := call.CallName(), f.Text(call.Arg(0))
			if lex.Among(macro, "many_to_one one_to_many one_to_one many_to_many") {
				conventional := naming.Camel(inflect.Singular(name))
				target := model.Ref{Name: cmp.Or(f.Refer(call.Entry("class")).Name, conventional)}
				relation := m.AddRelation(name, call, target, strings.HasSuffix(macro, "many"))
				if macro == "many_to_one" {
					relation.Column = f.Given(call.Entry("key"), model.Guessed(call.Arg(0).At(), name+"_id"))
				}
			}
		}
	}
}

func isDataset(r *model.Reader, n fact.Node) bool {
	db := n.Kid(fact.Object)
	return n.Kind() == fact.Index && n.Kid(fact.Key).Has(fact.Symbol) &&
		(db.Name() == "DB" || lex.Among(db.Name()+db.CallName(), "db @db") && r.Eval(db).Is("Sequel.*"))
}

// dataset infers DB[:items], and Item[id].
func dataset(r *model.Reader, o *model.Library, n fact.Node) *model.Value {
	if isDataset(r, n) && r.Eval(n.Kid(fact.Object)).Kind != resolve.Map {
		table := r.TableNamed(o, n.Kid(fact.Key).Name())
		return &model.Value{Library: o, Shape: model.Query, Sources: []model.Source{{Model: table}}}
	}
	if n.Kind() == fact.Index && r.Infer(n.Kid(fact.Object)).Is(model.Class) {
		return r.Infer(n.Kid(fact.Object)).As(model.Record)
	}
	return nil
}

func datasetSites(r *model.Reader, o *model.Library) {
	for n := range r.File.Root().Below(fact.Index) {
		qualifiedColumn(r, o, n)
		if v := r.Infer(n); isDataset(r, n) && v != nil {
			st := r.Ahead(n, &model.Step{Method: model.OwnScope, Scope: v, Result: v})
			r.UseTableName(o, n.Kid(fact.Key), model.AccessIf(st.Writes))
		}
	}
}

// qualifiedColumn reads Sequel[:items][:price].
func qualifiedColumn(r *model.Reader, o *model.Library, n fact.Node) {
	table, key := n.Kid(fact.Object), n.Kid(fact.Key)
	if table.Kind() != fact.Index || table.Kid(fact.Object).Name() != "Sequel" || !key.Has(fact.Symbol) {
		return
	}
	// The first part may as well be an alias, or a schema.
	name := table.Kid(fact.Key).Name()
	if m := r.TableNamed(o, name); m.IsListed() {
		if f := m.ColumnNamed(key.Name()); f.State() == schema.Live || !r.Aliases()[model.AliasIn(r.File, name)] {
			r.UseField(f, key.At(), report.Read, false)
		}
	}
}

func isInDatasetModule(call fact.Node) bool {
	isStatement := !call.Receiver().OK() && call.Parent().Kind() != fact.Call
	return isStatement && call.Enclosing(fact.Func).Parent().CallName() == "dataset_module"
}
