package handler

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/key"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// senders write data to the response that they are called on, or are given.
var senders = naming.Set(`json jsonp send end JSON JSONP JSONPretty IndentedJSON PureJSON SecureJSON JSONBlob Blob Data
	AbortWithStatusJSON Write WriteJSON Encode Render Respond respond write WriteAsJsonAsync`)

// walk reads a function that runs for the handler: what it sends, what it reads, and the functions that it hands the
// request or the response to.
func (r *reader) walk(function fact.Node, frame *resolve.Frame) {
	for n := range function.All() {
		switch n.Kind() {
		case fact.Call:
			if n.Role() != fact.Annotation {
				r.readCall(n, frame)
			}
		case fact.Index, fact.Member:
			if n.Role() == fact.Target && n.Name() == "body" && r.isContext(n, frame) {
				r.ofValue(r.response, r.In(frame, n.Parent()))
			} else if n.Role() != fact.Callee && n.Role() != fact.Target {
				r.readKey(n, frame)
			}
		case fact.Spread:
			if r.isWholeRequest(n.Kid(fact.Value), frame) {
				r.unread(r.request.Under(keys.Any))
			}
		case fact.Operation:
			if name := n.Kid(fact.Item); n.IsOperator("in", "not in") && r.isRequestData(n.Nth(fact.Item, 1), frame) {
				r.declareRead(r.In(frame, name))
			}
		case fact.Name:
			if (n.Role() == fact.Arg || n.Role() == fact.Object) && n.Traits().InBrowser {
				r.readSchema(r.request, r.In(frame, n))
			}
		}
	}
}

func (r *reader) readCall(call fact.Node, frame *resolve.Frame) {
	if function := r.followed(call, frame); function.OK() {
		r.enter(function, call, frame)
		// Encoded data loses its trail at a parameter of bytes, so it is read where it is handed over.
		for arg := range call.Args() {
			if senders[call.CallName()] && lex.StartsWith(r.In(frame, arg).Node.CallName(), "Marshal") {
				r.ofValue(r.response, r.In(frame, arg))
			}
		}
		return
	}
	switch {
	case call.CallName() == "render" && call.Entry("json").OK():
		r.readRailsRender(call, frame)
	case senders[call.CallName()] && r.writesResponse(call, frame):
		data := dataArgument(call)
		if args := slices.Collect(call.Args()); len(args) > 1 && !call.Traits().InBrowser {
			data = args[len(args)-1]
		}
		if data.OK() {
			r.ofValue(r.response, r.In(frame, data))
			return
		}
	}
	r.readInput(call, frame)
}

// writesResponse tells whether a call is made on the handler's own context, or is given it.
func (r *reader) writesResponse(call fact.Node, frame *resolve.Frame) bool {
	receiver := call.Receiver()
	return r.isContext(receiver, frame) || r.isContext(receiver.Arg(0), frame) ||
		r.isContext(call.Arg(0), frame) && call.Arg(1).OK()
}

// isContext tells whether an expression starts at one of the handler's parameters, or at the object that it runs on.
func (r *reader) isContext(n fact.Node, frame *resolve.Frame) bool {
	for n.Kind() == fact.Member || n.Kind() == fact.Call {
		n = cmp.Or(n.Kid(fact.Object), n.Kid(fact.Callee))
	}
	if n.Kind() != fact.Name && n.Kind() != fact.Self {
		return false
	}
	if n.Kind() == fact.Self && frame != nil && frame.Call.Receiver().OK() {
		// A method of the application's own context, as in c.Ok(data).
		return r.isContext(frame.Call.Receiver(), frame.Caller)
	}
	v := r.In(frame, n)
	if v.Kind == resolve.Number || v.Kind == resolve.List {
		return false
	}
	return r.handler.Contains(v.Param) || n.Kind() == fact.Self && v.Node == r.ClassOf(r.handler) || n.Name() == "call"
}

// followed returns the function of the repository that a call runs, if that can read the request or respond: it is a
// method of the handler's class, or is given the request or a context.
func (r *reader) followed(call fact.Node, frame *resolve.Frame) fact.Node {
	isGiven := func(n fact.Node) bool {
		if n.Kind() == fact.Pair {
			n = n.Kid(fact.Value)
		}
		isWhole := n.Kind() == fact.Name || n.Kind() == fact.Self
		return isWhole && isContextName(n.Name()) && r.isContext(n, frame) || r.isWholeRequest(n, frame)
	}
	receiver, class := call.Receiver(), r.ClassOf(r.handler)
	mayBeOwn := class.OK() && (!receiver.OK() || receiver.Kind() == fact.Self)
	isGivenAny := isGiven(receiver) || anyArgument(call, isGiven)
	if !mayBeOwn && !isGivenAny {
		return fact.Node{}
	}
	callee := r.In(frame, call.Kid(fact.Callee))
	if callee.Kind != resolve.Func || callee.Node.Parent().Has(fact.Interface) {
		return fact.Node{}
	}
	if ancestors, _ := r.Ancestors(class); isGivenAny || slices.Contains(ancestors, r.ClassOf(callee.Node)) {
		return callee.Node
	}
	return fact.Node{}
}

// isContextName tells a request, a response or a context from a parameter that holds an id or a service.
func isContextName(name string) bool {
	name = strings.ToLower(strings.TrimLeft(name, "$_"))
	return len(name) <= 3 && name != "id" && name != "db" ||
		lex.EndsWith(name, "request", "req", "response", "resp", "reply", "ctx", "context", "writer", "event")
}

func (r *reader) enter(function, call fact.Node, frame *resolve.Frame) {
	for outer := frame; outer != nil; outer = outer.Caller {
		if outer.Func == function {
			return
		}
	}
	// A function is read anew for each call that the handler's own file makes, and otherwise once for each call.
	once := visit{node: call, given: function}
	if frame != nil {
		once.given = frame.Outermost()
	}
	if r.entered++; !r.isNew(once) || !r.Allows(functionsLimit, r.entered, r.handler.At()) {
		return
	}
	for param := range function.Kids(fact.Parameter) {
		if r.isWholeRequest(resolve.ArgumentFor(param, call), frame) {
			for _, t := range key.TypesIn(r.Evaluator, param.Kid(fact.Declared), fact.Node{}) {
				r.passedAs = append(r.passedAs, t.Class)
			}
		}
	}
	r.walk(function, r.Enter(function, call, frame))
}
