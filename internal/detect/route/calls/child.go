package calls

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// child is something that a step mounts.
type child struct {
	node  fact.Node
	frame *resolve.Frame
	// whole is set for a router that matches whole paths wherever it is mounted.
	whole bool
}

// maxUnwrapped bounds the values that are looked into for one step, and maxLayers the wrappers around one router.
const (
	maxUnwrapped = 5000
	maxLayers    = 12
)

// unwrapper finds the routers in an argument, inside lists, modules and any middleware around them.
type unwrapper struct {
	*tracer
	step  step
	seen  map[*resolve.Value]bool
	found []child
}

func newUnwrapper(t *tracer, s step) *unwrapper {
	return &unwrapper{tracer: t, step: s, seen: map[*resolve.Value]bool{}}
}

// children returns what a step mounts.
func (t *tracer) children(s step) []child {
	argument := s.row.Child
	if argument == nil && s.row.Does == catalog.Groups {
		argument = &catalog.Argument{Rest: true}
	}
	if argument == nil {
		return nil
	}
	u := newUnwrapper(t, s)
	for _, operand := range t.operands(s.call, argument, s.frame) {
		// Unless the row names a child, only a block is one: the rest is middleware.
		if s.row.Child != nil || operand.Kind == resolve.Func && (s.on.Lexical || s.row.Blocks) {
			u.unwrap(operand, 0)
		}
	}
	return u.found
}

func (u *unwrapper) unwrap(list *resolve.Value, layer int) {
	for _, element := range u.Elements(list) {
		for v := range element.Options() {
			if !u.seen[v] && len(u.seen) < maxUnwrapped && layer < maxLayers {
				u.seen[v] = true
				u.option(v, layer+1)
			}
		}
	}
}

func (u *unwrapper) option(v *resolve.Value, layer int) {
	before := len(u.found)
	switch v.Kind {
	case resolve.Literal, resolve.Text:
		u.named(v, layer)
	case resolve.Module:
		for _, name := range []string{"default", "module.exports", "urlpatterns"} {
			u.unwrap(u.Member(v, name), layer)
		}
	case resolve.List:
		u.unwrap(v, layer)
	case resolve.Func:
		u.function(v, layer)
	case resolve.Unknown, resolve.External, resolve.Instance:
		u.object(v, layer)
	}
	// What a function of the repository returned may be middleware around one of its arguments.
	if len(u.found) == before && v.Frame != nil && v.Frame != u.step.frame && u.step.row.Keeps {
		u.arguments(v.Frame.Call, v.Frame.Caller, layer)
	}
}

// named mounts the module or file that a string names.
func (u *unwrapper) named(v *resolve.Value, layer int) {
	switch text, _ := v.Constant(); u.step.call.File().Language {
	case fact.Python:
		if u.step.row.Does == catalog.MakesRouter && text != "" {
			u.unwrap(u.Import(text, u.step.call), layer)
		}
	case fact.PHP:
		if file := u.fileNamed(v, u.step.call); file != nil {
			u.found = append(u.found, child{node: file.Root()})
		}
	}
}

func (u *unwrapper) function(v *resolve.Value, layer int) {
	if u.step.row.Blocks || u.step.row.Does == catalog.Groups {
		frame := v.Frame
		if !v.Node.Enclosing(fact.Func).OK() {
			frame = nil
		}
		u.found = append(u.found, child{node: v.Node, frame: frame})
		return
	}
	if v.Node.File().Language != fact.Go {
		return
	}
	// A handler that hands the request on to a router.
	for call := range v.Node.Below(fact.Call) {
		if call.CallName() == "ServeHTTP" {
			u.unwrap(u.In(v.Frame, call.Receiver()), layer)
		}
	}
}

func (u *unwrapper) object(v *resolve.Value, layer int) {
	if v.Node.Kind() == fact.Type && v.From != nil {
		// An element of a list of which only the declared type is known.
		u.unwrap(v.From, layer)
		return
	}
	if u.addRouters(v) {
		return
	}
	switch {
	case v.Kind == resolve.Instance:
		if handler := u.Member(v, "ServeHTTP"); handler.Kind == resolve.Func {
			u.function(handler, layer)
		}
		u.embedded(v.Node, layer)
		u.arguments(v.Made, v.Frame, layer)
	case v.Node.Kind() == fact.Call && u.wrapsNothing(v):
	case v.Node.Kind() == fact.Call && v.Node.Receiver().Name() == "Vec":
		u.appended(v, layer)
	case v.Node.Kind() == fact.Call:
		u.arguments(v.Node, v.Frame, layer)
	case v.Node == v.Param:
		for _, outer := range u.outward(nil, v.Param) {
			u.unwrap(u.In(outer, v.Param), layer)
		}
	}
}

// embedded looks into what is stored in the embedded fields of a Go struct: s.Handler = s.routes().
func (u *unwrapper) embedded(class fact.Node, layer int) {
	if class.File().Language != fact.Go {
		return
	}
	for base := range class.Kids(fact.Base) {
		for store := range class.File().Root().Below(fact.Assign) {
			if target := store.Kid(fact.Target); target.Name() == catalog.LastPart(base.Name()) && u.Eval(target.Kid(fact.Object)).Node == class {
				u.unwrap(u.Eval(store), layer)
			}
		}
	}
}

// appended looks into what a function adds to the Rust vector that it made.
func (u *unwrapper) appended(vector *resolve.Value, layer int) {
	variable := vector.Node.Parent()
	for call := range variable.Enclosing(fact.Func).Below(fact.Call) {
		if variable.Kind() == fact.Var && call.Receiver().Name() == variable.Name() {
			u.arguments(call, vector.Frame, layer)
		}
	}
}

// wrapsNothing tells whether a call's arguments are the settings of a Django view or a plugin, not routes.
func (u *unwrapper) wrapsNothing(v *resolve.Value) bool {
	return v.Node.CallName() == "as_view" || len(u.steps(v.Node, v.Frame)) > 0
}

func (u *unwrapper) addRouters(v *resolve.Value) bool {
	spelled := v.Use
	if v.Node == v.Param {
		return false
	} else if !spelled.OK() {
		spelled = v.Node
	}
	before := len(u.found)
	for _, r := range u.routersOf(v, spelled, nil) {
		if r.Lexical || r.guessed || r.Router.Kind() == fact.Call && u.isEmptyWrapper(r) {
			continue
		}
		u.found = append(u.found, child{node: r.Router, frame: r.Frame, whole: r.Whole})
	}
	return len(u.found) > before
}

// isEmptyWrapper tells whether a router only wraps another, and that one is no router that could be followed:
// StripPrefix around a file server, include() of a library's module.
func (u *unwrapper) isEmptyWrapper(r router) bool {
	for _, s := range u.steps(r.Router, r.Frame) {
		if s.row.Does != catalog.MakesRouter || s.row.Child == nil || !s.row.Middleware {
			continue
		}
		k := key{s.call, s.frame}
		return len(remember(u.tracer, &u.knownChildren, k, func() []child { return u.children(s) })) == 0
	}
	return false
}

func (u *unwrapper) arguments(call fact.Node, frame *resolve.Frame, layer int) {
	for argument := range call.Kids(fact.Arg) {
		// A text in a call is a file's name only to PHP's base_path().
		if v := u.In(frame, argument); !v.IsText() || call.File().Language == fact.PHP {
			u.unwrap(v, layer)
		}
	}
}

// isLostInclude tells whether a step, whose child is no router that could be followed, includes routes all the same.
func (t *tracer) isLostInclude(s step) bool {
	v := t.operand(s, s.row.Child)
	if v == nil || s.row.Keeps {
		return false
	}
	name := strings.ToLower(v.Node.CallName() + v.Node.Name())
	return v.Kind == resolve.List || name == "include" || strings.HasSuffix(name, "urls") || strings.HasSuffix(name, "urlpatterns")
}
