package orm

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func seaORM() *model.Library {
	return &model.Library{
		Language: rust,
		Rows:     []string{"rust/sea-orm.yaml"},
		Mentions: []string{"DeriveEntityModel"},
		Find:     findSeaORM,
		Special:  seaName,
		Typed:    true,
	}
}

// findSeaORM names each model after its module, since every one is called Model.
func findSeaORM(f *model.Finder) {
	for class := range f.File.Root().Below(fact.Class) {
		table := f.Given(attributeSetting(class, "sea_orm", "table_name"), model.Name{})
		if !table.OK() {
			continue
		}
		m := f.Define(class, table.InSchema(f.Text(attributeSetting(class, "sea_orm", "schema_name"))))
		m.Name = strings.TrimSuffix(path.Base(strings.TrimSuffix(f.File.Path, "/mod.rs")), ".rs")
		if class.Parent().Kind() == fact.Class {
			m.Name = class.Parent().Name()
		}
		for n := range class.Kids(fact.Body) {
			isRelation := lex.Among(n.Kid(fact.Declared).Name(), "HasOne HasMany")
			if attributeSetting(n, "sea_orm", "ignore").OK() || isRelation {
				continue
			}
			conventional := model.Guessed(n.At(), n.Name(), naming.Camel(n.Name()))
			column := f.Given(attributeSetting(n, "sea_orm", "column_name"), conventional)
			m.AddColumn(n, column)
			variant := model.Name{Candidates: column.Candidates, Guessed: column.Guessed}
			m.Add(&model.Field{Name: naming.Camel(n.Name()), Node: n, Column: variant})
		}
	}
}

// seaName infers what the derive generates in an entity's module: cake::Entity, cake::Column, cake::ActiveModel,
// and the Cake that a prelude makes of cake::Entity.
func seaName(r *model.Reader, o *model.Library, n fact.Node) *model.Value {
	if n.Kind() != fact.Name && n.Kind() != fact.Member || n.Name() == naming.LowerFirst(n.Name()) {
		return nil
	}
	const generated = "Entity Column ActiveModel"
	module := n.Kid(fact.Object).Name()
	if n.Kind() == fact.Member && lex.Among(n.Name(), generated) {
		return model.ValueOf(r.ModelNamed(o, module, r.File), model.Class)
	}
	origin := r.Eval(n).Text
	if definition := r.Eval(n).Definition; definition.Kind() == fact.Import {
		origin = definition.Kid(fact.Source).Name() + "." + definition.Kid(fact.Value).Name()
	}
	switch parts := strings.Split(origin, "."); {
	case len(parts) > 1 && lex.Among(parts[len(parts)-1], generated):
		return model.ValueOf(r.ModelNamed(o, parts[len(parts)-2], r.File), model.Class)
	case lex.Among(n.Name(), generated):
		return r.ObjectOf(code.Own(n.File().Root(), "Model")).As(model.Class)
	}
	return nil
}
