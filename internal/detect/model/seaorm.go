package model

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

func seaORM() *orm {
	return &orm{
		language: rust, rows: []string{"rust/sea-orm.yaml"}, mentions: []string{"DeriveEntityModel"}, find: findSeaORM,
		special: seaName, typed: true,
	}
}

// findSeaORM names each model after its module, since every one is called Model.
func findSeaORM(f *finder) {
	for class := range f.file.Root().Below(fact.Class) {
		table := f.given(attributeSetting(class, "sea_orm", "table_name"), name{})
		if !table.ok() {
			continue
		}
		m := f.define(class, table.inSchema(f.text(attributeSetting(class, "sea_orm", "schema_name"))))
		if m.name = strings.TrimSuffix(path.Base(strings.TrimSuffix(f.file.Path, "/mod.rs")), ".rs"); class.Parent().Kind() == fact.Class {
			m.name = class.Parent().Name()
		}
		for n := range class.Kids(fact.Body) {
			if attributeSetting(n, "sea_orm", "ignore").OK() || among(n.Kid(fact.Declared).Name(), "HasOne HasMany") {
				continue
			}
			column := f.given(attributeSetting(n, "sea_orm", "column_name"), guessed(n.At(), n.Name(), camel(n.Name())))
			m.addColumn(n, column)
			m.add(&field{name: camel(n.Name()), node: n, column: name{candidates: column.candidates, guessed: column.guessed}})
		}
	}
}

// seaName infers what the derive generates in an entity's module: cake::Entity, cake::Column, cake::ActiveModel,
// and the Cake that a prelude makes of cake::Entity.
func seaName(r *reader, o *orm, n fact.Node) *value {
	if n.Kind() != fact.Name && n.Kind() != fact.Member || n.Name() == lowerFirst(n.Name()) {
		return nil
	}
	const generated = "Entity Column ActiveModel"
	module := n.Kid(fact.Object).Name()
	if n.Kind() == fact.Member && among(n.Name(), generated) {
		return valueOf(r.named(o, module, r.file), class)
	}
	origin := r.Eval(n).Text
	if definition := r.Eval(n).Definition; definition.Kind() == fact.Import {
		origin = definition.Kid(fact.Source).Name() + "." + definition.Kid(fact.Value).Name()
	}
	switch parts := strings.Split(origin, "."); {
	case len(parts) > 1 && among(parts[len(parts)-1], generated):
		return valueOf(r.named(o, parts[len(parts)-2], r.file), class)
	case among(n.Name(), generated):
		return r.objectOf(own(n.File().Root(), "Model")).as(class)
	}
	return nil
}
