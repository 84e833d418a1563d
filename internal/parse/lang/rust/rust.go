// Package rust lowers Rust source to facts.
package rust

import (
	"slices"
	"strconv"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/braces"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

type reader struct {
	braces.Reader
	// attributes holds those of each item, which the grammar has as siblings before it.
	attributes map[syntax.Node][]syntax.Node
	// depth counts the closures being read in a macro, whose nesting the parser does not see.
	depth int
}

// Read builds the file's tree.
func Read(file *fact.File) error {
	base, err := lower.Parse(file, syntax.Rust)
	if err != nil {
		return err
	}
	r := &reader{attributes: map[syntax.Node][]syntax.Node{}}
	r.Reader = braces.Reader{Base: base, Language: r}
	return r.Finish(r.Statements(r.Tree.Root())...)
}

// Statement lowers an item or statement.
func (r *reader) Statement(n syntax.Node) []fact.ID {
	switch n.Kind() {
	case "attribute_item":
		r.holdAttribute(n)
		return nil
	case "use_declaration":
		return r.use(n, nil, n.Field("argument"))
	case "mod_item":
		if !n.Field("body").OK() {
			return nil
		}
		return braces.One(r.Flag(r.class(n), fact.Namespace))
	case "enum_item":
		return braces.One(r.Flag(r.class(n), fact.Enum))
	case "struct_item", "union_item", "enum_variant":
		return braces.One(r.class(n))
	case "trait_item":
		return braces.One(r.Flag(r.class(n), fact.Abstract))
	case "type_item":
		return braces.One(r.Add(r.define(fact.Class, n), fact.Base, r.typeOf(n.Field("type"))))
	case "impl_item", "foreign_mod_item":
		return r.Statements(n.Field("body"))
	case "function_item", "function_signature_item":
		return braces.One(r.function(r.define(fact.Func, n), n))
	case "const_item", "static_item", "field_declaration":
		return braces.One(r.variable(n))
	case "macro_definition":
		return braces.One(r.Add(r.define(fact.Func, n), fact.Body, lower.Flat(n, func(rule syntax.Node) []fact.ID {
			return r.arguments(rule.Field("right"))
		})...))
	case "macro_invocation":
		return r.macroStatement(n)
	case "let_declaration":
		return r.let(n)
	case "expression_statement", "block", "unsafe_block", "ERROR":
		return r.Statements(n)
	case "if_expression", "match_expression":
		return r.branches(n, r.Statement)
	case "inner_attribute_item", "extern_crate_declaration", "associated_type", "visibility_modifier", "label":
		return nil
	}
	return braces.One(r.Expression(n))
}

func (r *reader) holdAttribute(n syntax.Node) {
	r.attributes[n.Next()] = append(r.attributes[n], n.Kid(0))
	delete(r.attributes, n)
}

// define makes the node for an item, with its attributes and, in an impl, those of the impl and its type.
func (r *reader) define(kind fact.Kind, n syntax.Node) fact.ID {
	attributes, impl := r.attributes[n], n.Parent().Parent()
	span, name := n.Span(), identifier(n.Field("name"))
	if len(attributes) > 0 {
		span.Start = attributes[0].Parent().Start()
	}
	id := r.Named(kind, span, r.File.Source[name.Start:name.End], name.Start)
	if impl.Kind() == "impl_item" {
		for _, attribute := range r.attributes[impl] {
			if attribute.Kid(0).Text() == "cfg" {
				r.Add(id, fact.Annotation, r.attribute(attribute))
			}
		}
	}
	for _, attribute := range attributes {
		r.Add(id, fact.Annotation, r.attribute(attribute))
	}
	if impl.Kind() == "impl_item" {
		r.Add(id, fact.Owner, r.typeOf(impl.Field("type")))
	}
	return id
}

// identifier returns where a name stands, without the "r#" of a raw one.
func identifier(n syntax.Node) fact.Span {
	if text := n.Text(); len(text) > 2 && text[:2] == "r#" {
		return braces.Inner(n.Span(), 2, 0)
	}
	return n.Span()
}

func (r *reader) attribute(n syntax.Node) fact.ID {
	call := r.Call(n.Span(), r.Expression(n.Kid(0)), r.arguments(n.Field("arguments"))...)
	return r.Add(call, fact.Arg, r.Expression(n.Field("value")))
}

func (r *reader) class(n syntax.Node) fact.ID {
	body := n.Field("body")
	if n.Kind() == "enum_variant" && body.Kind() != "field_declaration_list" {
		return r.Flag(r.Add(r.define(fact.Var, n), fact.Value, r.Expression(n.Field("value"))), fact.Static|fact.Const)
	}
	class := r.Add(r.define(fact.Class, n), fact.Base, lower.Each(n.Field("bounds"), r.typeOf)...)
	if body.Kind() != "ordered_field_declaration_list" {
		return r.Add(class, fact.Body, r.Statements(body)...)
	}
	position := 0
	for field := range body.Kids() {
		if field.FieldName() == "type" {
			numbered := r.Leaf(fact.Var, field.Span(), strconv.Itoa(position))
			r.Add(class, fact.Body, r.Add(numbered, fact.Declared, r.typeOf(field)))
			position++
		}
	}
	return class
}

func (r *reader) variable(n syntax.Node) fact.ID {
	id := r.Add(r.define(fact.Var, n), fact.Declared, r.typeOf(n.Field("type")))
	r.Add(id, fact.Value, r.Expression(n.Field("value")))
	if n.Kind() != "field_declaration" && !n.Find("mutable_specifier").OK() {
		r.Flag(id, fact.Const)
	}
	if n.Kind() == "const_item" && isAssociated(n) {
		r.Flag(id, fact.Static)
	}
	return id
}

func isAssociated(n syntax.Node) bool {
	holder := n.Parent().Parent().Kind()
	return holder == "impl_item" || holder == "trait_item"
}

func (r *reader) function(function fact.ID, n syntax.Node) fact.ID {
	var unpacked []fact.ID
	hasReceiver := false
	for p := range n.Field("parameters").Kids() {
		pattern := p
		if p.Kind() == "parameter" {
			pattern = p.Field("pattern")
		}
		switch pattern = unwrap(pattern); pattern.Kind() {
		case "self_parameter", "self":
			hasReceiver = true
		case "attribute_item", "variadic_parameter":
		case "identifier":
			r.Add(function, fact.Parameter, r.Variable(fact.Param, p, pattern, r.typeOf(p.Field("type")), 0))
		default:
			name := "#p" + strconv.Itoa(p.Start())
			whole := r.Add(r.Leaf(fact.Param, p.Span(), name), fact.Declared, r.typeOf(p.Field("type")))
			r.Add(function, fact.Parameter, whole)
			unpacked = append(unpacked, r.bind(pattern, r.Flag(r.Leaf(fact.Name, p.Span(), name), fact.Synthetic))...)
		}
	}
	if !hasReceiver && isAssociated(n) {
		r.Flag(function, fact.Static)
	}
	r.Add(r.Add(function, fact.Declared, r.typeOf(n.Field("return_type"))), fact.Body, unpacked...)
	return r.Add(function, fact.Body, r.tail(n.Field("body"))...)
}

func (r *reader) let(n syntax.Node) []fact.ID {
	pattern, value := unwrap(n.Field("pattern")), r.Expression(n.Field("value"))
	var ids []fact.ID
	if pattern.Kind() == "identifier" {
		ids = braces.One(r.Variable(fact.Var, n, pattern, r.typeOf(n.Field("type")), value))
	} else {
		ids = r.bind(pattern, value)
	}
	if otherwise := n.Field("alternative"); otherwise.OK() {
		ids = append(ids, r.Block(otherwise.Span(), 0, r.Statements(otherwise)...))
	}
	return append(ids, r.Statements(n.Find("ERROR"))...)
}

// unwrap returns the inside of a pattern that stands for its whole value: mut x, &x, Some(x), Json(x).
func unwrap(pattern syntax.Node) syntax.Node {
	switch pattern.Kind() {
	case "mut_pattern", "ref_pattern", "reference_pattern":
		return unwrap(pattern.LastKid())
	case "tuple_struct_pattern":
		if pattern.Kid(1).OK() && !pattern.Kid(2).OK() && pattern.Kid(0).Text() != "Err" {
			return unwrap(pattern.Kid(1))
		}
	}
	return pattern
}

// bind defines the names of a pattern.
func (r *reader) bind(pattern syntax.Node, value fact.ID) []fact.ID {
	switch pattern = unwrap(pattern); pattern.Kind() {
	case "identifier", "shorthand_field_identifier":
		// A capital tells a variant or constant, such as None, from a new name.
		if text := pattern.Text(); text != "" && (text[0] < 'A' || text[0] > 'Z') {
			return braces.One(r.Variable(fact.Var, pattern, pattern, 0, value))
		}
	case "tuple_pattern", "slice_pattern":
		return r.Unpack(slices.Collect(pattern.Kids()), value, r.bind)
	case "struct_pattern":
		return r.bindFields(pattern, value)
	case "tuple_struct_pattern", "or_pattern", "captured_pattern":
		names := lower.Flat(pattern, func(kid syntax.Node) []fact.ID { return r.bind(kid, 0) })
		return append(braces.One(value), names...)
	}
	return append(braces.One(value), braces.One(r.Expression(pattern))...)
}

func (r *reader) bindFields(pattern syntax.Node, value fact.ID) []fact.ID {
	if value == 0 {
		value = r.Node(fact.Operation, pattern.Span())
	}
	temp, use := r.Temp(value)
	ids := braces.One(r.Add(temp, fact.Declared, r.typeOf(pattern.Field("type"))))
	for field := range pattern.Kids() {
		if name := field.Field("name"); field.Kind() == "field_pattern" {
			member := r.Member(name.Span(), use(name.Span()), name.Text(), name.Start())
			ids = append(ids, r.bind(field.LastKid(), member)...)
		}
	}
	return ids
}

// use makes an Import for each leaf of a use tree.
func (r *reader) use(whole syntax.Node, prefix []syntax.Node, n syntax.Node) []fact.ID {
	path := func(tail syntax.Node) []syntax.Node {
		if tail.Kind() == "self" && len(prefix) > 0 {
			return prefix
		}
		return slices.Concat(prefix, parts(tail))
	}
	var id fact.ID
	switch n.Kind() {
	case "scoped_use_list":
		return r.use(whole, path(n.Field("path")), n.Field("list"))
	case "use_list":
		return lower.Flat(n, func(kid syntax.Node) []fact.ID { return r.use(whole, prefix, kid) })
	case "use_wildcard":
		id = r.ImportAll(whole, path(n.Kid(0)))
	case "use_as_clause":
		id = r.Import(whole, path(n.Field("path")), n.Field("alias"))
	default:
		id = r.Import(whole, path(n), syntax.Node{})
	}
	if whole.Find("visibility_modifier").OK() {
		r.Flag(id, fact.Exported)
	}
	return braces.One(id)
}

// parts returns the words of a path, without type arguments.
func parts(n syntax.Node) []syntax.Node {
	switch n.Kind() {
	case "identifier", "type_identifier", "primitive_type", "crate", "self", "super", "metavariable":
		return []syntax.Node{n}
	case "generic_type", "generic_type_with_turbofish", "bracketed_type", "qualified_type":
		return parts(n.Kid(0))
	case "scoped_identifier", "scoped_type_identifier":
		return append(parts(n.Field("path")), n.Field("name"))
	}
	return nil
}

func (r *reader) typeOf(n syntax.Node) fact.ID {
	switch n.Kind() {
	case "array_type":
		return r.ArrayOf(n, r.typeOf(n.Field("element")))
	case "reference_type", "pointer_type", "type_binding":
		return r.typeOf(n.Field("type"))
	case "abstract_type", "dynamic_type":
		return r.typeOf(n.Field("trait"))
	case "bounded_type":
		return r.typeOf(n.Kid(0))
	case "tuple_type":
		return r.Add(r.Leaf(fact.Type, n.Span(), "()"), fact.TypeArg, lower.Each(n, r.typeOf)...)
	}
	return r.TypeOf(n, parts(n), r.typeArgs(n)...)
}

func (r *reader) typeArgs(n syntax.Node) []fact.ID {
	return lower.Each(n.Field("type_arguments"), r.typeOf)
}
