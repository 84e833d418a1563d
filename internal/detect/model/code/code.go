// Package code picks out the parts of classes and calls that libraries of models give a meaning.
package code

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

func IsTrue(n fact.Node) bool { return n.Kind() == fact.Bool && n.Name() == "true" }

func IsFalse(n fact.Node) bool { return n.Kind() == fact.Bool && n.Name() == "false" }

// Own returns the last definition of a name in a class's own body.
func Own(class fact.Node, name string) fact.Node {
	var last fact.Node
	for n := range class.Kids(fact.Body) {
		if n.Name() == name && (n.Kind() == fact.Var || n.Kind() == fact.Func || n.Kind() == fact.Class) {
			last = n
		}
	}
	return last
}

// Inherited returns the nearest definition of a name among classes.
func Inherited(classes []fact.Node, name string) fact.Node {
	for _, class := range classes {
		if n := Own(class, name); n.OK() {
			return n
		}
	}
	return fact.Node{}
}

// MembersOf returns the Vars and Funcs of classes, less those that a nearer class redefines.
func MembersOf(classes []fact.Node) []fact.Node {
	type key struct {
		kind fact.Kind
		name string
	}
	var members []fact.Node
	seen := map[key]bool{}
	for _, class := range classes {
		for n := range class.Kids(fact.Body) {
			k := (key{n.Kind(), n.Name()})
			if (k.kind == fact.Var || k.kind == fact.Func) && !seen[k] && !n.Has(fact.Synthetic) {
				seen[k] = true
				members = append(members, n)
			}
		}
	}
	return members
}

// Element returns the type that a declared type holds, and whether it holds many: User for Mapped[List[User]].
func Element(declared fact.Node) (inner fact.Node, many bool) {
	for declared.Kid(fact.TypeArg).OK() {
		wrapper := naming.LastWord(declared.Name())
		holdsOne := slices.Contains([]string{"Mapped", "Optional", "Relation", "Promise", "|", "NonAttribute"}, wrapper)
		many = many || !holdsOne
		next := declared.Kid(fact.TypeArg)
		if strings.Contains(wrapper, "Map") && wrapper != "Mapped" {
			next = cmp.Or(declared.Nth(fact.TypeArg, 1), next)
		}
		declared = next
	}
	return declared, many
}

// TypeArgumentOf returns the first type argument that a class, or an ancestor, gives a base whose name fits.
func TypeArgumentOf(e *resolve.Evaluator, class fact.Node, fits func(base string) bool) fact.Node {
	ancestors, _ := e.Ancestors(class)
	var nearest fact.Node
	for _, ancestor := range ancestors {
		for base := range ancestor.Kids(fact.Base) {
			if nearest = cmp.Or(nearest, base.Kid(fact.TypeArg)); fits(naming.LastWord(base.Name())) {
				return nearest
			}
		}
	}
	return fact.Node{}
}

// Innermost returns the call that starts a chain: integer("id") for integer("id").unique().
func Innermost(call fact.Node) fact.Node {
	for call.Receiver().Kind() == fact.Call {
		call = call.Receiver()
	}
	return call
}

// OuterCall returns the call that is made on the result of n, if any.
func OuterCall(n fact.Node) fact.Node {
	if callee := n.Parent(); n.Role() == fact.Object && callee.Kind() == fact.Member && callee.Role() == fact.Callee {
		return callee.Parent()
	}
	return fact.Node{}
}

// ReturnedBy returns the first value that a function itself returns.
func ReturnedBy(function fact.Node) fact.Node {
	for statement := range function.Below(fact.Return) {
		if statement.Enclosing(fact.Func) == function {
			return statement.Kid(fact.Value)
		}
	}
	return fact.Node{}
}

// Imports tells whether a file imports a module whose name holds a text.
func Imports(file *fact.File, part string) bool {
	for n := range file.Root().Kids(fact.Body) {
		if n.Kind() == fact.Import && strings.Contains(n.Kid(fact.Source).Name()+"."+n.Kid(fact.Value).Name(), part) {
			return true
		}
	}
	return false
}

// ImportsAll tells whether a file brings in every name of a module.
func ImportsAll(file *fact.File, module string) bool {
	for n := range file.Root().Kids(fact.Body) {
		if n.Kind() == fact.Import && n.Name() == "*" && n.Kid(fact.Source).Name() == module {
			return true
		}
	}
	return false
}
