package resolve

import (
	"slices"
	"strconv"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// Hooks is what a detector knows of its own types T: a record of a model, a router, the response of a route. It says
// where such values are made, and what their members and elements are. How they travel, through variables, results,
// containers, parameters and templates, is the evaluator's to say. Every hook may be nil.
type Hooks[T any] struct {
	// Expression gives the types of a Name, Self, Member, Index, Call, Cast, Var or Param. Where the detector knows
	// nothing of the expression itself, it returns x.Follow().
	Expression func(x Expression[T]) []T
	// Value gives the types that a value has by itself: a Class, an Instance, a Map, or an External whose declared
	// type is in Value.Type.
	Value func(v *Value) []T
	// Field gives the types of object.name and object["name"], which destructuring is lowered to as well.
	Field func(object T, name string, at fact.Node) []T
	// Element gives the types of a collection's elements. The position is that in a tuple, or AnyPosition.
	Element func(collection T, position int) []T
	// List gives the type of a list of elements.
	List func(element T) []T
	// Passed adjusts a type that is known only from what some caller passes, or some renderer gives a template.
	// Without this hook, callers are not asked.
	Passed func(passed T) []T
	// Merge joins two types that one value may have, if one type can stand for both.
	Merge func(a, b T) (T, bool)
	// Renders returns the places that render a template.
	Renders func(template *fact.File) []Render
}

// AnyPosition stands for every element of a collection.
const AnyPosition = -1

var (
	typesLimit = budget.Limit{Max: 64, What: "types of one value"}
	depthLimit = budget.Limit{Max: 2000, What: "steps between a value and where it is made"}
)

// Inference finds one detector's types for values, on demand. Several may share an Evaluator. An answer is a set of
// types, which is empty where nothing is known, and must not be changed.
type Inference[T any] struct {
	e     *Evaluator
	hooks Hooks[T]
	// byNode holds one more than an index of answers, whose first is empty. It is nil until it is needed.
	byNode  *memo[int32]
	answers [][]T
	byTrail map[*trail][]T
	callers *callers
	depth   int
}

// Infer starts an Inference. Only values that the evaluator gives from now on can be asked about.
func Infer[T any](e *Evaluator, hooks Hooks[T]) *Inference[T] {
	e.keepTrails()
	in := &Inference[T]{
		e: e, hooks: hooks, byTrail: map[*trail][]T{},
		callers: &callers{
			e: e, renders: hooks.Renders, known: map[*trail][]*Value{}, elements: map[elementKey]*Value{},
		},
	}
	e.inferences = append(e.inferences, &in.byNode)
	return in
}

// Expression is a node whose types are asked for, with the arguments that are known there.
type Expression[T any] struct {
	fact.Node
	Frame     *Frame
	inference *Inference[T]
}

// TypesAt returns the types of an expression, type or definition. The frame may be nil.
func (in *Inference[T]) TypesAt(frame *Frame, n fact.Node) []T {
	switch n.Kind() {
	case fact.None, fact.Literal, fact.Number, fact.Bool, fact.Null:
		return nil
	}
	if !leavesTrail(n) {
		return in.TypesOf(in.e.In(frame, n))
	}
	if in.byNode == nil {
		in.byNode, in.answers = typeMemos.take(), make([][]T, 1)
	}
	slot := in.byNode.slot(n, frame)
	if known := in.byNode.entries[slot].value; known != 0 {
		return in.answers[known-1]
	}
	if !in.e.Allows(depthLimit, in.depth, n.At()) {
		return nil
	}
	in.byNode.entries[slot].value = 1 // An expression that depends on itself finds nothing there.
	in.depth++
	var types []T
	if x := (Expression[T]{n, frame, in}); in.hooks.Expression != nil {
		types = in.hooks.Expression(x)
	} else {
		types = x.Follow()
	}
	in.depth--
	if types != nil {
		in.answers = append(in.answers, types)
		in.byNode.entries[slot].value = int32(len(in.answers))
	}
	return types
}

// TypesOf returns the types of a value.
func (in *Inference[T]) TypesOf(v *Value) []T {
	step := v.trail
	if step == nil {
		return in.own(v)
	}
	types := in.along(step)
	// A declared type changes a value and keeps its trail.
	isRetyped := step.inner == nil || step.inner.Kind != v.Kind || step.inner.Type != v.Type
	if isRetyped && len(types) == 0 {
		return in.own(v)
	}
	return types
}

func (in *Inference[T]) along(step *trail) []T {
	if step.collection == nil && step.options == nil {
		return in.TypesAt(step.frame, step.node)
	}
	if known, ok := in.byTrail[step]; ok || step.node.OK() && !in.e.Allows(depthLimit, in.depth, step.node.At()) {
		return known
	}
	in.byTrail[step] = nil
	in.depth++
	types := in.union(step.options)
	if step.collection != nil {
		types = in.elementAt(step)
	}
	in.depth--
	in.byTrail[step] = types
	return types
}

func (in *Inference[T]) elementAt(step *trail) []T {
	if types := in.TypesOf(step.inner); len(types) > 0 {
		return types
	}
	// The items of a tuple that a caller passes may differ, which the type of the whole would hide.
	if types := in.passed(step); len(types) > 0 {
		return types
	}
	return in.elements(in.TypesOf(step.collection), positionAt(step.node), step.node)
}

// positionAt returns the constant position that an Index takes, or AnyPosition.
func positionAt(n fact.Node) int {
	if key := n.Kid(fact.Key); n.Kind() == fact.Index && key.Kind() == fact.Number {
		if position, err := strconv.Atoi(key.Name()); err == nil {
			return position
		}
	}
	return AnyPosition
}

// own returns the types that a value has whatever its trail.
func (in *Inference[T]) own(v *Value) []T {
	switch v.Kind {
	case Choice, Optional, Repeat:
		return in.union(v.Items)
	case List:
		if in.hooks.List == nil || !in.e.Allows(depthLimit, in.depth, v.Node.At()) {
			return nil
		}
		in.depth++
		defer func() { in.depth-- }()
		if declared := v.Node.Kid(fact.Declared); declared.Kid(fact.TypeArg).OK() {
			return in.TypesAt(nil, declared) // An empty list that a library fills: var users []User.
		}
		// A list of lists has no type, since it may hold itself. Nor has a tuple of which only some items have one.
		elements := in.e.Elements(v)
		isUntyped := func(item *Value) bool { return item.Kind == List || in.TypesOf(item) == nil }
		if slices.ContainsFunc(elements, isUntyped) {
			return nil
		}
		return in.each(in.union(elements), v.Node, in.hooks.List)
	case Class, Instance, External, Map:
		if in.hooks.Value != nil {
			return in.hooks.Value(v)
		}
	}
	return nil
}

// Follow returns the types that the evaluator finds for an expression: those of the variable, result or entry that it
// stands for, else what the hooks say of a field or an element of its object, else what callers pass.
func (x Expression[T]) Follow() []T {
	if types := x.FollowHere(); len(types) > 0 {
		return types
	}
	if step := x.inference.e.In(x.Frame, x.Node).trail; step != nil && step.node == x.Node {
		return x.inference.passed(step)
	}
	return nil
}

// FollowHere is Follow, but does not ask the callers about this very expression.
func (x Expression[T]) FollowHere() []T {
	in := x.inference
	if types := in.part(x); len(types) > 0 {
		return types
	}
	if step := in.e.In(x.Frame, x.Node).trail; step != nil && step.node == x.Node {
		if types := in.TypesOf(step.inner); len(types) > 0 {
			return types
		}
	}
	return in.fromCollection(x)
}

// part returns the types of a field or slice of something that has a type.
func (in *Inference[T]) part(x Expression[T]) []T {
	object, key, name := x.Kid(fact.Object), x.Kid(fact.Key), x.Name()
	switch {
	case x.Kind() == fact.Index && isSlice(key):
		return in.TypesAt(x.Frame, object)
	case in.hooks.Field == nil || x.Kind() != fact.Member && x.Kind() != fact.Index:
		return nil
	case x.Kind() == fact.Index:
		if name, _ = in.e.In(x.Frame, key).Constant(); name == "" {
			return nil
		}
	}
	return in.each(in.TypesAt(x.Frame, object), x.Node, func(t T) []T { return in.hooks.Field(t, name, x.Node) })
}

// isSlice tells the key of list[1:5] or list[1..5] from that of list[i-1].
func isSlice(key fact.Node) bool {
	return key.Kind() == fact.Operation && !slices.Contains([]string{"+", "-", "*", "/", "%", "//", "^"}, key.Name())
}

func (in *Inference[T]) passed(step *trail) []T {
	if in.hooks.Passed == nil {
		return nil
	}
	return in.each(in.union(in.callers.give(step)), step.node, in.hooks.Passed)
}

func (in *Inference[T]) elements(collections []T, position int, at fact.Node) []T {
	if in.hooks.Element == nil {
		return nil
	}
	return in.each(collections, at, func(t T) []T { return in.hooks.Element(t, position) })
}

func (in *Inference[T]) union(values []*Value) []T {
	var types []T
	for _, v := range values {
		types = in.add(types, in.TypesOf(v), v.Node)
	}
	return types
}

// each applies a hook to some types, and joins the answers.
func (in *Inference[T]) each(types []T, at fact.Node, hook func(T) []T) []T {
	var all []T
	for _, t := range types {
		all = in.add(all, hook(t), at)
	}
	return all
}

// add puts more types in a set that the caller owns.
func (in *Inference[T]) add(set, more []T, at fact.Node) []T {
	for _, t := range more {
		if !in.merge(set, t) && in.e.Allows(typesLimit, len(set)+1, at.At()) {
			set = append(set, t)
		}
	}
	return set
}

func (in *Inference[T]) merge(set []T, t T) bool {
	for i := 0; i < len(set) && in.hooks.Merge != nil; i++ {
		if merged, ok := in.hooks.Merge(set[i], t); ok {
			set[i] = merged
			return true
		}
	}
	return false
}

// ResultOf returns what a Func gives for one call of it. It serves calls whose callee only a detector can tell.
func (e *Evaluator) ResultOf(function *Value, call fact.Node, frame *Frame) *Value {
	if function.Kind != Func {
		return nothing
	}
	return e.result(function, call, frame)
}
