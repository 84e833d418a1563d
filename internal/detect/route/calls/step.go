package calls

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// step is one run of a call that the catalogue describes: on one router, with one set of wrappers' arguments.
type step struct {
	call  fact.Node
	frame *resolve.Frame
	row   *catalog.Route
	on    router
}

// steps returns the runs of a call. Where its path is a wrapper's parameter, each call of the wrapper makes one.
func (t *tracer) steps(call fact.Node, frame *resolve.Frame) []step {
	return remember(t, &t.knownSteps, key{call, frame}, func() []step {
		steps := t.directSteps(call, frame)
		if len(steps) == 0 {
			return nil
		}
		outer := t.outward(frame, t.openParameter(steps[0]))
		if len(outer) == 0 {
			return steps
		}
		steps = nil
		for _, next := range outer {
			steps = append(steps, t.steps(call, next)...)
		}
		return steps
	})
}

func (t *tracer) directSteps(call fact.Node, frame *resolve.Frame) []step {
	var steps []step
	for _, row := range append(t.Rows(call, frame), t.ktorOverload(call)...) {
		if f := t.family.of(row.Library); f != nil && row.Route != nil && fitsFunction(row.Route, call) {
			place := mount.Place{Router: call, Frame: frame, Lexical: f.Lexical, Part: row.Route.Part}
			if call.Role() == fact.Annotation {
				place.Router = call.Parent()
			}
			steps = append(steps, step{call, frame, row.Route, router{Place: place, framework: f}})
		}
	}
	if len(steps) > 0 || !t.family.mayBeMethod(call) {
		return steps
	}
	if callee := t.In(frame, call.Kid(fact.Callee)); callee.Kind == resolve.Func && callee.Node.Kid(fact.Body).OK() {
		// The repository's own method is a wrapper, and is read from the inside.
		return nil
	}
	for _, on := range t.receivers(call, frame) {
		if row := on.methods[t.methodName(call, frame)]; row != nil && fits(row, call) {
			steps = append(steps, step{call, frame, row, on})
		}
	}
	return steps
}

func fitsFunction(row *catalog.Route, call fact.Node) bool {
	switch row.Does {
	case catalog.MakesRouter:
		return true
	case catalog.MapsAction, catalog.MarksClient, catalog.Configures:
		return false
	}
	return fits(row, call)
}

// openParameter returns a parameter that a step's path or method depends on, and that its frame leaves unknown.
func (t *tracer) openParameter(s step) fact.Node {
	values := t.pathOperands(s)
	if from := s.row.MethodFrom; from != nil && !from.Rest {
		values = append(values, t.operands(s.call, from, s.frame)...)
	}
	for _, value := range values {
		for _, element := range append(t.Elements(value), value) {
			for _, leaf := range element.WithDefaults().Leaves() {
				if leaf.Param.OK() && leaf.Kind != resolve.Number && leaf.Kind != resolve.External {
					return leaf.Param
				}
			}
		}
	}
	return fact.Node{}
}

// maxCallers bounds the calls of one wrapper that are followed.
const maxCallers = 5000

// outward returns a frame for each call that passes a parameter, also through an interface.
func (t *tracer) outward(frame *resolve.Frame, param fact.Node) []*resolve.Frame {
	if !param.OK() {
		return nil
	}
	function := param.Parent()
	frames := t.Outward(frame, param)
	if frame == nil && t.ClassOf(function).OK() {
		for _, call := range t.reader.dispatched[function.Name()] {
			if t.Projects.Of(call.File().Path) == t.Projects.Of(param.File().Path) && resolve.ArgumentFor(param, call).OK() {
				frames = append(frames, t.Enter(function, call, nil))
			}
		}
	}
	frames = slices.DeleteFunc(frames, func(f *resolve.Frame) bool { return f.Outermost().File().Test && !param.File().Test })
	return frames[:min(len(frames), maxCallers)]
}

// operand returns the value of one of a step's arguments, or nil.
func (t *tracer) operand(s step, a *catalog.Argument) *resolve.Value {
	if values := t.operands(s.call, a, s.frame); len(values) > 0 {
		return values[0]
	}
	return nil
}

// pathOperands returns the arguments of a step that are paths.
func (t *tracer) pathOperands(s step) []*resolve.Value {
	values := t.operands(s.call, s.row.Path, s.frame)
	if len(values) == 0 {
		return nil
	}
	isLeaf := s.on.leaf.File != nil && !s.on.subtree && s.row.Does == catalog.Serves
	if (s.row.Optional || isLeaf) && !t.looksLikePath(values[0]) || values[0].Kind == resolve.Func {
		return nil
	}
	// Koa's router.get("name", "/path", handler).
	if next := s.call.Arg(1); s.row.Does == catalog.Serves && s.row.Path.Position == 0 && next.Kind() == fact.Literal &&
		s.call.File().Language.Family() == fact.JavaScript && strings.HasPrefix(next.Name(), "/") && !strings.HasPrefix(values[0].Text, "/") {
		return []*resolve.Value{t.Eval(next)}
	}
	return values
}

// looksLikePath tells a path from the handler or router that may stand in its place.
func (t *tracer) looksLikePath(v *resolve.Value) bool {
	if v.IsText() || mount.IsRegexp(v) || v.Mark == resolve.Env || v.Mark == resolve.Config || v.Default != nil {
		return true
	}
	if v.Kind == resolve.List {
		return len(t.Strings(v)) > 0
	}
	spelled := v.Use
	if !spelled.OK() {
		spelled = v.Node
	}
	if v.Kind != resolve.Unknown && v.Kind != resolve.External || spelled.Kind() == fact.Call {
		return false
	}
	name := strings.ToLower(spelled.Name())
	return slices.ContainsFunc([]string{"path", "prefix", "url", "base", "endpoint", "pattern"}, func(word string) bool {
		return strings.HasSuffix(name, word)
	})
}

// paths returns the readings of a step's path; none, if it has no path.
func (t *tracer) paths(s step) []mount.Path {
	paths := mount.Paths(t.Evaluator, t.pathOperands(s)...)
	if len(paths) == 0 && s.row.Default != "" {
		return []mount.Path{{Text: s.row.Default}}
	}
	return paths
}

func (s step) forms(paths ...mount.Path) []string {
	if !s.on.Glued {
		return mount.Forms(paths, s.on.syntax(s.row))
	}
	var forms []string
	for _, path := range paths {
		forms = append(forms, path.Glued(s.on.syntax(s.row))...)
	}
	return forms
}

// later returns the calls that are chained on to a call.
func later(call fact.Node) []fact.Node {
	var calls []fact.Node
	for call.Role() == fact.Object && call.Parent().Role() == fact.Callee {
		call = call.Parent().Parent()
		calls = append(calls, call)
	}
	return calls
}
