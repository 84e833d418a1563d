package client

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
)

// flow is the type of a value that is, or may hold, a part of a response. A list has the type of its elements.
type flow struct {
	stage stage
	// routes holds the routes that a response may be of, sorted, each as "GET /path" on a line of its own.
	routes string
	// inherited is set where a base class made the request, so that the response is of just one of the routes.
	inherited bool
	// parent is the key under which a part of a body was found.
	parent string
	// held counts the results of hooks around the response, each of which has it as its data.
	held int
	// node is the class of a typed value, the component of props, or where a store is written to.
	node fact.Node
	// written is the type that names a typed value's class.
	written fact.Node
	object  *resolve.Value
}

type stage uint8

const (
	// result is what a request's call gives: a library's response object, or the body where a wrapper takes it out.
	result stage = iota + 1
	// data is the member "data" of a result: the body, or the body's own key of that name.
	data
	// body is the decoded body, or a part of it.
	body
	// typed is a value of one of the repository's types.
	typed
	// literal is an object that the code writes out, and props and store are objects that a library fills.
	literal
	props
	store
)

func (f flow) isResponse() bool { return f.stage <= body && f.held == 0 }

func withRoute(routes, more string) string {
	if routes == "" || routes == more {
		return more
	}
	all := strings.Split(routes+"\n"+more, "\n")
	slices.Sort(all)
	return strings.Join(slices.Compact(all), "\n")
}

// merge joins the responses of several routes, so that a helper which all of them pass through has one type.
func merge(a, b flow) (flow, bool) {
	if a.stage == literal && b.stage == literal {
		return a, a.object.Node == b.object.Node && a.object.Frame == b.object.Frame && a.held == b.held
	}
	alike := b
	if alike.routes = a.routes; alike != a {
		return a, false
	}
	a.routes = withRoute(a.routes, b.routes)
	return a, true
}

// scopes returns the objects that a response's keys are read from.
func (f flow) scopes(side keys.Side) (scopes []keys.Scope) {
	for route := range strings.SplitSeq(f.routes, "\n") {
		method, path, _ := strings.Cut(route, " ")
		scope := keys.Scope{Method: method, Path: path, Side: side, Parent: f.parent}
		if scopes = append(scopes, scope); f.stage == data {
			scopes = append(scopes, scope.Under("data"))
		}
	}
	return scopes
}

func (f flow) at(s stage) flow {
	f.stage = s
	return f
}

// decoded returns a result as its body.
func (f flow) decoded() flow {
	if f.stage == result {
		f.stage = body
	}
	return f
}

// The members of the response objects of HTTP clients, and of the hooks that wrap them.
var (
	bodyMembers = naming.Set(`body json parsed_body parsed_response responseJSON _data`)
	rawMembers  = naming.Set(`Body Content content text responseText response value`)
	ownMembers  = naming.Set(`status statusText statusCode status_code StatusCode Status ok headers Header Headers error
		errors url redirected config request cookies reason code history context templates isLoading isError isPending
		isFetching isValidating isSuccess loading pending mutate refetch refresh IsSuccessStatusCode`)
)

// member returns the type of a response's member, and whether that member is a key of the body.
func (f flow) member(name string) (next flow, isKey bool) {
	switch {
	case f.held > 0 && name == "data":
		f.held--
		return f, false
	case f.held > 0, name == "length", f.stage == result && ownMembers[name]:
		return flow{}, false
	case f.stage == result && name == "data":
		return f.at(data), false
	case f.stage == result && bodyMembers[name]:
		return f.at(body), false
	case f.stage == result && rawMembers[name]:
		return f, false
	}
	f.stage, f.parent = body, name
	return f, true
}

func each(flows []flow, change func(flow) flow) (changed []flow) {
	for _, f := range flows {
		if f.isResponse() {
			f = change(f)
		}
		changed = append(changed, f)
	}
	return changed
}

func hasResponse(flows []flow) bool { return slices.ContainsFunc(flows, flow.isResponse) }

func responses(flows []flow) (picked []flow) {
	for _, f := range flows {
		if f.isResponse() {
			picked = append(picked, f)
		}
	}
	return picked
}

// both joins two answers of the inference. One of them is mostly empty, and the other is then not copied.
func both(a, b []flow) []flow {
	if len(a) == 0 {
		return b
	}
	return append(slices.Clip(a), b...)
}
