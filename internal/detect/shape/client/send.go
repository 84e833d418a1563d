package client

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect/key"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
	"github.com/shadowscan/shadowscan/report"
)

var (
	// dataOptions hold a request's data among a client's options, and otherOptions are the rest.
	dataOptions  = naming.Set(`body data json params query searchParams form form_params qs query_string`)
	otherOptions = naming.Set(`method headers url credentials signal timeout baseURL responseType withCredentials cache
		dataType contentType`)
	// encoders give the data that they are given in another form.
	encoders = naming.Set(`stringify dumps Marshal json_encode generate URLSearchParams urlencode param NewBuffer
		NewReader NewBufferString Serialize SerializeObject StringContent Create writeValueAsString ofString
		HttpEntity json assign merge extend string`)
	// bodySetters are the links of a builder's chain that take the data.
	bodySetters = naming.Set(`send query body bodyValue json form SetBody SetQueryParams SetFormData POST PUT setBody`)
)

// readRequest records the keys that a request sends.
func (r *reader) readRequest(call fact.Node, routes string) {
	to := flow{stage: body, routes: routes}
	switch {
	case call.Has(fact.Markup):
		r.readInputs(call, to)
		return
	case call.Role() == fact.Annotation:
		r.readInterfaceMethod(call.Parent(), to)
		return
	}
	before, hasData := len(r.found.uses), false
	for arg := range call.Kids(fact.Arg) {
		switch v := r.Eval(arg); {
		case arg.Kind() == fact.Pair:
			if dataOptions[arg.Kid(fact.Key).Name()] {
				r.sent(v, to)
			}
		case v.IsText() || arg.Has(fact.Address) && !v.Made.Kid(fact.Arg).OK():
		case isOptions(v, hasData || call.CallName() == "get" || call.CallName() == "delete"):
			r.sentInOptions(v, to)
		case !hasData:
			r.sent(v, to)
			hasData = v.Kind == resolve.Map || len(r.found.uses) > before
		}
	}
	for link := code.OuterCall(call); link.OK(); link = code.OuterCall(link) {
		if bodySetters[link.CallName()] {
			r.sent(r.Eval(link.Arg(0)), to)
		}
	}
	if len(r.found.uses) == before {
		r.readComponentForm(call, to)
	}
}

// sentInOptions records the data among a client's options, and among those that callers pass for it to spread in.
func (r *reader) sentInOptions(options *resolve.Value, to flow) {
	all := []*resolve.Value{options}
	for item := range options.Node.Kids(fact.Item) {
		if param := r.In(options.Frame, item).Param; item.Kind() == fact.Spread && param.OK() {
			all = append(all, r.Passed(param)...)
		}
	}
	for _, given := range all {
		for _, entry := range r.Entries(given) {
			if name, _ := entry.Key.Constant(); dataOptions[name] {
				r.sent(entry.Value, to.at(data))
			}
		}
	}
}

// isOptions tells a client's options from the data itself. Where options are due, a map of data options alone is one.
func isOptions(v *resolve.Value, isDue bool) bool {
	if v.Kind != resolve.Map {
		return false
	}
	others, all := 0, 0
	for item := range v.Node.Kids(fact.Item) {
		name := item.Kid(fact.Key).Name()
		if name == "method" || name == "headers" || name == "url" && v.Node.Parent().Arg(0) == v.Node {
			return true
		}
		if all++; dataOptions[name] && (isDue || item.Kid(fact.Value).Kind() != fact.Literal) ||
			otherOptions[name] && isDue {
			others++
		}
	}
	return all > 0 && others == all
}

// sent records the keys of a value that is sent.
func (r *reader) sent(v *resolve.Value, to flow) {
	for _, element := range r.Elements(v) {
		for option := range element.Options() {
			id := boundTo{node: option.Node, written: option.Use, to: to, side: keys.Request}
			if !r.bound[id] {
				r.bound[id] = true
				r.sentOption(option, to)
			}
		}
	}
}

func (r *reader) sentOption(v *resolve.Value, to flow) {
	n := v.Node
	switch {
	case v.Kind == resolve.Map:
		r.sentMap(v, to)
	case v.Kind == resolve.Instance && (!n.Traits().InBrowser || n.Has(fact.Abstract)):
		r.bindClass(key.Type{Class: n, Written: v.Type}, to, keys.Request)
	case n.Kind() == fact.Call && encoders[n.CallName()]:
		for arg := range n.Args() {
			r.sent(r.In(v.Frame, arg), to)
		}
	case n.Kind() == fact.Call && slices.Contains([]string{"to_json", "model_dump", "dict", "toString"}, n.CallName()):
		r.sent(r.In(v.Frame, n.Receiver()), to)
	}
	isParameter := n.Kind() == fact.Param || v.Kind == resolve.Instance && v.Definition == v.Param
	if isParameter && v.Param.OK() && (v.Param.Traits().InBrowser || v.Param.Traits().Untyped) {
		for _, passed := range r.Passed(v.Param) {
			r.sent(passed, to)
		}
	}
}

func (r *reader) sentMap(m *resolve.Value, to flow) {
	for _, entry := range r.Entries(m) {
		text, isConstant := entry.Key.Constant()
		if !isConstant {
			continue
		}
		name, assumed := key.SpelledInMap(text, entry.Key.Node)
		r.found.uses = append(r.found.uses, use{
			name: name, at: entry.Key.Place(), access: report.Write, scopes: to.scopes(keys.Request), assumed: assumed,
		})
		if entry.Value.Kind == resolve.Map || entry.Value.Kind == resolve.List {
			r.sent(entry.Value, flow{stage: body, routes: to.routes, parent: name})
		}
	}
	for item := range m.Node.Kids(fact.Item) {
		if spread := r.In(m.Frame, item); item.Kind() == fact.Spread && spread.Node.Kind() == fact.Param {
			r.sent(spread, to)
		}
	}
}

// readInterfaceMethod binds the result and the body of a method that a library implements, as Feign and Refit do.
func (r *reader) readInterfaceMethod(method fact.Node, to flow) {
	r.bind(method.Kid(fact.Declared), fact.Node{}, to, keys.Response)
	for param := range method.Kids(fact.Parameter) {
		r.bind(param.Kid(fact.Declared), fact.Node{}, to, keys.Request)
		if name := param.Annotated("RequestParam", "Query", "QueryParam", "Field").Arg(0); name.Kind() == fact.Literal {
			r.found.uses = append(
				r.found.uses,
				use{name: name.Name(), at: name.At(), access: report.Write, scopes: to.scopes(keys.Request)},
			)
		}
	}
}

// readComponentForm takes the fields of a component's one form for the keys of a request of that component which
// spells none: a form's library gathers them by their names.
func (r *reader) readComponentForm(call fact.Node, to flow) {
	isGet := slices.ContainsFunc(to.scopes(keys.Request), func(s keys.Scope) bool { return s.Method == "GET" })
	if !call.Traits().InBrowser || isGet {
		return
	}
	var component fact.Node
	for holder := call.Enclosing(fact.Func); holder.OK(); holder = holder.Enclosing(fact.Func) {
		component = holder
	}
	var forms []fact.Node
	for element := range component.Below(fact.Call) {
		if name := element.CallName(); element.Has(fact.Markup) &&
			(name == "Form" || name == "form" || name == "Formik") {
			forms = append(forms, element)
		}
	}
	if len(forms) == 1 {
		r.readInputs(forms[0], to)
	}
}

// readInputs records the names of a form's fields.
func (r *reader) readInputs(form fact.Node, to flow) {
	for element := range form.Below(fact.Call) {
		name := element.Entry("name")
		if element.CallName() == "register" {
			name = element.Arg(0)
		} else if !element.Has(fact.Markup) || element.Kid(fact.Callee).MentionsPart("icon") {
			continue
		}
		if text, isConstant := name.Constant(); isConstant {
			r.found.uses = append(r.found.uses, use{
				name: text, at: name.At(), access: report.Write, scopes: to.scopes(keys.Request), assumed: true,
			})
		}
	}
}
