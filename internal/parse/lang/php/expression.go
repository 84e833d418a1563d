package php

import (
	"slices"
	"strconv"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

func (r reader) expression(n syntax.Node) fact.ID {
	switch n.Kind() {
	case "", "variadic_placeholder":
		return 0
	case "variable_name", "name", "relative_scope":
		return r.name(n)
	case "qualified_name":
		return r.qualified(n)
	case "null":
		return r.Node(fact.Null, n.Span())
	case "boolean":
		return r.Leaf(fact.Bool, n.Span(), strings.ToLower(n.Text()))
	case "integer", "float":
		return r.Token(fact.Number, n)
	case "string", "encapsed_string", "heredoc", "nowdoc":
		return r.text(n)
	case "shell_command_expression":
		return r.Call(n.Span(), r.Leaf(fact.Name, n.Span(), "shell_exec"), r.text(n))
	case "parenthesized_expression", "error_suppression_expression", "by_ref", "clone_expression":
		return r.single(n, lower.Each(n, r.expression))
	case "member_access_expression", "nullsafe_member_access_expression", "scoped_property_access_expression",
		"class_constant_access_expression":
		return r.access(n.Span(), n, n.LastKid())
	case "member_call_expression", "nullsafe_member_call_expression", "scoped_call_expression":
		name := n.Field("name")
		callee := r.access(fact.Span{Start: n.Start(), End: name.End()}, n, name)
		return r.Call(n.Span(), callee, r.arguments(n.Field("arguments"))...)
	case "function_call_expression":
		return r.call(n)
	case "object_creation_expression":
		return r.construct(n)
	case "subscript_expression":
		return r.Index(n.Span(), r.expression(n.Kid(0)), r.expression(n.Kid(1)))
	case "array_creation_expression":
		return r.array(n)
	case "variadic_unpacking":
		return r.Wrap(fact.Spread, n.Span(), r.expression(n.Kid(0)))
	case "anonymous_function_creation_expression", "arrow_function":
		return r.function(n)
	case "assignment_expression", "reference_assignment_expression":
		return r.single(n, r.statement(n))
	case "augmented_assignment_expression":
		return r.augmented(n)
	case "binary_expression":
		return r.binary(n)
	case "unary_op_expression":
		return r.Operator(n.Span(), n.Text()[:min(1, len(n.Text()))], lower.Each(n, r.expression)...)
	case "throw_expression":
		return r.Operator(n.Span(), "throw", lower.Each(n, r.expression)...)
	case "conditional_expression":
		return r.conditional(n)
	case "match_expression":
		return r.match(n)
	case "cast_expression":
		id := r.Add(r.Node(fact.Cast, n.Span()), fact.Declared, r.typeOf(n.Field("type")))
		return r.Add(id, fact.Value, r.expression(n.Field("value")))
	case "require_expression", "require_once_expression", "include_expression", "include_once_expression":
		return r.keywordCall(n, strings.TrimSuffix(n.Kind(), "_expression"))
	case "ERROR":
		return r.Group(fact.Operation, n.Span(), r.statement(n)...)
	}
	return r.Group(fact.Operation, n.Span(), lower.Flat(n, r.statement)...)
}

func (r reader) single(n syntax.Node, ids []fact.ID) fact.ID {
	if len(ids) == 1 {
		return ids[0]
	}
	return r.Group(fact.Operation, n.Span(), ids...)
}

func (r reader) name(n syntax.Node) fact.ID {
	switch n.Text() {
	case "$this", "self", "static":
		return r.Node(fact.Self, n.Span())
	case "parent":
		return r.Leaf(fact.Self, n.Span(), "super")
	}
	return r.Token(fact.Name, n)
}

func (r reader) qualified(n syntax.Node) fact.ID {
	var id fact.ID
	for _, part := range append(slices.Collect(n.Kid(0).Kid(0).Kids()), n.LastKid()) {
		if id == 0 {
			id = r.Token(fact.Name, part)
		} else {
			id = r.Member(fact.Span{Start: n.Start(), End: part.End()}, id, part.Text(), part.Start())
		}
	}
	return id
}

// access lowers a->b, A::b and A::$b. Where the name is computed, as in $a->$b, it is an Index.
func (r reader) access(span fact.Span, n, name syntax.Node) fact.ID {
	object, static := r.expression(n.Kid(0)), n.Find("::").OK()
	if n.Kind() == "scoped_property_access_expression" && name.Kind() == "variable_name" {
		name = name.Kid(0)
	}
	switch {
	case name.Kind() != "name" || name.Kid(0).OK():
		return r.Index(span, object, r.expression(name))
	case !static:
		return r.Member(span, object, name.Text(), name.Start())
	case name.Text() == "class":
		return object
	}
	return r.Flag(r.Member(span, object, name.Text(), name.Start()), fact.Static)
}

func (r reader) call(n syntax.Node) fact.ID {
	callee, arguments := r.expression(n.Field("function")), r.arguments(n.Field("arguments"))
	if r.NameOf(callee) == "define" && len(arguments) == 2 && r.KindOf(arguments[0]) == fact.Literal {
		id := r.Named(fact.Var, n.Span(), r.NameOf(arguments[0]), r.SpanOf(arguments[0]).Start+1)
		return r.Flag(r.Add(id, fact.Value, arguments[1]), fact.Const)
	}
	return r.Call(n.Span(), callee, arguments...)
}

// keywordCall lowers a keyword that acts as a function.
func (r reader) keywordCall(n syntax.Node, keyword string) fact.ID {
	callee := r.Leaf(fact.Name, fact.Span{Start: n.Start(), End: n.Start() + len(keyword)}, keyword)
	return r.Call(n.Span(), callee, lower.Each(n, r.expression)...)
}

func (r reader) arguments(list syntax.Node) []fact.ID {
	return lower.Each(list, func(n syntax.Node) fact.ID {
		if n.Kind() != "argument" {
			return r.expression(n)
		}
		value := r.expression(n.LastKid())
		if name := n.Field("name"); name.OK() {
			return r.Pair(n.Span(), r.Word(name.Span(), name.Text()), value)
		}
		return value
	})
}

// construct lowers new. An anonymous class is the last argument, and what it extends is the callee.
func (r reader) construct(n syntax.Node) fact.ID {
	class, anonymous := n.Kid(0), n.Find("declaration_list").OK()
	if anonymous {
		class = n.Find("base_clause").Kid(0)
	}
	id := r.Call(n.Span(), r.expression(class), r.arguments(n.Find("arguments"))...)
	if anonymous {
		r.Add(id, fact.Arg, r.class(n))
	}
	return r.Flag(id, fact.New)
}

// array is a Map if any element has a key. The others then take the numbers that PHP gives them.
func (r reader) array(n syntax.Node) fact.ID {
	kind := fact.List
	items := lower.Each(n, func(element syntax.Node) fact.ID {
		if !element.Find("=>").OK() {
			return r.single(element, lower.Each(element, r.expression))
		}
		kind = fact.Map
		return r.Pair(element.Span(), r.expression(element.Kid(0)), r.expression(element.LastKid()))
	})
	position := 0
	for i, item := range items {
		if kind == fact.Map && r.KindOf(item) != fact.Pair && r.KindOf(item) != fact.Spread {
			items[i] = r.Pair(r.SpanOf(item), r.number(r.SpanOf(item), position), item)
			position++
		}
	}
	return r.Group(kind, n.Span(), items...)
}

func (r reader) number(at fact.Span, value int) fact.ID {
	return r.Flag(r.Leaf(fact.Number, fact.Span{Start: at.Start, End: at.Start}, strconv.Itoa(value)), fact.Synthetic)
}

func (r reader) binary(n syntax.Node) fact.ID {
	operator := n.Field("operator").Text()
	switch operator {
	case ".":
		return r.Group(fact.Text, n.Span(), r.operands(n, operator)...)
	case "??":
		return r.Flag(r.Group(fact.Choice, n.Span(), r.operands(n, operator)...), fact.Fallback)
	}
	return r.Operator(n.Span(), operator, lower.Each(n, r.expression)...)
}

// operands flattens a run of one operator.
func (r reader) operands(n syntax.Node, operator string) []fact.ID {
	if n.Kind() != "binary_expression" || n.Field("operator").Text() != operator {
		return []fact.ID{r.expression(n)}
	}
	return append(r.operands(n.Field("left"), operator), r.operands(n.Field("right"), operator)...)
}

func (r reader) conditional(n syntax.Node) fact.ID {
	id, condition := r.Node(fact.Choice, n.Span()), r.expression(n.Field("condition"))
	if body := n.Field("body"); body.OK() {
		r.Add(r.Add(id, fact.Test, condition), fact.Item, r.expression(body))
	} else {
		r.Add(r.Flag(id, fact.Fallback), fact.Item, condition)
	}
	return r.Add(id, fact.Item, r.expression(n.Field("alternative")))
}

func (r reader) match(n syntax.Node) fact.ID {
	id := r.Add(r.Node(fact.Choice, n.Span()), fact.Test, r.expression(n.Field("condition")))
	for arm := range n.Field("body").Kids() {
		r.Add(id, fact.Test, lower.Each(arm.Field("conditional_expressions"), r.expression)...)
		r.Add(id, fact.Item, r.expression(arm.Field("return_expression")))
	}
	return id
}
