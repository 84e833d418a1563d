// Package braces holds what the front ends of Java, Kotlin, C# and Rust share: their grammars name things
// differently, but branches, loops, qualified names and concatenation mean the same in each.
package braces

import (
	"slices"
	"strconv"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

// Language is what a front end supplies.
type Language interface {
	// Expression lowers a node to one fact, or to none.
	Expression(n syntax.Node) fact.ID
	// Statement lowers a node to any number of facts.
	Statement(n syntax.Node) []fact.ID
}

// Reader is embedded by each front end.
type Reader struct {
	lower.Base
	Language
}

// Statements lowers the children of n.
func (r Reader) Statements(n syntax.Node) []fact.ID { return lower.Flat(n, r.Statement) }

// Expressions lowers the children of n.
func (r Reader) Expressions(n syntax.Node) []fact.ID { return lower.Each(n, r.Expression) }

// Keep lowers a node that has no meaning of its own, so that the calls, names and strings in it are not lost.
func (r Reader) Keep(n syntax.Node) fact.ID {
	items, operator := r.Statements(n), operatorOf(n)
	if len(items) == 0 && operator != "throw" && operator != "continue" {
		return 0
	}
	return r.Operator(n.Span(), operator, items...)
}

// operatorOf returns the operator or keyword of an expression or statement. Not all grammars give it a field.
func operatorOf(n syntax.Node) string {
	if operator := n.Field("operator"); operator.OK() {
		return operator.Text()
	}
	if !strings.HasSuffix(n.Kind(), "_expression") && !strings.HasSuffix(n.Kind(), "_statement") {
		return ""
	}
	switch token := lower.FirstToken(n); token {
	case "!", "-", "&&", "||", "==", "!=", "===", "!==", "<", ">", "<=", ">=", "in", "is", "throw", "assert":
		return token
	case "!in":
		return "not in"
	case "!is":
		return "is not"
	case "continue", "continue@":
		return "continue"
	}
	return ""
}

// One is the list of a fact that may be none.
func One(id fact.ID) []fact.ID {
	if id == 0 {
		return nil
	}
	return []fact.ID{id}
}

// Block makes statements that may not run.
func (r Reader) Block(span fact.Span, test fact.ID, body ...fact.ID) fact.ID {
	return r.Add(r.Add(r.Node(fact.Block, span), fact.Test, test), fact.Body, body...)
}

// Loop makes statements that may run often.
func (r Reader) Loop(span fact.Span, test fact.ID, body ...fact.ID) fact.ID {
	return r.Flag(r.Block(span, test, body...), fact.Loop)
}

// If makes a Block for each arm of a statement with the fields condition, consequence and alternative.
func (r Reader) If(n syntax.Node) []fact.ID {
	var arms []fact.ID
	for kind := n.Kind(); n.Kind() == kind; n = n.Field("alternative") {
		then := n.Field("consequence")
		span := fact.Span{Start: n.Start(), End: max(then.End(), n.Start())}
		arms = append(arms, r.Block(span, r.Expression(n.Field("condition")), r.Statement(then)...))
	}
	if n.OK() {
		arms = append(arms, r.Block(n.Span(), 0, r.Statement(n)...))
	}
	for _, arm := range arms[1:] {
		r.Flag(arm, fact.Else)
	}
	return arms
}

// Ternary makes the Choice for an expression with the fields condition, consequence and alternative.
func (r Reader) Ternary(n syntax.Node) fact.ID {
	choice := r.Add(r.Node(fact.Choice, n.Span()), fact.Test, r.Expression(n.Field("condition")))
	return r.Add(choice, fact.Item, r.Expression(n.Field("consequence")), r.Expression(n.Field("alternative")))
}

// Fallback makes the Choice for first ?? second.
func (r Reader) Fallback(span fact.Span, first, second syntax.Node) fact.ID {
	return r.Flag(r.Group(fact.Choice, span, r.Expression(first), r.Expression(second)), fact.Fallback)
}

// After makes the value of a block: a Choice of one Item, with the statements that lead up to it as its Body.
func (r Reader) After(span fact.Span, statements []fact.ID, value fact.ID) fact.ID {
	if len(statements) == 0 {
		return value
	}
	return r.Add(r.Add(r.Node(fact.Choice, span), fact.Body, statements...), fact.Item, value)
}

// Returning makes a Return of a value that may be none.
func (r Reader) Returning(value fact.ID) fact.ID {
	if value == 0 || r.KindOf(value) == fact.Return || r.KindOf(value) == fact.Assign || r.isJump(value) {
		return value
	}
	return r.Wrap(fact.Return, r.SpanOf(value), value)
}

func (r Reader) isJump(id fact.ID) bool {
	return r.KindOf(id) == fact.Operation && (r.NameOf(id) == "continue" || r.NameOf(id) == "throw")
}

// Sum makes one flat Text of a + b + c. It returns none if n is another operation.
func (r Reader) Sum(n syntax.Node) fact.ID {
	var operands []syntax.Node
	left := n
	for ; left.Kind() == n.Kind() && left.Find("+").OK(); left = left.Kid(0) {
		for _, operand := range slices.Backward(slices.Collect(left.Kids())[1:]) {
			operands = append(operands, operand)
		}
	}
	if left == n {
		return 0
	}
	text := r.Add(r.Flag(r.Node(fact.Text, n.Span()), fact.Plus), fact.Item, r.Expression(left))
	for _, operand := range slices.Backward(operands) {
		r.Add(text, fact.Item, r.Expression(operand))
	}
	return text
}

// Store makes the Assign for "=", or for an operator such as "+=".
func (r Reader) Store(span fact.Span, target fact.ID, operator string, value fact.ID) fact.ID {
	switch operator {
	case "=", "??=":
		return r.Assign(span, target, value)
	case "+=":
		return r.Flag(r.Assign(span, target, value), lower.Appending(operator))
	}
	return r.Assign(span, target, r.Operator(span, strings.TrimSuffix(operator, "="), value))
}

// Cast makes a value seen as a type.
func (r Reader) Cast(span fact.Span, value, declared fact.ID) fact.ID {
	return r.Add(r.Wrap(fact.Cast, span, value), fact.Declared, declared)
}

// Variable makes a Var or Param.
func (r Reader) Variable(kind fact.Kind, whole, name syntax.Node, declared, value fact.ID) fact.ID {
	return r.Add(r.Add(r.Define(kind, whole, name), fact.Declared, declared), fact.Value, value)
}

// Unpack takes a tuple apart: bind is given each part with the value of that position.
func (r Reader) Unpack(parts []syntax.Node, value fact.ID, bind func(syntax.Node, fact.ID) []fact.ID) []fact.ID {
	var ids []fact.ID
	at := func(syntax.Node, int) fact.ID { return 0 }
	if value != 0 {
		temp, use := r.Temp(value)
		ids = append(ids, temp)
		at = func(part syntax.Node, i int) fact.ID {
			return r.Index(part.Span(), use(part.Span()), r.Leaf(fact.Number, part.Span(), strconv.Itoa(i)))
		}
	}
	for i, part := range parts {
		ids = append(ids, bind(part, at(part, i))...)
	}
	return ids
}

// Constructor makes the constructor that a record or a primary constructor implies. It stores each argument in
// the field of that name, so that a field's default is not taken for its only value.
func (r Reader) Constructor(list, class syntax.Node, fields []fact.ID) fact.ID {
	if len(fields) == 0 {
		return 0
	}
	// The span is empty, so that a place in the list leads to the field.
	span := fact.Span{Start: list.Start(), End: list.Start()}
	made := func(kind fact.Kind, name string) fact.ID { return r.Flag(r.Leaf(kind, span, name), fact.Synthetic) }
	function := r.Flag(made(fact.Func, class.Text()), fact.New)
	for _, field := range fields {
		r.Add(function, fact.Parameter, made(fact.Param, r.NameOf(field)))
	}
	for _, field := range fields {
		target := r.Add(made(fact.Member, r.NameOf(field)), fact.Object, made(fact.Self, ""))
		r.Add(function, fact.Body, r.Flag(r.Assign(span, target, made(fact.Name, r.NameOf(field))), fact.Synthetic))
	}
	return function
}

// Super makes the call of a base class's constructor.
func (r Reader) Super(span fact.Span, args []fact.ID) fact.ID {
	return r.Call(span, r.Leaf(fact.Self, span, "super"), args...)
}

// Construct makes a construction of the type with that qualified name.
func (r Reader) Construct(span fact.Span, name []syntax.Node, typeArgs, args []fact.ID) fact.ID {
	call := r.Add(r.Call(span, r.Chain(name)), fact.TypeArg, typeArgs...)
	return r.Flag(r.Add(call, fact.Arg, args...), fact.New)
}

// Chain makes the Members for the parts of a qualified name.
func (r Reader) Chain(parts []syntax.Node) fact.ID {
	if len(parts) == 0 {
		return 0
	}
	chain := r.Token(fact.Name, parts[0])
	for _, part := range parts[1:] {
		chain = r.Member(fact.Span{Start: parts[0].Start(), End: part.End()}, chain, part.Text(), part.Start())
	}
	return chain
}

// TypeOf makes the Type with that qualified name.
func (r Reader) TypeOf(whole syntax.Node, parts []syntax.Node, typeArgs ...fact.ID) fact.ID {
	if len(parts) == 0 {
		return 0
	}
	return r.Add(r.Named(fact.Type, whole.Span(), Dotted(parts), parts[0].Start()), fact.TypeArg, typeArgs...)
}

// ArrayOf makes the Type of an array.
func (r Reader) ArrayOf(whole syntax.Node, element fact.ID) fact.ID {
	return r.Add(r.Leaf(fact.Type, whole.Span(), "[]"), fact.TypeArg, element)
}

// Dotted joins the parts of a qualified name.
func Dotted(parts []syntax.Node) string {
	if len(parts) == 1 {
		return parts[0].Text()
	}
	names := make([]string, len(parts))
	for i, part := range parts {
		names[i] = part.Text()
	}
	return strings.Join(names, ".")
}

// Import binds the last part of a qualified name, under alias if there is one.
func (r Reader) Import(whole syntax.Node, parts []syntax.Node, alias syntax.Node) fact.ID {
	if len(parts) == 0 {
		return 0
	}
	last := parts[len(parts)-1]
	if !alias.OK() {
		alias = last
	}
	id := r.Define(fact.Import, whole, alias)
	if len(parts) == 1 {
		return r.Add(id, fact.Source, r.Token(fact.Name, last))
	}
	return r.Add(r.Add(id, fact.Source, r.module(parts[:len(parts)-1])), fact.Value, r.Token(fact.Name, last))
}

// ImportAll brings in every member of a package or class.
func (r Reader) ImportAll(whole syntax.Node, parts []syntax.Node) fact.ID {
	if len(parts) == 0 {
		return 0
	}
	return r.Add(r.Leaf(fact.Import, whole.Span(), "*"), fact.Source, r.module(parts))
}

func (r Reader) module(parts []syntax.Node) fact.ID {
	return r.Leaf(fact.Name, fact.Span{Start: parts[0].Start(), End: parts[len(parts)-1].End()}, Dotted(parts))
}

// Inner returns a span without its delimiters.
func Inner(span fact.Span, before, after int) fact.Span {
	start := min(span.Start+before, span.End)
	return fact.Span{Start: start, End: max(span.End-after, start)}
}

// Quoted lowers a string or character without holes.
func (r Reader) Quoted(span fact.Span, before, after int, escapes lower.Escapes) fact.ID {
	return r.Text(span, r.Pieces(Inner(span, before, after), escapes)...)
}

// Lines makes the Literals for a stretch of a string of several lines. margin says how many bytes to leave out
// at the start of a line, given the rest of the stretch.
func (r Reader) Lines(span fact.Span, escapes lower.Escapes, margin func(rest string) int) []fact.ID {
	var pieces []fact.ID
	for span.Start < span.End {
		size := strings.IndexByte(r.File.Source[span.Start:span.End], '\n') + 1
		if size == 0 {
			return append(pieces, r.Pieces(span, escapes)...)
		}
		end := span.Start + size
		pieces = append(pieces, r.Pieces(fact.Span{Start: span.Start, End: end}, escapes)...)
		span.Start = end + margin(r.File.Source[end:span.End])
	}
	return pieces
}

// Indent counts the blanks that start text.
func Indent(text string) int { return len(text) - len(strings.TrimLeft(text, " \t")) }
