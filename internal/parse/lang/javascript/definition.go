package javascript

import (
	"strconv"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

// named makes a definition whose name may be quoted or computed.
func (r *reader) named(kind fact.Kind, span fact.Span, name syntax.Node) fact.ID {
	if name.Kind() == "string" {
		name = name.Kid(0)
	}
	if !name.OK() {
		return r.Node(kind, span)
	}
	return r.Named(kind, span, name.Text(), name.Start())
}

func (r *reader) function(n syntax.Node) fact.ID {
	return r.fillFunction(r.named(fact.Func, n.Span(), n.Field("name")), n)
}

func (r *reader) fillFunction(id fact.ID, n syntax.Node) fact.ID {
	if n.Kind() == "method_definition" && n.Find("get").OK() {
		// A getter is read like a field, as a Python property is.
		span := n.Find("get").Span()
		r.Add(id, fact.Annotation, r.Flag(r.Call(span, r.Leaf(fact.Name, span, "property")), fact.Synthetic))
	}
	r.Add(id, fact.Parameter, r.Token(fact.Param, n.Field("parameter")))
	var unpacked []fact.ID
	for parameter := range n.Field("parameters").Kids() {
		unpacked = append(unpacked, r.parameter(id, parameter)...)
	}
	r.Add(id, fact.Declared, r.typeOf(n.Field("return_type")))
	r.Add(id, fact.Body, unpacked...)
	r.Add(id, fact.Body, r.statement(n.Find("ERROR"))...)
	body := n.Field("body")
	if body.OK() && body.Kind() != "statement_block" {
		return r.Add(id, fact.Body, r.Wrap(fact.Return, body.Span(), r.expression(body)))
	}
	return r.Add(id, fact.Body, r.statements(body)...)
}

// parameter adds a Param to a function, and returns the Vars that take it apart if it is a pattern.
func (r *reader) parameter(function fact.ID, n syntax.Node) []fact.ID {
	pattern, value := n, syntax.Node{}
	switch n.Kind() {
	case "required_parameter", "optional_parameter":
		pattern, value = n.Field("pattern"), n.Field("value")
	case "assignment_pattern":
		pattern, value = n.Field("left"), n.Field("right")
	case "ERROR":
		return r.statement(n)
	}
	if pattern.Kind() == "this" {
		return nil
	}
	id := r.Node(fact.Param, n.Span())
	if pattern.Kind() == "rest_pattern" {
		pattern = pattern.Kid(0)
		r.Flag(id, fact.Rest)
	}
	r.Add(function, fact.Parameter, r.decorate(id, n))
	r.Add(id, fact.Declared, r.typeOf(n.Field("type")))
	r.Add(id, fact.Value, r.expression(value))
	if pattern.Kind() != "object_pattern" && pattern.Kind() != "array_pattern" {
		r.Rename(id, pattern.Text(), pattern.Start())
		return nil
	}
	name := "#p" + strconv.Itoa(n.Start())
	r.Rename(r.Flag(id, fact.Synthetic), name, n.Start())
	refer := func(span fact.Span) fact.ID { return r.Flag(r.Leaf(fact.Name, span, name), fact.Synthetic) }
	return r.destructure(pattern, refer, declare(0))
}

// decorate adds the decorators among n's children to a definition.
func (r *reader) decorate(id fact.ID, n syntax.Node) fact.ID {
	for kid := range n.Kids() {
		if kid.Kind() == "decorator" {
			r.Add(id, fact.Annotation, r.annotation(kid))
		}
	}
	return id
}

func (r *reader) annotation(decorator syntax.Node) fact.ID {
	id := r.expression(decorator.Kid(0))
	if id == 0 || r.KindOf(id) == fact.Call {
		return id
	}
	return r.Call(decorator.Span(), id)
}

func (r *reader) class(n syntax.Node) fact.ID {
	span, export := n.Span(), syntax.Node{}
	if n.Parent().Kind() == "export_statement" {
		export = n.Parent()
		span.Start = export.Start()
	}
	id := r.decorate(r.decorate(r.named(fact.Class, span, n.Field("name")), export), n)
	if n.Kind() == "abstract_class_declaration" {
		r.Flag(id, fact.Abstract)
	}
	for clause := range n.Find("class_heritage").Kids() {
		r.Add(id, fact.Base, r.bases(clause)...)
	}
	return r.members(id, n.Field("body"))
}

// members lowers the body of a class, interface or type literal.
func (r *reader) members(class fact.ID, body syntax.Node) fact.ID {
	// The TypeScript grammar puts a method's decorators before it, not in it.
	var decorators []fact.ID
	for n := range body.Kids() {
		switch n.Kind() {
		case "decorator":
			decorators = append(decorators, r.annotation(n))
			continue
		case "method_definition", "abstract_method_signature", "method_signature":
			if n.Kind() != "method_signature" || body.Kind() != "class_body" {
				r.Add(class, fact.Body, r.method(n, decorators)...)
			}
		case "field_definition", "public_field_definition", "property_signature":
			id := r.member(fact.Var, n, decorators)
			r.Add(id, fact.Declared, r.typeOf(n.Field("type")))
			r.Add(class, fact.Body, r.Add(id, fact.Value, r.expression(n.Field("value"))))
		case "class_static_block", "ERROR":
			r.Add(class, fact.Body, r.statement(n)...)
		}
		decorators = nil
	}
	return class
}

// member makes the head of a field or method: its name, modifiers and annotations.
func (r *reader) member(kind fact.Kind, n syntax.Node, decorators []fact.ID) fact.ID {
	name, span := n.Field("name"), n.Span()
	if !name.OK() {
		name = n.Field("property")
	}
	if len(decorators) > 0 {
		span = r.cover(span, decorators[0])
	}
	id := r.decorate(r.Add(r.named(kind, span, name), fact.Annotation, decorators...), n)
	if n.Find("static").OK() {
		r.Flag(id, fact.Static)
	}
	if n.Find("readonly").OK() && n.Field("value").OK() {
		r.Flag(id, fact.Const)
	}
	return id
}

// method returns a method, and for a constructor the fields that its parameters declare.
func (r *reader) method(n syntax.Node, decorators []fact.ID) []fact.ID {
	id := r.member(fact.Func, n, decorators)
	if r.NameOf(id) != "constructor" {
		return []fact.ID{r.fillFunction(id, n)}
	}
	var fields, stores []fact.ID
	for parameter := range n.Field("parameters").Kids() {
		name := parameter.Field("pattern")
		if !parameter.Find("accessibility_modifier", "readonly").OK() || name.Kind() != "identifier" {
			continue
		}
		fields = append(fields, r.Add(r.Define(fact.Var, name, name), fact.Declared, r.typeOf(parameter.Field("type"))))
		target := r.Member(name.Span(), r.Leaf(fact.Self, name.Span(), "this"), name.Text(), name.Start())
		stores = append(stores, r.Flag(r.Assign(name.Span(), target, r.Token(fact.Name, name)), fact.Synthetic))
	}
	return append(fields, r.Add(r.Flag(r.fillFunction(id, n), fact.New), fact.Body, stores...))
}

func (r *reader) enum(n syntax.Node) fact.ID {
	id := r.Flag(r.Define(fact.Class, n, n.Field("name")), fact.Enum)
	position := 0
	for item := range n.Field("body").Kids() {
		name, value := item.Field("name"), r.expression(item.Field("value"))
		if item.Kind() != "enum_assignment" {
			name, value = item, r.Flag(r.Leaf(fact.Number, item.Span(), strconv.Itoa(position)), fact.Synthetic)
		}
		constant := r.Flag(r.named(fact.Var, item.Span(), name), fact.Static|fact.Const)
		r.Add(id, fact.Body, r.Add(constant, fact.Value, value))
		position++
	}
	return id
}

func (r *reader) namespace(n syntax.Node) fact.ID {
	id := r.Flag(r.named(fact.Class, n.Span(), n.Field("name")), fact.Namespace)
	return r.Add(id, fact.Body, r.statements(n.Field("body"))...)
}
