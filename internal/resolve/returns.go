package resolve

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// returned gives the value of a library's call as the catalogue describes it, or nil.
func (e *Evaluator) returned(call fact.Node, callee *Value, frame *Frame) *Value {
	for _, row := range e.match(nil, catalog.CallForm, call.Kid(fact.Callee), callee, frame) {
		if row.Fills != nil {
			continue
		}
		if v := e.byRow(row, call, callee, frame); v != nil {
			return v
		}
	}
	return nil
}

// keyed gives the value of an Index or Member that reads a setting, or nil.
func (e *Evaluator) keyed(n fact.Node, object *Value, frame *Frame) *Value {
	if object.Kind != External && object.Kind != Unknown && object.Kind != Choice {
		return nil
	}
	for _, row := range e.Rows(n, frame) {
		if v := e.byRow(row, n, object, frame); v != nil {
			return v
		}
	}
	return nil
}

// described marks a name or member that the catalogue knows as a value, such as request.json.
func (e *Evaluator) described(n fact.Node, v *Value, frame *Frame) *Value {
	if v.Kind != External && v.Kind != Unknown {
		return v
	}
	for _, row := range e.match(nil, catalog.ValueForm, n, v, frame) {
		if mark := markOf(row.Returns); mark != Unmarked && mark != v.Mark {
			v = e.copy(v)
			v.Mark = mark
			return v
		}
		if row.Returns == catalog.ReturnsNumber {
			return e.newValue(Number, n)
		}
	}
	return v
}

// annotated marks a parameter or field by its annotations, such as @RequestParam or @Value.
func (e *Evaluator) annotated(definition fact.Node, v *Value) *Value {
	for annotation := range definition.Kids(fact.Annotation) {
		if mark := e.Eval(annotation); mark.Mark != Unmarked && v.Mark == Unmarked {
			v = e.detailed(v)
			v.Mark, v.Key, v.Default = mark.Mark, mark.Key, mark.Default
		}
	}
	return v
}

// filled gives the value that a call such as json.Unmarshal stores in its argument, or nil.
func (e *Evaluator) filled(call fact.Node, frame *Frame) *Value {
	for _, row := range e.Rows(call, frame) {
		if row.Fills != nil {
			return &Value{Mark: markOf(row.Returns), Node: call, Frame: frame, Detail: noDetail}
		}
	}
	return nil
}

func markOf(returns catalog.Returns) Mark {
	switch returns {
	case catalog.ReturnsData:
		return Data
	case catalog.ReturnsRequest:
		return Request
	case catalog.ReturnsConfig:
		return Config
	case catalog.ReturnsQuoted:
		return Quoted
	}
	return Unmarked
}

// setting gives the value of an env or config read.
func (e *Evaluator) setting(row *catalog.Row, n fact.Node, name, from *Value, frame *Frame) *Value {
	v := e.derive(from, n, frame)
	v.Kind, v.Text, v.Param, v.Mark, v.Detail = Unknown, "", fact.Node{}, Env, &Detail{}
	key, _ := name.Constant()
	v.Key = row.Names.Prefix + key
	if row.Names.Kind == "config" {
		v.Mark, v.Key = Config, strings.ReplaceAll(v.Key, ":", ".")
		if from.Mark == Config {
			v.Key = joinKey(from.Key, v.Key)
		}
	}
	if n.Kind() == fact.Call {
		v.Default = e.Operand(n, row.Names.Fallback, frame)
	}
	return v
}

// byRow gives the value that one row says an expression has, or nil. from is the callee or the object.
func (e *Evaluator) byRow(row *catalog.Row, n fact.Node, from *Value, frame *Frame) *Value {
	if row.Names != nil && (row.Names.Kind == "env" || row.Names.Kind == "config") {
		// Without a name, System.getenv() is all the settings.
		if names := e.Named(n, row, frame); len(names) > 0 {
			return e.setting(row, n, names[0], from, frame)
		}
	}
	if mark := markOf(row.Returns); mark != Unmarked {
		v := e.derive(from, n, frame)
		// What was parsed from a request is still the request's.
		first := e.Operand(n, &row.From, frame)
		if mark == Data && (from.Mark == Request || first != nil && first.Mark == Request) {
			mark = Request
		}
		v.Mark, v.Detail = mark, noDetail
		return v
	}
	if row.Returns == "" || n.Kind() != fact.Call {
		return nil
	}
	if v := e.fromAllOperands(row, n, frame); v != nil {
		return v
	}
	if operand := e.Operand(n, &row.From, frame); operand != nil {
		return e.fromOperand(row, n, operand, frame)
	}
	return nil
}

func (e *Evaluator) fromAllOperands(row *catalog.Row, n fact.Node, frame *Frame) *Value {
	operands := func() []*Value {
		args := e.arguments(n, frame, 0)
		if receiver := e.In(frame, n.Receiver()); receiver.IsText() || receiver.Kind == List || row.From.Receiver {
			return append([]*Value{e.spliced(receiver, n.Receiver())}, args...)
		}
		return args
	}
	switch row.Returns {
	case catalog.ReturnsNumber:
		return e.newValue(Number, n)
	case catalog.ReturnsAddress:
		if host := cmp.Or(n.Entry("Host"), n.Entry("host")); host.OK() {
			path := cmp.Or(n.Entry("Path"), n.Entry("path"))
			return e.joinPath(n, []*Value{
				e.group(Text, n, e.literal("https://", n.At(), n), e.spliced(e.In(frame, host), host)),
				e.spliced(e.In(frame, path), path),
			})
		}
	case catalog.ReturnsPath:
		return e.joinPath(n, operands())
	case catalog.ReturnsConcat:
		if all := operands(); len(all) > 0 && (all[0].Kind == List || all[len(all)-1].Kind == List) {
			return e.joinLists(n, all)
		} else if len(all) > 0 {
			return e.group(Text, n, all...)
		}
	case catalog.ReturnsJoined:
		return e.joined(n, operands())
	case catalog.ReturnsMapped:
		for arg := range n.Args() {
			if function := e.In(frame, arg); function.Kind == Func {
				return e.computedList(n, []*Value{e.group(Repeat, n, e.Result(function))})
			}
			if onlyPrints(arg) && e.In(frame, n.Receiver()).Kind == List {
				return e.In(frame, n.Receiver())
			}
		}
	case catalog.ReturnsReplaced:
		if all := operands(); len(all) > 2 {
			return e.replace(n, all[0], all[1], all[2])
		}
	case catalog.ReturnsNumbers:
		return e.computedList(n, []*Value{e.group(Repeat, n, e.newValue(Number, n))})
	case catalog.ReturnsList:
		return e.computedList(n, e.arguments(n, frame, 0))
	case catalog.ReturnsAppended:
		if all := e.arguments(n, frame, 0); len(all) > 0 {
			return e.extended(all[0], fact.Node{}, Text, all[1:])
		}
	}
	return nil
}

func (e *Evaluator) fromOperand(row *catalog.Row, n fact.Node, operand *Value, frame *Frame) *Value {
	later := row.From.Position + 1
	if row.From.Receiver {
		later = 0
	}
	switch row.Returns {
	case catalog.ReturnsSame:
		return operand
	case catalog.ReturnsBound:
		if n.Arg(1).OK() {
			// Positional arguments would shift those of later calls.
			return e.newValue(Unknown, n)
		}
		return operand
	case catalog.ReturnsInstance:
		if operand.Kind == Class {
			return e.newValue(Instance, operand.Node)
		}
		return operand
	case catalog.ReturnsResult:
		return e.Result(operand)
	case catalog.ReturnsPrintf:
		return e.format(n, operand, e.callFields(n, frame, later), percentField)
	case catalog.ReturnsBraces:
		return e.format(n, operand, e.callFields(n, frame, later), braceField)
	case catalog.ReturnsURL:
		base := n.Arg(1)
		if base.OK() && (row.From.FromEnd || row.From.Position == 1) {
			base = n.Arg(0)
		}
		return e.resolveURL(n, operand, e.In(frame, base))
	case catalog.ReturnsBased:
		return e.joinPath(n, []*Value{e.spliced(e.newValue(Unknown, n), n), e.spliced(operand, n)})
	case catalog.ReturnsParsed:
		return &Value{Mark: Data, Node: n, Frame: frame, Detail: noDetail}
	case catalog.ReturnsRepeated:
		return e.repeated(n, operand)
	case catalog.ReturnsElement:
		return e.element(operand, n, false)
	case catalog.ReturnsChunks:
		return e.computedList(n, []*Value{e.group(Repeat, n, operand)})
	case catalog.ReturnsKeys:
		return e.computedList(n, []*Value{e.group(Repeat, n, e.element(operand, n, true))})
	case catalog.ReturnsPairs:
		return e.pairs(operand, n)
	case catalog.ReturnsEither:
		if operand.Kind == Func {
			operand = e.Result(operand)
		}
		return e.orElse(n, e.In(frame, n.Receiver()), operand)
	case catalog.ReturnsEntry:
		found := e.indexed(e.In(frame, n.Receiver()), operand, n, frame)
		if fallback := n.Arg(later); fallback.OK() {
			return e.choose(n, found, e.In(frame, fallback))
		}
		return found
	case catalog.ReturnsUpper:
		return e.mapLiterals(operand, func(v *Value) *Value { return e.recased(v, strings.ToUpper(v.Text)) })
	case catalog.ReturnsLower:
		return e.mapLiterals(operand, func(v *Value) *Value { return e.recased(v, strings.ToLower(v.Text)) })
	}
	return nil
}

func (a *arena) recased(v *Value, text string) *Value {
	if len(text) != len(v.Text) {
		return v
	}
	v = a.copy(v)
	v.Text = text
	return v
}
