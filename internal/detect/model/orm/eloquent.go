package orm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func eloquent() *model.Library {
	return &model.Library{
		Language:        php,
		Rows:            []string{"php/laravel-queries.yaml", "php/eloquent-orm.yaml"},
		Mentions:        []string{" extends "},
		Find:            findEloquent,
		Special:         eloquentQuery,
		Extra:           laravelNames,
		KeysElsewhere:   requestRules,
		Forwards:        true,
		Dynamic:         dynamicWhere,
		Columns:         true,
		Lazy:            true,
		RelationMethods: true,
	}
}

func dynamicWhere(method string) (known string, columns []string) {
	if names, ok := strings.CutPrefix(method, "where"); ok && names != naming.LowerFirst(names) {
		return "where", strings.Split(casing.Snake(names), "_and_")
	}
	return "", nil
}

func findEloquent(f *model.Finder) {
	for class := range f.File.Root().Below(fact.Class) {
		if class.Has(fact.Abstract) || class.Name() == "" || !f.Extends(class, "Illuminate.Database.Eloquent.Model",
			"Illuminate.Foundation.Auth.User", "Illuminate.Database.Eloquent.Relations.*Pivot", "Eloquent") {
			continue
		}
		ancestors, _ := f.Ancestors(class)
		given := eloquentTable(f, ancestors)
		// A class that only others extend is a base, though few are marked abstract.
		isNamedBase := strings.HasSuffix(class.Name(), "Model") || strings.HasPrefix(class.Name(), "Base")
		if !given.OK() && len(f.Subclasses(class)) > 0 && isNamedBase {
			continue
		}
		table := model.Guessed(class.At(), naming.Plurals(naming.UnderscoreEach(class.Name()))...)
		if f.Extends(class, "*.*Pivot") {
			table.Candidates = append([]string{naming.UnderscoreEach(class.Name())}, table.Candidates...)
		}
		if table = f.GivenTable(given, table); !class.Contains(given) {
			table.At = class.At()
		}
		table.Guessed = table.Guessed || slices.ContainsFunc(ancestors, namesConnection)
		m := f.Define(class, table)
		m.Open = true
		made := code.ReturnedBy(code.Own(class, "newEloquentBuilder"))
		builder := cmp.Or(made.Kid(fact.Callee), class.Annotated("UseEloquentBuilder").Arg(0))
		if builder.OK() {
			f.AddStandIn(f.Refer(builder).Symbol, model.Ref{Model: m})
		}
		for _, member := range code.MembersOf(ancestors) {
			eloquentMember(f, m, member)
		}
	}
}

// eloquentTable returns the expression that names a model's table. Eloquent asks getTable(), which reads the property,
// which the attribute fills.
func eloquentTable(f *model.Finder, ancestors []fact.Node) fact.Node {
	returned := code.ReturnedBy(code.Inherited(ancestors, "getTable"))
	if returned.CallName() == "config" && returned.Arg(1).OK() {
		returned = returned.Arg(1) // Packages let a setting replace the name.
	}
	if returned.OK() && (f.Text(returned) != "" || !returned.Mentions("getTable", "table")) {
		return returned
	}
	for _, class := range ancestors {
		attribute := class.Annotated("Table")
		given := cmp.Or(code.Own(class, "table").Kid(fact.Value), attribute.Entry("name"), attribute.Arg(0))
		if given.OK() {
			return given
		}
	}
	return fact.Node{}
}

// namesConnection tells a class whose table may be in another database.
func namesConnection(class fact.Node) bool {
	return cmp.Or(code.Own(class, "connection"), code.Own(class, "getConnectionName"),
		class.Annotated("Connection")).OK()
}

// scopeName returns "popular" for the method scopePopular.
func scopeName(method fact.Node) string {
	if name, ok := strings.CutPrefix(method.Name(), "scope"); ok && name != naming.LowerFirst(name) {
		return naming.LowerFirst(name)
	}
	if method.Annotated("Scope").OK() {
		return method.Name()
	}
	return ""
}

var eloquentRelations = naming.Set(`belongsTo hasOne hasMany belongsToMany morphOne morphMany morphToMany
	morphedByMany hasOneThrough hasManyThrough`)

func eloquentMember(f *model.Finder, m *model.Model, member fact.Node) {
	name := member.Name()
	accessor, isAccessor := strings.CutSuffix(name[min(3, len(name)):], "Attribute")
	switch call := code.Innermost(code.ReturnedBy(member)); {
	case member.Kind() != fact.Func:
	case scopeName(member) != "":
		m.Has(scopeName(member), model.ScopeMethod)
	case isAccessor:
		m.Has(casing.Snake(accessor), model.Virtual)
	case naming.LastWord(member.Kid(fact.Declared).Name()) == "Attribute":
		m.Has(casing.Snake(name), model.Virtual)
	case eloquentRelations[call.CallName()] && call.Receiver().Kind() == fact.Self:
		eloquentRelation(f, m, member, call)
	}
}

func eloquentRelation(f *model.Finder, m *model.Model, method, call fact.Node) {
	kind, target := call.CallName(), f.Refer(call.Arg(0))
	relation := m.AddRelation(method.Name(), method, target, strings.Contains(kind, "Many"))
	relation.Joined = !lex.Among(kind, "belongsTo hasOne hasMany") || code.OuterCall(call).OK()
	// A relation that a base or trait defines need not fit each model, and costs nothing until it is used.
	if method.Parent() != m.Symbol {
		return
	}
	switch given := call.Arg(1); kind {
	case "belongsTo":
		if key := f.Given(cmp.Or(call.Arg(2), call.Entry("ownerKey")), model.Name{}); key.OK() {
			key.Guessed = true
			f.Amend(target, func(other *model.Model) { other.Add(&model.Field{Node: method, Column: key}) })
		}
		conventional := model.Guessed(call.At(), casing.Snake(method.Name())+"_id")
		column := f.Given(cmp.Or(given, call.Entry("foreignKey")), conventional)
		column.Guessed = true // The key may be an accessor.
		m.Add(&model.Field{Node: method, Column: column})
	case "belongsToMany":
		a, b := casing.Snake(m.Name), casing.Snake(target.Name)
		if f.Refer(given).Symbol.Kind() != fact.Class {
			table := f.Given(given, model.Guessed(call.At(), min(a, b)+"_"+max(a, b)))
			ownKey := f.Given(call.Arg(2), model.Name{})
			relation.Through = m.AddJoin(method, table, ownKey, f.Given(call.Arg(3), model.Name{}))
		}
	case "hasOne", "hasMany":
		if key := f.Given(cmp.Or(call.Arg(2), call.Entry("localKey")), model.Name{}); key.OK() {
			key.Guessed = true
			m.Add(&model.Field{Node: method, Column: key})
		}
		column := f.Given(given, model.Guessed(call.At(), casing.Snake(m.Name)+"_id"))
		f.Amend(target, func(other *model.Model) { other.Add(&model.Field{Node: method, Column: column}) })
	}
}

// eloquentQuery infers the query that a scope is given, and the one that $this->hasMany(…) makes.
func eloquentQuery(r *model.Reader, o *model.Library, n fact.Node) *model.Value {
	switch {
	case n.Kind() == fact.Self, n.Kind() == fact.Member && n.Name() == "resource":
		return wrappedRecord(r, o, n)
	case n.Kind() == fact.Member && n.Name() == "attributes" && n.Kid(fact.Object).Kind() == fact.Self:
		return r.Infer(n.Kid(fact.Object))
	case n.Kind() == fact.Param && n.Parent().Kid(fact.Parameter) == n && scopeName(n.Parent()) != "":
		if v := model.Agreed(r.SelvesOf(n.Parent().Parent())); v != nil {
			return v.Continued()
		}
	case n.Kind() == fact.Call && eloquentRelations[n.CallName()] && n.Receiver().Kind() == fact.Self:
		if v := r.Infer(n.Arg(0)).As(model.Query); v != nil {
			v.Opaque = true
			if self := r.Infer(n.Receiver()).Model(); self != nil && self.Field(n.Definition().Name()) != nil {
				v.Sources = append(v.Sources, self.Field(n.Definition().Name()).Junction()...)
			}
			return v
		}
	case n.Kind() == fact.Call && lex.Among(n.CallName(), "optional tap") && !n.Receiver().OK() && !n.Arg(1).OK():
		return r.Infer(n.Arg(0))
	}
	return nil
}
