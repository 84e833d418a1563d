package mount

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// Mounts of mounts multiply, so each count has a limit.
var (
	mountLimit   = budget.Limit{Max: 2000, What: "mounts above one router"}
	pathLimit    = budget.Limit{Max: pattern.MaxForms, What: "paths of one route"}
	handlerLimit = budget.Limit{Max: 200_000, What: "routes"}
)

// Served is all that the repository serves.
type Served struct {
	// Handlers has an entry for each method and each whole path of each route.
	Handlers []table.Handler
	Names    []Named
}

// Named is the whole name of a route, with its scopes, and the handlers that it stands for.
type Named struct {
	Name
	// Scope is the part of the name that routers and groups gave it.
	Scope    string
	Handlers []table.Handler
}

// prefix is one path at which a router is mounted, with the scope that names have there.
type prefix struct {
	text, scope string
	// replacesPrefix and replacesScope are those of the Edge that leads here.
	replacesPrefix, replacesScope bool
	// floating says that an unknown prefix goes before the text.
	floating bool
}

type routerKey struct {
	router        fact.Node
	frame         *resolve.Frame
	lexical, part bool
}

// identity is a router, with the call of the function that made it.
type identity struct{ router, call fact.Node }

func (p Place) identity() identity {
	if p.Frame == nil {
		return identity{router: p.Router}
	}
	return identity{p.Router, p.Frame.Call}
}

type enumerator struct {
	program *resolve.Program
	edges   map[fact.Node][]Edge
	bases   map[fact.Node][]string
	known   map[routerKey][]prefix
	// open holds the routers whose prefixes are being found, so that a cycle of mounts ends.
	open map[identity]bool
	// steps counts the mounts that were followed for the route that is registered at a place.
	steps int
	at    fact.Place
}

// Enumerate gives each route every prefix and every scope on its way.
func (f *Found) Enumerate(program *resolve.Program) Served {
	e := &enumerator{
		program: program, edges: map[fact.Node][]Edge{}, bases: map[fact.Node][]string{},
		known: map[routerKey][]prefix{}, open: map[identity]bool{},
	}
	for _, edge := range f.Edges {
		// Where a test mounts the application's router says nothing of the application.
		if edge.Child.OK() && (!resource.IsTest(edge.At) || resource.IsTest(edge.Child.At())) {
			e.edges[edge.Child] = append(e.edges[edge.Child], edge)
		}
	}
	for _, base := range f.Bases {
		e.bases[base.Router] = base.Own
	}
	var served Served
	var doubtful []table.Handler
	for _, route := range f.Routes {
		if !program.Allows(handlerLimit, len(served.Handlers), route.At) {
			break
		}
		paths := e.wholePaths(route)
		served.Names = append(served.Names, route.wholeNames(paths)...)
		if route.Doubtful {
			doubtful = append(doubtful, route.handlers(paths)...)
		} else {
			served.Handlers = append(served.Handlers, route.handlers(paths)...)
		}
	}
	served.Handlers = append(served.Handlers, withoutRoutesBelow(doubtful, served.Handlers)...)
	return served
}

func withoutRoutesBelow(subtrees, handlers []table.Handler) []table.Handler {
	served := map[string]bool{}
	for _, h := range handlers {
		for path := h.Pattern; path != "" && len(subtrees) > 0; path = path[:strings.LastIndexByte(path, '/')] {
			served[path] = true
		}
	}
	return slices.DeleteFunc(subtrees, func(h table.Handler) bool { return served[h.Pattern] })
}

func (e *enumerator) wholePaths(route Route) []prefix {
	key := routerKey{route.Router, route.Frame, route.Lexical, route.Part}
	mounts, ok := e.known[key]
	if !ok {
		e.steps, e.at = 0, route.At
		mounts = e.mounts(route.Place)
		e.known[key] = mounts
	}
	var paths []prefix
	for _, path := range e.paths(mounts, route.Place) {
		for _, path.text = range join(route.Top, []string{path.text}) {
			paths = add(paths, path)
		}
	}
	if !e.program.Allows(pathLimit, len(paths), route.At) {
		return paths[:pathLimit.Max]
	}
	return paths
}

// handlers returns a handler for each method at each path.
func (r Route) handlers(paths []prefix) []table.Handler {
	methods := r.Methods
	if len(methods) == 0 || slices.Contains(methods, table.AnyMethod) {
		methods = []string{table.AnyMethod}
	}
	var handlers []table.Handler
	for _, path := range paths {
		h := table.Handler{Context: r.Context, At: r.At, Evidence: r.Evidence, Func: r.Func, Traits: r.Traits}
		known := strings.TrimLeft(path.text, "/"+unknownStart)
		if path.floating || strings.Contains(path.text[:len(path.text)-len(known)], unknownStart) {
			h.Traits |= table.Floating
		}
		h.Pattern = pattern.Clean(strings.ReplaceAll(known, unknownStart, pattern.Parameter))
		// A library that is mounted at the root serves prefixes of its own, and no more of the repository's.
		if h.Pattern == "/" && h.Has(table.Implied) && h.Has(table.Subtree) && !r.lost {
			continue
		}
		for _, h.Method = range methods {
			if !slices.Contains(handlers, h) {
				handlers = append(handlers, h)
			}
		}
	}
	return handlers
}

// wholeNames returns each of a route's names in each scope that its paths have.
func (r Route) wholeNames(paths []prefix) []Named {
	var all []Named
	for i, path := range paths {
		hasScope := func(other prefix) bool { return other.scope == path.scope }
		if len(r.Names) == 0 || slices.IndexFunc(paths, hasScope) < i {
			continue
		}
		inScope := slices.DeleteFunc(slices.Clone(paths), func(other prefix) bool { return !hasScope(other) })
		for _, name := range r.Names {
			name.Text = path.scope + name.Text
			all = append(all, Named{name, path.scope, r.handlers(inScope)})
		}
	}
	return all
}

// paths returns the whole paths of a place whose router is mounted at some prefixes.
func (e *enumerator) paths(mounts []prefix, place Place) []prefix {
	if own, ok := e.bases[place.Router]; ok && place.Router.OK() {
		place.Own = own
	}
	var paths []prefix
	for _, at := range mounts {
		forms, scopes := []string{at.text}, []string{at.scope}
		if !at.replacesPrefix {
			forms = join(forms, place.Own)
		}
		if !at.replacesScope {
			scopes = join(scopes, place.OwnScope)
		}
		for _, form := range join(forms, place.Path) {
			for _, scope := range join(scopes, place.Scope) {
				paths = add(paths, prefix{text: form, scope: scope, floating: at.floating})
			}
		}
	}
	return paths
}

// add puts more prefixes in a set. It keeps one more than the limit, so that wholePaths can tell that it was passed.
func add(prefixes []prefix, more ...prefix) []prefix {
	for _, p := range more {
		if len(prefixes) <= pathLimit.Max && !slices.Contains(prefixes, p) {
			prefixes = append(prefixes, p)
		}
	}
	return prefixes
}

// mounts returns the prefixes of a place's router; there is always one.
func (e *enumerator) mounts(place Place) []prefix {
	if e.steps++; !e.program.Allows(mountLimit, e.steps, e.at) {
		return []prefix{{floating: true}}
	}
	if !place.Router.OK() {
		return []prefix{{floating: place.Part}}
	}
	e.open[place.identity()] = true
	defer delete(e.open, place.identity())
	found := e.alongEdges(place, false)
	if place.Lexical {
		found = add(found, e.atCallers(place)...)
	}
	if len(found) == 0 {
		found = e.alongEdges(place, true)
	}
	switch outer := around(place.Router); {
	case len(found) > 0:
		return found
	case place.Lexical && outer.OK():
		place.Router = outer
		return e.mounts(place)
	}
	return []prefix{{floating: place.Part}}
}

// alongEdges returns the prefixes that a router gets from the edges that mount it, or from the Fallback ones.
func (e *enumerator) alongEdges(place Place, fallback bool) []prefix {
	var found []prefix
	for _, edge := range e.edges[place.Router] {
		if edge.Fallback != fallback || e.open[edge.Parent.identity()] || conflict(edge.Frame, place.Frame) {
			continue
		}
		for _, path := range e.paths(e.mounts(edge.Parent), edge.Parent) {
			path.replacesPrefix, path.replacesScope = edge.ReplacesPrefix, edge.ReplacesScope
			found = add(found, path)
		}
	}
	return found
}

// atCallers returns the prefixes of the places from which a function of registrations is called.
func (e *enumerator) atCallers(place Place) []prefix {
	function := place.Router
	if function.Kind() != fact.Func {
		return nil
	}
	var found []prefix
	for _, call := range e.program.Callers(function) {
		from := Place{Router: call, Frame: place.Frame, Lexical: true}
		isOtherCall := conflict(&resolve.Frame{Func: function, Call: call}, place.Frame)
		isRecursive := e.open[from.identity()] || function.Contains(call)
		if !isOtherCall && !isRecursive && call.File().Test == function.File().Test {
			found = add(found, e.mounts(from)...)
		}
	}
	return found
}

// around returns the function, class or file that holds a node.
func around(n fact.Node) fact.Node {
	for n = n.Parent(); ; n = n.Parent() {
		switch n.Kind() {
		case fact.Func, fact.Class, fact.Root, fact.None:
			return n
		}
	}
}

// conflict tells whether two frames enter one function by different calls.
func conflict(a, b *resolve.Frame) bool {
	for ; a != nil; a = a.Caller {
		for other := b; other != nil; other = other.Caller {
			if a.Func == other.Func && a.Call != other.Call {
				return true
			}
		}
	}
	return false
}
