package resolve

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// fromCollection returns the types that a collection's method gives, or passes to the parameter of its callback.
func (in *Inference[T]) fromCollection(x Expression[T]) []T {
	if x.Kind() == fact.Param {
		return in.givenToCallback(x)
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

// givenToCallback returns the types that a method or function of the standard library passes as a first parameter.
func (in *Inference[T]) givenToCallback(x Expression[T]) (types []T) {
	function := x.Parent()
	argument := function
	if function.Parent().Kind() == fact.Pair {
		argument = function.Parent() // key=lambda item: …
	}
	call := argument.Parent()
	if argument.Role() != fact.Arg || function.Kid(fact.Parameter) != x.Node || x.Frame.of(function) != nil {
		return nil
	}
	if call.Calls(fact.PassesItself) {
		return in.TypesAt(x.Frame, call.Receiver())
	}
	if call.Calls(fact.PassesElements) {
		types = in.elementsOf(call.Receiver(), x)
	}
	for other := range call.Args() {
		if len(types) == 0 && other != function && call.Calls(fact.PassesArgument) {
			types = in.elementsOf(other, x)
		}
	}
	return types
}
