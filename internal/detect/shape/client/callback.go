package client

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// ofContinuation returns what promise.then(f) and stream.pipe(map(f)) give.
func (r *reader) ofContinuation(x resolve.Expression[flow], receiver []flow) []flow {
	callback := x.Arg(0)
	if x.CallName() == "pipe" {
		callback = fact.Node{}
		for operator := range x.Args() {
			if lex.EndsWith(operator.CallName(), "map", "Map") {
				callback = operator.Arg(0)
			}
		}
	}
	function := r.In(x.Frame, callback)
	if function.Kind != resolve.Func || x.CallName() == "done" || x.CallName() == "success" {
		return receiver
	}
	returned := r.Result(function)
	// A named function that writes no object of its own checks or unwraps whatever response it is given.
	if callback.Kind() != fact.Func && returned.Kind != resolve.Map && hasResponse(receiver) {
		return receiver
	}
	return r.inference.TypesOf(returned)
}

// ofCallbackParameter returns what a library passes to a function that is written in place.
func (r *reader) ofCallbackParameter(x resolve.Expression[flow]) []flow {
	function := x.Parent()
	if function.Kid(fact.Parameter) != x.Node {
		return nil
	}
	return r.givenTo(function, x.Frame)
}

// ofNamedCallback returns what libraries pass to a function that is given to them by name.
func (r *reader) ofNamedCallback(x resolve.Expression[flow]) (flows []flow) {
	function := x.Parent()
	if function.Kid(fact.Parameter) != x.Node || x.Frame != nil {
		return nil
	}
	for _, reference := range r.ReferencesTo(definitionOf(function)) {
		flows = append(flows, r.givenTo(reference, nil)...)
	}
	return flows
}

// definitionOf returns the variable that holds a function, or else the function.
func definitionOf(function fact.Node) fact.Node {
	holder := function.Parent()
	for holder.Kind() == fact.Call && holder.Arg(0).Contains(function) && !holder.Has(fact.Markup) {
		holder = holder.Parent()
	}
	if holder.Kind() == fact.Var {
		return holder
	}
	return function
}

// givenTo returns the value that a callback is called with, given where it is passed.
func (r *reader) givenTo(callback fact.Node, frame *resolve.Frame) []flow {
	call, option := callback.Parent(), ""
	if call.Kind() == fact.Pair {
		call, option = call.Parent().Parent(), call.Kid(fact.Key).Name()
	} else if callback.Role() != fact.Arg {
		return nil
	}
	name, isFirst := call.CallName(), call.Arg(0) == callback
	isOperator := call.Parent().CallName() == "pipe" && call.Role() == fact.Arg
	takesData := option == "success" || option == "onSuccess" || option == "" && isDataCallback(callback)
	switch {
	case call.Kind() != fact.Call:
	case r.routesOf(call) != "" && takesData:
		return []flow{{stage: data, routes: r.routesOf(call)}}
	case option == "onSuccess" || option == "select":
		return r.ofFetcher(call, frame)
	case continuations[name] && (isFirst || option == "next"):
		return r.inference.TypesAt(frame, call.Receiver())
	case option != "":
	case isOperator && isFirst && name != "catchError":
		return r.operatorInput(call, frame)
	case call.Arg(1) == callback && call.Calls(fact.PassesElements):
		// Lodash takes the list first: map(list, f).
		return each(r.inference.TypesAt(frame, call.Arg(0)), flow.decoded)
	case isFirst && call.Traits().InBrowser && !call.Calls(fact.PassesElements):
		isStore := func(f flow) bool { return f.stage == store }
		if callee := r.inference.TypesAt(frame, call.Kid(fact.Callee)); slices.ContainsFunc(callee, isStore) {
			return callee
		}
	}
	return nil
}

// isDataCallback tells $.get(url, function (data) {}) from a callback that takes an error or a request first.
func isDataCallback(callback fact.Node) bool {
	first := strings.ToLower(callback.Kid(fact.Parameter).Name())
	return callback.Traits().InBrowser && first != "e" && first != "url" && !strings.HasPrefix(first, "err")
}

// operatorInput returns what one operator of a pipe is given: the result of the last that maps before it.
func (r *reader) operatorInput(operator fact.Node, frame *resolve.Frame) []flow {
	pipe := operator.Parent()
	flows := r.inference.TypesAt(frame, pipe.Receiver())
	for earlier := range pipe.Args() {
		if earlier.Before(operator) && lex.EndsWith(earlier.CallName(), "map", "Map") {
			flows = r.inference.TypesOf(r.Result(r.In(frame, earlier.Arg(0))))
		}
	}
	return flows
}
