package rpc

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// object is the type of a stub, or of a message. A list of messages has the type of one.
type object struct {
	service, message string
	// isCall is set on what a handler is given in Node.js, which has the message as its request.
	isCall bool
	// isSure is set on a stub that cannot be another library's client of the same name.
	isSure bool
}

type callReader struct {
	*resolve.Evaluator
	known    *index
	handlers resolve.Lookup[servedBy]
	types    *resolve.Inference[object]
	found    *resource.Found
}

func readCalls(
	e *resolve.Evaluator, known *index, handlers resolve.Lookup[servedBy], file *fact.File, found *resource.Found,
) {
	r := &callReader{Evaluator: e, known: known, handlers: handlers, found: found}
	same := func(o object) []object { return []object{o} }
	r.types = resolve.Infer(e, resolve.Hooks[object]{
		Expression: r.expression, Value: r.value, Field: r.field, Passed: same, List: same,
		Element: func(list object, _ int) []object { return same(list) },
		Merge:   func(a, b object) (object, bool) { return a, a == b },
	})
	hasStubs := detect.Mentions(file.Root(), "Stub", "stub", "Client", "client", "grpc")
	// A compiler checks the fields of messages in the other languages.
	isDynamic := file.Language.Traits().Untyped || file.Language.Traits().InBrowser
	for n := range file.Root().All() {
		switch {
		case n.Kind() == fact.Call && isDynamic && n.Kid(fact.Arg).OK():
			r.literal(r.messageMadeBy(n), n)
		case n.Kind() != fact.Member:
		case n.Role() == fact.Callee && hasStubs || known.members[fold(strings.TrimSuffix(n.Name(), "Async"))]:
			r.member(n, isDynamic)
		}
	}
}

// member records a stub's method, or a message's field.
func (r *callReader) member(n fact.Node, isDynamic bool) {
	for _, o := range r.types.TypesAt(nil, n.Kid(fact.Object)) {
		if f, ok := r.known.messages[o.message][fold(n.Name())]; ok && isDynamic && !o.isCall {
			use := site(o.message, f.name, report.Read, n.At())
			if use.Evidence = resource.Typed; n.Role() == fact.Target {
				use.Access = report.Write
			}
			r.found.Add(use)
		}
		m, isDeclared := r.known.method(o.service, n.Name())
		isStubsOwn := lex.Among(n.Name(), stubMethods) || lex.Among(n.Name(), passingMethods) ||
			lex.StartsWith(n.Name(), "with", "With")
		if o.service == "" || !isDeclared && (isStubsOwn || n.Role() != fact.Callee) {
			continue
		}
		use := site(o.service, m.name, report.Call, n.At())
		use.Evidence = resource.Typed
		use.AssumeIf(!isDeclared && !o.isSure)
		r.found.Add(use)
		if request := r.Eval(n.Parent().Arg(0)); isDynamic && n.Role() == fact.Callee && request.Kind == resolve.Map {
			r.literal(m.request, request.Node)
		}
	}
}

// literal records the fields that a constructor's keywords or an object's keys set.
func (r *callReader) literal(message string, holder fact.Node) {
	fields := r.known.messages[message]
	if fields == nil {
		return
	}
	for pair := range holder.Children() {
		key := pair.Kid(fact.Key)
		if pair.Kind() == fact.Map {
			r.literal(message, pair)
		}
		if pair.Kind() != fact.Pair || key.Kind() != fact.Literal {
			continue
		}
		f, isDeclared := fields[fold(key.Name())]
		if !isDeclared {
			f.name = key.Name()
		}
		// Only a constructor refuses a key that its message lacks. Elsewhere the key is dropped, or is an option.
		use := site(message, f.name, report.Write, key.At())
		use.AssumeIf(!isDeclared && !detect.Mentions(holder.Kid(fact.Callee), "_pb2"))
		r.found.Add(use)
		if value := pair.Kid(fact.Value); value.Kind() == fact.Map || value.Kind() == fact.List {
			r.literal(f.holds, value)
		}
	}
}

// messageMadeBy returns the message whose generated class a call constructs, or "".
func (r *callReader) messageMadeBy(call fact.Node) string {
	callee := call.Kid(fact.Callee)
	if lex.Among(callee.Name(), "new FromString decode fromPartial create") {
		callee = callee.Kid(fact.Object)
	}
	name := catalog.LastPart(callee.Name())
	if r.known.messages[name] == nil {
		return ""
	}
	class := r.Eval(callee)
	root := class.Root()
	isGenerated := lex.ContainsAny(class.Text+callee.Dotted(), "_pb", "proto") ||
		root.Node.OK() && root.Node.File().Generated
	// Ruby's classes have no import, and stand in the module of their package.
	if isGenerated || callee.Has(fact.Static) && class.Ambient && callee.Traits().Blocks {
		return name
	}
	return ""
}

func (r *callReader) expression(x resolve.Expression[object]) []object {
	switch x.Kind() {
	case fact.Call:
		if types := r.result(x); types != nil {
			return types
		}
	case fact.Param:
		if types := r.parameter(x.Node); types != nil {
			return types
		}
	}
	if declared := x.Kid(fact.Declared); declared.OK() {
		if types := r.stub(declared); types != nil {
			return types
		}
	}
	return x.Follow()
}

// stub returns the stub that a callee makes, or that a type names.
func (r *callReader) stub(n fact.Node) []object {
	written := pathOf(n)
	service := r.known.serviceIn(written, stubForms)
	if service == "" && strings.HasSuffix(written, "Client") {
		// An import may give the stub another name.
		service = r.known.serviceIn(r.Eval(n).Text, stubForms)
	}
	if service == "" {
		return nil
	}
	v := r.Eval(n)
	if isHandWritten(v) {
		return nil
	}
	isGenerated := v.Kind != resolve.External && v.Node.OK() && v.Node.File().Generated
	return []object{{service: service, isSure: isGenerated || strings.Contains(written, "Stub")}}
}

func (r *callReader) value(v *resolve.Value) []object {
	if v.Kind == resolve.External && v.Type.OK() && v.From == nil {
		return r.stub(v.Type)
	}
	if v.Kind == resolve.Instance && v.Node.File().Generated {
		if service := r.known.serviceIn(v.Node.Name(), stubForms); service != "" {
			return []object{{service: service, isSure: true}}
		}
	}
	return nil
}

// result returns what a call gives: a stub, a response or a new message.
func (r *callReader) result(x resolve.Expression[object]) []object {
	callee, name := x.Kid(fact.Callee), x.CallName()
	if types := r.stub(callee); types != nil {
		return types
	}
	service := ""
	switch {
	case x.Has(fact.New) && r.known.services[name] != nil && x.Arg(1).MentionsPart("cred"):
		// A package that is loaded at run time has a class of the service's own name.
		service = name
	case lex.Among(name, "createClient createPromiseClient createCallbackClient"):
		service = r.known.serviceIn(x.Arg(0).Dotted(), definitionForms)
	case name == "getService":
		service, _ = r.Eval(x.Arg(0)).Constant()
	}
	if r.known.services[service] != nil {
		return []object{{service: service, isSure: true}}
	}
	if message := r.messageMadeBy(x.Node); message != "" {
		return []object{{message: message}}
	}
	var types []object
	for _, o := range r.types.TypesAt(x.Frame, x.Receiver()) {
		if m, ok := r.known.method(o.service, name); ok {
			types = append(types, object{message: m.response})
		} else if o.service != "" && (lex.StartsWith(name, "with", "With") || lex.Among(name, passingMethods)) {
			types = append(types, o)
		}
	}
	return types
}

// parameter types a handler's request, and the response that a stub hands to a callback.
func (r *callReader) parameter(param fact.Node) []object {
	function := param.Parent()
	handlers := r.handlers.Get(r.Evaluator, param.File().Path)
	if m, ok := handlers[function]; ok && function.Kid(fact.Parameter) == param {
		return []object{
			{message: m.request, isCall: function.Nth(fact.Parameter, 1).MentionsPart("callback", "cb", "done")},
		}
	}
	call := function.Parent()
	if function.Role() != fact.Arg || function.Nth(fact.Parameter, 1) != param {
		return nil
	}
	for _, o := range r.types.TypesAt(nil, call.Receiver()) {
		if m, ok := r.known.method(o.service, call.CallName()); ok {
			return []object{{message: m.response}}
		}
	}
	return nil
}

func (r *callReader) field(o object, name string, _ fact.Node) []object {
	if o.isCall && name == "request" {
		return []object{{message: o.message}}
	}
	if holds := r.known.messages[o.message][fold(name)].holds; r.known.messages[holds] != nil && !o.isCall {
		return []object{{message: holds}}
	}
	return nil
}
