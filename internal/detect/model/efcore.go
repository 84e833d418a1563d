package model

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

func efCore() *orm {
	return &orm{
		language: cSharp, rows: []string{"csharp/ef-core-orm.yaml"}, find: findEF, link: linkEF, special: razorModel, typed: true,
		mentions: []string{"DbSet<", "Entity<", "EntityTypeBuilder<", "[Table("},
		holders:  []string{"DbSet", "IQueryable", "IOrderedQueryable"}, sessions: []string{"context", "db", "ctx"},
	}
}

func findEF(f *finder) {
	for n := range f.file.Root().Below(fact.Var) {
		if declared := n.Kid(fact.Declared); lastWord(declared.Name()) == "DbSet" && n.Has(fact.Property) {
			f.configure(f.entity(declared.Kid(fact.TypeArg)), func(m *model) {
				if m.table.guessed {
					m.table.candidates = append(cases(n.Name(), f.isSnakeCased()), m.table.candidates...)
				}
			})
		}
	}
	for class := range f.file.Root().Below(fact.Class) {
		if class.Annotated("Table").OK() {
			f.entity(class)
		}
	}
	// Other mappers have a method Entity too.
	if !holdsAny(f.file.Source, "odelBuilder", "EntityTypeBuilder", "EntityFramework", "DbContext") {
		return
	}
	for call := range f.file.Root().Below(fact.Call) {
		f.fluent(call)
	}
}

func (f *finder) isSnakeCased() bool { return f.uses("EFCore.NamingConventions") }

// isStoredProperty tells a public property with a setter, or a record's parameter.
func isStoredProperty(n fact.Node) bool {
	return n.Has(fact.Settable) && n.Has(fact.Public) && !n.Has(fact.Static) && !n.Annotated("NotMapped").OK()
}

// entity defines the model of a class, or of a type that names one, and returns the class.
func (f *finder) entity(n fact.Node) fact.Node {
	v := f.Eval(n)
	if v.Kind != resolve.Class && v.Kind != resolve.Instance {
		return fact.Node{}
	}
	class := v.Node
	if slices.ContainsFunc(f.models, func(m *model) bool { return m.symbol == class }) {
		return class
	}
	table := class.Annotated("Table")
	conventional := guessed(class.At(), append(cases(class.Name(), f.isSnakeCased()), plural(class.Name()))...)
	for _, kind := range []string{"User", "Role", "UserRole", "UserClaim", "UserLogin", "UserToken", "RoleClaim"} {
		if f.Extends(class, "Identity"+kind, "*.Identity"+kind) {
			conventional.candidates = slices.Insert(conventional.candidates, 0, cases("AspNet"+kind+"s", f.isSnakeCased())...)
		}
	}
	m := f.define(class, f.given(table.Arg(0), conventional).inSchema(f.text(table.Entry("Schema"))))
	ancestors, _ := f.Ancestors(class)
	if i := slices.IndexFunc(ancestors, func(n fact.Node) bool { return n.Name() != class.Name() }); i > 0 {
		m.parent.symbol = ancestors[i]
	}
	isInterface := func(n fact.Node) bool { return n.Has(fact.Interface) }
	for _, n := range membersOf(slices.DeleteFunc(slices.Clone(ancestors), isInterface)) {
		inner, many := element(n.Kid(fact.Declared))
		switch target := f.Eval(inner); {
		case n.Kind() != fact.Var || n.Annotated("NotMapped").OK():
		case target.Kind == resolve.Instance && !target.Node.Has(fact.Enum):
			m.addRelation(n.Name(), n, ref{symbol: target.Node}, many)
		case isStoredProperty(n):
			m.addColumn(n, f.given(n.Annotated("Column").Arg(0), guessed(n.At(), cases(n.Name(), f.isSnakeCased())...)))
		}
	}
	return class
}

func (f *finder) configure(class fact.Node, apply func(*model)) {
	if class.OK() {
		f.amend(ref{symbol: class}, apply)
	}
}

// configured returns the class whose builder an expression is.
func (f *finder) configured(builder fact.Node) fact.Node {
	for range maxParents {
		switch definition := f.Eval(builder).Definition; {
		case builder.Kind() == fact.Call && builder.CallName() == "Entity":
			return f.entity(builder.Kid(fact.TypeArg))
		case builder.Kind() == fact.Call && among(builder.CallName(), "ToTable Ignore HasBaseType"):
			builder = builder.Receiver()
		case builder.Kind() != fact.Name:
			return fact.Node{}
		case definition.Kid(fact.Declared).Name() == "EntityTypeBuilder":
			return f.entity(definition.Kid(fact.Declared).Kid(fact.TypeArg))
		case definition.Kind() == fact.Param && definition.Parent().Parent().CallName() == "Entity":
			builder = definition.Parent().Parent()
		default:
			builder = definition.Kid(fact.Value)
		}
	}
	return fact.Node{}
}

// propertyName returns the property in x => x.Name, or "Name".
func (f *finder) propertyName(arg fact.Node) string {
	if arg.Kind() == fact.Func {
		return returnedBy(arg).Name()
	}
	return f.text(arg)
}

func (f *finder) fluent(call fact.Node) {
	switch call.CallName() {
	case "Entity":
		f.entity(call.Kid(fact.TypeArg))
	case "ToTable", "ToView":
		if table := f.given(first(call.Entry("name"), call.Arg(0)), name{}); table.ok() {
			table = table.inSchema(f.text(first(call.Entry("schema"), call.Arg(1))))
			table.guessed = call.CallName() == "ToView"
			f.configure(f.configured(call.Receiver()), func(m *model) { m.table, m.parent = table, ref{} })
		}
	case "Ignore":
		ignored := f.propertyName(call.Arg(0))
		f.configure(f.configured(call.Receiver()), func(m *model) {
			m.fields = slices.DeleteFunc(m.fields, func(each *field) bool { return each.name == ignored })
		})
	case "Property":
		f.fluentProperty(call)
	}
}

func (f *finder) fluentProperty(call fact.Node) {
	property := f.propertyName(call.Arg(0))
	var given fact.Node
	for next := outerCall(call); next.OK(); next = outerCall(next) {
		if next.CallName() == "HasColumnName" {
			given = next.Arg(0)
		}
	}
	column := f.given(given, guessed(call.Arg(0).At(), cases(property, f.isSnakeCased())...))
	if owns := f.owning(call.Receiver()); owns.OK() && given.OK() {
		f.configure(f.configured(owns.Receiver()), func(m *model) {
			navigation := f.propertyName(owns.Arg(0))
			added := m.add(&field{name: navigation + "." + property, column: column})
			if i := slices.IndexFunc(m.fields, func(each *field) bool { return each.name == navigation }); i >= 0 {
				added.node = own(m.fields[i].target.symbol, property)
			}
		})
		return
	}
	f.configure(f.configured(call.Receiver()), func(m *model) {
		switch i := slices.IndexFunc(m.fields, func(each *field) bool { return each.name == property }); {
		case i < 0:
			m.add(&field{name: property, column: column})
		case given.OK() || !m.fields[i].column.ok():
			m.fields[i].column = column
		}
	})
}

// owning returns the call of OwnsOne whose builder an expression is, if the owned type stays in its owner's table.
func (f *finder) owning(builder fact.Node) fact.Node {
	if definition := f.Eval(builder).Definition; builder.Kind() == fact.Name && definition.Kind() == fact.Param {
		builder = definition.Parent().Parent()
	}
	if !among(builder.CallName(), "OwnsOne ComplexProperty") || builder.Callback().Mentions("ToTable", "ToJson") {
		return fact.Node{}
	}
	return builder
}

// linkEF puts a derived entity in its base's table, unless the schema has one for it, and binds the keys that
// navigations imply and the columns of owned types where the schema has them.
func linkEF(_ *index, m *model) {
	if m.parent.model != nil && m.table.guessed && !m.isListed() {
		for each := range m.line {
			m.table.candidates = each.table.candidates
		}
	}
	for _, f := range m.fields {
		if f.column.ok() || f.many || !f.target.symbol.OK() {
			continue
		}
		if key := f.name + "Id"; f.target.model != nil {
			if !slices.ContainsFunc(m.fields, func(other *field) bool { return other.name == key }) && m.state(sql.ColumnName(key)) == schema.Live {
				f.column = spelled(key, f.node.At())
			}
			continue
		}
		for owned := range f.target.symbol.Kids(fact.Body) {
			if column := f.name + "_" + owned.Name(); owned.Kind() == fact.Var && m.state(sql.ColumnName(column)) == schema.Live {
				m.add(&field{name: f.name + "." + owned.Name(), node: owned, column: spelled(column, owned.At())})
			}
		}
	}
}

// razorModel infers the Model of a Razor page from its "@model Shop.Item".
func razorModel(r *reader, o *orm, n fact.Node) *value {
	if n.Kind() != fact.Name || n.Name() != "Model" || n.File().Language != fact.Template {
		return nil
	}
	for call := range n.File().Root().Kids(fact.Body) {
		if found := r.byName[call.Arg(0).Name()]; call.CallName() == "model" && len(found) == 1 && found[0].orm == o {
			return valueOf(found[0], record)
		}
	}
	return nil
}
