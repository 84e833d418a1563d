package fact

import (
	"iter"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// These methods answer what a search of the source text would, but from facts: comments and layout do not count.

// All yields n and every node below it, in pre-order.
func (n Node) All() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for id := n.ID(); n.OK() && id <= n.last(); id++ {
			if !yield(n.File().Node(id)) {
				return
			}
		}
	}
}

// Names yields the names in n, its own included: identifiers, members, types, keys, operators and constant text.
func (n Node) Names() iter.Seq[string] {
	return func(yield func(string) bool) {
		for inner := range n.All() {
			if name := inner.Name(); name != "" && !yield(name) {
				return
			}
		}
	}
}

// Mentions tells whether one of n's Names is one of the given names.
func (n Node) Mentions(names ...string) bool {
	// Most files mention none, and their text is quicker to search than their nodes.
	if n.Kind() == Root && !lex.ContainsAny(n.File().Source, names...) && !lex.ContainsAny(n.File().extra, names...) {
		return false
	}
	for name := range n.Names() {
		if slices.Contains(names, name) {
			return true
		}
	}
	return false
}

// MentionsPart tells whether one of n's Names contains one of the parts, in any case.
func (n Node) MentionsPart(parts ...string) bool {
	lowered := make([]string, len(parts))
	for i, part := range parts {
		lowered[i] = strings.ToLower(part)
	}
	for name := range n.Names() {
		name = strings.ToLower(name)
		if slices.ContainsFunc(lowered, func(part string) bool { return strings.Contains(name, part) }) {
			return true
		}
	}
	return false
}

// Dotted returns the names of a chain of members and calls, joined by ".": "a.b.c" for a::b(1)->c. Self is "self"
// however it is written. A chain that starts with any other expression starts with ".", and that expression is "".
func (n Node) Dotted() string {
	switch n.Kind() {
	case Name, Type:
		return n.Name()
	case Self:
		return "self"
	case Member:
		return n.Kid(Object).Dotted() + "." + n.Name()
	case Call:
		return n.Kid(Callee).Dotted()
	}
	return ""
}

// SameAs tells whether two nodes are the same expression. String gives a key for a map of expressions.
func (n Node) SameAs(other Node) bool {
	if !n.OK() || !other.OK() || n.Size() != other.Size() {
		return false
	}
	for i := range n.Size() + 1 {
		a, b := n.File().Node(n.ID()+i), other.File().Node(other.ID()+i)
		if a.Kind() != b.Kind() || a.Size() != b.Size() || a.Name() != b.Name() || i > 0 && a.Role() != b.Role() {
			return false
		}
	}
	return true
}

// IsOperator tells whether n is an Operation with one of the names.
func (n Node) IsOperator(names ...string) bool {
	return n.Kind() == Operation && slices.Contains(names, n.Name())
}

// WithoutNot returns a test without the negations around it, and whether they reverse it.
func (n Node) WithoutNot() (test Node, negated bool) {
	for n.IsOperator("!", "not") {
		n, negated = n.Kid(Item), !negated
	}
	return n, negated
}

// ArmBefore returns the arm of an if that an Else block continues.
func (n Node) ArmBefore() Node {
	if !n.Has(Else) {
		return Node{}
	}
	before := n.File().Node(n.ID() - 1)
	for before.OK() && before.Parent() != n.Parent() {
		before = before.Parent()
	}
	if before.Kind() != Block {
		return Node{}
	}
	return before
}
