package resolve

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// Frame gives a function's parameters the arguments of one call.
type Frame struct {
	Func, Call fact.Node
	// Caller is the frame in which the arguments are evaluated.
	Caller *Frame
	// outer is the frame in which the function was made.
	outer *Frame
	self  *Value
	// item is set on one round of a loop; see Rounds.
	item  *Value
	depth int
	// number counts the frames of an evaluator, for hashing.
	number int `pass:"-"`
}

type frameKey struct {
	function, call, self fact.Node
	caller, outer        *Frame
	item                 *Value
}

// frame returns the one Frame for these parts, so that what was evaluated in it is remembered.
func (e *Evaluator) frame(function, call fact.Node, caller, outer *Frame, self *Value) *Frame {
	key := frameKey{function: function, call: call, caller: caller, outer: outer}
	if self != nil {
		key.self = self.Node
	}
	if known := e.frames[key]; known != nil {
		return known
	}
	f := e.newFrame()
	*f = Frame{
		Func: function, Call: call, Caller: caller, outer: outer, self: self, depth: 1, number: len(e.frames) + 1,
	}
	if caller != nil {
		f.depth += caller.depth
	}
	if e.frames == nil {
		e.frames = map[frameKey]*Frame{}
	}
	e.frames[key] = f
	return f
}

// of returns the frame that binds a function, among f and those that it was made in.
func (f *Frame) of(function fact.Node) *Frame {
	for f != nil && f.Func != function {
		f = f.outer
	}
	return f
}

// Outermost returns the call from which all of a frame's arguments came.
func (f *Frame) Outermost() fact.Node {
	var call fact.Node
	for ; f != nil; f = f.Caller {
		call = f.Call
	}
	return call
}

// Enter returns the frame in which a call runs one of the repository's functions. caller may be nil.
func (e *Evaluator) Enter(function, call fact.Node, caller *Frame) *Frame {
	for callee := range e.callee(call, caller).Options() {
		if callee.Kind == Func && callee.Node == function {
			return e.frame(function, call, caller, callee.Frame, callee.From)
		}
	}
	return e.frame(function, call, caller, nil, nil)
}

// Outward returns, for a parameter that frame leaves unknown, a frame for each call that passes it. Each knows
// what frame knew, too. Applied again and again, it follows a name through wrappers to where it is spelled.
func (e *Evaluator) Outward(frame *Frame, param fact.Node) []*Frame {
	var chain []*Frame
	for f := frame; f != nil; f = f.Caller {
		if f.Func == param.Parent() {
			return nil
		}
		chain = append(chain, f)
	}
	calls := e.neededCallers(param.Parent())
	if len(calls) > 0 && !e.Allows(wrappersLimit, len(chain), frame.Outermost().At()) {
		return nil
	}
	var frames []*Frame
	for _, call := range calls {
		if param.Parent().Contains(call) {
			continue
		}
		frames = append(frames, e.reenter(chain, e.Enter(param.Parent(), call, nil)))
	}
	return frames
}

// reenter makes the calls of a chain of frames, innermost first, again from another frame.
func (e *Evaluator) reenter(chain []*Frame, f *Frame) *Frame {
	for _, inner := range slices.Backward(chain) {
		if inner.item != nil {
			f = e.round(inner.Func, inner.item, f)
			continue
		}
		entered := e.Enter(inner.Func, inner.Call, f)
		if entered.outer == nil {
			entered = e.frame(inner.Func, inner.Call, f, f, entered.self)
		}
		f = entered
	}
	return f
}

// Inherited returns a frame for each subclass that inherits the method in which a node stands, or in which the
// outermost call of frame does. Each knows what frame knew, too.
func (e *Evaluator) Inherited(frame *Frame, n fact.Node) []*Frame {
	var chain []*Frame
	for f := frame; f != nil; f = f.Caller {
		chain, n = append(chain, f), f.Call
	}
	method := n.Enclosing(fact.Func)
	for method.OK() && scopeOf(method).Kind() != fact.Class {
		method = method.Enclosing(fact.Func)
	}
	var frames []*Frame
	heirs := slices.Clone(e.Subclasses(scopeOf(method)))
	for i := 0; i < len(heirs) && e.Allows(heirsLimit, i+1, n.At()); i++ {
		if heir := heirs[i]; !heir.File().Test && !slices.Contains(heirs[:i], heir) {
			heirs = append(heirs, e.Subclasses(heir)...)
			frames = append(frames, e.reenter(chain, e.frame(method, heir, nil, nil, e.newValue(Instance, heir))))
		}
	}
	return frames
}

func (e *Evaluator) callee(call fact.Node, frame *Frame) *Value {
	if call.Kind() != fact.Call {
		return e.In(frame, call)
	}
	callee := call.Kid(fact.Callee)
	if callee.Kind() == fact.Type {
		if class := e.typeNamed(callee); class.Kind == Class {
			return class
		}
	}
	v := e.In(frame, callee)
	// An extension is called bare where its receiver is implicit.
	mayExtend := callee.Kind() == fact.Member || v.Kind == External && call.Traits().ImplicitReceivers
	if mayExtend && v.Kind != Func && v.Kind != Class {
		if extension := e.extension(call, frame); extension != nil {
			return extension
		}
	}
	return v
}

// extension finds the one extension method that has a call's name.
func (e *Evaluator) extension(call fact.Node, frame *Frame) *Value {
	if !call.Traits().Extensions {
		return nil
	}
	candidates := e.extensions(call.CallName())
	if len(candidates) == 0 {
		return nil
	}
	own := e.projectOf(call)
	isForeign := func(n fact.Node) bool { return e.projectOf(n) != own }
	if near := slices.DeleteFunc(slices.Clone(candidates), isForeign); len(near) > 0 {
		candidates = near
	}
	receiver := e.In(frame, call.Receiver())
	for _, function := range candidates {
		extended := function.Kid(fact.Owner)
		if !extended.OK() {
			extended = function.Kid(fact.Parameter).Kid(fact.Declared)
		}
		// An extension of the same name as a library's method calls that method, not itself.
		fits := len(candidates) == 1 || e.Eval(extended).Text == receiver.Text
		if fits && !function.Contains(call) && len(e.Rows(call, frame)) == 0 {
			v := e.referred(e.Eval(function), call.Kid(fact.Callee), function)
			if receiver.Node.OK() {
				v.From = receiver
			}
			return v
		}
	}
	return nil
}

func (e *Evaluator) call(n fact.Node, frame *Frame) *Value {
	if callsFunction(n, fact.LoadsModule) {
		if source, ok := e.In(frame, n.Arg(0)).Constant(); ok {
			return e.required(e.Import(source, n), n)
		}
	}
	callee := e.callee(n, frame)
	if callee.Kind != Func && callee.Kind != Class {
		if v := e.returned(n, callee, frame); v != nil {
			return v
		}
	}
	var options []*Value
	for option := range callee.Options() {
		options = append(options, e.called(option, n, frame))
	}
	if len(options) == 1 {
		return options[0]
	}
	return e.choose(n, options...)
}

func (e *Evaluator) called(callee *Value, n fact.Node, frame *Frame) *Value {
	switch {
	case callee.Kind == Class && n.Traits().CallConverts && !n.Has(fact.New):
		return e.In(frame, n.Arg(0))
	case callee.Kind == Class, callee.Kind == Instance && n.Has(fact.New):
		v := e.inFrame(Instance, callee.Node, frame)
		v.Detail = e.detail(Detail{Made: n})
		return v
	case callee.Kind == Func:
		v := e.copy(e.result(callee, n, frame))
		if v.Definition = (fact.Node{}); !v.Use.OK() || callee.Node.Contains(v.Use) {
			v.Use = n
		}
		return v
	case callee.Kind == Null:
		return callee
	}
	v := e.derive(callee, n, frame)
	e.taint(v, n, frame)
	return v
}

// taint lets the result of a plain function that nothing is known of derive from the parameter that it is given.
func (e *Evaluator) taint(v *Value, call fact.Node, frame *Frame) {
	if first := call.Arg(0); first.Kind() == fact.Name && !v.Param.OK() && e.isParameter(first) {
		if arg := e.In(frame, first); arg.Kind == Unknown {
			v.Param = arg.Param
		}
	}
}

func (e *Evaluator) isParameter(name fact.Node) bool {
	return e.unit(name).scopes().first(scopeOf(name), name.Name()).Kind() == fact.Param
}

// Result returns what a Func returns when nothing is known of its arguments.
func (e *Evaluator) Result(function *Value) *Value {
	if function.Kind != Func {
		return nothing
	}
	return e.returns(function.Node, function.Frame)
}

func (e *Evaluator) result(function *Value, call fact.Node, caller *Frame) *Value {
	frame := e.frame(function.Node, call, caller, function.Frame, function.From)
	recursive := false
	for f := caller; f != nil; f = f.Caller {
		recursive = recursive || f.Func == function.Node
	}
	if recursive || frame.depth > callDepthBound.max() {
		unknown := callDepthBound.check(frame.depth, e.newValue(Unknown, call))
		return e.typed(unknown, function.Node.Kid(fact.Declared))
	}
	return e.returns(function.Node, frame)
}

func (e *Evaluator) returns(function fact.Node, frame *Frame) *Value {
	declared := function.Kid(fact.Declared)
	if t := e.Eval(declared); t.Kind == Number {
		return t
	}
	e.charge(function, function.Size()/itemsPerStep)
	e.calls++
	defer func() { e.calls-- }()
	var options []*Value
	wanted := 0
	for statement := range function.Below(fact.Return) {
		if scopeOf(statement) != function || !statement.Kid(fact.Value).OK() {
			continue
		}
		if wanted = len(options) + 1; wanted > returnsBound.max() {
			break
		}
		runs, certainly := e.reaches(statement, frame)
		if !runs {
			continue
		}
		v := e.arm(statement.Kid(fact.Value), frame)
		if certainly {
			options = append(options, v)
			break
		}
		// Go's `return "", err` gives no name.
		if isFailure := v.Kind == Literal && v.Text == "" && statement.Kid(fact.Body).Kind() == fact.Name; !isFailure {
			options = append(options, v)
		}
	}
	v := e.choose(function, options...)
	if !v.Node.OK() {
		v = e.newValue(Unknown, function)
	}
	return returnsBound.check(wanted, e.typed(v, declared))
}

func (e *Evaluator) parameter(n fact.Node, frame *Frame) *Value {
	if item := frame.itemAt(n); item != nil {
		return item
	}
	bound := frame.of(n.Parent())
	if bound == nil {
		v := e.newValue(Unknown, n)
		v.Param = n
		if element := e.callbackElement(n, frame); element != nil {
			v = element
		}
		return e.annotated(n, e.typed(v, n.Kid(fact.Declared)))
	}
	if n.Has(fact.Rest) {
		return e.restArguments(n, bound)
	}
	if arg := ArgumentFor(n, bound.Call); arg.OK() {
		return e.typed(e.In(bound.Caller, arg), n.Kid(fact.Declared))
	}
	if fallback := n.Kid(fact.Value); fallback.OK() {
		return e.In(frame, fallback)
	}
	if bound.Call.Kind() != fact.Call || n.Has(fact.Keys) || hasSpread(bound.Call) {
		return e.newValue(Unknown, n)
	}
	return e.newValue(Null, n)
}

func isSpread(n fact.Node) bool { return n.Kind() == fact.Spread }

// callbackElement returns the value of the first parameter of list.each { |x| }, or nil.
func (e *Evaluator) callbackElement(param fact.Node, frame *Frame) *Value {
	function := param.Parent()
	call := function.Parent()
	if function.Role() != fact.Arg || function.Kid(fact.Parameter) != param || !call.Receiver().OK() {
		return nil
	}
	switch {
	case call.Calls(fact.Awaits):
		return e.In(frame, call.Receiver())
	case call.Calls(fact.Iterates):
		return e.element(e.In(frame, call.Receiver()), param, e.In(frame, call.Receiver()).Kind == Map)
	}
	return nil
}

// position returns a parameter's place among the arguments of a call; -1 is the receiver of an extension method.
func position(param, call fact.Node) int {
	i := 0
	for other := range param.Parent().Kids(fact.Parameter) {
		if other.Has(fact.Static) && call.Receiver().OK() {
			i--
		}
		if other == param {
			break
		}
		i++
	}
	return i
}

// ArgumentFor returns the expression that a call passes for a parameter, if it passes one.
func ArgumentFor(param, call fact.Node) fact.Node {
	if call.Kind() != fact.Call {
		return fact.Node{}
	}
	if named := call.Entry(strings.TrimPrefix(param.Name(), param.Traits().Sigil)); named.OK() {
		return named
	}
	i := position(param, call)
	if i < 0 {
		return call.Receiver()
	}
	if arg := call.Arg(i); !isSpread(arg) && !param.Has(fact.Keys) {
		return arg
	}
	return fact.Node{}
}

func (e *Evaluator) restArguments(param fact.Node, bound *Frame) *Value {
	var items []*Value
	skip := position(param, bound.Call)
	for arg := range bound.Call.Args() {
		switch skip--; {
		case skip >= 0:
		case isSpread(arg):
			items = append(items, e.items(e.In(bound.Caller, arg))...)
		default:
			items = append(items, e.In(bound.Caller, arg))
		}
	}
	return e.computedList(param, items)
}
