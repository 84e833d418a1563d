package python

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

func (r *reader) expression(n syntax.Node) fact.ID {
	span := n.Span()
	switch n.Kind() {
	case "", "line_continuation":
		return 0
	case "identifier":
		if n.Text() == r.scope.receiver {
			return r.Token(fact.Self, n)
		}
		return r.Token(fact.Name, n)
	case "attribute":
		name := n.Field("attribute")
		return r.Member(span, r.expression(n.Field("object")), name.Text(), name.Start())
	case "dotted_name":
		return r.dotted(n)
	case "subscript":
		return r.subscript(n)
	case "call":
		return r.call(n)
	case "string", "concatenated_string":
		return r.Text(span, r.pieces(n)...)
	case "integer", "float":
		return r.Token(fact.Number, n)
	case "true", "false":
		return r.Leaf(fact.Bool, span, n.Kind())
	case "none":
		return r.Node(fact.Null, span)
	case "list", "tuple", "set", "expression_list":
		return r.Group(fact.List, span, lower.Each(n, r.expression)...)
	case "dictionary":
		return r.Group(fact.Map, span, lower.Each(n, r.expression)...)
	case "pair":
		return r.Pair(span, r.expression(n.Field("key")), r.expression(n.Field("value")))
	case "keyword_argument":
		name := n.Field("name")
		return r.Pair(span, r.Word(name.Span(), name.Text()), r.expression(n.Field("value")))
	case "list_splat":
		return r.Wrap(fact.Spread, span, r.expression(n.Kid(0)))
	case "dictionary_splat":
		return r.Flag(r.Wrap(fact.Spread, span, r.expression(n.Kid(0))), fact.Keys)
	case "list_comprehension", "set_comprehension", "generator_expression":
		return r.comprehension(n)
	case "dictionary_comprehension":
		return r.Group(fact.Map, span, r.Wrap(fact.Spread, span, r.comprehension(n)))
	case "lambda":
		return r.lambda(n)
	}
	return r.compound(n)
}

// compound lowers the expressions that are made of an operator and its operands.
func (r *reader) compound(n syntax.Node) fact.ID {
	span := n.Span()
	switch n.Kind() {
	case "parenthesized_expression", "await", "type", "case_pattern", "if_clause":
		if !n.Kid(1).OK() {
			return r.expression(n.Kid(0))
		}
	case "conditional_expression":
		choice := r.Add(r.Node(fact.Choice, span), fact.Test, r.expression(n.Kid(1)))
		return r.Add(choice, fact.Item, r.expression(n.Kid(0)), r.expression(n.Kid(2)))
	case "binary_operator", "boolean_operator":
		switch operator := n.Field("operator").Text(); operator {
		case "+":
			return r.Flag(r.Group(fact.Text, span, lower.Run(n, operator, r.expression)...), fact.Plus)
		case "or":
			return r.Flag(r.Group(fact.Choice, span, lower.Run(n, operator, r.expression)...), fact.Fallback)
		}
	case "ellipsis":
		return r.Operator(span, "...")
	case "named_expression":
		return r.Add(r.Define(fact.Var, n, n.Field("name")), fact.Value, r.expression(n.Field("value")))
	case "augmented_assignment":
		return r.augmented(n)
	case "ERROR", "block":
		return r.Group(fact.Operation, span, r.statements(n)...)
	}
	return r.Operator(span, lower.FirstToken(n), lower.Each(n, r.expression)...)
}

func (r *reader) dotted(n syntax.Node) fact.ID {
	id := r.expression(n.Kid(0))
	for part := range n.Kids() {
		if part.Start() > n.Start() {
			id = r.Member(fact.Span{Start: n.Start(), End: part.End()}, id, part.Text(), part.Start())
		}
	}
	return id
}

func (r *reader) subscript(n syntax.Node) fact.ID {
	ids := lower.Each(n, r.expression)
	if len(ids) < 2 {
		return r.Group(fact.Operation, n.Span(), ids...)
	}
	key := ids[1]
	if len(ids) > 2 {
		key = r.Group(fact.List, fact.Span{Start: n.Kid(1).Start(), End: n.LastKid().End()}, ids[1:]...)
	}
	return r.Index(n.Span(), ids[0], key)
}

func (r *reader) call(n syntax.Node) fact.ID {
	function, arguments := n.Field("function"), n.Field("arguments")
	switch {
	case function.Text() == "super":
		return r.Leaf(fact.Self, n.Span(), "super")
	case function.Kind() == "list_splat":
		// The grammar reads [*f(x)] as a call of *f.
		call := r.Call(n.Span(), r.expression(function.Kid(0)), lower.Each(arguments, r.expression)...)
		return r.Wrap(fact.Spread, n.Span(), call)
	case arguments.Kind() == "generator_expression":
		return r.Call(n.Span(), r.expression(function), r.expression(arguments))
	}
	return r.Call(n.Span(), r.expression(function), lower.Each(arguments, r.expression)...)
}

func (r *reader) comprehension(n syntax.Node) fact.ID {
	id := r.Flag(r.Node(fact.List, n.Span()), fact.Loop)
	for clause := range n.Kids() {
		switch {
		case clause.Kind() == "for_in_clause":
			r.Add(id, fact.Body, r.bind(clause.Field("left"), r.ElementOf(r.expression(clause.Field("right"))))...)
		case clause.FieldName() != "body":
			r.Add(id, fact.Test, r.expression(clause))
		}
	}
	return r.Add(id, fact.Item, r.expression(n.Field("body")))
}

// pieces returns the Literals and holes of a string, or of adjacent strings.
func (r *reader) pieces(n syntax.Node) []fact.ID {
	switch n.Kind() {
	case "concatenated_string":
		return lower.Flat(n, r.pieces)
	case "string":
	default:
		return []fact.ID{r.expression(n)}
	}
	opening := n.Find("string_start")
	escapes := lower.Escapes{Backslash: !strings.ContainsAny(opening.Text(), "rR")}
	if strings.ContainsAny(opening.Text(), "fF") {
		escapes.Doubled = "{}"
	}
	var pieces []fact.ID
	at := opening.End()
	for kid := range n.Children() {
		if kid.Kind() == "interpolation" || kid.Kind() == "string_end" {
			pieces = append(pieces, r.Pieces(fact.Span{Start: at, End: kid.Start()}, escapes)...)
			pieces = append(pieces, r.expression(kid.Kid(0)))
			at = kid.End()
		}
	}
	return pieces
}
