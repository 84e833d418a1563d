package calls

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// apply records what a step does.
func (s Step) apply() {
	if s.Row.Does == catalog.Serves && !s.isRegistration() {
		return
	}
	s.Found.Calls = append(s.Found.Calls, s.Call)
	if takeOver := s.on.extension.Apply; takeOver != nil && takeOver(s) {
		return
	}
	switch s.Row.Does {
	case catalog.MakesRouter, catalog.Groups:
		inner := s.result()
		s.Attach(s.Children(), inner.groupPlace())
		s.adopt(inner)
	case catalog.Mounts:
		s.mount()
	case catalog.Rebases:
		s.Found.Bases = append(s.Found.Bases, mount.Place{Router: s.on.Router, Own: s.Forms(s.Paths()...)})
	case catalog.Serves:
		s.serve()
	}
}

// isRegistration tells app.get("/users", list) from app.get("port"), and from a client's call on a guessed router.
func (s Step) isRegistration() bool {
	paths := s.Paths()
	switch {
	case s.Call.Role() == fact.Annotation:
		return true
	case len(paths) == 0:
		continuesChain := s.on.RepeatsPath && s.Call.Receiver().Kind() == fact.Call
		return s.Row.Path == nil || s.Row.Optional || s.on.leaf.File != nil || continuesChain
	case s.Row.Annotation || s.Row.Path == nil || len(s.Row.Path.Entry) > 0:
		return true
	}
	arguments := slices.Collect(s.Call.Kids(fact.Arg))
	last := arguments[len(arguments)-1]
	isAlone := len(arguments) == 1 && last.Kind() != fact.Spread
	switch {
	case !s.on.guessed:
		return !isAlone || !s.on.NeedsHandler
	case slices.Contains(s.on.Guess, "*"):
		return !paths[0].IsUnknown() || !s.Row.CommonName
	}
	handler := s.In(s.Frame, last)
	isRooted := strings.HasPrefix(strings.TrimPrefix(paths[0].Text, pattern.Parameter), "/")
	looksLikeRoute := isRooted || handler.Kind == resolve.Func || s.on.Syntax != string(pattern.Colons)
	takesOnlyFunctions := s.on.NeedsHandler && s.on.extension.Handler == nil
	isData := handler.Kind == resolve.Map || handler.IsText()
	return !isAlone && looksLikeRoute && (!takesOnlyFunctions || !isData)
}

// Attach mounts what a step was given at a place.
func (s Step) Attach(children []Child, parent mount.Place) {
	for _, child := range children {
		edge := mount.Edge{Child: child.node, Frame: child.frame, Parent: parent, At: s.Call.At()}
		if s.Row.Replaces {
			edge.ReplacesPrefix, edge.ReplacesScope = len(s.Paths()) > 0, len(s.scopes()) > 0
		}
		if s.Row.Does != catalog.MakesRouter && (s.Row.Keeps || child.whole) {
			edge.Parent.Path = nil
		}
		s.Found.Edges = append(s.Found.Edges, edge)
	}
}

// adopt puts a router under the one that a step names as its Parent: Api(blueprint), api.init_app(blueprint).
func (s Step) adopt(r router) {
	if argument := s.Argument(s.Row.Parent); argument != nil {
		for _, parent := range s.routers.TypesOf(argument) {
			s.Attach([]Child{{node: r.Router, frame: r.Frame}}, parent.Place)
		}
	}
}

func (s Step) mount() {
	s.adopt(s.on)
	paths, children := s.Paths(), s.Children()
	s.Attach(children, s.Under(paths...).Scoped(s.scopes()...))
	if len(children) > 0 || s.Row.Parent != nil || len(paths) == 0 && s.Row.Middleware {
		return
	}
	route := mount.Subtree(s.Under(paths...), s.Call.At())
	route.Doubtful = s.Row.Middleware && !s.mayMountRouter() || len(paths) == 0
	route.Names = s.namesOfUnreadMount()
	s.Found.Add(route)
}

// mayMountRouter tells whether what a step mounts could be a router that was not followed, or a proxy.
func (s Step) mayMountRouter() bool {
	arguments := s.Arguments(s.Row.Child)
	if len(arguments) < 2 {
		return false
	}
	last := arguments[len(arguments)-1]
	mentions := func(word string) bool {
		return last.Use.MentionsPart(word) || last.Node.Kid(fact.Callee).MentionsPart(word)
	}
	return mentions("proxy") || last.Kind == resolve.Unknown && (mentions("rout") || last.Node.Calls(fact.LoadsModule))
}

func (s Step) serve() {
	paths := s.Paths()
	if len(paths) == 0 && s.on.RepeatsPath {
		paths = s.pathOfChain()
	}
	if children := s.Children(); len(children) > 0 {
		s.Attach(children, s.Under(paths...))
		// A handler of one exact path may hold a router for other ends, such as making links.
		if !s.Row.Keeps || len(paths) == 0 || !isExact(paths[0]) {
			return
		}
	}
	if len(paths) == 0 {
		paths = []mount.Path{s.pathOfType()}
	}
	for _, path := range paths {
		s.register(path)
	}
}

// pathOfChain returns the path that an earlier call of a chain spells: app.get("/a", show).post(store).
func (s Step) pathOfChain() []mount.Path {
	for earlier := s.Call.Receiver(); earlier.Kind() == fact.Call; earlier = earlier.Receiver() {
		if first := s.In(s.Frame, earlier.Arg(0)); s.looksLikePath(first) {
			return mount.Paths(s.Evaluator, first)
		}
	}
	return nil
}

// pathOfType returns the path that the annotations of a call's type argument give it, as in get<Article> { }. Without
// those, the path is empty.
func (s Step) pathOfType() (path mount.Path) {
	for class := s.Eval(s.Call.Kid(fact.TypeArg)).Node; class.Kind() == fact.Class; class = class.Parent() {
		if own, ok := s.Eval(class.Annotated(s.on.PathAnnotations...).Arg(0)).Constant(); ok {
			path.Text = "/" + own + path.Text
		}
	}
	return path
}

func isExact(path mount.Path) bool {
	return !path.IsUnknown() && strings.TrimRight(path.Text, "/*}") == path.Text
}

// register records the route of one path.
func (s Step) register(path mount.Path) {
	route := path.Route(s.Call, s.Frame)
	route.Methods, route.Names = s.methods(), s.names()
	if path.Value == nil && s.on.leaf.File != nil {
		route.At = s.on.leaf
	}
	if path.IsUnknown() && !strings.HasSuffix(path.Text, "/") {
		s.Found.Lose(s.on.Place, route.At, route.Names...)
		return
	}
	if s.Row.Keeps {
		route.Methods, path = cutMethod(route.Methods, path)
	}
	if rewrite := s.on.extension.Pattern; rewrite != nil {
		path.Text = rewrite(s, path.Text)
	}
	route.Place = s.Under(path)
	if s.on.AnyCase {
		route.Traits = table.AnyCase
	}
	endsOpen := s.Row.Subtree && strings.HasSuffix(path.Text, "/") && strings.Trim(path.Text, "/{}") != ""
	if endsOpen || s.on.subtree && path.Value == nil {
		route.Traits |= table.Subtree
	}
	s.Found.Add(route.ByMethod(s.handler)...)
}

// cutMethod reads a path that starts with its method and its host: "GET example.com/path".
func cutMethod(methods []string, path mount.Path) ([]string, mount.Path) {
	if method, rest, found := strings.Cut(path.Text, " "); found && !strings.Contains(method, "/") {
		if path.Text = strings.TrimLeft(rest, " \t"); mount.Verb(method) != "" {
			methods = []string{method}
		}
	}
	if slash := strings.IndexByte(path.Text, '/'); slash > 0 && strings.Contains(path.Text[:slash], ".") {
		path.Text = path.Text[slash:]
	}
	return methods, path
}

// methods returns the HTTP methods of a step: its class's, its own, those chained on to it, or its router's.
func (s Step) methods() []string {
	verbs := s.classVerbs()
	if len(verbs) == 0 {
		verbs = s.verbs(s.Row, s.Call)
	}
	for _, call := range Chained(s.Call) {
		next := s.on.methods[call.CallName()]
		if len(verbs) == 0 && next != nil && next.Does == catalog.Groups && next.Path == nil {
			verbs = s.verbs(next, call)
		}
	}
	if len(verbs) == 0 {
		return s.on.verbs
	}
	return verbs
}

// verbs returns the HTTP methods that a row gives the step's call, or one that is chained on to it.
func (s Step) verbs(row *catalog.Route, call fact.Node) []string {
	name := mount.CalleeName(s.Evaluator, call)
	if name == "" {
		name = s.methodName(call, s.Frame)
	}
	s.Call = call
	return mount.MethodsAmong(s.Evaluator, row, s.Arguments(row.MethodFrom), name)
}

// classVerbs returns the HTTP methods that a step's class has functions for, unless the call lists its own.
func (s Step) classVerbs() []string {
	if s.Row.Class == nil || s.Argument(s.Row.MethodFrom) != nil {
		return nil
	}
	class := s.Call.Parent()
	if given := s.Argument(s.Row.Class); given != nil && s.Call.Role() != fact.Annotation {
		class = given.Root().Node
	}
	return mount.VerbsOfClass(s.Evaluator, class)
}
