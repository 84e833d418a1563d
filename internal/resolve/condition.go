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
	first := arm.ArmBefore()
	if !first.OK() {
		return e.holds(arm, frame)
	}
	if taken, known := e.holds(first, frame); known && taken {
		return false, true
	} else if !known || first.Has(fact.Else) {
		// Only a test that fails says anything on its own.
		truth, known = e.holds(arm, frame)
		return false, known && !truth
	}
	if !arm.Kid(fact.Test).OK() {
		return true, true
	}
	return e.holds(arm, frame)
}

// holds evaluates the test of a Block or Choice, if it can.
func (e *Evaluator) holds(n fact.Node, frame *Frame) (truth, known bool) {
	test := n.Kid(fact.Test)
	if frame == nil || !test.OK() || n.Nth(fact.Test, 1).OK() || n.Has(fact.Case|fact.Catch) {
		return false, false
	}
	test, negated := test.WithoutNot()
	if test.Kind() != fact.Call {
		truth, known = e.isGiven(test, frame)
		return truth != negated, known
	}
	text, prefix := test.Receiver(), test.Arg(0)
	switch {
	case test.Calls(fact.StartsWith):
	case test.Calls(fact.HasPrefix):
		text, prefix = test.Arg(0), test.Arg(1)
	case test.Calls(fact.Matches):
		if text.Kind() == fact.Regex {
			text, prefix = prefix, text
		}
		if !matchesOnlyURLs(prefix) {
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

// matchesOnlyURLs tells a regular expression such as /^https?:/ or /^(?:http|https):/.
func matchesOnlyURLs(regex fact.Node) bool {
	pattern, isAnchored := strings.CutPrefix(strings.Replace(regex.Name(), `\A`, "^", 1), "^")
	return regex.Kind() == fact.Regex && isAnchored && strings.HasPrefix(strings.TrimLeft(pattern, "(?:"), "http")
}

// isGiven evaluates `param` and `param != null`, where the call spells the argument or leaves it out.
func (e *Evaluator) isGiven(test fact.Node, frame *Frame) (truth, known bool) {
	name, wantsNull := test, false
	if test.Kind() == fact.Operation {
		wantsNull = test.IsOperator("==", "===", "is")
		if !wantsNull && !test.IsOperator("!=", "!==", "is not") || test.Nth(fact.Item, 1).Kind() != fact.Null {
			return false, false
		}
		name = test.Kid(fact.Item)
	}
	if name.Kind() != fact.Name {
		return false, false
	}
	u, function := e.unit(name), scopeOf(name)
	param, bound := u.scopes().first(function, name.Name()), frame.of(function)
	if param.Kind() != fact.Param || param.Has(fact.Rest|fact.Keys) || bound == nil {
		return false, false
	}
	if isReassigned := len(u.scopes().find(function, name.Name(), u.libraries)) > 1; isReassigned {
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
	case kind == fact.Literal && given.Name() != "",
		kind == fact.Text && given.Kid(fact.Item).Kind() == fact.Literal:
		return !wantsNull, true
	}
	// A value that is passed for a number which defaults to nothing is there to be used.
	isComparedToDefault := name != test && param.Kid(fact.Value).Kind() == fact.Null
	return !wantsNull, given.OK() && isComparedToDefault && e.Eval(param.Kid(fact.Declared)).Kind == Number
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
