package resolve

import (
	"strconv"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// laterResult gives the value of b in `a, b := f()`, where f is the repository's own.
func (e *Evaluator) laterResult(n fact.Node, frame *Frame) *Value {
	call := callBefore(n.Parent())
	position, _ := strconv.Atoi(n.Kid(fact.Item).Name())
	function := e.In(frame, call.Kid(fact.Callee))
	if function.Kind != Func {
		return e.newValue(Unknown, n)
	}
	inner := e.frame(function.Node, call, frame, function.Frame, function.From)
	if inner.depth > callDepthBound.max() {
		return callDepthBound.check(inner.depth, e.newValue(Unknown, n))
	}
	e.charge(function.Node, function.Node.Size()/itemsPerStep)
	var options []*Value
	for statement := range function.Node.Below(fact.Return) {
		if scopeOf(statement) != function.Node {
			continue
		}
		result := statement.Nth(fact.Body, position-1)
		if !result.OK() || len(options) == returnsBound.max() {
			return e.newValue(Unknown, n)
		}
		options = append(options, e.arm(result, inner))
	}
	if v := e.choose(n, options...); v.Node.OK() && v.Kind != Null {
		return v
	}
	return e.newValue(Unknown, n)
}

// callBefore returns the call whose results a statement takes. It stands under the store of the first result.
func callBefore(store fact.Node) (call fact.Node) {
	file, span := store.File(), store.Span()
	for id := store.ID() - 1; id > 0 && file.Node(id).Span().Start >= span.Start; id-- {
		if n := file.Node(id); n.Kind() == fact.Call && n.Span().End == span.End {
			call = n
		}
	}
	return call
}
