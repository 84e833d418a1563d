package resolve

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// trail is the last step by which a value came to be where it is. Following the steps back, through variables, results
// and containers, leads to the expressions that a detector knows a type for. Values have trails only once an
// Inference asks for them, and nothing else about a value depends on its trail.
type trail struct {
	// node is the expression or definition that gave the value, evaluated in frame. inner is the value before this
	// step.
	node  fact.Node
	frame *Frame
	inner *Value
	// collection is set when the value is an element of it, taken at node.
	collection *Value
	// options are the values that a choice was made of, before those that look alike were merged.
	options []*Value
}

// leavesTrail tells the nodes that a detector may know a type for.
func leavesTrail(n fact.Node) bool {
	switch n.Kind() {
	case fact.Name, fact.Self, fact.Member, fact.Index, fact.Call, fact.Param, fact.Var, fact.Cast:
		return true
	}
	return false
}

func (a *arena) after(v *Value, step trail) *Value {
	v = a.copy(v)
	v.trail = a.trail(step)
	return v
}

// through returns v as the value of a node.
func (e *Evaluator) through(v *Value, n fact.Node, frame *Frame) *Value {
	if !e.keepsTrails || !leavesTrail(n) {
		return v
	}
	return e.after(v, trail{node: n, frame: frame, inner: v})
}

// takenFrom returns v as an element of a collection.
func (e *Evaluator) takenFrom(v, collection *Value, at fact.Node) *Value {
	if !e.keepsTrails {
		return v
	}
	return e.after(v, trail{node: at, inner: v, collection: collection})
}

// chosenFrom returns v as the choice among some values.
func (a *arena) chosenFrom(v *Value, options []*Value) *Value {
	hasTrail := func(o *Value) bool { return o.trail != nil }
	if len(options) == 1 && options[0] == v || !slices.ContainsFunc(options, hasTrail) {
		return v
	}
	return a.after(v, trail{options: slices.Clone(options)})
}

// keepTrails makes the evaluator note how each value came about. What it has worked out without that is forgotten.
func (e *Evaluator) keepTrails() {
	if !e.keepsTrails {
		e.keepsTrails = true
		valueMemos.giveBack(&e.memo)
		clear(e.lists)
		clear(e.frames)
	}
}
