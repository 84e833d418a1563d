package golang

import (
	"go/ast"
	"strings"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
)

// sharedTypeLimit bounds the source of a type that is lowered more than once, as for "a, b T", lest copies multiply.
var sharedTypeLimit = budget.Limit{Max: 200, What: "bytes in a type that several names share"}

// typeOf lowers a type. A struct written in place is a Class without a name.
func (r *reader) typeOf(written ast.Expr) fact.ID {
	if written == nil || !r.descend() {
		return 0
	}
	defer r.ascend()
	span := r.span(written)
	switch n := written.(type) {
	case *ast.Ident:
		return r.Leaf(fact.Type, span, n.Name)
	case *ast.SelectorExpr:
		if qualifier, ok := n.X.(*ast.Ident); ok {
			return r.Leaf(fact.Type, span, qualifier.Name+"."+n.Sel.Name)
		}
	case *ast.StarExpr:
		return r.typeOf(n.X)
	case *ast.ParenExpr:
		return r.typeOf(n.X)
	case *ast.ArrayType:
		return r.generic(r.Leaf(fact.Type, span, "[]"), n.Elt)
	case *ast.Ellipsis:
		return r.generic(r.Leaf(fact.Type, span, "[]"), n.Elt)
	case *ast.MapType:
		return r.generic(r.Leaf(fact.Type, span, "map"), n.Key, n.Value)
	case *ast.ChanType:
		return r.generic(r.Leaf(fact.Type, span, "chan"), n.Value)
	case *ast.IndexExpr:
		return r.generic(r.typeOf(n.X), n.Index)
	case *ast.IndexListExpr:
		return r.generic(r.typeOf(n.X), n.Indices...)
	case *ast.StructType:
		return r.fillClass(r.Node(fact.Class, span), n)
	case *ast.InterfaceType:
		return r.Leaf(fact.Type, span, "any")
	case *ast.FuncType:
		return r.Leaf(fact.Type, span, "func")
	}
	return r.Node(fact.Type, span)
}

// sharedType lowers the type of the i-th of several names.
func (r *reader) sharedType(written ast.Expr, i int) fact.ID {
	if i == 0 {
		return r.typeOf(written)
	}
	if !isPlain(written) {
		return 0
	}
	if span := r.span(written); !sharedTypeLimit.AllowsAt(r.Builder, span.End-span.Start, span.Start) {
		return 0
	}
	return r.typeOf(written)
}

// isPlain tells whether a type defines no fields, so that it can be lowered again.
func isPlain(written ast.Expr) bool {
	if written == nil {
		return false
	}
	plain := true
	ast.Inspect(written, func(n ast.Node) bool {
		_, isStruct := n.(*ast.StructType)
		plain = plain && !isStruct
		return plain
	})
	return plain
}

func (r *reader) generic(id fact.ID, arguments ...ast.Expr) fact.ID {
	for _, argument := range arguments {
		r.Add(id, fact.TypeArg, r.typeOf(argument))
	}
	return id
}

// fillClass gives a Class the fields or methods of its type. Any other type is its Base.
func (r *reader) fillClass(id fact.ID, written ast.Expr) fact.ID {
	var members []*ast.Field
	switch n := written.(type) {
	case *ast.StructType:
		members = fields(n.Fields)
	case *ast.InterfaceType:
		members = fields(n.Methods)
		r.Flag(id, fact.Abstract|fact.Interface)
	default:
		return r.Add(id, fact.Base, r.typeOf(written))
	}
	for _, field := range members {
		if len(field.Names) == 0 {
			r.Add(id, fact.Base, r.Add(r.typeOf(field.Type), fact.Annotation, r.tags(field.Tag)...))
		}
	}
	receiver := r.receiver
	_, isInterface := written.(*ast.InterfaceType)
	for _, field := range members {
		if signature, ok := field.Type.(*ast.FuncType); ok && isInterface && len(field.Names) > 0 {
			r.Add(id, fact.Body, r.fillFunction(r.define(fact.Func, field, field.Names[0]), signature, nil))
		} else if len(field.Names) > 0 {
			r.Add(id, fact.Body, r.namesOf(fact.Var, field)...)
		}
	}
	r.receiver = receiver
	return id
}

// tags lowers `json:"name,omitempty" db:"name"` to one annotation a key.
func (r *reader) tags(tag *ast.BasicLit) []fact.ID {
	if tag == nil {
		return nil
	}
	source, quote := r.file.Source[:r.span(tag).End], `"`
	if strings.HasPrefix(tag.Value, `"`) {
		quote = `\"`
	}
	var ids []fact.ID
	for at := r.offset(tag.Pos()) + 1; at < len(source); {
		rest := strings.TrimLeft(source[at:], " \t,;")
		start := len(source) - len(rest)
		key, value, found := strings.Cut(rest, ":"+quote)
		length := valueLength(value, quote)
		if !found || length < 0 {
			break
		}
		content := fact.Span{Start: len(source) - len(value), End: len(source) - len(value) + length}
		at = content.End + len(quote)
		pieces := lower.Pieces(r.Builder, source, content, lower.Escapes{Backslash: true})
		name := r.Leaf(fact.Name, fact.Span{Start: start, End: start + len(key)}, key)
		text := r.Text(fact.Span{Start: content.Start - len(quote), End: at}, pieces...)
		ids = append(ids, r.Call(fact.Span{Start: start, End: at}, name, text))
	}
	return ids
}

// valueLength returns the offset of the quote that closes a tag's value, or -1.
func valueLength(value, quote string) int {
	for at := 0; at < len(value); at++ {
		if strings.HasPrefix(value[at:], quote) {
			return at
		}
		if value[at] == '\\' {
			at++
		}
	}
	return -1
}
