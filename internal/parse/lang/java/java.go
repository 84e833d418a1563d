// Package java lowers Java source to facts.
package java

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/braces"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

type reader struct{ braces.Reader }

// Read builds the file's tree.
func Read(file *fact.File) error {
	base, err := lower.Parse(file, syntax.Java)
	if err != nil {
		return err
	}
	r := &reader{}
	r.Reader = braces.Reader{Base: base, Language: r}
	return r.Finish(r.Statements(r.Tree.Root())...)
}

// Statement lowers a declaration or statement.
func (r *reader) Statement(n syntax.Node) []fact.ID {
	switch n.Kind() {
	case "package_declaration":
		r.File.Package = braces.Dotted(parts(n.LastKid()))
		return nil
	case "import_declaration":
		if n.Find("asterisk").OK() {
			return braces.One(r.ImportAll(n, parts(n.Kid(0))))
		}
		return braces.One(r.Import(n, parts(n.Kid(0)), syntax.Node{}))
	case "class_declaration", "interface_declaration", "enum_declaration", "record_declaration",
		"annotation_type_declaration":
		return braces.One(r.class(n))
	case "method_declaration", "constructor_declaration", "compact_constructor_declaration",
		"annotation_type_element_declaration":
		return braces.One(r.method(n))
	case "field_declaration", "constant_declaration", "local_variable_declaration":
		return r.variables(n)
	case "enum_constant":
		return braces.One(r.enumConstant(n))
	case "resource", "catch_formal_parameter":
		if n.Field("name").OK() {
			declared, value := r.typeOf(n.Field("type")), r.Expression(n.Field("value"))
			return braces.One(r.Variable(fact.Var, n, n.Field("name"), declared, value))
		}
		return r.Statements(n)
	case "block", "expression_statement", "constructor_body", "enum_body_declarations",
		"static_initializer", "labeled_statement",
		"resource_specification", "synchronized_statement", "finally_clause", "ERROR":
		return r.Statements(n)
	case "module_declaration", "break_statement":
		return nil
	case "continue_statement":
		return braces.One(r.Operator(n.Span(), "continue"))
	}
	return r.control(n)
}

func (r *reader) control(n syntax.Node) []fact.ID {
	switch n.Kind() {
	case "if_statement":
		return r.If(n)
	case "return_statement":
		return braces.One(r.Wrap(fact.Return, n.Span(), r.Expression(n.Kid(0))))
	case "for_statement", "while_statement", "do_statement":
		return braces.One(r.Loop(n.Span(), 0, r.Statements(n)...))
	case "enhanced_for_statement":
		element := r.ElementOf(r.Expression(n.Field("value")))
		span := fact.Span{Start: n.Start(), End: n.Field("value").End()}
		name := n.Field("name")
		item := r.Add(r.Named(fact.Var, span, name.Text(), name.Start()), fact.Declared, r.typeOf(n.Field("type")))
		loop := r.Loop(n.Span(), 0, r.Add(item, fact.Value, element))
		return braces.One(r.Add(loop, fact.Body, r.Statement(n.Field("body"))...))
	case "try_statement", "try_with_resources_statement":
		return r.try(n)
	case "catch_clause":
		return braces.One(r.Flag(r.Block(n.Span(), 0, r.Statements(n)...), fact.Catch))
	case "switch_block_statement_group", "switch_rule":
		return braces.One(r.Flag(r.Block(n.Span(), 0, r.Statements(n)...), fact.Case))
	case "switch_expression":
		return append(r.Statement(n.Field("condition")), r.Statements(n.Field("body"))...)
	}
	return braces.One(r.Expression(n))
}

func (r *reader) try(n syntax.Node) []fact.ID {
	return lower.Flat(n, func(kid syntax.Node) []fact.ID {
		if kid.Kind() == "block" && n.Find("catch_clause").OK() {
			return braces.One(r.Block(kid.Span(), 0, r.Statements(kid)...))
		}
		return r.Statement(kid)
	})
}

// modified gives a definition the annotations and flags of a declaration.
func (r *reader) modified(id fact.ID, declaration syntax.Node) fact.ID {
	modifiers := declaration.Kid(0)
	if modifiers.Kind() != "modifiers" {
		return id
	}
	for modifier := range modifiers.Children() {
		switch modifier.Kind() {
		case "annotation", "marker_annotation":
			r.Add(id, fact.Annotation, r.Expression(modifier))
		case "public", "private":
			r.Flag(id, lower.Visibility(modifier.Kind()))
		case "transient":
			r.Flag(id, fact.Transient)
		case "static":
			if r.KindOf(id) != fact.Class {
				r.Flag(id, fact.Static)
			}
		case "final":
			if r.KindOf(id) == fact.Var {
				r.Flag(id, fact.Const)
			}
		case "abstract":
			if r.KindOf(id) == fact.Class {
				r.Flag(id, fact.Abstract)
			}
		}
	}
	return id
}

func (r *reader) class(n syntax.Node) fact.ID {
	class := r.modified(r.Define(fact.Class, n, n.Field("name")), n)
	switch n.Kind() {
	case "interface_declaration":
		r.Flag(class, fact.Abstract|fact.Interface)
	case "annotation_type_declaration":
		r.Flag(class, fact.Abstract|fact.Interface|fact.Marker)
	case "enum_declaration":
		r.Flag(class, fact.Enum)
	}
	r.Add(class, fact.Base, r.typeOf(n.Field("superclass").Kid(0)))
	r.Add(class, fact.Base, lower.Each(n.Find("super_interfaces", "extends_interfaces").Kid(0), r.typeOf)...)
	components := lower.Each(n.Field("parameters"), func(p syntax.Node) fact.ID {
		return r.Flag(r.parameter(fact.Var, p), fact.Const)
	})
	r.Add(class, fact.Body, r.Constructor(n.Field("parameters"), n.Field("name"), components))
	r.Add(class, fact.Body, components...)
	return r.Add(class, fact.Body, r.Statements(n.Field("body"))...)
}

func (r *reader) enumConstant(n syntax.Node) fact.ID {
	constant := r.Flag(r.modified(r.Define(fact.Var, n, n.Field("name")), n), fact.Static|fact.Const)
	args := append(r.Expressions(n.Field("arguments")), r.anonymous(n.Field("body"), syntax.Node{})...)
	if len(args) == 0 {
		return constant
	}
	enum := r.Leaf(fact.Name, n.Field("name").Span(), n.Parent().Parent().Field("name").Text())
	return r.Add(constant, fact.Value, r.Flag(r.Call(n.Span(), enum, args...), fact.New))
}

func (r *reader) anonymous(body, base syntax.Node) []fact.ID {
	if !body.OK() {
		return nil
	}
	class := r.Add(r.Node(fact.Class, body.Span()), fact.Base, r.typeOf(base))
	return braces.One(r.Add(class, fact.Body, r.Statements(body)...))
}

func (r *reader) method(n syntax.Node) fact.ID {
	function := r.modified(r.Define(fact.Func, n, n.Field("name")), n)
	if !n.Field("type").OK() {
		r.Flag(function, fact.New)
	}
	r.Add(function, fact.Parameter, r.parameters(n.Field("parameters"))...)
	r.Add(function, fact.Declared, r.typeOf(n.Field("type")))
	r.Add(function, fact.Body, r.Returning(r.Expression(n.Field("value"))))
	return r.Add(function, fact.Body, r.Statements(n.Field("body"))...)
}

func (r *reader) parameters(list syntax.Node) []fact.ID {
	return lower.Each(list, func(p syntax.Node) fact.ID { return r.parameter(fact.Param, p) })
}

func (r *reader) parameter(kind fact.Kind, n syntax.Node) fact.ID {
	switch n.Kind() {
	case "identifier":
		return r.Token(kind, n)
	case "formal_parameter":
		return r.Add(r.modified(r.Define(kind, n, n.Field("name")), n), fact.Declared, r.typeOf(n.Field("type")))
	case "spread_parameter":
		rest := r.modified(r.Define(kind, n, n.Find("variable_declarator").Field("name")), n)
		element := r.typeOf(n.Find("type_identifier", "generic_type"))
		return r.Flag(r.Add(rest, fact.Declared, r.ArrayOf(n, element)), fact.Rest)
	}
	return 0
}

func (r *reader) variables(n syntax.Node) []fact.ID {
	var ids []fact.ID
	for declarator := range n.Kids() {
		if declarator.Kind() == "ERROR" {
			ids = append(ids, r.Statements(declarator)...)
		}
		if declarator.Kind() != "variable_declarator" {
			continue
		}
		name := declarator.Field("name")
		span := fact.Span{Start: n.Start(), End: declarator.End()}
		id := r.modified(r.Named(fact.Var, span, name.Text(), name.Start()), n)
		if n.Kind() == "constant_declaration" {
			r.Flag(id, fact.Static|fact.Const)
		}
		r.Add(id, fact.Declared, r.typeOf(n.Field("type")))
		ids = append(ids, r.Add(id, fact.Value, r.Expression(declarator.Field("value"))))
	}
	return ids
}

// parts returns the words of a qualified name, without type arguments.
func parts(n syntax.Node) []syntax.Node {
	switch n.Kind() {
	case "identifier", "type_identifier", "integral_type", "floating_point_type", "boolean_type":
		return []syntax.Node{n}
	case "generic_type":
		return parts(n.Kid(0))
	case "scoped_identifier", "scoped_type_identifier":
		return append(parts(n.Kid(0)), n.LastKid())
	}
	return nil
}

func (r *reader) typeOf(n syntax.Node) fact.ID {
	switch {
	case n.Kind() == "array_type":
		return r.ArrayOf(n, r.typeOf(n.Field("element")))
	case slices.Contains([]string{"annotated_type", "wildcard"}, n.Kind()):
		return r.typeOf(n.LastKid())
	case n.Text() == "var":
		return 0
	}
	return r.TypeOf(n, parts(n), r.typeArgs(n)...)
}

func (r *reader) typeArgs(n syntax.Node) []fact.ID {
	return lower.Each(n.Find("type_arguments"), r.typeOf)
}
