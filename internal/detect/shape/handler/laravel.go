package handler

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
)

// laravelBinding takes a form request, whose rules name the keys.
func laravelBinding(r *reader, param fact.Node) (b binding, applies bool) {
	class := r.Eval(param.Kid(fact.Declared))
	b.whole = class.Kind == resolve.Instance && r.Extends(class.Node, "*.FormRequest")
	return b, param.File().Language == fact.PHP
}

// ofResource reads Resource::collection($x) and Resource::make($x), and tells whether an expression is one of them.
func (r *reader) ofResource(scope keys.Scope, call fact.Node, frame *resolve.Frame) bool {
	if name := call.CallName(); name != "collection" && name != "make" && name != "additional" {
		return false
	}
	if call.CallName() == "additional" {
		r.ofValue(scope, r.In(frame, call.Receiver()))
		r.ofValue(scope, r.In(frame, call.Arg(0)))
		return true
	}
	class := r.In(frame, call.Receiver())
	return class.Kind == resolve.Class && r.ofLaravelClass(scope, class.Node)
}

// ofLaravelClass reads a resource or a form request, and tells whether a class is one.
func (r *reader) ofLaravelClass(scope keys.Scope, class fact.Node) bool {
	if class.File().Language != fact.PHP {
		return false
	}
	ancestors, _ := r.Ancestors(class)
	switch {
	case r.Extends(class, "*.FormRequest"):
		r.readRules(r.Result(r.Eval(code.Inherited(ancestors, "rules"))))
	case !r.Extends(class, "*.JsonResource", "*.ResourceCollection"):
		return false
	case r.isNew(visit{scope: scope, node: class, given: class}):
		entries := r.Result(r.Eval(code.Inherited(ancestors, "toArray")))
		r.ofValue(scope, entries)
		// The outermost resource is wrapped, unless the application turns that off. A page adds links and meta.
		if scope.Parent == "" {
			wrapper, isNamed := r.Eval(code.Inherited(ancestors, "wrap")).Constant()
			if !isNamed {
				wrapper = "data"
			}
			r.ofValue(scope.Under(wrapper), entries)
			r.unread(scope)
		}
	}
	return true
}

// readValidation reads $request->validate([...]) and Validator::make($data, [...]), and tells whether a call is one.
func (r *reader) readValidation(call fact.Node, frame *resolve.Frame) bool {
	if call.File().Language != fact.PHP || call.CallName() != "validate" && call.Dotted() != "Validator.make" {
		return false
	}
	for arg := range call.Args() {
		if rules := r.In(frame, arg); rules.Kind == resolve.Map {
			r.readRules(rules)
			return true
		}
	}
	return false
}

// readRules declares the last key of each path that has a rule: "items.*.price".
func (r *reader) readRules(rules *resolve.Value) {
	if !isLiteral(rules) {
		r.unread(r.request.Under(keys.Any))
	}
	for _, entry := range r.Entries(rules) {
		path, _ := entry.Key.Constant()
		for name := range strings.SplitSeq(path, ".") {
			r.declare(r.request.Under(keys.Any), Key{Name: name, At: entry.Key.Place()})
		}
	}
}

// isHiddenByEloquent tells an attribute that a model keeps out of its JSON.
func isHiddenByEloquent(class fact.Node, attribute string) bool {
	if !class.OK() || class.File().Language != fact.PHP {
		return false
	}
	names := func(field string) []string { return slices.Collect(code.Own(class, field).Kid(fact.Value).Names()) }
	visible := names("visible")
	return slices.Contains(names("hidden"), attribute) || len(visible) > 0 && !slices.Contains(visible, attribute)
}
