package resolve

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// instanceOf returns a value of a Type.
func (e *Evaluator) instanceOf(n fact.Node) *Value {
	if n.Name() == "|" {
		return e.union(n)
	}
	if quoted := n.Name(); len(quoted) > 1 && (quoted[0] == '"' || quoted[0] == '\'') {
		return e.literal(quoted[1:len(quoted)-1], n.At().Plus(1), n)
	}
	v := e.typeNamed(n)
	if v.Kind == Choice && n.Role() == fact.Base {
		// A base that is chosen at run time: class Worker(BaseWorker), after an if that assigns BaseWorker.
		return v
	}
	if v.Kind != Class {
		argument := n.Kid(fact.TypeArg)
		switch name, traits := catalog.LastPart(n.Name()), n.Traits(); {
		case traits.Means(name, fact.NumberType):
			return e.newValue(Number, n)
		case traits.Means(name, fact.WrapperType) && argument.OK():
			return e.Eval(argument)
		case traits.Means(name, fact.ListType):
			return e.computedList(n, []*Value{e.group(Repeat, n, e.Eval(argument))})
		case n.Role() == fact.Base && name != n.Name() && v.Kind == External:
			// GraphQL::Schema::Object is a library's class, and only ends like the root of all classes.
		case traits.Means(name, fact.VagueType|fact.WrapperType), v.Kind != External:
			return e.newValue(Unknown, n)
		}
	}
	v = e.detailed(v)
	v.Type, v.Use, v.Symbol = n, fact.Node{}, fact.Node{}
	if v.Kind == Class {
		v.Kind = Instance
	} else {
		v.Node, v.From = n, nil
	}
	return v
}

// union returns a value of a union type: a choice if all its types are literals, else the first that says something.
func (e *Evaluator) union(n fact.Node) *Value {
	var options []*Value
	for alternative := range n.Kids(fact.TypeArg) {
		switch alternative.Name() {
		case "null", "undefined", "None":
		default:
			options = append(options, e.Eval(alternative))
		}
	}
	isNoLiteral := func(option *Value) bool { return option.Kind != Literal }
	if v := e.choose(n, options...); v.Kind != Choice || !slices.ContainsFunc(v.Items, isNoLiteral) {
		return v
	}
	if first := options[0]; first.Kind == External || first.Kind == Instance {
		return first
	}
	return e.newValue(Unknown, n)
}

// typeNamed looks up a Type's dotted name.
func (e *Evaluator) typeNamed(n fact.Node) *Value {
	first, rest, more := strings.Cut(n.Name(), ".")
	if first == "Self" || first == "self" || first == "static" {
		if class := e.ClassOf(n.Parent()); class.OK() && n.Role() != fact.Owner {
			return e.newValue(Class, class)
		}
	}
	v := e.lookUp(first, n, nil)
	for more {
		var part string
		part, rest, more = strings.Cut(rest, ".")
		v = e.member(v, part, n, nil)
	}
	return v
}

// typed adds to a value what its declared type tells.
func (e *Evaluator) typed(v *Value, declared fact.Node) *Value {
	if !declared.OK() || v.Kind != Unknown && v.Kind != External && v.Kind != Null {
		return v
	}
	t := e.Eval(declared)
	if t.Kind == Class {
		// A struct or object type written in place.
		t = e.newValue(Instance, t.Node)
	}
	switch {
	// Python takes any expression as a type.
	case t.Kind == Unknown, declared.Kind() != fact.Type && t.Kind != Instance, t.Kind == List && len(t.Items) == 0:
		return v
	case t.IsText():
		// One of a few literals cannot hold free text.
		c := e.copy(v)
		c.Kind, c.Text = Number, ""
		return c
	case t.Kind == List && v.Mark != Unmarked:
		return v
	case t.Kind == External && v.Kind == External && !v.Ambient && t.Ambient:
		return v
	case t.Kind == List:
		// The elements of a parameter derive from it, too.
		element := e.copy(t.Items[0].Items[0])
		element.Param, element.From = v.Param, v
		list := e.computedList(v.Node, []*Value{e.group(Repeat, declared, element)})
		list.Param, list.From, list.trail = v.Param, v.From, v.trail
		return list
	}
	c := e.detailed(v)
	c.Kind, c.Text, c.Ambient, c.Type = t.Kind, t.Text, t.Ambient, t.Type
	if t.Kind == Instance || v.Kind == Null {
		c.Node = t.Node
	}
	if t.Kind == Instance {
		c.From = nil
	}
	return c
}

// cast gives a value the type of a cast. A cast to a number holds for each option of a choice: (int) ($days ?? 7).
func (e *Evaluator) cast(v *Value, n fact.Node) *Value {
	declared := n.Kid(fact.Declared)
	if v.Kind != Choice || e.Eval(declared).Kind != Number {
		return e.typed(v, declared)
	}
	options := make([]*Value, len(v.Items))
	for i, option := range v.Items {
		options[i] = e.typed(option, declared)
	}
	return e.choose(n, options...)
}
