// Package calls reads the frameworks in which calls on a router register routes, as the catalogue describes them.
//
// A method's name alone says little (get), so each receiver is traced back to the call that made it: through
// variables, fields, results, parameters and groups. That also gives the prefixes on the way.
package calls

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/manifest"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

type description = catalog.Router

// framework is a library that has routers.
type framework struct {
	description
	library *catalog.Library
	methods map[string]*catalog.Route
	// used is set when the repository imports or calls the library somewhere.
	used bool
}

// family holds the frameworks of one language.
type family struct {
	frameworks []*framework
	// methods holds what each framework says of a method's name.
	methods map[string][]*catalog.Route
}

// Reader reads the files of one repository. It is safe for concurrent use.
type Reader struct {
	families map[fact.Language]*family
	// dispatched holds the calls of interfaces' methods, by name.
	dispatched map[string][]fact.Node
	// overloaded holds the HTTP methods for which the repository extends Ktor's Route.
	overloaded map[string]bool
}

// NewReader finds out which frameworks the repository uses.
func NewReader(scan *detect.Scan) *Reader {
	r := &Reader{families: map[fact.Language]*family{}, dispatched: map[string][]fact.Node{}, overloaded: map[string]bool{}}
	for _, file := range scan.Files {
		if !file.Language.IsCode() {
			continue
		}
		language := file.Language.Family()
		if r.families[language] == nil {
			r.families[language] = newFamily(language)
		}
		for _, match := range scan.Matches(file) {
			if f := r.families[language].of(match.Row.Library); f != nil {
				f.used = true
			}
		}
		r.families[language].noteImports(file)
		r.addDispatched(scan, file)
		if file.Language == fact.Kotlin {
			r.addOverloads(file)
		}
	}
	for _, all := range r.families {
		all.index(scan)
	}
	return r
}

func newFamily(language fact.Language) *family {
	all := &family{methods: map[string][]*catalog.Route{}}
	// Linking has read the catalogue already, and stopped at any error in it.
	if index, _ := catalog.For(language); index != nil {
		for _, l := range index.Routers() {
			all.frameworks = append(all.frameworks, &framework{description: *l.Router(), library: l, methods: map[string]*catalog.Route{}})
		}
	}
	return all
}

func (all *family) noteImports(file *fact.File) {
	for n := range file.Root().Kids(fact.Body) {
		if n.Kind() != fact.Import {
			continue
		}
		origin := catalog.Origin(n.Kid(fact.Source).Name())
		// from rest_framework import routers
		if member := n.Kid(fact.Value); member.OK() {
			origin += "." + member.Name()
		}
		for _, f := range all.frameworks {
			f.used = f.used || slices.ContainsFunc(f.library.Imports, func(source string) bool {
				_, ok := catalog.Under(origin, source)
				return ok
			})
		}
	}
}

// index drops the frameworks that the repository does not have, since a name such as Get would make each of its
// calls worth tracing, and indexes the methods of the rest.
func (all *family) index(scan *detect.Scan) {
	all.frameworks = slices.DeleteFunc(all.frameworks, func(f *framework) bool {
		return !f.used && !f.library.Ambient && !slices.ContainsFunc(scan.Projects.Manifests(), func(m *manifest.Manifest) bool {
			return slices.ContainsFunc(f.library.Packages, scan.Projects.Of(m.Path).Uses)
		})
	})
	for _, f := range all.frameworks {
		for i := range f.Methods {
			for _, name := range f.Methods[i].Names {
				f.methods[name], all.methods[name] = &f.Methods[i], append(all.methods[name], &f.Methods[i])
			}
		}
	}
}

func (r *Reader) addDispatched(scan *detect.Scan, file *fact.File) {
	for class := range file.Root().Kids(fact.Body) {
		if class.Kind() != fact.Class || !class.Has(fact.Abstract) {
			continue
		}
		for method := range class.Kids(fact.Body) {
			if method.Kind() == fact.Func && method.Kid(fact.Parameter).OK() && !method.Kid(fact.Body).OK() {
				r.dispatched[method.Name()] = append(r.dispatched[method.Name()], scan.Callers(method)...)
			}
		}
	}
}

func (all *family) of(l *catalog.Library) *framework {
	for _, f := range all.frameworks {
		if f.library == l {
			return f
		}
	}
	return nil
}

// mayBeMethod tells by its shape alone whether a call could be a router's method.
func (all *family) mayBeMethod(call fact.Node) bool {
	if callee := call.Kid(fact.Callee).Kind(); callee != fact.Member {
		return callee == fact.Index && call.File().Language.Family() == fact.JavaScript && call.Arg(1).OK()
	}
	return slices.ContainsFunc(all.methods[call.CallName()], func(row *catalog.Route) bool { return fits(row, call) })
}

// takesBlock tells by its name alone whether a call could run a function as a block of routes.
func (all *family) takesBlock(call fact.Node) bool {
	return slices.ContainsFunc(all.methods[call.CallName()], func(row *catalog.Route) bool {
		return row.Blocks || row.Does == catalog.Groups && row.Child != nil
	})
}

// fits tells whether a call has the shape that a row asks for.
func fits(row *catalog.Route, call fact.Node) bool {
	isAnnotation := call.Role() == fact.Annotation
	// A decorator may also be applied by hand, or returned by a wrapper.
	isApplied := call.File().Language == fact.Python &&
		(call.Role() == fact.Callee || call.Parent().Kind() == fact.Return && strings.HasPrefix(call.Receiver().Name(), "app"))
	if call.File().Language == fact.PHP && row.Does == catalog.Serves && !call.Nth(fact.Arg, 1).OK() {
		// $request->get("name")
		return false
	}
	return (!row.Annotation || isAnnotation || isApplied) && (!row.Block || call.Callback().OK()) &&
		(call.Kid(fact.Arg).OK() || isAnnotation)
}

// has tells whether an origin is one of the framework's routers, and returns the row that makes such routers, if any.
func (f *framework) has(v *resolve.Value) (*catalog.Route, bool) {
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

// Read adds the registrations and mounts of one file.
func (r *Reader) Read(e *resolve.Evaluator, file *fact.File, found *mount.Found) {
	all := r.families[file.Language.Family()]
	if all == nil || len(all.frameworks) == 0 {
		return
	}
	t := &tracer{Evaluator: e, reader: r, family: all, found: found}
	matched := map[fact.Node]bool{}
	for _, match := range e.Matches(file) {
		if match.Row.Route != nil {
			matched[match.Node] = true
		}
	}
	for call := range file.Root().Below(fact.Call) {
		if !matched[call] && !all.mayBeMethod(call) && t.ktorOverload(call) == nil {
			continue
		}
		turns := t.turns(call)
		if len(turns) == 0 {
			t.read(call)
		}
		for _, turn := range turns {
			once := &tracer{Evaluator: e, reader: r, family: all, found: found, turn: turn, work: t.work}
			once.read(call)
			t.work = once.work
		}
	}
	if file.Language == fact.PHP {
		t.includedFiles(file)
	}
}
