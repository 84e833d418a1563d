package client

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/key"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// The calls that a response passes through, by their last name. Most libraries share these words.
var (
	// decoders give the body of the response that they are called on, or are given.
	decoders = naming.Set(`json get_json parse loads load json_decode readTree decodeResponseJson parsed_body
		parsed_response toArray`)
	// carriers give the response that they are given, or a copy.
	carriers = naming.Set(`Do ReadAll NewDecoder NewReader NewBuffer send sendAsync Send SendAsync execute newCall
		urlopen string String resolve firstValueFrom lastValueFrom assign merge extend cloneDeep clone structuredClone
		reactive ref toRaw unref from sortBy orderBy filter find first last uniqBy values list sorted freeze
		with_indifferent_access`)
	// continuations give their receiver's value to a callback. sameValue is what then gives that value again.
	continuations = naming.Set(`then done success subscribe pipe`)
	sameValue     = naming.Set(`catch finally fail always toPromise unwrap with_indifferent_access concat flat`)
	// lookups take a key from their receiver.
	lookups = naming.Set(`get dig fetch path getString getInt getLong getBoolean getJSONObject getJSONArray
		GetProperty`)
)

func (r *reader) hooks() resolve.Hooks[flow] {
	same := func(f flow) []flow { return []flow{f} }
	return resolve.Hooks[flow]{
		Expression: r.ofExpression, Value: r.ofValue, Field: r.ofField, List: same, Passed: same, Merge: merge,
		Element: func(f flow, _ int) []flow {
			if f.stage > literal {
				return nil
			}
			return each(same(f), flow.decoded)
		},
	}
}

func (r *reader) types(n fact.Node) []flow { return r.inference.TypesAt(nil, n) }

func (r *reader) ofValue(v *resolve.Value) []flow {
	switch v.Kind {
	case resolve.Map:
		return []flow{{stage: literal, object: v}}
	case resolve.Instance, resolve.External:
		return r.ofType(v.Type, fact.Node{})
	}
	return nil
}

// ofType returns the classes that a type names, where the members of a value are its keys.
func (r *reader) ofType(written, generic fact.Node) (flows []flow) {
	if !written.OK() || !written.Traits().InBrowser {
		return nil
	}
	for _, t := range key.TypesIn(r.Evaluator, written, generic) {
		flows = append(flows, flow{stage: typed, node: t.Class, written: t.Written})
	}
	return flows
}

func (r *reader) ofField(object flow, name string, at fact.Node) []flow {
	switch object.stage {
	case typed:
		if field := r.fieldOf(object, name); field.OK() {
			return r.ofType(field.Kid(fact.Declared), object.written)
		} else if name == "data" || name == "value" || name == "current" {
			// The type stood inside a library's holder, such as Ref<User>.
			return []flow{object}
		}
		return nil
	case literal:
		if object.held > 0 {
			if object.held--; name != "data" {
				return nil
			}
			return []flow{object}
		}
		flows := r.inference.TypesOf(r.Member(object.object, name))
		for _, source := range r.suppliers([]flow{object}, name, map[fact.Node]bool{}) {
			flows = both(flows, r.ofField(source, name, at))
		}
		return flows
	case props:
		return r.ofProp(object.node, name, at)
	case store:
		return r.ofState(object.node, name)
	}
	if next, _ := object.member(name); next.stage != 0 && at.Role() != fact.Callee {
		return []flow{next}
	}
	return nil
}

// fieldOf returns the definition of a member of a typed value.
func (r *reader) fieldOf(object flow, name string) fact.Node {
	ancestors, _ := r.Ancestors(object.node)
	for _, class := range ancestors {
		for field := range class.Kids(fact.Body) {
			if field.Name() == name {
				return field
			}
		}
	}
	return fact.Node{}
}

// suppliers returns the types that a key is read from: for an object that lacks the key, what is spread or merged in.
func (r *reader) suppliers(objects []flow, name string, seen map[fact.Node]bool) (found []flow) {
	for _, f := range objects {
		if f.stage != literal || f.held > 0 {
			found = append(found, f)
			continue
		}
		m := f.object
		if seen[m.Node] || m.Node.Entry(name).OK() && isAfterSpreads(m.Node.Entry(name)) {
			continue
		}
		seen[m.Node] = true
		var sources []flow
		for item := range m.Node.Kids(fact.Item) {
			if item.Kind() == fact.Spread {
				sources = append(sources, r.inference.TypesAt(m.Frame, item.Kid(fact.Value))...)
			}
		}
		if _, known := r.merged[m.Node]; !known {
			r.merged[m.Node] = r.MergedInto(m)
		}
		for _, merged := range r.merged[m.Node] {
			sources = append(sources, r.inference.TypesOf(merged)...)
		}
		found = append(found, r.suppliers(sources, name, seen)...)
	}
	return found
}

// isAfterSpreads tells the value of an entry that nothing later in its object can replace.
func isAfterSpreads(value fact.Node) bool {
	for item := range value.Parent().Parent().Kids(fact.Item) {
		if item.Kind() == fact.Spread && value.Before(item) {
			return false
		}
	}
	return true
}

func (r *reader) ofExpression(x resolve.Expression[flow]) []flow {
	switch x.Kind() {
	case fact.Call:
		return r.ofCall(x)
	case fact.Param:
		if flows := r.ofCallbackParameter(x); len(flows) > 0 {
			return both(flows, r.ofType(x.Kid(fact.Declared), fact.Node{}))
		}
		return both(r.ofPassed(x), r.ofType(x.Kid(fact.Declared), fact.Node{}))
	case fact.Var, fact.Cast:
		return both(x.FollowHere(), r.ofType(x.Kid(fact.Declared), fact.Node{}))
	case fact.Index:
		if flows, isTuple := r.ofTupleItem(x); isTuple {
			return flows
		}
	case fact.Member:
		if x.Name() == "response" && isError(x.Kid(fact.Object)) {
			return []flow{{stage: result, routes: keys.Any + " " + keys.Any}}
		}
		if r.opensCell(x.Node) {
			return r.inference.TypesAt(x.Frame, x.Kid(fact.Object))
		}
		if flows := r.ofComponentMember(x.Node); flows != nil {
			return flows
		}
	}
	flows := x.FollowHere()
	if !hasResponse(flows) && x.Role() != fact.Target {
		flows = both(flows, r.ofAssigned(x.Node))
	}
	if len(flows) == 0 && x.Kind() == fact.Name {
		return both(r.ofLatestRequest(x.Node), r.ofMarkupName(x.Node))
	}
	return flows
}

// ofPassed returns what the callers pass for a parameter. Where types are declared, only a type can carry keys.
func (r *reader) ofPassed(x resolve.Expression[flow]) []flow {
	flows := r.ofProps(x)
	switch traits := x.Traits(); {
	case flows != nil:
		return flows
	case traits.InBrowser || traits.Untyped:
		return both(x.Follow(), r.ofNamedCallback(x))
	}
	return x.FollowHere()
}

// isError tells a variable that is named as what a failed request throws.
func isError(n fact.Node) bool {
	name := strings.ToLower(n.Name())
	return n.Kind() == fact.Name && (name == "e" || name == "ex" || name == "exc" || lex.EndsWith(name, "err", "error"))
}

func (r *reader) ofCall(x resolve.Expression[flow]) []flow {
	if routes := r.routesOf(x.Node); routes != "" && !x.Has(fact.Markup) {
		inherited := slices.Contains(r.inherited.Get(r.Evaluator, x.File().Path), x.Node)
		return []flow{{stage: result, routes: routes, inherited: inherited}}
	}
	if x.Has(fact.Markup) {
		return nil
	}
	if flows, isHook := r.ofHook(x); isHook {
		return flows
	}
	name, callee := x.CallName(), r.In(x.Frame, x.Kid(fact.Callee))
	if callee.Kind == resolve.Func {
		declared := r.ofType(callee.Node.Kid(fact.Declared), r.genericOf(x.Node, callee))
		return both(x.FollowHere(), declared)
	}
	receiver := r.inference.TypesAt(x.Frame, x.Receiver())
	switch {
	case continuations[name] && x.Receiver().OK():
		return r.ofContinuation(x, receiver)
	case sameValue[name] && len(receiver) > 0:
		return receiver
	case decoders[name] && len(receiver) > 0:
		return each(responses(receiver), flow.decoded)
	case decoders[name] && x.Arg(0).OK():
		return each(responses(r.inference.TypesAt(x.Frame, x.Arg(0))), flow.decoded)
	case len(receiver) > 0 && isLookup(x.Node):
		return r.ofLookup(x.Node, receiver)
	case carriers[name] && len(receiver) == 0 && x.Arg(0).OK():
		return r.ofArguments(x)
	}
	if flows := x.FollowHere(); len(flows) > 0 {
		return flows
	}
	return r.ofOtherMethod(x, receiver)
}

// ofOtherMethod covers a builder's chain, each link of which stands for the response, and a language whose members
// are calls.
func (r *reader) ofOtherMethod(x resolve.Expression[flow], receiver []flow) []flow {
	name := x.CallName()
	if !x.Receiver().OK() {
		return r.ofLatestRequest(x.Node)
	}
	if x.Traits().Blocks && (name == "body" || name == "to_s") || !ownMembers[name] || x.Arg(0).OK() {
		return slices.DeleteFunc(slices.Clone(receiver), func(f flow) bool { return f.stage != result || f.held > 0 })
	}
	return nil
}

func (r *reader) ofArguments(x resolve.Expression[flow]) (flows []flow) {
	for arg := range x.Args() {
		flows = append(flows, r.inference.TypesAt(x.Frame, arg)...)
	}
	return flows
}

func isLookup(call fact.Node) bool {
	return lookups[call.CallName()] && call.Arg(0).Kind() == fact.Literal
}

// pathOf returns the literals that a lookup takes, one after the other.
func pathOf(call fact.Node) (names []fact.Node) {
	for arg := range call.Args() {
		if arg.Kind() == fact.Literal && (len(names) == 0 || call.CallName() == "dig") {
			names = append(names, arg)
		}
	}
	return names
}

func (r *reader) ofLookup(call fact.Node, objects []flow) []flow {
	objects = responses(objects)
	for _, name := range pathOf(call) {
		objects = each(objects, func(f flow) flow {
			next, _ := f.decoded().member(name.Name())
			return next
		})
	}
	return slices.DeleteFunc(objects, func(f flow) bool { return f.stage == 0 })
}

// genericOf returns the type whose arguments stand for the type parameters in a function's result.
func (r *reader) genericOf(call fact.Node, callee *resolve.Value) fact.Node {
	if call.Kid(fact.TypeArg).OK() || callee.From == nil || callee.From.Kind != resolve.Instance {
		return call
	}
	if callee.From.Type.Kid(fact.TypeArg).OK() {
		return callee.From.Type
	}
	return callee.From.Node.Kid(fact.Base)
}

// ofAssigned returns what a file stores in a variable or a member elsewhere, as a callback does: this.user = data.
func (r *reader) ofAssigned(n fact.Node) (flows []flow) {
	if !n.Traits().InBrowser || n.Kind() != fact.Name && n.Kind() != fact.Member {
		return nil
	}
	if n.File().Language == fact.Template {
		return r.ofTemplateName(n)
	}
	for _, target := range r.targetsIn(n.File())[n.Name()] {
		if target.Dotted() == n.Dotted() && r.Eval(rootOf(target)).Definition == r.Eval(rootOf(n)).Definition &&
			target.Enclosing(fact.Class) == n.Enclosing(fact.Class) {
			flows = append(flows, r.types(target.Parent().Kid(fact.Value))...)
		}
	}
	return flows
}

func rootOf(n fact.Node) fact.Node {
	for n.Kind() == fact.Member {
		n = n.Kid(fact.Object)
	}
	return n
}

// targetsIn returns what a file assigns to, by its last name.
func (r *reader) targetsIn(file *fact.File) map[string][]fact.Node {
	if r.targets[file] == nil {
		r.targets[file] = map[string][]fact.Node{}
		for assignment := range file.Root().Below(fact.Assign) {
			target := assignment.Kid(fact.Target)
			r.targets[file][target.Name()] = append(r.targets[file][target.Name()], target)
		}
	}
	return r.targets[file]
}

// ofLatestRequest gives a test's "response" the type of the last request before it, as Rails does.
func (r *reader) ofLatestRequest(n fact.Node) (flows []flow) {
	if name := n.Dotted(); name != "response" && name != "last_response" || !n.File().Test || !n.Traits().Blocks {
		return nil
	}
	for call := range n.Enclosing(fact.Func).Below(fact.Call) {
		if r.routesOf(call) != "" && call.Before(n) {
			flows = []flow{{stage: result, routes: r.routesOf(call)}}
		}
	}
	return flows
}
