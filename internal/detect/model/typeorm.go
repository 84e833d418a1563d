package model

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

func typeorm() *orm {
	return &orm{
		language: javaScript, rows: []string{"javascript/typeorm-orm.yaml"}, find: findTypeORM,
		mentions: []string{"Entity(", "Repository<", "EntitySchema"},
		holders:  strings.Fields("Repository TreeRepository SelectQueryBuilder QueryBuilder"),
		sessions: []string{"manager", "em", "trx", "tx"}, typed: true, paths: true, takesColumns: true,
		starts: func(_ *reader, call fact.Node) bool { return call.CallName() == "createQueryBuilder" },
	}
}

func (f *finder) isTypeORMEntity(class fact.Node) bool {
	annotation := class.Annotated("Entity", "ViewEntity", "ChildEntity")
	return annotation.OK() && f.Eval(annotation.Kid(fact.Callee)).Is("*typeorm.*")
}

func findTypeORM(f *finder) {
	for call := range f.file.Root().Below(fact.Call) {
		if call.CallName() == "EntitySchema" && f.Eval(call.Kid(fact.Callee)).Is("typeorm.*") {
			f.entitySchema(call)
		}
	}
	for class := range f.file.Root().Below(fact.Class) {
		if held := typeArgumentOf(f.Evaluator, class, func(base string) bool { return among(base, "Repository TreeRepository") }); held.OK() {
			f.standIns = append(f.standIns, standIn{class, f.refer(held)})
		}
		if !f.isTypeORMEntity(class) {
			continue
		}
		entity := class.Annotated("Entity", "ViewEntity")
		table := guessed(first(entity, class).At(), snake(class.Name()), class.Name(), plural(snake(class.Name())))
		m := f.define(class, f.givenTable(f.nameOption(entity), table).inSchema(f.text(f.option(entity, "schema"))))
		classes, _ := f.Ancestors(class)
		if !entity.OK() {
			m.parent.symbol, classes = f.lineage(class, f.isTypeORMEntity)
			m.shared = true
		}
		f.typeORMFields(m, classes, "", "")
	}
}

func (f *finder) entitySchema(call fact.Node) {
	entity := f.text(f.option(call, "name"))
	m := f.defineMade(call, f.givenTable(f.option(call, "tableName"), guessed(call.At(), snake(entity))))
	m.name = entity
	for _, pair := range f.pairs(f.Eval(f.option(call, "columns"))) {
		key := pair.Kid(fact.Key)
		column := f.given(f.entry(pair.Kid(fact.Value), "name"), guessed(key.At(), cases(key.Name(), false)...))
		m.add(&field{name: key.Name(), node: pair, column: column})
	}
}

// nameOption returns the name in @Entity("a"), @Entity({name: "a"}) or @Table({tableName: "a"}).
func (f *finder) nameOption(annotation fact.Node) fact.Node {
	if kind := f.Eval(annotation.Arg(0)).Kind; annotation.Arg(0).OK() && kind != resolve.Map {
		return annotation.Arg(0)
	}
	return f.option(annotation, "name", "tableName")
}

func (f *finder) typeORMFields(m *model, classes []fact.Node, path, prefix string) {
	isSnake := f.uses("typeorm-naming-strategies")
	for _, n := range membersOf(classes) {
		var column fact.Node
		for annotation := range n.Kids(fact.Annotation) {
			if name := annotation.CallName(); strings.HasSuffix(name, "Column") && !among(name, "JoinColumn VirtualColumn") {
				column = annotation
			}
		}
		relation := n.Annotated("ManyToOne", "OneToOne", "OneToMany", "ManyToMany")
		switch {
		case relation.OK():
			f.typeORMRelation(m, n, relation, isSnake).name = path + n.Name()
		case column.Arg(0).Kind() == fact.Func:
			inner, given := f.refer(column.Arg(0)).symbol, f.option(column, "prefix")
			if inner.Kind() == fact.Class && strings.Count(path, ".") < 3 && len(m.fields) < maxFields {
				more := cmp.Or(f.text(given), n.Name()) + "_"
				if isFalse(given) {
					more = ""
				}
				embedded, _ := f.Ancestors(inner)
				f.typeORMFields(m, embedded, path+n.Name()+".", prefix+more)
			}
		case column.OK():
			name := f.given(f.option(column, "name"), guessed(n.At(), cases(n.Name(), isSnake)...))
			if prefix != "" {
				name = guessed(name.at, cases(lowerFirst(camel(prefix+name.String())), isSnake)...)
			}
			m.addColumn(n, name).name = path + n.Name()
		}
	}
}

func (f *finder) typeORMRelation(m *model, n, relation fact.Node, isSnake bool) *field {
	added := m.addRelation(n.Name(), n, f.refer(relation.Arg(0)), strings.HasSuffix(relation.CallName(), "Many"))
	if join := n.Annotated("JoinColumn"); (join.OK() || relation.CallName() == "ManyToOne") && join.Arg(0).Kind() != fact.List {
		key := camel(cmp.Or(f.text(f.option(join, "referencedColumnName")), "id"))
		added.column = f.given(f.option(join, "name"), guessed(n.At(), cases(n.Name()+key, isSnake)...))
	}
	if join := n.Annotated("JoinTable"); join.OK() {
		conventional := m.table.String() + "_" + snake(n.Name()) + "_" + snake(added.target.name)
		m.addJoin(n, f.given(f.option(join, "name"), guessed(join.At(), conventional)))
	}
	return added
}
