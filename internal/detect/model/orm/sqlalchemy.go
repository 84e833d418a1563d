package orm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

func sqlalchemy() *model.Library {
	return &model.Library{
		Language:      python,
		Rows:          []string{"python/sqlalchemy-orm.yaml"},
		Mentions:      []string{"class ", "Table(", "map_imperatively(", "mapper("},
		Find:          findSQLAlchemy,
		Special:       tableColumns,
		Accepts:       popsName,
		ColumnMethods: true,
		Extra:         sqlalchemyNames,
		Link:          linkSQLAlchemy,
		Managers:      []string{"query"},
		Sessions:      []string{"session", "db", "s"},
		Lazy:          true,
	}
}

func findSQLAlchemy(f *model.Finder) {
	for class := range f.File.Root().Below(fact.Class) {
		if isMapped(f, class) {
			mappedClass(f, class)
		}
	}
	if !lex.ContainsAny(f.File.Source, "Table(", "map_imperatively(", "mapper(") {
		return
	}
	for call := range f.File.Root().Below(fact.Call) {
		if lex.Among(call.CallName(), "map_imperatively mapper") {
			mappedImperatively(f, call)
		}
		isTable := call.CallName() == "Table" && call.Parent().Name() != "__table__"
		if isTable && f.Eval(call.Kid(fact.Callee)).Is("*sqlalchemy.*", "sqlmodel.*") {
			table := f.GivenTable(call.Arg(0), model.Name{}).InSchema(f.Text(call.Entry("schema")))
			// A Table may as well describe, or reflect, another database.
			table.Guessed = true
			addTableColumns(f, f.DefineMade(call, table), call)
		}
	}
}

// mappedImperatively gives a plain class the columns of a Table, under their own names or those in properties.
func mappedImperatively(f *model.Finder, call fact.Node) {
	class, table := f.Eval(call.Arg(0)), f.Eval(cmp.Or(call.Arg(1), call.Entry("local_table"))).Node
	if class.Kind != resolve.Class || table.CallName() != "Table" || f.Text(table.Arg(0)) == "" {
		return
	}
	name := model.Guessed(call.Arg(0).At(), f.Text(table.Arg(0)))
	m := f.Define(class.Node, name.InSchema(f.Text(table.Entry("schema"))))
	for _, pair := range f.Pairs(f.Eval(call.Entry("properties"))) {
		switch key, v := pair.Kid(fact.Key).Name(), pair.Kid(fact.Value); {
		case v.CallName() == "relationship":
			m.AddRelation(key, pair, f.Refer(v.Arg(0)), naming.IsPlural(key))
		case lex.Among(v.Kid(fact.Object).Name(), "c columns"):
			m.AddImplied(key, v.Name())
		}
	}
	for column := range table.Args() {
		if spelling := f.Text(column.Arg(0)); column.CallName() == "Column" && spelling != "" {
			m.AddImplied(spelling, spelling)
		}
	}
}

func addTableColumns(f *model.Finder, m *model.Model, table fact.Node) {
	for column := range table.Args() {
		if spelling := f.Given(column.Arg(0), model.Name{}); column.CallName() == "Column" && spelling.OK() {
			m.Add(&model.Field{Name: f.Given(column.Entry("key"), spelling).String(), Column: spelling})
		}
	}
}

// tableColumns infers users.c, User.__table__ and aliased(User), which have the columns as members just as a class
// does.
func tableColumns(r *model.Reader, o *model.Library, n fact.Node) *model.Value {
	var inner fact.Node
	if n.Kind() == fact.Member && lex.Among(n.Name(), "c columns __table__") {
		inner = n.Kid(fact.Object)
	} else if n.Kind() == fact.Call && n.CallName() == "aliased" {
		inner = n.Arg(0)
	} else if n.Kind() == fact.Call && loaders[n.CallName()] {
		return loaded(r, n.Arg(0))
	}
	if v := r.Infer(inner); v.Is(model.Class) && v.Library == o {
		return v
	}
	return nil
}

var loaders = naming.Set("joinedload selectinload subqueryload contains_eager defaultload lazyload")

// loaded infers the option that loads a relation: joinedload(Post.author).load_only("name") names the author's columns.
func loaded(r *model.Reader, relation fact.Node) *model.Value {
	owner := r.Infer(relation.Kid(fact.Object)).Model()
	if owner == nil || owner.Field(relation.Name()) == nil || owner.Field(relation.Name()).Target.Model == nil {
		return nil
	}
	return model.ValueOf(owner.Field(relation.Name()).Target.Model, model.Query).Continued()
}

// foreignKeys reads the column that ForeignKey("users.id") names, and the table of secondary="memberships".
func foreignKeys(r *model.Reader, o *model.Library) {
	if !strings.Contains(r.File.Source, "oreign") && !strings.Contains(r.File.Source, "secondary") {
		return
	}
	for call := range r.File.Root().Below(fact.Call) {
		if secondary := call.Entry("secondary"); secondary.Kind() == fact.Literal {
			r.UseTable(r.TableNamed(o, secondary.Name()), secondary.At(), report.Read, false)
		} else if table := r.Infer(secondary); table.Is(model.Class) {
			r.UseTable(table.Model(), secondary.At(), report.Read, true)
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
		table := *r.TableNamed(o, key.Name()[:dot])
		column := table.ColumnNamed(key.Name()[dot+1:])
		table.Table.Guessed, column.Column.Guessed = true, true
		r.UseTable(&table, key.At(), report.Read, false)
		r.UseField(column, key.At().Plus(dot+1), report.Read, false)
	}
}

// isMapped tells a class that has a table: no declarative base, mixin or abstract class.
func isMapped(f *model.Finder, class fact.Node) bool {
	isPlain := !class.Kid(fact.Base).OK() && !class.Kid(fact.Annotation).OK()
	if isPlain || code.IsTrue(code.Own(class, "__abstract__").Kid(fact.Value)) {
		return false
	}
	if code.IsTrue(class.Entry("table")) || code.Own(class, "__table__").Kid(fact.Value).CallName() == "Table" {
		return true
	}
	ancestors, _ := f.Ancestors(class)
	ancestors = slices.Concat(ancestors, givenBases(f, class))
	members := code.MembersOf(ancestors)
	hasColumns := slices.ContainsFunc(members, func(n fact.Node) bool { return columnCall(n).OK() || isMappedType(n) })
	switch {
	case !hasColumns || f.Extends(class, "sqlmodel.*"):
		return false
	case code.Own(class, "__tablename__").Kind() == fact.Var:
		return true
	}
	isBase := slices.ContainsFunc(slices.Collect(class.Kids(fact.Base)), func(base fact.Node) bool {
		return strings.HasSuffix(base.Name(), "DeclarativeBase")
	})
	isDeclarative := f.Extends(class, "*sqlalchemy.*") || slices.ContainsFunc(ancestors[1:], func(n fact.Node) bool {
		return n.Annotated("as_declarative", "as_declarative_base").OK()
	})
	return !isBase && isDeclarative && namesTables(f, class, ancestors)
}

// namesTables tells whether something gives a class that does not name its table a name.
func namesTables(f *model.Finder, class fact.Node, ancestors []fact.Node) bool {
	if code.Inherited(ancestors, "__tablename__").OK() || f.Extends(class, "flask_sqlalchemy.*.Model") {
		// The class that has the rule is a base for others.
		return !code.Own(class, "__tablename__").OK() || len(f.Subclasses(class)) == 0
	}
	hasMetaclass := slices.ContainsFunc(baseMakers(f, class), func(call fact.Node) bool {
		return call.Entry("metaclass").OK()
	})
	return hasMetaclass || code.Inherited(ancestors[1:], "__init_subclass__").Mentions("__tablename__")
}

// baseMakers returns the calls of the library that make a model's base, as in Base = declarative_base().
func baseMakers(f *model.Finder, class fact.Node) (calls []fact.Node) {
	_, outside := f.Ancestors(class)
	for _, base := range outside {
		if !base.Type.OK() {
			continue
		}
		variable, _, _ := strings.Cut(base.Type.Name(), ".")
		if made := f.Member(f.ModuleValue(base.Type.File()), variable).Node; made.Kind() == fact.Call {
			calls = append(calls, made)
		}
	}
	return calls
}

// givenBases returns the classes that a model's base is made from: declarative_base(cls=A), SQLAlchemy(model_class=A).
func givenBases(f *model.Finder, class fact.Node) (bases []fact.Node) {
	for _, call := range baseMakers(f, class) {
		for _, given := range f.Elements(f.Eval(cmp.Or(call.Entry("cls"), call.Entry("model_class")))) {
			if given.Kind == resolve.Class {
				own, _ := f.Ancestors(given.Node)
				bases = append(bases, own...)
			}
		}
	}
	return bases
}

// withAffixes puts first the candidates with the text that a rule puts around them: "shop_" + cls.__name__.lower().
func withAffixes(f *model.Finder, rule fact.Node, candidates []string) []string {
	parts := slices.Collect(code.ReturnedBy(rule).Kids(fact.Item))
	if code.ReturnedBy(rule).Kind() != fact.Text || len(parts) < 2 {
		return candidates
	}
	var affixed []string
	for _, candidate := range candidates {
		affixed = append(affixed, f.Text(parts[0])+candidate+f.Text(parts[len(parts)-1]))
	}
	return append(affixed, candidates...)
}

func isMappedType(member fact.Node) bool {
	return member.Kind() == fact.Var && naming.LastWord(member.Kid(fact.Declared).Name()) == "Mapped"
}

// definingCall returns the call that a class attribute is, or that a @declared_attr returns.
func definingCall(member fact.Node) fact.Node {
	if member.Kind() == fact.Var {
		return member.Kid(fact.Value)
	}
	if member.Annotated("declared_attr").OK() {
		return code.ReturnedBy(member)
	}
	return fact.Node{}
}

func columnCall(member fact.Node) fact.Node {
	call := definingCall(member)
	if lex.Among(call.CallName(), "deferred column_property") {
		call = call.Arg(0)
	}
	if call = cmp.Or(call.Entry("sa_column"), call); lex.Among(call.CallName(), "Column mapped_column") {
		return call
	}
	return fact.Node{}
}

func mappedClass(f *model.Finder, class fact.Node) {
	parent, mixins := f.Lineage(class, func(n fact.Node) bool { return isMapped(f, n) })
	ancestors, _ := f.Ancestors(class)
	if ancestors = slices.Concat(ancestors, givenBases(f, class)); !parent.OK() {
		mixins = ancestors
	}
	members := code.MembersOf(mixins)
	word := casing.Snake(class.Name())
	conventional := model.Guessed(class.At(), word, class.Name(), inflect.Plural(word), class.Name()+"s")
	isSQLModel := code.IsTrue(class.Entry("table"))
	rule := code.Inherited(ancestors, "__tablename__")
	if isSQLModel || rule.Kind() == fact.Func && lowersName(rule) {
		conventional.Candidates = slices.Insert(conventional.Candidates, 0, class.Name())
	}
	conventional.Candidates = withAffixes(f, rule, conventional.Candidates)
	core := code.Own(class, "__table__").Kid(fact.Value)
	spelling := cmp.Or(code.Own(class, "__tablename__").Kid(fact.Value), core.Arg(0))
	m := f.Define(class, f.GivenTable(spelling, conventional).InSchema(tableSchema(f, ancestors)))
	// A subclass without a key of its own stays in its parent's table. Flask-SQLAlchemy lets it name another to no
	// effect.
	hasKey := slices.ContainsFunc(members, func(n fact.Node) bool {
		joinsParent := f.Text(spelling) != "" && columnCall(n).Mentions("ForeignKey")
		return code.IsTrue(columnCall(n).Entry("primary_key")) || joinsParent
	})
	m.Parent, m.Shared = model.Ref{Symbol: parent}, parent.OK() && !core.OK() && !hasKey && !isSQLModel
	// create_all() makes the tables that the migrations lack, and a bind may put one in another database.
	m.Table.Guessed = true
	addTableColumns(f, m, core)
	for _, member := range members {
		mappedMember(f, m, member, isSQLModel)
	}
	if queries := f.Refer(code.Own(class, "query_class").Kid(fact.Value)); queries.Symbol.Kind() == fact.Class {
		f.AddStandIn(queries.Symbol, model.Ref{Model: m})
	}
}

func tableSchema(f *model.Finder, ancestors []fact.Node) string {
	for _, part := range f.Elements(f.Eval(code.Inherited(ancestors, "__table_args__").Kid(fact.Value))) {
		if schema := f.Text(f.Entry(part.Node, "schema")); schema != "" {
			return schema
		}
	}
	return ""
}

func mappedMember(f *model.Finder, m *model.Model, member fact.Node, isSQLModel bool) {
	call, declared := definingCall(member), member.Kid(fact.Declared)
	conventional := model.Spelled(member.Name(), member.At())
	switch column := columnCall(member); {
	case strings.HasPrefix(member.Name(), "__"):
	case column.OK():
		spelling := column.Entry("name")
		if f.Eval(column.Arg(0)).IsText() {
			spelling = column.Arg(0)
		}
		m.AddColumn(member, f.Given(spelling, conventional))
	case lex.Among(call.CallName(), "relationship Relationship relation dynamic_loader"):
		inner, many := code.Element(declared)
		target := f.Refer(cmp.Or(call.Arg(0), inner))
		if inner.Kind() == fact.Literal {
			target.Name, _, _ = strings.Cut(target.Name, " ")
		}
		m.AddRelation(member.Name(), member, target, many || !declared.OK() && naming.IsPlural(member.Name()))
		if back := call.Entry("backref"); f.Text(cmp.Or(back.Arg(0), back)) != "" {
			name := f.Text(cmp.Or(back.Arg(0), back))
			f.Amend(target, func(other *model.Model) {
				other.AddRelation(name, fact.Node{}, model.Ref{Model: m}, naming.IsPlural(name))
			})
		}
	case isMappedType(member) && !call.OK(),
		isSQLModel && declared.OK() && member.Kind() == fact.Var && member.Name()[0] != '_' &&
			declared.Name() != "ClassVar" && member.Name() != "model_config":
		m.AddColumn(member, f.Given(f.Entry(call.Entry("sa_column_kwargs"), "name"), conventional))
	}
}

// lowersName tells a naming rule that gives cls.__name__.lower().
func lowersName(rule fact.Node) bool {
	for call := range rule.Below(fact.Call) {
		if call.CallName() == "lower" && call.Receiver().Name() == "__name__" {
			return true
		}
	}
	return false
}
