package framework

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// A front end's own router (React Router, Vue Router, Angular and their kin) spells a route as an element or an
// object with a path and something to show.

// viewKeys are the keys that make an object with a path a route.
var viewKeys = []string{
	"component", "components", "Component", "element", "render", "lazy", "loader", "loadComponent", "loadChildren",
	"redirect", "redirectTo",
}

// readBrowserRoutes adds the routes of one file.
func readBrowserRoutes(e *resolve.Evaluator, file *fact.File, found *mount.Found) {
	if file.Language.Family() != fact.JavaScript || !file.Root().Mentions("path") {
		return
	}
	for id := range file.Len() {
		if n := file.Node(id); isBrowserRoute(e, n) {
			addBrowserRoute(e, n, found)
		}
	}
}

func isBrowserRoute(e *resolve.Evaluator, n fact.Node) bool {
	if n.Has(fact.Markup) {
		// A component that wraps Route passes on a path that its own elements spell.
		return strings.HasSuffix(n.CallName(), "Route") && !e.Eval(n.Entry("path")).Param.OK()
	}
	if n.Kind() != fact.Map || !n.Entry("path").OK() {
		// A layout has children, and no path of its own.
		return n.Kind() == fact.Map && n.Entry("children").OK() && showsView(n)
	}
	// A guard or a layout may answer for a route of Vue Router that shows nothing itself.
	isListed := n.Entry("beforeEnter").OK() || n.Role() == fact.Item && labelOf(n.Parent()) == "routes"
	if isListed && n.Entry("name").OK() && n.File().Root().Mentions("vue-router") {
		return true
	}
	childShowsView := func(child *resolve.Value) bool { return showsView(child.Node) }
	return showsView(n) || slices.ContainsFunc(e.Elements(e.Eval(n.Entry("children"))), childShowsView)
}

// showsView tells whether an object holds something that a router shows. An entry of a build tool has only texts.
func showsView(n fact.Node) bool {
	return slices.ContainsFunc(viewKeys, func(key string) bool {
		view := n.Entry(key)
		return view.OK() && (view.Kind() != fact.Literal || strings.HasPrefix(key, "redirect") || key == "loadChildren")
	})
}

func addBrowserRoute(e *resolve.Evaluator, n fact.Node, found *mount.Found) {
	paths := []mount.Path{{}}
	if spelled := n.Entry("path"); spelled.OK() {
		paths = mount.Paths(e, e.Eval(spelled))
	}
	var names []mount.Name
	if name := n.Entry("name"); name.OK() && n.Kind() == fact.Map && usesVueRouter(e, n.File()) {
		names = mount.NamesIn(e.Eval(name))
	}
	for _, path := range paths {
		place := mount.Place{Router: n, Lexical: true}
		if strings.HasPrefix(path.Text, "/") {
			place = mount.Place{}
		}
		if path.IsUnknown() {
			found.Lose(place, path.At(n, nil), names...)
			continue
		}
		route := path.Route(n, nil)
		route.Methods, route.Traits = []string{"GET"}, table.Page|table.AnyCase
		route.Names, route.Func = names, shownComponent(e, n)
		for _, form := range path.Forms(pattern.Colons) {
			stem, _, isOpen := strings.Cut(form, pattern.Rest)
			route.Place = place.Under(stem)
			for _, child := range childRoutes(e, n) {
				found.Mount(child, route.Place, n.At())
			}
			if isOpen {
				subtree := mount.Subtree(route.Place, route.At)
				subtree.Names = names
				found.Add(subtree)
			} else if path.Value != nil {
				found.Add(route)
			}
		}
	}
}

// childRoutes returns what holds the routes below a route: its own children, the components that it shows, and the
// files that it loads.
func childRoutes(e *resolve.Evaluator, route fact.Node) []fact.Node {
	var nodes []fact.Node
	for _, child := range e.Elements(e.Eval(route.Entry("children"))) {
		nodes = append(nodes, child.Node)
	}
	for element := range route.Below(fact.Call) {
		switch {
		case element.Has(fact.Markup) && enclosingRoute(element) == route:
			nodes = append(nodes, element)
		case element.CallName() == "import" && route.Entry("loadChildren").Contains(element):
			nodes = append(nodes, lazyModules(e, element)...)
		}
	}
	return nodes
}

// enclosingRoute returns the nearest route, element or object, around an element.
func enclosingRoute(n fact.Node) fact.Node {
	for n = n.Parent(); n.OK(); n = n.Parent() {
		isElement := n.Has(fact.Markup) && strings.HasSuffix(n.CallName(), "Route")
		if isElement || n.Kind() == fact.Map && (n.Entry("path").OK() || n.Entry("children").OK()) {
			break
		}
	}
	return n
}

// lazyModules returns the file that Angular loads for a route's children, and the routing modules that it imports.
func lazyModules(e *resolve.Evaluator, call fact.Node) []fact.Node {
	var roots []fact.Node
	for _, file := range e.FilesOf(e.Import(call.Arg(0).Name(), call)) {
		roots = append(roots, file.Root())
		for _, reference := range e.ReferencesIn(file) {
			if reference.To.Kind() == fact.Root && strings.Contains(reference.From.Kid(fact.Source).Name(), "rout") {
				roots = append(roots, reference.To)
			}
		}
	}
	return roots
}

// shownComponent returns the function or class that a route shows, or the Root of its file.
func shownComponent(e *resolve.Evaluator, route fact.Node) fact.Node {
	for _, key := range viewKeys {
		view := route.Entry(key)
		if view.Has(fact.Markup) {
			view = view.Kid(fact.Callee)
		}
		component := e.Eval(view)
		// A component may be loaded on demand: lazy(() => import("./Page")).
		for _, loader := range []fact.Node{view, component.Node} {
			for call := range loader.Below(fact.Call) {
				if call.Calls(fact.LoadsModule) && (loader == view || component.Kind == resolve.External) {
					component = e.Import(call.Arg(0).Name(), call)
				}
			}
		}
		if files := e.FilesOf(component); len(files) > 0 {
			return files[0].Root()
		}
		switch {
		case component.Kind == resolve.Func || component.Kind == resolve.Class:
			return component.Node
		case component.Definition.OK() && component.Definition.File() != route.File():
			return component.Definition.File().Root()
		}
	}
	return fact.Node{}
}
