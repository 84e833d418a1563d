package golang

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
)

func (r *reader) expressions(list ...ast.Expr) []fact.ID {
	ids := make([]fact.ID, len(list))
	for i, n := range list {
		ids[i] = r.expression(n)
	}
	return ids
}

func (r *reader) expression(expression ast.Expr) fact.ID {
	if expression == nil || !r.descend() {
		return 0
	}
	defer r.ascend()
	switch n := expression.(type) {
	case *ast.Ident:
		return r.name(n)
	case *ast.BasicLit:
		return r.literal(n)
	case *ast.SelectorExpr:
		return r.Member(r.span(n), r.expression(n.X), n.Sel.Name, r.offset(n.Sel.Pos()))
	case *ast.IndexExpr:
		return r.Index(r.span(n), r.expression(n.X), r.expression(n.Index))
	case *ast.IndexListExpr:
		return r.expression(n.X)
	case *ast.CallExpr:
		return r.call(n)
	case *ast.CompositeLit:
		return r.composite(n, n.Type)
	case *ast.FuncLit:
		return r.fillFunction(r.Node(fact.Func, r.span(n)), n.Type, n.Body)
	case *ast.ParenExpr:
		return r.expression(n.X)
	case *ast.StarExpr:
		return r.expression(n.X)
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			return r.Flag(r.expression(n.X), fact.Address)
		}
		return r.operation(n, n.Op.String(), n.X)
	case *ast.BinaryExpr:
		return r.binary(n)
	case *ast.SliceExpr:
		return r.Index(r.span(n), r.expression(n.X), r.slice(n))
	case *ast.TypeAssertExpr:
		return r.cast(n, n.X, n.Type)
	case *ast.KeyValueExpr:
		return r.operation(n, ":", n.Key, n.Value)
	case *ast.BadExpr:
		return r.Node(fact.Operation, r.span(n))
	}
	return r.typeOf(expression)
}

func (r *reader) name(n *ast.Ident) fact.ID {
	switch n.Name {
	case "nil":
		return r.Node(fact.Null, r.span(n))
	case "true", "false":
		return r.define(fact.Bool, n, n)
	case "iota":
		return r.define(fact.Number, n, n)
	case r.receiver:
		return r.define(fact.Self, n, n)
	}
	return r.define(fact.Name, n, n)
}

func (r *reader) literal(n *ast.BasicLit) fact.ID {
	span := r.span(n)
	if n.Kind != token.STRING && n.Kind != token.CHAR {
		return r.Leaf(fact.Number, span, n.Value)
	}
	raw := strings.HasPrefix(n.Value, "`")
	if raw && strings.Contains(n.Value, "\n") {
		// The parser drops a raw string's carriage returns.
		span = r.closedBy(span.Start, 1, "`")
	}
	content := fact.Span{Start: span.Start + 1, End: span.End - 1}
	return r.Text(span, lower.Pieces(r.Builder, r.file.Source, content, lower.Escapes{Backslash: !raw})...)
}

func (r *reader) operation(n ast.Node, operator string, operands ...ast.Expr) fact.ID {
	return r.Add(r.Leaf(fact.Operation, r.span(n), operator), fact.Item, r.expressions(operands...)...)
}

func (r *reader) slice(n *ast.SliceExpr) fact.ID {
	id := r.Leaf(fact.Operation, r.between(n.Lbrack, n.Rbrack), ":")
	return r.Add(id, fact.Item, r.expressions(n.Low, n.High, n.Max)...)
}

// binary flattens a left-nested run of one operator, which generated code makes thousands long.
func (r *reader) binary(n *ast.BinaryExpr) fact.ID {
	operands := []ast.Expr{n.Y}
	left := n.X
	for inner, ok := left.(*ast.BinaryExpr); ok && inner.Op == n.Op; inner, ok = left.(*ast.BinaryExpr) {
		operands, left = append(operands, inner.Y), inner.X
	}
	operands = append(operands, left)
	slices.Reverse(operands)
	if n.Op == token.ADD {
		return r.Flag(r.Group(fact.Text, r.span(n), r.expressions(operands...)...), fact.Plus)
	}
	return r.operation(n, n.Op.String(), operands...)
}

func (r *reader) cast(n ast.Node, value, to ast.Expr) fact.ID {
	if to == nil {
		return r.expression(value)
	}
	return r.Add(r.Add(r.Node(fact.Cast, r.span(n)), fact.Value, r.expression(value)), fact.Declared, r.typeOf(to))
}

func (r *reader) call(n *ast.CallExpr) fact.ID {
	if id := r.builtin(n); id != 0 {
		return id
	}
	callee, typeArguments := instantiated(n.Fun)
	id := r.generic(r.Call(r.span(n), r.expression(callee)), typeArguments...)
	arguments := r.expressions(n.Args...)
	if last := len(arguments) - 1; n.Ellipsis.IsValid() && last >= 0 {
		arguments[last] = r.Add(r.Node(fact.Spread, r.span(n.Args[last])), fact.Value, arguments[last])
	}
	return r.Add(id, fact.Arg, arguments...)
}

// builtin lowers the calls that only convert or allocate: []byte(s), string(b), make([]T, n), new(T).
func (r *reader) builtin(n *ast.CallExpr) fact.ID {
	if len(n.Args) == 0 {
		return 0
	}
	first := n.Args[0]
	switch callee := n.Fun.(type) {
	case *ast.ArrayType:
		return r.cast(n, first, callee)
	case *ast.Ident:
		switch kind := collectionKind(first); {
		case callee.Name == "string":
			return r.cast(n, first, callee)
		case callee.Name == "make" && kind != fact.None:
			id := r.Add(r.Node(kind, r.span(n)), fact.Declared, r.typeOf(first))
			return r.Add(id, fact.Test, r.expressions(n.Args[1:]...)...)
		case callee.Name == "new" && looksLikeType(first):
			return r.construct(n, first)
		}
	}
	return 0
}

// instantiated splits Decode[User] into the function and its type arguments, and leaves handlers[name] whole.
func instantiated(callee ast.Expr) (ast.Expr, []ast.Expr) {
	switch n := callee.(type) {
	case *ast.IndexListExpr:
		return n.X, n.Indices
	case *ast.IndexExpr:
		if looksLikeType(n.Index) {
			return n.X, []ast.Expr{n.Index}
		}
	}
	return callee, nil
}

func looksLikeType(written ast.Expr) bool {
	switch n := written.(type) {
	case *ast.Ident:
		return n.IsExported() || len(n.Name) > 4 || n.Name == "int" || n.Name == "bool" || n.Name == "any"
	case *ast.SelectorExpr:
		return n.Sel.IsExported()
	case *ast.StarExpr, *ast.ArrayType, *ast.MapType, *ast.StructType, *ast.InterfaceType:
		return true
	}
	return false
}
