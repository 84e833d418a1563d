// Package controller reads the frameworks in which annotations on a class and its methods spell the routes.
package controller

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Reader reads the files of one repository. It is safe for concurrent use.
type Reader struct {
	// mapped holds the annotations that say something of routes.
	mapped map[fact.Node]*catalog.Row
	// composed holds the repository's own annotations that are themselves mapped, by their name.
	composed map[string]fact.Node
	// attributes holds the repository's own C# attributes that extend another class, by the name that they are used by.
	attributes map[string][]fact.Node
	// configured holds the calls that apply to all controllers of an application, by their name.
	configured map[string][]fact.Node
	// properties holds the settings files of Spring and Quarkus.
	properties []*fact.File
}

// NewReader gathers what applies to more than one file.
func NewReader(scan *detect.Scan) *Reader {
	r := &Reader{
		mapped: map[fact.Node]*catalog.Row{}, composed: map[string]fact.Node{},
		attributes: map[string][]fact.Node{}, configured: map[string][]fact.Node{},
	}
	for _, file := range scan.Files {
		r.addAttributes(file)
		if isProperties(file) {
			r.properties = append(r.properties, file)
		}
		for _, match := range scan.Matches(file) {
			switch route := match.Row.Route; {
			case route == nil:
			case route.Does == catalog.Configures && !file.Test:
				r.configured[match.Node.CallName()] = append(r.configured[match.Node.CallName()], match.Node)
			case route.Does == catalog.MapsAction || route.Does == catalog.MarksClient:
				r.mapped[match.Node] = match.Row
				if class := match.Node.Parent(); isAnnotation(class) {
					r.composed[class.Name()] = class
				}
			}
		}
	}
	return r
}

// isAnnotation tells whether a class is an annotation of Java or Kotlin.
func isAnnotation(class fact.Node) bool {
	if class.Kind() != fact.Class {
		return false
	}
	before := strings.TrimSpace(class.File().Source[:class.At().Offset])
	return strings.HasSuffix(before, "@interface") || strings.HasSuffix(before, "annotation class")
}

// mapping is what the annotations of a class or method say: one path, with its HTTP methods.
type mapping struct {
	// path has no Value where the annotation spells none.
	path       mount.Path
	methods    []string
	annotation fact.Node
	library    *catalog.Library
}

// action is one route of a controller.
type action struct {
	class, method fact.Node
	// prefix is the class's mapping, and own the method's. Either may be the zero mapping.
	prefix, own mapping
}

type fileReader struct {
	*Reader
	*resolve.Evaluator
	found *mount.Found
}

// Read adds the routes of the controllers in one file.
func (r *Reader) Read(e *resolve.Evaluator, file *fact.File, found *mount.Found) {
	f := &fileReader{r, e, found}
	switch file.Language {
	case fact.YAML:
		f.symfonyRoutes(file)
		return
	case fact.Java, fact.Kotlin, fact.CSharp, fact.PHP:
	case fact.TypeScript, fact.JavaScript:
		f.nestModules(file)
	default:
		return
	}
	for class := range file.Root().Below(fact.Class) {
		if f.isController(class) {
			f.controller(class)
		} else if class.Annotated("SpringBootApplication").OK() {
			f.springBoot(class)
		}
	}
}

// isController tells whether a class serves the routes that it and its ancestors map.
func (f *fileReader) isController(class fact.Node) bool {
	if !f.isMapped(class) && !f.isMVCController(class) || f.marks(class, catalog.MarksClient) || isAnnotation(class) {
		return false
	}
	if class.Has(fact.Abstract) && class.File().Language == fact.CSharp {
		return false
	}
	// A base class leaves its routes to the controllers and clients that extend it.
	isBase := class.Has(fact.Abstract) || !f.marks(class, catalog.MapsAction) && class.File().Language != fact.CSharp
	return !isBase || !slices.ContainsFunc(f.Subclasses(class), func(heir fact.Node) bool {
		return !heir.File().Test && (f.marks(heir, catalog.MapsAction) || f.marks(heir, catalog.MarksClient))
	})
}

func (f *fileReader) marks(definition fact.Node, does catalog.RouteAction) bool {
	for annotation := range definition.Kids(fact.Annotation) {
		if row := f.mapped[annotation]; row != nil && row.Route.Does == does {
			return true
		}
		if class := f.composed[annotation.CallName()]; class.OK() && !isAnnotation(definition) && f.marks(class, does) {
			return true
		}
		if does == catalog.MapsAction && f.ownAttribute(annotation) != nil {
			return true
		}
	}
	return false
}

func (f *fileReader) isMapped(class fact.Node) bool {
	for member := range class.Kids(fact.Body) {
		if member.Kind() == fact.Func && f.marks(member, catalog.MapsAction) {
			return true
		}
	}
	return f.marks(class, catalog.MapsAction) || hasDocumentedRoutes(class.File())
}

func (f *fileReader) controller(class fact.Node) {
	ancestors, _ := f.Ancestors(class)
	prefixes := []mapping{{}}
	for _, ancestor := range ancestors {
		if spelled := slices.DeleteFunc(f.mappings(ancestor), mapping.isBare); len(spelled) > 0 {
			prefixes = spelled
			break
		}
	}
	type signature struct {
		name       string
		parameters int
	}
	mappedBy := map[signature]fact.Node{}
	for _, ancestor := range ancestors {
		for _, method := range f.Methods(ancestor) {
			key := signature{method.Name(), len(slices.Collect(method.Kids(fact.Parameter)))}
			mappings := f.mappings(method)
			if len(mappings) == 0 && isMVCAction(method) {
				mappings = []mapping{{annotation: method}}
			}
			if heir := mappedBy[key]; len(mappings) == 0 || heir.OK() && heir != ancestor {
				continue
			}
			mappedBy[key] = ancestor
			for _, prefix := range prefixes {
				for _, own := range mappings {
					f.action(action{class, method, prefix, own})
				}
			}
		}
	}
}

func (m mapping) isBare() bool { return m.path.Value == nil }

// mappings reads a definition's annotations. One that names only a path takes the methods of those that name no path.
func (f *fileReader) mappings(definition fact.Node) []mapping {
	var spelled, bare []mapping
	// use is the annotation on the definition; meant is that one, or one that it is composed of.
	read := func(use, meant fact.Node) {
		row := f.mapped[meant]
		if row == nil || row.Route.Does != catalog.MapsAction {
			return
		}
		m := mapping{annotation: use, library: row.Library}
		m.methods = mount.Methods(f.Evaluator, row.Route, meant)
		paths := f.paths(use, row.Route.Path)
		if len(paths) == 0 && use != meant {
			paths = f.paths(meant, row.Route.Path)
		}
		for _, m.path = range paths {
			spelled = append(spelled, m)
		}
		if len(paths) == 0 {
			bare = append(bare, m)
		}
	}
	for annotation := range definition.Kids(fact.Annotation) {
		read(annotation, annotation)
		for meant := range f.composed[annotation.CallName()].Kids(fact.Annotation) {
			read(annotation, meant)
		}
		for _, m := range f.ownAttribute(annotation) {
			if m.isBare() {
				bare = append(bare, m)
			} else {
				spelled = append(spelled, m)
			}
		}
	}
	spelled = append(spelled, documentedRoutes(definition)...)
	merged := false
	for i := range spelled {
		if len(spelled[i].methods) == 0 {
			merged = true
			for _, m := range bare {
				spelled[i].methods = append(spelled[i].methods, m.methods...)
			}
		}
	}
	if merged {
		return spelled
	}
	return append(spelled, bare...)
}

func (f *fileReader) paths(annotation fact.Node, argument *catalog.Argument) []mount.Path {
	if argument == nil {
		return nil
	}
	var values []*resolve.Value
	for _, v := range f.Operands(annotation, *argument, nil) {
		// NestJS takes a path or options, and Symfony a path or one for each locale.
		switch path := v.Node.Entry("path"); {
		case v.Kind != resolve.Map:
			values = append(values, v)
		case path.OK():
			values = append(values, f.Eval(path))
		case annotation.File().Language == fact.PHP:
			for _, entry := range f.Entries(v) {
				values = append(values, entry.Value)
			}
		}
	}
	return mount.Paths(f.Evaluator, values...)
}

func (f *fileReader) action(a action) {
	route := mount.Route{Place: mount.Place{Router: a.class}, Methods: a.own.methods, At: a.own.path.At(a.own.annotation, nil)}
	if len(route.Methods) == 0 {
		route.Methods = a.prefix.methods
	}
	f.found.Calls = append(f.found.Calls, a.own.annotation, a.prefix.annotation)
	if a.own.path.IsUnknown() {
		f.found.Lost = append(f.found.Lost, route.At)
		a.own.path, route.Traits = mount.Path{}, table.Subtree|table.Implied
	}
	switch a.class.File().Language.Family() {
	case fact.Java:
		f.javaAction(a, route)
	case fact.JavaScript:
		f.nestAction(a, route)
	case fact.CSharp:
		f.mvcAction(a, route)
	default:
		route.Place = a.under(route.Place, pattern.Braces)
		route.Lexical = true
		f.found.Add(route)
	}
}

// under returns the action's place below another.
func (a action) under(place mount.Place, syntax pattern.Syntax) mount.Place {
	return place.Under(a.prefix.path.Forms(syntax)...).Under(a.own.path.Forms(syntax)...)
}

// configuration returns the call of one of the names that is nearest to a class, in the class's own project.
func (f *fileReader) configuration(class fact.Node, name string) fact.Node {
	return nearestTo(class, f.configurations(class, name))
}

// nearestTo returns the node whose file is nearest to that of another, or the zero Node.
func nearestTo(from fact.Node, nodes []fact.Node) fact.Node {
	paths := make([]string, len(nodes))
	for i, n := range nodes {
		paths[i] = n.File().Path
	}
	if nearest := mount.Nearest(from.File().Path, paths); nearest >= 0 {
		return nodes[nearest]
	}
	return fact.Node{}
}

func (f *fileReader) configurations(class fact.Node, names ...string) []fact.Node {
	var calls []fact.Node
	own := f.Projects.Of(class.File().Path)
	for _, name := range names {
		for _, call := range f.configured[name] {
			if f.Projects.Of(call.File().Path) == own {
				calls = append(calls, call)
			}
		}
	}
	return calls
}
