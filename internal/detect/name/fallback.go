package name

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// hasFallback tells whether a read, or any wrapper between it and the reading, copes with a missing setting.
func (u use) hasFallback(reading detect.Reading, name string) bool {
	if u.Row.Names.Optional || u.Node.Callback().OK() || isConditional(reading.Call, name) {
		return true
	}
	if u.Node.Kind() == fact.Call {
		// A wrapper's own default of None is no fallback.
		if given := u.Operand(u.Node, u.Row.Names.Fallback, reading.Frame); given != nil &&
			(given.Kind != resolve.Null || reading.Call.Contains(given.Node)) {
			return true
		}
	}
	if !u.options().Strict && isGuarded(u.Node) {
		return true
	}
	for frame := reading.Frame; frame != nil; frame = frame.Caller {
		if isGuarded(frame.Call) || passesDefault(frame) {
			return true
		}
	}
	return false
}

func passesDefault(frame *resolve.Frame) bool {
	for param := range frame.Func.Kids(fact.Parameter) {
		name := strings.ToLower(strings.TrimPrefix(param.Name(), "$"))
		if (strings.HasPrefix(name, "def") || strings.Contains(name, "default") || strings.Contains(name, "fallback")) && resolve.ArgumentFor(param, frame.Call).OK() {
			return true
		}
	}
	return false
}

// isConditional tells whether a read runs only after a test that names the same setting.
func isConditional(n fact.Node, name string) bool {
	for ; n.OK() && n.Kind() != fact.Func; n = n.Parent() {
		holder := n.Parent()
		if (holder.Kind() == fact.Block || holder.Kind() == fact.Choice) && n.Role() != fact.Test && strings.Contains(holder.Kid(fact.Test).Code(), name) {
			return true
		}
	}
	return false
}

// alternatives are the functions and methods that deal with a missing value.
var alternatives = []string{
	"unwrap_or", "unwrap_or_else", "unwrap_or_default", "map_or", "map_or_else", "ok", "is_ok", "is_err", "is_some", "is_none",
	"is_ok_and", "or", "or_else", "orElse", "orElseGet", "getOrElse", "orEmpty", "ifPresent", "isPresent", "requireNonNullElse",
	"Or", "Boolean", "bool", "default", "presence", "present?", "blank?", "nil?", "isset", "empty", "defaultIfBlank", "defaultIfEmpty", "coalesce",
}

// isGuarded tells whether an expression has an alternative, or is only tested.
func isGuarded(n fact.Node) bool {
	for ; n.OK(); n = n.Parent() {
		switch parent := n.Parent(); {
		case n.Role() == fact.Test:
			return !givesUp(n)
		case parent.Kind() == fact.Operation && (parent.Name() == "!" || parent.Name() == "not" || parent.Name() == "&&" || parent.Name() == "and"):
			// A flag is off when it is missing.
			return !givesUp(testAround(parent))
		case isFlagTest(parent):
			return !givesUp(testAround(parent))
		case n.Role() == fact.Body:
			// Go's `_, ok := read` leaves the read as a statement.
			return n.File().Language == fact.Go && isTestedLater(n)
		case parent.Kind() == fact.Choice && parent.Has(fact.Fallback):
			return !stops(parent.Nth(fact.Item, 1))
		case parent.Kind() == fact.Call && (slices.Contains(alternatives, parent.CallName()) || strings.Contains(parent.CallName(), "Optional")):
			return true
		case (parent.Kind() == fact.Var || parent.Kind() == fact.Assign) && !testAround(parent).OK():
			return isTestedLater(parent)
		case parent.Kind() == fact.Var || parent.Kind() == fact.Assign:
		case parent.Kind() == fact.Call && n.Role() == fact.Arg && parent.Arg(0) != n:
			return false
		case parent.Kind() != fact.Operation && parent.Kind() != fact.Cast && parent.Kind() != fact.Member && parent.Kind() != fact.Call:
			return false
		}
	}
	return false
}

// isFlagTest recognises x == "true", which a missing flag simply fails.
func isFlagTest(n fact.Node) bool {
	if n.Kind() != fact.Operation || !strings.HasPrefix(n.Name(), "==") && !strings.HasPrefix(n.Name(), "!=") {
		return false
	}
	return slices.Contains([]string{"true", "false", "1", "0", "yes", "no", "on", "off"}, strings.ToLower(n.Nth(fact.Item, 1).Name()))
}

// lookAhead bounds the facts after an assignment that are searched for a test of its variable.
const lookAhead = 120

// isTestedLater recognises `port := read; if port == "" { port = "80" }`, and Go's `v, ok := read; if ok`.
func isTestedLater(assignment fact.Node) bool {
	name, file := assignment.Name(), assignment.File()
	if assignment.Kind() == fact.Assign {
		name = assignment.Kid(fact.Target).Name()
	}
	names, line := []string{name}, assignment.At().Line()
	scope := assignment.Enclosing(fact.Func)
	for id := assignment.ID() + 1; id < min(assignment.ID()+lookAhead, file.Len()); id++ {
		switch n := file.Node(id); {
		case scope.OK() && !scope.Contains(n):
			return false
		case n.Kind() == fact.Var && n.At().Line() == line:
			names = append(names, n.Name())
		case n.Role() == fact.Test && mentions(n, names):
			return !givesUp(n)
		}
	}
	return false
}

func mentions(test fact.Node, names []string) bool {
	for id := test.ID(); id < test.File().Len() && test.Contains(test.File().Node(id)); id++ {
		if n := test.File().Node(id); (n.Kind() == fact.Name || n.Kind() == fact.Member) && slices.Contains(names, n.Name()) {
			return true
		}
	}
	return false
}

// testAround returns the condition that an expression is a part of.
func testAround(n fact.Node) fact.Node {
	for ; n.OK() && n.Role() != fact.Body; n = n.Parent() {
		if n.Role() == fact.Test {
			return n
		}
	}
	return fact.Node{}
}

// givesUp tells whether a condition tests for absence, and its block then ends the program or reports an error.
func givesUp(test fact.Node) bool {
	block, code := test.Parent(), test.Code()
	testsAbsence := strings.HasPrefix(strings.TrimLeft(code, "("), "!") || strings.HasPrefix(block.Code(), "unless") ||
		containsAny(code, "not ", " is None", `== ""`, "== ''", "== nil", "== null", "== undefined", "== 0", "err != nil", "mpty", "lank", "nil?")
	if !testsAbsence || strings.Contains(code, "is not ") || block.Kind() != fact.Block || block.Nth(fact.Body, 2).OK() {
		return false
	}
	return stops(block.Kid(fact.Body)) || stops(block.Nth(fact.Body, 1))
}

func stops(statement fact.Node) bool {
	if !statement.OK() || statement.Kind() == fact.Block {
		return false
	}
	// The keyword of a throw may stand just before what is thrown.
	span := statement.Span()
	code := strings.ToLower(statement.File().Source[max(span.Start-len("throw "), 0):min(span.End, span.Start+40)])
	return containsAny(code, "throw ", "raise ", "panic", "fatal", "exit", "abort", "errors.new", "errorf", "error(", "bail!")
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
