package model

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

func eloquent() *orm {
	return &orm{
		language: php, rows: []string{"php/laravel-queries.yaml", "php/eloquent-orm.yaml"}, mentions: []string{" extends "},
		find: findEloquent, special: eloquentQuery, extra: attributeLists, dynamic: dynamicWhere, columns: true, lazy: true, relationMethods: true,
	}
}

func dynamicWhere(method string) (known string, columns []string) {
	if names, ok := strings.CutPrefix(method, "where"); ok && names != lowerFirst(names) {
		return "where", strings.Split(snake(names), "_and_")
	}
	return "", nil
}

func findEloquent(f *finder) {
	for class := range f.file.Root().Below(fact.Class) {
		if class.Has(fact.Abstract) || class.Name() == "" || !f.Extends(class, "Illuminate.Database.Eloquent.Model",
			"Illuminate.Foundation.Auth.User", "Illuminate.Database.Eloquent.Relations.*Pivot", "Eloquent") {
			continue
		}
		ancestors, _ := f.Ancestors(class)
		given := inherited(ancestors, "table")
		// A class that only others extend is a base, though few are marked abstract.
		if !given.OK() && len(f.Subclasses(class)) > 0 && (strings.HasSuffix(class.Name(), "Model") || strings.HasPrefix(class.Name(), "Base")) {
			continue
		}
		table := guessed(class.At(), plurals(snakeEach(class.Name()))...)
		if f.Extends(class, "*.*Pivot") {
			table.candidates = append([]string{snakeEach(class.Name())}, table.candidates...)
		}
		if table = f.givenTable(given.Kid(fact.Value), table); given.Parent() != class {
			table.at = class.At()
		}
		table.guessed = table.guessed || inherited(ancestors, "connection").OK()
		m := f.define(class, table)
		m.open = true
		builder := first(returnedBy(own(class, "newEloquentBuilder")).Kid(fact.Callee), class.Annotated("UseEloquentBuilder").Arg(0))
		if builder.OK() {
			f.standIns = append(f.standIns, standIn{f.refer(builder).symbol, ref{model: m}})
		}
		for _, member := range membersOf(ancestors) {
			f.eloquentMember(m, member)
		}
	}
}

// scopeName returns "popular" for the method scopePopular.
func scopeName(method fact.Node) string {
	if name, ok := strings.CutPrefix(method.Name(), "scope"); ok && name != lowerFirst(name) {
		return lowerFirst(name)
	}
	if method.Annotated("Scope").OK() {
		return method.Name()
	}
	return ""
}

var eloquentRelations = set("belongsTo hasOne hasMany belongsToMany morphOne morphMany morphToMany morphedByMany hasOneThrough hasManyThrough")

func (f *finder) eloquentMember(m *model, member fact.Node) {
	name := member.Name()
	accessor, isAccessor := strings.CutSuffix(name[min(3, len(name)):], "Attribute")
	switch call := innermost(returnedBy(member)); {
	case member.Kind() != fact.Func:
	case scopeName(member) != "":
		m.has(scopeName(member), scope)
	case isAccessor:
		m.has(snake(accessor), virtual)
	case lastWord(member.Kid(fact.Declared).Name()) == "Attribute":
		m.has(snake(name), virtual)
	case eloquentRelations[call.CallName()] && call.Receiver().Kind() == fact.Self:
		f.eloquentRelation(m, member, call)
	}
}

func (f *finder) eloquentRelation(m *model, method, call fact.Node) {
	kind, target := call.CallName(), f.refer(call.Arg(0))
	relation := m.addRelation(method.Name(), method, target, strings.Contains(kind, "Many"))
	relation.joined = !among(kind, "belongsTo hasOne hasMany") || outerCall(call).OK()
	// A relation that a base or trait defines need not fit each model, and costs nothing until it is used.
	if method.Parent() != m.symbol {
		return
	}
	switch given := call.Arg(1); kind {
	case "belongsTo":
		column := f.given(cmp.Or(given, call.Entry("foreignKey")), guessed(call.At(), snake(method.Name())+"_id"))
		column.guessed = true // The key may be an accessor.
		m.add(&field{node: method, column: column})
	case "belongsToMany":
		a, b := snake(m.name), snake(target.name)
		if f.refer(given).symbol.Kind() != fact.Class {
			table := f.given(given, guessed(call.At(), min(a, b)+"_"+max(a, b)))
			relation.through = m.addJoin(method, table, f.given(call.Arg(2), name{}), f.given(call.Arg(3), name{}))
		}
	case "hasOne", "hasMany":
		column := f.given(given, guessed(call.At(), snake(m.name)+"_id"))
		f.amend(target, func(other *model) { other.add(&field{node: method, column: column}) })
	}
}

// eloquentQuery infers the query that a scope is given, and the one that $this->hasMany(…) makes.
func eloquentQuery(r *reader, _ *orm, n fact.Node) *value {
	switch {
	case n.Kind() == fact.Param && n.Parent().Kid(fact.Parameter) == n && scopeName(n.Parent()) != "":
		if v := agreed(r.selvesOf(n.Parent().Parent())); v != nil {
			return v.continued()
		}
	case n.Kind() == fact.Call && eloquentRelations[n.CallName()] && n.Receiver().Kind() == fact.Self:
		if v := r.infer(n.Arg(0)).as(query); v != nil {
			v.opaque = true
			if self := r.infer(n.Receiver()).model(); self != nil && self.field(n.Definition().Name()) != nil {
				v.sources = append(v.sources, self.field(n.Definition().Name()).junction()...)
			}
			return v
		}
	case n.Kind() == fact.Call && among(n.CallName(), "optional tap") && !n.Receiver().OK() && !n.Arg(1).OK():
		return r.infer(n.Arg(0))
	}
	return nil
}

// attributeLists reads the columns that a model lists, and those that its factory fills.
func attributeLists(r *reader, o *orm) {
	for list := range r.file.Root().Below(fact.Var) {
		if self := r.objectOf(list.Parent()); self != nil && among(list.Name(), "fillable guarded hidden visible casts dates primaryKey") {
			// A name that these lists keep after its column is gone does no harm.
			r.operand(statement{scope: self, liveOnly: true}, r.Eval(list.Kid(fact.Value)), catalog.Attribute)
		}
	}
	for class := range r.file.Root().Below(fact.Class) {
		if self := r.objectOf(class); self != nil {
			lists := []fact.Node{returnedBy(own(class, "casts")), class.Annotated("Fillable").Arg(0), class.Annotated("Hidden").Arg(0)}
			for _, list := range lists {
				r.operand(statement{scope: self, liveOnly: true}, r.Eval(list), catalog.Attribute)
			}
		} else if definition := own(class, "definition"); definition.OK() && r.Extends(class, "Illuminate.*.Factory") {
			made := r.infer(own(class, "model").Kid(fact.Value))
			if made == nil {
				made = valueOf(r.named(o, strings.TrimSuffix(class.Name(), "Factory"), r.file), record)
			}
			if made != nil {
				r.operand(statement{scope: made}, r.Eval(returnedBy(definition)), catalog.SetAttribute)
			}
		}
	}
}
