package migration

import (
	"slices"
	"strconv"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

func (w *walker) eval(n fact.Node, s *scope) *value {
	if !n.OK() {
		return none
	}
	if !w.spend(1) {
		return unknownAt(n.At())
	}
	if w.depth == depthLimit.Max {
		w.exceed(depthLimit)
		return unknownAt(n.At())
	}
	w.depth++
	defer func() { w.depth-- }()
	switch n.Kind() {
	case fact.Literal:
		return textAt(n.Name(), n.At())
	case fact.Number, fact.Bool:
		return &value{kind: scalar, text: n.Name(), at: n.At()}
	case fact.Null:
		return &value{kind: scalar, text: "null", at: n.At()}
	case fact.Name, fact.Self, fact.Type:
		if holder := s.holder(n.Name()); holder != nil && n.Kind() == fact.Name {
			return holder.variables[n.Name()]
		}
		if n.Kind() == fact.Self && w.this != nil && !n.Enclosing(fact.Class).OK() {
			return w.this
		}
		return w.adopt(w.e.Eval(n), n, nil)
	case fact.Member:
		return w.member(w.eval(n.Kid(fact.Object), s), n)
	case fact.Index:
		return w.index(n, s)
	case fact.Call:
		return w.call(n, s)
	case fact.Text:
		return w.concatenated(firstPlace(n), w.values(n, fact.Item, s).items)
	case fact.List:
		return w.list(n, s)
	case fact.Map:
		return w.values(n, fact.Item, s).named
	case fact.Func:
		return &value{kind: function, node: n, scope: s, at: n.At()}
	case fact.Var, fact.Assign:
		return w.store(n, s)
	case fact.Choice:
		return w.choice(n, s)
	case fact.Element:
		return w.element(n, s)
	case fact.Operation:
		return w.operation(n, w.values(n, fact.Item, s))
	case fact.Cast, fact.Return:
		return w.eval(n.Kid(fact.Value), s)
	case fact.Block:
		w.block(n, s, false)
	}
	return unknownAt(n.At())
}

func firstPlace(n fact.Node) fact.Place {
	if first := n.Kid(fact.Item); first.OK() {
		return first.At()
	}
	return n.At()
}

// values evaluates the children in one role: the plain ones as items, and the Pairs as named.
func (w *walker) values(n fact.Node, role fact.Role, s *scope) *value {
	all := &value{kind: list, at: n.At(), named: &value{kind: dict, at: n.At()}}
	for kid := range n.Kids(role) {
		switch kid.Kind() {
		case fact.Pair:
			all.named.put(w.eval(kid.Kid(fact.Key), s), w.eval(kid.Kid(fact.Value), s))
		case fact.Spread:
			spread := w.eval(kid.Kid(fact.Value), s)
			switch {
			case !w.spend(len(spread.items)):
			case spread.kind == dict:
				all.named.keys = append(all.named.keys, spread.keys...)
				all.named.items = append(all.named.items, spread.items...)
			case n.Kind() == fact.Map || kid.Has(fact.Keys):
				all.named.put(unknownAt(kid.At()), unknownAt(kid.At()))
			default:
				all.items = append(all.items, spread.elements()...)
			}
		default:
			all.items = append(all.items, w.eval(kid, s))
		}
	}
	return all
}

func (w *walker) list(n fact.Node, s *scope) *value {
	if !n.Has(fact.Loop) {
		return w.values(n, fact.Item, s)
	}
	all := &value{kind: list, at: n.At()}
	w.repeat(s, func() {
		if w.statements(n, s); !s.loop.empty {
			all.items = append(all.items, w.eval(n.Kid(fact.Item), s))
		}
	})
	return all
}

// concatenated joins texts, or lists.
func (w *walker) concatenated(at fact.Place, parts []*value) *value {
	is := func(k kind) bool { return slices.ContainsFunc(parts, func(v *value) bool { return v.kind == k }) }
	if is(list) && !is(text) {
		all := &value{kind: list, at: at}
		for _, part := range parts {
			if w.spend(len(part.items)) {
				all.items = append(all.items, part.elements()...)
			}
		}
		return all
	}
	whole := joined(at, parts...)
	w.spend(len(whole.text)/256 + len(whole.pieces)/16)
	return whole
}

// adopt takes over what the evaluator knows of a name or member that is not local.
func (w *walker) adopt(v *resolve.Value, n fact.Node, from *value) *value {
	named := &value{kind: symbol, text: catalog.LastPart(n.Name()), at: n.At(), from: from}
	switch v.Kind {
	case resolve.Func:
		if v.Frame == nil || v.Definition.Kind() != fact.Var {
			return functionOf(v.Node)
		}
	case resolve.Module, resolve.Class, resolve.Instance:
		named.own = v
		return named
	case resolve.Literal:
		constant := textAt(v.Text, v.At)
		if v.Symbol.OK() {
			constant.at = n.At()
		}
		return constant
	case resolve.List, resolve.Map:
		if v.Items == nil && v.Frame == nil {
			return w.global(v.Node)
		}
	case resolve.External:
		// What is imported under another name goes by its own.
		if n.Kind() == fact.Name && !v.Ambient && v.Definition.Kind() != fact.Var {
			named.text = catalog.LastPart(v.Text)
		}
	}
	if defined := v.Definition.Kid(fact.Value); v.Definition.Kind() == fact.Var && defined.OK() {
		return w.global(defined)
	}
	return named
}

// global evaluates the value of a constant, once.
func (w *walker) global(n fact.Node) *value {
	if w.globals[n] == nil {
		w.globals[n] = unknownAt(n.At())
		w.globals[n] = w.eval(n, newScope(nil))
	}
	return w.globals[n]
}

func (w *walker) member(object *value, n fact.Node) *value {
	name := n.Name()
	switch {
	case n.Kid(fact.Object).Kind() == fact.Self && w.fields[name] != nil:
		return w.fields[name]
	case object.kind == dict && (n.Role() != fact.Callee || object.get(name).kind == function):
		return entry(object, name, n)
	case object.own != nil:
		return w.adopt(w.e.Member(object.own, name), n, object)
	case object.kind == call && n.Role() != fact.Callee && object.arg(-1, name) != none:
		// A field of a struct literal.
		return object.arg(-1, name)
	}
	return &value{kind: symbol, text: name, at: n.At(), from: object}
}

// entry is get, but unsure of a key that a dict lacks while it has unknown ones.
func entry(d *value, key string, n fact.Node) *value {
	v := d.get(key)
	if v == none && slices.ContainsFunc(d.keys, func(k *value) bool { return !k.isKnown() && k.kind != scalar }) {
		return unknownAt(n.At())
	}
	return v
}

func (w *walker) index(n fact.Node, s *scope) *value {
	object, key := w.eval(n.Kid(fact.Object), s), w.eval(n.Kid(fact.Key), s)
	if name := qualifiedIdentifier(n, object, key); name != nil {
		return name
	}
	switch {
	case object.kind == dict && (key.isKnown() || key.kind == scalar):
		return entry(object, key.text, n)
	case object.kind == list && n.Kid(fact.Key).Kind() == fact.Number:
		// A counter is not followed, so only a number that is written out picks an element.
		if i, err := strconv.Atoi(key.text); err == nil && i >= 0 {
			return object.item(i)
		}
	}
	return unknownAt(n.At())
}

func (w *walker) choice(n fact.Node, s *scope) *value {
	tests := slices.Collect(n.Kids(fact.Test))
	items := slices.Collect(n.Kids(fact.Item))
	if len(tests) == 1 && len(items) == 2 && tests[0].Kind() != fact.Var {
		switch holds, known := isTruthy(w.eval(tests[0], s)); {
		case known && holds:
			return w.eval(items[0], s)
		case known:
			return w.eval(items[1], s)
		}
		return either(n, []*value{w.eval(items[0], s), w.eval(items[1], s)})
	}
	var options []*value
	for kid := range n.Children() {
		if v := w.eval(kid, s); kid.Role() == fact.Item {
			if holds, known := isTruthy(v); n.Has(fact.Fallback) && holds && known {
				return v
			}
			options = append(options, v)
		}
	}
	if n.Has(fact.Fallback) && len(options) > 0 {
		return options[len(options)-1]
	}
	return either(n, options)
}

// either picks among options that depend on the run. One dialect's SQL or options stand for all, but a name does not.
func either(n fact.Node, options []*value) *value {
	options = slices.DeleteFunc(options, func(v *value) bool { return !v.given() })
	if len(options) == 0 {
		return unknownAt(n.At())
	}
	first := options[0]
	isName := first.kind == text && !strings.Contains(first.text, " ")
	differs := func(v *value) bool { return !strings.EqualFold(v.text, first.text) }
	if first.kind == scalar || isName && slices.ContainsFunc(options, differs) {
		return unknownAt(n.At())
	}
	return first
}

func (w *walker) operation(n fact.Node, operands *value) *value {
	left, right := operands.item(0), operands.item(1)
	holds, known := isTruthy(left)
	switch operator := n.Name(); operator {
	case "%":
		if left.kind == text {
			return w.formatted(left, percentField(), listOf(right.elements()...), right)
		}
	case "!", "not":
		if known && len(operands.items) == 1 {
			return truth(!holds)
		}
	case "==", "===", "!=", "!==":
		if left.isKnown() && right.isKnown() {
			return truth((left.text == right.text) == (operator[0] == '='))
		}
	case "&&", "and":
		if known && holds {
			return right
		} else if known {
			return truth(false)
		}
	}
	return unknownAt(n.At())
}
