package model

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Step is what one call does to a query.
type Step struct {
	// on is the receiver, and method nil unless the catalogue has it for that receiver.
	on     *Value
	Method *catalog.Model
	// Scope is the query with the tables that this call adds, which are also in added.
	Scope  *Value
	added  []addition
	Result *Value
}

type stepKey struct {
	call  fact.Node
	frame *resolve.Frame
}

// addition is a table that an argument brings into a query.
type addition struct {
	model  *Model
	arg    fact.Node
	isMain bool
	// named is set when a string spells it.
	named bool
}

var (
	noStep = &Step{}
	// OwnScope stands for a method of the repository's own that narrows a query.
	OwnScope = &catalog.Model{}
)

// Step works out what a call does to the query that it is made on.
func (r *Reader) Step(call fact.Node) *Step {
	key := stepKey{call, r.frame}
	if s := r.steps[key]; s != nil {
		return s
	}
	r.steps[key] = noStep
	s := noStep
	if on, method := r.pickMethod(Agreed(r.Receivers(call)), call); method != nil {
		s = &Step{on: on, Method: method}
		r.addSources(s, call)
		s.Result = resultOf(method, s.Scope)
	} else if result := r.otherResult(on, call); on != nil || result != nil {
		s = &Step{on: on, Result: result}
	}
	r.steps[key] = s
	return s
}

// Receivers returns the types of what a call is made on, or a member is taken from.
func (r *Reader) Receivers(call fact.Node) []*Value {
	if object := cmp.Or(call.Receiver(), call.Kid(fact.Object)); object.OK() {
		return r.Types(object)
	}
	if l := r.languageOf(call.File()); l != nil && l.Receiver != nil {
		return l.Receiver(r, call)
	}
	if call.Traits().ImplicitSelf && !call.Has(fact.New) && call.Role() != fact.Annotation {
		return Only(r.ObjectOf(r.ClassOf(call)))
	}
	return nil
}

// pickMethod returns the catalogue's row for a call, if it has one, and what the call is then made on.
func (r *Reader) pickMethod(on *Value, call fact.Node) (*Value, *catalog.Model) {
	if on != nil {
		if method := r.methodOn(on, call); method != nil {
			return on, method
		}
	}
	name := call.CallName()
	for _, o := range r.librariesOf(call.File()) {
		if on == nil && o.Direct != nil && call.Arg(0).OK() && o.Direct(r, call) {
			return &Value{Library: o, Shape: Query}, directMethod
		}
		if on == nil && o.Starts != nil && o.Method(catalog.Query, name) != nil && o.Starts(r, call) {
			return &Value{Library: o, Shape: Query}, o.Method(catalog.Query, name)
		}
	}
	if !r.methods[name] {
		return on, nil
	}
	for _, o := range r.librariesOf(call.File()) {
		if method := o.Method(catalog.Doubtful, name); on == nil && method != nil && r.namesTable(o, call, method) {
			return &Value{Library: o, Shape: Query, Basis: Passed, Opaque: true}, method
		}
		method := o.Method(catalog.Anything, name)
		if method == nil {
			continue
		}
		subject := r.subject(cmp.Or(call.Kid(fact.TypeArg), call.Arg(0)))
		isHandedOver := subject.Is(Record, Records) && (call.Kid(fact.TypeArg).OK() || o.isSession(call.Receiver()))
		isSubject := subject.Is(Class, Query, Record, Records, Column) && subject.Library == o
		if isSubject && (isHandedOver || !subject.Is(Record, Records)) {
			return &Value{Library: o, Shape: Query}, method
		}
	}
	return on, nil
}

// namesTable tells a call that makes whatever it is made on a query, by naming a table of the schema: from("visas").
func (r *Reader) namesTable(o *Library, call fact.Node, method *catalog.Model) bool {
	if operandAt(method, 0) != catalog.From {
		return false
	}
	text, _ := r.In(r.frame, call.Arg(0)).Constant()
	table, _ := tableAndAlias(text)
	return table != "" && r.TableNamed(o, table).IsListed()
}

func (r *Reader) methodOn(on *Value, call fact.Node) *catalog.Model {
	o, name := on.Library, call.CallName()
	switch {
	case on.Is(Records, Rows):
		return o.Method(catalog.Records, name)
	case on.Is(Record) && (!r.isForwarded(on, name) || o.Method(catalog.Record, name) != nil):
		return o.Method(catalog.Record, name)
	case on.Is(Record):
		return o.Method(catalog.Query, name)
	case !on.Is(Class, Query):
		return nil
	case !call.Receiver().OK() && o.isInBody(call):
		return o.Method(catalog.Body, name)
	case on.Model() != nil && on.Model().Member(name) == ScopeMethod:
		return OwnScope
	case on.Is(Class) && call.Kid(fact.Arg).OK() && o.Method(catalog.Query, name) != nil &&
		r.overrides(on.Model(), name):
		return nil
	}
	if method := o.Method(catalog.Query, name); method != nil || o.Dynamic == nil {
		return method
	}
	known, _ := o.Dynamic(name)
	return o.Method(catalog.Query, known)
}

// isForwarded tells whether a record hands a method to a query, since it has none of that name.
func (r *Reader) isForwarded(record *Value, name string) bool {
	return record.Library.Forwards && record.Basis != Named && !r.overrides(record.Model(), name)
}

// isInBody tells a call that stands in the body of a class, or is one of the library's that runs as if it did.
func (o *Library) isInBody(call fact.Node) bool {
	if call.Role() == fact.Body && call.Parent().Kind() == fact.Class {
		return true
	}
	return o.RunsInBody != nil && o.RunsInBody(call) && o.Method(catalog.Body, call.CallName()) != nil
}

// overrides tells whether a model has a method of its own in place of the library's: Setting::get("key").
func (r *Reader) overrides(m *Model, name string) bool {
	return m != nil && m.Symbol.Kind() == fact.Class && r.Member(r.Eval(m.Symbol), name).Kind == resolve.Func
}

// subject infers an argument that says what a query is on. A computed value stands for the first column in it.
func (r *Reader) subject(arg fact.Node) *Value {
	if v := r.Infer(arg); v != nil || arg.Kind() != fact.Call {
		return v
	}
	for member := range arg.Below(fact.Member) {
		if v := r.Infer(member); v.Is(Column) {
			return v
		}
	}
	return nil
}

// givesRecord holds the methods that give the record itself, or take it out of an optional.
var givesRecord = naming.Set("get reload fresh refresh")

// otherResult infers a call that is no method of the catalogue, where the models say what it gives.
func (r *Reader) otherResult(on *Value, call fact.Node) *Value {
	if on == nil {
		return r.constructed(call)
	}
	name := call.CallName()
	if v := TypeOfMember(on, name, true); v != nil {
		return v
	}
	switch {
	case on.Is(Record) && givesRecord[name], on.Is(Column) && on.Library.ColumnMethods:
		return on
	case on.Is(Record) && strings.HasPrefix(name, "get") && on.Model().FieldFolded(name[3:]) != nil:
		return TypeOfMember(on, on.Model().FieldFolded(name[3:]).Name, false)
	}
	return r.constructed(call)
}

// constructed infers a call that makes a record.
func (r *Reader) constructed(call fact.Node) *Value {
	if traits := call.Traits(); !call.Has(fact.New) && !traits.CallConstructs && !traits.CallConverts {
		return nil
	}
	callee := call.Kid(fact.Callee)
	if callee.Kind() == fact.Member && !call.Has(fact.New) && !naming.IsCapitalised(callee.Name()) {
		return nil
	}
	made := r.Infer(callee)
	if made.Is(Query) && call.Has(fact.New) && call.Traits().AttributesAreCalls {
		return made.As(Record) // canoe.oars.new(length: 2)
	}
	if made.Is(Class) || callee.Kind() == fact.Self && made.Is(Record) && call.Has(fact.New) {
		if r.StandIns[r.Eval(callee).Node] != nil {
			return made.As(Query)
		}
		return made.As(Record)
	}
	return nil
}

// resultOf returns what a method of the catalogue gives, for the query that it leaves.
func resultOf(method *catalog.Model, scope *Value) *Value {
	switch method.Gives {
	case catalog.Record:
		return scope.As(Record)
	case catalog.Records:
		return scope.As(Records)
	case catalog.Pair:
		return scope.As(Pair)
	case catalog.Repository:
		return scope.As(Query)
	case catalog.Rows, catalog.Scalars:
		plain := *scope
		if plain.Yields = Row; method.Gives == catalog.Scalars {
			plain.Yields = Result
		}
		return &plain
	case catalog.Nothing:
		return nil
	}
	return scope
}

// directMethod stands for the call of a connection itself: knex("users").
var directMethod = &catalog.Model{Takes: []catalog.Operand{catalog.From, catalog.Skip}}
