package query

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// isPosition tells whether a value is the position of an element in a sequence, and so a number.
func isPosition(e *resolve.Evaluator, v *resolve.Value) bool {
	switch n := v.Node; n.Kind() {
	case fact.Param:
		callback := n.Parent()
		call := callback.Parent()
		return callback.Role() == fact.Arg &&
			(call.Calls(fact.PassesPositionFirst) && n == callback.Kid(fact.Parameter) ||
				call.Calls(fact.PassesPositionSecond) && n == callback.Nth(fact.Parameter, 1))
	case fact.Index:
		// for i, name in enumerate(names)
		pairs := e.In(v.Frame, n.Kid(fact.Object)).Node
		isFirst := n.Kid(fact.Key).Kind() == fact.Number && n.Kid(fact.Key).Name() == "0"
		return isFirst && pairs.Kind() == fact.Element && pairs.Kid(fact.Object).Calls(fact.Enumerates)
	case fact.Element:
		// for i := range names
		collection := e.In(v.Frame, n.Kid(fact.Object))
		return n.Has(fact.Keys) && (collection.Kind == resolve.Number || collection.Type.Name() == "[]")
	}
	return false
}
