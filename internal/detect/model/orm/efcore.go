package orm

import (
	"cmp"
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func efCore() *model.Library {
	return &model.Library{
		Language: cSharp,
		Rows:     []string{"csharp/ef-core-orm.yaml"},
		Find:     findEF,
		Link:     linkEF,
		Special:  razorModel,
		Typed:    true,
		Mentions: []string{"DbSet<", "Entity<", "EntityTypeBuilder<", "[Table("},
		Holders:  []string{"DbSet", "IQueryable", "IOrderedQueryable"},
		Sessions: []string{"context", "db", "ctx"},
	}
}

func findEF(f *model.Finder) {
	for n := range f.File.Root().Below(fact.Var) {
		if declared := n.Kid(fact.Declared); naming.LastWord(declared.Name()) == "DbSet" && n.Has(fact.Property) {
			configure(f, efEntity(f, declared.Kid(fact.TypeArg)), func(m *model.Model) {
				if m.Table.Guessed {
					m.Table.Candidates = append(naming.Cases(n.Name(), isSnakeCased(f)), m.Table.Candidates...)
				}
			})
		}
	}
	for class := range f.File.Root().Below(fact.Class) {
		if class.Annotated("Table").OK() {
			efEntity(f, class)
		}
	}
	// Other mappers have a method Entity too.
	if !lex.ContainsAny(f.File.Source, "odelBuilder", "EntityTypeBuilder", "EntityFramework", "DbContext") {
		return
	}
	for call := range f.File.Root().Below(fact.Call) {
		fluent(f, call)
	}
}

func isSnakeCased(f *model.Finder) bool { return f.Uses("EFCore.NamingConventions") }

// isStoredProperty tells a public property with a setter, or a record's parameter.
func isStoredProperty(n fact.Node) bool {
	return n.Has(fact.Settable) && n.Has(fact.Public) && !n.Has(fact.Static) && !n.Annotated("NotMapped").OK()
}

// efEntity defines the model of a class, or of a type that names one, and returns the class.
func efEntity(f *model.Finder, n fact.Node) fact.Node {
	v := f.Eval(n)
	if v.Kind != resolve.Class && v.Kind != resolve.Instance {
		return fact.Node{}
	}
	class := v.Node
	if slices.ContainsFunc(f.Models, func(m *model.Model) bool { return m.Symbol == class }) {
		return class
	}
	table := class.Annotated("Table")
	spellings := append(naming.Cases(class.Name(), isSnakeCased(f)), inflect.Plural(class.Name()))
	conventional := model.Guessed(class.At(), spellings...)
	for _, kind := range []string{"User", "Role", "UserRole", "UserClaim", "UserLogin", "UserToken", "RoleClaim"} {
		if f.Extends(class, "Identity"+kind, "*.Identity"+kind) {
			identity := naming.Cases("AspNet"+kind+"s", isSnakeCased(f))
			conventional.Candidates = slices.Insert(conventional.Candidates, 0, identity...)
		}
	}
	m := f.Define(class, f.Given(table.Arg(0), conventional).InSchema(f.Text(table.Entry("Schema"))))
	ancestors, _ := f.Ancestors(class)
	if i := slices.IndexFunc(ancestors, func(n fact.Node) bool { return n.Name() != class.Name() }); i > 0 {
		m.Parent.Symbol = ancestors[i]
	}
	isInterface := func(n fact.Node) bool { return n.Has(fact.Interface) }
	for _, n := range code.MembersOf(slices.DeleteFunc(slices.Clone(ancestors), isInterface)) {
		inner, many := code.Element(n.Kid(fact.Declared))
		switch target := f.Eval(inner); {
		case n.Kind() != fact.Var || n.Annotated("NotMapped").OK():
		case target.Kind == resolve.Instance && !target.Node.Has(fact.Enum):
			m.AddRelation(n.Name(), n, model.Ref{Symbol: target.Node}, many)
		case isStoredProperty(n):
			m.AddColumn(n, f.Given(n.Annotated("Column").Arg(0), model.Cased(n.At(), n.Name(), isSnakeCased(f))))
		}
	}
	return class
}

func configure(f *model.Finder, class fact.Node, apply func(*model.Model)) {
	if class.OK() {
		f.Amend(model.Ref{Symbol: class}, apply)
	}
}

// configuredClass returns the class whose builder an expression is.
func configuredClass(f *model.Finder, builder fact.Node) fact.Node {
	for seen := map[fact.Node]bool{}; !seen[builder]; {
		seen[builder] = true
		switch definition := f.Eval(builder).Definition; {
		case builder.Kind() == fact.Call && builder.CallName() == "Entity":
			return efEntity(f, builder.Kid(fact.TypeArg))
		case builder.Kind() == fact.Call && lex.Among(builder.CallName(), "ToTable SplitToTable Ignore HasBaseType"):
			builder = builder.Receiver()
		case builder.Kind() != fact.Name:
			return fact.Node{}
		case definition.Kid(fact.Declared).Name() == "EntityTypeBuilder":
			return efEntity(f, definition.Kid(fact.Declared).Kid(fact.TypeArg))
		case definition.Kind() == fact.Param && definition.Parent().Parent().CallName() == "Entity":
			builder = definition.Parent().Parent()
		default:
			builder = definition.Kid(fact.Value)
		}
	}
	return fact.Node{}
}

// propertyName returns the property in x => x.Name, or "Name".
func propertyName(f *model.Finder, arg fact.Node) string {
	if arg.Kind() == fact.Func {
		return code.ReturnedBy(arg).Name()
	}
	return f.Text(arg)
}

func fluent(f *model.Finder, call fact.Node) {
	switch call.CallName() {
	case "Entity":
		efEntity(f, call.Kid(fact.TypeArg))
	case "ToTable", "ToView":
		if table := f.Given(cmp.Or(call.Entry("name"), call.Arg(0)), model.Name{}); table.OK() {
			table = table.InSchema(f.Text(cmp.Or(call.Entry("schema"), call.Arg(1))))
			table.Guessed = call.CallName() == "ToView"
			class := configuredClass(f, call.Receiver())
			configure(f, class, func(m *model.Model) { m.Table, m.Parent = table, model.Ref{} })
		}
	case "SplitToTable", "SplitToView":
		splitTable(f, call)
	case "Ignore":
		ignored := propertyName(f, call.Arg(0))
		configure(f, configuredClass(f, call.Receiver()), func(m *model.Model) {
			m.Fields = slices.DeleteFunc(m.Fields, func(each *model.Field) bool { return each.Name == ignored })
		})
	case "Property":
		fluentProperty(f, call)
	}
}

// splitTable moves the properties that SplitToTable lists to their own table. The key stays in both.
func splitTable(f *model.Finder, call fact.Node) {
	table := f.Given(call.Arg(0), model.Name{}).InSchema(f.Text(call.Arg(1)))
	for listed := range call.Callback().Below(fact.Call) {
		if listed.CallName() != "Property" || !table.OK() {
			continue
		}
		property := propertyName(f, listed.Arg(0))
		column := f.Given(columnNameGiven(listed), model.Cased(listed.Arg(0).At(), property, isSnakeCased(f)))
		configure(f, configuredClass(f, call.Receiver()), func(m *model.Model) {
			moved := m.AddJoin(call, table, column).Fields[0]
			for _, each := range m.Fields {
				isKey := each.Name == "Id" || each.Name == m.Name+"Id" || each.Node.Annotated("Key").OK()
				if each.Name == property && !isKey {
					each.Column, each.Stored, moved.Node = model.Name{}, moved, each.Node
				}
			}
		})
	}
}

// columnNameGiven returns the argument of the HasColumnName that follows a call.
func columnNameGiven(call fact.Node) (given fact.Node) {
	for next := code.OuterCall(call); next.OK(); next = code.OuterCall(next) {
		if next.CallName() == "HasColumnName" {
			given = next.Arg(0)
		}
	}
	return given
}

func fluentProperty(f *model.Finder, call fact.Node) {
	property, given := propertyName(f, call.Arg(0)), columnNameGiven(call)
	column := f.Given(given, model.Cased(call.Arg(0).At(), property, isSnakeCased(f)))
	if owns := owning(f, call.Receiver()); owns.OK() && given.OK() {
		configure(f, configuredClass(f, owns.Receiver()), func(m *model.Model) {
			navigation := propertyName(f, owns.Arg(0))
			added := m.Add(&model.Field{Name: navigation + "." + property, Column: column})
			i := slices.IndexFunc(m.Fields, func(each *model.Field) bool { return each.Name == navigation })
			if i >= 0 {
				added.Node = code.Own(m.Fields[i].Target.Symbol, property)
			}
		})
		return
	}
	configure(f, configuredClass(f, call.Receiver()), func(m *model.Model) {
		switch i := slices.IndexFunc(m.Fields, func(each *model.Field) bool { return each.Name == property }); {
		case i < 0:
			m.Add(&model.Field{Name: property, Column: column})
		case m.Fields[i].Stored != nil:
		case given.OK() || !m.Fields[i].Column.OK():
			m.Fields[i].Column = column
		}
	})
}

// owning returns the call of OwnsOne whose builder an expression is, if the owned type stays in its owner's table.
func owning(f *model.Finder, builder fact.Node) fact.Node {
	if definition := f.Eval(builder).Definition; builder.Kind() == fact.Name && definition.Kind() == fact.Param {
		builder = definition.Parent().Parent()
	}
	if !lex.Among(builder.CallName(), "OwnsOne ComplexProperty") || builder.Callback().Mentions("ToTable", "ToJson") {
		return fact.Node{}
	}
	return builder
}

// linkEF puts a derived entity in its base's table, unless the schema has one for it, and binds the keys that
// navigations imply and the columns of owned types where the schema has them.
func linkEF(_ *model.Index, m *model.Model) {
	if m.Parent.Model != nil && m.Table.Guessed && !m.IsListed() {
		for each := range m.Line {
			m.Table.Candidates = each.Table.Candidates
		}
	}
	for _, f := range m.Fields {
		if f.Column.OK() || f.Many || !f.Target.Symbol.OK() {
			continue
		}
		if key := f.Name + "Id"; f.Target.Model != nil {
			isDeclared := slices.ContainsFunc(m.Fields, func(other *model.Field) bool { return other.Name == key })
			if !isDeclared && m.State(sql.ColumnName(key)) == schema.Live {
				f.Column = model.Spelled(key, f.Node.At())
			}
			continue
		}
		for owned := range f.Target.Symbol.Kids(fact.Body) {
			column := f.Name + "_" + owned.Name()
			if owned.Kind() == fact.Var && m.State(sql.ColumnName(column)) == schema.Live {
				path := f.Name + "." + owned.Name()
				m.Add(&model.Field{Name: path, Node: owned, Column: model.Spelled(column, owned.At())})
			}
		}
	}
}

// razorModel infers the Model of a Razor page from its "@model Shop.Item".
func razorModel(r *model.Reader, o *model.Library, n fact.Node) *model.Value {
	if n.Kind() != fact.Name || n.Name() != "Model" || n.File().Language != fact.Template {
		return nil
	}
	for call := range n.File().Root().Kids(fact.Body) {
		found := r.ByName[call.Arg(0).Name()]
		if call.CallName() == "model" && len(found) == 1 && found[0].Library == o {
			return model.ValueOf(found[0], model.Record)
		}
	}
	return nil
}
