package controller

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Mapping is what the annotations of a class or method say: one path, with its HTTP methods and its names.
type Mapping struct {
	// Path has no Value where the annotation spells none.
	Path       mount.Path
	Methods    []string
	Names      []mount.Name
	Annotation fact.Node
	// Library is nil for a mapping that no row describes.
	Library *catalog.Library
}

// IsBare tells whether a mapping spells no path.
func (m Mapping) IsBare() bool { return m.Path.Value == nil }

// RowOf returns the row that says something of routes about an annotation, or nil.
func (f *File) RowOf(annotation fact.Node) *catalog.Row {
	rows, ok := f.rows[annotation.File()]
	if !ok {
		rows = map[fact.Node]*catalog.Row{}
		for _, match := range f.Matches(annotation.File()) {
			route := match.Row.Route
			if route != nil && (route.Does == catalog.MapsAction || route.Does == catalog.MarksClient) {
				rows[match.Node] = match.Row
			}
		}
		f.rows[annotation.File()] = rows
	}
	return rows[annotation]
}

// described is an annotation that a row describes. use is the annotation that stands on a definition: the same, or one
// of the repository's own that is composed of it.
type described struct {
	use, annotation fact.Node
	row             *catalog.Row
}

// AnyComposed tells whether a row describes an annotation on one of the repository's own annotations. Mostly none does,
// and the other annotations of its classes and methods then need not be looked up.
func AnyComposed(program *resolve.Program) bool {
	composes := func(match resolve.Match) bool { return match.Row.Route != nil && match.Node.Parent().Has(fact.Marker) }
	return slices.ContainsFunc(program.Files, func(file *fact.File) bool {
		return slices.ContainsFunc(program.Matches(file), composes)
	})
}

func (f *File) describedOn(definition fact.Node) []described {
	var all []described
	for use := range definition.Kids(fact.Annotation) {
		if row := f.RowOf(use); row != nil {
			all = append(all, described{use, use, row})
			continue
		}
		if !f.framework.HasComposed() {
			continue
		}
		if class := f.Eval(use.Kid(fact.Callee)).Node; class.Has(fact.Marker) {
			for annotation := range class.Kids(fact.Annotation) {
				if row := f.RowOf(annotation); row != nil {
					all = append(all, described{use, annotation, row})
				}
			}
		}
	}
	return all
}

// isClient tells whether a class calls the routes that it maps. Only a controller that extends it serves them.
func (f *File) isClient(class fact.Node) bool {
	isClient := false
	for _, d := range f.describedOn(class) {
		if d.row.Route.Does == catalog.MarksClient && d.row.Route.Path == nil {
			return true
		}
		isClient = isClient || d.row.Route.Does == catalog.MarksClient
	}
	// An annotation that maps both clients and controllers marks a client only on an interface.
	return isClient && class.Has(fact.Abstract)
}

func (f *File) hasMapping(definition fact.Node) bool {
	maps := func(d described) bool { return d.row.Route.Does == catalog.MapsAction }
	return slices.ContainsFunc(f.describedOn(definition), maps) || len(f.framework.Mappings(f, definition)) > 0
}

// mappings reads a definition's annotations. One that names only a path takes the methods of those that name no path.
func (f *File) mappings(definition fact.Node) []Mapping {
	var all []Mapping
	for _, d := range f.describedOn(definition) {
		all = append(all, f.read(d)...)
	}
	all = append(all, f.framework.Mappings(f, definition)...)
	bare := slices.DeleteFunc(slices.Clone(all), func(m Mapping) bool { return !m.IsBare() })
	spelled := slices.DeleteFunc(all, Mapping.IsBare)
	merged := false
	for i := range spelled {
		if len(spelled[i].Methods) > 0 {
			continue
		}
		merged = true
		for _, m := range bare {
			spelled[i].Methods = append(spelled[i].Methods, m.Methods...)
			spelled[i].Names = append(slices.Clip(spelled[i].Names), m.Names...)
		}
	}
	if merged {
		return spelled
	}
	return append(spelled, bare...)
}

// read returns a mapping for each path of one annotation, or a bare one.
func (f *File) read(d described) []Mapping {
	route := d.row.Route
	if route.Does == catalog.MarksClient && route.Path == nil {
		return nil
	}
	m := Mapping{
		Annotation: d.use, Library: d.row.Library, Methods: mount.Methods(f.Evaluator, route, d.annotation),
		Names: mount.NamesIn(f.Operand(d.use, route.Name, nil)),
	}
	paths := f.paths(d.use, route)
	if len(paths) == 0 && d.use != d.annotation {
		paths = f.paths(d.annotation, route)
	}
	return m.At(paths)
}

// At returns the mapping once for each of some paths. Without any, it stays bare.
func (m Mapping) At(paths []mount.Path) []Mapping {
	if len(paths) == 0 {
		return []Mapping{m}
	}
	var all []Mapping
	for _, m.Path = range paths {
		all = append(all, m)
	}
	return all
}

// paths reads an annotation's path. An object in its place holds options, or else a path for each locale.
func (f *File) paths(annotation fact.Node, route *catalog.Route) []mount.Path {
	if route.Path == nil {
		return nil
	}
	var values []*resolve.Value
	for _, v := range f.Operands(annotation, *route.Path, nil) {
		switch path := v.Node.Entry("path"); {
		case v.Kind != resolve.Map:
			values = append(values, v)
		case path.OK():
			values = append(values, f.Eval(path))
		case route.Localized:
			for _, entry := range f.Entries(v) {
				values = append(values, entry.Value)
			}
		}
	}
	return mount.Paths(f.Evaluator, values...)
}
