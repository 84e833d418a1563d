package name

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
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
		isDefault := strings.HasPrefix(name, "def") || lex.ContainsAny(name, "default", "fallback")
		if isDefault && resolve.ArgumentFor(param, frame.Call).OK() {
			return true
		}
	}
	return false
}

// isConditional tells whether a read runs only after a test that names the same setting.
func isConditional(n fact.Node, name string) bool {
	for ; n.OK() && n.Kind() != fact.Func; n = n.Parent() {
		holder := n.Parent()
		isArm := (holder.Kind() == fact.Block || holder.Kind() == fact.Choice) && n.Role() != fact.Test
		if isArm && detect.Mentions(holder.Kid(fact.Test), name) {
			return true
		}
	}
	return false
}

// alternatives are the functions and methods that deal with a missing value.
var alternatives = strings.Fields(`unwrap_or unwrap_or_else unwrap_or_default map_or map_or_else ok is_ok is_err is_some
	is_none is_ok_and or or_else orElse orElseGet getOrElse orEmpty ifPresent isPresent requireNonNullElse Or Boolean
	bool default presence present? blank? nil? isset empty defaultIfBlank defaultIfEmpty coalesce`)

func handlesAbsence(function string) bool {
	return slices.Contains(alternatives, function) || strings.Contains(function, "Optional")
}

// isGuarded tells whether an expression has an alternative, or is only tested.
func isGuarded(n fact.Node) bool {
	for ; n.OK(); n = n.Parent() {
		switch parent := n.Parent(); {
		case n.Role() == fact.Test:
			return !givesUp(n)
		case parent.IsOperator("!", "not", "&&", "and"), isFlagTest(parent):
			// A flag is off when it is missing.
			return !givesUp(testAround(parent))
		case n.Role() == fact.Body:
			// `_, ok := read` leaves the read as a statement.
			return n.Traits().SecondResults && isTestedLater(n)
		case parent.Kind() == fact.Choice && parent.Has(fact.Fallback):
			return !stops(parent.Nth(fact.Item, 1))
		case parent.Kind() == fact.Call && handlesAbsence(parent.CallName()):
			return true
		case (parent.Kind() == fact.Var || parent.Kind() == fact.Assign) && !testAround(parent).OK():
			return isTestedLater(parent)
		case parent.Kind() == fact.Var || parent.Kind() == fact.Assign:
		case parent.Kind() == fact.Call && n.Role() == fact.Arg && parent.Arg(0) != n:
			return false
		case !slices.Contains([]fact.Kind{fact.Operation, fact.Cast, fact.Member, fact.Call}, parent.Kind()):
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
	flagValues := []string{"true", "false", "1", "0", "yes", "no", "on", "off"}
	return slices.Contains(flagValues, strings.ToLower(n.Nth(fact.Item, 1).Name()))
}

// lookAhead is how many facts after an assignment a test of its variable may stand.
const lookAhead = 120

// isTestedLater recognises `port := read; if port == "" { port = "80" }`, and Go's `v, ok := read; if ok`.
func isTestedLater(assignment fact.Node) bool {
	test := laterTest(assignment)
	return test.OK() && !givesUp(test)
}

// laterTest returns the first condition after an assignment that mentions its variable.
func laterTest(assignment fact.Node) fact.Node {
	name, file := assignment.Name(), assignment.File()
	if assignment.Kind() == fact.Assign {
		name = assignment.Kid(fact.Target).Name()
	}
	names, line := []string{name}, assignment.At().Line()
	scope := assignment.Enclosing(fact.Func)
	for id := assignment.ID() + 1; id < min(assignment.ID()+lookAhead, file.Len()); id++ {
		switch n := file.Node(id); {
		case scope.OK() && !scope.Contains(n):
			return fact.Node{}
		case n.Kind() == fact.Var && n.At().Line() == line:
			names = append(names, n.Name())
		case n.Role() == fact.Test && n.Mentions(names...):
			return n
		}
	}
	return fact.Node{}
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
	block := test.Parent()
	if block.Kind() != fact.Block || block.Nth(fact.Body, 2).OK() || !testsAbsence(test) {
		return false
	}
	return stops(block.Kid(fact.Body)) || stops(block.Nth(fact.Body, 1))
}

// testsAbsence tells whether a condition holds when a value is missing.
func testsAbsence(test fact.Node) bool {
	left, right := test.Kid(fact.Item), test.Nth(fact.Item, 1)
	switch {
	case test.IsOperator("!", "not", "not in"):
		return true
	case test.IsOperator("==", "===", "is"):
		return isNothing(left) || isNothing(right)
	case test.IsOperator("!=") && left.Name() == "err":
		return right.Kind() == fact.Null
	case test.IsOperator("&&", "and"):
		return testsAbsence(left) && testsAbsence(right)
	case test.IsOperator("||", "or"), test.Has(fact.Fallback):
		return slices.ContainsFunc(slices.Collect(test.Kids(fact.Item)), testsAbsence)
	}
	return test.MentionsPart("empty", "blank", "nil?")
}

func isNothing(n fact.Node) bool {
	text, isText := n.Constant()
	return n.Kind() == fact.Null || isText && text == "" || n.Kind() == fact.Number && n.Name() == "0"
}

// stops tells whether a statement throws, ends the program, or makes an error.
func stops(statement fact.Node) bool {
	if statement.Kind() == fact.Block {
		return false
	}
	for n := range statement.All() {
		callee := strings.ToLower(n.Kid(fact.Callee).Dotted())
		makesError := strings.HasSuffix(callee, "error") || lex.ContainsAny(callee, "errors.new", "errorf")
		throws := resolve.Fails(n) && !n.IsOperator("continue")
		if throws || makesError || lex.ContainsAny(callee, "panic", "fatal", "exit", "abort") {
			return true
		}
	}
	return false
}
