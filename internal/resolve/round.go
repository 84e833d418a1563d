package resolve

import (
	"cmp"
	"slices"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// A loop's variable is usually the choice among all items. That loses which fields belong together, such as the path
// and the method in a table of routes. A round is a Frame in which the variable is one item: its Func is the loop, or
// the parameter of an iterator's callback, and its Call is where the item is written.

var roundLimit = budget.Limit{Max: 2000, What: "items in a table that a loop reads"}

// Rounds returns a frame for each round of the outermost loop around a node that runs over a list of known items, and
// that frame has not entered yet. Applied again and again, it enters the inner loops too.
func (e *Evaluator) Rounds(n fact.Node, frame *Frame) []*Frame {
	var loops []fact.Node
	for ; n.OK(); n = n.Parent() {
		if n.Has(fact.Loop) {
			loops = append(loops, n)
		} else if n.Kind() == fact.Func && n.Role() == fact.Arg && n.Parent().Calls(fact.Iterates) {
			loops = append(loops, n.Kid(fact.Parameter))
		}
	}
	for _, loop := range slices.Backward(loops) {
		list := e.In(frame, collectionOf(loop))
		if list.Kind != List || frame.of(loop) != nil {
			continue
		}
		var rounds []*Frame
		for _, item := range e.Elements(list) {
			isKnown := !item.Param.OK() && item.Node.OK() && !item.Type.OK()
			if isKnown && e.Allows(roundLimit, len(rounds)+1, loop.At()) {
				rounds = append(rounds, e.round(loop, item, frame))
			}
		}
		if len(rounds) > 0 {
			return rounds
		}
	}
	return nil
}

// collectionOf returns what a loop runs over, or the zero Node.
func collectionOf(loop fact.Node) fact.Node {
	if loop.Kind() == fact.Param {
		return loop.Parent().Parent().Receiver()
	}
	for variable := range loop.Kids(fact.Body) {
		if element := variable.Kid(fact.Value); element.Kind() == fact.Element && !element.Has(fact.Keys) {
			return element.Kid(fact.Object)
		}
	}
	return fact.Node{}
}

func (e *Evaluator) round(loop fact.Node, item *Value, around *Frame) *Frame {
	key := frameKey{function: loop, caller: around, item: item}
	if e.frames[key] == nil {
		if e.frames == nil {
			e.frames = map[frameKey]*Frame{}
		}
		written := cmp.Or(item.Made, item.Node)
		e.frames[key] = &Frame{Func: loop, Call: written, Caller: around, outer: around, item: item}
		e.frames[key].number = len(e.frames)
		if around != nil {
			e.frames[key].depth = around.depth
		}
	}
	return e.frames[key]
}

// itemAt returns the item that a round gives an Element, or the parameter of a callback. Outside a round it is nil.
func (f *Frame) itemAt(n fact.Node) *Value {
	if n.Kind() == fact.Element && !n.Has(fact.Keys) {
		n = n.Parent().Parent()
	}
	if round := f.of(n); round != nil {
		return round.item
	}
	return nil
}

// forGlobal returns the frame in which a top-level variable is evaluated: none, unless a loop in a round defines it.
func (f *Frame) forGlobal(definitions []fact.Node) *Frame {
	for ; f != nil; f = f.outer {
		if f.item != nil && slices.ContainsFunc(definitions, f.Func.Contains) {
			return f
		}
	}
	return nil
}
