package model

import (
	"cmp"
	"slices"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// hooks tells the evaluator where models, queries and records are made, and what their members and elements are.
func (r *Reader) hooks(renders func(*fact.File) []resolve.Render) resolve.Hooks[*Value] {
	return resolve.Hooks[*Value]{
		Expression: r.typeOfExpression,
		Value:      r.typesOfValue,
		Field: func(object *Value, name string, at fact.Node) []*Value {
			return Only(typeOfField(object, name, at))
		},
		Element: func(collection *Value, position int) []*Value { return Only(typeOfElement(collection, position)) },
		List:    typeOfList,
		Passed:  typeWhenPassed,
		Merge:   merge,
		Renders: renders,
	}
}

// Types returns all the types that an expression may have.
func (r *Reader) Types(n fact.Node) []*Value { return surest(r.inference.TypesAt(r.frame, n)) }

// TypeOfValues returns the one type that some values have.
func (r *Reader) TypeOfValues(values []*resolve.Value) *Value {
	var types []*Value
	for _, v := range values {
		types = append(types, r.inference.TypesOf(v)...)
	}
	return Agreed(types)
}

// Infer returns the type of an expression, or nil if it has none or may be of several tables.
func (r *Reader) Infer(n fact.Node) *Value { return Agreed(r.inference.TypesAt(r.frame, n)) }

func (r *Reader) typeOfExpression(x resolve.Expression[*Value]) []*Value {
	outer := r.frame
	r.frame = x.Frame
	defer func() { r.frame = outer }()

	if v := r.madeAt(x.Node); v != nil {
		return Only(v)
	}
	if x.Kind() == fact.Self {
		return r.self(x.Node)
	}
	if types := r.polymorphic(x.Node); len(types) > 0 {
		return types
	}
	if types := r.follow(x); len(types) > 0 {
		return r.narrowByName(x.Node, types)
	}
	if v := r.ownResult(x.Node); v != nil {
		return Only(v)
	}
	return Only(cmp.Or(r.classInTemplate(x.Node), r.assume(x.Node)))
}

// madeAt returns the type that an expression or definition has by itself.
func (r *Reader) madeAt(n fact.Node) *Value {
	for _, o := range r.librariesOf(n.File()) {
		if o.Special != nil {
			if v := o.Special(r, o, n); v != nil {
				return v
			}
		}
	}
	if m := r.bySymbol[n]; m != nil {
		return ValueOf(m, Class)
	}
	switch n.Kind() {
	case fact.Call:
		if s := r.Step(n); s.Result != nil || s.Method != nil {
			return s.Result
		}
		if callee := r.In(r.frame, n.Kid(fact.Callee)); callee.Kind == resolve.Func {
			return r.declared(callee.Node)
		}
	case fact.Param:
		if v := r.callbackParameter(n); v != nil {
			return v
		}
		return r.declared(n)
	case fact.Var, fact.Cast:
		return r.declared(n)
	}
	return nil
}

// declared returns the type that a definition is declared with. That of a query is left out, since its value says more.
func (r *Reader) declared(definition fact.Node) *Value {
	if v := r.Infer(definition.Kid(fact.Declared)); !v.Is(Query) {
		return v.KnownBy(Followed)
	}
	return nil
}

// follow asks the evaluator what an expression holds.
func (r *Reader) follow(x resolve.Expression[*Value]) []*Value {
	var types []*Value
	if r.asksCallers(x.Node) {
		types = x.Follow()
	} else {
		types = x.FollowHere()
	}
	var kept []*Value
	for _, v := range types {
		switch {
		case v.Is(Query) && v.Basis == Passed && x.Kind() == fact.Param && !r.isAlwaysQuery(x.Node, v):
		case v.Is(Record) && v.Basis == Named && x.Kind() == fact.Name && r.readsOthersColumn(x.Node, v.Model()):
		case v.Is(Class, Column), v.Fresh && x.Kind() == fact.Member:
			kept = append(kept, v)
		default:
			kept = append(kept, v.unseen().KnownBy(Followed))
		}
	}
	return kept
}

// asksCallers tells whether callers may know more of an expression than its declared type says.
func (r *Reader) asksCallers(n fact.Node) bool {
	l := r.languageOf(n.File())
	if l != nil && l.Structural || n.File().Language == fact.Template {
		return true
	}
	declared := n.Kid(fact.Declared)
	if n.Kind() != fact.Param || !declared.OK() {
		return n.Kind() == fact.Param || n.Traits().Untyped
	}
	switch v := r.Eval(declared); v.Kind {
	case resolve.External:
		name := naming.LastWord(v.Text)
		return lex.ContainsAny(name, "Query", "Select", "Builder", "Relation", "DB", "Model", "Collection")
	case resolve.Instance:
		return false
	}
	return true
}

// isAlwaysQuery tells whether no caller passes a bare connection, on which the function would name a table itself.
func (r *Reader) isAlwaysQuery(param fact.Node, v *Value) bool {
	return v.Library.Starts == nil || v.Library.Awaits ||
		!slices.ContainsFunc(r.Passed(param), func(given *resolve.Value) bool {
			return len(r.inference.TypesOf(given)) == 0
		})
}

func (r *Reader) typesOfValue(v *resolve.Value) []*Value {
	if t := r.typeOfValue(v); t != nil || v.Kind != resolve.Instance {
		return Only(t)
	}
	return r.SelvesOf(v.Node)
}

func (r *Reader) typeOfValue(v *resolve.Value) *Value {
	if argument := v.Type.Kid(fact.TypeArg); argument.OK() {
		held := r.Infer(argument)
		if held.Is(Record) && slices.Contains(held.Library.Holders, naming.LastWord(v.Type.Name())) {
			return held.As(Query)
		}
	}
	switch v.Kind {
	case resolve.Class:
		if m := r.bySymbol[v.Node]; m != nil {
			return ValueOf(m, Class)
		}
		return ValueOf(cmp.Or(r.StandIns[v.Node], r.reopenedAs(v.Node)), Class)
	case resolve.Instance:
		return r.ObjectOf(v.Node)
	case resolve.Map:
		// {...row, extra} still has the row's keys.
		for item := range v.Node.Kids(fact.Item) {
			if item.Kind() != fact.Spread {
				continue
			}
			if spread := Agreed(r.inference.TypesAt(v.Frame, item.Kid(fact.Value))); spread.Is(Row) {
				return spread.KnownBy(Named)
			}
		}
	}
	return nil
}

// ObjectOf returns the type of a class's objects.
func (r *Reader) ObjectOf(class fact.Node) *Value {
	if m := r.bySymbol[class]; m != nil {
		return ValueOf(m, Record)
	}
	v := ValueOf(r.StandIns[class], Query)
	if v != nil {
		v.Opaque = true
	}
	return v
}

// SelvesOf returns the types of the object whose methods a class or mixin defines.
func (r *Reader) SelvesOf(class fact.Node) []*Value {
	if v := r.ObjectOf(class); v != nil {
		return Only(v)
	}
	var selves []*Value
	for _, host := range r.hosts[class] {
		selves = append(selves, ValueOf(host, Record).KnownBy(Hosted))
	}
	return selves
}

func (r *Reader) self(n fact.Node) []*Value {
	if n.Name() == "super" {
		return nil
	}
	selves, method := r.SelvesOf(r.ClassOf(n)), n.Definition()
	isInBody := method.Kind() == fact.Class && !n.Enclosing(fact.Func).OK()
	isClass := n.Parent().Has(fact.Static|fact.New) || isInBody || method.Kind() == fact.Func && r.isClassMethod(method)
	for i, v := range selves {
		if isClass && v.Is(Record) {
			selves[i] = v.As(Class)
		}
	}
	return selves
}

func (r *Reader) isClassMethod(function fact.Node) bool {
	l := r.languageOf(function.File())
	return function.Has(fact.Static) || l != nil && l.IsClassMethod != nil && l.IsClassMethod(function)
}

func typeOfField(object *Value, name string, at fact.Node) *Value {
	if object.Is(Result) && resultParts[name] || object.Is(Records) && lex.Among(name, "rows items object_list") {
		return object
	}
	if v := TypeOfMember(object.Awaited(), name, false); v != nil {
		return v
	}
	// A template calls a method without parentheses: {% for stop in hike.huts.all %}.
	if at.File().Language != fact.Template || !object.Is(Class, Query, Records) {
		return nil
	}
	if method := object.Library.Method(catalog.Query, name); method != nil {
		return resultOf(method, object.Continued())
	}
	if m := object.Model(); m != nil && m.Member(name) == ScopeMethod {
		return object.Continued()
	}
	return nil
}

// TypeOfMember returns the type of object.name, or with called of object.name().
func TypeOfMember(object *Value, name string, called bool) *Value {
	m := object.Model()
	if m == nil || !object.Is(Class, Query, Record) {
		return nil
	}
	if m.Member(name) == Manager && !object.Is(Record) {
		return object.As(Query)
	}
	f := m.Field(name)
	switch {
	case f == nil || object.Is(Query), object.Is(Class) && m.Open:
		return nil
	case object.Is(Class):
		return &Value{Library: m.Library, Shape: Column, Basis: object.Basis, Sources: object.Sources, field: f}
	case f.Target.Model == nil:
		return nil
	case m.Library.RelationMethods && called, !m.Library.RelationMethods && f.Many && m.Library.Lazy:
		related := ValueOf(f.Target.Model, Query)
		related.Opaque, related.Sources = f.Joined, append(related.Sources, f.Junction()...)
		return related.KnownBy(object.Basis)
	case f.Many:
		return ValueOf(f.Target.Model, Records).KnownBy(object.Basis)
	}
	return ValueOf(f.Target.Model, Record).KnownBy(object.Basis)
}

func typeOfElement(collection *Value, position int) *Value {
	switch {
	case collection.Is(Result, Form):
		// A form is what its block is given.
		return collection
	case collection.Is(Query, Records, Rows), collection.Is(Pair) && position == 0:
		return collection.As(Record)
	case collection.Is(Class) && len(collection.Library.Managers) > 0:
		// Where a model stands for its default query, as in a generic view.
		return collection.As(Record)
	}
	return nil
}

func typeOfList(element *Value) []*Value {
	switch {
	case element.Is(Record, Row):
		return Only(element.As(Records))
	case element.Is(Result):
		return Only(element)
	}
	return nil
}

func typeWhenPassed(v *Value) []*Value {
	if v.Is(Query) {
		v = v.Continued()
	}
	return Only(v.KnownBy(Passed))
}

// ownResult types a member or call that the evaluator could not resolve, as only we know the class of its object.
func (r *Reader) ownResult(n fact.Node) *Value {
	var on *Value
	name := n.Name()
	switch n.Kind() {
	case fact.Member:
		if v := r.declared(r.In(r.frame, n).Definition); v != nil {
			return v
		}
		on = r.Infer(n.Kid(fact.Object))
	case fact.Call:
		if s := r.Step(n); s.Method == nil {
			on, name = s.on, n.CallName()
		}
		if narrowed := r.narrowed(n); narrowed != nil {
			return narrowed
		}
	}
	m := on.Model()
	if on.Is(Class, Query, Record) && m != nil && m.Symbol.Kind() == fact.Class && m.Field(name) == nil {
		member := r.Member(r.Eval(m.Symbol), name)
		if member.Kind == resolve.Func {
			member = r.ResultOf(member, n, r.frame)
		}
		if v := Agreed(r.inference.TypesOf(member)); v != nil {
			return v.unseen().KnownBy(max(on.Basis, Followed))
		}
	}
	if n.Kind() != fact.Call || r.In(r.frame, n.Kid(fact.Callee)).Kind == resolve.Func {
		return nil
	}
	// Where the names that follow are checked against fields, or only builders chain, a method that we lack is
	// harmless.
	isHarmless := on.Is(Query) && (!on.Library.Lazy || !on.Library.Columns)
	if isHarmless || on.Is(Query, Class) && m != nil && r.isChained(m, name) {
		return on.Continued()
	}
	return nil
}

// narrowed takes q = narrow(q, …) for a query on the same model, where the function could not be read.
func (r *Reader) narrowed(call fact.Node) *Value {
	store := call.Parent()
	if call.Role() != fact.Value || store.Kind() != fact.Var && store.Kind() != fact.Assign {
		return nil
	}
	for arg := range call.Args() {
		stored := cmp.Or(store.Kid(fact.Target), store).Name()
		if arg.Kind() == fact.Name && arg.Name() == stored && r.Infer(arg).Is(Query) {
			return r.Infer(arg).unseen().KnownBy(Hosted)
		}
	}
	return nil
}

// isChained tells whether a model's own query builder has a method that gives the builder back.
func (r *Reader) isChained(m *Model, method string) bool {
	return slices.ContainsFunc(m.Helpers, func(helper fact.Node) bool {
		ancestors, _ := r.Ancestors(helper)
		result := code.Inherited(ancestors, method).Kid(fact.Declared).Name()
		return result == "self" || result == "static" || lex.ContainsAny(naming.LastWord(result), "Builder")
	})
}
