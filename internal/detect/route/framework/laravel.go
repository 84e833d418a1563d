package framework

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/route/calls"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

var laravel = calls.Extension{
	Files: "php/laravel-routes.yaml", Apply: registerLaravelResource, Children: laravelFile,
	Handler: laravelHandler, Pattern: withWhereRules,
}

// mountLaravelAPI puts routes/api.php under /api, unless the application mounts it itself.
func mountLaravelAPI(file *fact.File, found *mount.Found) {
	if strings.HasSuffix("/"+strings.ToLower(file.Path), "/routes/api.php") {
		root, api := file.Root(), mount.Place{}.Under("/api")
		found.Edges = append(found.Edges, mount.Edge{Child: root, Parent: api, At: root.At(), Fallback: true})
	}
}

// laravelFile mounts the file that a group names.
func laravelFile(s *calls.Search, v *resolve.Value) bool {
	root := phpFileNamed(s.Evaluator, s.Tree, v, s.Call)
	if root.OK() {
		s.AddFile(root)
	}
	return root.OK()
}

// laravelHandler finds the method that a route's action names.
func laravelHandler(s calls.Step, v *resolve.Value) fact.Node {
	if v.Kind == resolve.Map {
		v = s.Member(v, "uses")
	}
	if v.Kind == resolve.Func {
		return v.Node
	}
	// In a group that has a controller, the action is a method's name.
	if method, ok := v.Constant(); ok && !strings.Contains(method, "@") {
		for _, controller := range laravelAttributes(s, "controller") {
			return callable{laravelCallable(s, controller).class, method, v.At}.function(s.Evaluator)
		}
	}
	return laravelCallable(s, v).function(s.Evaluator)
}

// laravelCallable reads an action. The namespaces of the groups around it tell classes of the same name apart.
func laravelCallable(s calls.Step, v *resolve.Value) callable {
	named := phpCallable(s.Evaluator, s.Tree, v, "@", s.Call)
	text, ok := v.Constant()
	class, _, _ := strings.Cut(text, "@")
	for _, namespace := range laravelAttributes(s, "namespace") {
		prefix, _ := namespace.Constant()
		class = strings.Trim(prefix, `\`) + `\` + class
		if inNamespace := phpClassNamed(s.Evaluator, s.Tree, class, s.Call); ok && inNamespace.OK() {
			named.class = inNamespace
		}
	}
	return named
}

// laravelChains returns the calls of a route's own chain, and then those of each group around it in its file.
func laravelChains(call fact.Node) []fact.Node {
	chains := calls.Chained(call)
	for n := call; n.OK(); n = n.Enclosing(fact.Func).Parent() {
		for link := n; link.Kind() == fact.Call && (n == call || n.CallName() == "group"); link = link.Receiver() {
			chains = append(chains, link)
		}
	}
	return chains
}

// laravelAttributes returns the values that a route and its groups give one attribute, innermost first.
func laravelAttributes(s calls.Step, name string) []*resolve.Value {
	var values []*resolve.Value
	for _, call := range laravelChains(s.Call) {
		if given := call.Arg(0).Entry(name); call.CallName() == "group" && given.OK() {
			values = append(values, s.In(s.Frame, given))
		} else if call.CallName() == name {
			values = append(values, s.In(s.Frame, call.Arg(0)))
		}
	}
	return values
}

// withWhereRules lets a parameter span segments if where() or Route::pattern gives it a rule that admits slashes.
func withWhereRules(s calls.Step, text string) string {
	if !strings.Contains(text, "{") {
		return text
	}
	apply := func(name, rule *resolve.Value) {
		regexp, _ := rule.Constant()
		text = pattern.Loosen(text, name.Text, regexp, false)
	}
	rules := laravelAttributes(s, "where")
	global := s.Configuration.InProject(s.Evaluator, s.Call, "pattern", "patterns")
	for _, call := range append(laravelChains(s.Call), global...) {
		switch call.CallName() {
		case "where", "pattern":
			apply(s.In(s.Frame, call.Arg(0)), s.In(s.Frame, call.Arg(1)))
		case "patterns":
			rules = append(rules, s.Eval(call.Arg(0)))
		}
	}
	for _, byName := range rules {
		for _, entry := range s.Entries(byName) {
			apply(entry.Key, entry.Value)
		}
	}
	return text
}

var laravelActions = []mount.ResourceAction{
	{Name: "index", Method: "GET"},
	{Name: "store", Method: "POST"},
	{Name: "create", Method: "GET", IsForm: true},
	{Name: "show", Method: "GET", OnMember: true},
	{Name: "edit", Method: "GET", OnMember: true, IsForm: true},
	{Name: "update", Method: "PUT", OnMember: true},
	{Name: "update", Method: "PATCH", OnMember: true},
	{Name: "destroy", Method: "DELETE", OnMember: true},
}

// laravelResource is a call of Route::resource or its kin.
type laravelResource struct {
	calls.Step
	isAPI, isSingleton bool
}

func registerLaravelResource(s calls.Step) bool {
	if s.Row.Does != catalog.ServesResource {
		return false
	}
	kind := strings.ToLower(s.Call.CallName())
	r := laravelResource{s, strings.HasPrefix(kind, "api"), strings.Contains(kind, "singleton")}
	first := s.In(s.Frame, s.Call.Arg(0))
	entries := []resolve.Entry{{Key: first, Value: s.In(s.Frame, s.Call.Arg(1))}}
	if first.Kind == resolve.Map {
		entries = s.Entries(first)
	}
	for _, entry := range entries {
		for _, name := range mount.Paths(s.Evaluator, entry.Key) {
			r.register(name, laravelCallable(s, entry.Value).class)
		}
	}
	return true
}

func (r laravelResource) register(name mount.Path, controller fact.Node) {
	at, cut := name.At(r.Call, r.Frame), strings.LastIndexByte(name.Text, '/')+1
	// "photos.comments" is /photos/{photo}/comments.
	folder, nested := name.Text[:cut], name.Text[cut:]
	name.Text = folder + strings.ReplaceAll(nested, ".", "/{id}/")
	collection, memberName := r.Under(name), nested
	if r.has("shallow") {
		memberName = nested[strings.LastIndexByte(nested, '.')+1:]
		name.Text = folder + memberName
	}
	member := r.Under(name)
	if !r.isSingleton {
		member = member.Under("/" + pattern.Parameter)
	}
	for _, action := range laravelActions {
		if !r.keeps(action) {
			continue
		}
		route, base := action.Route(collection, member, action.Name, at), nested
		if action.OnMember {
			base = memberName
		}
		route.Func = callable{class: controller, method: action.Name}.function(r.Evaluator)
		route.Names = []mount.Name{mount.ImpliedName(r.NamePrefix()+r.nameOf(base, action.Name), at)}
		r.Found.Add(route)
	}
}

// nameOf returns the name of one action's route: "photos.show", unless an option gives another.
func (r laravelResource) nameOf(base, action string) string {
	name := base + "." + action
	for _, names := range r.options("names") {
		if text, ok := names.Constant(); ok {
			name = text + "." + action
		} else if text, ok := r.Member(names, action).Constant(); ok {
			return text
		}
	}
	for _, call := range calls.Chained(r.Call) {
		if call.CallName() == "name" && call.Arg(0).Name() == action {
			return r.In(r.Frame, call.Arg(1)).Spellings()[0].String()
		}
	}
	for _, prefix := range r.options("as") {
		name = prefix.Text + "." + name
	}
	return name
}

// options returns what an option is given, in the array of options or by a chained call.
func (r laravelResource) options(name string) []*resolve.Value {
	var values []*resolve.Value
	for argument := range r.Call.Args() {
		if given := argument.Entry(name); given.OK() && argument != r.Call.Arg(0) {
			values = append(values, r.In(r.Frame, given))
		}
	}
	for _, call := range calls.Chained(r.Call) {
		for argument := range call.Args() {
			if call.CallName() == name {
				values = append(values, r.In(r.Frame, argument))
			}
		}
	}
	return values
}

func (r laravelResource) has(option string) bool {
	isOption := func(call fact.Node) bool { return call.CallName() == option }
	return len(r.options(option)) > 0 || slices.ContainsFunc(calls.Chained(r.Call), isOption)
}

// keeps tells whether the resource has one of the conventional actions.
func (r laravelResource) keeps(action mount.ResourceAction) bool {
	if r.isAPI && action.IsForm {
		return false
	}
	if r.isSingleton && (!action.OnMember || action.Name == "destroy") {
		isAskedFor := r.has("creatable") || action.Name == "destroy" && r.has("destroyable")
		if action.Name == "index" || !isAskedFor {
			return false
		}
	}
	listed := func(option string) (names []string) {
		for _, v := range r.options(option) {
			names = append(names, r.Strings(v)...)
		}
		return names
	}
	only := listed("only")
	return (len(only) == 0 || slices.Contains(only, action.Name)) && !slices.Contains(listed("except"), action.Name)
}
