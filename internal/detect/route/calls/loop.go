package calls

import (
	"slices"
	"strconv"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// A loop over a table of routes is read once for each item. The evaluator would give all the paths and all the
// methods, but not which belong together.

// turn is one turn of a loop: the expression that is looped over, and the item.
type turn struct {
	collection fact.Node
	item       *resolve.Value
}

const (
	// maxTurns bounds the items of one table, and maxAliases the variables between an item and its use.
	maxTurns   = 2000
	maxAliases = 6
)

// turns returns the turns of the loop that a call, or the chain that it is in, takes arguments from.
func (t *tracer) turns(call fact.Node) []turn {
	var chain []fact.Node
	if isInLoop(call) {
		for link := call; link.Kind() == fact.Call && len(chain) < maxAliases; link = link.Receiver() {
			chain = append(chain, link)
		}
		chain = append(chain, later(call)...)
	}
	var collection fact.Node
	if first := call.Arg(0); call.CallName() == "route" && t.Eval(first).Kind == resolve.List && len(t.Strings(t.Eval(first))) == 0 {
		// hapi's server.route([...]) is a loop in itself.
		collection = first
	}
	for _, link := range chain {
		for argument := range link.Kids(fact.Arg) {
			if !collection.OK() {
				collection, _ = t.partOf(argument, nil, maxAliases)
			}
		}
	}
	var turns []turn
	if list := t.Eval(collection); list.Kind == resolve.List {
		for _, item := range t.Elements(list) {
			if !item.Param.OK() && len(turns) < maxTurns {
				turns = append(turns, turn{collection, item})
			}
		}
	}
	return turns
}

func isInLoop(n fact.Node) bool {
	for ; n.OK(); n = n.Parent() {
		if n.Has(fact.Loop) || n.Kind() == fact.Func && iterates(n) {
			return true
		}
	}
	return false
}

func iterates(callback fact.Node) bool {
	name := callback.Parent().CallName()
	return callback.Role() == fact.Arg && (name == "forEach" || name == "map" || name == "each")
}

// partOf returns the collection of whose items an expression is the whole or a part, and that part of one item.
func (t *tracer) partOf(n fact.Node, item *resolve.Value, aliases int) (collection fact.Node, part *resolve.Value) {
	switch n.Kind() {
	case fact.Element:
		if !n.Has(fact.Keys) {
			return n.Kid(fact.Object), item
		}
	case fact.Param:
		if callback := n.Parent(); iterates(callback) && callback.Kid(fact.Parameter) == n {
			return callback.Parent().Receiver(), item
		}
	case fact.Name:
		if definition := t.Eval(n).Definition; aliases > 0 && definition.File() == n.File() {
			return t.partOf(definition, item, aliases-1)
		}
	case fact.Var, fact.Pair:
		return t.partOf(n.Kid(fact.Value), item, aliases)
	case fact.Member, fact.Index:
		collection, part = t.partOf(n.Kid(fact.Object), item, aliases)
		if part != nil {
			part = t.field(part, n)
		}
	}
	return collection, part
}

// field returns the member or element of a value that an expression picks, or nil.
func (t *tracer) field(v *resolve.Value, pick fact.Node) *resolve.Value {
	name := pick.Name()
	if pick.Kind() == fact.Index {
		name = pick.Kid(fact.Key).Name()
	}
	if position, err := strconv.Atoi(name); err == nil {
		if elements := t.Elements(v); position >= 0 && position < len(elements) {
			return elements[position]
		}
		return nil
	}
	if v.Made.Arg(0).OK() && v.Made.File().Language == fact.Go {
		// Route{"GET", "/users"} names no fields.
		fields := slices.Collect(v.Node.Kids(fact.Body))
		return t.In(v.Frame, v.Made.Arg(slices.IndexFunc(fields, func(f fact.Node) bool { return f.Name() == name })))
	}
	return t.Member(v, name)
}

// value evaluates an expression in the present turn.
func (t *tracer) value(n fact.Node, frame *resolve.Frame) *resolve.Value {
	if t.turn.item != nil {
		if n == t.turn.collection {
			return t.turn.item
		}
		if collection, part := t.partOf(n, t.turn.item, maxAliases); collection == t.turn.collection && part != nil {
			return part
		}
	}
	return t.In(frame, n)
}

// operands is Evaluator.Operands in the present turn. The argument may be nil.
func (t *tracer) operands(call fact.Node, a *catalog.Argument, frame *resolve.Frame) []*resolve.Value {
	if a == nil {
		return nil
	}
	if t.turn.item == nil {
		return t.Operands(call, *a, frame)
	}
	for _, keyword := range a.Keyword {
		if named := call.Entry(keyword); named.OK() {
			return []*resolve.Value{t.value(named, frame)}
		}
	}
	var values []*resolve.Value
	for i, argument := range slices.Collect(call.Args()) {
		if i != a.Position && (!a.Rest || i < a.Position) {
			continue
		}
		if len(a.Entry) == 0 {
			values = append(values, t.value(argument, frame))
		}
		for _, key := range a.Entry {
			if options := t.value(argument, frame); options.Node.Entry(key).OK() {
				values = append(values, t.value(options.Node.Entry(key), options.Frame))
			}
		}
	}
	return values
}

// methodName returns the name of the method that a call calls, also in router[route.method](...).
func (t *tracer) methodName(call fact.Node, frame *resolve.Frame) string {
	if callee := call.Kid(fact.Callee); callee.Kind() == fact.Index {
		key := callee.Kid(fact.Key)
		if key.CallName() == "toLowerCase" {
			key = key.Receiver()
		}
		name, _ := t.value(key, frame).Constant()
		return strings.ToLower(name)
	}
	return call.CallName()
}
