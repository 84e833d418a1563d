package resolve

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// Fails tells whether an expression gives no value, because it throws or ends the program.
func Fails(n fact.Node) bool {
	switch n.Kind() {
	case fact.Operation:
		return n.Name() == "raise" || strings.HasPrefix(n.Code(), "throw ")
	case fact.Call:
		if n.Kid(fact.Callee).Kind() != fact.Name {
			return false
		}
		switch language := n.File().Language; n.CallName() {
		case "raise", "fail":
			return language == fact.Ruby
		case "error", "TODO":
			return language == fact.Kotlin
		case "panic", "unreachable", "unimplemented", "todo", "bail":
			return language == fact.Rust || language == fact.Go
		}
	}
	return false
}

// arm evaluates an item of a Choice, or a result. One that fails or returns adds no option.
func (e *Evaluator) arm(n fact.Node, frame *Frame) *Value {
	if Fails(n) || n.Kind() == fact.Block && n.Kid(fact.Body).Kind() == fact.Return {
		return newValue(Null, n)
	}
	return e.In(frame, n)
}

// startsTextList tells a local variable that is a new, empty list of strings, as the clauses of a statement are
// gathered in. Its type alone would say that it holds any strings.
func startsTextList(variable fact.Node) bool {
	made := variable.Kid(fact.Value)
	if made.Kind() != fact.Call || made.Kid(fact.Arg).OK() {
		return false
	}
	switch catalog.LastPart(made.CallName()) {
	case "ArrayList", "LinkedList", "List", "mutableListOf", "arrayListOf":
		element := made.Kid(fact.TypeArg)
		if !element.OK() {
			element = variable.Kid(fact.Declared).Kid(fact.TypeArg)
		}
		return strings.EqualFold(element.Name(), "string") && !IsGlobal(variable)
	}
	return false
}

// isWriteMacro tells Rust's write!(text, ...), which adds to its first argument.
func isWriteMacro(n fact.Node) bool {
	if n.File().Language != fact.Rust || n.Kid(fact.Callee).Kind() != fact.Name {
		return false
	}
	return n.CallName() == "write" || n.CallName() == "writeln"
}

// joinerSeparator returns what the StringJoiner that a call adds to puts between its parts.
func (e *Evaluator) joinerSeparator(add fact.Node) fact.Node {
	u := e.unit(add)
	if made := u.scopes().first(scopeOf(add), changed(add, u.libraries).Name()).Kid(fact.Value); made.CallName() == "StringJoiner" {
		return made.Arg(0)
	}
	return fact.Node{}
}

// onlyPrints tells a function, passed by name, that gives its argument as text.
func onlyPrints(function fact.Node) bool {
	if function.Kind() != fact.Name && function.Kind() != fact.Member {
		return false
	}
	switch function.Name() {
	case "valueOf", "toString", "ToString", "to_string", "String":
		return true
	}
	return false
}

func isLocal(v *Value) bool { return v.Definition.Kind() == fact.Var && !IsGlobal(v.Definition) }

// isMergedInto tells a local map that takes in another, whose keys are not known.
func isMergedInto(m *Value) bool {
	if !isLocal(m) {
		return false
	}
	code, name := scopeOf(m.Definition).Code(), m.Definition.Name()
	return strings.Contains(code, name+".update(") || strings.Contains(code, name+".merge!") || strings.Contains(code, "assign("+name)
}

// pairs returns a Map's entries as a list of keys with their values, or nil for any other value.
func (e *Evaluator) pairs(m *Value, n fact.Node) *Value {
	if m.Kind != Map || !m.Node.Kid(fact.Item).OK() && (len(m.stored) == 0 || !isLocal(m)) {
		return nil
	}
	pair := computedList(n, []*Value{e.element(m, n, true), e.element(m, n, false)})
	return computedList(n, []*Value{group(Repeat, n, pair)})
}

// Piece is In for an expression that is added to a text: its holes know that they enter there.
func (e *Evaluator) Piece(frame *Frame, n fact.Node) *Value { return spliced(e.In(frame, n), n) }
