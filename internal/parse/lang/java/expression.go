package java

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/braces"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

var escapes = lower.Escapes{Backslash: true}

// Expression lowers a value.
func (r *reader) Expression(n syntax.Node) fact.ID {
	switch n.Kind() {
	case "":
		return 0
	case "identifier":
		return r.Token(fact.Name, n)
	case "type_identifier", "scoped_type_identifier", "scoped_identifier", "generic_type":
		return r.Chain(parts(n))
	case "this":
		return r.Node(fact.Self, n.Span())
	case "super":
		return r.Token(fact.Self, n)
	case "string_literal", "character_literal":
		return r.text(n)
	case "decimal_integer_literal", "hex_integer_literal", "octal_integer_literal", "binary_integer_literal",
		"decimal_floating_point_literal", "hex_floating_point_literal":
		return r.Token(fact.Number, n)
	case "true", "false":
		return r.Token(fact.Bool, n)
	case "null_literal":
		return r.Node(fact.Null, n.Span())
	case "parenthesized_expression", "class_literal", "expression_statement":
		if n.Find("ERROR").OK() {
			return r.Keep(n)
		}
		return r.Expression(n.Kid(0))
	case "field_access":
		return r.member(n, n.Field("object"), n.Field("field"))
	case "method_reference":
		return r.Flag(r.member(n, n.Kid(0), n.Find("::").Next()), fact.Static)
	case "array_access":
		return r.Index(n.Span(), r.Expression(n.Field("array")), r.Expression(n.Field("index")))
	case "array_initializer", "element_value_array_initializer":
		return r.Group(fact.List, n.Span(), r.Expressions(n)...)
	}
	return r.compound(n)
}

func (r *reader) compound(n syntax.Node) fact.ID {
	switch n.Kind() {
	case "method_invocation":
		callee := r.member(n, n.Field("object"), n.Field("name"))
		call := r.Add(r.Call(n.Span(), callee), fact.TypeArg, r.typeArgs(n)...)
		return r.Add(call, fact.Arg, r.Expressions(n.Field("arguments"))...)
	case "annotation", "marker_annotation":
		return r.Call(n.Span(), r.Chain(parts(n.Field("name"))), r.Expressions(n.Field("arguments"))...)
	case "element_value_pair":
		return r.Pair(n.Span(), r.Word(n.Field("key").Span(), n.Field("key").Text()), r.Expression(n.Field("value")))
	case "explicit_constructor_invocation":
		return r.Call(n.Span(), r.Expression(n.Field("constructor")), r.Expressions(n.Field("arguments"))...)
	case "object_creation_expression":
		class := n.Field("type")
		args := append(r.Expressions(n.Field("arguments")), r.anonymous(n.Find("class_body"), class)...)
		return r.Construct(n.Span(), parts(class), r.typeArgs(class), args)
	case "array_creation_expression":
		if n.Field("value").OK() {
			return r.Expression(n.Field("value"))
		}
	case "binary_expression":
		if sum := r.Sum(n); sum != 0 {
			return sum
		}
	case "assignment_expression":
		target, value := r.Expression(n.Field("left")), r.Expression(n.Field("right"))
		return r.Store(n.Span(), target, n.Field("operator").Text(), value)
	case "ternary_expression":
		return r.Ternary(n)
	case "cast_expression":
		return r.Cast(n.Span(), r.Expression(n.Field("value")), r.typeOf(n.Field("type")))
	case "instanceof_expression":
		if name := n.Field("name"); name.OK() {
			tested := r.Variable(fact.Var, n, name, r.typeOf(n.Field("right")), r.Expression(n.Field("left")))
			return r.Operator(n.Span(), "instanceof", tested)
		}
	case "lambda_expression":
		return r.lambda(n)
	case "switch_expression":
		return r.choice(n)
	}
	return r.Keep(n)
}

func (r *reader) member(whole, object, name syntax.Node) fact.ID {
	if !object.OK() {
		return r.Token(fact.Name, name)
	}
	if name.Kind() == "this" {
		return r.Node(fact.Self, whole.Span())
	}
	return r.Member(fact.Span{Start: whole.Start(), End: name.End()}, r.Expression(object), name.Text(), name.Start())
}

func (r *reader) lambda(n syntax.Node) fact.ID {
	function, list, body := r.Node(fact.Func, n.Span()), n.Field("parameters"), n.Field("body")
	r.Add(r.Add(function, fact.Parameter, r.parameter(fact.Param, list)), fact.Parameter, r.parameters(list)...)
	if body.Kind() == "block" {
		return r.Add(function, fact.Body, r.Statements(body)...)
	}
	return r.Add(function, fact.Body, r.Returning(r.Expression(body)))
}

// choice lowers a switch that gives a value.
func (r *reader) choice(n syntax.Node) fact.ID {
	choice := r.Add(r.Node(fact.Choice, n.Span()), fact.Test, r.Expression(n.Field("condition")))
	for arm := range n.Field("body").Kids() {
		var statements []syntax.Node
		for kid := range arm.Kids() {
			switch kid.Kind() {
			case "switch_label":
				r.Add(choice, fact.Test, r.Statements(kid)...)
			case "block":
				for statement := range kid.Kids() {
					statements = append(statements, statement)
				}
			default:
				statements = append(statements, kid)
			}
		}
		var before []fact.ID
		var value fact.ID
		for i, statement := range statements {
			hasValue := statement.Kind() == "yield_statement" || statement.Kind() == "expression_statement"
			if i == len(statements)-1 && hasValue {
				value = r.Expression(statement.Kid(0))
			} else {
				before = append(before, r.Statement(statement)...)
			}
		}
		r.Add(choice, fact.Item, r.After(arm.Span(), before, value))
	}
	return choice
}

func (r *reader) text(n syntax.Node) fact.ID {
	opening, content, isBlock := strings.Cut(n.Text(), "\n")
	if !isBlock || !strings.HasPrefix(opening, `"""`) {
		return r.Quoted(n.Span(), 1, 1, escapes)
	}
	// A text block loses the indent that its lines share, the line of the closing quotes included.
	shared := len(content)
	for line := range strings.Lines(content) {
		if strings.TrimSpace(line) != "" {
			shared = min(shared, braces.Indent(line))
		}
	}
	margin := func(rest string) int { return min(braces.Indent(rest), shared) }
	return r.Text(n.Span(), r.Lines(braces.Inner(n.Span(), len(opening)+1+margin(content), 3), escapes, margin)...)
}
