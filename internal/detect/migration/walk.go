package migration

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Past one of these limits a migration may do anything, and every table is open.
var (
	stepsLimit = budget.Limit{Max: 1_000_000, What: "steps to walk one migration"}
	callsLimit = budget.Limit{Max: 24, What: "nested calls of a migration's helpers"}
	depthLimit = budget.Limit{Max: 5000, What: "nested expressions in a migration and its helpers"}
)

// walker goes through a migration's code in the order in which it runs, each turn of a loop on its own. The
// evaluator cannot do that: it merges all values of a variable, and would pair each table with each column.
type walker struct {
	e      *resolve.Evaluator
	file   *fact.File
	budget *budget.Budget
	// callsModels is that of the file's family.
	callsModels bool
	// tool is offered each call of a library, and returns nil for one that it does not know.
	tool func(c *value) *value
	recorder

	// fields holds what was stored in the migration object, and globals the constants that were read.
	fields  map[string]*value
	globals map[fact.Node]*value
	// pairs caches pairsOf.
	pairs map[*value][]*value
	// this is what a tool has bound this to, if anything.
	this    *value
	running []fact.Node
	work    int
	depth   int
}

// use readies the walker for a tool. Most files are no migration, and never get this far.
func (w *walker) use(tool func(c *value) *value) {
	w.tool, w.fields, w.globals = tool, map[string]*value{}, map[fact.Node]*value{}
	w.pairs = map[*value][]*value{}
}

// spend counts work, and tells whether any more may be done.
func (w *walker) spend(steps int) bool {
	if w.work <= stepsLimit.Max && w.work+steps > stepsLimit.Max {
		w.exceed(stepsLimit)
	}
	w.work += steps
	return w.work <= stepsLimit.Max
}

// exceed records that a limit left a part of the migration unread.
func (w *walker) exceed(limit budget.Limit) {
	w.unreadable(anyTable)
	w.budget.Record(budget.Overrun{At: cmp.Or(w.at, fact.Place{File: w.file}), Limit: limit})
}

// scope holds the variables of one run of a function.
type scope struct {
	variables map[string]*value
	outer     *scope
	loop      *loop
	result    *value
	// unsure counts the conditions around the statement at hand that may or may not hold.
	unsure int
}

func newScope(outer *scope) *scope {
	return &scope{variables: map[string]*value{}, outer: outer, result: none}
}

func (s *scope) holder(name string) *scope {
	for s != nil && s.variables[name] == nil {
		s = s.outer
	}
	return s
}

func (s *scope) get(name string) *value {
	if holder := s.holder(name); holder != nil {
		return holder.variables[name]
	}
	return none
}

// loop is the progress of a loop over a collection, which its variable's Element finds.
type loop struct {
	over  *value
	turn  int
	empty bool
}

// statements runs the Body of a node, and tells whether it surely returned.
func (w *walker) statements(holder fact.Node, s *scope) bool {
	for n := range holder.Kids(fact.Body) {
		if n.Kind() == fact.Func && n.Name() != "" && !n.Traits().Blocks {
			s.variables[n.Name()] = w.eval(n, s)
		}
	}
	decided := false
	for n := range holder.Kids(fact.Body) {
		if s.loop != nil && s.loop.empty {
			break
		}
		returned := false
		switch n.Kind() {
		case fact.Func, fact.Class, fact.Import:
		case fact.Return:
			if result := w.eval(n.Kid(fact.Value), s); result.given() {
				s.result = result
			}
			// The last value of a method may still have an error's handler after it.
			returned = s.unsure == 0 && !n.Has(fact.Implicit)
		case fact.Block:
			decided, returned = w.block(n, s, decided)
		default:
			w.eval(n, s)
		}
		if returned {
			return true
		}
	}
	return false
}

// block runs an arm, unless it is known not to run. decided is set once an arm of its if is known to run.
func (w *walker) block(n fact.Node, s *scope, decided bool) (nowDecided, returned bool) {
	if n.Has(fact.Loop) {
		w.repeat(s, func() {
			w.eval(n.Kid(fact.Test), s)
			w.statements(n, s)
		})
		return false, false
	}
	switch {
	case n.Has(fact.Else) && decided:
		return true, false
	case n.Has(fact.Catch):
		w.handling++
		defer func() { w.handling-- }()
	}
	test := none
	for condition := range n.Kids(fact.Test) {
		test = w.eval(condition, s)
	}
	holds, known := isTruthy(test)
	if known = known && n.Kid(fact.Test).OK() && !n.Has(fact.Case); known {
		return holds, holds && w.statements(n, s)
	}
	s.unsure++
	w.statements(n, s)
	s.unsure--
	return false, false
}

func isTruthy(v *value) (holds, known bool) {
	switch v.kind {
	case absent:
		return false, true
	case scalar:
		return v.text != "null" && v.text != "false", v.text != "0"
	case text:
		return true, v.isKnown() && v.text != ""
	case list, dict:
		return true, len(v.items) > 0
	}
	return true, v.kind == function || v.kind == handle
}

// repeat runs the body of a loop once for each element of its collection, or once if that is not known.
func (w *walker) repeat(s *scope, body func()) {
	outer, l := s.loop, &loop{}
	s.unsure++
	for s.loop = l; w.spend(1); l.turn++ {
		if body(); l.over == nil || l.turn+1 >= len(l.over.items) {
			break
		}
	}
	s.unsure--
	s.loop = outer
}

func (w *walker) element(n fact.Node, s *scope) *value {
	l := s.loop
	if l == nil {
		return unknownAt(n.At())
	}
	collection := w.eval(n.Kid(fact.Object), s)
	if collection.kind != list && collection.kind != dict {
		return unknownAt(n.At())
	}
	if l.over == nil {
		l.over = collection
	}
	if l.empty = len(collection.items) == 0; l.empty || len(collection.items) != len(l.over.items) {
		return unknownAt(n.At())
	}
	switch {
	case collection.kind == dict && (n.Has(fact.Keys) || n.Traits().LoopsOverKeys):
		return collection.keys[l.turn]
	case n.Has(fact.Keys):
		return unknownAt(n.At())
	}
	return collection.items[l.turn]
}

// invoke runs a function with positional arguments, and returns its result.
func (w *walker) invoke(f *value, args ...*value) *value {
	return w.apply(f, &value{kind: call, items: args, named: &value{kind: dict}})
}

// enter runs a function that the tool calls. Its parameters stand for themselves.
func (w *walker) enter(f *value) *value {
	var args []*value
	for param := range f.node.Kids(fact.Parameter) {
		args = append(args, &value{kind: symbol, text: strings.TrimPrefix(param.Name(), "$"), at: param.At()})
	}
	return w.invoke(f, args...)
}

func functionOf(n fact.Node) *value {
	if n.Kind() != fact.Func {
		return none
	}
	return &value{kind: function, node: n, at: n.At()}
}

func (w *walker) apply(f, c *value) *value {
	if f.kind != function {
		return unknownAt(c.at)
	}
	if len(w.running) >= callsLimit.Max {
		// A recursion has shown all its steps by now.
		if !slices.Contains(w.running, f.node) {
			w.exceed(callsLimit)
		}
		return unknownAt(c.at)
	}
	// A helper that runs the functions that it is given may be among them. Any other call of itself is a recursion.
	isRunning := f.node.Name() != "" && slices.Contains(w.running, f.node)
	if isRunning && (c.block() == none || w.running[len(w.running)-1] == f.node) {
		return unknownAt(c.at)
	}
	w.running = append(w.running, f.node)
	s := newScope(f.scope)
	w.bind(f.node, c, s)
	w.statements(f.node, s)
	w.running = w.running[:len(w.running)-1]
	return s.result.or(unknownAt(c.at))
}

// bind gives a function's parameters the arguments of a call.
func (w *walker) bind(f fact.Node, c *value, s *scope) {
	args := c.items
	if block := c.block(); f.Traits().Blocks && block != none && f.Name() != "" {
		s.variables["yield"] = block
	}
	for param := range f.Kids(fact.Parameter) {
		v := c.named.get(strings.TrimPrefix(param.Name(), "$"))
		switch {
		case param.Has(fact.Static) && c.from != nil:
			v = c.from
		case param.Has(fact.Keys):
			v = c.named
		case param.Has(fact.Rest):
			v, args = listOf(args...), nil
		case v != none:
		case len(args) > 0:
			v, args = args[0], args[1:]
		case f.Traits().Blocks && len(c.named.keys) > 0 && param.Kid(fact.Value).Kind() == fact.Map:
			v = c.named
		default:
			v = w.eval(param.Kid(fact.Value), s)
		}
		s.variables[param.Name()] = v
	}
}

// store runs a Var or an Assign.
func (w *walker) store(n fact.Node, s *scope) *value {
	v, target := w.eval(n.Kid(fact.Value), s), n.Kid(fact.Target)
	if n.Kind() == fact.Var {
		target = n
	}
	if n.Has(fact.Append) {
		v = w.appended(w.eval(target, s), v, n)
	}
	switch target.Kind() {
	case fact.Var, fact.Name:
		holder := s.holder(target.Name())
		if holder == nil || n.Kind() == fact.Var && !n.Traits().Blocks {
			holder = s
		}
		holder.variables[target.Name()] = v
	case fact.Member:
		if target.Kid(fact.Object).Kind() == fact.Self {
			w.fields[target.Name()] = v
		} else if object := w.eval(target.Kid(fact.Object), s); object.kind == dict {
			object.put(textAt(target.Name(), target.At()), v)
		}
	case fact.Index:
		if object := w.eval(target.Kid(fact.Object), s); object.kind == dict {
			object.put(w.eval(target.Kid(fact.Key), s), v)
		} else if object.kind == list {
			// PHP's empty array is a list until it is given a key.
			object.kind, object.keys, object.items = dict, nil, nil
			object.put(w.eval(target.Kid(fact.Key), s), v)
		}
	}
	return v
}

func (w *walker) appended(before, added *value, n fact.Node) *value {
	switch {
	case before.kind == text:
		return w.concatenated(before.at, []*value{before, added})
	case before.kind != list:
		return unknownAt(n.At())
	case added.kind == list && n.Has(fact.Plus):
		return w.concatenated(before.at, []*value{before, added})
	}
	before.items = append(before.items, added)
	return before
}
