package javascript

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

// typeOf lowers a type. A type literal is a Class without a name; a union or intersection is named by its operator.
func (r *reader) typeOf(n syntax.Node) fact.ID {
	switch n.Kind() {
	case "type_annotation", "parenthesized_type", "readonly_type":
		return r.typeOf(n.Kid(0))
	case "type_identifier", "nested_type_identifier", "predefined_type", "literal_type":
		return r.Token(fact.Type, n)
	case "generic_type":
		return r.typeArguments(r.Define(fact.Type, n, n.Field("name")), n)
	case "array_type", "tuple_type":
		return r.Add(r.Leaf(fact.Type, n.Span(), "[]"), fact.TypeArg, lower.Each(n, r.typeOf)...)
	case "object_type":
		return r.members(r.Flag(r.Node(fact.Class, n.Span()), fact.Abstract), n)
	case "union_type":
		return r.combined(n, "|")
	case "intersection_type":
		return r.combined(n, "&")
	case "type_query":
		return r.Add(r.Leaf(fact.Type, n.Span(), "typeof"), fact.TypeArg, r.Token(fact.Type, n.Kid(0)))
	case "":
		return 0
	}
	return r.Node(fact.Type, n.Span())
}

func (r *reader) typeArguments(id fact.ID, n syntax.Node) fact.ID {
	return r.Add(id, fact.TypeArg, lower.Each(n.Find("type_arguments"), r.typeOf)...)
}

func (r *reader) combined(n syntax.Node, operator string) fact.ID {
	var ids []fact.ID
	for _, part := range typeParts(n, n.Kind(), nil) {
		ids = append(ids, r.typeOf(part))
	}
	if len(ids) == 1 {
		return ids[0]
	}
	return r.Add(r.Leaf(fact.Type, n.Span(), operator), fact.TypeArg, ids...)
}

// typeParts appends the operands of a union or intersection, less null and undefined.
func typeParts(n syntax.Node, kind string, parts []syntax.Node) []syntax.Node {
	if n.Kind() != kind {
		if n.Text() == "null" || n.Text() == "undefined" {
			return parts
		}
		return append(parts, n)
	}
	for kid := range n.Kids() {
		parts = typeParts(kid, kind, parts)
	}
	return parts
}

// typeDeclaration lowers an interface or a type alias.
func (r *reader) typeDeclaration(n syntax.Node) fact.ID {
	id := r.Flag(r.Define(fact.Class, n, n.Field("name")), fact.Abstract)
	if n.Kind() == "interface_declaration" {
		r.Flag(id, fact.Interface)
	}
	r.Add(id, fact.Base, r.bases(n.Find("extends_type_clause"))...)
	for _, part := range typeParts(n.Field("value"), "intersection_type", nil) {
		if part.Kind() == "object_type" {
			r.members(id, part)
		} else {
			r.Add(id, fact.Base, r.typeOf(part))
		}
	}
	return r.members(id, n.Field("body"))
}

// bases lowers an extends or implements clause, or in JavaScript the bare expression after "extends".
func (r *reader) bases(n syntax.Node) []fact.ID {
	switch n.Kind() {
	case "implements_clause", "extends_type_clause":
		return lower.Each(n, r.typeOf)
	case "extends_clause":
		bases := r.bases(n.Kid(0))
		if len(bases) == 1 && r.KindOf(bases[0]) == fact.Type {
			r.typeArguments(bases[0], n)
		}
		return bases
	case "identifier", "member_expression":
		if !strings.ContainsAny(n.Text(), "([ \n") {
			return []fact.ID{r.Token(fact.Type, n)}
		}
	}
	return slices.DeleteFunc([]fact.ID{r.expression(n)}, func(id fact.ID) bool { return id == 0 })
}
