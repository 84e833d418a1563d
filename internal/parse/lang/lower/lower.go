// Package lower holds what the language front ends share on the way from a syntax tree to facts.
package lower

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

// Base is embedded by each tree-sitter front end.
type Base struct {
	*fact.Builder
	File *fact.File
	Tree *syntax.Tree
}

// Parse parses a file's Source and records its comments.
func Parse(file *fact.File, grammar *syntax.Grammar) (Base, error) {
	return ParseText(file, grammar, file.Source)
}

// ParseText parses a stand-in for the file's Source that keeps every offset: a Vue file with all but its script
// blanked, or code with the syntax that the grammar predates smoothed over.
func ParseText(file *fact.File, grammar *syntax.Grammar, text string) (Base, error) {
	tree, err := grammar.Parse(text)
	if err != nil {
		return Base{}, err
	}
	b := Base{Builder: fact.NewBuilder(file), File: file, Tree: tree}
	file.Partial = tree.HasError
	for n := range tree.All() {
		if n.IsComment() && !n.Parent().IsComment() {
			b.Comment(n.Span())
		}
	}
	return b, nil
}

// Finish is the Builder's, and ends the use of the syntax tree too.
func (b Base) Finish(body ...fact.ID) error {
	b.Tree.Release()
	return b.Builder.Finish(body...)
}

// Token makes a node named by the text of n.
func (b Base) Token(kind fact.Kind, n syntax.Node) fact.ID {
	if !n.OK() {
		return 0
	}
	return b.Leaf(kind, n.Span(), n.Text())
}

// Define makes a node that spans whole, named by the text of name.
func (b Base) Define(kind fact.Kind, whole, name syntax.Node) fact.ID {
	if !name.OK() {
		return b.Node(kind, whole.Span())
	}
	return b.Named(kind, whole.Span(), name.Text(), name.Start())
}

// Wrap makes a Return, Spread or Cast of a value.
func (b Base) Wrap(kind fact.Kind, span fact.Span, value fact.ID) fact.ID {
	return b.Add(b.Node(kind, span), fact.Value, value)
}

// ElementOf makes the value of a loop variable.
func (b Base) ElementOf(collection fact.ID) fact.ID {
	return b.Add(b.Node(fact.Element, b.SpanOf(collection)), fact.Object, collection)
}

// Operator makes the Operation for an operator that has no node of its own.
func (b Base) Operator(span fact.Span, operator string, operands ...fact.ID) fact.ID {
	return b.Add(b.Leaf(fact.Operation, span, operator), fact.Item, operands...)
}

// Each lowers the named children of n.
func Each(n syntax.Node, lower func(syntax.Node) fact.ID) []fact.ID {
	var ids []fact.ID
	for kid := range n.Kids() {
		if id := lower(kid); id != 0 {
			ids = append(ids, id)
		}
	}
	return ids
}

// Flat lowers the named children of n, each to any number of statements.
func Flat(n syntax.Node, lower func(syntax.Node) []fact.ID) []fact.ID {
	var ids []fact.ID
	for kid := range n.Kids() {
		ids = append(ids, lower(kid)...)
	}
	return ids
}
