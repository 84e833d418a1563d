package ruby

import (
	"slices"
	"strconv"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

func isVariable(n syntax.Node) bool {
	switch n.Kind() {
	case "identifier", "constant", "global_variable", "instance_variable", "class_variable":
		return true
	}
	return false
}

func (r *reader) variable(n syntax.Node) fact.ID {
	switch n.Kind() {
	case "instance_variable":
		return r.field(n.Span(), n.Text())
	case "class_variable":
		return r.Flag(r.field(n.Span(), n.Text()), fact.Static)
	}
	return r.Token(fact.Name, n)
}

func (r *reader) field(span fact.Span, name string) fact.ID {
	return r.Member(span, r.Node(fact.Self, fact.Span{Start: span.Start, End: span.Start}), name, span.Start)
}

func (r *reader) assignment(n syntax.Node) []fact.ID {
	left, span := n.Field("left"), r.span(n)
	operator := n.Field("operator").Text()
	if left.Kind() == "identifier" {
		r.define(left.Text())
	}
	value := r.expression(n.Field("right"))
	switch operator {
	case "", "&&=":
	case "+=", "<<=", "|=":
		return []fact.ID{r.Flag(r.Assign(span, r.target(left), value), lower.Appending(operator))}
	case "||=":
		if left.Kind() == "identifier" {
			value = r.Flag(r.Group(fact.Choice, span, r.variable(left), value), fact.Fallback)
		}
	default:
		value = r.Operator(span, operator[:len(operator)-1], value)
	}
	return r.store(left, span, value)
}

// store lowers the storing of a value into a target, which may be a pattern.
func (r *reader) store(target syntax.Node, span fact.Span, value fact.ID) []fact.ID {
	switch target.Kind() {
	case "":
		return []fact.ID{value}
	case "identifier", "global_variable", "constant":
		id := r.Add(r.Named(fact.Var, span, target.Text(), target.Start()), fact.Value, value)
		switch {
		case target.Kind() != "constant":
			r.define(target.Text())
		case r.inClass:
			r.Flag(id, fact.Const|fact.Static)
		default:
			r.Flag(id, fact.Const)
		}
		return []fact.ID{id}
	case "left_assignment_list", "destructured_left_assignment", "destructured_parameter":
		temp, use := r.Temp(value)
		ids := []fact.ID{temp}
		for i, part := range statements(target) {
			at := part.Span()
			ids = append(ids, r.store(part, at, r.Index(at, use(at), r.Leaf(fact.Number, at, strconv.Itoa(i))))...)
		}
		return ids
	case "rest_assignment", "splat_parameter":
		return r.store(target.Kid(0), span, 0)
	}
	return []fact.ID{r.Assign(span, r.target(target), value)}
}

func (r *reader) target(n syntax.Node) fact.ID {
	if isVariable(n) {
		return r.variable(n)
	}
	receiver, name := n.Field("receiver"), n.Field("method")
	switch {
	case n.Kind() != "call" || !receiver.OK():
		return r.expression(n)
	case receiver.Kind() == "self" && r.writers[name.Text()]:
		return r.Member(n.Span(), r.expression(receiver), "@"+name.Text(), name.Start())
	}
	return r.Member(n.Span(), r.expression(receiver), name.Text(), name.Start())
}

// appends lowers sql << a << b, and returns the variable that is added to.
func (r *reader) appends(n syntax.Node) ([]fact.ID, syntax.Node) {
	operands := chain(n, "<<")
	target := operands[0]
	if len(operands) == 1 || !isVariable(target) && target.Kind() != "element_reference" {
		return nil, target
	}
	var ids []fact.ID
	for _, operand := range operands[1:] {
		ids = append(ids, r.Flag(r.Assign(r.span(n), r.target(target), r.expression(operand)), fact.Append))
	}
	return ids, target
}

// chain returns the operands of a left-nested run of one operator.
func chain(n syntax.Node, operator string) []syntax.Node {
	var operands []syntax.Node
	for ; n.Kind() == "binary" && n.Field("operator").Text() == operator; n = n.Field("left") {
		operands = append(operands, n.Field("right"))
	}
	operands = append(operands, n)
	slices.Reverse(operands)
	return operands
}
