package resolve

import (
	"fmt"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/project"
)

// Evaluator answers questions for one goroutine. It remembers its answers, also those that a cycle cut short, so
// use a new one for each file or other fixed piece of work: then no answer depends on what ran beside it.
type Evaluator struct {
	*Program
	// arena is nil where values may outlive the part.
	*arena
	// memo is nil until it is needed.
	memo *memo[*Value]
	// absent holds the names that no module gives a file.
	absent  map[fileName]bool
	lists   map[memoKey][]*Value
	frames  map[frameKey]*Frame
	classes map[fact.Node]*lineage
	// open counts the evaluations under way.
	open, calls       int
	steps, totalSteps int
	lastUnit          *unit
	// lastProject is the project of lastInProject.
	lastProject   *project.Project
	lastInProject *fact.File
	keepsTrails   bool
	// isKept is set when the evaluator is still asked after its part is made.
	isKept bool
	// leftNote is set when a note may hold some of the evaluator's values.
	leftNote bool
	// inferences holds the memos of the Inferences that use this evaluator.
	inferences []**memo[int32]
}

type fileName struct {
	file *fact.File
	name string
}

// underWay marks a memo entry whose evaluation has not returned.
var underWay = &Value{Detail: noDetail}

// NewEvaluator returns an Evaluator with nothing remembered.
func (p *Program) NewEvaluator() *Evaluator { return &Evaluator{Program: p} }

// finish passes the evaluator's memory on to the next.
func (e *Evaluator) finish() {
	if e.isKept {
		return
	}
	valueMemos.giveBack(&e.memo)
	for _, inference := range e.inferences {
		typeMemos.giveBack(inference)
	}
	if e.arena != nil && !e.leftNote {
		e.recycle()
	}
}

func (e *Evaluator) slot(n fact.Node, frame *Frame) int {
	if e.memo == nil {
		e.memo = valueMemos.take()
	}
	return e.memo.slot(n, frame)
}

func (e *Evaluator) unit(n fact.Node) *unit {
	if e.lastUnit == nil || e.lastUnit.file != n.File() {
		e.lastUnit = e.units[n.File()]
	}
	return e.lastUnit
}

func (e *Evaluator) projectOf(n fact.Node) *project.Project {
	if e.lastInProject != n.File() {
		e.lastInProject, e.lastProject = n.File(), e.Projects.Of(n.File().Path)
	}
	return e.lastProject
}

// Eval returns the value of an expression, type or definition. The zero Node is Unknown.
func (e *Evaluator) Eval(n fact.Node) *Value { return e.In(nil, n) }

// In is Eval with the arguments that a frame knows. The frame may be nil.
func (e *Evaluator) In(frame *Frame, n fact.Node) *Value {
	switch n.Kind() {
	case fact.None:
		return nothing
	case fact.Literal:
		return e.literal(n.Name(), n.At(), n)
	case fact.Number, fact.Bool:
		v := e.newValue(Number, n)
		v.Text = n.Name()
		return v
	case fact.Null:
		return e.newValue(Null, n)
	}
	slot := e.slot(n, frame)
	if known := e.memo.entries[slot].value; known != nil {
		if known == underWay {
			return e.cycle(n)
		}
		return known
	}
	if e.open == 0 {
		e.steps = 0
	}
	if !e.step(n) {
		return e.newValue(Unknown, n)
	}
	e.memo.entries[slot].value = underWay
	e.open++
	v := e.evaluate(n, frame)
	e.open--
	if frame != nil && int(v.size) > sizeInCallBound.max() {
		v = sizeInCallBound.check(int(v.size), e.newValue(Unknown, n))
	} else if v.size == maxSize {
		e.limit(n.File(), fmt.Sprintf("a text has more than %d pieces", maxSize))
	}
	v = e.through(v, n, frame)
	if e.open == 0 {
		e.Allows(stepsLimit, e.steps, n.At())
	}
	if e.steps > stepsLimit.Max && e.open > 0 {
		// Asked on its own, this part may well be answered.
		e.memo.entries[slot].value = nil
	} else {
		e.memo.entries[slot].value = v
	}
	return v
}

func (e *Evaluator) step(n fact.Node) bool {
	e.steps++
	e.charge(n, itemsPerStep)
	return e.steps <= stepsLimit.Max && e.totalSteps < maxTotalSteps
}

// itemsPerStep is how many items of a list can be looked through in the time of one step.
const itemsPerStep = 8

// charge counts the looking through of some items against the total, so that wide code is bounded as deep code is.
func (e *Evaluator) charge(n fact.Node, items int) {
	within := e.totalSteps < maxTotalSteps
	if e.totalSteps += items / itemsPerStep; within && e.totalSteps >= maxTotalSteps {
		e.limit(n.File(), fmt.Sprintf("following its values takes more than %d steps", maxTotalSteps))
	}
}

// cycle answers for a node that its own value depends on. Recursion is ordinary, but a constant that holds itself is
// not.
func (e *Evaluator) cycle(n fact.Node) *Value {
	isConstant := n.Kind() == fact.Var && n.Parent().Kind() == fact.Root && n.Kid(fact.Value).Kind() == fact.Text
	if isConstant && e.calls == 0 {
		e.limit(n.File(), "its constants form a cycle")
	}
	return e.newValue(Unknown, n)
}

func (e *Evaluator) evaluate(n fact.Node, frame *Frame) *Value {
	switch n.Kind() {
	case fact.Name:
		return e.name(n, frame)
	case fact.Self:
		return e.self(n, frame)
	case fact.Member:
		return e.memberExpression(n, frame)
	case fact.Index:
		return e.index(n, frame)
	case fact.Call:
		return e.call(n, frame)
	case fact.Text:
		return e.concatenation(n, frame, 0)
	case fact.Choice:
		return e.choice(n, frame)
	case fact.Element:
		if item := frame.itemAt(n); item != nil {
			return item
		}
		return e.element(e.In(frame, n.Kid(fact.Object)), n, n.Has(fact.Keys))
	case fact.Operation:
		return e.operation(n, frame)
	case fact.Cast:
		return e.cast(e.In(frame, n.Kid(fact.Value)), n)
	case fact.Type:
		return e.instanceOf(n)
	case fact.Var:
		return e.variable(n, frame)
	case fact.Param:
		return e.parameter(n, frame)
	case fact.Import:
		return e.imported(n)
	case fact.Pair, fact.Spread, fact.Return, fact.Assign:
		return e.In(frame, n.Kid(fact.Value))
	case fact.List:
		return e.inFrame(List, n, frame)
	case fact.Map:
		return e.inFrame(Map, n, frame)
	case fact.Func:
		return e.inFrame(Func, n, frame)
	case fact.Class:
		return e.newValue(Class, n)
	}
	return e.newValue(Unknown, n)
}

func (e *Evaluator) choice(n fact.Node, frame *Frame) *Value {
	if truth, known := e.holds(n, frame); known && count(n, fact.Item) == 2 {
		if truth {
			return e.In(frame, n.Kid(fact.Item))
		}
		return e.In(frame, n.Nth(fact.Item, 1))
	}
	var options []*Value
	for item := range n.Kids(fact.Item) {
		options = append(options, e.arm(item, frame))
	}
	if n.Has(fact.Fallback) && len(options) > 1 {
		return e.orElse(n, options[0], e.choose(n, options[1:]...))
	}
	return e.choose(n, options...)
}

// orElse is the value of `first ?? fallback`.
func (a *arena) orElse(n fact.Node, first, fallback *Value) *Value {
	switch {
	case first.Mark == Env || first.Mark == Config:
		if first.Default == nil {
			first = a.detailed(first)
			first.Default = fallback
		}
		return first
	case first.Kind == Literal && first.Text != "":
		return first
	}
	return a.choose(n, first, fallback)
}

func (e *Evaluator) operation(n fact.Node, frame *Frame) *Value {
	switch n.Name() {
	case "%", "*", "/":
	case "+", "-", "~", "==", "!=", "===", "!==", "<", ">", "<=", ">=", "!", "not", "//", "**", "++", "--", "in", "is":
		return e.newValue(Number, n)
	case "&&", "and":
		// `flag && "text"` is the text or nothing that prints.
		return e.In(frame, n.Nth(fact.Item, 1))
	case "result":
		return e.laterResult(n, frame)
	default:
		return e.newValue(Unknown, n)
	}
	left, right := e.In(frame, n.Kid(fact.Item)), e.In(frame, n.Nth(fact.Item, 1))
	switch {
	case n.Name() == "%" && left.IsText():
		return e.format(n, left, e.formatArguments(right), percentField)
	case n.Name() == "*" && (left.IsText() || left.Kind == List):
		return e.repeated(n, left)
	case n.Name() == "/" && (left.IsText() || right.IsText()):
		return e.joinPath(n, []*Value{left, right})
	case n.Name() == "%" && left.Kind != Number:
		return e.newValue(Unknown, n)
	}
	return e.newValue(Number, n)
}

// concatenation evaluates a Text from its item number skip.
func (e *Evaluator) concatenation(n fact.Node, frame *Frame, skip int) *Value {
	var items []*Value
	var text, list, number bool
	for item := range n.Kids(fact.Item) {
		if skip--; skip >= 0 {
			continue
		}
		v := e.In(frame, item)
		text, list, number = text || v.IsText(), list || v.Kind == List, number || v.Kind == Number
		items = append(items, e.spliced(v, item))
	}
	switch {
	case len(items) == 1 && (n.Has(fact.Plus) || !items[0].IsText()):
		return items[0]
	case n.Has(fact.Plus) && list && !text:
		return e.joinLists(n, items)
	case n.Has(fact.Plus) && number && !text:
		return e.newValue(Number, n)
	}
	v := e.group(Text, n, items...)
	v.Frame = frame
	return v
}

// spliced notes on a hole the expression that put it in a text.
func (a *arena) spliced(v *Value, expression fact.Node) *Value {
	switch v.Kind {
	case Literal, Text:
		return v
	case Choice:
		c := a.copy(v)
		c.Items = make([]*Value, len(v.Items))
		for i, item := range v.Items {
			c.Items[i] = a.spliced(item, expression)
		}
		return c
	}
	v = a.detailed(v)
	v.Splice = expression
	return v
}
