package model

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// callbackParameter returns what a method of the catalogue passes to its callback.
func (r *Reader) callbackParameter(param fact.Node) *Value {
	function := param.Parent()
	if function.Kid(fact.Parameter) != param {
		return nil
	}
	if function.Role() != fact.Arg {
		return r.relationParameter(function.Parent())
	}
	call := function.Parent()
	s := r.Step(call)
	if s.on == nil {
		return r.strayParameter(call)
	}
	if s.Method == nil {
		return nil
	}
	switch s.Method.Passes {
	case "":
		return nil
	case catalog.Record:
		return s.Scope.As(Record)
	case catalog.Records:
		return s.Scope.As(Records)
	case catalog.Subquery:
		return &Value{Library: s.Scope.Library, Shape: Query, Opaque: true}
	case catalog.Related:
		path, _ := r.In(r.frame, call.Arg(0)).Constant()
		if related := ValueOf(s.Scope.Model().along(path), Query); related != nil {
			return related.Continued().KnownBy(s.Scope.Basis)
		}
		return nil
	}
	return s.Scope.unseen()
}

// strayParameter types the callback of a query that could not be followed, if the call alone says what it is given:
// a subquery, or a query on a relation whose name means one table in all models.
func (r *Reader) strayParameter(call fact.Node) *Value {
	for _, o := range r.librariesOf(call.File()) {
		switch method := o.Method(catalog.Query, call.CallName()); {
		case method == nil:
		case method.Passes == catalog.Subquery:
			return &Value{Library: o, Shape: Query, Opaque: true}
		case method.Passes == catalog.Related:
			path, _ := r.In(r.frame, call.Arg(0)).Constant()
			var related []*Value
			for _, m := range r.models {
				if m.Library == o && m.View == r.viewOf(call.File()) {
					related = append(related, Only(ValueOf(m.along(path), Query))...)
				}
			}
			if v := Agreed(related); v != nil {
				return v.Continued().KnownBy(Passed)
			}
		}
	}
	return nil
}

// relationParameter types the callback that narrows a relation to load: with(["oars" => fn ($query) => …]).
func (r *Reader) relationParameter(pair fact.Node) *Value {
	call := pair.Parent().Parent()
	if pair.Kind() != fact.Pair || pair.Parent().Role() != fact.Arg {
		return nil
	}
	s := r.Step(call)
	if s.Method == nil || operandAt(s.Method, 0) != catalog.Relation {
		return nil
	}
	path, _, _ := strings.Cut(pair.Kid(fact.Key).Name(), " ")
	if related := ValueOf(s.Scope.Model().along(path), Query); related != nil {
		return related.Continued().KnownBy(s.Scope.Basis)
	}
	return nil
}
