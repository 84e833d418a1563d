package resolve

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// Conditions are not evaluated, but for two that wrappers are full of: url.startsWith("http") ? url : base + url,
// and whether an optional argument was given. Without them each call would also name paths that it never takes.

// reaches tells whether a statement may run, and whether it certainly does because of the test around it.
func (e *Evaluator) reaches(statement fact.Node, frame *Frame) (may, certainly bool) {
	block := statement.Parent()
	if frame == nil || block.Kind() != fact.Block || block.Has(fact.Loop) || statement.Role() != fact.Body {
		return true, false
	}
	truth, known := e.runs(block, frame)
	return truth || !known, truth && known && block.Parent().Kind() == fact.Func
}

// runs tells whether an arm of an if runs, where that is known.
func (e *Evaluator) runs(arm fact.Node, frame *Frame) (truth, known bool) {
	first := armBefore(arm)
	if !first.OK() {
		return e.holds(arm, frame)
	}
	if taken, known := e.holds(first, frame); known && taken {
		return false, true
	} else if !known || armBefore(first).OK() {
		// Only a test that fails says anything on its own.
		truth, known = e.holds(arm, frame)
		return false, known && !truth
	}
	if !arm.Kid(fact.Test).OK() {
		return true, true
	}
	return e.holds(arm, frame)
}

// armBefore returns the arm of an if that a Block is the else of.
func armBefore(arm fact.Node) fact.Node {
	before := arm.File().Node(arm.ID() - 1)
	for before.OK() && before.Parent() != arm.Parent() {
		before = before.Parent()
	}
	if before.Kind() != fact.Block || before.Has(fact.Loop) || !before.Kid(fact.Test).OK() {
		return fact.Node{}
	}
	between := strings.TrimSpace(arm.File().Source[before.Span().End:])
	for _, word := range []string{"else ", "else:", "else{", "else\n", "else\r", "elif ", "elsif ", "elseif "} {
		if strings.HasPrefix(between, word) {
			return before
		}
	}
	return fact.Node{}
}

// holds evaluates the test of a Block or Choice, if it can.
func (e *Evaluator) holds(n fact.Node, frame *Frame) (truth, known bool) {
	test := n.Kid(fact.Test)
	if frame == nil || !test.OK() || n.Nth(fact.Test, 1).OK() {
		return false, false
	}
	negated := n.File().Language == fact.Ruby && strings.Contains(n.Code(), "unless ")
	for test.Kind() == fact.Operation && (test.Name() == "!" || test.Name() == "not") {
		test, negated = test.Kid(fact.Item), !negated
	}
	if test.Kind() != fact.Call {
		truth, known = e.isGiven(test, frame)
		return truth != negated, known
	}
	text, prefix := test.Receiver(), test.Arg(0)
	switch test.CallName() {
	case "startsWith", "startswith", "StartsWith", "start_with?", "starts_with":
	case "HasPrefix", "str_starts_with":
		text, prefix = test.Arg(0), test.Arg(1)
	case "test", "match":
		if test.CallName() == "test" {
			text, prefix = prefix, text
		}
		if start := strings.TrimLeft(prefix.Code(), "/^(?:"); !strings.HasPrefix(prefix.Code(), "/^") || !strings.HasPrefix(start, "http") {
			return false, false
		}
		truth, known = startsWith(e.In(frame, text), "http")
		return truth != negated, known && !truth
	default:
		return false, false
	}
	if prefix.Kind() != fact.Literal {
		return false, false
	}
	truth, known = startsWith(e.In(frame, text), prefix.Name())
	return truth != negated, known
}

// isGiven evaluates `param` and `param != null`, where the call spells the argument or leaves it out.
func (e *Evaluator) isGiven(test fact.Node, frame *Frame) (truth, known bool) {
	name, wantsNull := test, false
	if test.Kind() == fact.Operation {
		operator := test.Name()
		wantsNull = operator == "==" || operator == "===" || operator == "is" && !strings.Contains(test.Code(), " not ")
		if !wantsNull && operator != "!=" && operator != "!==" && !strings.HasPrefix(operator, "is") || test.Nth(fact.Item, 1).Kind() != fact.Null {
			return false, false
		}
		name = test.Kid(fact.Item)
	}
	if name.Kind() != fact.Name {
		return false, false
	}
	u, function := e.unit(name), scopeOf(name)
	param, bound := u.scopes().first(function, name.Name()), frame.of(function)
	if param.Kind() != fact.Param || param.Has(fact.Rest|fact.Keys) || bound == nil || len(u.scopes().find(function, name.Name(), u.libraries)) > 1 {
		return false, false
	}
	given := ArgumentFor(param, bound.Call)
	if !given.OK() && bound.Call.Kind() == fact.Call && !hasSpread(bound.Call) {
		if given = param.Kid(fact.Value); !given.OK() {
			return wantsNull, true
		}
	}
	switch kind := given.Kind(); {
	case kind == fact.Null:
		return wantsNull, true
	case kind == fact.Literal && given.Name() != "", kind == fact.Text && given.Kid(fact.Item).Kind() == fact.Literal:
		return !wantsNull, true
	}
	// A value that is passed for a number which defaults to nothing is there to be used.
	return !wantsNull, given.OK() && name != test && param.Kid(fact.Value).Kind() == fact.Null && e.Eval(param.Kid(fact.Declared)).Kind == Number
}

func hasSpread(call fact.Node) bool {
	for argument := range call.Args() {
		if isSpread(argument) {
			return true
		}
	}
	return false
}

func startsWith(v *Value, prefix string) (truth, known bool) {
	if !v.IsText() {
		return false, false
	}
	for i, spelling := range v.Spellings() {
		if len(spelling) == 0 || spelling[0].Kind != Literal {
			return false, false
		}
		start := spelling[0].Text
		starts := strings.HasPrefix(start, prefix)
		if !starts && strings.HasPrefix(prefix, start) || i > 0 && starts != truth {
			return false, false
		}
		truth = starts
	}
	return truth, true
}
