package handler

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/key"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// marksRequests tells whether any library of a language is known to give a request's data.
func marksRequests(language fact.Language) bool {
	index, _ := catalog.For(language)
	if index == nil || !language.IsCode() {
		return true
	}
	givesRequest := func(row catalog.Row) bool { return row.Returns == catalog.ReturnsRequest }
	return slices.ContainsFunc(index.Libraries, func(library *catalog.Library) bool {
		return slices.ContainsFunc(library.Rows, givesRequest)
	})
}

// isRequestData tells whether an expression holds data that the request brought in its query or body.
func (r *reader) isRequestData(n fact.Node, frame *resolve.Frame) bool {
	if !r.marksRequests {
		return false
	}
	for v := range r.In(frame, n).Options() {
		if v.Mark == resolve.Request && !key.IsHeaders(v) && !isPathParameters(v) {
			return true
		}
	}
	return false
}

func isPathParameters(v *resolve.Value) bool {
	for link := range v.Chain() {
		n := link.Node
		if n.Kind() == fact.Member && (n.Name() == "params" && n.Traits().InBrowser || n.Name() == "path_params") ||
			n.CallName() == "Vars" || n.Annotated("PathVariable", "Param", "FromRoute").OK() {
			return true
		}
	}
	return false
}

// isWholeRequest tells a query or a body from a value that was taken out of one.
func (r *reader) isWholeRequest(n fact.Node, frame *resolve.Frame) bool {
	if !r.isRequestData(n, frame) {
		return false
	}
	for v := range r.In(frame, n).Options() {
		for lex.Among(v.Node.CallName(), "copy to_dict dict") && v.Node.Receiver().OK() {
			v = r.In(v.Frame, v.Node.Receiver())
		}
		isTaken := v.From != nil && v.From.Mark == resolve.Request || v.Node.Arg(0).Kind() == fact.Literal
		if v.Mark == resolve.Request && !isTaken && v.Kind != resolve.Number {
			return true
		}
	}
	return false
}

// readKey declares the key that a member or an index takes from the request, if it takes one.
func (r *reader) readKey(n fact.Node, frame *resolve.Frame) {
	object, mayBeKey := n.Kid(fact.Object), n.Kind() == fact.Index || n.Traits().InBrowser && n.Name() != "length"
	switch {
	case !mayBeKey, !r.isRequestData(object, frame), r.In(frame, object).Kind == resolve.Instance:
	case n.Kind() == fact.Index:
		r.declareRead(r.In(frame, n.Kid(fact.Key)))
	default:
		r.declare(r.request.Under(keys.Any), Key{Name: n.Name(), At: n.At()})
	}
}

// declareRead declares the constant names in a value as keys of the request, at whatever depth.
func (r *reader) declareRead(names *resolve.Value) {
	for _, element := range r.Elements(names) {
		for name := range element.Options() {
			if text, isConstant := name.Constant(); isConstant {
				first, _, _ := strings.Cut(text, ".")
				r.declare(r.request.Under(keys.Any), Key{Name: strings.TrimSuffix(first, "[]"), At: name.Place()})
			} else if name.Kind != resolve.Number && name.Kind != resolve.Null {
				r.unread(r.request.Under(keys.Any))
			}
		}
	}
}

// readInput reads a library's call that takes a key from the request, or binds the request to a class.
func (r *reader) readInput(call fact.Node, frame *resolve.Frame) {
	isGivenRequest := anyArgument(call, func(arg fact.Node) bool { return r.isWholeRequest(arg, frame) })
	isKnown := r.readNamedKeys(call, frame)
	mayBind := isNamedLikeBinding(call) && (isGivenRequest || r.decodesRequest(call, frame))
	isBound := mayBind && r.readBinding(call, frame)
	if isGivenRequest && !isKnown && !isBound {
		r.readConsumer(call, frame)
	}
}

func anyArgument(call fact.Node, fits func(arg fact.Node) bool) bool {
	for arg := range call.Kids(fact.Arg) {
		if fits(arg) {
			return true
		}
	}
	return false
}

// readNamedKeys reads the keys that a call's arguments name, and tells whether the call is known to name any.
func (r *reader) readNamedKeys(call fact.Node, frame *resolve.Frame) (isKnown bool) {
	isKnown = r.readValidation(call, frame)
	if !r.marksRequests || !call.Kid(fact.Arg).OK() {
		return isKnown
	}
	isOnRequest := r.isRequestData(call.Receiver(), frame)
	for _, row := range r.Rows(call, frame) {
		isInput := row.Returns == catalog.ReturnsRequest || isOnRequest
		if names := row.Names; isInput && names != nil && names.Kind == string(resource.Key) &&
			names.Access != string(report.Write) {
			for _, name := range r.Named(call, row, frame) {
				r.declareRead(name)
			}
			isKnown = true
		}
	}
	for arg := range call.Kids(fact.Arg) {
		if isOnRequest && arg.Kind() == fact.Pair && isKnown && call.CallName() != "get" {
			// permit(:name, tags: [], address: [:street])
			r.declareRead(r.In(frame, arg.Kid(fact.Key)))
			r.declareRead(r.In(frame, arg))
		}
	}
	return isKnown
}

func isNamedLikeBinding(call fact.Node) bool {
	name := strings.ToLower(call.CallName())
	return lex.ContainsAny(name, "bind", "decode", "unmarshal", "parse", "receive", "readfrom", "readvalue")
}

// decodesRequest tells a call that is made on the handler's context or on a decoder of its request, or that is given
// the context and an address.
func (r *reader) decodesRequest(call fact.Node, frame *resolve.Frame) bool {
	return r.isRequestData(call.Receiver().Arg(0), frame) || r.isContext(call.Receiver(), frame) ||
		call.Arg(1).Has(fact.Address) && r.isContext(call.Arg(0), frame)
}

// readBinding reads a call that fills an object from the request: c.ShouldBind(&form), call.receive<Form>().
func (r *reader) readBinding(call fact.Node, frame *resolve.Frame) (binds bool) {
	if written := call.Kid(fact.TypeArg); r.namesClass(written) {
		r.ofType(r.request, written, fact.Node{})
		binds = true
	}
	for arg := range call.Args() {
		v := r.In(frame, arg)
		if isClass := v.Kind == resolve.Instance || v.Kind == resolve.Class; isClass && !r.isContext(arg, frame) {
			r.ofClass(r.request, v.Node, v.Type)
			binds = true
		}
	}
	return binds
}

// readConsumer reads a call that is given the whole request: a class that validates it, or a function that picks keys.
func (r *reader) readConsumer(call fact.Node, frame *resolve.Frame) {
	for _, v := range []*resolve.Value{r.In(frame, call.Kid(fact.Callee)), r.In(frame, call.Receiver())} {
		if (v.Kind == resolve.Class || v.Kind == resolve.Instance) && r.records.Defined(v.Node) == nil {
			r.ofClass(r.request, v.Node, fact.Node{})
			return
		}
	}
	isPicked := false
	for arg := range call.Args() {
		if v := r.In(frame, arg); len(r.Strings(v)) > 0 {
			r.declareRead(v)
			isPicked = true
		}
	}
	if !isPicked && !r.isRequestData(call, frame) {
		r.unread(r.request.Under(keys.Any))
	}
}
