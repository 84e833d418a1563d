// Package browser reads the paths of a front end's own router: React Router, Vue Router, Angular and their kin.
// They all spell a route as an element or an object with a path and something to show.
package browser

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// views are the keys that make an object with a path a route.
var views = []string{
	"component", "components", "Component", "element", "render", "lazy", "loader", "loadComponent", "loadChildren",
	"redirect", "redirectTo",
}

// Read adds the routes of one file.
func Read(e *resolve.Evaluator, file *fact.File, found *mount.Found) {
	if file.Language.Family() != fact.JavaScript || !strings.Contains(file.Source, "path") {
		return
	}
	for id := range file.Len() {
		if n := file.Node(id); isRoute(e, n) {
			read(e, n, found)
		}
	}
}

func isRoute(e *resolve.Evaluator, n fact.Node) bool {
	if n.Has(fact.Markup) {
		// A component that wraps Route passes on a path that its own elements spell.
		return strings.HasSuffix(n.CallName(), "Route") && !e.Eval(n.Entry("path")).Param.OK()
	}
	if n.Kind() != fact.Map || !n.Entry("path").OK() {
		// A layout has children, and no path of its own.
		return n.Kind() == fact.Map && n.Entry("children").OK() && shows(n)
	}
	return shows(n) || slices.ContainsFunc(e.Elements(e.Eval(n.Entry("children"))), func(v *resolve.Value) bool { return shows(v.Node) })
}

// shows tells whether an object holds something that a router shows. A file's entry in a build tool has only texts.
func shows(n fact.Node) bool {
	return slices.ContainsFunc(views, func(key string) bool {
		view := n.Entry(key)
		return view.OK() && (view.Kind() != fact.Literal || strings.HasPrefix(key, "redirect") || key == "loadChildren")
	})
}

func read(e *resolve.Evaluator, n fact.Node, found *mount.Found) {
	paths := []mount.Path{{}}
	if spelled := n.Entry("path"); spelled.OK() {
		paths = mount.Paths(e, e.Eval(spelled))
	}
	for _, path := range paths {
		place := mount.Place{Router: n, Lexical: true}
		if strings.HasPrefix(path.Text, "/") {
			place = mount.Place{}
		}
		if path.IsUnknown() {
			found.Lose(place, path.At(n, nil))
			continue
		}
		route := mount.Route{Methods: []string{"GET"}, At: path.At(n, nil), Traits: table.Page | table.AnyCase}
		for _, form := range path.Forms(pattern.Colons) {
			stem, _, isOpen := strings.Cut(form, pattern.Rest)
			route.Place = place.Under(stem)
			for _, child := range children(e, n) {
				found.Edges = append(found.Edges, mount.Edge{Child: child, Parent: route.Place, At: n.At()})
			}
			if isOpen {
				found.Open(route.Place, route.At)
			} else if path.Value != nil {
				found.Add(route)
			}
		}
	}
}

// children returns what holds the routes below a route: its own children, the components that it shows, and the
// files that it loads.
func children(e *resolve.Evaluator, route fact.Node) []fact.Node {
	var nodes []fact.Node
	for _, child := range e.Elements(e.Eval(route.Entry("children"))) {
		nodes = append(nodes, child.Node)
	}
	for element := range route.Below(fact.Call) {
		switch {
		case element.Has(fact.Markup) && holder(element) == route:
			nodes = append(nodes, element)
		case element.CallName() == "import" && route.Entry("loadChildren").Contains(element):
			nodes = append(nodes, loaded(e, element)...)
		}
	}
	return nodes
}

// holder returns the nearest route, element or object, around an element.
func holder(n fact.Node) fact.Node {
	for n = n.Parent(); n.OK(); n = n.Parent() {
		if n.Has(fact.Markup) && strings.HasSuffix(n.CallName(), "Route") || n.Kind() == fact.Map && (n.Entry("path").OK() || n.Entry("children").OK()) {
			break
		}
	}
	return n
}

// loaded returns the file that Angular loads for a route's children, and the routing modules that this imports.
func loaded(e *resolve.Evaluator, call fact.Node) []fact.Node {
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
