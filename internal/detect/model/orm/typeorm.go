package orm

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func typeorm() *model.Library {
	return &model.Library{
		Language:     javaScript,
		Rows:         []string{"javascript/typeorm-orm.yaml"},
		Find:         findTypeORM,
		Mentions:     []string{"Entity(", "Repository<", "EntitySchema"},
		Holders:      strings.Fields("Repository TreeRepository SelectQueryBuilder QueryBuilder"),
		Sessions:     []string{"manager", "em", "trx", "tx"},
		Typed:        true,
		Paths:        true,
		TakesColumns: true,
		Starts:       func(_ *model.Reader, call fact.Node) bool { return call.CallName() == "createQueryBuilder" },
	}
}

func isTypeORMEntity(f *model.Finder, class fact.Node) bool {
	annotation := class.Annotated("Entity", "ViewEntity", "ChildEntity")
	return annotation.OK() && f.Eval(annotation.Kid(fact.Callee)).Is("*typeorm.*")
}

func findTypeORM(f *model.Finder) {
	for call := range f.File.Root().Below(fact.Call) {
		if call.CallName() == "EntitySchema" && f.Eval(call.Kid(fact.Callee)).Is("typeorm.*") {
			entitySchema(f, call)
		}
	}
	for class := range f.File.Root().Below(fact.Class) {
		held := code.TypeArgumentOf(f.Evaluator, class, func(base string) bool {
			return lex.Among(base, "Repository TreeRepository")
		})
		if held.OK() {
			f.AddStandIn(class, f.Refer(held))
		}
		if !isTypeORMEntity(f, class) {
			continue
		}
		entity := class.Annotated("Entity", "ViewEntity")
		word := casing.Snake(class.Name())
		table := model.Guessed(class.At(), word, class.Name(), inflect.Plural(word))
		m := f.Define(class, f.GivenTable(nameOption(f, entity), table).InSchema(f.Text(f.Option(entity, "schema"))))
		classes, _ := f.Ancestors(class)
		if !entity.OK() {
			m.Parent.Symbol, classes = f.Lineage(class, func(n fact.Node) bool { return isTypeORMEntity(f, n) })
			m.Shared = true
		}
		typeORMFields(f, m, classes, "", "")
	}
}

func entitySchema(f *model.Finder, call fact.Node) {
	entity := f.Text(f.Option(call, "name"))
	conventional := model.Guessed(call.At(), casing.Snake(entity))
	m := f.DefineMade(call, f.GivenTable(f.Option(call, "tableName"), conventional))
	m.Name = entity
	for _, pair := range f.Pairs(f.Eval(f.Option(call, "columns"))) {
		key := pair.Kid(fact.Key)
		column := f.Given(f.Entry(pair.Kid(fact.Value), "name"), model.Cased(key.At(), key.Name(), false))
		m.Add(&model.Field{Name: key.Name(), Node: pair, Column: column})
	}
}

// nameOption returns the name in @Entity("a"), @Entity({name: "a"}) or @Table({tableName: "a"}).
func nameOption(f *model.Finder, annotation fact.Node) fact.Node {
	if kind := f.Eval(annotation.Arg(0)).Kind; annotation.Arg(0).OK() && kind != resolve.Map {
		return annotation.Arg(0)
	}
	return f.Option(annotation, "name", "tableName")
}

func typeORMFields(f *model.Finder, m *model.Model, classes []fact.Node, path, prefix string) {
	isSnake := f.Uses("typeorm-naming-strategies")
	for _, n := range code.MembersOf(classes) {
		var column fact.Node
		for annotation := range n.Kids(fact.Annotation) {
			name := annotation.CallName()
			if strings.HasSuffix(name, "Column") && !lex.Among(name, "JoinColumn VirtualColumn") {
				column = annotation
			}
		}
		relation := n.Annotated("ManyToOne", "OneToOne", "OneToMany", "ManyToMany")
		switch {
		case relation.OK():
			typeORMRelation(f, m, n, relation, isSnake).Name = path + n.Name()
		case column.Arg(0).Kind() == fact.Func:
			inner, given := f.Refer(column.Arg(0)).Symbol, f.Option(column, "prefix")
			if inner.Kind() == fact.Class && f.MayEmbed(m, strings.Count(path, "."), n) {
				more := cmp.Or(f.Text(given), n.Name()) + "_"
				if code.IsFalse(given) {
					more = ""
				}
				embedded, _ := f.Ancestors(inner)
				typeORMFields(f, m, embedded, path+n.Name()+".", prefix+more)
			}
		case column.OK():
			name := f.Given(f.Option(column, "name"), model.Cased(n.At(), n.Name(), isSnake))
			if prefix != "" {
				name = model.Cased(name.At, naming.LowerFirst(naming.Camel(prefix+name.String())), isSnake)
			}
			m.AddColumn(n, name).Name = path + n.Name()
		}
	}
}

// typeORMKey returns the property that is an entity's primary key, or the first part of it.
func typeORMKey(f *model.Finder, class fact.Node) string {
	if class.Kind() == fact.Class {
		classes, _ := f.Ancestors(class)
		for _, n := range code.MembersOf(classes) {
			isPrimary := code.IsTrue(f.Option(n.Annotated("Column"), "primary"))
			if isPrimary || n.Annotated("PrimaryColumn", "PrimaryGeneratedColumn").OK() {
				return n.Name()
			}
		}
	}
	return "id"
}

func typeORMRelation(f *model.Finder, m *model.Model, n, relation fact.Node, isSnake bool) *model.Field {
	added := m.AddRelation(n.Name(), n, f.Refer(relation.Arg(0)), strings.HasSuffix(relation.CallName(), "Many"))
	join := n.Annotated("JoinColumn")
	if (join.OK() || relation.CallName() == "ManyToOne") && join.Arg(0).Kind() != fact.List {
		key := naming.Camel(cmp.Or(f.Text(f.Option(join, "referencedColumnName")), typeORMKey(f, added.Target.Symbol)))
		added.Column = f.Given(f.Option(join, "name"), model.Cased(n.At(), n.Name()+key, isSnake))
	}
	// A composite key has a column for each of its parts.
	for part := range join.Arg(0).Kids(fact.Item) {
		if referenced := f.Text(part.Entry("referencedColumnName")); part.Entry("name").OK() || referenced != "" {
			conventional := model.Cased(part.At(), n.Name()+naming.Camel(referenced), isSnake)
			m.Add(&model.Field{Node: n, Column: f.Given(part.Entry("name"), conventional)})
		}
	}
	if join := n.Annotated("JoinTable"); join.OK() {
		related := casing.Snake(added.Target.Name)
		conventional := m.Table.String() + "_" + casing.Snake(n.Name()) + "_" + related
		m.AddJoin(n, f.Given(f.Option(join, "name"), model.Guessed(join.At(), conventional)))
	}
	return added
}
