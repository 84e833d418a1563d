package calls

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// router is what an expression that routes can be registered on stands for.
type router struct {
	mount.Place
	*framework
	// verbs holds the methods that the router is limited to.
	verbs []string
	// leaf is where the path is spelled, for a router that stands for one path; with subtree, for all below it too.
	leaf    fact.Place
	subtree bool
	// guessed is set where only a name says that this is a router.
	guessed bool
}

type key struct {
	node  fact.Node
	frame *resolve.Frame
}

// tracer reads one file.
type tracer struct {
	*resolve.Evaluator
	reader        *Reader
	family        *family
	found         *mount.Found
	knownRouters  map[key][]router
	knownSteps    map[key][]step
	knownChildren map[key][]child
	turn          turn
	work          int
}

const (
	// maxWork bounds the expressions that are traced for one file.
	maxWork = 200_000
	// maxRouters bounds what one expression can stand for.
	maxRouters = 64
)

// remember computes an answer once. An answer that depends on itself finds itself empty.
func remember[T any](t *tracer, known *map[key][]T, k key, compute func() []T) []T {
	if *known == nil {
		*known = map[key][]T{}
	}
	answer, ok := (*known)[k]
	if t.work++; !ok && t.work < maxWork {
		(*known)[k] = nil
		answer = compute()
		(*known)[k] = answer
	}
	return answer
}

// receivers returns the routers that a method is called on.
func (t *tracer) receivers(call fact.Node, frame *resolve.Frame) []router {
	if routers := t.routers(call.Receiver(), frame); len(routers) > 0 {
		return routers
	}
	// Slim 3 binds $this in the closure of a group.
	if block := call.Enclosing(fact.Func); call.Receiver().Kind() == fact.Self && call.File().Language == fact.PHP &&
		block.Role() == fact.Arg && !block.Kid(fact.Parameter).OK() {
		if f := t.mountedBy(block); f != nil && !f.Lexical {
			return []router{{Place: mount.Place{Router: block, Frame: frame}, framework: f}}
		}
	}
	return t.guess(call, frame)
}

// routers returns the routers that an expression can be.
func (t *tracer) routers(n fact.Node, frame *resolve.Frame) []router {
	return remember(t, &t.knownRouters, key{n, frame}, func() []router {
		var all []router
		for v := range t.value(n, frame).Options() {
			all = append(all, t.routersOf(v, n, frame)...)
		}
		return all[:min(len(all), maxRouters)]
	})
}

// views are the members through which a router shows itself, or the one that it holds.
var views = []string{"router", "urls", "routes", "Router", "RouterGroup", "Engine", "Mux", "Echo", "App"}

func (t *tracer) routersOf(v *resolve.Value, n fact.Node, frame *resolve.Frame) []router {
	var found []router
	switch {
	case v.Kind != resolve.Unknown && v.Kind != resolve.External && v.Kind != resolve.Instance && v.Kind != resolve.Null:
		return nil
	case v.Node.Kind() == fact.Call:
		found = t.result(v.Node, v.Frame)
	case v.Node.Kind() == fact.Member && v.From != nil && slices.Contains(views, v.Node.Name()),
		v.Node.Kind() == fact.Index && v.From != nil && v.From.Node.CallName() == "split_for_parts":
		found = t.routers(v.Node.Kid(fact.Object), v.Frame)
	}
	// A parameter of a library's type is a router only if that type is.
	if len(found) == 0 && v.Param.OK() && v.Node.Kind() != fact.Call && (v.Kind != resolve.External || len(t.typed(v, n, frame)) > 0) {
		found = t.passed(v, n, frame)
	}
	if len(found) == 0 && v.Definition.Kind() == fact.Var && resolve.IsGlobal(v.Definition) && !v.Made.OK() {
		found = t.stored(v.Definition)
	}
	if len(found) == 0 {
		found = t.typed(v, n, frame)
	}
	return found
}

// exits are the methods of routers that give something else.
var exits = []string{"test_client", "test_request_context", "inject", "listen", "request", "NewContext", "AcquireContext", "Test"}

// result returns the routers that a library's call gives. Any method but a few gives its receiver back.
func (t *tracer) result(call fact.Node, frame *resolve.Frame) []router {
	steps := t.steps(call, frame)
	if len(steps) == 0 && call.Kid(fact.Callee).Kind() == fact.Member && !slices.Contains(exits, call.CallName()) {
		return t.routers(call.Receiver(), frame)
	}
	var routers []router
	for _, s := range steps {
		switch s.row.Does {
		case catalog.MakesRouter, catalog.NestsRouter, catalog.Groups:
			routers = append(routers, t.inner(s))
		default:
			routers = append(routers, s.on)
		}
	}
	return routers
}

// inner returns the router that a step makes, or the group that it opens.
func (t *tracer) inner(s step) router {
	r, paths := s.on, t.paths(s)
	switch forms := s.forms(paths...); s.row.Does {
	case catalog.MakesRouter:
		r.Own = forms
	case catalog.NestsRouter:
		for _, parent := range t.routers(s.call.Arg(s.row.Parent.Position), s.frame) {
			r.Path = parent.Path
		}
		r.Place = r.Under(forms...).Under("/" + pattern.Parameter)
	default:
		r.Place = r.Under(forms...)
	}
	if len(paths) > 0 {
		r.leaf, r.subtree = fact.Place{}, s.row.Subtree
		if s.row.Leaf {
			r.leaf = paths[0].At(s.call, s.frame)
		}
	}
	if verbs := t.verbs(s.row, s.call, s.frame); len(verbs) > 0 {
		r.verbs = verbs
	}
	return r
}

// passed returns the routers that reach an expression through a parameter.
func (t *tracer) passed(v *resolve.Value, n fact.Node, frame *resolve.Frame) []router {
	function := v.Param.Parent()
	isWhole := v.Node == v.Param || v.Kind == resolve.Instance && n.Kind() == fact.Name
	var found []router
	if isWhole && function.Kid(fact.Parameter) == v.Param {
		if f := t.mountedBy(function); f != nil {
			found = []router{{Place: mount.Place{Router: function, Frame: frame}, framework: f}}
		}
	}
	for _, outer := range t.outward(frame, v.Param) {
		if t.In(outer, n).Param != v.Param {
			found = append(found, t.routers(n, outer)...)
			continue
		}
		// A field that a constructor stored is not evaluated in the constructor's frame.
		for ; outer != nil; outer = outer.Caller {
			if outer.Func == function {
				found = append(found, t.routers(resolve.ArgumentFor(v.Param, outer.Call), outer.Caller)...)
			}
		}
	}
	return found
}

// mountedBy returns the framework that is given a function to run as a block of routes, or nil.
func (t *tracer) mountedBy(function fact.Node) *framework {
	uses := append([]fact.Node{function}, t.ReferencesTo(function)...)
	if variable := function.Parent(); variable.Kind() == fact.Var {
		uses = append(uses, t.ReferencesTo(variable)...)
		if variable.Has(fact.Synthetic) {
			// register(require("./plugin"))
			uses = append(uses, t.ReferencesTo(function.File().Root())...)
		}
	}
	for _, use := range uses {
		if use.Role() != fact.Arg || !t.family.takesBlock(use.Parent()) {
			continue
		}
		for _, s := range t.steps(use.Parent(), nil) {
			if s.row.Blocks || s.row.Does == catalog.Groups {
				return s.on.framework
			}
		}
	}
	return nil
}

// stored returns the routers that are assigned to a field or a global, anywhere.
func (t *tracer) stored(variable fact.Node) []router {
	var found []router
	for _, reference := range t.ReferencesTo(variable) {
		if reference.Role() == fact.Target && reference.File().Test == variable.File().Test {
			found = append(found, t.routers(reference.Parent().Kid(fact.Value), nil)...)
		}
	}
	return found
}

// typed returns the router that a value is by its type or its base class alone.
func (t *tracer) typed(v *resolve.Value, n fact.Node, frame *resolve.Frame) []router {
	origins := []*resolve.Value{v}
	if v.Kind == resolve.Instance {
		_, origins = t.Ancestors(v.Node)
	}
	for _, origin := range origins {
		for _, f := range t.family.frameworks {
			row, ok := f.has(origin)
			if !ok || origin.Kind != resolve.External {
				continue
			}
			r := router{Place: unknownPlace(v, n, frame), framework: f}
			if f.Lexical {
				r.Place = mount.Place{Router: n, Frame: frame, Lexical: true}
			}
			if row != nil && v.Made.OK() {
				r.Part = row.Part
				r = t.inner(step{v.Made, v.Frame, row, r})
			}
			return []router{r}
		}
	}
	return nil
}

// unknownPlace returns the place of a router whose making was not found, such that it can still be mounted.
func unknownPlace(v *resolve.Value, n fact.Node, frame *resolve.Frame) mount.Place {
	place := mount.Place{Router: v.Definition, Frame: frame, Part: true}
	switch {
	case v.Made.OK():
		place.Router, place.Frame = v.Made, v.Frame
	case v.Param.OK() && (v.Definition.Kind() != fact.Var || n.Kind() == fact.Name):
		place.Router = v.Param.Parent()
	case !v.Definition.OK():
		place.Router = v.Node
	}
	return place
}

// guess takes a receiver that nothing is known of for a router, if its name says so and the framework is in use.
func (t *tracer) guess(call fact.Node, frame *resolve.Frame) []router {
	receiver := call.Receiver()
	v, name := t.In(frame, receiver), strings.ToLower(strings.TrimLeft(receiver.Name(), "$_#"))
	isUnknown := v.Kind == resolve.Unknown && v.Mark == resolve.Unmarked || v.Kind == resolve.Null || v.Ambient
	var best *framework
	for _, f := range t.family.frameworks {
		switch {
		case f.methods[t.methodName(call, frame)] == nil:
		case slices.Contains(f.Guess, "*") && (len(f.library.Packages) == 0 || t.isInstalled(f, call)):
			return []router{{framework: f, guessed: true}}
		case isUnknown && slices.Contains(f.Guess, name) && t.isInstalled(f, call):
			return []router{{Place: unknownPlace(v, receiver, frame), framework: f, guessed: true}}
		case isUnknown && slices.Contains(f.Guess, name) && f.used && best == nil:
			best = f
		}
	}
	if best == nil {
		return nil
	}
	return []router{{Place: unknownPlace(v, receiver, frame), framework: best, guessed: true}}
}

func (t *tracer) isInstalled(f *framework, at fact.Node) bool {
	return slices.ContainsFunc(f.library.Packages, t.Projects.Of(at.File().Path).Uses)
}
