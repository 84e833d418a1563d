package php

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

// class lowers a class, interface, trait or enum, or the class of a "new class". Its traits are Bases too.
func (r reader) class(n syntax.Node) fact.ID {
	id := r.Add(r.Define(fact.Class, n, n.Field("name")), fact.Annotation, r.attributes(n)...)
	if n.Kind() == "interface_declaration" || n.Kind() == "trait_declaration" || n.Find("abstract_modifier").OK() {
		r.Flag(id, fact.Abstract)
	}
	switch n.Kind() {
	case "interface_declaration":
		r.Flag(id, fact.Interface)
	case "enum_declaration":
		r.Flag(id, fact.Enum)
	}
	r.Add(id, fact.Base, lower.Each(n.Find("base_clause"), r.typeOf)...)
	body := n.Find("declaration_list", "enum_declaration_list")
	for member := range body.Kids() {
		if member.Kind() == "use_declaration" {
			r.Add(id, fact.Base, lower.Each(member, r.typeOf)...)
		}
	}
	r.Add(id, fact.Base, lower.Each(n.Find("class_interface_clause"), r.typeOf)...)
	return r.Add(id, fact.Body, lower.Flat(body, r.member)...)
}

func (r reader) member(n syntax.Node) []fact.ID {
	switch n.Kind() {
	case "use_declaration":
		return nil
	case "const_declaration":
		return r.variables(n, fact.Const|fact.Static)
	case "property_declaration":
		return r.variables(n, 0)
	case "enum_case":
		id := r.Flag(r.Define(fact.Var, n, n.Field("name")), fact.Const|fact.Static)
		r.Add(id, fact.Annotation, r.attributes(n)...)
		return []fact.ID{r.Add(id, fact.Value, r.expression(n.Field("value")))}
	case "method_declaration":
		return append(lower.Each(n.Field("parameters"), r.promoted), r.function(n))
	}
	return r.statement(n)
}

// variables lowers a declaration of constants or properties.
func (r reader) variables(n syntax.Node, flags fact.Flag) []fact.ID {
	if n.Find("static_modifier").OK() {
		flags |= fact.Static
	}
	flags |= lower.Visibility(n.Find("visibility_modifier").Text())
	attributes, start := r.attributes(n), n.Start()
	return lower.Each(n, func(element syntax.Node) fact.ID {
		name, value := element.Kid(0), element.Kid(1)
		switch element.Kind() {
		case "const_element":
		case "property_element":
			name, value = name.Kid(0), value.Kid(0)
		default:
			return 0
		}
		id := r.Flag(r.Named(fact.Var, fact.Span{Start: start, End: element.End()}, name.Text(), name.Start()), flags)
		start = element.End()
		r.Add(r.Add(id, fact.Annotation, attributes...), fact.Declared, r.typeOf(n.Field("type")))
		return r.Add(id, fact.Value, r.expression(value))
	})
}

const promotion = "property_promotion_parameter"

// promoted makes the property that a constructor's parameter declares. It takes the parameter's attributes.
func (r reader) promoted(parameter syntax.Node) fact.ID {
	if parameter.Kind() != promotion {
		return 0
	}
	id := r.Define(fact.Var, parameter, parameterName(parameter).Kid(0))
	r.Add(id, fact.Annotation, r.attributes(parameter)...)
	return r.Add(id, fact.Declared, r.typeOf(parameter.Field("type")))
}

func parameterName(parameter syntax.Node) syntax.Node {
	name := parameter.Field("name")
	if name.Kind() == "by_ref" {
		return name.Kid(0)
	}
	return name
}

func (r reader) function(n syntax.Node) fact.ID {
	name, body := n.Field("name"), n.Field("body")
	id := r.Add(r.Define(fact.Func, n, name), fact.Annotation, r.attributes(n)...)
	r.Flag(id, lower.Visibility(n.Find("visibility_modifier").Text()))
	if name.OK() && n.Find("static_modifier").OK() {
		r.Flag(id, fact.Static)
	}
	if name.Text() == "__construct" {
		r.Flag(id, fact.New)
	}
	r.Add(id, fact.Parameter, lower.Each(n.Field("parameters"), r.parameter)...)
	r.Add(id, fact.Declared, r.typeOf(n.Field("return_type")))
	r.Add(id, fact.Body, lower.Each(n.Field("parameters"), r.promote)...)
	if n.Kind() == "arrow_function" {
		return r.Add(id, fact.Body, r.Wrap(fact.Return, body.Span(), r.expression(body)))
	}
	return r.Add(id, fact.Body, r.statement(body)...)
}

func (r reader) parameter(n syntax.Node) fact.ID {
	id := r.Define(fact.Param, n, parameterName(n))
	if n.Kind() == "variadic_parameter" {
		r.Flag(id, fact.Rest)
	}
	if n.Kind() != promotion {
		r.Add(id, fact.Annotation, r.attributes(n)...)
	}
	r.Add(id, fact.Declared, r.typeOf(n.Field("type")))
	return r.Add(id, fact.Value, r.expression(n.Field("default_value")))
}

// promote makes the $this->x = $x that a promoted parameter implies.
func (r reader) promote(parameter syntax.Node) fact.ID {
	if parameter.Kind() != promotion {
		return 0
	}
	name := parameterName(parameter)
	span := name.Span()
	property := r.Flag(r.Member(span, r.Node(fact.Self, span), name.Kid(0).Text(), name.Kid(0).Start()), fact.Synthetic)
	return r.Flag(r.Assign(span, property, r.Flag(r.Token(fact.Name, name), fact.Synthetic)), fact.Synthetic)
}

func (r reader) attributes(n syntax.Node) []fact.ID {
	return lower.Flat(n.Find("attribute_list"), func(group syntax.Node) []fact.ID {
		return lower.Each(group, func(attribute syntax.Node) fact.ID {
			callee := r.expression(attribute.Kid(0))
			return r.Call(attribute.Span(), callee, r.arguments(attribute.Field("parameters"))...)
		})
	})
}

// typeOf lowers a type. Of a union it keeps the first part that is not null.
func (r reader) typeOf(n syntax.Node) fact.ID {
	switch n.Kind() {
	case "name", "qualified_name", "primitive_type", "cast_type":
		return r.Leaf(fact.Type, n.Span(), dotted(n.Text()))
	case "use_list":
		return 0
	}
	for part := range n.Kids() {
		if !strings.EqualFold(part.Text(), "null") {
			return r.typeOf(part)
		}
	}
	return 0
}
