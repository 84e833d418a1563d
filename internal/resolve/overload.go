package resolve

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// overload picks, among functions of one name, the one that best takes the arguments of the call at a node; of
// equals, the last.
func (e *Evaluator) overload(nodes []fact.Node, at fact.Node) fact.Node {
	last := nodes[len(nodes)-1]
	if len(nodes) == 1 || at.Role() != fact.Callee || !last.Traits().Overloads {
		return last
	}
	call := at.Parent()
	given := count(call, fact.Arg)
	var fitting []fact.Node
	for _, n := range slices.Backward(nodes) {
		fits := n.Kind() == fact.Func && count(n, fact.Parameter) == given && n.Kid(fact.Body).OK()
		if fits && e.Allows(overloadsLimit, len(fitting)+1, call.At()) {
			fitting = append(fitting, n)
		}
	}
	switch len(fitting) {
	case 0:
		return last
	case 1:
		return fitting[0]
	}
	return slices.MaxFunc(fitting, func(a, b fact.Node) int { return e.agreement(a, call) - e.agreement(b, call) })
}

// agreement counts the arguments of a call that are known to have their parameter's type, less those known not to.
func (e *Evaluator) agreement(function, call fact.Node) (score int) {
	for param := range function.Kids(fact.Parameter) {
		declared := param.Kid(fact.Declared)
		argument, wanted := e.Eval(ArgumentFor(param, call)), e.Eval(declared)
		takesText := strings.EqualFold(catalog.LastPart(declared.Name()), "string")
		switch {
		case argument.IsText() && takesText, argument.Kind == Number && wanted.Kind == Number,
			argument.Kind == Instance && wanted.Kind == Instance && e.derivesFrom(argument.Node, wanted.Node):
			score++
		case argument.Kind == Instance && takesText,
			argument.IsText() && (wanted.Kind == Instance || wanted.Kind == Number):
			score--
		}
	}
	return score
}

func (e *Evaluator) derivesFrom(class, ancestor fact.Node) bool {
	return slices.Contains(e.lineageOf(class).classes, ancestor)
}
