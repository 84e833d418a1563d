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

func (t *tracer) read(call fact.Node) {
	for _, s := range t.steps(call, nil) {
		t.apply(s)
	}
}

// apply records what one step does.
func (t *tracer) apply(s step) {
	if s.row.Does == catalog.Serves && !t.isRegistration(s) {
		return
	}
	t.found.Calls = append(t.found.Calls, s.call)
	switch s.row.Does {
	case catalog.MakesRouter, catalog.Groups:
		inner := t.inner(s)
		t.attach(s, t.children(s), inner.Place, false)
		t.adopt(s, inner)
	case catalog.Mounts:
		t.mount(s)
	case catalog.Rebases:
		t.found.Bases = append(t.found.Bases, mount.Place{Router: s.on.Router, Own: s.forms(t.paths(s)...)})
	case catalog.Serves:
		t.serve(s)
	case catalog.ServesResource:
		t.resource(s)
	case catalog.ServesViewSet:
		t.viewSet(s)
	}
}

// isRegistration tells app.get("/users", list) from app.get("port"), and from a client's call on a guessed router.
func (t *tracer) isRegistration(s step) bool {
	paths := t.paths(s)
	if len(paths) == 0 {
		return s.row.Path == nil || s.row.Optional || s.on.leaf.File != nil || s.call.Role() == fact.Annotation ||
			s.call.Receiver().Kind() == fact.Call && s.call.Callback().OK()
	}
	var last fact.Node
	for argument := range s.call.Kids(fact.Arg) {
		last = argument
	}
	isAlone := last == s.call.Kid(fact.Arg) && len(s.row.Path.Entry) == 0
	switch isRooted := strings.HasPrefix(strings.TrimPrefix(paths[0].Text, pattern.Parameter), "/"); {
	case s.call.Role() == fact.Annotation || s.row.Annotation:
		return true
	case !s.on.guessed || len(s.row.Path.Entry) > 0:
		return !isAlone || isRooted || s.call.File().Language.Family() != fact.JavaScript
	case slices.Contains(s.on.Guess, "*"):
		return !paths[0].IsUnknown() || s.call.CallName() != "Map" && t.In(s.frame, s.call.Arg(0)).Kind != resolve.Func
	default:
		handler := t.In(s.frame, last)
		return !isAlone && (isRooted || handler.Kind == resolve.Func || s.on.Syntax != string(pattern.Colons)) &&
			(s.call.File().Language.Family() != fact.JavaScript || handler.Kind != resolve.Map && !handler.IsText())
	}
}

func (t *tracer) attach(s step, children []child, parent mount.Place, replaces bool) {
	for _, c := range children {
		edge := mount.Edge{Child: c.node, Frame: c.frame, Parent: parent, At: s.call.At(), Replaces: replaces}
		if s.row.Does != catalog.MakesRouter && (s.row.Keeps || c.whole) {
			edge.Parent.Path = nil
		}
		t.found.Edges = append(t.found.Edges, edge)
	}
}

// adopt puts a router under the one that a step names as its Parent: Api(blueprint), api.init_app(blueprint).
func (t *tracer) adopt(s step, r router) {
	if s.row.Parent == nil {
		return
	}
	argument := s.call.Arg(s.row.Parent.Position)
	for _, keyword := range s.row.Parent.Keyword {
		if named := s.call.Entry(keyword); named.OK() {
			argument = named
		}
	}
	for _, parent := range t.routers(argument, s.frame) {
		t.attach(s, []child{{node: r.Router, frame: r.Frame}}, parent.Place, false)
	}
}

func (t *tracer) mount(s step) {
	t.adopt(s, s.on)
	paths := t.paths(s)
	place, children := s.on.Under(s.forms(paths...)...), t.children(s)
	t.attach(s, children, place, s.row.Replaces && len(paths) > 0)
	if len(children) > 0 || t.autoload(s) || s.row.Parent != nil || len(paths) == 0 && s.row.Middleware {
		return
	}
	t.found.Open(place, s.call.At())
	t.found.Routes[len(t.found.Routes)-1].Doubtful = s.row.Middleware && !t.mayBeRouter(s) || len(paths) == 0
}

// mayBeRouter tells whether what a step mounts could be a router that was not followed, or a proxy.
func (t *tracer) mayBeRouter(s step) bool {
	operands := t.operands(s.call, s.row.Child, s.frame)
	if len(operands) < 2 {
		return false
	}
	last := operands[len(operands)-1]
	name := strings.ToLower(last.Use.Code() + last.Node.CallName())
	return strings.Contains(name, "proxy") || last.Kind == resolve.Unknown && (strings.Contains(name, "rout") || name == "require")
}

func (t *tracer) serve(s step) {
	paths := t.paths(s)
	if previous := s.call.Receiver(); len(paths) == 0 && s.on.leaf.File == nil && s.row.Path != nil && !s.row.Optional {
		// Hono's app.get("/a", show).post(store) repeats the path.
		for previous.Kind() == fact.Call && !t.looksLikePath(t.In(s.frame, previous.Arg(0))) {
			previous = previous.Receiver()
		}
		if previous.Kind() == fact.Call {
			paths = mount.Paths(t.Evaluator, t.In(s.frame, previous.Arg(0)))
		}
	}
	if children := t.children(s); len(children) > 0 {
		t.attach(s, children, s.on.Under(s.forms(paths...)...), false)
		// A handler of one exact path may hold a router for other ends, such as making links.
		if !s.row.Keeps || len(paths) == 0 || !isExact(paths[0]) {
			return
		}
	}
	if t.isLostInclude(s) {
		t.found.Open(s.on.Under(s.forms(paths...)...), s.call.At())
		return
	}
	if len(paths) == 0 {
		paths = t.typedPaths(s)
	}
	for _, path := range paths {
		t.register(s, path)
	}
}

func isExact(path mount.Path) bool {
	return !path.IsUnknown() && strings.TrimRight(path.Text, "/*}") == path.Text
}

// register records the route of one path.
func (t *tracer) register(s step, path mount.Path) {
	route := mount.Route{At: path.At(s.call, s.frame), Methods: t.methods(s)}
	if path.Value == nil && s.on.leaf.File != nil {
		route.At = s.on.leaf
	}
	if path.IsUnknown() && !strings.HasSuffix(path.Text, "/") {
		t.found.Lose(s.on.Place, route.At)
		return
	}
	if s.row.Keeps {
		route.Methods, path = cutMethod(route.Methods, path)
	}
	route.Place = s.on.Under(s.forms(path)...)
	if s.on.AnyCase {
		route.Traits = table.AnyCase
	}
	endsOpen := s.row.Subtree && strings.HasSuffix(path.Text, "/") && strings.Trim(path.Text, "/{}") != ""
	if endsOpen || s.on.subtree && path.Value == nil {
		route.Traits |= table.Subtree
	}
	t.found.Add(route)
}

// cutMethod reads net/http's "GET example.com/path".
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
func (t *tracer) methods(s step) []string {
	verbs := t.classVerbs(s)
	if len(verbs) == 0 {
		verbs = t.verbs(s.row, s.call, s.frame)
	}
	for _, call := range later(s.call) {
		if next := s.on.methods[call.CallName()]; len(verbs) == 0 && next != nil && next.Does == catalog.Groups && next.Path == nil {
			verbs = t.verbs(next, call, s.frame)
		}
	}
	if len(verbs) == 0 {
		return s.on.verbs
	}
	return verbs
}

func (t *tracer) verbs(row *catalog.Route, call fact.Node, frame *resolve.Frame) []string {
	name := mount.CalleeName(t.Evaluator, call)
	if name == "" {
		name = t.methodName(call, frame)
	}
	return mount.MethodsAmong(t.Evaluator, row, t.operands(call, row.MethodFrom, frame), name)
}

// classVerbs returns the HTTP methods that a step's class has functions for, unless the call lists its own.
func (t *tracer) classVerbs(s step) []string {
	if s.row.Class == nil || t.operand(s, s.row.MethodFrom) != nil {
		return nil
	}
	class := s.call.Parent()
	if given := t.operand(s, s.row.Class); given != nil && s.call.Role() != fact.Annotation {
		class = given.Root().Node
	}
	if class.Kind() != fact.Class {
		return nil
	}
	return t.verbsOfClass(class)
}

func (t *tracer) verbsOfClass(class fact.Node) []string {
	var verbs []string
	for _, name := range t.memberNames(class) {
		if verb := mount.Verb(name); verb != "" && !slices.Contains(verbs, verb) {
			verbs = append(verbs, verb)
		}
	}
	return verbs
}

// memberNames returns the names that a class and its ancestors in the repository define.
func (t *tracer) memberNames(class fact.Node) []string {
	var names []string
	ancestors, _ := t.Ancestors(class)
	for _, ancestor := range ancestors {
		for member := range ancestor.Kids(fact.Body) {
			names = append(names, member.Name())
		}
	}
	return names
}

// typedPaths returns the path of a registration that spells none: that of a Ktor resource in get<Article> { },
// or else an empty one.
func (t *tracer) typedPaths(s step) []mount.Path {
	text := ""
	class := t.Eval(s.call.Kid(fact.TypeArg)).Node
	for ; class.Kind() == fact.Class; class = class.Parent() {
		if own, ok := t.Eval(class.Annotated("Resource", "Location").Arg(0)).Constant(); ok {
			text = "/" + own + text
		}
	}
	return []mount.Path{{Text: text}}
}
