package golang

import (
	"go/ast"
	"go/token"
	"strconv"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

func (r *reader) statements(list []ast.Stmt) []fact.ID {
	receiver := r.receiver
	var ids []fact.ID
	for _, statement := range list {
		ids = append(ids, r.statement(statement)...)
	}
	r.receiver = receiver
	return ids
}

func (r *reader) statement(statement ast.Stmt) []fact.ID {
	if statement == nil || !r.descend() {
		return nil
	}
	defer r.ascend()
	switch n := statement.(type) {
	case *ast.ExprStmt:
		return r.expressions(n.X)
	case *ast.GoStmt:
		return r.expressions(n.Call)
	case *ast.DeferStmt:
		return r.expressions(n.Call)
	case *ast.DeclStmt:
		return r.declaration(n.Decl)
	case *ast.LabeledStmt:
		return r.statement(n.Stmt)
	case *ast.AssignStmt:
		return r.assignment(n)
	case *ast.IncDecStmt:
		return []fact.ID{r.operation(n, n.Tok.String(), n.X)}
	case *ast.SendStmt:
		return []fact.ID{r.operation(n, "<-", n.Chan, n.Value)}
	case *ast.BranchStmt:
		if n.Tok == token.CONTINUE {
			return []fact.ID{r.operation(n, "continue")}
		}
	case *ast.ReturnStmt:
		id := r.Node(fact.Return, r.span(n))
		if results := r.expressions(n.Results...); len(results) > 0 {
			r.Add(r.Add(id, fact.Value, results[0]), fact.Body, results[1:]...)
		}
		return []fact.ID{id}
	}
	receiver := r.receiver
	ids := r.control(statement)
	r.receiver = receiver
	return ids
}

// control lowers the statements that hold others.
func (r *reader) control(statement ast.Stmt) []fact.ID {
	switch n := statement.(type) {
	case *ast.BlockStmt:
		return []fact.ID{r.block(n, nil, n.List)}
	case *ast.IfStmt:
		head := r.statement(n.Init)
		arm := r.Add(r.Node(fact.Block, r.between(n.Pos(), n.Body.End())), fact.Test, r.expression(n.Cond))
		r.Add(arm, fact.Body, r.statements(n.Body.List)...)
		return r.scoped(n, head, append([]fact.ID{arm}, r.FlagBlock(r.statement(n.Else), fact.Else)...))
	case *ast.SwitchStmt:
		head := r.statement(n.Init)
		return r.scoped(n, head, append(r.expressions(n.Tag), r.statements(n.Body.List)...))
	case *ast.TypeSwitchStmt:
		return r.scoped(n, append(r.statement(n.Init), r.statement(n.Assign)...), r.statements(n.Body.List))
	case *ast.SelectStmt:
		return r.statements(n.Body.List)
	case *ast.CaseClause:
		return []fact.ID{r.Flag(r.block(n, n.List, n.Body), fact.Case)}
	case *ast.CommClause:
		return []fact.ID{r.Flag(r.block(n, nil, append([]ast.Stmt{n.Comm}, n.Body...)), fact.Case)}
	case *ast.ForStmt:
		id := r.Add(r.Flag(r.Node(fact.Block, r.span(n)), fact.Loop), fact.Body, r.statement(n.Init)...)
		r.Add(r.Add(id, fact.Test, r.expression(n.Cond)), fact.Body, r.statements(n.Body.List)...)
		return []fact.ID{r.Add(id, fact.Body, r.statement(n.Post)...)}
	case *ast.RangeStmt:
		id := r.Add(r.Flag(r.Node(fact.Block, r.span(n)), fact.Loop), fact.Body, r.loopVariables(n)...)
		return []fact.ID{r.Add(id, fact.Body, r.statements(n.Body.List)...)}
	}
	return nil
}

func (r *reader) between(start, end token.Pos) fact.Span {
	return fact.Span{Start: r.offset(start), End: r.offset(end)}
}

func (r *reader) block(n ast.Node, tests []ast.Expr, body []ast.Stmt) fact.ID {
	id := r.Add(r.Node(fact.Block, r.span(n)), fact.Test, r.expressions(tests...)...)
	return r.Add(id, fact.Body, r.statements(body)...)
}

// scoped keeps what the head of an if or switch defines from the statements that follow.
func (r *reader) scoped(n ast.Node, head, arms []fact.ID) []fact.ID {
	if len(head) == 0 {
		return arms
	}
	return []fact.ID{r.Add(r.Node(fact.Block, r.span(n)), fact.Body, append(head, arms...)...)}
}

func (r *reader) loopVariables(n *ast.RangeStmt) []fact.ID {
	collection := r.expression(n.X)
	span := r.between(n.Pos(), n.X.End())
	element := func(target ast.Expr, of fact.ID, flags fact.Flag) fact.ID {
		value := r.Flag(r.Add(r.Node(fact.Element, r.SpanOf(of)), fact.Object, of), flags)
		return r.store(span, target, value, n.Tok)
	}
	switch {
	case isBlank(n.Key) && isBlank(n.Value):
		return []fact.ID{collection}
	case isBlank(n.Key):
		return []fact.ID{element(n.Value, collection, 0)}
	case isBlank(n.Value):
		return []fact.ID{element(n.Key, collection, fact.Keys)}
	}
	temp, refer := r.Temp(collection)
	return []fact.ID{temp, element(n.Key, refer(r.span(n.Key)), fact.Keys), element(n.Value, refer(r.span(n.Value)), 0)}
}

func isBlank(target ast.Expr) bool {
	name, ok := target.(*ast.Ident)
	return target == nil || ok && name.Name == "_"
}

// isStatus tells a target that takes nothing of interest from a call's later results.
func isStatus(target ast.Expr) bool {
	name, ok := target.(*ast.Ident)
	return isBlank(target) || ok && (name.Name == "err" || name.Name == "ok")
}

func (r *reader) assignment(n *ast.AssignStmt) []fact.ID {
	values := r.expressions(n.Rhs...)
	var ids []fact.ID
	for i, target := range n.Lhs {
		var value fact.ID
		if i < len(values) {
			value = values[i]
		} else if _, isCall := n.Rhs[0].(*ast.CallExpr); isCall && !isStatus(target) {
			position := r.Leaf(fact.Number, r.span(target), strconv.Itoa(i))
			value = r.Add(r.Leaf(fact.Operation, r.span(target), "result"), fact.Item, position)
		}
		if !isBlank(target) {
			value = r.store(r.span(n), target, value, n.Tok)
		}
		ids = append(ids, value)
	}
	return ids
}

func (r *reader) store(span fact.Span, target ast.Expr, value fact.ID, operator token.Token) fact.ID {
	if name, ok := target.(*ast.Ident); ok && operator == token.DEFINE {
		r.shadow(name)
		return r.Add(r.Named(fact.Var, span, name.Name, r.offset(name.Pos())), fact.Value, value)
	}
	switch operator {
	case token.ASSIGN, token.DEFINE:
		return r.Assign(span, r.expression(target), value)
	case token.ADD_ASSIGN:
		return r.Flag(r.Assign(span, r.expression(target), value), fact.Append|fact.Plus)
	}
	computed := r.Add(r.Leaf(fact.Operation, span, operator.String()), fact.Item, value)
	return r.Assign(span, r.expression(target), computed)
}
