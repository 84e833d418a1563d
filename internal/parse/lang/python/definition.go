package python

import (
	"slices"
	"strconv"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

// definition lowers a function or class, with or without decorators.
func (r *reader) definition(whole syntax.Node) fact.ID {
	n := whole
	if whole.Kind() == "decorated_definition" {
		n = whole.Field("definition")
	}
	kind := fact.Func
	if n.Kind() == "class_definition" {
		kind = fact.Class
	}
	id := r.Define(kind, whole, n.Field("name"))
	hasReceiver := r.scope.inClass
	for decorator := range whole.Kids() {
		if decorator.Kind() != "decorator" {
			continue
		}
		if name := decorator.Kid(0).Text(); name == "staticmethod" || name == "classmethod" {
			r.Flag(id, fact.Static)
			hasReceiver = hasReceiver && name == "classmethod"
		}
		r.Add(id, fact.Annotation, r.annotation(decorator.Kid(0)))
	}
	outer := r.scope
	r.scope = scope{receiver: outer.receiver, inClass: kind == fact.Class}
	if kind == fact.Class {
		r.bases(id, n.Field("superclasses"))
	} else {
		r.signature(id, n, hasReceiver)
	}
	r.Add(id, fact.Body, r.statement(n.Find("ERROR"))...)
	r.Add(id, fact.Body, r.statements(n.Field("body"))...)
	r.scope = outer
	return id
}

func (r *reader) annotation(n syntax.Node) fact.ID {
	id := r.expression(n)
	if id == 0 || r.KindOf(id) == fact.Call {
		return id
	}
	return r.Call(n.Span(), id)
}

func (r *reader) bases(class fact.ID, list syntax.Node) {
	for base := range list.Kids() {
		r.Add(class, fact.Base, r.typeOf(base, class))
		if base.Kind() != "keyword_argument" && strings.HasSuffix(base.Text(), "Enum") {
			r.Flag(class, fact.Enum)
		}
	}
}

func (r *reader) signature(function fact.ID, n syntax.Node, hasReceiver bool) {
	if hasReceiver && r.NameOf(function) == "__init__" {
		r.Flag(function, fact.New)
	}
	for parameter := range n.Field("parameters").Kids() {
		id := r.parameter(parameter)
		switch {
		case id == 0:
		case hasReceiver && !strings.HasPrefix(parameter.Text(), "*"):
			r.scope.receiver = r.NameOf(id)
		default:
			if r.NameOf(id) == r.scope.receiver {
				r.scope.receiver = ""
			}
			r.Add(function, fact.Parameter, id)
		}
		hasReceiver = false
	}
	r.Add(function, fact.Declared, r.typeOf(n.Field("return_type"), function))
}

func (r *reader) parameter(n syntax.Node) fact.ID {
	name, flags := n, fact.Flag(0)
	for name.OK() && name.Kind() != "identifier" {
		switch name.Kind() {
		case "list_splat_pattern":
			flags = fact.Rest
		case "dictionary_splat_pattern":
			flags = fact.Keys
		}
		name = name.Kid(0)
	}
	if !name.OK() {
		return 0
	}
	id := r.Flag(r.Define(fact.Param, n, name), flags)
	r.Add(id, fact.Declared, r.typeOf(n.Field("type"), id))
	return r.Add(id, fact.Value, r.expression(n.Field("value")))
}

func (r *reader) lambda(n syntax.Node) fact.ID {
	id, outer := r.Node(fact.Func, n.Span()), r.scope
	r.signature(id, n, false)
	body := n.Field("body")
	r.Add(id, fact.Body, r.Wrap(fact.Return, body.Span(), r.expression(body)))
	r.scope = outer
	return id
}

func (r *reader) assignment(n syntax.Node) []fact.ID {
	left, right := n.Field("left"), n.Field("right")
	switch {
	case right.Kind() == "assignment":
		return r.chain(n)
	case isSequence(left) && isSequence(right):
		if ids := r.parallel(left, right); ids != nil {
			return ids
		}
	case left.Kind() == "identifier" && !r.scope.outer[left.Text()]:
		id := r.Define(fact.Var, n, left)
		r.Add(id, fact.Declared, r.typeOf(n.Field("type"), id))
		return []fact.ID{r.Add(id, fact.Value, r.expression(right))}
	case left.Kind() == "attribute" && n.Field("type").OK():
		id := r.Assign(n.Span(), r.expression(left), r.expression(right))
		return []fact.ID{r.Add(id, fact.Declared, r.typeOf(n.Field("type"), id))}
	}
	return r.bind(left, r.expression(right))
}

// chain lowers "a = b = value".
func (r *reader) chain(n syntax.Node) []fact.ID {
	var targets []syntax.Node
	for ; n.Kind() == "assignment"; n = n.Field("right") {
		targets = append(targets, n.Field("left"))
	}
	temp, refer := r.Temp(r.expression(n))
	ids := []fact.ID{temp}
	for _, target := range targets {
		ids = append(ids, r.bind(target, refer(target.Span()))...)
	}
	return ids
}

// parallel lowers "a, b = x, y", or returns nil where the two sides do not line up.
func (r *reader) parallel(left, right syntax.Node) []fact.ID {
	targets, values := slices.Collect(left.Kids()), slices.Collect(right.Kids())
	if len(targets) != len(values) || left.Find("list_splat_pattern").OK() || right.Find("list_splat").OK() {
		return nil
	}
	var ids []fact.ID
	for i, target := range targets {
		ids = append(ids, r.bind(target, r.expression(values[i]))...)
	}
	return ids
}

func isSequence(n syntax.Node) bool {
	switch n.Kind() {
	case "pattern_list", "tuple_pattern", "list_pattern", "expression_list", "tuple", "list":
		return true
	}
	return false
}

// bind stores a value in a name, attribute, subscript or pattern.
func (r *reader) bind(target syntax.Node, value fact.ID) []fact.ID {
	span := target.Span()
	if value != 0 {
		span = fact.Span{Start: min(span.Start, r.SpanOf(value).Start), End: max(span.End, r.SpanOf(value).End)}
	}
	switch kind := target.Kind(); {
	case kind == "identifier" && !r.scope.outer[target.Text()]:
		return []fact.ID{r.Add(r.Named(fact.Var, span, target.Text(), target.Start()), fact.Value, value)}
	case kind == "as_pattern_target" || kind == "parenthesized_expression":
		return r.bind(target.Kid(0), value)
	case isSequence(target):
		return r.destructure(target, value)
	}
	return []fact.ID{r.Assign(span, r.expression(target), value)}
}

func (r *reader) destructure(pattern syntax.Node, value fact.ID) []fact.ID {
	temp, refer := r.Temp(value)
	ids, position := []fact.ID{temp}, 0
	for target := range pattern.Kids() {
		span := target.Span()
		if target.Kind() == "list_splat_pattern" {
			ids = append(ids, r.bind(target.Kid(0), refer(span))...)
			continue
		}
		key := r.Flag(r.Leaf(fact.Number, span, strconv.Itoa(position)), fact.Synthetic)
		ids = append(ids, r.bind(target, r.Index(span, refer(span), key))...)
		position++
	}
	return ids
}

func (r *reader) augmented(n syntax.Node) fact.ID {
	left, operator := n.Field("left"), strings.TrimSuffix(n.Field("operator").Text(), "=")
	target, value := r.expression(left), r.expression(n.Field("right"))
	if operator == "+" || operator == "|" {
		return r.Flag(r.Assign(n.Span(), target, value), lower.Appending(operator+"="))
	}
	var old fact.ID
	if left.Kind() == "identifier" {
		old = r.expression(left)
	}
	return r.Assign(n.Span(), target, r.Operator(n.Span(), operator, old, value))
}
