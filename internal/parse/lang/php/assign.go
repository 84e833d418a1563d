package php

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

// store lowers the storing of a value into a target, which may be a pattern.
func (r reader) store(target syntax.Node, span fact.Span, value fact.ID) []fact.ID {
	switch target.Kind() {
	case "variable_name":
		return []fact.ID{r.Add(r.Named(fact.Var, span, target.Text(), target.Start()), fact.Value, value)}
	case "by_ref":
		return r.store(target.Kid(0), span, value)
	case "list_literal":
		return r.destructure(target, value)
	case "subscript_expression":
		if !target.Kid(1).OK() {
			return []fact.ID{r.Flag(r.Assign(span, r.expression(target.Kid(0)), value), fact.Append)}
		}
	}
	return []fact.ID{r.Assign(span, r.expression(target), value)}
}

// destructure lowers [$a, , 'k' => $b] = value.
func (r reader) destructure(pattern syntax.Node, value fact.ID) []fact.ID {
	temp, use := r.Temp(value)
	ids, position := []fact.ID{temp}, 0
	var key fact.ID
	for part := range pattern.Children() {
		switch at := part.Span(); {
		case part.Kind() == ",":
			position++
		case !part.IsNamed() || part.IsComment():
		case part.Next().Kind() == "=>":
			key = r.expression(part)
		default:
			if key == 0 {
				key = r.number(at, position)
			}
			ids = append(ids, r.store(part, at, r.Index(at, use(at), key))...)
			key = 0
		}
	}
	return ids
}

func (r reader) augmented(n syntax.Node) fact.ID {
	left, value := n.Field("left"), r.expression(n.Field("right"))
	switch operator := n.Field("operator").Text(); operator {
	case ".=":
		return r.Flag(r.Assign(n.Span(), r.expression(left), value), fact.Append)
	case "??=":
		if left.Kind() == "variable_name" {
			value = r.Flag(r.Group(fact.Choice, n.Span(), r.expression(left), value), fact.Fallback)
		}
	default:
		value = r.Operator(n.Span(), strings.TrimSuffix(operator, "="), value)
	}
	return r.single(n, r.store(left, n.Span(), value))
}
