package client

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect/key"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// reader finds the uses in one file.
type reader struct {
	*resolve.Evaluator
	index
	inference *resolve.Inference[flow]
	found     found

	// lastCalls holds the calls of lastFile, since nearly all questions in a row are about one file.
	lastFile  *fact.File
	lastCalls calls

	bound   map[boundTo]bool
	members map[member][]flow
	merged  map[fact.Node][]*resolve.Value
	targets map[*fact.File]map[string][]fact.Node
	// deleted holds what the file deletes, once that has been asked.
	deleted []fact.Node
}

type member struct {
	holder fact.Node
	name   string
}

// boundTo is one reading of a type or a value as a part of a response or a request.
type boundTo struct {
	node, written fact.Node
	to            flow
	side          keys.Side
}

// routesOf returns the routes that a node requests, or "".
func (r *reader) routesOf(n fact.Node) string {
	if n.OK() && n.File() != r.lastFile {
		r.lastFile, r.lastCalls = n.File(), r.calls.Get(r.Evaluator, n.File().Path)
	}
	return r.lastCalls[n]
}

func (x index) read(e *resolve.Evaluator, file *fact.File) found {
	if !x.readers.Get(e, file.Path) {
		return found{}
	}
	r := &reader{
		Evaluator: e, index: x, bound: map[boundTo]bool{}, members: map[member][]flow{},
		merged: map[fact.Node][]*resolve.Value{}, targets: map[*fact.File]map[string][]fact.Node{},
	}
	r.inference = resolve.Infer(e, r.hooks())
	for n := range file.Root().All() {
		switch n.Kind() {
		case fact.Member:
			r.readMember(n)
		case fact.Index:
			if name := n.Kid(fact.Key); name.Kind() == fact.Literal {
				r.readKey(n, r.types(n.Kid(fact.Object)), name)
			}
		case fact.Call:
			r.readCall(n)
		case fact.Var, fact.Param, fact.Cast, fact.Return:
			r.readDeclared(n)
		}
		if n.Kind() == fact.Var && n.Name() == "propTypes" ||
			n.Kind() == fact.Assign && n.Kid(fact.Target).Name() == "propTypes" {
			r.readPropTypes(n)
		}
	}
	return r.found
}

func (r *reader) readMember(n fact.Node) {
	if n.Role() != fact.Callee && n.Traits().InBrowser && n.Kid(fact.Object).Kind() != fact.Self && !r.opensCell(n) {
		r.readKey(n, r.types(n.Kid(fact.Object)), n)
	}
}

// readKey records the key that an expression takes from an object. A response that was followed there says more than
// a type does, since several routes may share the type.
func (r *reader) readKey(n fact.Node, objects []flow, name fact.Node) {
	if len(objects) == 0 {
		return
	}
	objects = r.suppliers(objects, name.Name(), map[fact.Node]bool{})
	if n.Role() == fact.Target || isBoundBothWays(n) {
		for _, f := range responses(objects) {
			r.found.stored = append(r.found.stored, use{name: name.Name(), scopes: f.scopes(keys.Response)})
		}
	}
	if n.Role() == fact.Target || r.isDeleted(n) {
		return
	}
	// A value that may be a response as well as its body has the response's own members.
	isResponse := func(f flow) bool { return f.stage == result && f.held == 0 }
	if n.Kind() == fact.Member && ownMembers[n.Name()] && slices.ContainsFunc(objects, isResponse) {
		objects = slices.DeleteFunc(objects, flow.isResponse)
	}
	isDirect, class := false, fact.Node{}
	if i := slices.IndexFunc(objects, func(f flow) bool { return f.stage == typed }); i >= 0 {
		class = objects[i].node
	}
	for _, f := range responses(objects) {
		if n.Kind() != fact.Member {
			f = f.decoded()
		}
		if _, isKey := f.member(name.Name()); isKey {
			isDirect = true
			r.found.uses = append(r.found.uses, use{
				name: name.Name(), at: name.At(), access: report.Read, scopes: f.scopes(keys.Response),
				assumed: f.inherited || f.stage == result && class.OK(), field: class,
			})
		}
	}
	for _, f := range objects {
		if f.stage == typed && !isDirect && name.Name() != "length" && r.isData(f, name.Name()) {
			r.found.reads = append(r.found.reads, typedRead{f.node, name.Name(), name.At()})
		}
	}
}

// isDeleted tells a key that its function deletes from the same object. That is how a page takes what it has added
// itself out of an object that goes back to the server.
func (r *reader) isDeleted(n fact.Node) bool {
	if r.deleted == nil {
		r.deleted = []fact.Node{}
		for operation := range n.File().Root().Below(fact.Operation) {
			if operation.IsOperator("delete") {
				r.deleted = append(r.deleted, operation.Kid(fact.Item))
			}
		}
	}
	return slices.ContainsFunc(r.deleted, func(deleted fact.Node) bool {
		return deleted.SameAs(n) && deleted.Enclosing(fact.Func) == n.Enclosing(fact.Func)
	})
}

// isData tells a member that may be a key from a getter, and from that of a library's holder around the type.
func (r *reader) isData(object flow, name string) bool {
	if field := r.fieldOf(object, name); field.OK() {
		return field.Kind() == fact.Var
	}
	return !ownMembers[name] && name != "data" && name != "value" && name != "current"
}

func (r *reader) readCall(call fact.Node) {
	if routes := r.routesOf(call); routes != "" {
		r.readRequest(call, routes)
	}
	switch {
	case call.Has(fact.Markup):
	case isLookup(call) && call.Receiver().OK() && r.routesOf(call) == "":
		objects := responses(r.types(call.Receiver()))
		for _, name := range pathOf(call) {
			r.readKey(call, objects, name)
			objects = each(
				objects,
				func(f flow) flow { return flow{stage: body, routes: f.routes, parent: name.Name()} },
			)
		}
	case call.Role() == fact.Annotation:
	case !call.Traits().InBrowser:
		r.readDecoding(call)
	case call.Kid(fact.TypeArg).OK():
		r.readTypeArgument(call)
	default:
		r.readTypedArguments(call)
	}
}

// readTypeArgument binds the type that a request, a hook or a state is said to give.
func (r *reader) readTypeArgument(call fact.Node) {
	flows := r.types(call)
	if stateHooks[call.CallName()] {
		flows = r.setBy(call, nil)
	}
	for _, f := range flows {
		if f.held = 0; f.isResponse() {
			r.bind(call.Kid(fact.TypeArg), fact.Node{}, f, keys.Response)
		}
	}
}

// readTypedArguments binds the parameters of a function that a context hands out, which no reference leads to.
func (r *reader) readTypedArguments(call fact.Node) {
	if !call.Receiver().OK() || !call.Arg(0).OK() || call.Arg(0).Kind() == fact.Literal ||
		call.Arg(0).Kind() == fact.Func {
		return
	}
	for _, holder := range r.types(call.Receiver()) {
		if holder.stage != literal {
			continue
		}
		if function := r.Member(holder.object, call.CallName()); function.Kind == resolve.Func {
			for _, f := range responses(r.types(call.Arg(0))) {
				r.bind(function.Node.Kid(fact.Parameter).Kid(fact.Declared), fact.Node{}, f, keys.Response)
			}
		}
	}
}

// readDecoding binds the class that a call decodes a response into: Decode(&x), body(X.class), X.model_validate(data).
func (r *reader) readDecoding(call fact.Node) {
	var classes []key.Type
	for written := range call.Kids(fact.TypeArg) {
		classes = append(classes, key.TypesIn(r.Evaluator, written, fact.Node{})...)
	}
	operands := []fact.Node{call.Receiver(), call.Receiver().Arg(0)}
	for arg := range call.Kids(fact.Arg) {
		classes = append(classes, r.targetsOf(arg, call)...)
		if operands = append(operands, arg); arg.Kind() == fact.Spread {
			operands = append(operands, arg.Kid(fact.Value))
		}
	}
	if isValidation := lex.ContainsAny(call.CallName(), "validate", "parse_", "load"); call.Traits().Untyped {
		class := call.Kid(fact.Callee)
		if isValidation {
			class = call.Receiver()
		}
		if isValidation || call.Kid(fact.Arg).Kind() == fact.Spread {
			classes = append(classes, key.TypesIn(r.Evaluator, class, fact.Node{})...)
		}
	}
	if len(classes) == 0 {
		return
	}
	if r.routesOf(call) != "" {
		operands = []fact.Node{call}
	}
	for _, operand := range operands {
		for _, f := range responses(r.types(operand)) {
			for _, t := range classes {
				r.bindClass(t, f.decoded(), keys.Response)
			}
		}
	}
}

// targetsOf returns the classes that an argument names for a decoder, or is an empty variable of.
func (r *reader) targetsOf(arg, call fact.Node) []key.Type {
	switch {
	case arg.Has(fact.New) && arg.Kid(fact.TypeArg).OK():
		// new TypeReference<List<Pet>>() {}
		return key.TypesIn(r.Evaluator, arg.Kid(fact.TypeArg), fact.Node{})
	case arg.Kind() == fact.Operation && arg.Name() == "":
		arg = arg.Kid(fact.Item)
	}
	decodes := lex.EndsWith(call.CallName(), "Decode", "Unmarshal")
	if !decodes && !arg.Has(fact.Address) && call.Traits().Untyped {
		return nil
	}
	v := r.Eval(arg)
	isFilled := decodes || arg.Has(fact.Address) && !v.Made.Kid(fact.Arg).OK()
	switch {
	case v.Kind == resolve.Class && !call.Traits().Untyped, isFilled && v.Kind == resolve.Instance:
		return []key.Type{{Class: v.Node, Written: v.Type}}
	case isFilled && v.Definition.Kind() == fact.Var:
		return key.TypesIn(r.Evaluator, v.Definition.Kid(fact.Declared), fact.Node{})
	}
	return nil
}

// readDeclared binds the type of a definition, a cast or a result to the responses that reach it.
func (r *reader) readDeclared(n fact.Node) {
	declared, value := n.Kid(fact.Declared), n
	if n.Kind() == fact.Return {
		declared, value = n.Enclosing(fact.Func).Kid(fact.Declared), n.Kid(fact.Value)
	}
	if len(key.TypesIn(r.Evaluator, declared, fact.Node{})) == 0 {
		return
	}
	flows := responses(r.types(value))
	if declared.Name() == "AxiosError" {
		flows = []flow{{stage: body, routes: keys.Any + " " + keys.Any}}
	}
	if n.Kind() == fact.Var && n.Parent().Kind() == fact.Class {
		for _, target := range r.targetsIn(n.File())[n.Name()] {
			if target.Kid(fact.Object).Kind() == fact.Self && n.Parent().Contains(target) {
				flows = append(flows, responses(r.types(target.Parent().Kid(fact.Value)))...)
			}
		}
	}
	for _, f := range flows {
		r.bind(declared, fact.Node{}, f, keys.Response)
	}
}

// bind ties the classes in a type to an object of a response or a request.
func (r *reader) bind(written, generic fact.Node, f flow, side keys.Side) {
	for _, t := range key.TypesIn(r.Evaluator, written, generic) {
		r.bindClass(t, f, side)
	}
}

func (r *reader) bindClass(t key.Type, f flow, side keys.Side) {
	isGeneric := t.Written.Kid(fact.TypeArg).OK()
	if !isGeneric {
		t.Written = fact.Node{}
	}
	id := boundTo{t.Class, t.Written, f, side}
	if r.bound[id] || t.Class.Has(fact.Enum) {
		return
	}
	r.bound[id] = true
	// A client's type is the other side's mirror: it is decoded from a response, and encoded for a request.
	mirrored := keys.Request
	if side == keys.Request {
		mirrored = keys.Response
	}
	layout := key.LayoutOf(r.Evaluator, t.Class, mirrored)
	if isEnvelope := isGeneric || isResponseObject(layout); f.stage == result && !isEnvelope {
		f.stage = data
	}
	if !isGeneric && f.stage != result && side == keys.Response {
		r.found.bindings = append(r.found.bindings, binding{t.Class, f.scopes(side)})
	}
	for _, field := range layout.Fields {
		next, isKey := f.member(field.Key)
		if len(field.Key) == len("200") && field.Key[0] == '2' {
			// A generated type holds each body under its status.
			next, isKey = f, false
		}
		if isKey {
			r.found.uses = append(r.found.uses, use{
				name:    field.Key,
				at:      field.Node.At(),
				access:  report.Bind,
				scopes:  f.scopes(side),
				assumed: true,
				field:   field.Node,
			})
		}
		if next.stage != 0 {
			r.bind(field.Holds, t.Written, next, side)
		}
	}
	for _, inlined := range layout.Inlined {
		r.bind(inlined, t.Written, f, side)
	}
}

// isResponseObject tells a wrapper's own type for a response, such as {ok, status, data}, from the type of a body.
func isResponseObject(layout key.Layout) bool {
	isOwn := func(f key.Field) bool { return ownMembers[f.Key] || f.Key == "data" || bodyMembers[f.Key] }
	return len(layout.Fields) > 1 && !slices.ContainsFunc(layout.Fields, func(f key.Field) bool { return !isOwn(f) })
}

func (r *reader) bindField(name string, field fact.Node, at fact.Place, f flow) {
	r.found.uses = append(r.found.uses, use{
		name: name, at: at, access: report.Bind, scopes: f.scopes(keys.Response), assumed: true, field: field,
	})
}
