package ruby

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

func (r *reader) expressions(nodes []syntax.Node) []fact.ID {
	ids := make([]fact.ID, len(nodes))
	for i, n := range nodes {
		ids[i] = r.expression(n)
	}
	return ids
}

func (r *reader) children(n syntax.Node) []fact.ID { return r.expressions(statements(n)) }

// values lowers what return is given: several make a list.
func (r *reader) values(list syntax.Node) fact.ID {
	ids := r.children(list)
	switch {
	case len(ids) == 0:
		return 0
	case r.KindOf(ids[0]) == fact.Pair:
		return r.Group(fact.Map, r.span(list), ids...)
	case len(ids) == 1:
		return ids[0]
	}
	return r.Group(fact.List, r.span(list), ids...)
}

func (r *reader) expression(n syntax.Node) fact.ID {
	switch n.Kind() {
	case "":
		return 0
	case "identifier":
		return r.word(n)
	case "constant", "global_variable", "instance_variable", "class_variable":
		return r.variable(n)
	case "self":
		return r.Node(fact.Self, n.Span())
	case "nil":
		return r.Node(fact.Null, n.Span())
	case "true", "false":
		return r.Leaf(fact.Bool, n.Span(), n.Kind())
	case "integer", "float", "rational", "complex":
		return r.Token(fact.Number, n)
	case "scope_resolution":
		return r.scoped(n)
	case "call":
		return r.call(n)
	case "super":
		return r.Call(n.Span(), r.super(n))
	case "yield":
		return r.Call(r.span(n), r.Leaf(fact.Name, n.Span(), "yield"), r.children(n.Find("argument_list"))...)
	case "element_reference":
		return r.element(n)
	case "array", "right_assignment_list", "string_array", "symbol_array":
		return r.Group(fact.List, r.span(n), r.items(n)...)
	case "hash":
		return r.Group(fact.Map, r.span(n), r.children(n)...)
	case "pair":
		return r.pair(n)
	case "splat_argument":
		return r.Wrap(fact.Spread, r.span(n), r.expression(n.Kid(0)))
	case "hash_splat_argument":
		return r.Flag(r.Wrap(fact.Spread, r.span(n), r.expression(n.Kid(0))), fact.Keys)
	case "block_argument":
		return r.blockArgument(n)
	case "block", "do_block":
		return r.closure(n, n.Field("parameters"), n.Field("body"))
	case "lambda":
		return r.closure(n, n.Field("parameters"), n.Field("body").Field("body"))
	case "binary":
		return r.binary(n)
	case "unary":
		return r.unary(n)
	case "conditional", "if", "unless", "if_modifier", "unless_modifier", "case", "case_match":
		return r.choice(n)
	case "rescue_modifier":
		return r.Flag(r.Group(fact.Choice, r.span(n), r.children(n)...), fact.Fallback)
	case "begin", "parenthesized_statements", "interpolation", "pattern":
		return r.sequence(n)
	case "assignment", "operator_assignment", "return", "next", "method", "singleton_method", "class", "module",
		"singleton_class", "while", "until", "while_modifier", "until_modifier", "for":
		return r.single(n, r.statement(n, false))
	}
	if id := r.literal(n); id != 0 {
		return id
	}
	return r.Group(fact.Operation, r.span(n), r.children(n)...)
}

func (r *reader) single(n syntax.Node, ids []fact.ID) fact.ID {
	if len(ids) == 1 {
		return ids[0]
	}
	return r.Group(fact.Operation, r.span(n), ids...)
}

// word lowers a local variable, or else a call without arguments.
func (r *reader) word(n syntax.Node) fact.ID {
	if r.locals[n.Text()] {
		return r.Token(fact.Name, n)
	}
	return r.Call(n.Span(), r.Token(fact.Name, n))
}

func (r *reader) scoped(n syntax.Node) fact.ID {
	outer, name := n.Field("scope"), n.Field("name")
	if !outer.OK() {
		return r.Token(fact.Name, name)
	}
	return r.Flag(r.Member(n.Span(), r.expression(outer), name.Text(), name.Start()), fact.Static)
}

func (r *reader) super(n syntax.Node) fact.ID {
	return r.Member(n.Span(), r.Token(fact.Self, n), r.scope.method, n.Start())
}

func (r *reader) call(n syntax.Node) fact.ID {
	receiver, name := n.Field("receiver"), n.Field("method")
	constructs := name.Text() == "new"
	var callee fact.ID
	switch {
	case name.Kind() == "super":
		callee = r.super(name)
	case constructs && !receiver.OK():
		callee = r.Node(fact.Self, name.Span())
	case !receiver.OK():
		callee = r.Token(fact.Name, name)
	case constructs || !name.OK():
		callee = r.expression(receiver)
	default:
		span := fact.Span{Start: n.Start(), End: max(name.End(), r.span(receiver).End)}
		callee = r.Member(span, r.expression(receiver), name.Text(), name.Start())
	}
	id := r.Call(r.span(n), callee, r.children(n.Field("arguments"))...)
	r.Add(id, fact.Arg, r.expression(n.Find("ERROR")), r.expression(n.Field("block")))
	if constructs {
		r.Flag(id, fact.New)
	}
	return id
}

func (r *reader) element(n syntax.Node) fact.ID {
	ids := r.children(n)
	switch len(ids) {
	case 0:
		return 0
	case 2:
		return r.Index(r.span(n), ids[0], ids[1])
	}
	return r.Call(r.span(n), r.Member(r.SpanOf(ids[0]), ids[0], "[]", n.Find("[").Start()), ids[1:]...)
}

// items lowers the elements of an array. Pairs at its end, as in [:a, b: 1], are one hash.
func (r *reader) items(n syntax.Node) []fact.ID {
	ids := r.children(n)
	first := slices.IndexFunc(ids, func(id fact.ID) bool { return r.KindOf(id) == fact.Pair })
	if first < 0 {
		return ids
	}
	hash := r.Group(fact.Map, fact.Span{Start: r.SpanOf(ids[first]).Start, End: n.End()}, ids[first:]...)
	return append(ids[:first], hash)
}

func (r *reader) pair(n syntax.Node) fact.ID {
	key := n.Field("key")
	if value := n.Field("value"); value.OK() {
		return r.Pair(r.span(n), r.expression(key), r.expression(value))
	}
	return r.Pair(n.Span(), r.expression(key), r.word(key))
}

// blockArgument lowers &block, and &:name as the block that it stands for.
func (r *reader) blockArgument(n syntax.Node) fact.ID {
	symbol := n.Kid(0)
	if symbol.Kind() != "simple_symbol" {
		return r.expression(symbol)
	}
	span, start := n.Span(), fact.Span{Start: n.Start(), End: n.Start()}
	item := r.Flag(r.Leaf(fact.Name, start, "#it"), fact.Synthetic)
	call := r.Call(span, r.Member(span, item, symbol.Text()[1:], symbol.Start()+1))
	id := r.Add(r.Node(fact.Func, span), fact.Parameter, r.Flag(r.Leaf(fact.Param, start, "#it"), fact.Synthetic))
	return r.Add(id, fact.Body, r.Wrap(fact.Return, span, call))
}

func (r *reader) binary(n syntax.Node) fact.ID {
	operator, span := n.Field("operator").Text(), r.span(n)
	switch operator {
	case "+":
		return r.Flag(r.Group(fact.Text, span, r.expressions(chain(n, operator))...), fact.Plus)
	case "||", "or":
		return r.Flag(r.Group(fact.Choice, span, r.expressions(chain(n, operator))...), fact.Fallback)
	case "<<":
		if appends, _ := r.appends(n); appends != nil {
			return r.single(n, appends)
		}
		if operands := chain(n, operator); operands[0].Kind() == "string" {
			return r.Group(fact.Text, span, r.expressions(operands)...)
		}
	}
	return r.Operator(span, operator, r.children(n)...)
}

func (r *reader) unary(n syntax.Node) fact.ID {
	operator, operand := n.Field("operator").Text(), r.expression(n.Field("operand"))
	if operator == "+" || operator == "-" {
		switch r.KindOf(operand) {
		case fact.Literal, fact.Text: // +"text" is an unfrozen copy.
			return operand
		case fact.Number:
			return r.Token(fact.Number, n)
		}
	}
	return r.Operator(r.span(n), operator, operand)
}
