package csharp

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/braces"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

// Expression lowers a value.
func (r *reader) Expression(n syntax.Node) fact.ID {
	switch n.Kind() {
	case "", "attribute_target_specifier":
		return 0
	case "identifier", "predefined_type":
		if r.File.Source[n.Start():n.End()] == "[]" {
			return r.Node(fact.List, n.Span())
		}
		return r.Token(fact.Name, n)
	case "generic_name", "qualified_name", "alias_qualified_name":
		return r.Chain(parts(n))
	case "this":
		return r.Node(fact.Self, n.Span())
	case "base":
		return r.Leaf(fact.Self, n.Span(), "super")
	case "string_literal", "verbatim_string_literal", "raw_string_literal",
		"interpolated_string_expression", "character_literal":
		return r.text(n)
	case "integer_literal", "real_literal":
		return r.Token(fact.Number, n)
	case "boolean_literal":
		return r.Token(fact.Bool, n)
	case "null_literal", "default_expression":
		return r.Node(fact.Null, n.Span())
	case "parenthesized_expression", "await_expression", "arrow_expression_clause",
		"typeof_expression", "ref_expression",
		"checked_expression", "constant_pattern":
		if n.Kid(1).OK() {
			return r.Keep(n)
		}
		return r.Expression(operand(n))
	case "argument", "attribute_argument":
		return r.argument(n)
	case "declaration_expression", "declaration_pattern", "catch_declaration":
		if n.Field("name").OK() {
			return r.Variable(fact.Var, n, n.Field("name"), r.typeOf(n.Field("type")), 0)
		}
	case "tuple_expression", "element_binding_expression", "initializer_expression":
		// The grammar takes the collection ["a"] for the second half of x?["a"].
		return r.Group(fact.List, n.Span(), r.Expressions(n)...)
	case "range_expression":
		if strings.HasPrefix(n.Text(), "..") && n.Parent().Parent().Kind() == "element_binding_expression" {
			return r.Wrap(fact.Spread, n.Span(), r.Expression(n.Kid(0)))
		}
	}
	return r.access(n)
}

// operand returns the last child that is a value. The grammar has "this" and "base" as mere tokens.
func operand(n syntax.Node) syntax.Node {
	var last syntax.Node
	for kid := range n.Children() {
		if kid.IsNamed() && !kid.IsComment() || kid.Kind() == "this" || kid.Kind() == "base" {
			last = kid
		}
	}
	return last
}

func (r *reader) access(n syntax.Node) fact.ID {
	switch n.Kind() {
	case "member_access_expression":
		return r.member(n, n.Field("expression"), n.Field("name"))
	case "conditional_access_expression":
		if binding := n.LastKid(); binding.Kind() == "member_binding_expression" {
			return r.member(n, n.Field("condition"), binding.Field("name"))
		}
		return r.index(n, n.Field("condition"), n.LastKid())
	case "element_access_expression":
		return r.index(n, n.Field("expression"), n.Field("subscript"))
	case "invocation_expression":
		return r.call(n)
	case "attribute":
		callee := r.Chain(parts(n.Field("name")))
		if name, ok := strings.CutSuffix(r.NameOf(callee), "Attribute"); ok && name != "" {
			r.Rename(callee, name, r.SpanOf(callee).End-len(name+"Attribute"))
		}
		call := r.Add(r.Call(n.Span(), callee), fact.TypeArg, r.typeArgs(n.Field("name"))...)
		return r.Add(call, fact.Arg, r.Expressions(n.Find("attribute_argument_list"))...)
	case "object_creation_expression":
		return r.construction(n, n.Field("type"))
	case "implicit_object_creation_expression":
		return r.construction(n, targetType(n))
	case "anonymous_object_creation_expression":
		return r.Group(fact.Map, n.Span(), r.members(n)...)
	case "array_creation_expression", "implicit_array_creation_expression":
		if items := n.Find("initializer_expression"); items.OK() {
			return r.Group(fact.List, n.Span(), r.Expressions(items)...)
		}
	}
	return r.compound(n)
}

func (r *reader) compound(n syntax.Node) fact.ID {
	switch n.Kind() {
	case "binary_expression":
		if n.Find("??").OK() {
			return r.Fallback(n.Span(), n.Field("left"), n.Field("right"))
		}
		if sum := r.Sum(n); sum != 0 {
			return sum
		}
	case "postfix_unary_expression":
		if n.Find("!").OK() {
			return r.Expression(n.Kid(0))
		}
	case "assignment_expression":
		target, value := r.Expression(n.Field("left")), r.Expression(n.Field("right"))
		return r.Store(n.Span(), target, n.Field("operator").Text(), value)
	case "is_pattern_expression":
		if pattern := n.Field("pattern"); pattern.Kind() == "negated_pattern" {
			return r.Operator(n.Span(), "is not", r.Expression(n.Field("expression")), r.Expression(pattern.Kid(0)))
		}
	case "conditional_expression":
		return r.Ternary(n)
	case "cast_expression":
		return r.Cast(n.Span(), r.Expression(n.Field("value")), r.typeOf(n.Field("type")))
	case "as_expression":
		return r.Cast(n.Span(), r.Expression(n.Field("left")), r.typeOf(n.Field("right")))
	case "lambda_expression", "anonymous_method_expression":
		return r.function(r.Node(fact.Func, n.Span()), n)
	case "switch_expression":
		return r.choice(n)
	case "query_expression":
		return r.query(n)
	case "with_initializer":
		return r.Pair(n.Span(), r.word(n.Kid(0)), r.Expression(assigned(n)))
	}
	return r.Keep(n)
}

func (r *reader) word(n syntax.Node) fact.ID {
	if strings.HasPrefix(n.Text(), "@") {
		return r.Word(braces.Inner(n.Span(), 1, 0), n.Text()[1:])
	}
	return r.Word(n.Span(), n.Text())
}

func (r *reader) member(whole, object, name syntax.Node) fact.ID {
	if name.Kind() == "generic_name" {
		name = name.Kid(0)
	}
	return r.Member(whole.Span(), r.Expression(object), name.Text(), name.Start())
}

func (r *reader) index(whole, object, subscript syntax.Node) fact.ID {
	return r.Add(r.Index(whole.Span(), r.Expression(object), 0), fact.Key, r.Expressions(subscript)...)
}

func (r *reader) call(n syntax.Node) fact.ID {
	callee, args := n.Field("function"), n.Field("arguments")
	if callee.Text() == "nameof" {
		name := args.Kid(0).Kid(0)
		if name.Field("name").OK() {
			name = name.Field("name")
		}
		return r.Text(n.Span(), r.word(name))
	}
	call := r.Add(r.Call(n.Span(), r.Expression(callee)), fact.TypeArg, r.typeArgs(callee)...)
	return r.Add(call, fact.Arg, r.Expressions(args)...)
}

func (r *reader) argument(n syntax.Node) fact.ID {
	value := operand(n)
	switch {
	case n.Find(":", "=").OK():
		return r.Pair(n.Span(), r.word(n.Kid(0)), r.Expression(value))
	case n.Kind() == "attribute_argument" && value.Kind() == "assignment_expression":
		return r.entry(value)
	case n.Kid(1).OK():
		return r.Keep(n)
	}
	return r.Expression(value)
}

// targetType returns the type that a bare "new()" takes from the declaration that it initialises.
func targetType(n syntax.Node) syntax.Node {
	holder := n.Parent()
	switch holder.Kind() {
	case "variable_declarator", "arrow_expression_clause":
		holder = holder.Parent()
	case "property_declaration":
	default:
		return syntax.Node{}
	}
	if holder.Field("returns").OK() {
		return holder.Field("returns")
	}
	return holder.Field("type")
}

func (r *reader) construction(n, class syntax.Node) fact.ID {
	name, items := parts(class), n.Find("initializer_expression")
	args := append(r.Expressions(n.Find("argument_list")), lower.Each(items, r.entry)...)
	if len(name) > 0 && items.OK() && !n.Find("argument_list").Kid(0).OK() {
		switch name[len(name)-1].Text() {
		case "List", "HashSet":
			return r.Group(fact.List, n.Span(), args...)
		case "Dictionary":
			return r.Group(fact.Map, n.Span(), args...)
		}
	}
	return r.Construct(n.Span(), name, r.typeArgs(class), args)
}

// entry lowers one item of an initialiser: Name = v, ["key"] = v, {"key", v} or v.
func (r *reader) entry(n syntax.Node) fact.ID {
	left, right := n.Field("left"), n.Field("right")
	switch {
	case n.Kind() == "initializer_expression" && n.Kid(1).OK() && !n.Kid(2).OK():
		return r.Pair(n.Span(), r.Expression(n.Kid(0)), r.Expression(n.Kid(1)))
	case n.Kind() != "assignment_expression":
		return r.Expression(n)
	case left.Kind() == "element_binding_expression":
		return r.Pair(n.Span(), r.Expression(left.Kid(0)), r.Expression(right))
	case right.Kind() == "initializer_expression":
		return r.Pair(n.Span(), r.word(left), r.Group(fact.List, right.Span(), lower.Each(right, r.entry)...))
	}
	return r.Pair(n.Span(), r.word(left), r.Expression(right))
}

// members lowers the inside of an anonymous object, where "x.Name" is short for "Name = x.Name".
func (r *reader) members(n syntax.Node) []fact.ID {
	var pairs []fact.ID
	var key syntax.Node
	for kid := range n.Kids() {
		if kid.Next().Kind() == "=" {
			key = kid
			continue
		}
		span := kid.Span()
		if key.OK() {
			span.Start = key.Start()
		} else if key = kid; kid.Field("name").OK() {
			key = kid.Field("name")
		}
		pairs = append(pairs, r.Pair(span, r.word(key), r.Expression(kid)))
		key = syntax.Node{}
	}
	return pairs
}

func (r *reader) choice(n syntax.Node) fact.ID {
	choice := r.Node(fact.Choice, n.Span())
	for arm := range n.Kids() {
		if arm.Kind() != "switch_expression_arm" {
			r.Add(choice, fact.Test, r.Expression(arm))
			continue
		}
		value := operand(arm)
		for kid := range arm.Kids() {
			if kid != value {
				r.Add(choice, fact.Test, r.Expression(kid))
			}
		}
		r.Add(choice, fact.Item, r.Expression(value))
	}
	return choice
}

// query lowers LINQ's query syntax to a comprehension.
func (r *reader) query(n syntax.Node) fact.ID {
	list := r.Flag(r.Node(fact.List, n.Span()), fact.Loop)
	for clause := range n.Kids() {
		switch clause.Kind() {
		case "from_clause", "join_clause":
			var name syntax.Node
			for kid := range clause.Children() {
				if kid.Next().Kind() == "in" {
					name = kid
				}
			}
			source := name.Next().Next()
			r.Add(list, fact.Body, r.Variable(fact.Var, clause, name, 0, r.ElementOf(r.Expression(source))))
			for rest := source.Next(); rest.OK(); rest = rest.Next() {
				r.Add(list, fact.Body, r.Expression(rest))
			}
		case "let_clause":
			r.Add(list, fact.Body, r.Variable(fact.Var, clause, clause.Kid(0), 0, r.Expression(assigned(clause))))
		case "select_clause":
			r.Add(list, fact.Item, r.Expression(clause.Kid(0)))
		default:
			r.Add(list, fact.Body, r.Statements(clause)...)
		}
	}
	return list
}

// text lowers any string: "a", @"a", $"{a}", """a""" and their mixtures.
func (r *reader) text(n syntax.Node) fact.ID {
	code := strings.TrimSuffix(strings.TrimSuffix(n.Text(), "u8"), "U8")
	quoted := strings.TrimLeft(code, "$@")
	prefix := code[:len(code)-len(quoted)]
	verbatim := strings.Contains(prefix, "@")
	escapes, quotes := lower.Escapes{Backslash: !verbatim}, 1
	if verbatim {
		escapes.Doubled = `"`
	}
	if strings.Contains(prefix, "$") {
		escapes.Doubled += "{}"
	}
	if !verbatim && strings.HasPrefix(quoted, `"""`) {
		escapes, quotes = lower.Escapes{}, len(quoted)-len(strings.TrimLeft(quoted, `"`))
	}
	rest := braces.Inner(fact.Span{Start: n.Start(), End: n.Start() + len(code)}, len(prefix)+quotes, quotes)
	pieces := func(span fact.Span) []fact.ID { return r.Pieces(span, escapes) }
	content := r.File.Source[rest.Start:rest.End]
	if last := strings.LastIndexByte(content, '\n'); quotes > 1 && last >= 0 {
		// A raw string of several lines loses its first and last line, and the indent of the last.
		margin := func(line string) int { return min(braces.Indent(line), len(content)-last-1) }
		first := strings.IndexByte(content, '\n') + 1
		lastLine := len(content) - len(strings.TrimSuffix(content[:last], "\r"))
		rest = braces.Inner(rest, first+margin(content[first:]), lastLine)
		pieces = func(span fact.Span) []fact.ID { return r.Lines(span, escapes, margin) }
	}
	var items []fact.ID
	for hole := range n.Kids() {
		if hole.Kind() == "interpolation" {
			items = append(items, pieces(fact.Span{Start: rest.Start, End: r.holeStart(hole)})...)
			items = append(items, r.Expression(hole.Kid(1)))
			rest.Start = hole.End()
		}
	}
	return r.Text(n.Span(), append(items, pieces(rest)...)...)
}

// holeStart finds the brace of a hole, whose node may take in the blanks before it.
func (r *reader) holeStart(hole syntax.Node) int {
	return hole.Start() + max(strings.IndexByte(hole.Text(), '{'), 0)
}
