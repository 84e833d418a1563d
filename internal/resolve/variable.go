package resolve

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// fold gives the value that a variable has at a node, from its definitions and changes in order. An assignment
// that may not run adds an option, and an append that may not run an optional part, so nothing is multiplied out.
func (e *Evaluator) fold(nodes []fact.Node, at fact.Node, frame *Frame) *Value {
	// A function or class that is given a property stays what it is.
	if len(nodes) > 1 && nodes[0].Kind() != fact.Var {
		nodes = slices.DeleteFunc(slices.Clone(nodes), stores)
	}
	if len(nodes) == 0 {
		return e.newValue(Unknown, at)
	}
	if last := nodes[len(nodes)-1]; last.Kind() == fact.Func {
		chosen := e.overload(nodes, at)
		return e.referred(e.In(frame, chosen), at, chosen)
	}
	changes := len(nodes) - 1
	if len(nodes) > 1 {
		// sb.append(a).append(b) runs a first, though the outer call has the lower ID.
		nodes = append(nodes[:1:1], nodes[max(1, len(nodes)-changesBound.max()):]...)
		slices.SortStableFunc(nodes, func(a, b fact.Node) int {
			if a.Contains(b) && a.Kind() == fact.Call {
				return 1
			} else if b.Contains(a) && b.Kind() == fact.Call {
				return -1
			}
			return 0
		})
	}
	var definition fact.Node
	first := 0
	for i, n := range nodes {
		if !isChange(n) {
			definition = n
		}
		replaces := !appends(n) && !stores(n) && n.Kind() != fact.Call
		hasValue := isChange(n) || n.Kid(fact.Value).OK() || i == 0
		if replaces && e.certainty(n, at, frame) == Text && hasValue {
			first = i
		}
	}
	var v *Value
	for _, n := range nodes[first:] {
		v = e.apply(v, n, at, frame)
	}
	if v == nil || first > 0 && isChange(nodes[first]) {
		v = e.typed(e.orUnknown(v, at), definition.Kid(fact.Declared))
	}
	if first == 0 {
		// No later assignment replaces those that were left out.
		v = changesBound.check(changes, v)
	}
	return e.referred(v, at, definition)
}

func (a *arena) orUnknown(v *Value, at fact.Node) *Value {
	if v == nil {
		return a.newValue(Unknown, at)
	}
	return v
}

// withStore returns a map, or each map of a choice, with one more store into it. Any other value stays as it is.
func (e *Evaluator) withStore(v *Value, store fact.Node) *Value {
	isMap := func(option *Value) bool { return option.Kind == Map }
	switch {
	case v != nil && isMap(v):
		v = e.detailed(v)
		v.stored = append(slices.Clip(v.stored), store)
	case v != nil && v.Kind == Choice && slices.ContainsFunc(v.Items, isMap):
		v = e.detailed(v)
		v.Items = slices.Clone(v.Items)
		for i, option := range v.Items {
			v.Items[i] = e.withStore(option, store)
		}
	}
	return v
}

// apply returns a variable's value after one more definition or change. The value before may be nil.
func (e *Evaluator) apply(before *Value, n, at fact.Node, frame *Frame) *Value {
	runs, _ := e.reaches(n, frame)
	switch {
	case !runs:
		return before
	case stores(n):
		if before != nil && before.Kind == List {
			return e.computedList(n, append(slices.Clip(e.items(before)), e.group(Repeat, n, e.In(frame, n))))
		}
		return e.withStore(before, n)
	case appends(n):
		return e.appended(before, n, e.certainty(n, at, frame), frame)
	case n.Kind() == fact.Call:
		if filled := e.filled(n, frame); filled != nil && (before == nil || before.Kind != Instance) {
			return filled
		}
		return before
	case n.Kind() == fact.Var && !n.Kid(fact.Value).OK():
		switch declared := e.Eval(n); {
		case before != nil, declared.Kind == Unknown:
			return before
		case declared.Kind == List && n.Traits().ZeroValues:
			return e.computedList(n, nil)
		default:
			return declared
		}
	case before == nil:
		return e.In(frame, n)
	}
	return e.choose(n, before, e.In(frame, n))
}

// certainty says how often a statement has run when control reaches at: Text for once, else Optional or Repeat.
func (e *Evaluator) certainty(statement, at fact.Node, frame *Frame) Kind {
	kind := Text
	for n := statement.Parent(); n.OK() && !n.Contains(at); n = n.Parent() {
		switch {
		case n.Kind() == fact.Block && n.Has(fact.Loop), n.Kind() == fact.Func && n.Name() == "":
			return Repeat
		case n.Kind() == fact.Block && frame != nil:
			if truth, known := e.runs(n, frame); !truth || !known {
				kind = Optional
			}
		case n.Kind() == fact.Block, n.Kind() == fact.Choice, n.Kind() == fact.Func:
			kind = Optional
		}
	}
	return kind
}

// appends tells whether a statement adds to its variable: x += y, x = x + y, x = append(x, y), x.push(y).
func appends(n fact.Node) bool {
	switch n.Kind() {
	case fact.Call:
		return n.Calls(fact.Adds) || writesInto(n)
	case fact.Var, fact.Assign:
		return !stores(n) && (n.Has(fact.Append) || startsWithItself(n))
	}
	return false
}

func startsWithItself(n fact.Node) bool {
	target, value := n, n.Kid(fact.Value)
	if n.Kind() == fact.Assign {
		target = n.Kid(fact.Target)
	} else if n.Traits().BlockScoped {
		return false
	}
	head := value.Kid(fact.Item)
	if callsFunction(value, fact.ReturnsAppended) {
		head = value.Arg(0)
	} else if value.Kind() != fact.Text {
		return false
	}
	return (head.Kind() == fact.Name || head.Kind() == fact.Member) && head.Name() == target.Name() &&
		(head.Kind() == fact.Member) == (target.Kind() == fact.Member)
}

func (e *Evaluator) appended(before *Value, n fact.Node, often Kind, frame *Frame) *Value {
	added := e.additions(n, frame)
	isMethod := n.Kind() == fact.Call
	isList := before != nil && before.Kind == List || callsFunction(n.Kid(fact.Value), fact.ReturnsAppended)
	switch {
	case before != nil && before.Kind == Number:
		return e.newValue(Number, n)
	case isList || len(added) == 1 && added[0].Kind == List && !isMethod:
		return e.extended(before, n, often, added)
	case isMethod && (before == nil || !before.IsText() && !isTextBuilder(before)):
		return before
	}
	var items []*Value
	if before != nil && !isTextBuilder(before) {
		items = append(items, before)
	}
	piece := e.group(Text, n, added...)
	if often != Text {
		piece = e.group(often, n, piece)
	}
	if len(items) == 1 && before.Kind == Text && !before.Use.OK() {
		items = slices.Clone(before.Items)
	}
	return e.group(Text, n, append(items, piece)...)
}

func isTextBuilder(v *Value) bool {
	return v.Kind == External && v.Node.Traits().Means(v.Text, fact.TextBuilder)
}

// extended returns a list with more elements.
func (e *Evaluator) extended(before *Value, n fact.Node, often Kind, added []*Value) *Value {
	var items []*Value
	if before != nil {
		earlier := e.items(before)
		items = append(make([]*Value, 0, len(earlier)+len(added)), earlier...)
	}
	addsOne := n.Kind() == fact.Call && !n.Calls(fact.AppendsAll)
	for _, v := range added {
		more := []*Value{v}
		if !addsOne && v.Kind == List {
			more = e.items(v)
		}
		for _, item := range more {
			if often != Text {
				item = e.group(often, n, item)
			}
			items = append(items, item)
		}
	}
	return e.computedList(n, items)
}

// additions returns what an appending statement adds.
func (e *Evaluator) additions(n fact.Node, frame *Frame) []*Value {
	value := n.Kid(fact.Value)
	switch {
	case n.Has(fact.Append) && n.Kind() != fact.Call:
		return []*Value{e.spliced(e.In(frame, value), value)}
	case value.Kind() == fact.Text:
		return []*Value{e.concatenation(value, frame, 1)}
	case value.Kind() == fact.Call:
		return e.arguments(value, frame, 1)
	}
	switch args := e.arguments(n, frame, 0); {
	case n.Calls(fact.PrintsInto) && len(args) > 1:
		return []*Value{e.format(n, args[1], fields{positional: args[2:]}, percentField)}
	case writesInto(n) && len(args) > 1:
		return args[1:]
	case e.joinerSeparator(n).OK():
		return append(args, e.In(frame, e.joinerSeparator(n)))
	case n.Calls(fact.AppendsFormat) && len(args) > 0:
		return []*Value{e.format(n, args[0], fields{positional: args[1:]}, braceField)}
	case n.Calls(fact.AppendsLine):
		return append(args, e.literal("\n", n.At(), n))
	default:
		return args
	}
}

// arguments evaluates a call's positional arguments from number skip, as pieces of a text.
func (e *Evaluator) arguments(call fact.Node, frame *Frame, skip int) []*Value {
	var values []*Value
	for arg := range call.Args() {
		if skip--; skip < 0 {
			values = append(values, e.spliced(e.In(frame, arg), arg))
		}
	}
	return values
}

func (e *Evaluator) variable(n fact.Node, frame *Frame) *Value {
	if startsTextList(n) {
		return e.computedList(n, nil)
	}
	v := e.newValue(Unknown, n)
	if value := n.Kid(fact.Value); value.OK() {
		v = e.In(frame, value)
	}
	return e.annotated(n, e.typed(v, n.Kid(fact.Declared)))
}

func count(n fact.Node, role fact.Role) (kids int) {
	for range n.Kids(role) {
		kids++
	}
	return kids
}
