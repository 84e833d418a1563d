package orm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func peewee() *model.Library {
	return &model.Library{
		Language:      python,
		Rows:          []string{"python/peewee.yaml"},
		Mentions:      []string{"Field("},
		Find:          findPeewee,
		Separator:     "__",
		ColumnMethods: true,
		Lazy:          true,
	}
}

func findPeewee(f *model.Finder) {
	for class := range f.File.Root().Below(fact.Class) {
		// from peewee import * leaves the base without an origin.
		ancestors, _ := f.Ancestors(class)
		isStarImported := f.Extends(class, "Model") && slices.ContainsFunc(ancestors, func(n fact.Node) bool {
			return code.ImportsAll(n.File(), "peewee")
		})
		isModel := isStarImported || f.Extends(class, "peewee.*", "playhouse.*", "flask_peewee.*.Model",
			"peewee_async.*")
		if !isModel || lex.MayBeMigrationPath(f.File.Path) {
			continue
		}
		fields := slices.DeleteFunc(code.MembersOf(ancestors), func(n fact.Node) bool { return !isFieldCall(n) })
		meta := code.Own(class, "Meta")
		given := cmp.Or(code.Own(meta, "table_name"), code.Own(meta, "db_table")).Kid(fact.Value)
		if len(fields) == 0 {
			continue
		}
		table := f.GivenTable(given, model.Guessed(class.At(), class.Name(), casing.Snake(class.Name())))
		table.Guessed = true // create_tables makes what the migrations lack.
		if !given.OK() && len(f.Subclasses(class)) > 0 && lex.ContainsAny(class.Name(), "Base", "Model", "Mixin") {
			continue
		}
		m := f.Define(class, table.InSchema(f.Text(code.Own(meta, "schema").Kid(fact.Value))))
		for _, n := range fields {
			call := n.Kid(fact.Value)
			target := f.Refer(cmp.Or(call.Arg(0), call.Entry("model"), call.Entry("rel_model")))
			addPythonField(f, m, n, target, f.Option(call, "column_name", "db_column"))
		}
		m.AddImplied("id", "id")
	}
}

// isFieldCall tells an attribute whose value is made by one of a library's fields: CharField(), fields.IntField().
func isFieldCall(n fact.Node) bool {
	name := n.Kid(fact.Value).CallName()
	return n.Kind() == fact.Var && (strings.HasSuffix(name, "Field") || name == "DeferredForeignKey")
}

// addPythonField adds a field as peewee and Tortoise have them. A foreign key also has an attribute with "_id".
func addPythonField(f *model.Finder, m *model.Model, n fact.Node, target model.Ref, column fact.Node) {
	call := n.Kid(fact.Value)
	if target.Name == "self" {
		target = model.Ref{Model: m}
	}
	switch call.CallName() {
	case "ManyToManyField":
		relation := m.AddRelation(n.Name(), n, target, true)
		if through := f.Given(call.Entry("through"), model.Name{}); through.OK() {
			through.Guessed = true
			relation.Through = m.AddJoin(n, through)
		}
	case "ForeignKeyField", "DeferredForeignKey", "OneToOneField":
		key := f.Given(column, model.Guessed(n.At(), n.Name()+"_id", n.Name()))
		m.AddRelation(n.Name(), n, target, false).Column = key
		m.AddImplied(n.Name()+"_id", key.Candidates...).Node = n
	default:
		m.AddColumn(n, f.Given(column, model.Guessed(n.At(), n.Name())))
		return
	}
	back := cmp.Or(f.Text(f.Option(call, "backref", "related_name")), strings.ToLower(m.Name)+"_set")
	f.Amend(target, func(other *model.Model) {
		other.AddRelation(back, fact.Node{}, model.Ref{Model: m}, call.CallName() != "OneToOneField")
	})
}
