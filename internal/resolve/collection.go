package resolve

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// fromCollection returns the types that a collection's method gives, or passes to the parameter of its callback.
func (in *Inference[T]) fromCollection(x Expression[T]) []T {
	if x.Kind() == fact.Param {
		function := x.Parent()
		call := function.Parent()
		isFirst := function.Role() == fact.Arg && function.Kid(fact.Parameter) == x.Node
		isElement := isFirst && call.Calls(fact.PassesElements)
		if !isElement || x.Frame.of(function) != nil {
			return nil
		}
		return in.elementsOf(call.Receiver(), x)
	}
	if position := positionAt(x.Node); position != AnyPosition {
		return in.elements(in.TypesAt(x.Frame, x.Kid(fact.Object)), position, x.Node)
	}
	if x.Kind() != fact.Call || !x.Receiver().OK() {
		return nil
	}
	switch {
	case x.Calls(fact.GivesItself):
		return in.TypesAt(x.Frame, x.Receiver())
	case x.Calls(fact.GivesElement):
		return in.elementsOf(x.Receiver(), x)
	case in.hooks.List == nil:
	case x.Calls(fact.KeepsElements):
		return in.each(in.elementsOf(x.Receiver(), x), x.Node, in.hooks.List)
	case x.Calls(fact.MapsElements) && x.Callback().OK():
		return in.each(in.TypesOf(in.e.Result(in.e.In(x.Frame, x.Callback()))), x.Node, in.hooks.List)
	}
	return nil
}

func (in *Inference[T]) elementsOf(collection fact.Node, x Expression[T]) []T {
	return in.elements(in.TypesAt(x.Frame, collection), AnyPosition, x.Node)
}
