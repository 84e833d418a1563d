package golang

import (
	"go/ast"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

func collectionKind(written ast.Expr) fact.Kind {
	switch written.(type) {
	case *ast.ArrayType:
		return fact.List
	case *ast.MapType:
		return fact.Map
	}
	return fact.None
}

// composite lowers T{...}. Its type may be implied by the literal around it, or unknown.
func (r *reader) composite(n *ast.CompositeLit, of ast.Expr) fact.ID {
	if pointer, ok := of.(*ast.StarExpr); ok {
		of = pointer.X
	}
	var id fact.ID
	var item ast.Expr
	var names []*ast.Ident
	role := fact.Item
	switch written := of.(type) {
	case *ast.ArrayType:
		id, item = r.Node(fact.List, r.span(n)), written.Elt
	case *ast.MapType:
		id, item = r.Node(fact.Map, r.span(n)), written.Value
	case *ast.StructType:
		id, names = r.Node(fact.Map, r.span(n)), fieldNames(written, len(n.Elts))
	default:
		id, role = r.construct(n, of), fact.Arg
	}
	if role == fact.Item {
		r.Add(id, fact.Declared, r.typeOf(n.Type))
	}
	for i, element := range n.Elts {
		switch pair, keyed := element.(*ast.KeyValueExpr); {
		case keyed:
			r.Add(id, role, r.Pair(r.span(pair), r.key(pair.Key, item == nil), r.element(pair.Value, item)))
		case i < len(names):
			key := r.Flag(r.Word(r.span(element), names[i].Name), fact.Synthetic)
			r.Add(id, role, r.Pair(r.span(element), key, r.expression(element)))
		default:
			r.Add(id, role, r.element(element, item))
		}
	}
	return id
}

// fieldNames returns the names of a struct's first fields, up to an embedded one.
func fieldNames(written *ast.StructType, count int) []*ast.Ident {
	var names []*ast.Ident
	for _, field := range fields(written.Fields) {
		if len(field.Names) == 0 || len(names) >= count {
			break
		}
		names = append(names, field.Names[:min(len(field.Names), count)]...)
	}
	return names
}

// construct makes the Call that constructs a named type.
func (r *reader) construct(n ast.Node, of ast.Expr) fact.ID {
	var typeArguments []ast.Expr
	if of != nil && of.Pos() < n.Pos() && !isPlain(of) {
		of = nil
	}
	switch generic := of.(type) {
	case *ast.IndexExpr:
		of, typeArguments = generic.X, []ast.Expr{generic.Index}
	case *ast.IndexListExpr:
		of, typeArguments = generic.X, generic.Indices
	}
	return r.generic(r.Flag(r.Call(r.span(n), r.expression(of)), fact.New), typeArguments...)
}

func (r *reader) key(key ast.Expr, isField bool) fact.ID {
	if name, ok := key.(*ast.Ident); ok && isField {
		return r.Word(r.span(name), name.Name)
	}
	return r.expression(key)
}

// element lowers one item, which may leave out its type: []Route{{Path: "/"}}.
func (r *reader) element(element, implied ast.Expr) fact.ID {
	literal, ok := element.(*ast.CompositeLit)
	if !ok || literal.Type != nil || !r.descend() {
		return r.expression(element)
	}
	defer r.ascend()
	return r.composite(literal, implied)
}
