package calls

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Step is one run of a call that the catalogue describes: on one router, with one set of wrappers' arguments, in one
// round of the loops around it. It also gives an Extension the evaluator and the file's Found.
type Step struct {
	*fileReader
	Call  fact.Node
	Frame *resolve.Frame
	Row   *catalog.Route
	on    router
	// options is one of the objects in a list, where the call takes a list of them in place of one.
	options *resolve.Value
}

// Place returns the place of the router that the step is on.
func (s Step) Place() mount.Place { return s.on.Place }

// Wrappers that call wrappers multiply the runs of a call.
var runLimit = budget.Limit{Max: 100_000, What: "runs of the calls that register one file's routes"}

// steps returns the runs of a call.
func (f *fileReader) steps(call fact.Node, frame *resolve.Frame) []Step {
	key := callInFrame{call, frame}
	steps, ok := f.knownSteps[key]
	if !ok && f.Allows(runLimit, len(f.knownSteps), f.file.Root().At()) {
		f.knownSteps[key] = nil // A call that depends on itself finds no runs there.
		steps = f.findSteps(call, frame)
		f.knownSteps[key] = steps
	}
	return steps
}

// findSteps reads a call once for each round of a loop over a table, so that each path keeps its own method and
// handler, and once for each call of a wrapper that passes the path.
func (f *fileReader) findSteps(call fact.Node, frame *resolve.Frame) []Step {
	steps := f.directSteps(call, frame)
	if len(steps) == 0 && call.Kid(fact.Callee).Kind() != fact.Index {
		return nil
	}
	frames := f.Rounds(call, frame)
	if len(frames) == 0 && len(steps) > 0 {
		frames = f.callsPassing(steps[0].openParameter(), frame)
	}
	if len(frames) == 0 {
		return steps
	}
	steps = nil
	for _, next := range frames {
		steps = append(steps, f.steps(call, next)...)
	}
	return steps
}

// callsPassing returns a frame for each call that passes a parameter, but for a test's call of the application.
func (f *fileReader) callsPassing(param fact.Node, frame *resolve.Frame) []*resolve.Frame {
	if !param.OK() {
		return nil
	}
	frames := f.Outward(frame, param)
	if frame == nil {
		for _, call := range f.InterfaceCalls(param.Parent()) {
			frames = append(frames, f.Enter(param.Parent(), call, nil))
		}
	}
	return slices.DeleteFunc(frames, func(outer *resolve.Frame) bool {
		return outer.Outermost().File().Test && !param.File().Test
	})
}

func (f *fileReader) directSteps(call fact.Node, frame *resolve.Frame) []Step {
	var rows []*catalog.Row
	// router[method] has the origin of the router itself, and must not read as the call that makes one.
	if call.Kid(fact.Callee).Kind() != fact.Index {
		rows = f.Rows(call, frame)
	}
	if overloaded := f.family.overloadedRow(call); len(rows) == 0 && overloaded != nil {
		rows = []*catalog.Row{overloaded}
	}
	var steps []Step
	s := Step{fileReader: f, Call: call, Frame: frame}
	for _, row := range rows {
		framework := f.family.of(row.Library)
		if framework == nil || row.Route == nil || !fitsFunction(row.Route, call) {
			continue
		}
		place := mount.Place{Router: call, Frame: frame, Lexical: framework.Lexical, Part: row.Route.Part}
		if call.Role() == fact.Annotation {
			place.Router = call.Parent()
		}
		s.Row, s.on = row.Route, router{Place: place, framework: framework}
		steps = append(steps, s)
	}
	if len(steps) > 0 || !f.family.mayBeMethod(call) {
		return steps
	}
	if callee := f.In(frame, call.Kid(fact.Callee)); callee.Kind == resolve.Func && callee.Node.Kid(fact.Body).OK() {
		// The repository's own method is a wrapper, and is read from the inside.
		return nil
	}
	for _, s.on = range f.receivers(call, frame) {
		if s.Row = s.on.methods[f.methodName(call, frame)]; s.Row != nil && fits(s.Row, call) {
			steps = append(steps, s.forEachOptions()...)
		}
	}
	return steps
}

// forEachOptions returns a step for each object of options, where the call is given a list of them.
func (s Step) forEachOptions() []Step {
	if s.Row.Path == nil || len(s.Row.Path.Entry) == 0 || s.Row.Does != catalog.Serves {
		return []Step{s}
	}
	list := s.In(s.Frame, s.Call.Arg(s.Row.Path.Position))
	if list.Kind != resolve.List {
		return []Step{s}
	}
	var steps []Step
	for _, s.options = range s.Elements(list) {
		steps = append(steps, s)
	}
	return steps
}

// methodName returns the name of the method that a call calls, also in router[route.method](...).
func (f *fileReader) methodName(call fact.Node, frame *resolve.Frame) string {
	if callee := call.Kid(fact.Callee); callee.Kind() == fact.Index {
		name, _ := f.In(frame, callee.Kid(fact.Key)).Constant()
		return name
	}
	return call.CallName()
}

// openParameter returns a parameter that a step's path or method depends on, and that its frame leaves unknown.
func (s Step) openParameter() fact.Node {
	values := s.pathArguments()
	if from := s.Row.MethodFrom; from != nil && !from.Rest {
		values = append(values, s.Arguments(from)...)
	}
	for _, value := range values {
		for _, element := range append(s.Elements(value), value) {
			for _, leaf := range element.WithDefaults().Leaves() {
				if leaf.Param.OK() && leaf.Kind != resolve.Number && leaf.Kind != resolve.External {
					return leaf.Param
				}
			}
		}
	}
	return fact.Node{}
}

// Arguments returns the values that one of a row's Arguments picks from the step's call. The Argument may be nil.
func (s Step) Arguments(a *catalog.Argument) []*resolve.Value {
	switch {
	case a == nil:
		return nil
	case s.options == nil || len(a.Entry) == 0:
		return s.Operands(s.Call, *a, s.Frame)
	}
	var values []*resolve.Value
	for _, entry := range s.Entries(s.options) {
		if slices.Contains(a.Entry, entry.Key.Text) {
			values = append(values, entry.Value)
		}
	}
	return values
}

// Argument returns the first of Arguments, or nil.
func (s Step) Argument(a *catalog.Argument) *resolve.Value {
	if values := s.Arguments(a); len(values) > 0 {
		return values[0]
	}
	return nil
}

// pathArguments returns the arguments of a step that are paths.
func (s Step) pathArguments() []*resolve.Value {
	values := s.Arguments(s.Row.Path)
	if len(values) == 0 {
		return nil
	}
	isOnLeaf := s.on.leaf.File != nil && !s.on.subtree && s.Row.Does == catalog.Serves
	if (s.Row.Optional || isOnLeaf) && !s.looksLikePath(values[0]) || values[0].Kind == resolve.Func {
		return nil
	}
	second := s.Call.Arg(1)
	isSecondPath := second.Kind() == fact.Literal && strings.HasPrefix(second.Name(), "/")
	if s.Row.NameFirst && isSecondPath && !strings.HasPrefix(values[0].Text, "/") {
		return []*resolve.Value{s.Eval(second)}
	}
	return values
}

// pathWords end the names of variables that hold paths.
var pathWords = []string{"path", "prefix", "url", "base", "endpoint", "pattern"}

// looksLikePath tells a path from the handler or router that may stand in its place.
func (f *fileReader) looksLikePath(v *resolve.Value) bool {
	if v.IsText() || mount.IsRegexp(v) || v.Mark == resolve.Env || v.Mark == resolve.Config || v.Default != nil {
		return true
	}
	if v.Kind == resolve.List {
		return len(f.Strings(v)) > 0
	}
	spelled := v.Use
	if !spelled.OK() {
		spelled = v.Node
	}
	if v.Kind != resolve.Unknown && v.Kind != resolve.External || spelled.Kind() == fact.Call {
		return false
	}
	name := strings.ToLower(spelled.Name())
	return slices.ContainsFunc(pathWords, func(word string) bool { return strings.HasSuffix(name, word) })
}

// Paths returns the readings of a step's path; none, if it has no path.
func (s Step) Paths() []mount.Path {
	paths := mount.Paths(s.Evaluator, s.pathArguments()...)
	if len(paths) == 0 && s.Row.Default != "" {
		return []mount.Path{{Text: s.Row.Default}}
	}
	return paths
}

// Forms returns the forms of some paths, as the step's router reads them.
func (s Step) Forms(paths ...mount.Path) []string {
	if !s.on.Glued {
		return mount.Forms(paths, s.on.syntax(s.Row))
	}
	var forms []string
	for _, path := range paths {
		forms = append(forms, path.Glued(s.on.syntax(s.Row))...)
	}
	return forms
}

// Under returns the place at some paths below the step's router.
func (s Step) Under(paths ...mount.Path) mount.Place { return s.on.Under(s.Forms(paths...)...) }

// Chained returns the calls that are chained on to a call, in order.
func Chained(call fact.Node) []fact.Node {
	var calls []fact.Node
	for call.Role() == fact.Object && call.Parent().Role() == fact.Callee {
		call = call.Parent().Parent()
		calls = append(calls, call)
	}
	return calls
}
