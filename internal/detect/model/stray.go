package model

import (
	"cmp"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// stray reads a call without a known receiver: a function among a query's arguments, a method that takes SQL, or a
// filter that names the table with the column.
func (r *Reader) stray(call fact.Node) {
	if !r.methods[call.CallName()] {
		return
	}
	for _, o := range r.librariesOf(r.File) {
		if method := o.Method(catalog.Inner, call.CallName()); method != nil && r.inner(o, call, method) {
			return
		}
		doubtful, method := o.Method(catalog.Doubtful, call.CallName()), o.Method(catalog.Query, call.CallName())
		isFilter := method != nil && o.Columns && o.Lazy &&
			(operandAt(method, 0) == catalog.Filter || method.Keys == catalog.Filter)
		if doubtful == nil && !isFilter || r.Eval(call.Kid(fact.Callee)).Kind == resolve.Func {
			continue
		}
		unknown := Statement{Scope: &Value{Library: o, Basis: Passed, Sources: []Source{{}}}}
		if (doubtful == nil || !r.ReadFragment(unknown, call.Arg(0), operandAt(doubtful, 0))) && isFilter {
			r.withCallers(call, func() {
				st := unknown
				if s := r.Step(call); s.Method != nil {
					st = r.Ahead(call, s) // One caller's query is known.
				}
				defer r.Weigh(st.Scope, len(r.Found.Sites))
				r.ReadArguments(call, method, st)
			})
		}
		return
	}
}

// inner reads a function that makes a part of a query, and tells whether the call is one.
func (r *Reader) inner(o *Library, call fact.Node, method *catalog.Model) bool {
	if text, _ := r.Eval(call.Arg(0)).Constant(); sql.IsStatement(text) {
		return true
	}
	if outer := r.queryGiven(o, call, map[string]bool{}); outer.OK() {
		defer r.Weigh(r.Step(outer).Scope, len(r.Found.Sites))
		r.ReadArguments(call, method, r.Ahead(outer, r.Step(outer)))
		return true
	}
	// A condition that is made apart from its query still names the columns that it qualifies.
	if call.Has(fact.New) && o.Starts != nil && o.Starts(r, call) {
		r.ReadArguments(call, method, Statement{Scope: &Value{Library: o, Shape: Query, Opaque: true}})
		return true
	}
	return false
}

// queryGiven returns the method of a query that has a node among its arguments, directly or by way of local
// variables: due = Q(…); Task.objects.filter(due).
func (r *Reader) queryGiven(o *Library, n fact.Node, seen map[string]bool) fact.Node {
	for outer := n.Enclosing(fact.Call); outer.OK(); outer = outer.Enclosing(fact.Call) {
		if s := r.Step(outer); s.Method != nil && s.Scope.Library == o && !outer.Kid(fact.Callee).Contains(n) {
			return outer
		}
	}
	function := n.Enclosing(fact.Func)
	store := cmp.Or(n.Enclosing(fact.Assign), n.Enclosing(fact.Var))
	name := cmp.Or(store.Kid(fact.Target), store).Name()
	if !function.OK() || !function.Contains(store) || seen[name] {
		return fact.Node{}
	}
	seen[name] = true
	for use := range function.Below(fact.Name) {
		if use.Name() == name && store.Before(use) {
			if outer := r.queryGiven(o, use, seen); outer.OK() {
				return outer
			}
		}
	}
	return fact.Node{}
}
