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

// router is the type of a value that routes can be registered on.
type router struct {
	mount.Place
	*framework
	// verbs holds the methods that the router is limited to.
	verbs []string
	// leaf is where the path is spelled, for a router that stands for one path; with subtree, for all below it too.
	leaf    fact.Place
	subtree bool
	// name was given before the registration that it is for.
	name mount.Name
	// guessed is set where only a name says that this is a router.
	guessed bool
	// isFacade is set on a router that has no place of its own, and takes that of each call on it.
	isFacade bool
	// inTest is set where a test made the router or gave it a prefix.
	inTest bool
}

func sameRouter(a, b router) (router, bool) {
	samePlace := a.Router == b.Router && a.Frame == b.Frame && slices.Equal(a.Path, b.Path) &&
		slices.Equal(a.Own, b.Own) && slices.Equal(a.Scope, b.Scope) && slices.Equal(a.OwnScope, b.OwnScope)
	return a, samePlace && a.framework == b.framework && a.leaf == b.leaf && slices.Equal(a.verbs, b.verbs)
}

// fileReader reads one file.
type fileReader struct {
	*resolve.Evaluator
	Shared
	// Found receives the routes.
	Found *mount.Found

	file       *fact.File
	family     *family
	routers    *resolve.Inference[router]
	knownSteps map[callInFrame][]Step
	// wrapping remembers whether a router that only wraps another has one to wrap.
	wrapping map[callInFrame]bool
}

type callInFrame struct {
	call  fact.Node
	frame *resolve.Frame
}

func newFileReader(e *resolve.Evaluator, file *fact.File, shared Shared, all *family, found *mount.Found) *fileReader {
	f := &fileReader{
		Evaluator: e, Shared: shared, Found: found, file: file, family: all,
		knownSteps: map[callInFrame][]Step{}, wrapping: map[callInFrame]bool{},
	}
	f.routers = resolve.Infer(e, resolve.Hooks[router]{
		Expression: f.typeExpression, Field: viewOf, Passed: f.unlessFromTest, Merge: sameRouter,
	})
	return f
}

// typeExpression says which expressions make a router. The evaluator knows where it goes from there.
func (f *fileReader) typeExpression(x resolve.Expression[router]) []router {
	v := f.In(x.Frame, x.Node)
	if !mayBeRouter(v) {
		return nil
	}
	var found []router
	switch x.Kind() {
	case fact.Call:
		if isLibraryResult(v, x.Node) {
			found = f.result(x.Node, x.Frame)
		}
	case fact.Index:
		// A method may return the router among other things: (router, api) = builder.split().
		if call := f.In(x.Frame, x.Kid(fact.Object)).Node; call.Kind() == fact.Call {
			for _, r := range f.routers.TypesAt(x.Frame, x.Kid(fact.Object)) {
				found = append(found, viewOf(r, call.CallName(), call)...)
			}
		}
	case fact.Param:
		if v.Param == x.Node {
			return f.typeParameter(x, v)
		}
	}
	if len(found) == 0 {
		found = x.Follow()
	}
	if variable := variableOf(x.Node, v); len(found) == 0 && variable.OK() && !v.Made.OK() {
		found = f.typesOfAll(f.Assigned(variable))
	}
	if len(found) == 0 {
		found = f.byDeclaredType(v, x.Node, x.Frame)
	}
	return found
}

// mayBeRouter rules out the values that the evaluator knows to be something else, such as text or a function.
func mayBeRouter(v *resolve.Value) bool {
	for option := range v.Options() {
		switch option.Kind {
		case resolve.Unknown, resolve.External, resolve.Instance, resolve.Null:
			return true
		}
	}
	return false
}

// isLibraryResult tells whether the evaluator knows no more of a call's value than that the call gave it.
func isLibraryResult(v *resolve.Value, call fact.Node) bool {
	for option := range v.Options() {
		if option.Node == call {
			return true
		}
	}
	return false
}

// variableOf returns the global or field that an expression defines or names, or the zero Node.
func variableOf(n fact.Node, v *resolve.Value) fact.Node {
	if n.Kind() != fact.Var {
		n = v.Definition
	}
	if n.Kind() != fact.Var || !resolve.IsGlobal(n) {
		return fact.Node{}
	}
	return n
}

func (f *fileReader) typesOfAll(values []*resolve.Value) []router {
	var found []router
	for _, v := range values {
		for _, r := range f.routers.TypesOf(v) {
			found = append(found, f.unlessFromTest(r)...)
		}
	}
	return found
}

// viewOf gives the type of a member through which a router shows itself, or the router that it holds.
func viewOf(r router, name string, _ fact.Node) []router {
	if slices.Contains(r.Views, name) {
		return []router{r}
	}
	return nil
}

// unlessFromTest drops a router that only a test passes to the application's code.
func (f *fileReader) unlessFromTest(r router) []router {
	if r.inTest && !f.file.Test {
		return nil
	}
	return []router{r}
}

// typeParameter gives the routers of a parameter that no frame binds: that of a block, and those of its callers.
func (f *fileReader) typeParameter(x resolve.Expression[router], v *resolve.Value) []router {
	declared := f.byDeclaredType(v, x.Node, x.Frame)
	// A parameter of a library's type is a router only if that type is.
	if v.Kind == resolve.External && len(declared) == 0 {
		return nil
	}
	var found []router
	if function := x.Parent(); function.Kid(fact.Parameter) == x.Node {
		found = f.ofBlock(function, x.Frame)
	}
	found = slices.Concat(found, x.Follow(), f.typesOfAll(f.PassedThroughInterfaces(x.Node)))
	if len(found) == 0 {
		return declared
	}
	return found
}

// ofBlock returns the router of a function that a framework is given to run as a block of routes.
func (f *fileReader) ofBlock(function fact.Node, frame *resolve.Frame) []router {
	for _, use := range f.usesOf(function) {
		if use.Role() != fact.Arg || !f.family.takesBlock(use.Parent()) {
			continue
		}
		for _, s := range f.steps(use.Parent(), nil) {
			if s.Row.Blocks || s.Row.Does == catalog.Groups {
				place := mount.Place{Router: function, Frame: frame}
				return []router{{Place: place, framework: s.on.framework, inTest: function.File().Test}}
			}
		}
	}
	return nil
}

// usesOf returns a function and the expressions that the code graph says refer to it.
func (f *fileReader) usesOf(function fact.Node) []fact.Node {
	uses := append([]fact.Node{function}, f.ReferencesTo(function)...)
	if variable := function.Parent(); variable.Kind() == fact.Var {
		uses = append(uses, f.ReferencesTo(variable)...)
		if variable.Has(fact.Synthetic) {
			// The function is all that its module exports: register(require("./plugin")).
			uses = append(uses, f.ReferencesTo(function.File().Root())...)
		}
	}
	return uses
}

// result returns the routers that a library's call gives. Any method but the Exits gives its receiver back.
func (f *fileReader) result(call fact.Node, frame *resolve.Frame) []router {
	var found []router
	steps := f.steps(call, frame)
	for _, s := range steps {
		r := s.result()
		r.inTest = r.inTest || call.File().Test
		found = append(found, r)
	}
	if len(steps) > 0 {
		return found
	}
	for _, r := range f.receiversOfType(call, frame) {
		if !slices.Contains(r.Exits, call.CallName()) {
			found = append(found, r)
		}
	}
	return found
}

// result returns the router that a step gives: the one that it makes, the group that it opens, or its receiver.
func (s Step) result() router {
	r := s.on
	switch s.Row.Does {
	case catalog.MakesRouter:
		r.Own, r.OwnScope = s.Forms(s.Paths()...), s.scopes()
	case catalog.NestsRouter:
		for _, parent := range s.routers.TypesAt(s.Frame, s.Call.Arg(s.Row.Parent.Position)) {
			r.Path = parent.Path
		}
		r.Place = r.Under(s.Forms(s.Paths()...)...).Under("/" + pattern.Parameter)
	case catalog.Groups:
		r.Place = r.Under(s.Forms(s.Paths()...)...).Scoped(s.scopes()...)
	case catalog.NamesRoute:
		return s.named()
	default:
		return r
	}
	if paths := s.Paths(); len(paths) > 0 {
		r.leaf, r.subtree = fact.Place{}, s.Row.Subtree
		if s.Row.Leaf {
			r.leaf = paths[0].At(s.Call, s.Frame)
		}
	}
	if verbs := s.verbs(s.Row, s.Call); len(verbs) > 0 {
		r.verbs = verbs
	}
	return r
}

// byDeclaredType returns the routers that a value is by its type or its base class alone.
func (f *fileReader) byDeclaredType(value *resolve.Value, n fact.Node, frame *resolve.Frame) []router {
	var found []router
	for v := range value.Options() {
		framework, row := f.frameworkOf(v)
		if framework == nil {
			continue
		}
		r := router{Place: unknownPlace(v, n, frame), framework: framework, inTest: n.File().Test}
		if framework.Lexical {
			r.Place, r.isFacade = mount.Place{Router: n, Frame: frame, Lexical: true}, true
		}
		if row != nil && v.Made.OK() {
			// The repository's own subclass is made like the library's class.
			r.Part = row.Part
			r = Step{fileReader: f, Call: v.Made, Frame: v.Frame, Row: row, on: r}.result()
		}
		found = append(found, r)
	}
	return found
}

// frameworkOf returns the framework whose router a value's type is or extends, and the row that makes one, or nils.
func (f *fileReader) frameworkOf(v *resolve.Value) (*framework, *catalog.Route) {
	var origins []*resolve.Value
	switch v.Kind {
	case resolve.External:
		origins = []*resolve.Value{v}
	case resolve.Instance:
		_, origins = f.Ancestors(v.Node)
	}
	for _, origin := range origins {
		for _, framework := range f.family.frameworks {
			if row, ok := framework.isRouterType(origin); ok {
				return framework, row
			}
		}
	}
	return nil, nil
}

// unknownPlace returns the place of a router whose making was not found, such that it can still be mounted.
func unknownPlace(v *resolve.Value, n fact.Node, frame *resolve.Frame) mount.Place {
	place := mount.Place{Router: v.Definition, Frame: frame, Part: true}
	switch {
	case v.Made.OK():
		place.Router, place.Frame = v.Made, v.Frame
	case v.Param.OK() && (v.Definition.Kind() != fact.Var || n.Kind() == fact.Name):
		place.Router = v.Param.Parent()
	case n.Kind() == fact.Var:
		place.Router = n
	case !v.Definition.OK():
		place.Router = v.Node
	}
	return place
}

// receivers returns the routers that a method is called on.
func (f *fileReader) receivers(call fact.Node, frame *resolve.Frame) []router {
	if found := f.receiversOfType(call, frame); len(found) > 0 {
		return found
	}
	block := call.Enclosing(fact.Func)
	if call.Receiver().Kind() == fact.Self && block.Role() == fact.Arg && !block.Kid(fact.Parameter).OK() {
		if found := f.ofBlock(block, frame); len(found) > 0 && found[0].BindsSelf {
			return found
		}
	}
	return f.guess(call, frame)
}

func (f *fileReader) receiversOfType(call fact.Node, frame *resolve.Frame) []router {
	found := slices.Clone(f.routers.TypesAt(frame, call.Receiver()))
	for i, r := range found {
		if r.isFacade {
			found[i].Router, found[i].Frame, found[i].isFacade = call.Receiver(), frame, false
		}
	}
	return found
}

// guess takes a receiver that nothing is known of for a router, if its name says so and the framework is in use.
func (f *fileReader) guess(call fact.Node, frame *resolve.Frame) []router {
	receiver := call.Receiver()
	v, name := f.In(frame, receiver), strings.ToLower(strings.TrimLeft(receiver.Name(), "$_#"))
	isUnknown := v.Kind == resolve.Unknown && v.Mark == resolve.Unmarked || v.Kind == resolve.Null || v.Ambient
	var best *framework
	for _, framework := range f.family.frameworks {
		if framework.methods[f.methodName(call, frame)] == nil {
			continue
		}
		packages := framework.library.Packages
		isInstalled := slices.ContainsFunc(packages, f.Projects.Of(call.File().Path).Uses)
		if slices.Contains(framework.Guess, "*") && (len(packages) == 0 || isInstalled) {
			return []router{{framework: framework, guessed: true}}
		}
		if !isUnknown || !slices.Contains(framework.Guess, name) {
			continue
		}
		if isInstalled {
			best = framework
			break
		}
		if framework.used && best == nil {
			best = framework
		}
	}
	if best == nil {
		return nil
	}
	return []router{{Place: unknownPlace(v, receiver, frame), framework: best, guessed: true}}
}
