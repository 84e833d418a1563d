package javascript

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

func (r *reader) expression(n syntax.Node) fact.ID {
	span := n.Span()
	switch n.Kind() {
	case "", "type_annotation", "type_arguments", "type_parameters", "jsx_text", "html_character_reference":
		return 0
	case "identifier", "import", "shorthand_property_identifier_pattern":
		return r.Token(fact.Name, n)
	case "this", "super":
		return r.Token(fact.Self, n)
	case "member_expression":
		name := n.Field("property")
		return r.Member(span, r.expression(n.Field("object")), name.Text(), name.Start())
	case "meta_property":
		return r.metaProperty(n)
	case "subscript_expression":
		return r.Index(span, r.expression(n.Field("object")), r.expression(n.Field("index")))
	case "call_expression":
		return r.call(n, n.Field("function"))
	case "new_expression":
		return r.Flag(r.call(n, n.Field("constructor")), fact.New)
	case "string", "template_string":
		return r.text(n)
	case "number":
		return r.Token(fact.Number, n)
	case "true", "false":
		return r.Token(fact.Bool, n)
	case "null", "undefined":
		return r.Node(fact.Null, span)
	case "regex":
		return r.Regex(n)
	case "array":
		return r.Group(fact.List, span, lower.Each(n, r.expression)...)
	case "object":
		return r.Group(fact.Map, span, lower.Each(n, r.entry)...)
	case "spread_element":
		return r.Wrap(fact.Spread, span, r.expression(n.Kid(0)))
	case "arrow_function", "function_expression", "function_declaration", "generator_function",
		"generator_function_declaration", "method_definition":
		return r.function(n)
	case "class", "class_declaration", "abstract_class_declaration":
		return r.class(n)
	case "internal_module", "module":
		return r.namespace(n)
	case "jsx_element", "jsx_self_closing_element", "jsx_opening_element":
		return r.element(n)
	}
	return r.compound(n)
}

// compound lowers the expressions that are made of an operator and its operands.
func (r *reader) compound(n syntax.Node) fact.ID {
	span := n.Span()
	switch n.Kind() {
	case "parenthesized_expression", "await_expression", "non_null_expression", "computed_property_name",
		"jsx_expression", "template_substitution", "instantiation_expression":
		if !n.Find("ERROR").OK() {
			return r.expression(n.Kid(0))
		}
	case "as_expression", "satisfies_expression":
		return r.typed(r.expression(n.Kid(0)), n.Kid(1))
	case "type_assertion":
		return r.typed(r.expression(n.Kid(1)), n.Kid(0).Kid(0))
	case "ternary_expression":
		choice := r.Add(r.Node(fact.Choice, span), fact.Test, r.expression(n.Field("condition")))
		return r.Add(choice, fact.Item, r.expression(n.Field("consequence")), r.expression(n.Field("alternative")))
	case "binary_expression":
		return r.binary(n)
	case "augmented_assignment_expression":
		return r.augmented(n)
	case "assignment_expression":
		ids := r.assignment(n)
		if len(ids) == 1 {
			return ids[0]
		}
		return r.Group(fact.Operation, span, ids...)
	case "ERROR":
		return r.Group(fact.Operation, span, r.statements(n)...)
	}
	return r.Operator(span, lower.FirstToken(n), lower.Each(n, r.expression)...)
}

func (r *reader) binary(n syntax.Node) fact.ID {
	span, operator := n.Span(), n.Field("operator").Text()
	switch right := n.Field("right"); operator {
	case "+":
		return r.Flag(r.Group(fact.Text, span, lower.Run(n, operator, r.expression)...), fact.Plus)
	case "||", "??":
		return r.Flag(r.Group(fact.Choice, span, lower.Run(n, operator, r.expression)...), fact.Fallback)
	case "&&":
		// An optional part: filtered && "AND kind = $1".
		if kind := right.Kind(); kind == "string" || kind == "template_string" || kind == "object" {
			choice := r.Add(r.Node(fact.Choice, span), fact.Test, r.expression(n.Field("left")))
			return r.Add(choice, fact.Item, r.expression(right), r.Flag(r.Node(fact.Null, span), fact.Synthetic))
		}
	}
	return r.Operator(span, operator, lower.Each(n, r.expression)...)
}

// metaProperty lowers import.meta and new.target.
func (r *reader) metaProperty(n syntax.Node) fact.ID {
	object, name := n.Find("import", "new"), n.Find("meta", "target")
	return r.Member(n.Span(), r.Token(fact.Name, object), name.Text(), name.Start())
}

func (r *reader) call(n, callee syntax.Node) fact.ID { return r.apply(n, callee, n.Start()) }

// apply calls callee with the arguments of n. Given type arguments, the grammar takes all that stands before them
// for the callee: in "!await api.get<T>(x)" the call belongs on the last operand.
func (r *reader) apply(n, callee syntax.Node, start int) fact.ID {
	span := fact.Span{Start: start, End: n.End()}
	switch last := callee.LastKid(); callee.Kind() {
	case "await_expression":
		return r.apply(n, last, last.Start())
	case "unary_expression":
		return r.Operator(span, lower.FirstToken(callee), r.apply(n, last, last.Start()))
	case "binary_expression":
		return r.combine(span, lower.FirstToken(callee), r.expression(callee.Kid(0)), r.apply(n, last, last.Start()))
	}
	id := r.typeArguments(r.Call(span, r.expression(callee)), n)
	if callee.Kind() == "instantiation_expression" {
		r.typeArguments(id, callee)
	}
	arguments := n.Field("arguments")
	if arguments.Kind() == "template_string" {
		return r.Flag(r.Add(id, fact.Arg, r.text(arguments)), fact.Tagged)
	}
	return r.Add(id, fact.Arg, lower.Each(arguments, r.expression)...)
}

func (r *reader) combine(span fact.Span, operator string, left, right fact.ID) fact.ID {
	switch operator {
	case "+":
		return r.Flag(r.Group(fact.Text, span, left, right), fact.Plus)
	case "||", "??":
		return r.Flag(r.Group(fact.Choice, span, left, right), fact.Fallback)
	}
	return r.Operator(span, operator, left, right)
}

func (r *reader) entry(n syntax.Node) fact.ID {
	switch n.Kind() {
	case "pair":
		return r.Pair(n.Span(), r.key(n.Field("key")), r.expression(n.Field("value")))
	case "shorthand_property_identifier":
		return r.Pair(n.Span(), r.Word(n.Span(), n.Text()), r.Token(fact.Name, n))
	case "method_definition":
		return r.Pair(n.Span(), r.key(n.Field("name")), r.function(n))
	}
	return r.expression(n)
}

func (r *reader) key(n syntax.Node) fact.ID {
	if n.Kind() == "string" || n.Kind() == "computed_property_name" {
		return r.expression(n)
	}
	return r.Word(n.Span(), n.Text())
}

// text lowers a quoted string or a template.
func (r *reader) text(n syntax.Node) fact.ID {
	escapes := lower.Escapes{Backslash: n.Parent().Kind() != "jsx_attribute"}
	var pieces []fact.ID
	at := n.Start() + 1
	for hole := range n.Kids() {
		if hole.Kind() == "template_substitution" {
			pieces = append(pieces, r.Pieces(fact.Span{Start: at, End: hole.Start()}, escapes)...)
			pieces = append(pieces, r.expression(hole))
			at = hole.End()
		}
	}
	return r.Text(n.Span(), append(pieces, r.Pieces(fact.Span{Start: at, End: n.End() - 1}, escapes)...)...)
}

// element lowers JSX. The text between tags is prose, and leaves no node.
func (r *reader) element(n syntax.Node) fact.ID {
	tag := n
	if n.Kind() == "jsx_element" {
		tag = n.Kid(0)
	}
	name := tag.Field("name")
	callee := r.Token(fact.Name, name)
	if name.Kind() == "member_expression" {
		callee = r.expression(name)
	}
	id := r.Flag(r.Call(n.Span(), callee), fact.Markup)
	for attribute := range tag.Kids() {
		if attribute.Kind() == "jsx_attribute" {
			r.Add(id, fact.Arg, r.Pair(attribute.Span(), r.key(attribute.Kid(0)), r.attributeValue(attribute)))
		} else if attribute != name {
			r.Add(id, fact.Arg, r.expression(attribute))
		}
	}
	for child := range n.Kids() {
		if n != tag && child != tag && child.Kind() != "jsx_closing_element" {
			r.Add(id, fact.Arg, r.expression(child))
		}
	}
	return id
}

func (r *reader) attributeValue(attribute syntax.Node) fact.ID {
	if value := attribute.Kid(1); value.OK() {
		return r.expression(value)
	}
	return r.Flag(r.Leaf(fact.Bool, attribute.Span(), "true"), fact.Synthetic)
}
