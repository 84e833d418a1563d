package key

import (
	"cmp"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// isTyped tells a property that TypeScript checks: one of data that was given a type, or kept in a typed field.
func (r reader) isTyped(n fact.Node) bool {
	if n.Kind() != fact.Member || n.File().Language != fact.TypeScript {
		return false
	}
	for object := n.Kid(fact.Object); object.OK(); object = object.Kid(fact.Object) {
		for link := range r.Eval(object).Chain() {
			declared := cmp.Or(typeOfResult(object), link.Node.Kid(fact.TypeArg))
			if variable := link.Definition; variable.Kind() == fact.Var {
				declared = cmp.Or(variable.Kid(fact.Declared), typeOfResult(variable.Kid(fact.Value)), declared)
			}
			if link.Mark != resolve.Request && declared.OK() && !isUntyped[declared.Name()] {
				return true
			}
		}
	}
	return false
}

// typeOfResult returns the type that a call is given, as in get<Album>(url).
func typeOfResult(call fact.Node) fact.Node {
	if call.Kind() != fact.Call {
		return fact.Node{}
	}
	return call.Kid(fact.TypeArg)
}

var isUntyped = map[string]bool{"any": true, "unknown": true, "Record": true}

// isBuiltIn holds the members that JavaScript gives to any value.
var isBuiltIn = map[string]bool{"length": true, "constructor": true, "prototype": true}
