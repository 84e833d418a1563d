package braces

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

// Arm is one branch of an if, match, when or try, in a language where these may stand for a value.
type Arm struct {
	Span fact.Span
	// Tests holds the conditions, and the Vars that a pattern defines.
	Tests []fact.ID
	Body  syntax.Node
	// Flags says which sort of arm it is: Else, Case or Catch.
	Flags fact.Flag
}

// test adds an arm's conditions to a node, and returns its Vars.
func (r Reader) test(parent fact.ID, arm Arm) (definitions []fact.ID) {
	for _, id := range arm.Tests {
		if r.KindOf(id) == fact.Var || len(definitions) > 0 {
			definitions = append(definitions, id)
		} else {
			r.Add(parent, fact.Test, id)
		}
	}
	return definitions
}

// Branches makes a Block of each arm.
func (r Reader) Branches(arms []Arm, body func(syntax.Node) []fact.ID) []fact.ID {
	blocks := make([]fact.ID, len(arms))
	for i, arm := range arms {
		block := r.Flag(r.Node(fact.Block, arm.Span), arm.Flags)
		blocks[i] = r.Add(r.Add(block, fact.Body, r.test(block, arm)...), fact.Body, body(arm.Body)...)
	}
	return blocks
}

// Choice makes the value of arms, after the statements of head. An arm that returns gives no value.
func (r Reader) Choice(span fact.Span, head []fact.ID, arms []Arm) fact.ID {
	choice := r.Add(r.Node(fact.Choice, span), fact.Body, head...)
	for _, arm := range arms {
		definitions := r.test(choice, arm)
		if value := r.Expression(arm.Body); r.KindOf(value) == fact.Return {
			r.Add(choice, fact.Body, r.Block(arm.Span, 0, append(definitions, value)...))
		} else {
			r.Add(choice, fact.Item, r.After(arm.Span, definitions, value))
		}
	}
	return choice
}
