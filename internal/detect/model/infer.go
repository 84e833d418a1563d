package model

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// hooks tells the evaluator where models, queries and records are made, and what their members and elements are.
func (r *reader) hooks(renders func(*fact.File) []resolve.Render) resolve.Hooks[*value] {
	return resolve.Hooks[*value]{
		Expression: r.typeOfExpression,
		Value:      r.typesOfValue,
		Field:      func(object *value, name string, at fact.Node) []*value { return only(typeOfField(object, name, at)) },
		Element:    func(collection *value, position int) []*value { return only(typeOfElement(collection, position)) },
		List:       typeOfList,
		Passed:     typeWhenPassed,
		Merge:      merge,
		Renders:    renders,
	}
}

// types returns all the types that an expression may have.
func (r *reader) types(n fact.Node) []*value { return surest(r.inference.TypesAt(r.frame, n)) }

// infer returns the type of an expression, or nil if it has none or may be of several tables.
func (r *reader) infer(n fact.Node) *value { return agreed(r.inference.TypesAt(r.frame, n)) }

func (r *reader) typeOfExpression(x resolve.Expression[*value]) []*value {
	outer := r.frame
	r.frame = x.Frame
	defer func() { r.frame = outer }()

	if x.Kind() == fact.Self {
		return r.self(x.Node)
	}
	if v := r.madeAt(x.Node); v != nil {
		return only(v)
	}
	if types := r.follow(x); len(types) > 0 {
		return r.narrowByName(x.Node, types)
	}
	if v := r.ownResult(x.Node); v != nil {
		return only(v)
	}
	return only(r.assume(x.Node))
}

// madeAt returns the type that an expression or definition has by itself.
func (r *reader) madeAt(n fact.Node) *value {
	for _, o := range r.librariesOf(n.File()) {
		if o.special != nil {
			if v := o.special(r, o, n); v != nil {
				return v
			}
		}
	}
	if m := r.bySymbol[n]; m != nil {
		return valueOf(m, class)
	}
	switch n.Kind() {
	case fact.Call:
		if s := r.step(n); s.result != nil || s.method != nil {
			return s.result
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
func (r *reader) declared(definition fact.Node) *value {
	if v := r.infer(definition.Kid(fact.Declared)); !v.is(query) {
		return v.knownBy(followed)
	}
	return nil
}

// follow asks the evaluator what an expression holds.
func (r *reader) follow(x resolve.Expression[*value]) []*value {
	var types []*value
	if r.asksCallers(x.Node) {
		types = x.Follow()
	} else {
		types = x.FollowHere()
	}
	var kept []*value
	for _, v := range types {
		switch {
		case v.is(query) && v.basis == passed && x.Kind() == fact.Param && !r.isAlwaysQuery(x.Node, v):
		case v.is(class, column), v.fresh && x.Kind() == fact.Member:
			kept = append(kept, v)
		default:
			kept = append(kept, v.unseen().knownBy(followed))
		}
	}
	return kept
}

// asksCallers tells whether callers may know more of an expression than its declared type says.
func (r *reader) asksCallers(n fact.Node) bool {
	l := r.languageOf(n.File())
	if l != nil && l.structural || n.File().Language == fact.Template {
		return true
	}
	declared := n.Kid(fact.Declared)
	if n.Kind() != fact.Param || !declared.OK() {
		return n.Kind() == fact.Param || n.Traits().Untyped
	}
	switch v := r.Eval(declared); v.Kind {
	case resolve.External:
		return holdsAny(lastWord(v.Text), "Query", "Select", "Builder", "Relation", "DB", "Model", "Collection")
	case resolve.Instance:
		return false
	}
	return true
}

// isAlwaysQuery tells whether no caller passes a bare connection, on which the function would name a table itself.
func (r *reader) isAlwaysQuery(param fact.Node, v *value) bool {
	return v.orm.starts == nil || v.orm.awaits || !slices.ContainsFunc(r.Passed(param), func(given *resolve.Value) bool {
		return len(r.inference.TypesOf(given)) == 0
	})
}

func (r *reader) typesOfValue(v *resolve.Value) []*value {
	if t := r.typeOfValue(v); t != nil || v.Kind != resolve.Instance {
		return only(t)
	}
	return r.selvesOf(v.Node)
}

func (r *reader) typeOfValue(v *resolve.Value) *value {
	if argument := v.Type.Kid(fact.TypeArg); argument.OK() {
		if held := r.infer(argument); held.is(record) && slices.Contains(held.orm.holders, lastWord(v.Type.Name())) {
			return held.as(query)
		}
	}
	switch v.Kind {
	case resolve.Class:
		if m := r.bySymbol[v.Node]; m != nil {
			return valueOf(m, class)
		}
		return valueOf(r.standIns[v.Node], class)
	case resolve.Instance:
		return r.objectOf(v.Node)
	case resolve.Map:
		// {...row, extra} still has the row's keys.
		for item := range v.Node.Kids(fact.Item) {
			if item.Kind() != fact.Spread {
				continue
			}
			if spread := agreed(r.inference.TypesAt(v.Frame, item.Kid(fact.Value))); spread.is(row) {
				return spread.knownBy(named)
			}
		}
	}
	return nil
}

// objectOf returns the type of a class's objects.
func (r *reader) objectOf(class fact.Node) *value {
	if m := r.bySymbol[class]; m != nil {
		return valueOf(m, record)
	}
	v := valueOf(r.standIns[class], query)
	if v != nil {
		v.opaque = true
	}
	return v
}

// selvesOf returns the types of the object whose methods a class or mixin defines.
func (r *reader) selvesOf(class fact.Node) []*value {
	if v := r.objectOf(class); v != nil {
		return only(v)
	}
	var selves []*value
	for _, host := range r.hosts[class] {
		selves = append(selves, valueOf(host, record).knownBy(hosted))
	}
	return selves
}

func (r *reader) self(n fact.Node) []*value {
	if n.Name() == "super" {
		return nil
	}
	selves, method := r.selvesOf(r.ClassOf(n)), n.Definition()
	isInBody := method.Kind() == fact.Class && !n.Enclosing(fact.Func).OK()
	isClass := n.Parent().Has(fact.Static|fact.New) || isInBody || method.Kind() == fact.Func && r.isClassMethod(method)
	for i, v := range selves {
		if isClass && v.is(record) {
			selves[i] = v.as(class)
		}
	}
	return selves
}

func (r *reader) isClassMethod(function fact.Node) bool {
	l := r.languageOf(function.File())
	return function.Has(fact.Static) || l != nil && l.isClassMethod != nil && l.isClassMethod(function)
}

func typeOfField(object *value, name string, at fact.Node) *value {
	if object.is(result) && resultParts[name] {
		return object
	}
	if v := typeOfMember(object.awaited(), name, false); v != nil {
		return v
	}
	// A template calls a method without parentheses: {% for stop in hike.huts.all %}.
	if at.File().Language != fact.Template || !object.is(class, query, records) {
		return nil
	}
	if method := object.orm.method(catalog.Query, name); method != nil {
		return resultOf(method, object.continued())
	}
	if m := object.model(); m != nil && m.member(name) == scope {
		return object.continued()
	}
	return nil
}

// typeOfMember returns the type of object.name, or with called of object.name().
func typeOfMember(object *value, name string, called bool) *value {
	m := object.model()
	if m == nil || !object.is(class, query, record) {
		return nil
	}
	if m.member(name) == manager && !object.is(record) {
		return object.as(query)
	}
	f := m.field(name)
	switch {
	case f == nil || object.is(query), object.is(class) && m.open:
		return nil
	case object.is(class):
		return &value{orm: m.orm, shape: column, basis: object.basis, sources: object.sources, field: f}
	case f.target.model == nil:
		return nil
	case m.orm.relationMethods && called, !m.orm.relationMethods && f.many && m.orm.lazy:
		related := valueOf(f.target.model, query)
		related.opaque, related.sources = f.joined, append(related.sources, f.junction()...)
		return related.knownBy(object.basis)
	case f.many:
		return valueOf(f.target.model, records).knownBy(object.basis)
	}
	return valueOf(f.target.model, record).knownBy(object.basis)
}

func typeOfElement(collection *value, position int) *value {
	switch {
	case collection.is(result, form):
		// A form is what its block is given.
		return collection
	case collection.is(query, records, rows), collection.is(pair) && position == 0:
		return collection.as(record)
	case collection.is(class) && len(collection.orm.managers) > 0:
		// Where a model stands for its default query, as in a generic view.
		return collection.as(record)
	}
	return nil
}

func typeOfList(element *value) []*value {
	switch {
	case element.is(record, row):
		return only(element.as(records))
	case element.is(result):
		return only(element)
	}
	return nil
}

func typeWhenPassed(v *value) []*value {
	if v.is(query) {
		v = v.continued()
	}
	return only(v.knownBy(passed))
}

// callbackParameter returns what a method of the catalogue passes to its callback.
func (r *reader) callbackParameter(param fact.Node) *value {
	function := param.Parent()
	if function.Role() != fact.Arg || function.Kid(fact.Parameter) != param {
		return nil
	}
	call := function.Parent()
	s := r.step(call)
	if s.on == nil {
		return r.strayParameter(call)
	}
	if s.method == nil {
		return nil
	}
	switch s.method.Passes {
	case "":
		return nil
	case catalog.Record:
		return s.scope.as(record)
	case catalog.Records:
		return s.scope.as(records)
	case catalog.Subquery:
		return &value{orm: s.scope.orm, shape: query, opaque: true}
	case catalog.Related:
		path, _ := r.In(r.frame, call.Arg(0)).Constant()
		if related := valueOf(s.scope.model().along(path), query); related != nil {
			return related.continued().knownBy(s.scope.basis)
		}
		return nil
	}
	return s.scope.unseen()
}

// strayParameter types the callback of a query that could not be followed, if the call alone says what it is given:
// a subquery, or a query on a relation whose name means one table in all models.
func (r *reader) strayParameter(call fact.Node) *value {
	for _, o := range r.librariesOf(call.File()) {
		switch method := o.method(catalog.Query, call.CallName()); {
		case method == nil:
		case method.Passes == catalog.Subquery:
			return &value{orm: o, shape: query, opaque: true}
		case method.Passes == catalog.Related:
			path, _ := r.In(r.frame, call.Arg(0)).Constant()
			var related []*value
			for _, m := range r.models {
				if m.orm == o && m.view == r.viewOf(call.File()) {
					related = append(related, only(valueOf(m.along(path), query))...)
				}
			}
			if v := agreed(related); v != nil {
				return v.continued().knownBy(passed)
			}
		}
	}
	return nil
}

// ownResult types a member or call that the evaluator could not resolve, as only we know the class of its object.
func (r *reader) ownResult(n fact.Node) *value {
	var on *value
	name := n.Name()
	switch n.Kind() {
	case fact.Member:
		if v := r.declared(r.In(r.frame, n).Definition); v != nil {
			return v
		}
		on = r.infer(n.Kid(fact.Object))
	case fact.Call:
		if s := r.step(n); s.method == nil {
			on, name = s.on, n.CallName()
		}
		if narrowed := r.narrowed(n); narrowed != nil {
			return narrowed
		}
	}
	m := on.model()
	if on.is(class, query, record) && m != nil && m.symbol.Kind() == fact.Class && m.field(name) == nil {
		member := r.Member(r.Eval(m.symbol), name)
		if member.Kind == resolve.Func {
			member = r.ResultOf(member, n, r.frame)
		}
		if v := agreed(r.inference.TypesOf(member)); v != nil {
			return v.unseen().knownBy(max(on.basis, followed))
		}
	}
	if n.Kind() != fact.Call || r.In(r.frame, n.Kid(fact.Callee)).Kind == resolve.Func {
		return nil
	}
	// Where the names that follow are checked against fields, or only builders chain, a method that we lack is harmless.
	isHarmless := on.is(query) && (!on.orm.lazy || !on.orm.columns)
	if isHarmless || on.is(query, class) && m != nil && r.isChained(m, name) {
		return on.continued()
	}
	return nil
}

// narrowed takes q = narrow(q, …) for a query on the same model, where the function could not be read.
func (r *reader) narrowed(call fact.Node) *value {
	store := call.Parent()
	if call.Role() != fact.Value || store.Kind() != fact.Var && store.Kind() != fact.Assign {
		return nil
	}
	for arg := range call.Args() {
		if arg.Kind() == fact.Name && arg.Name() == first(store.Kid(fact.Target), store).Name() && r.infer(arg).is(query) {
			return r.infer(arg).unseen().knownBy(hosted)
		}
	}
	return nil
}

// isChained tells whether a model's own query builder has a method that gives the builder back.
func (r *reader) isChained(m *model, method string) bool {
	return slices.ContainsFunc(m.helpers, func(helper fact.Node) bool {
		ancestors, _ := r.Ancestors(helper)
		result := inherited(ancestors, method).Kid(fact.Declared).Name()
		return result == "self" || result == "static" || holdsAny(lastWord(result), "Builder")
	})
}
