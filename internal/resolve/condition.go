package resolve

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/fact"
)

// Conditions are not evaluated, but for one that wrappers are full of: url.startsWith("http") ? url : base + url.
// Without it each of their calls would also name a path that lacks its prefix.

// reaches tells whether a statement may run, and whether it certainly does because of the test around it.
func (e *Evaluator) reaches(statement fact.Node, frame *Frame) (may, certainly bool) {
	block := statement.Parent()
	if frame == nil || block.Kind() != fact.Block || block.Has(fact.Loop) || statement.Role() != fact.Body {
		return true, false
	}
	truth, known := e.holds(block, frame)
	return truth || !known, truth && known && block.Parent().Kind() == fact.Func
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
	text, prefix := test.Receiver(), test.Arg(0)
	switch test.CallName() {
	case "startsWith", "startswith", "StartsWith", "start_with?", "starts_with":
	case "HasPrefix", "str_starts_with":
		text, prefix = test.Arg(0), test.Arg(1)
	case "test":
		if !strings.HasPrefix(text.Code(), "/^http") {
			return false, false
		}
		truth, known = startsWith(e.In(frame, prefix), "http")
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
