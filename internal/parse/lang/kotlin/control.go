package kotlin

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/braces"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func (r *reader) control(n syntax.Node) fact.ID {
	switch n.Kind() {
	case "jump_expression":
		if n.Find("return", "return@").OK() {
			return r.Wrap(fact.Return, n.Span(), r.Expression(operand(n)))
		}
	case "statements", "control_structure_body":
		statements, last := r.split(n)
		return r.After(n.Span(), statements, r.Expression(last))
	case "if_expression", "when_expression", "try_expression":
		head, arms := r.arms(n)
		return r.Choice(n.Span(), head, arms)
	case "for_statement":
		element := r.ElementOf(r.Expression(after(n, "in")))
		item := r.bind(n.Find("variable_declaration", "multi_variable_declaration"), element)
		return r.Loop(n.Span(), 0, append(item, r.Statement(n.Find("control_structure_body"))...)...)
	case "while_statement", "do_while_statement":
		return r.Loop(n.Span(), 0, r.Statements(n)...)
	}
	return r.Keep(n)
}

// split lowers the statements of a block, and returns the expression that ends it.
func (r *reader) split(block syntax.Node) (statements []fact.ID, last syntax.Node) {
	last = operand(block)
	if lex.EndsWith(last.Kind(), "_declaration", "_statement", "ERROR") {
		last = syntax.Node{}
	}
	for kid := range block.Kids() {
		if kid != last {
			statements = append(statements, r.Statement(kid)...)
		}
	}
	return statements, last
}

// tail lowers code whose value the function returns.
func (r *reader) tail(n syntax.Node) []fact.ID {
	switch n.Kind() {
	case "statements", "control_structure_body":
		statements, last := r.split(n)
		return append(statements, r.tail(last)...)
	case "if_expression", "when_expression", "try_expression":
		return r.branches(n, r.tail)
	case "ERROR":
		return r.Statement(n)
	}
	return braces.One(r.Returning(r.Expression(n)))
}

func (r *reader) branches(n syntax.Node, body func(syntax.Node) []fact.ID) []fact.ID {
	head, arms := r.arms(n)
	return append(head, r.Branches(arms, body)...)
}

// arms returns what runs in any case, and the arms of an if, when or try.
func (r *reader) arms(n syntax.Node) (head []fact.ID, arms []braces.Arm) {
	var tests []fact.ID
	for kid := range n.Kids() {
		arm := braces.Arm{Span: kid.Span()}
		switch kid.Kind() {
		case "when_subject":
			if name := kid.Find("variable_declaration"); name.OK() {
				head = append(head, r.bind(name, r.Expression(operand(kid)))...)
			} else {
				head = append(head, r.Statements(kid)...)
			}
			continue
		case "control_structure_body", "statements":
			if arm.Body = kid; len(tests) > 0 {
				arm.Span.Start = n.Start()
			}
			arm.Tests, tests = tests, nil
			if n.Kind() == "if_expression" && len(arms) > 0 {
				arm.Flags = fact.Else
			}
		case "when_entry":
			arm.Body, arm.Flags = kid.Find("control_structure_body"), fact.Case
			for condition := range kid.Kids() {
				if condition != arm.Body {
					arm.Tests = append(arm.Tests, braces.One(r.Expression(condition))...)
				}
			}
		case "catch_block":
			caught := kid.Find("simple_identifier")
			arm.Tests = braces.One(r.Variable(fact.Var, caught, caught, r.typeOf(after(kid, ":")), 0))
			arm.Body, arm.Flags = kid.Find("statements"), fact.Catch
		case "finally_block":
			// It gives no value, so it is kept as the test of an empty arm.
			arm.Tests = r.Statements(kid)
		default:
			tests = append(tests, r.Statement(kid)...)
			continue
		}
		arms = append(arms, arm)
	}
	return append(head, tests...), arms
}
