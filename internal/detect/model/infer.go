package model

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// shape says how a value stands to its model.
type shape uint8

const (
	// class is the model itself.
	class shape = iota + 1
	query
	records
	record
	// column is a field of the model itself, as in User.email.
	column
)

// value is what an expression is to an ORM. nil is an expression that is nothing to any.
type value struct {
	orm   *orm
	shape shape
	// sources holds the tables of a query, the main one first. It is empty until the query is given one.
	sources []source
	field   *field
	// fresh is set on a query that no method has been called on. The first that is gives the table's site.
	fresh bool
	// opaque is set on a query that has been through code that we did not read, which may have joined more tables.
	opaque bool
	// writes is set once a method has made the query a statement that writes.
	writes bool
}

type source struct {
	alias string
	// model is nil for a table that is not known.
	model *model
}

func valueOf(m *model, s shape) *value {
	if m == nil {
		return nil
	}
	return &value{orm: m.orm, shape: s, sources: []source{{model: m}}, fresh: s == class || s == query}
}

func (v *value) model() *model {
	if v == nil || len(v.sources) == 0 {
		return nil
	}
	return v.sources[0].model
}

func (v *value) is(shapes ...shape) bool { return v != nil && slices.Contains(shapes, v.shape) }

// as returns a value of the same model in another shape.
func (v *value) as(s shape) *value {
	if m := v.model(); m != nil && m.symbol.OK() {
		return valueOf(m, s)
	}
	return nil
}

// unseen returns v after code that we did not read.
func (v *value) unseen() *value {
	if !v.is(query) || v.fresh {
		return v
	}
	c := *v
	c.opaque = true
	return &c
}

// maxDepth bounds how far an expression is followed through calls and variables.
const maxDepth = 500

func (r *reader) infer(n fact.Node) *value {
	switch n.Kind() {
	case fact.None, fact.Literal, fact.Text, fact.Number, fact.Bool, fact.Null, fact.Map, fact.Operation:
		return nil
	}
	if v, known := r.values[n]; known || r.depth == maxDepth {
		if v != nil && r.assumed[n] {
			r.assumptions++
		}
		return v
	}
	r.values[n] = nil // An expression that depends on itself finds nothing.
	r.depth++
	before := r.assumptions
	v := r.inferNew(n)
	if v == nil {
		r.assumptions = before
		v = r.assume(n)
	}
	if r.assumptions != before {
		r.assumed[n] = true
	}
	r.depth--
	r.values[n] = v
	return v
}

func (r *reader) inferNew(n fact.Node) *value {
	if r.page != nil && r.pageVariable(n) != nil {
		return r.pageVariable(n)
	}
	for _, o := range r.libraries {
		if o.special != nil {
			if v := o.special(r, o, n); v != nil {
				return v
			}
		}
	}
	switch n.Kind() {
	case fact.Name:
		return r.reference(n)
	case fact.Member:
		if v := r.member(r.infer(n.Kid(fact.Object)), n.Name(), false); v != nil {
			return v
		}
		return r.reference(n)
	case fact.Self:
		return r.self(n)
	case fact.Call:
		return r.step(n).result
	case fact.Element, fact.Index:
		if object := r.infer(n.Kid(fact.Object)); object.is(query, records) && !n.Has(fact.Keys) {
			if n.Kid(fact.Key).Kind() == fact.Operation {
				return object // A slice.
			}
			return object.as(record)
		}
	case fact.Type:
		return r.typed(n)
	case fact.Param:
		return r.parameter(n)
	case fact.Var, fact.Cast, fact.Assign:
		return r.variable(n)
	case fact.Choice, fact.List:
		return r.items(n)
	}
	return nil
}

func (r *reader) variable(n fact.Node) *value {
	declared := r.infer(n.Kid(fact.Declared))
	if declared != nil && !declared.is(query) {
		return declared
	}
	if v := r.infer(n.Kid(fact.Value)); v != nil {
		return v.unseen()
	}
	// q = narrow(q, …) is still a query on the same model.
	for arg := range n.Kid(fact.Value).Args() {
		if arg.Kind() == fact.Name && arg.Name() == first(n.Kid(fact.Target), n).Name() && r.infer(arg).is(query) {
			r.assumptions++
			return r.infer(arg).unseen()
		}
	}
	return declared
}

// items infers a choice whose options agree, or a list of records.
func (r *reader) items(n fact.Node) *value {
	if n.Kind() == fact.List {
		if item := r.infer(n.Kid(fact.Item)); item.is(record) {
			return item.as(records)
		}
		return r.infer(n.Kid(fact.Declared))
	}
	var agreed *value
	for item := range n.Kids(fact.Item) {
		if v := r.infer(item); agreed == nil {
			agreed = v
		} else if v != nil && v.model() != agreed.model() {
			return nil
		}
	}
	return agreed
}

// reference infers a name or member from what it refers to.
func (r *reader) reference(n fact.Node) *value {
	v := r.Eval(n)
	for option := range v.Options() {
		if m := r.bySymbol[option.Node]; m != nil && option.Kind != resolve.Instance && (option.Kind == resolve.Class || m.made.OK()) {
			return valueOf(m, class)
		}
		if m := r.standIns[option.Node]; m != nil && option.Kind == resolve.Class {
			return valueOf(m, class)
		}
	}
	if m := r.bySymbol[v.Definition]; m != nil {
		return valueOf(m, class)
	}
	switch definition := v.Definition; definition.Kind() {
	case fact.Var, fact.Param, fact.Assign:
		if found := r.infer(definition); found != nil {
			return found
		}
	case fact.Func:
		if definition.Annotated("property", "cached_property").OK() {
			return r.result(definition)
		}
	}
	return r.instance(v)
}

// instance infers an object, or a list of objects, from the class that the evaluator knows it to have.
func (r *reader) instance(v *resolve.Value) *value {
	for option := range v.Options() {
		switch {
		case option.Kind == resolve.Instance:
			return r.objectOf(option.Node)
		case option.Kind == resolve.List && len(option.Items) == 1:
			if item := r.Elements(option)[0]; item.Kind == resolve.Instance {
				return valueOf(r.bySymbol[item.Node], records)
			}
		}
	}
	return nil
}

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

// selfOf infers the object whose methods a class or mixin defines.
func (r *reader) selfOf(class fact.Node) *value {
	if v := r.objectOf(class); v != nil {
		return v
	}
	return r.hosted(class)
}

func (r *reader) typed(n fact.Node) *value {
	if argument := r.infer(n.Kid(fact.TypeArg)); argument.is(record) && slices.Contains(argument.orm.holders, lastWord(n.Name())) {
		return argument.as(query)
	}
	return r.instance(r.Eval(n))
}

// result infers what one of the repository's functions returns.
func (r *reader) result(function fact.Node) *value {
	v, known := r.results[function]
	if !known {
		before := r.assumptions
		r.results[function] = nil
		v = r.returned(function)
		r.results[function], r.assumed[function] = v, v != nil && r.assumptions != before
	} else if r.assumed[function] {
		r.assumptions++
	}
	return v
}

func (r *reader) returned(function fact.Node) *value {
	if v := r.infer(function.Kid(fact.Declared)); v != nil {
		return v
	}
	for statement := range function.Below(fact.Return) {
		if statement.Enclosing(fact.Func) == function {
			if v := r.infer(statement.Kid(fact.Value)); v != nil {
				return v.unseen()
			}
		}
	}
	return nil
}

func (r *reader) self(n fact.Node) *value {
	if n.Name() == "super" {
		return nil
	}
	v := r.selfOf(r.ClassOf(n))
	if !v.is(record) {
		return v
	}
	method := n.Definition()
	isStatic := n.Kind() == fact.Self && n.Parent().Has(fact.Static) || n.Parent().Has(fact.New)
	if isStatic || method.Kind() == fact.Func && isClassMethod(method) || method.Kind() == fact.Class && !n.Enclosing(fact.Func).OK() {
		return v.as(class)
	}
	return v
}

// member infers object.name, or with called object.name().
func (r *reader) member(object *value, name string, called bool) *value {
	m := object.model()
	if m == nil || object.is(records, column) {
		return nil
	}
	if m.member(name) == manager && !object.is(record) {
		return object.as(query)
	}
	f := m.field(name)
	switch {
	case f == nil || object.is(query):
		return nil
	case object.is(class):
		if m.open {
			return nil
		}
		return &value{orm: m.orm, shape: column, sources: object.sources, field: f}
	case called && m.orm.family == fact.PHP, f.many && m.orm.lazy && m.orm.family != fact.PHP:
		related := valueOf(f.target.model, query)
		if related != nil {
			related.opaque, related.sources = f.joined, append(related.sources, f.junction()...)
		}
		return related
	case f.many:
		return valueOf(f.target.model, records)
	}
	return valueOf(f.target.model, record)
}

// The methods of the languages' own collections that pass each element to a callback, that give one element, and
// that give some of them again.
var (
	iterating = set(`each each_with_index each_with_object map flat_map flatMap collect filter select reject find detect any? all? none?
		sort_by group_by index_by min_by max_by sum count forEach some every filter_map partition Select SelectMany Where Any All ForEach
		First FirstOrDefault Single SingleOrDefault OrderBy OrderByDescending GroupBy Sum anyMatch`)
	picking = set(`first last find detect sample shift pop min_by max_by findFirst First FirstOrDefault Single SingleOrDefault Last
		firstOrNull single singleOrNull`)
	keeping = set(`select filter reject sort_by sortBy to_a uniq reverse compact stream toList Where ToList ToArray OrderBy
		OrderByDescending`)
	// unwrapping holds the methods that give the record itself, or take it out of an optional.
	unwrapping = set(`orElseThrow orElse get unwrap expect reload presence dup fresh refresh`)
)

func (r *reader) parameter(n fact.Node) *value {
	declared := r.infer(n.Kid(fact.Declared))
	function := n.Parent()
	if declared == nil && function.Name() != "" {
		return r.passed(n)
	}
	if declared != nil || function.Role() != fact.Arg || function.Kid(fact.Parameter) != n {
		return declared
	}
	call := function.Parent()
	s := r.step(call)
	switch {
	case s.method == nil || s.method.Passes == "":
		if s.on.is(query, records) && iterating[call.CallName()] {
			return s.on.as(record)
		}
	case s.method.Passes == catalog.Record:
		return s.scope.as(record)
	case s.method.Passes == catalog.Subquery:
		return &value{orm: s.scope.orm, shape: query, opaque: true}
	case s.method.Passes == catalog.Related:
		path, _ := r.Eval(call.Arg(0)).Constant()
		if related := valueOf(s.scope.model().along(path), query); related != nil {
			related.fresh = false
			return related.unseen()
		}
	default:
		return s.scope.unseen()
	}
	return nil
}
