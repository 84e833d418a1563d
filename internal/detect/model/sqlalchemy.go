package model

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/report"
)

func sqlalchemy() *orm {
	return &orm{
		language: python, rows: []string{"python/sqlalchemy-orm.yaml"}, mentions: []string{"class ", "Table(", "map_imperatively(", "mapper("},
		find: findSQLAlchemy, special: tableColumns, accepts: popsName, columnMethods: true, extra: foreignKeys, managers: []string{"query"}, sessions: []string{"session", "db", "s"}, lazy: true,
	}
}

func findSQLAlchemy(f *finder) {
	for class := range f.file.Root().Below(fact.Class) {
		if f.isMapped(class) {
			f.mappedClass(class)
		}
	}
	if !holdsAny(f.file.Source, "Table(", "map_imperatively(", "mapper(") {
		return
	}
	for call := range f.file.Root().Below(fact.Call) {
		if among(call.CallName(), "map_imperatively mapper") {
			f.mappedImperatively(call)
		}
		if call.CallName() == "Table" && call.Parent().Name() != "__table__" && f.Eval(call.Kid(fact.Callee)).Is("*sqlalchemy.*", "sqlmodel.*") {
			table := f.givenTable(call.Arg(0), name{}).inSchema(f.text(call.Entry("schema")))
			// A Table may as well describe, or reflect, another database.
			table.guessed = true
			f.tableColumns(f.defineMade(call, table), call)
		}
	}
}

// mappedImperatively gives a plain class the columns of a Table, under their own names or those in properties.
func (f *finder) mappedImperatively(call fact.Node) {
	class, table := f.Eval(call.Arg(0)), f.Eval(first(call.Arg(1), call.Entry("local_table"))).Node
	if class.Kind != resolve.Class || table.CallName() != "Table" || f.text(table.Arg(0)) == "" {
		return
	}
	m := f.define(class.Node, guessed(call.Arg(0).At(), f.text(table.Arg(0))).inSchema(f.text(table.Entry("schema"))))
	for _, pair := range f.pairs(f.Eval(call.Entry("properties"))) {
		switch key, v := pair.Kid(fact.Key).Name(), pair.Kid(fact.Value); {
		case v.CallName() == "relationship":
			m.addRelation(key, pair, f.refer(v.Arg(0)), isPlural(key))
		case among(v.Kid(fact.Object).Name(), "c columns"):
			m.addImplied(key, v.Name())
		}
	}
	for column := range table.Args() {
		if spelling := f.text(column.Arg(0)); column.CallName() == "Column" && spelling != "" {
			m.addImplied(spelling, spelling)
		}
	}
}

func (f *finder) tableColumns(m *model, table fact.Node) {
	for column := range table.Args() {
		if spelling := f.given(column.Arg(0), name{}); column.CallName() == "Column" && spelling.ok() {
			m.add(&field{name: f.given(column.Entry("key"), spelling).String(), column: spelling})
		}
	}
}

// tableColumns infers users.c, User.__table__ and aliased(User), which have the columns as members just as a class does.
func tableColumns(r *reader, o *orm, n fact.Node) *value {
	var inner fact.Node
	if n.Kind() == fact.Member && among(n.Name(), "c columns __table__") {
		inner = n.Kid(fact.Object)
	} else if n.Kind() == fact.Call && n.CallName() == "aliased" {
		inner = n.Arg(0)
	}
	if v := r.infer(inner); v.is(class) && v.orm == o {
		return v
	}
	return nil
}

// foreignKeys reads the column that ForeignKey("users.id") names, and the table of secondary="memberships".
func foreignKeys(r *reader, o *orm) {
	if !strings.Contains(r.file.Source, "oreign") && !strings.Contains(r.file.Source, "secondary") {
		return
	}
	for call := range r.file.Root().Below(fact.Call) {
		if secondary := call.Entry("secondary"); secondary.Kind() == fact.Literal {
			r.useTable(r.tableNamed(o, secondary.Name()), secondary.At(), report.Read, false)
		}
		key := call.Entry("foreign_key")
		if call.CallName() == "ForeignKey" {
			key = call.Arg(0)
		}
		dot := strings.LastIndexByte(key.Name(), '.')
		if key.Kind() != fact.Literal || dot < 0 || !r.Eval(call.Kid(fact.Callee)).Is("*sqlalchemy.*", "sqlmodel.*") {
			continue
		}
		// The key is resolved among the models, which need not be in the migrations.
		table := *r.tableNamed(o, key.Name()[:dot])
		column := table.columnNamed(key.Name()[dot+1:])
		table.table.guessed, column.column.guessed = true, true
		r.useTable(&table, key.At(), report.Read, false)
		r.useField(column, key.At().Plus(dot+1), report.Read, false)
	}
}

// isMapped tells a class that has a table: no declarative base, mixin or abstract class.
func (f *finder) isMapped(class fact.Node) bool {
	if !class.Kid(fact.Base).OK() && !class.Kid(fact.Annotation).OK() || isTrue(own(class, "__abstract__").Kid(fact.Value)) {
		return false
	}
	if isTrue(class.Entry("table")) || own(class, "__table__").Kid(fact.Value).CallName() == "Table" {
		return true
	}
	ancestors, _ := f.Ancestors(class)
	members := membersOf(ancestors)
	hasColumns := slices.ContainsFunc(members, func(n fact.Node) bool { return columnCall(n).OK() || isMappedType(n) })
	switch {
	case !hasColumns || f.Extends(class, "sqlmodel.*"):
		return false
	case own(class, "__tablename__").Kind() == fact.Var:
		return true
	}
	isBase := slices.ContainsFunc(slices.Collect(class.Kids(fact.Base)), func(base fact.Node) bool {
		return strings.HasSuffix(base.Name(), "DeclarativeBase")
	})
	isNamed := inherited(ancestors[1:], "__tablename__").OK() || f.Extends(class, "flask_sqlalchemy.*.Model")
	return isNamed && !isBase && f.Extends(class, "*sqlalchemy.*")
}

func isMappedType(member fact.Node) bool {
	return member.Kind() == fact.Var && lastWord(member.Kid(fact.Declared).Name()) == "Mapped"
}

// definingCall returns the call that a class attribute is, or that a @declared_attr returns.
func definingCall(member fact.Node) fact.Node {
	if member.Kind() == fact.Var {
		return member.Kid(fact.Value)
	}
	if member.Annotated("declared_attr").OK() {
		return returnedBy(member)
	}
	return fact.Node{}
}

func columnCall(member fact.Node) fact.Node {
	call := definingCall(member)
	if among(call.CallName(), "deferred column_property") {
		call = call.Arg(0)
	}
	if call = first(call.Entry("sa_column"), call); among(call.CallName(), "Column mapped_column") {
		return call
	}
	return fact.Node{}
}

func (f *finder) mappedClass(class fact.Node) {
	parent, mixins := f.lineage(class, f.isMapped)
	ancestors, _ := f.Ancestors(class)
	members := membersOf(mixins)
	conventional := guessed(class.At(), snake(class.Name()), class.Name(), plural(snake(class.Name())), class.Name()+"s")
	isSQLModel := isTrue(class.Entry("table"))
	if naming := inherited(ancestors, "__tablename__"); isSQLModel || naming.Kind() == fact.Func && lowersName(naming) {
		conventional.candidates = slices.Insert(conventional.candidates, 0, class.Name())
	}
	core := own(class, "__table__").Kid(fact.Value)
	spelling := first(own(class, "__tablename__").Kid(fact.Value), core.Arg(0))
	m := f.define(class, f.givenTable(spelling, conventional).inSchema(f.tableSchema(ancestors)))
	// A subclass without a key of its own stays in its parent's table. Flask-SQLAlchemy lets it name another to no effect.
	hasKey := slices.ContainsFunc(members, func(n fact.Node) bool {
		return isTrue(columnCall(n).Entry("primary_key")) || f.text(spelling) != "" && columnCall(n).Mentions("ForeignKey")
	})
	m.parent, m.shared = ref{symbol: parent}, parent.OK() && !core.OK() && !hasKey && !isSQLModel
	// create_all() makes the tables that the migrations lack, and a bind may put one in another database.
	m.table.guessed = true
	f.tableColumns(m, core)
	for _, member := range members {
		f.mappedMember(m, member, isSQLModel)
	}
	if queries := f.refer(own(class, "query_class").Kid(fact.Value)); queries.symbol.Kind() == fact.Class {
		f.standIns = append(f.standIns, standIn{queries.symbol, ref{model: m}})
	}
}

func (f *finder) tableSchema(ancestors []fact.Node) string {
	for _, part := range f.Elements(f.Eval(inherited(ancestors, "__table_args__").Kid(fact.Value))) {
		if schema := f.text(f.entry(part.Node, "schema")); schema != "" {
			return schema
		}
	}
	return ""
}

func (f *finder) mappedMember(m *model, member fact.Node, isSQLModel bool) {
	call, declared := definingCall(member), member.Kid(fact.Declared)
	conventional := spelled(member.Name(), member.At())
	switch column := columnCall(member); {
	case strings.HasPrefix(member.Name(), "__"):
	case column.OK():
		spelling := column.Entry("name")
		if f.Eval(column.Arg(0)).IsText() {
			spelling = column.Arg(0)
		}
		m.addColumn(member, f.given(spelling, conventional))
	case among(call.CallName(), "relationship Relationship relation dynamic_loader"):
		inner, many := element(declared)
		target := f.refer(first(call.Arg(0), inner))
		if inner.Kind() == fact.Literal {
			target.name, _, _ = strings.Cut(target.name, " ")
		}
		m.addRelation(member.Name(), member, target, many || !declared.OK() && isPlural(member.Name()))
		if back := call.Entry("backref"); f.text(first(back.Arg(0), back)) != "" {
			name := f.text(first(back.Arg(0), back))
			f.amend(target, func(other *model) { other.addRelation(name, fact.Node{}, ref{model: m}, isPlural(name)) })
		}
	case isMappedType(member) && !call.OK(),
		isSQLModel && declared.OK() && member.Kind() == fact.Var && member.Name()[0] != '_' &&
			declared.Name() != "ClassVar" && member.Name() != "model_config":
		m.addColumn(member, f.given(f.entry(call.Entry("sa_column_kwargs"), "name"), conventional))
	}
}

func isPlural(word string) bool { return singular(word) != word }

// lowersName tells a naming rule that gives cls.__name__.lower().
func lowersName(rule fact.Node) bool {
	for call := range rule.Below(fact.Call) {
		if call.CallName() == "lower" && call.Receiver().Name() == "__name__" {
			return true
		}
	}
	return false
}
