package javascript

import (
	"strconv"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

// binding says what storing into a bare name does. The zero binding assigns to a name that exists.
type binding struct {
	declares bool
	flags    fact.Flag
}

func declare(flags fact.Flag) binding { return binding{declares: true, flags: flags} }

func (r *reader) declarator(n syntax.Node) []fact.ID {
	name, value := n.Field("name"), n.Field("value")
	var flags fact.Flag
	if n.Parent().Field("kind").Text() == "const" {
		flags = fact.Const
	}
	if name.Kind() != "identifier" {
		return r.bind(name, r.typed(r.expression(value), n.Field("type")), declare(flags))
	}
	id := r.Flag(r.Define(fact.Var, n, name), flags)
	ids := []fact.ID{id}
	// var app = module.exports = express()
	for ; value.Kind() == "assignment_expression"; value = value.Field("right") {
		export := commonExport(value.Field("left"))
		if export == name.Text() {
			r.Flag(id, fact.Exported)
		} else if export != "" {
			ids = append(ids, r.exportAs(value.Field("left").Span(), export, r.Token(fact.Name, name)))
		} else if value.Field("left").Text() != "exports" {
			break
		}
	}
	r.Add(id, fact.Declared, r.typeOf(n.Field("type")))
	r.Add(id, fact.Value, r.expression(value))
	return append(ids, r.statement(n.Find("ERROR"))...)
}

// typed wraps a value in a Cast where a type is written for it.
func (r *reader) typed(value fact.ID, written syntax.Node) fact.ID {
	if !written.OK() || value == 0 {
		return value
	}
	return r.Add(r.Wrap(fact.Cast, r.cover(written.Span(), value), value), fact.Declared, r.typeOf(written))
}

// cover widens a span to hold a node too.
func (r *reader) cover(span fact.Span, id fact.ID) fact.Span {
	if id == 0 {
		return span
	}
	other := r.SpanOf(id)
	return fact.Span{Start: min(span.Start, other.Start), End: max(span.End, other.End)}
}

func (r *reader) assignment(n syntax.Node) []fact.ID {
	left, right := n.Field("left"), n.Field("right")
	if name := commonExport(left); name != "" {
		return r.exportAssignment(n, name)
	}
	if left.Text() == "exports" && right.Field("left").Text() == wholeModule {
		return r.statement(right)
	}
	return r.bind(left, r.expression(right), binding{})
}

func (r *reader) augmented(n syntax.Node) fact.ID {
	operator := n.Field("operator").Text()
	target, value := r.expression(n.Field("left")), r.expression(n.Field("right"))
	switch operator {
	case "+=":
		return r.Flag(r.Assign(n.Span(), target, value), fact.Append|fact.Plus)
	case "||=", "??=", "&&=":
		return r.Add(r.Node(fact.Block, n.Span()), fact.Body, r.Assign(n.Span(), target, value))
	}
	return r.Assign(n.Span(), target, r.Operator(n.Span(), operator, value))
}

// bind stores a value in a name, member or pattern.
func (r *reader) bind(target syntax.Node, value fact.ID, how binding) []fact.ID {
	span := r.cover(target.Span(), value)
	switch target.Kind() {
	case "identifier", "shorthand_property_identifier_pattern":
		if how.declares {
			id := r.Flag(r.Named(fact.Var, span, target.Text(), target.Start()), how.flags)
			return []fact.ID{r.Add(id, fact.Value, value)}
		}
	case "assignment_pattern", "object_assignment_pattern":
		choice := r.Group(fact.Choice, span, value, r.expression(target.Field("right")))
		return r.bind(target.Field("left"), r.Flag(choice, fact.Fallback), how)
	case "rest_pattern":
		return r.bind(target.Kid(0), value, how)
	case "object_pattern", "array_pattern":
		temp, refer := r.Temp(value)
		return append([]fact.ID{temp}, r.destructure(target, refer, how)...)
	}
	return []fact.ID{r.Assign(span, r.expression(target), value)}
}

// destructure binds each part of a pattern to a member or element of what refer refers to.
func (r *reader) destructure(pattern syntax.Node, refer func(fact.Span) fact.ID, how binding) []fact.ID {
	var ids []fact.ID
	position := 0
	for part := range pattern.Children() {
		if part.Kind() == "," {
			position++
		}
		if !part.IsNamed() || part.IsComment() {
			continue
		}
		span := part.Span()
		switch {
		case part.Kind() == "rest_pattern":
			ids = append(ids, r.bind(part, refer(span), how)...)
		case pattern.Kind() == "array_pattern":
			key := r.Flag(r.Leaf(fact.Number, span, strconv.Itoa(position)), fact.Synthetic)
			ids = append(ids, r.bind(part, r.Index(span, refer(span), key), how)...)
		case part.Kind() == "pair_pattern":
			ids = append(ids, r.bind(part.Field("value"), r.property(part.Field("key"), refer), how)...)
		case part.Kind() == "object_assignment_pattern":
			ids = append(ids, r.bind(part, r.property(part.Field("left"), refer), how)...)
		default:
			ids = append(ids, r.bind(part, r.property(part, refer), how)...)
		}
	}
	return ids
}

func (r *reader) property(key syntax.Node, refer func(fact.Span) fact.ID) fact.ID {
	span := key.Span()
	if key.Kid(0).OK() || key.Kind() == "number" {
		return r.Index(span, refer(span), r.expression(key))
	}
	return r.Member(span, refer(span), key.Text(), key.Start())
}
