package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// The names that a query is given are often written elsewhere: in a list of permitted parameters, in a map that is
// reshaped on its way, or in the calls of a helper.

// keysGiven reads the names that calls let into a map: params.require(:canoe).permit(:colour).merge(owner: me).
func (r *Reader) keysGiven(st Statement, v *resolve.Value, operand catalog.Operand) {
	o, keepsKeys := st.Scope.Library, true
	for link := range v.Chain() {
		call := link.Node
		switch method := o.Method(catalog.Keys, call.CallName()); {
		case isNested(link):
			if keepsKeys {
				r.ReadNames(st, link, operand)
			}
			return
		case call.Kind() == fact.Index:
			return
		case call.Kind() != fact.Call:
		case call.Calls(fact.MapsElements) && call.Callback().OK():
			r.ReadNames(st, r.Result(r.In(link.Frame, call.Callback())), operand)
			return
		case method == nil:
			keepsKeys = false
		default:
			st.Omitted = slices.Concat(st.Omitted, OmittedIn(o, cmp.Or(call.Enclosing(fact.Func), call.Parent())))
			r.ReadKeys(st, call, link.Frame, operand)
			if o.KeysElsewhere != nil {
				r.ReadNames(st, o.KeysElsewhere(r, call, link.Frame), operand)
			}
			keepsKeys = keepsKeys && method.Gives != catalog.Keys
		}
	}
}

// OmittedIn returns the names that some code takes out of maps.
func OmittedIn(o *Library, scope fact.Node) (names []string) {
	for other := range scope.Below(fact.Call) {
		method := o.Method(catalog.Keys, other.CallName())
		if method == nil || operandAt(method, 0) != catalog.Omitted {
			continue
		}
		for arg := range other.Args() {
			names = append(names, arg.Name())
			for name := range arg.Below(fact.Literal) {
				names = append(names, name.Name())
			}
		}
	}
	return names
}

// ReadKeys reads the arguments of a method that the catalogue lists as giving a map with those keys.
func (r *Reader) ReadKeys(st Statement, call fact.Node, frame *resolve.Frame, operand catalog.Operand) {
	method, position := st.Scope.Library.Method(catalog.Keys, call.CallName()), 0
	for arg := range call.Kids(fact.Arg) {
		key, value := arg.Kid(fact.Key), arg.Kid(fact.Value)
		switch {
		case arg.Kind() != fact.Pair:
			if operandAt(method, position) == catalog.Attribute {
				r.ReadNames(st, r.In(frame, arg), operand)
			}
			position++
		case method.Keys == catalog.Listed:
			r.ReadNames(st, r.In(frame, value), operand)
		case method.Keys != "" && !r.nested(st, key.Name(), r.In(frame, value), operand):
			r.ReadNames(st, r.In(frame, key), operand)
		}
	}
}

// nested reads what a record hands on to a relation, as in oars_attributes: [:length], if a key says so.
func (r *Reader) nested(st Statement, key string, v *resolve.Value, operand catalog.Operand) bool {
	suffix := st.Scope.Library.NestedSuffix
	name, ok := strings.CutSuffix(key, suffix)
	if suffix == "" || !ok {
		return false
	}
	related := Related(st.Scope, name)
	if len(related) == 0 {
		return false
	}
	for _, item := range r.Elements(v) {
		// params.expect() doubles the brackets for a list of records.
		for _, inner := range r.Elements(item) {
			r.ReadNames(Statement{Scope: related[0], AnyOf: related, LiveOnly: st.LiveOnly}, inner, operand)
		}
	}
	return true
}

// Related returns the records that a relation of a value's model may lead to: several, if it is polymorphic.
func Related(owner *Value, relation string) (records []*Value) {
	f := owner.Model().Field(relation)
	if f == nil {
		return nil
	}
	records = Only(ValueOf(f.Target.Model, Record).KnownBy(owner.Basis))
	for _, target := range f.Targets {
		records = append(records, Only(ValueOf(target.Model, Record).KnownBy(max(owner.Basis, Passed)))...)
	}
	return records
}

// noteParameters remembers the parameters that a name is made from, so that the callers can be asked.
func (r *Reader) noteParameters(v *resolve.Value) {
	parts := []*resolve.Value{v}
	if v.Kind == resolve.Text {
		parts = v.Leaves()
	}
	for _, part := range parts {
		isNoted := func(param fact.Node) bool { return param.Parent() == part.Param.Parent() }
		if part.Param.OK() && !slices.ContainsFunc(r.parameters, isNoted) {
			r.parameters = append(r.parameters, part.Param)
		}
	}
}

var callersLimit = budget.Limit{Max: 5000, What: "calls of the helpers that are given the names for one file's queries"}

// withCallers reads the names in a call. Where parameters give some, it reads them again for each call of the
// function, so that each name meets the query that it is passed with.
func (r *Reader) withCallers(call fact.Node, read func()) {
	r.parameters = nil
	read()
	outer := r.frame
	defer func() { r.frame = outer }()
	for _, param := range r.parameters {
		for _, frame := range r.Outward(outer, param) {
			if r.callersAsked++; !r.Allows(callersLimit, r.callersAsked, call.At()) {
				return
			}
			start := len(r.Found.Sites)
			r.frame = frame
			r.withCallers(call, read)
			// A helper that spells a name has had its site, or else takes that name out of what it is given.
			kept := slices.DeleteFunc(r.Found.Sites[start:], func(site resource.Site) bool {
				return site.Kind != resource.Column || param.Parent().Mentions(naming.LastWord(site.Name)) ||
					param.Parent().Contains(site.At.Node())
			})
			r.Found.Sites = r.Found.Sites[:start+len(kept)]
			r.Weigh(&Value{Basis: Passed}, start)
		}
	}
}
