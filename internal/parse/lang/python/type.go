package python

import (
	"slices"
	"strings"
	"unicode"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

// typeOf lowers a type hint or base class. What Annotated[T, ...] adds becomes annotations of the holder.
// An expression that is no type, such as a call that makes a base class, stays an expression.
func (r *reader) typeOf(n syntax.Node, holder fact.ID) fact.ID {
	switch n.Kind() {
	case "type", "parenthesized_expression":
		return r.typeOf(n.Kid(0), holder)
	case "identifier", "attribute", "member_type", "none":
		if isDotted(n.Text()) {
			return r.Token(fact.Type, n)
		}
	case "string":
		// A forward reference: "User".
		if content := n.Find("string_content"); isDotted(content.Text()) {
			return r.Define(fact.Type, n, content)
		}
	case "generic_type":
		return r.generic(n, slices.Collect(n.Kid(1).Kids()), holder)
	case "subscript":
		if isDotted(n.Kid(0).Text()) {
			return r.generic(n, slices.Collect(n.Kids())[1:], holder)
		}
	case "union_type", "binary_operator":
		return r.union(n, slices.Collect(n.Kids()), holder)
	}
	return r.expression(n)
}

func (r *reader) generic(n syntax.Node, arguments []syntax.Node, holder fact.ID) fact.ID {
	name := n.Kid(0).Text()
	name = name[strings.LastIndexByte(name, '.')+1:]
	switch {
	case name == "Optional" || name == "Union":
		return r.union(n, arguments, holder)
	case name == "Annotated" && len(arguments) > 0:
		for _, extra := range arguments[1:] {
			r.Add(holder, fact.Annotation, r.annotation(extra))
		}
		return r.typeOf(arguments[0], holder)
	}
	id := r.Define(fact.Type, n, n.Kid(0))
	for _, argument := range arguments {
		if name == "Literal" {
			r.Add(id, fact.TypeArg, r.expression(argument))
		} else {
			r.Add(id, fact.TypeArg, r.typeOf(argument, holder))
		}
	}
	return id
}

func (r *reader) union(n syntax.Node, members []syntax.Node, holder fact.ID) fact.ID {
	var ids []fact.ID
	for _, member := range members {
		if member.Text() != "None" {
			ids = append(ids, r.typeOf(member, holder))
		}
	}
	if len(ids) == 1 {
		return ids[0]
	}
	return r.Add(r.Leaf(fact.Type, n.Span(), "|"), fact.TypeArg, ids...)
}

func isDotted(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(c rune) bool {
		return c != '.' && c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c)
	})
}
