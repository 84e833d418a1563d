package mount

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
)

const (
	// maxSteps bounds the mounts that are followed for one router, and maxPrefixes the prefixes that it gets.
	maxSteps    = 2000
	maxPrefixes = 64
	// maxHandlers bounds the whole table, which mounts of mounts could make astronomic.
	maxHandlers = 200_000
)

// prefix is one path at which a router is mounted.
type prefix struct {
	text string
	// replaces drops the router's own prefix; floating says that an unknown one goes before the text.
	replaces, floating bool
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
	open  map[identity]bool
	steps int
}

// Handlers returns a handler for each method and each whole path of each route.
func (f *Found) Handlers(program *resolve.Program) []table.Handler {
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
	var handlers, doubtful []table.Handler
	for _, route := range f.Routes {
		switch {
		case len(handlers) > maxHandlers:
		case route.Doubtful:
			doubtful = append(doubtful, e.handlers(route)...)
		default:
			handlers = append(handlers, e.handlers(route)...)
		}
	}
	return append(handlers, withoutRoutesBelow(doubtful, handlers)...)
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

func (e *enumerator) handlers(route Route) []table.Handler {
	key := routerKey{route.Router, route.Frame, route.Lexical, route.Part}
	mounts, ok := e.known[key]
	if !ok {
		e.steps = 0
		mounts = e.mounts(route.Place)
		e.known[key] = mounts
	}
	methods := route.Methods
	if len(methods) == 0 || slices.Contains(methods, table.AnyMethod) {
		methods = []string{table.AnyMethod}
	}
	var paths []prefix
	for _, path := range e.paths(mounts, route.Place) {
		for _, text := range join(route.Top, []string{path.text}) {
			paths = add(paths, prefix{text: text, floating: path.floating})
		}
	}
	var handlers []table.Handler
	for _, path := range paths {
		h := table.Handler{Context: route.Context, At: route.At, Traits: route.Traits}
		known := strings.TrimLeft(path.text, "/"+unknownStart)
		if path.floating || strings.Contains(path.text[:len(path.text)-len(known)], unknownStart) {
			h.Traits |= table.Floating
		}
		h.Pattern = pattern.Clean(strings.ReplaceAll(known, unknownStart, pattern.Parameter))
		// A library that is mounted at the root serves prefixes of its own, and no more of the repository's.
		if h.Pattern == "/" && h.Traits&table.Implied != 0 && h.Traits&table.Subtree != 0 && !route.lost {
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

// paths returns the whole paths of a place whose router is mounted at some prefixes.
func (e *enumerator) paths(mounts []prefix, place Place) []prefix {
	if own, ok := e.bases[place.Router]; ok && place.Router.OK() {
		place.Own = own
	}
	var paths []prefix
	for _, at := range mounts {
		forms := []string{at.text}
		if !at.replaces {
			forms = join(forms, place.Own)
		}
		for _, form := range join(forms, place.Path) {
			paths = add(paths, prefix{text: form, floating: at.floating})
		}
	}
	return paths
}

func add(prefixes []prefix, more ...prefix) []prefix {
	for _, p := range more {
		if len(prefixes) < maxPrefixes && !slices.Contains(prefixes, p) {
			prefixes = append(prefixes, p)
		}
	}
	return prefixes
}

// mounts returns the prefixes of a place's router; there is always one.
func (e *enumerator) mounts(place Place) []prefix {
	if e.steps++; !place.Router.OK() || e.steps > maxSteps {
		return []prefix{{floating: place.Part || e.steps > maxSteps}}
	}
	e.open[place.identity()] = true
	defer delete(e.open, place.identity())
	found := e.followed(place, false)
	if place.Lexical {
		found = add(found, e.callers(place)...)
	}
	if len(found) == 0 {
		found = e.followed(place, true)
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

func (e *enumerator) followed(place Place, fallback bool) []prefix {
	var found []prefix
	for _, edge := range e.edges[place.Router] {
		if edge.Fallback != fallback || e.open[edge.Parent.identity()] || conflict(edge.Frame, place.Frame) {
			continue
		}
		for _, path := range e.paths(e.mounts(edge.Parent), edge.Parent) {
			path.replaces = edge.Replaces
			found = add(found, path)
		}
	}
	return found
}

// callers returns the prefixes of the places from which a function of registrations is called.
func (e *enumerator) callers(place Place) []prefix {
	var found []prefix
	if place.Router.Kind() != fact.Func {
		return nil
	}
	for _, call := range e.program.Callers(place.Router) {
		from := Place{Router: call, Frame: place.Frame, Lexical: true}
		isOther := conflict(&resolve.Frame{Func: place.Router, Call: call}, place.Frame)
		if !isOther && !e.open[from.identity()] && !place.Router.Contains(call) && call.File().Test == place.Router.File().Test {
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
