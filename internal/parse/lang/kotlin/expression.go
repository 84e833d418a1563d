package kotlin

import (
	"strconv"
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
	case "":
		return 0
	case "simple_identifier", "type_identifier":
		if l := r.literals[n.Start()]; l != nil {
			return r.text(l, syntax.Node{})
		}
		return r.name(unquoted(n))
	case "user_type":
		return r.Chain(parts(n))
	case "this_expression", "this":
		return r.Node(fact.Self, n.Span())
	case "super_expression", "super":
		return r.Leaf(fact.Self, n.Span(), "super")
	case "character_literal":
		return r.Quoted(n.Span(), 1, 1, lower.Escapes{Backslash: true})
	case "integer_literal", "long_literal", "real_literal", "hex_literal", "bin_literal", "unsigned_literal":
		return r.Token(fact.Number, n)
	case "boolean_literal":
		return r.Token(fact.Bool, n)
	case "null":
		return r.Node(fact.Null, n.Span())
	case "parenthesized_expression", "when_condition":
		if !n.Kid(1).OK() {
			return r.Expression(operand(n))
		}
	case "navigation_expression", "indexing_expression", "directly_assignable_expression":
		return r.access(n)
	case "callable_reference":
		return r.reference(n)
	case "collection_literal":
		return r.Group(fact.List, n.Span(), r.Expressions(n)...)
	case "spread_expression":
		return r.Wrap(fact.Spread, n.Span(), r.Expression(n.Kid(0)))
	case "value_argument":
		return r.argument(n)
	}
	return r.compound(n)
}

func (r *reader) compound(n syntax.Node) fact.ID {
	switch n.Kind() {
	case "call_expression":
		return r.call(n)
	case "constructor_delegation_call":
		return r.Call(n.Span(), r.Expression(n.Find("this", "super")), r.Expressions(n.LastKid())...)
	case "annotation":
		return append(r.annotations(n), 0)[0]
	case "infix_expression":
		name := n.Kid(1)
		if name.Kind() == "simple_identifier" && !n.Find("ERROR").OK() && r.literals[name.Start()] == nil {
			return r.Call(n.Span(), r.member(n.Start(), r.Expression(n.Kid(0)), name), r.Expression(operand(n)))
		}
	case "additive_expression":
		if sum := r.Sum(n); sum != 0 {
			return sum
		}
	case "equality_expression":
		if left, right := n.Kid(0), operand(n); right.Kind() == "null" && !n.Find("ERROR").OK() {
			return r.Operator(n.Span(), lower.FirstToken(n), r.Expression(left), r.Expression(right))
		}
	case "elvis_expression":
		return r.Fallback(n.Span(), n.Kid(0), operand(n))
	case "postfix_expression":
		if n.Find("!!").OK() {
			return r.Expression(n.Kid(0))
		}
	case "assignment":
		return r.Store(n.Span(), r.Expression(n.Kid(0)), n.Kid(0).Next().Text(), r.Expression(operand(n)))
	case "as_expression":
		return r.Cast(n.Span(), r.Expression(n.Kid(0)), r.typeOf(n.LastKid()))
	case "annotated_lambda":
		return r.Expression(n.LastKid())
	case "lambda_literal":
		return r.lambda(n)
	case "anonymous_function":
		return r.function(r.Node(fact.Func, n.Span()), n)
	case "object_literal":
		return r.class(r.Node(fact.Class, n.Span()), n)
	}
	return r.control(n)
}

// operand returns the last child that is a value. The grammar has "null" as a mere token.
func operand(n syntax.Node) syntax.Node {
	var last syntax.Node
	for kid := range n.Children() {
		if kid.IsNamed() && !kid.IsComment() && kid.Kind() != "label" || kid.Kind() == "null" {
			last = kid
		}
	}
	return last
}

func (r *reader) name(span fact.Span) fact.ID {
	name := r.File.Source[span.Start:span.End]
	r.usedIt = r.usedIt || name == "it"
	return r.Leaf(fact.Name, span, name)
}

func (r *reader) member(start int, object fact.ID, name syntax.Node) fact.ID {
	word := unquoted(name)
	return r.Member(fact.Span{Start: start, End: name.End()}, object, r.File.Source[word.Start:word.End], word.Start)
}

// access lowers a value and its suffixes: a.b[c]. Foo::class.java is just Foo.
func (r *reader) access(n syntax.Node) fact.ID {
	var value fact.ID
	isClass := false
	for kid := range n.Kids() {
		span := fact.Span{Start: n.Start(), End: kid.End()}
		switch name := kid.Find("simple_identifier"); kid.Kind() {
		case "navigation_suffix":
			if name.OK() && !isClass {
				value = r.member(n.Start(), value, name)
			}
		case "indexing_suffix":
			value = r.Add(r.Index(span, value, 0), fact.Key, r.Expressions(kid)...)
		case "call_suffix":
			value = r.Add(r.Call(span, value), fact.Arg, r.arguments(kid)...)
		default:
			if value != 0 {
				value = r.Operator(span, "", value, r.Expression(kid))
				continue
			}
			value, isClass = r.Expression(kid), strings.HasSuffix(kid.Text(), "::class") && kid.Next().Text() == ".java"
		}
	}
	return value
}

func (r *reader) reference(n syntax.Node) fact.ID {
	object, name := r.Expression(n.Find("type_identifier")), n.Find("simple_identifier")
	switch {
	case !name.OK():
		return object
	case object == 0:
		return r.Expression(name)
	}
	return r.Flag(r.member(n.Start(), object, name), fact.Static)
}

func (r *reader) call(n syntax.Node) fact.ID {
	callee, suffix := n.Kid(0), n.LastKid()
	if l := r.literals[n.Start()]; l != nil && callee.Kind() == "simple_identifier" && len(l.holes) > 0 {
		lambda := braces.One(r.Expression(suffix.Find("annotated_lambda")))
		return r.After(n.Span(), lambda, r.text(l, suffix.Find("value_arguments")))
	}
	var args []fact.ID
	typed := suffix
	// The grammar reads f(a) { … } as a call of f(a).
	addsLambda := callee.Kind() == "call_expression" && !suffix.Find("value_arguments").OK()
	if inner := callee.LastKid(); addsLambda && r.literals[callee.Kid(0).Start()] == nil {
		callee, typed, args = callee.Kid(0), inner, r.arguments(inner)
	}
	args = append(append(args, r.arguments(suffix)...), r.Statements(n.Find("ERROR"))...)
	if callee.Kind() == "simple_identifier" && len(args) > 0 {
		switch callee.Text() {
		case "listOf", "mutableListOf", "arrayListOf", "arrayOf", "setOf", "mutableSetOf":
			return r.Group(fact.List, n.Span(), args...)
		case "mapOf", "mutableMapOf", "hashMapOf":
			return r.Group(fact.Map, n.Span(), args...)
		}
	}
	return r.Add(r.Add(r.Call(n.Span(), r.Expression(callee)), fact.TypeArg, r.typeArgs(typed)...), fact.Arg, args...)
}

func (r *reader) arguments(suffix syntax.Node) []fact.ID {
	inParentheses := r.Expressions(suffix.Find("value_arguments"))
	return append(inParentheses, braces.One(r.Expression(suffix.Find("annotated_lambda")))...)
}

func (r *reader) argument(n syntax.Node) fact.ID {
	value := operand(n)
	switch {
	case n.Find("ERROR").OK():
		return r.Keep(n)
	case n.Find("=").OK():
		name := unquoted(n.Find("simple_identifier"))
		return r.Pair(n.Span(), r.Word(name, r.File.Source[name.Start:name.End]), r.Expression(value))
	case value.Kind() == "infix_expression" && value.Kid(1).Text() == "to" && isInMapOf(n):
		return r.Pair(n.Span(), r.Expression(value.Kid(0)), r.Expression(operand(value)))
	}
	return r.Expression(value)
}

// isInMapOf tells an argument of mapOf, mutableMapOf and the like.
func isInMapOf(argument syntax.Node) bool {
	return strings.HasSuffix(argument.Parent().Parent().Parent().Kid(0).Text(), "apOf")
}

func (r *reader) lambda(n syntax.Node) fact.ID {
	function, outer := r.Node(fact.Func, n.Span()), r.usedIt
	r.usedIt = false
	var body []fact.ID
	for p := range n.Find("lambda_parameters").Kids() {
		if p.Kind() == "variable_declaration" {
			r.Add(function, fact.Parameter, r.Variable(fact.Param, p, p.Kid(0), r.typeOf(after(p, ":")), 0))
			continue
		}
		name := "#p" + strconv.Itoa(p.Start())
		r.Add(function, fact.Parameter, r.Leaf(fact.Param, p.Span(), name))
		body = append(body, r.bind(p, r.Flag(r.Leaf(fact.Name, p.Span(), name), fact.Synthetic))...)
	}
	for kid := range n.Kids() {
		if kid.Kind() != "lambda_parameters" {
			body = append(body, r.tail(kid)...)
		}
	}
	if r.usedIt && !n.Find("->").OK() {
		r.Add(function, fact.Parameter, r.Leaf(fact.Param, fact.Span{Start: n.Start(), End: n.Start()}, "it"))
		r.usedIt = false
	}
	r.usedIt = r.usedIt || outer
	return r.Add(function, fact.Body, body...)
}

// text lowers a string. holes is the argument list of its stand-in.
func (r *reader) text(l *literal, holes syntax.Node) fact.ID {
	var items []fact.ID
	rest, next := l.content, holes.Kid(0)
	for _, hole := range l.holes {
		items = append(items, r.stretch(l, fact.Span{Start: rest.Start, End: hole.Start})...)
		var values []fact.ID
		for ; next.OK() && next.Start() < hole.End; next = next.Next() {
			values = append(values, braces.One(r.Expression(next))...)
		}
		if len(values) != 1 {
			values = braces.One(r.Operator(hole, "", values...))
		}
		items, rest.Start = append(items, values...), hole.End
	}
	return r.Text(l.whole, append(items, r.stretch(l, rest)...)...)
}

// stretch lowers string content between two ${…}, where $name is a hole too.
func (r *reader) stretch(l *literal, span fact.Span) []fact.ID {
	source := r.File.Source[:span.End]
	var items []fact.ID
	for at, dollars := span.Start, 0; at < span.End; at++ {
		switch c := source[at]; {
		case c == '$':
			dollars++
			continue
		case c == '\\' && !l.raw:
			at++
		case dollars >= l.dollars && lex.IsWordByte(c) && (c < '0' || c > '9'):
			end := at + wordSize(source[at:])
			items = append(items, r.plain(l, fact.Span{Start: span.Start, End: at - l.dollars})...)
			items = append(items, r.name(fact.Span{Start: at, End: end}))
			span.Start, at = end, end-1
		}
		dollars = 0
	}
	return append(items, r.plain(l, span)...)
}

// plain lowers content without holes. The bars that trimMargin removes are left out, or they would read as SQL.
func (r *reader) plain(l *literal, span fact.Span) []fact.ID {
	if !l.raw || !strings.HasPrefix(strings.TrimLeft(r.File.Source[l.whole.End:], " \t\r\n"), ".trimMargin()") {
		return r.Pieces(span, lower.Escapes{Backslash: !l.raw})
	}
	margin := func(line string) int {
		if indent := braces.Indent(line); strings.HasPrefix(line[indent:], "|") {
			return indent + 1
		}
		return 0
	}
	if span.Start == l.content.Start && span.Start < span.End {
		span.Start += margin(r.File.Source[span.Start:span.End])
	}
	return r.Lines(span, lower.Escapes{}, margin)
}
