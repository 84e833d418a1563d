// Package controller reads the frameworks in which annotations on a class and its methods spell the routes.
package controller

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Framework is what the frameworks of one language do beyond the catalogue's rows. Embed Plain for the defaults.
type Framework interface {
	// IsController tells whether a class is a controller by convention, with or without annotations.
	IsController(f *File, class fact.Node) bool
	// ServesItself tells whether a class with mapped methods serves them though other controllers extend it.
	ServesItself(class fact.Node) bool
	// Mappings returns the mappings of a class or method that no row describes.
	Mappings(f *File, definition fact.Node) []Mapping
	// IsAction tells whether a controller's method is served though nothing maps it.
	IsAction(method fact.Node) bool
	// HasComposed tells whether the repository has annotations of its own that stand for described ones.
	HasComposed() bool
	// Add gives the route of an action its place, and records it.
	Add(f *File, a Action, route mount.Route)
}

// Plain is a framework in which annotations alone decide.
type Plain struct{}

// IsController is false for every class.
func (Plain) IsController(*File, fact.Node) bool { return false }

// ServesItself is false for every class.
func (Plain) ServesItself(fact.Node) bool { return false }

// Mappings returns none.
func (Plain) Mappings(*File, fact.Node) []Mapping { return nil }

// IsAction is false for every method.
func (Plain) IsAction(fact.Node) bool { return false }

// HasComposed is false for every repository.
func (Plain) HasComposed() bool { return false }

// Action is one route of a controller.
type Action struct {
	Class, Method fact.Node
	// Prefix is the class's mapping, and Own the method's. Either may be the zero Mapping.
	Prefix, Own Mapping
}

// Under returns the action's place below another.
func (a Action) Under(place mount.Place, syntax pattern.Syntax) mount.Place {
	return place.Under(a.Prefix.Path.Forms(syntax)...).Under(a.Own.Path.Forms(syntax)...)
}

// File reads the controllers of one file.
type File struct {
	*resolve.Evaluator
	// Found receives the routes.
	Found *mount.Found

	framework Framework
	// rows holds the rows of the annotations in each file that was looked at.
	rows map[*fact.File]map[fact.Node]*catalog.Row
}

// Read adds the routes of the controllers in one file.
func Read(framework Framework, e *resolve.Evaluator, file *fact.File, found *mount.Found) {
	f := &File{e, found, framework, map[*fact.File]map[fact.Node]*catalog.Row{}}
	for class := range file.Root().Below(fact.Class) {
		if f.isController(class) {
			f.readController(class)
		}
	}
}

// isController tells whether a class serves the routes that it and its ancestors map.
func (f *File) isController(class fact.Node) bool {
	if class.Has(fact.Marker) || f.isClient(class) || !f.isMapped(class) && !f.framework.IsController(f, class) {
		return false
	}
	if !class.Has(fact.Abstract) && (f.hasMapping(class) || f.framework.ServesItself(class)) {
		return true
	}
	// A base class leaves its routes to the controllers and clients that extend it.
	return !slices.ContainsFunc(f.Subclasses(class), func(heir fact.Node) bool {
		return !heir.File().Test && (f.hasMapping(heir) || f.isClient(heir))
	})
}

// isMapped tells whether a class, or one of its own methods, has a mapping.
func (f *File) isMapped(class fact.Node) bool {
	for member := range class.Kids(fact.Body) {
		if member.Kind() == fact.Func && f.hasMapping(member) {
			return true
		}
	}
	return f.hasMapping(class)
}

func (f *File) readController(class fact.Node) {
	ancestors, _ := f.Ancestors(class)
	prefixes := f.prefixes(ancestors)
	type signature struct {
		name       string
		parameters int
	}
	// The nearest definition of a method serves it, and the nearest that has mappings gives its routes.
	servedBy, mappedBy := map[signature]fact.Node{}, map[signature]fact.Node{}
	for _, ancestor := range ancestors {
		for _, method := range f.Methods(ancestor) {
			key := signature{method.Name(), len(slices.Collect(method.Kids(fact.Parameter)))}
			if override := servedBy[key]; !override.OK() || override.Parent() == ancestor {
				servedBy[key] = method
			}
			mappings := f.mappings(method)
			if len(mappings) == 0 && f.framework.IsAction(method) {
				mappings = []Mapping{{Annotation: method}}
			}
			if heir := mappedBy[key]; len(mappings) == 0 || heir.OK() && heir != ancestor {
				continue
			}
			mappedBy[key] = ancestor
			for _, prefix := range prefixes {
				for _, own := range mappings {
					f.addAction(Action{class, method, prefix, own}, servedBy[key])
				}
			}
		}
	}
}

// prefixes returns the mappings of the nearest class that spells a path. Without one, it returns a mapping with none.
func (f *File) prefixes(ancestors []fact.Node) []Mapping {
	var bare Mapping
	for _, ancestor := range ancestors {
		all := f.mappings(ancestor)
		if spelled := slices.DeleteFunc(slices.Clone(all), Mapping.IsBare); len(spelled) > 0 {
			return spelled
		}
		if len(all) > 0 && bare.Names == nil {
			bare.Names = all[0].Names
		}
	}
	return []Mapping{bare}
}

func (f *File) addAction(a Action, handler fact.Node) {
	route := a.Own.Path.Route(a.Own.Annotation, nil)
	route.Router, route.Func, route.Methods, route.Names = a.Class, handler, a.Own.Methods, a.Own.Names
	if len(route.Methods) == 0 {
		route.Methods = a.Prefix.Methods
	}
	f.Found.Calls = append(f.Found.Calls, a.Own.Annotation, a.Prefix.Annotation)
	if a.Own.Path.IsUnknown() {
		f.Found.Lost = append(f.Found.Lost, route.At)
		a.Own.Path, route.Traits = mount.Path{}, table.Subtree|table.Implied
	}
	f.framework.Add(f, a, route)
}
