package rust

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/braces"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// Expression lowers a value.
func (r *reader) Expression(n syntax.Node) fact.ID {
	switch n.Kind() {
	case "", "attribute_item":
		return 0
	case "identifier", "type_identifier", "primitive_type", "crate", "self", "super", "metavariable":
		return r.name(n)
	case "scoped_identifier", "scoped_type_identifier":
		if !n.Field("path").OK() {
			return r.name(n.Field("name"))
		}
		return r.Flag(r.member(n.Start(), r.Expression(n.Field("path")), n.Field("name")), fact.Static)
	case "field_expression":
		object, field := r.Expression(n.Field("value")), n.Field("field")
		if field.Kind() == "integer_literal" {
			return r.Index(n.Span(), object, r.Expression(field))
		}
		return r.member(n.Start(), object, field)
	case "string_literal", "raw_string_literal", "char_literal":
		content, escapes := content(n)
		return r.Text(n.Span(), r.pieces(content, escapes)...)
	case "integer_literal", "float_literal":
		return r.Token(fact.Number, n)
	case "boolean_literal":
		return r.Token(fact.Bool, n)
	case "generic_type", "generic_type_with_turbofish", "generic_function", "bracketed_type", "qualified_type",
		"try_expression", "await_expression":
		return r.Expression(n.Kid(0))
	case "reference_expression":
		return r.Flag(r.Expression(n.LastKid()), fact.Address)
	case "parenthesized_expression", "async_block", "unsafe_block", "const_block", "try_block",
		"expression_statement":
		return r.Expression(n.LastKid())
	case "unary_expression":
		if n.Find("*").OK() {
			return r.Expression(n.Kid(0))
		}
	case "index_expression":
		return r.Index(n.Span(), r.Expression(n.Kid(0)), r.Expression(n.LastKid()))
	case "array_expression", "tuple_expression":
		return r.Group(fact.List, n.Span(), r.Expressions(n)...)
	}
	return r.compound(n)
}

func (r *reader) compound(n syntax.Node) fact.ID {
	switch n.Kind() {
	case "call_expression":
		callee := n.Field("function")
		call := r.Add(r.Call(n.Span(), r.Expression(callee)), fact.TypeArg, r.typeArgs(callee)...)
		r.Add(call, fact.TypeArg, r.typeArgs(callee.Field("path"))...)
		return r.Add(call, fact.Arg, r.Expressions(n.Field("arguments"))...)
	case "macro_invocation":
		return r.macro(n.Span(), r.Expression(n.Field("macro")), n.LastKid())
	case "token_tree":
		return r.group(n)
	case "struct_expression":
		return r.Flag(r.Call(n.Span(), r.Expression(n.Field("name")), r.Expressions(n.Field("body"))...), fact.New)
	case "field_initializer", "shorthand_field_initializer":
		key := n.Field("field")
		if !key.OK() {
			key = n.LastKid()
		}
		return r.Pair(n.Span(), r.word(key), r.Expression(n.LastKid()))
	case "base_field_initializer":
		return r.Wrap(fact.Spread, n.Span(), r.Expression(n.Kid(0)))
	case "binary_expression":
		if sum := r.Sum(n); sum != 0 {
			return sum
		}
	case "assignment_expression", "compound_assignment_expr":
		operator := "="
		if n.Field("operator").OK() {
			operator = n.Field("operator").Text()
		}
		return r.Store(n.Span(), r.Expression(n.Field("left")), operator, r.Expression(n.Field("right")))
	case "type_cast_expression":
		return r.Cast(n.Span(), r.Expression(n.Field("value")), r.typeOf(n.Field("type")))
	case "closure_expression":
		return r.function(r.Node(fact.Func, n.Span()), n)
	}
	return r.control(n)
}

func (r *reader) control(n syntax.Node) fact.ID {
	switch n.Kind() {
	case "return_expression":
		return r.Wrap(fact.Return, n.Span(), r.Expression(n.Kid(0)))
	case "block":
		statements, last := r.split(n)
		return r.After(n.Span(), statements, r.Expression(last))
	case "if_expression", "match_expression":
		return r.choice(n)
	case "for_expression":
		item := r.bind(n.Field("pattern"), r.ElementOf(r.Expression(n.Field("value"))))
		return r.Loop(n.Span(), 0, append(item, r.Statements(n.Field("body"))...)...)
	case "while_expression", "loop_expression":
		return r.Loop(n.Span(), 0, append(r.condition(n.Field("condition")), r.Statements(n.Field("body"))...)...)
	}
	return r.Keep(n)
}

func (r *reader) name(n syntax.Node) fact.ID {
	switch text := n.Text(); {
	case text == "Self", text == "self" && n.Next().Kind() != "::":
		return r.Node(fact.Self, n.Span())
	case text == "None":
		return r.Node(fact.Null, n.Span())
	}
	span := identifier(n)
	return r.Leaf(fact.Name, span, r.File.Source[span.Start:span.End])
}

func (r *reader) member(start int, object fact.ID, name syntax.Node) fact.ID {
	span := identifier(name)
	return r.Member(fact.Span{Start: start, End: span.End}, object, r.File.Source[span.Start:span.End], span.Start)
}

func (r *reader) word(n syntax.Node) fact.ID {
	span := identifier(n)
	return r.Word(span, r.File.Source[span.Start:span.End])
}

// split lowers the statements of a block, and returns the expression that ends it without a semicolon.
func (r *reader) split(block syntax.Node) (statements []fact.ID, last syntax.Node) {
	last = block.LastKid()
	if last.Kind() == "expression_statement" && !last.Find(";").OK() {
		last = last.Kid(0)
	}
	if kind := last.Kind(); strings.HasSuffix(kind, "_item") || strings.HasSuffix(kind, "_declaration") ||
		strings.HasSuffix(kind, "_statement") || kind == "ERROR" || kind == "macro_definition" {
		last = syntax.Node{}
	}
	for kid := range block.Kids() {
		if kid != last && kid != last.Parent() {
			statements = append(statements, r.Statement(kid)...)
		}
	}
	return statements, last
}

// tail lowers code whose value the function returns.
func (r *reader) tail(n syntax.Node) []fact.ID {
	switch n.Kind() {
	case "block":
		statements, last := r.split(n)
		return append(statements, r.tail(last)...)
	case "async_block", "unsafe_block":
		return r.tail(n.LastKid())
	case "if_expression", "match_expression":
		return r.branches(n, r.tail)
	case "for_expression", "while_expression", "loop_expression":
		return r.Statement(n)
	}
	return braces.One(r.Returning(r.Expression(n)))
}

// condition lowers a test, which may define names: if let Some(x) = y.
func (r *reader) condition(n syntax.Node) []fact.ID {
	switch n.Kind() {
	case "let_chain":
		return lower.Flat(n, r.condition)
	case "let_condition":
		return r.bind(n.Field("pattern"), r.Expression(n.Field("value")))
	}
	return braces.One(r.Expression(n))
}

// arms returns what runs before an if or match, and its arms.
func (r *reader) arms(n syntax.Node) (head []fact.ID, arms []braces.Arm) {
	if n.Kind() == "match_expression" {
		subject, use := r.Temp(r.Expression(n.Field("value")))
		for kid := range n.Field("body").Kids() {
			if kid.Kind() != "match_arm" {
				arms = append(arms, braces.Arm{Span: kid.Span(), Body: kid})
				continue
			}
			pattern := kid.Field("pattern")
			tests := append(r.bind(pattern.Kid(0), use(pattern.Span())), r.condition(pattern.Field("condition"))...)
			arms = append(arms, braces.Arm{Span: kid.Span(), Tests: tests, Body: kid.Field("value"), Flags: fact.Case})
		}
		return braces.One(subject), arms
	}
	var flags fact.Flag
	for ; n.Kind() == "if_expression"; n, flags = n.Field("alternative").LastKid(), fact.Else {
		body, tests := n.Field("consequence"), r.condition(n.Field("condition"))
		span := fact.Span{Start: n.Start(), End: body.End()}
		arms = append(arms, braces.Arm{Span: span, Tests: tests, Body: body, Flags: flags})
	}
	if n.OK() {
		arms = append(arms, braces.Arm{Span: n.Span(), Body: n, Flags: flags})
	}
	return nil, arms
}

func (r *reader) branches(n syntax.Node, body func(syntax.Node) []fact.ID) []fact.ID {
	head, arms := r.arms(n)
	return append(head, r.Branches(arms, body)...)
}

func (r *reader) choice(n syntax.Node) fact.ID {
	head, arms := r.arms(n)
	return r.Choice(n.Span(), head, arms)
}

// content returns the inside of a string or character, and how it is escaped.
func content(n syntax.Node) (fact.Span, lower.Escapes) {
	text := n.Text()
	opening := strings.IndexAny(text, `"'`) + 1
	closing := 1 + strings.Count(text[:opening], "#")
	return braces.Inner(n.Span(), opening, closing), lower.Escapes{Backslash: n.Kind() != "raw_string_literal"}
}

// pieces makes the Literals of string content. A backslash that ends a line takes the next line's indent with it.
func (r *reader) pieces(span fact.Span, escapes lower.Escapes) []fact.ID {
	source := r.File.Source
	if !escapes.Backslash || !lex.ContainsAny(source[span.Start:span.End], "\\\n", "\\\r") {
		return r.Pieces(span, escapes)
	}
	return r.Lines(span, escapes, func(rest string) int {
		if line := strings.TrimRight(source[span.Start:span.End-len(rest)], "\r\n"); strings.HasSuffix(line, `\`) {
			return braces.Indent(rest)
		}
		return 0
	})
}
