// Package mount gives routes their prefixes. Each framework's reader says where a route is registered and which
// routers are mounted where. The paths are listed only when all of that is known, since a router may be mounted twice.
package mount

import (
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// Place is a path below a router. The zero Place is the root of a site.
type Place struct {
	// Router is whatever can be mounted: the call that makes a router, a function, a class or a file.
	Router fact.Node
	// Frame tells apart the routers that one function makes for different callers.
	Frame *resolve.Frame
	// Own holds the forms of the router's own prefix, and Path those of what follows it. No forms is an empty path.
	Own, Path []string
	// OwnScope and Scope are to the names of routes what Own and Path are to their paths: "shop:" or "admin.".
	OwnScope, Scope []string
	// Lexical says that a Router which is not mounted belongs to the function or file around it.
	Lexical bool
	// Part says that a Router which is not mounted has a prefix all the same, one that could not be followed.
	Part bool
}

// Under returns the place at which one of the forms follows p.
func (p Place) Under(forms ...string) Place {
	p.Path = join(p.Path, forms)
	return p
}

// Scoped returns the place at which the names of routes go on with one of the scopes.
func (p Place) Scoped(scopes ...string) Place {
	p.Scope = join(p.Scope, scopes)
	return p
}

func join(heads, tails []string) []string {
	if len(heads) == 0 {
		return tails
	}
	if len(tails) == 0 {
		return heads
	}
	return pattern.Product(heads, tails)
}

// Edge mounts a router at a place.
type Edge struct {
	Child  fact.Node
	Frame  *resolve.Frame
	Parent Place
	// At is what does the mounting.
	At fact.Place
	// ReplacesPrefix drops the child's Own prefix, and ReplacesScope its OwnScope.
	ReplacesPrefix, ReplacesScope bool
	// Fallback marks a convention, which holds only where nothing else mounts the child.
	Fallback bool
}

// Route is a registration.
type Route struct {
	Place
	// Methods is empty for a route that takes any.
	Methods []string
	// At is where the path is spelled, and Evidence says how it is known there.
	At       fact.Place
	Evidence resource.Evidence
	// Func is what serves the route; see table.Handler.
	Func fact.Node
	// Names holds the names by which code can ask for the route's URL, without their scopes.
	Names  []Name
	Traits table.Trait
	// Top holds the forms of a prefix that goes before all mounts.
	Top []string
	// Context is the application's own base path, which its links leave out.
	Context string
	// Doubtful marks an Implied subtree that may be mere middleware. It is dropped if routes are found below it.
	Doubtful bool
	// lost marks a registration whose path could not be followed.
	lost bool
}

// Found is what the readers found.
type Found struct {
	Routes []Route
	Edges  []Edge
	// Bases holds the routers whose Own prefix is set after they are made.
	Bases []Place
	// Links holds the targets of the rewrites and redirects that a table of routes spells. They have no Router.
	Links []Route
	// Rewrites holds the prefixes that gateways change.
	Rewrites []table.Rewrite
	// Lost holds the registrations whose path could not be followed.
	Lost []fact.Place
	// Calls holds the calls that register, group or mount.
	Calls []fact.Node
}

// Add records routes.
func (f *Found) Add(routes ...Route) { f.Routes = append(f.Routes, routes...) }

// Mount records that a router, class or file serves its routes below a place.
func (f *Found) Mount(child fact.Node, parent Place, at fact.Place) {
	f.Edges = append(f.Edges, Edge{Child: child, Parent: parent, At: at})
}

// Subtree returns a route that says that anything below a place may be served.
func Subtree(place Place, at fact.Place) Route {
	return Route{Place: place, At: at, Traits: table.Subtree | table.Implied}
}

// Open records that anything below a place may be served, by routes that have one of the names or patterns of names.
func (f *Found) Open(place Place, at fact.Place, names ...string) {
	route := Subtree(place, at)
	for _, name := range names {
		route.Names = append(route.Names, ImpliedName(name, at))
	}
	f.Add(route)
}

// Lose records a registration below a place whose path could not be followed. Its names are known all the same.
func (f *Found) Lose(place Place, at fact.Place, names ...Name) {
	route := Subtree(place, at)
	route.Names, route.lost = names, true
	f.Lost = append(f.Lost, at)
	f.Add(route)
}

// Merge adds what others found.
func (f *Found) Merge(others ...Found) {
	for _, other := range others {
		f.Routes, f.Edges = append(f.Routes, other.Routes...), append(f.Edges, other.Edges...)
		f.Bases, f.Lost = append(f.Bases, other.Bases...), append(f.Lost, other.Lost...)
		f.Calls, f.Links = append(f.Calls, other.Calls...), append(f.Links, other.Links...)
		f.Rewrites = append(f.Rewrites, other.Rewrites...)
	}
}
