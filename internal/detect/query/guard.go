package query

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// The evaluator ignores conditions. But an identifier or a direction cannot be a parameter, so sound code tests it
// against a list of constants first, which makes it a choice among them.

// isChecked tells whether an expression can only be a constant or a number, given the tests on the way to it.
func (r *renderer) isChecked(n fact.Node, depth int) bool {
	if depth <= 0 {
		return false
	}
	switch n.Kind() {
	case fact.Literal, fact.Number, fact.Null:
		return true
	case fact.Choice:
		for item := range n.Kids(fact.Item) {
			if !resolve.Fails(item) && !r.isChecked(item, depth-1) {
				return false
			}
		}
		return true
	case fact.Cast:
		return r.isChecked(n.Kid(fact.Value), depth-1)
	case fact.Call, fact.Index, fact.Member:
		return r.isGuarded(n)
	case fact.Name:
		return r.isGuarded(n) || r.holdsChecked(n, depth)
	}
	return false
}

// canRead tells whether the conditions of a function may be read, and counts the work.
func (r *renderer) canRead(function fact.Node) bool {
	if !function.OK() || function.Size() > maxGuarded || r.proofWork > maxProofWork {
		return false
	}
	r.proofWork += function.Size()
	return true
}

// holdsChecked tells whether all that a local variable was given is checked.
func (r *renderer) holdsChecked(name fact.Node, depth int) bool {
	function := name.Enclosing(fact.Func)
	if !r.canRead(function) {
		return false
	}
	defined := false
	for id := function.ID(); id < name.ID(); id++ {
		switch n := name.File().Node(id); {
		case n.Kind() == fact.Param && n.Name() == name.Name():
			return false
		case n.SameAs(name) && (n.Role() == fact.Arg || n.Role() == fact.Object) && isFilled(n):
			return false
		case assigns(n, name) && !n.Contains(name):
			if value := n.Kid(fact.Value); value.OK() && !r.isChecked(value, depth/2) {
				return false
			}
			defined = defined || n.Kind() == fact.Var && n.Kid(fact.Value).OK()
		}
	}
	return defined
}

// isFilled tells a variable that a call may change: a builder, or one whose address is taken.
func isFilled(name fact.Node) bool {
	return name.Has(fact.Address) || builderOf(name.Enclosing(fact.Call)) == name
}

// assigns tells whether a statement gives an expression a value.
func assigns(n, subject fact.Node) bool {
	if n.Kind() == fact.Var {
		return subject.Kind() == fact.Name && n.Name() == subject.Name()
	}
	return n.Kind() == fact.Assign && n.Kid(fact.Target).SameAs(subject)
}

// isGuarded tells whether a test around an expression, or one before it that leaves, limits it to constants.
func (r *renderer) isGuarded(n fact.Node) bool {
	function := n.Enclosing(fact.Func)
	if !r.canRead(function) {
		return false
	}
	g := guard{r, uncased(n)}
	for inner := n; inner.OK() && (inner.Kind() != fact.Func || inner.Name() == ""); inner = inner.Parent() {
		if since := g.around(inner); since.OK() {
			return !g.isAssigned(since, n)
		}
	}
	return false
}

// uncased steps over a change of case, which keeps a checked word harmless.
func uncased(n fact.Node) fact.Node {
	name := strings.ToLower(n.CallName())
	changesCase := strings.Contains(name, "upper") || strings.Contains(name, "lower")
	if !changesCase && name != "upcase" && name != "downcase" {
		return n
	}
	if n.Arg(0).OK() {
		return n.Arg(0)
	}
	return n.Receiver()
}

// guard looks for tests of one expression.
type guard struct {
	*renderer
	subject fact.Node
}

func (g guard) is(n fact.Node) bool {
	if n.Kind() == fact.Cast {
		n = n.Kid(fact.Value)
	}
	return uncased(n).SameAs(g.subject)
}

// isAssigned tells whether the subject gets another value between two nodes.
func (g guard) isAssigned(since, use fact.Node) bool {
	for id := since.ID() + since.Size() + 1; id < use.ID(); id++ {
		n := use.File().Node(id)
		if !assigns(n, g.subject) || n.Contains(use) {
			continue
		}
		if value := n.Kid(fact.Value); value.Kind() != fact.Literal && !g.is(value) {
			return true
		}
	}
	return false
}

// around returns the latest test or statement, among a node's siblings, from which on the subject is checked.
func (g guard) around(inner fact.Node) (since fact.Node) {
	holder := inner.Parent()
	if inner.Role() == fact.Test {
		return since
	}
	if test := holder.Kid(fact.Test); test.OK() && !holder.Has(fact.Fallback) {
		isElse := holder.Kind() == fact.Choice && holder.Kid(fact.Item) != inner
		if !holder.Nth(fact.Test, 1).OK() && g.checks(test, !isElse) {
			since = test
		}
	}
	// switched is set in the arms of a switch over the subject, and limited after arms that only take constants.
	var switched, limited bool
	for n := range holder.Kids(fact.Body) {
		if n != inner && n.Kind() == fact.Block && !n.Kid(fact.Test).OK() && n.Kid(fact.Body).Kind() == fact.Index {
			// Go's if with a statement before its test.
			n = firstBlock(n)
		}
		test := n.Kid(fact.Test)
		isArm := n.Kind() == fact.Block && !n.Has(fact.Loop)
		takes := isArm && test.OK() && (switched && g.areConstant(n) || g.checks(test, true))
		switch {
		case n == inner && takes:
			return test
		case n == inner:
			return since
		case isArm && (test.OK() && g.checks(test, false) || !test.OK() && limited) && g.rejects(n):
			since = n
		case n.IsOperator("assert") && g.checks(n.Kid(fact.Item), true):
			since = n
		case isAssertion(n.CallName()) && g.checks(n.Arg(0), true):
			since = n
		}
		switched, limited = g.is(n) || switched && isArm && test.OK(), takes
	}
	return since
}

func firstBlock(n fact.Node) fact.Node {
	for block := range n.Below(fact.Block) {
		return block
	}
	return n
}

func isAssertion(function string) bool {
	return slices.Contains([]string{
		"assert", "require", "check", "checkArgument", "isTrue", "ensure", "invariant", "abort_unless",
	}, function)
}

func (g guard) areConstant(arm fact.Node) bool {
	for test := range arm.Kids(fact.Test) {
		if !g.isConstant(test) {
			return false
		}
	}
	return true
}

// rejects tells whether a block leaves, or else replaces the subject with a constant.
func (g guard) rejects(block fact.Node) bool {
	var last fact.Node
	for n := range block.Kids(fact.Body) {
		if last = n; assigns(n, g.subject) && !n.Has(fact.Append) && g.isConstant(n.Kid(fact.Value)) {
			return true
		}
	}
	ends := slices.Contains([]string{"abort", "die", "exit", "Fatal", "Fatalf"}, cmp.Or(last.CallName(), last.Name()))
	return ends || last.Kind() == fact.Return || last.IsOperator("continue") || resolve.Fails(last)
}

// checks tells whether the subject is checked where a test has some outcome.
func (g guard) checks(test fact.Node, outcome bool) bool {
	switch test.Kind() {
	case fact.Call:
		return outcome && g.isLookup(test)
	case fact.Index:
		if !g.is(test) {
			return outcome && g.is(test.Kid(fact.Key)) && g.isList(test.Kid(fact.Object))
		}
	case fact.Name:
		// Go's _, ok := allowed[x].
		lookup := test.Enclosing(fact.Block).Parent().Kid(fact.Body)
		if test.Name() == "ok" && lookup.Kind() == fact.Index {
			return g.checks(lookup, outcome)
		}
	case fact.Choice:
		return test.Has(fact.Fallback) && g.joins(test, outcome, !outcome)
	case fact.Operation:
		return g.operation(test, outcome)
	}
	// What is false is empty.
	return !outcome && g.is(test)
}

func (g guard) operation(test fact.Node, outcome bool) bool {
	left, right := test.Kid(fact.Item), test.Nth(fact.Item, 1)
	switch operator := test.Name(); operator {
	case "!", "not":
		return g.checks(left, !outcome)
	case "&&", "and":
		return g.joins(test, outcome, outcome)
	case "||", "or":
		return g.joins(test, outcome, !outcome)
	case "in", "not in", "!in":
		return outcome == (operator == "in") && g.is(left) && g.isList(right)
	case "==", "===", "is", "!=", "!==", "is not":
		equal := operator[0] == '=' || operator == "is"
		if left.CallName() == "indexOf" && isMinusOne(right) {
			return outcome != equal && g.is(left.Arg(0)) && g.isList(left.Receiver())
		}
		return outcome == equal && (g.is(left) && g.isConstant(right) || g.is(right) && g.isConstant(left))
	}
	return false
}

func isMinusOne(n fact.Node) bool {
	if n.IsOperator("-") && !n.Nth(fact.Item, 1).OK() {
		return n.Kid(fact.Item).Name() == "1"
	}
	return n.Kind() == fact.Number && n.Name() == "-1"
}

// joins reads a conjunction or disjunction. Where all operands have the outcome, one that checks is enough.
func (g guard) joins(test fact.Node, outcome, oneWillDo bool) bool {
	for item := range test.Kids(fact.Item) {
		if g.checks(item, outcome) == oneWillDo {
			return oneWillDo
		}
	}
	return !oneWillDo
}

// isLookup tells a call that is true only for a member of a constant list, or for a number.
func (g guard) isLookup(call fact.Node) bool {
	receiver, first, second := call.Receiver(), call.Arg(0), call.Arg(1)
	switch strings.ToLower(call.CallName()) {
	case "includes", "include?", "contains", "has", "containskey", "contains_key", "key?", "has_key?",
		"hasownproperty", "hasown":
		return g.is(first) && g.isList(receiver) || g.is(second) && g.isList(first)
	case "in_array", "array_key_exists":
		return g.is(first) && g.isList(second)
	case "in?":
		return g.is(receiver) && g.isList(first)
	case "isset":
		return first.Kind() == fact.Index && g.checks(first, true)
	case "equals", "equalsignorecase":
		return g.is(receiver) && g.isConstant(first) || g.is(first) && g.isConstant(receiver)
	case "isdigit", "isdecimal", "isnumeric", "is_numeric", "is_int", "ctype_digit", "isinteger":
		return g.is(receiver) || g.is(first)
	}
	return false
}

func (g guard) isConstant(n fact.Node) bool {
	kind := g.Eval(n).Kind
	return kind == resolve.Literal || kind == resolve.Number || kind == resolve.Null
}

// isList tells a collection whose elements, or keys, are all constants.
func (g guard) isList(n fact.Node) bool {
	v := g.Eval(n)
	members := g.Elements(v)
	switch made := v.Node; {
	case v.Kind == resolve.Map:
		members = nil
		for _, entry := range g.Entries(v) {
			members = append(members, entry.Key)
		}
	case v.Kind == resolve.List && len(members) > 0 && members[0].Kind == resolve.Literal:
	case v.Kind == resolve.External && made.Kind() == fact.Call && isCollection(made.CallName()):
		members = nil
		for arg := range made.Args() {
			members = append(members, g.Elements(g.Eval(arg))...)
		}
	default:
		return v.Kind != resolve.Literal && v.Mark == resolve.Unmarked && isConstantByName(n)
	}
	isFree := func(member *resolve.Value) bool { return member.Kind != resolve.Literal }
	return len(members) > 0 && !slices.ContainsFunc(members, isFree)
}

func isCollection(maker string) bool {
	return slices.Contains([]string{"Set", "HashSet", "setOf", "listOf", "arrayOf", "of"}, maker)
}
