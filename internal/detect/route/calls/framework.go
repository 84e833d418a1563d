package calls

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

type description = catalog.Router

// framework is a library that has routers.
type framework struct {
	*description
	library   *catalog.Library
	extension Extension
	methods   map[string]*catalog.Route
	// overloads holds the library's functions that the repository defines again on its Overloaded type.
	overloads map[string]bool
	// used is set when the repository imports or calls the library somewhere.
	used bool
}

// isImportedBy tells whether a statement imports the library, or a part of it.
func (f *framework) isImportedBy(n fact.Node) bool {
	return n.Kind() == fact.Import && f.holds(importedBy(n))
}

// importedBy returns the origin of what a statement imports, or "".
func importedBy(n fact.Node) string {
	if n.Kind() != fact.Import {
		return ""
	}
	origin := catalog.Origin(n.Kid(fact.Source).Name())
	if member := n.Kid(fact.Value); member.OK() {
		origin += "." + member.Name()
	}
	return origin
}

// holds tells whether an origin lies in the framework.
func (f *framework) holds(origin string) bool {
	return slices.ContainsFunc(f.library.Imports, func(source string) bool {
		_, ok := catalog.Under(origin, source)
		return ok
	})
}

// isRouterType tells whether an origin is one of the framework's routers, and returns the row that makes such
// routers, if there is one.
func (f *framework) isRouterType(v *resolve.Value) (*catalog.Route, bool) {
	var origins []string
	for _, source := range f.library.Imports {
		if rest, ok := catalog.Under(v.Text, source); ok {
			origins = append(origins, rest)
		}
	}
	if v.Ambient && (f.used || f.library.Ambient) {
		origins = append(origins, v.Text)
	}
	for _, origin := range origins {
		matches := func(pattern string) bool { return catalog.Matches(pattern, origin) }
		for _, row := range f.library.Rows {
			if row.Route != nil && row.Route.Does == catalog.MakesRouter && slices.ContainsFunc(row.Call, matches) {
				return row.Route, true
			}
		}
		if slices.ContainsFunc(f.Types, matches) {
			return nil, true
		}
	}
	return nil, false
}

func (f *framework) syntax(row *catalog.Route) pattern.Syntax {
	if row.Syntax != "" {
		return pattern.Syntax(row.Syntax)
	}
	return pattern.Syntax(f.Syntax)
}

// fits tells whether a call has the shape that a row asks for.
func fits(row *catalog.Route, call fact.Node) bool {
	isAnnotation := call.Role() == fact.Annotation
	// A decorator may also be applied by hand, or returned by a wrapper.
	isReturned := call.Parent().Kind() == fact.Return && strings.HasPrefix(call.Receiver().Name(), "app")
	if row.Annotation && !isAnnotation && call.Role() != fact.Callee && !isReturned {
		return false
	}
	return (!row.Block || call.Callback().OK()) && (call.Kid(fact.Arg).OK() || isAnnotation)
}

// fitsFunction is fits for the row of a function, as against that of a router's method.
func fitsFunction(row *catalog.Route, call fact.Node) bool {
	switch row.Does {
	case catalog.MakesRouter:
		return true
	case catalog.MapsAction, catalog.MarksClient, catalog.Configures:
		return false
	}
	return fits(row, call)
}
