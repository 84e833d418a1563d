// Package mount gives routes their prefixes. Each framework's reader says where a route is registered and which
// routers are mounted where; the paths are enumerated only when all is known, since one router may be mounted thrice.
package mount

import (
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Place is a path below a router. The zero Place is the root of a site.
type Place struct {
	// Router is whatever can be mounted: the call that makes a router, a function, a class or a file.
	Router fact.Node
	// Frame tells apart the routers that one function makes for different callers.
	Frame *resolve.Frame
	// Own holds the forms of the router's own prefix, and Path those of what follows it. No forms is an empty path.
	Own, Path []string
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

func join(heads, tails []string) []string {
	if len(heads) == 0 {
		return tails
	}
	if len(tails) == 0 {
		return heads
	}
	return pattern.Product(heads, tails, "")
}

// Edge mounts a router at a place.
type Edge struct {
	Child  fact.Node
	Frame  *resolve.Frame
	Parent Place
	// At is what does the mounting.
	At fact.Place
	// Replaces drops the child's own prefix.
	Replaces bool
	// Fallback marks a convention, which holds only where nothing else mounts the child.
	Fallback bool
}

// Route is a registration.
type Route struct {
	Place
	// Methods is empty for a route that takes any.
	Methods []string
	At      fact.Place
	Traits  table.Trait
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
	// Lost holds the registrations whose path could not be followed.
	Lost []fact.Place
	// Calls holds the calls that register, group or mount.
	Calls []fact.Node
}

// Add records routes.
func (f *Found) Add(routes ...Route) { f.Routes = append(f.Routes, routes...) }

// Open records that anything below a place may be served.
func (f *Found) Open(place Place, at fact.Place) {
	f.Add(Route{Place: place, At: at, Traits: table.Subtree | table.Implied})
}

// Lose records a registration below a place whose path could not be followed.
func (f *Found) Lose(place Place, at fact.Place) {
	f.Lost = append(f.Lost, at)
	f.Add(Route{Place: place, At: at, Traits: table.Subtree | table.Implied, lost: true})
}

// Merge adds what others found.
func (f *Found) Merge(others ...Found) {
	for _, other := range others {
		f.Routes, f.Edges = append(f.Routes, other.Routes...), append(f.Edges, other.Edges...)
		f.Bases, f.Lost = append(f.Bases, other.Bases...), append(f.Lost, other.Lost...)
		f.Calls, f.Links = append(f.Calls, other.Calls...), append(f.Links, other.Links...)
	}
}
