package resolve

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// Fails tells whether an expression gives no value, because it throws, ends the program or skips a loop's round.
func Fails(n fact.Node) bool {
	return n.IsOperator("throw", "continue") || callsFunction(n, fact.Fails)
}

// callsFunction tells whether n calls, by its bare name, a builtin with one of the meanings.
func callsFunction(n fact.Node, meanings fact.Meaning) bool {
	return n.Kid(fact.Callee).Kind() == fact.Name && n.Calls(meanings)
}

// arm evaluates an item of a Choice, or a result. One that fails or returns adds no option.
func (e *Evaluator) arm(n fact.Node, frame *Frame) *Value {
	if Fails(n) || n.Kind() == fact.Block && n.Kid(fact.Body).Kind() == fact.Return {
		return e.newValue(Null, n)
	}
	return e.In(frame, n)
}

// startsTextList tells a local variable that is a new, empty list of strings, as the clauses of a statement are
// gathered in. Its type alone would say that it holds any strings.
func startsTextList(variable fact.Node) bool {
	made := variable.Kid(fact.Value)
	if !made.Calls(fact.MakesList) || made.Kid(fact.Arg).OK() {
		return false
	}
	element := cmp.Or(made.Kid(fact.TypeArg), variable.Kid(fact.Declared).Kid(fact.TypeArg))
	return strings.EqualFold(element.Name(), "string") && !IsGlobal(variable)
}

// writesInto tells a function or macro that adds text to its first argument.
func writesInto(n fact.Node) bool {
	return n.Calls(fact.PrintsInto) || callsFunction(n, fact.WritesInto)
}

// joinerSeparator returns what the joiner that a call adds to puts between its parts.
func (e *Evaluator) joinerSeparator(add fact.Node) fact.Node {
	u := e.unit(add)
	joiner := u.scopes().first(scopeOf(add), changed(add, u.libraries).Name())
	if made := joiner.Kid(fact.Value); made.Calls(fact.Joiner) {
		return made.Arg(0)
	}
	return fact.Node{}
}

// onlyPrints tells a function, passed by name, that gives its argument as text.
func onlyPrints(function fact.Node) bool {
	isReference := function.Kind() == fact.Name || function.Kind() == fact.Member
	return isReference && function.Traits().Means(function.Name(), fact.Prints)
}

func isLocal(v *Value) bool { return v.Definition.Kind() == fact.Var && !IsGlobal(v.Definition) }

// pairs returns a Map's entries as a list of keys with their values, or nil for any other value.
func (e *Evaluator) pairs(m *Value, n fact.Node) *Value {
	if m.Kind != Map || !m.Node.Kid(fact.Item).OK() && (len(m.stored) == 0 || !isLocal(m)) {
		return nil
	}
	pair := e.computedList(n, []*Value{e.element(m, n, true), e.element(m, n, false)})
	return e.computedList(n, []*Value{e.group(Repeat, n, pair)})
}

// Piece is In for an expression that is added to a text: its holes know that they enter there.
func (e *Evaluator) Piece(frame *Frame, n fact.Node) *Value { return e.spliced(e.In(frame, n), n) }
