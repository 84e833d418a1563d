package ruby

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/detect/symbol"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/casing"
)

// canonical are the actions that add nothing to the path or the name of a member or a collection.
var canonical = []string{"index", "create", "new", "show", "update", "destroy"}

// plainPath is a path that can serve as an action and as a name.
var plainPath = regexp.MustCompile(`^[\w/-]+$`)

func (l line) add(route mount.Route) {
	l.steps++
	route.Traits = table.Suffix
	l.found.Add(route)
}

// nameOnly returns a route that serves nothing, and only declares a name or a pattern of names.
func (l line) nameOnly(name string) mount.Route {
	route := mount.Subtree(mount.Place{}, l.call.At())
	route.Names = []mount.Name{mount.ImpliedName(name, l.call.At())}
	return route
}

// impliedName returns a name that a line does not spell, unless an earlier route has taken it.
func (l line) impliedName(name string, at fact.Place) []mount.Name {
	if name == "" || l.named[name] {
		return nil
	}
	l.named[name] = true
	return []mount.Name{mount.ImpliedName(name, at)}
}

// names returns the name of a line's route: by its option, or else by its action.
func (l line) names(action string, at fact.Place) []mount.Name {
	if as := l.option("as"); as != nil {
		if textOf(as) == "" && as.Kind != resolve.Literal {
			return nil
		}
		names := mount.NamesIn(as)
		for i := range names {
			names[i].Text = l.nameFor(names[i].Text)
			l.named[names[i].Text] = true
		}
		return names
	}
	switch {
	case l.isOnResource() && slices.Contains(canonical, action):
		action = ""
	case !plainPath.MatchString(strings.ReplaceAll(action, pattern.Parameter, "x")):
		// A path with a parameter gives no name of its own.
		if action = ""; l.resource != nil {
			return nil
		}
	}
	return l.impliedName(l.nameFor(strings.Trim(action, "/")), at)
}

func (l line) root() {
	route := mount.Route{Methods: []string{"GET"}, At: l.call.At()}
	route.Func = l.target(cmp.Or(l.option("to"), l.In(l.frame, l.call.Arg(0))), "")
	if l.level == inResource {
		l.scope = l.on(onCollection)
		l.namePrefix, l.level = joinName(l.namePrefix, l.resource.collectionName), ""
	}
	route.Place, route.Names = l.place, l.names("root", route.At)
	l.add(route)
}

// match adds the routes of get, post and their kin.
func (l line) match() {
	switch on := l.option("on"); {
	case on != nil:
		l.scope = l.on(level(on.Text))
	case l.level == inResource && l.resource.singular:
		l.scope = l.on(onMember)
	default:
		l.scope = l.on(nested)
	}
	methods := mount.VerbsIn(l.call.CallName())
	if via := l.option("via"); via != nil && len(methods) == 0 {
		methods = mount.VerbsIn(strings.Join(l.Strings(via), " "))
	}
	values, to := l.pathsAndTarget()
	for _, value := range values {
		for _, spelled := range l.paths(value) {
			l.addMatch(spelled, value, to, methods)
		}
	}
}

func (l line) addMatch(spelled mount.Path, value, to *resolve.Value, methods []string) {
	action, isAction := spelled.Text, value.Node.Has(fact.Symbol)
	if first := l.call.Arg(0); l.option("path") != nil && first.Kind() == fact.Literal {
		action, isAction = first.Name(), false
	}
	route := spelled.Route(l.call, l.frame)
	route.Place, route.Methods, route.Names = l.place, methods, l.names(action, route.At)
	if spelled.IsUnknown() {
		l.found.Lose(l.place, route.At, route.Names...)
		return
	}
	if !isAction || !l.isOnResource() || !slices.Contains(canonical, action) {
		route.Place = l.place.Under(spelled.Forms(pattern.Parentheses)...)
	}
	route.Func = l.target(to, action)
	l.add(route)
}

// pathsAndTarget returns the paths of a line, and the "controller#action" that serves them, or nil. The paths are its
// option, its arguments, or the key of "/path" => "controller#action".
func (l line) pathsAndTarget() (paths []*resolve.Value, to *resolve.Value) {
	to = l.option("to")
	for argument := range l.call.Kids(fact.Arg) {
		switch key := argument.Kid(fact.Key); argument.Kind() {
		case fact.Pair:
			if !key.Has(fact.Symbol) && len(paths) == 0 {
				paths, to = append(paths, l.In(l.frame, key)), l.In(l.frame, argument)
			}
		case fact.Func, fact.Map, fact.Spread:
		default:
			paths = append(paths, l.In(l.frame, argument))
		}
	}
	if given := l.option("path"); given != nil {
		paths = []*resolve.Value{given}
	}
	return paths, to
}

// target returns what serves a line. to may be nil; The line's path names the action if nothing else does.
func (l line) target(to *resolve.Value, path string) fact.Node {
	if to != nil && !to.IsText() && to.Node.OK() {
		// A Rack application, or a redirect.
		if to.Kind == resolve.Func || to.Kind == resolve.Class || to.Kind == resolve.Instance {
			return mount.MethodFor(l.Evaluator, to.Node, "call")
		}
		return fact.Node{}
	}
	controller, action := cmp.Or(textOf(l.option("controller")), l.controller), textOf(l.option("action"))
	path = strings.ReplaceAll(strings.Trim(path, "/"), "-", "_")
	switch cut := strings.LastIndexByte(path, '/'); {
	case to != nil && strings.Contains(textOf(to), "#"):
		var named string
		named, action, _ = strings.Cut(textOf(to), "#")
		controller = cmp.Or(named, controller)
	case to != nil && to.IsText():
		action = textOf(to)
	case action == "" && cut > 0:
		controller, action = path[:cut], path[cut+1:]
	}
	action = cmp.Or(action, path)
	if controller != "" && actionName.MatchString(action) {
		at, certainty := l.call.At(), symbol.Implied
		if spelled := cmp.Or(to, l.option("action")); spelled != nil {
			at, certainty = spelled.Place(), symbol.Required
		}
		l.mention(controller, "."+action, at, certainty)
	}
	return l.action(controller, action)
}

var actionName = regexp.MustCompile(`^[a-z_]\w*$`)

// mention records that a line needs a controller, or one of its actions.
func (l line) mention(controller, action string, at fact.Place, certainty symbol.Certainty) {
	if !strings.HasPrefix(controller, "/") {
		controller = path.Join(l.module, controller)
	}
	if plainPath.MatchString(controller) && !at.File.Test {
		name := symbol.Camelize(controller) + "Controller" + action
		l.Note(symbol.Mention{Name: name, At: at, Search: symbol.Action, Certainty: certainty})
	}
}

// action returns a controller's method. It returns the class if the action only has a template.
func (l line) action(controller, action string) fact.Node {
	if !strings.HasPrefix(controller, "/") {
		controller = path.Join(l.module, controller)
	}
	file := mount.Nearest(l.call, l.tree.EndingWith(l.Evaluator, path.Join("controllers", controller+"_controller.rb")))
	for class := range file.Below(fact.Class) {
		if strings.HasSuffix(class.Name(), "Controller") && !class.Has(fact.Namespace) {
			return cmp.Or(mount.MemberNamed(l.Evaluator, class, action), class)
		}
	}
	return fact.Node{}
}

// mount puts an engine or a Rack application at a path.
func (l line) mount() {
	application, at := l.call.Arg(0), l.option("at")
	if pair := l.call.Kid(fact.Arg); pair.Kind() == fact.Pair {
		application, at = pair.Kid(fact.Key), l.In(l.frame, pair.Kid(fact.Value))
	}
	route, class := mount.Subtree(l.place.Under(l.forms(at)...), l.call.At()), l.Eval(application)
	if class.Kind == resolve.Class || class.Kind == resolve.Instance {
		l.found.Mount(class.Node, route.Place, route.At)
	}
	// Sidekiq::Web is named sidekiq_web, and an engine may have chosen a name of its own.
	name := strings.Join(casing.LowerWords(application.Dotted()), "_")
	route.Doubtful, route.Names = class.Kind == resolve.Class, l.names(name, route.At)
	if short, isEngine := strings.CutSuffix(name, "_engine"); isEngine && l.option("as") == nil {
		route.Names = append(route.Names, l.impliedName(l.nameFor(short), route.At)...)
	}
	l.found.Add(route)
}
