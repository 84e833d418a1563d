package query

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// positionParameter says which parameter of their callback these methods pass the position of an element.
var positionParameter = map[string]int{
	"map": 1, "flatMap": 1, "forEach": 1, "from": 1, "Select": 1, "each_with_index": 1, "with_index": 1, "reduce": 2,
	"forEachIndexed": 0, "mapIndexed": 0, "times": 0, "upto": 0, "each_index": 0, "repeat": 0,
}

// withPositions are the functions that give pairs of a position and an element.
var withPositions = []string{"enumerate", "withIndex"}

// isPosition tells whether a value is the position of an element in a sequence, and so a number.
func isPosition(e *resolve.Evaluator, v *resolve.Value) bool {
	switch n := v.Node; n.Kind() {
	case fact.Param:
		call := n.Parent().Parent()
		position, counts := positionParameter[call.CallName()]
		if !counts || n.Parent().Role() != fact.Arg || n.Parent().Nth(fact.Parameter, position) != n {
			return false
		}
		// Elsewhere the second parameter of map and forEach is a key, or part of a pair.
		isShared := call.CallName() == "map" || call.CallName() == "forEach" || call.CallName() == "flatMap"
		return !isShared || n.File().Language.Family() == fact.JavaScript
	case fact.Index:
		// for i, name in enumerate(names)
		pairs := e.In(v.Frame, n.Kid(fact.Object)).Node
		isFirst := n.Kid(fact.Key).Kind() == fact.Number && n.Kid(fact.Key).Name() == "0"
		return isFirst && pairs.Kind() == fact.Element && slices.Contains(withPositions, pairs.Kid(fact.Object).CallName())
	case fact.Element:
		// for i := range names
		collection := e.In(v.Frame, n.Kid(fact.Object))
		return n.Has(fact.Keys) && (collection.Kind == resolve.Number || collection.Type.Name() == "[]")
	}
	return false
}
