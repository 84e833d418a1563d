package handler

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/key"
	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
)

// The calls that stand between data and the wire, by their last name. Most libraries share these words.
var (
	// wrappers send, or hold, the data that they are given.
	wrappers = naming.Set(`json Json JSON jsonify JsonResponse JSONResponse ORJSONResponse Response HttpResponse
		make_response json_response response Ok ok Some Created CreatedAtAction CreatedAtRoute Accepted JsonResult
		OkObjectResult ResponseEntity body bodyValue entity just of ofNullable send dumps Marshal MarshalIndent
		stringify json_encode generate Serialize SerializeObject writeValueAsString toJson to_string to_value asdict
		list sorted tuple jsonable_encoder resolve FromResult collect array_values NewEncoder get_paginated_response`)
	// converters give their receiver in another form.
	converters = naming.Set(`model_dump model_dump_json dict to_json as_json to_h to_a toJSON toJson toArray to_dict
		build toList ToList ToArray ToListAsync ToArrayAsync collect into into_response unwrap values all filter sort
		slice orElseThrow compact with_indifferent_access symbolize_keys stringify_keys encode lean exec header headers
		withHeaders setStatusCode response Where Take Skip OrderBy OrderByDescending Distinct First FirstOrDefault`)
	// mergers give one map with the entries of their receiver and arguments.
	mergers = naming.Set(`assign merge array_merge extend deep_merge reverse_merge mergeWhen mergeUnless when
		whenLoaded`)
	// builders make a map of their named arguments.
	builders = naming.Set(`dict OrderedDict jsonify H Map M`)
	// mappers give a list of what their callback returns.
	mappers = naming.Set(`map Select collect flatMap filter_map array_map through transform then`)
	// bodiless calls answer without data.
	bodiless = naming.Set(`redirect redirect_to render render_template abort head NotFound NoContent BadRequest Forbid
		Unauthorized notFound noContent HttpResponseForbidden HttpResponseNotFound HttpResponseBadRequest Err`)
)

// ofValue declares the keys of a value that is sent.
func (r *reader) ofValue(scope keys.Scope, v *resolve.Value) {
	r.ofStores(scope, v)
	if r.ofRecordMethod(scope, v) {
		return
	}
	if declared := r.declaredType(v); !isLiteral(v) && r.namesClass(declared) {
		r.ofType(scope, declared, fact.Node{})
	}
	isRecord := r.ofRecords(scope, v, nil)
	for option := range v.Options() {
		switch option.Kind {
		case resolve.Map:
			r.ofMap(scope, option)
		case resolve.List:
			r.ofList(scope, option)
		case resolve.Instance, resolve.Class:
			if m := r.records.Defined(option.Node); !isRecord || m == nil || r.hasOwnFields(m) {
				r.ofInstance(scope, option)
			}
		case resolve.Unknown, resolve.External:
			if !r.ofMade(scope, option) && !isRecord {
				r.unread(scope)
			}
		}
	}
}

// ofStores declares what is stored in a local variable, where the evaluator does not see it: in a map that it does not
// know, row["total"] = x, or in an inner one, row["owner"]["name"] = x.
func (r *reader) ofStores(scope keys.Scope, v *resolve.Value) {
	variable, isOpaque := v.Definition, v.Kind == resolve.Unknown || v.Kind == resolve.External
	if variable.Kind() != fact.Var || !isOpaque && v.Kind != resolve.Map {
		return
	}
	function := variable.Enclosing(fact.Func)
	if !function.OK() || !r.isNew(visit{scope: scope, node: variable, given: function}) {
		return
	}
	for store := range function.Below(fact.Assign) {
		target := store.Kid(fact.Target)
		holder, inner := target.Kid(fact.Object), scope
		if parent := holder.Kid(fact.Key); holder.Kind() == fact.Index && parent.Kind() == fact.Literal {
			holder, inner = holder.Kid(fact.Object), scope.Under(parent.Name())
		} else if !isOpaque {
			continue
		}
		if target.Kind() == fact.Index && holder.Kind() == fact.Name && holder.Name() == variable.Name() {
			r.ofEntry(inner, r.Eval(target.Kid(fact.Key)), r.Eval(store))
		}
	}
}

// declaredType returns the type of the variable or result that a value is, which a choice among values would hide.
func (r *reader) declaredType(v *resolve.Value) fact.Node {
	call := v.Use
	if v.Definition.Kind() == fact.Var {
		call = v.Definition.Kid(fact.Value)
		if declared := v.Definition.Kid(fact.Declared); declared.OK() {
			return declared
		}
	}
	if call.Kind() == fact.Call {
		if callee := r.Eval(call.Kid(fact.Callee)); callee.Kind == resolve.Func {
			return callee.Node.Kid(fact.Declared)
		}
	}
	return fact.Node{}
}

func (r *reader) ofList(scope keys.Scope, list *resolve.Value) {
	if !r.isNew(visit{scope: scope, node: list.Node, frame: list.Frame, given: list.Use}) {
		return
	}
	if declared := list.Node.Kid(fact.Declared); list.Node.Kind() == fact.List && r.namesClass(declared) {
		r.ofType(scope, declared, fact.Node{})
	}
	for _, element := range r.Elements(list) {
		r.ofValue(scope, element)
	}
}

func (r *reader) ofMap(scope keys.Scope, m *resolve.Value) {
	if !r.isNew(visit{scope: scope, node: m.Node, frame: m.Frame, given: m.Use}) {
		return
	}
	for _, entry := range r.Entries(m) {
		r.ofEntry(scope, entry.Key, entry.Value)
	}
	for item := range m.Node.Kids(fact.Item) {
		if item.Kind() == fact.Spread {
			r.ofValue(scope, r.In(m.Frame, item))
		}
	}
	for _, merged := range r.MergedInto(m) {
		r.ofValue(scope, merged)
	}
}

func (r *reader) ofEntry(scope keys.Scope, name, value *resolve.Value) {
	if name.Kind == resolve.Number {
		// An array's item without a key merges others in: $this->mergeWhen($isAdmin, [...]).
		r.ofValue(scope, value)
		return
	}
	for option := range name.Options() {
		text, isConstant := option.Constant()
		if !isConstant {
			r.unread(scope)
			continue
		}
		k := Key{At: option.Place(), Sources: [2]fact.Node{writtenValue(option.Node), value.Node}}
		k.Name, k.Assumed = key.SpelledInMap(text, option.Node)
		r.declare(scope, k)
		r.ofValue(scope.Under(k.Name), value)
	}
}

// writtenValue returns the expression that is written for a key, in a map or in a store into one.
func writtenValue(name fact.Node) fact.Node {
	holder := name.Parent()
	if holder.Kind() == fact.Index {
		holder = holder.Parent()
	}
	if holder.Kind() == fact.Pair || holder.Kind() == fact.Assign {
		return holder.Kid(fact.Value)
	}
	return fact.Node{}
}

// ofPairs declares the named arguments of a call that makes a map of them.
func (r *reader) ofPairs(scope keys.Scope, call fact.Node, frame *resolve.Frame) {
	for arg := range call.Kids(fact.Arg) {
		if arg.Kind() == fact.Pair {
			r.ofEntry(scope, r.In(frame, arg.Kid(fact.Key)), r.In(frame, arg))
		} else {
			r.ofValue(scope, r.In(frame, arg))
		}
	}
}

// ofMade reads what a library's call or member gives, and tells whether it could.
func (r *reader) ofMade(scope keys.Scope, v *resolve.Value) bool {
	n, frame := v.Node, v.Frame
	isTyped := r.namesClass(v.Type)
	if isTyped {
		r.ofType(scope, v.Type, fact.Node{})
	}
	if n.Kind() != fact.Call && n.Kind() != fact.Member || !r.isNew(visit{scope: scope, node: n, frame: frame}) {
		return isTyped || n.Kind() == fact.Call || n.Kind() == fact.Member
	}
	if r.ofSerializer(scope, n, frame) || r.ofResource(scope, n, frame) || r.ofRailsOptions(scope, n, frame) {
		return true
	}
	if n.Kind() == fact.Member {
		return isTyped
	}
	return r.ofCall(scope, n, frame) || isTyped
}

func (r *reader) ofCall(scope keys.Scope, call fact.Node, frame *resolve.Frame) bool {
	name, receiver := call.CallName(), call.Receiver()
	switch {
	case bodiless[name]:
	case name == "compact" && call.Arg(0).OK():
		for arg := range call.Args() {
			r.declare(scope, Key{Name: arg.Name(), At: arg.At()})
		}
	case name == "of" && receiver.Name() == "Map":
		for i := 0; call.Arg(i + 1).OK(); i += 2 {
			r.ofEntry(scope, r.In(frame, call.Arg(i)), r.In(frame, call.Arg(i+1)))
		}
	case builders[name] && call.Kid(fact.Arg).OK() && (name != "dict" || !receiver.OK()):
		r.ofPairs(scope, call, frame)
	case mappers[name] && call.Callback().OK():
		r.ofValue(scope, r.Result(r.In(frame, call.Callback())))
	case mergers[name]:
		if receiver.OK() && receiver.Kind() != fact.Self && name != "assign" {
			r.ofValue(scope, r.In(frame, receiver))
		}
		r.ofPairs(scope, call, frame)
	case receiver.OK() && converters[name] && (!call.Arg(0).OK() || !wrappers[name] || name == "collect"):
		r.ofValue(scope, r.In(frame, receiver))
	case wrappers[name]:
		r.ofValue(scope, r.In(frame, dataArgument(call)))
	default:
		return false
	}
	return true
}

// dataArgument returns the argument of a wrapper that holds the data, rather than a status or a location.
func dataArgument(call fact.Node) fact.Node {
	if named := cmp.Or(call.Entry("content"), call.Entry("data")); named.OK() {
		return named
	}
	args := slices.DeleteFunc(slices.Collect(call.Args()), func(arg fact.Node) bool {
		return arg.Kind() == fact.Number || strings.Contains(strings.ToLower(arg.Dotted()), "status")
	})
	switch name := call.CallName(); {
	case len(args) == 0:
		return fact.Node{}
	case strings.HasPrefix(name, "Created"), name == "Accepted", name == "JSON":
		return args[len(args)-1]
	}
	return args[0]
}

// ofRecordMethod reads what a model's own method makes of a record, as in group.to_dict(), and tells whether a value
// is that. The evaluator alone does not know the class of what a query gives.
func (r *reader) ofRecordMethod(scope keys.Scope, v *resolve.Value) (isResult bool) {
	call := v.Node
	if v.Kind != resolve.Unknown && v.Kind != resolve.External || !call.Receiver().OK() {
		return false
	}
	for _, m := range r.records.Of(r.In(v.Frame, call.Receiver())) {
		method := r.Member(r.Eval(m.Symbol), call.CallName())
		if method.Kind != resolve.Func {
			continue
		}
		if result := r.ResultOf(method, call, v.Frame); isLiteral(result) {
			r.ofValue(scope, result)
			isResult = true
		}
	}
	return isResult
}

// ofRecords declares the attributes of the records that a value may be, and tells whether it may be any. Only the
// attributes that wanted accepts count; it may be nil.
func (r *reader) ofRecords(scope keys.Scope, v *resolve.Value, wanted func(name string) bool) (isRecord bool) {
	if v.Kind == resolve.Map || v.Kind == resolve.Number || v.Kind == resolve.Class || v.IsText() {
		return false
	}
	// Converting a record may choose among its attributes, so that call is read first.
	if wanted == nil && v.Node.Kind() == fact.Call && converters[v.Node.CallName()] && v.Node.Kid(fact.Arg).OK() {
		return false
	}
	for _, m := range r.records.Of(v) {
		isRecord = true
		if r.hasOwnFields(m) {
			r.ofClass(scope, m.Symbol, fact.Node{})
		} else {
			r.ofModel(scope, m, v.Node.At(), wanted)
		}
	}
	return isRecord
}

// ofModel declares a model's attributes. Those of a table without a model are declared at a place that sends them.
func (r *reader) ofModel(scope keys.Scope, m *model.Model, sent fact.Place, wanted func(name string) bool) {
	if wanted == nil && !r.isNew(visit{scope: scope, node: cmp.Or(m.Symbol, sent.Node()), given: r.handler}) {
		return
	}
	// A model may add attributes of its own, and a query may select others.
	r.unread(scope)
	attributes := r.attributesOf(m, sent)
	for i := range attributes {
		a := &attributes[i]
		if wanted != nil && !wanted(a.Name) {
			continue
		}
		k := Key{Name: a.Name, At: a.At, Assumed: true}
		if a.Column.Name != "" {
			k.Column = &a.Column
		}
		r.declare(scope, k)
		if a.Related != nil && scope.Parent == "" {
			r.ofModel(scope.Under(a.Name), a.Related, sent, nil)
		}
	}
}

// sentModel is a model, with the place that sends it if it has no class.
type sentModel struct {
	model *model.Model
	at    fact.Place
}

// attributesOf returns the attributes that a model shows.
func (r *reader) attributesOf(m *model.Model, sent fact.Place) []model.Attribute {
	id := sentModel{model: m}
	if !m.Symbol.OK() {
		id.at = sent
	}
	attributes, known := r.attributes[id]
	if !known {
		attributes = slices.DeleteFunc(m.Attributes(sent), func(a model.Attribute) bool {
			return isHiddenByEloquent(m.Symbol, a.Name)
		})
		r.attributes[id] = attributes
	}
	return attributes
}

// hasOwnFields tells a model that is serialised as the class that it is, rather than by its library.
func (r *reader) hasOwnFields(m *model.Model) bool {
	isPlainClass := m.Symbol.Kind() == fact.Class && !m.Open && !m.Symbol.Traits().Untyped
	return isPlainClass && len(r.layoutOf(m.Symbol, keys.Response).Fields) > 0
}
