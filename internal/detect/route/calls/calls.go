// Package calls reads the frameworks in which calls on a router register routes, as the catalogue describes them.
//
// A method's name alone says little (get), so routers are a type of the evaluator's. This package says which calls
// make a router or put a prefix on one, and the evaluator brings the type to each receiver.
package calls

import (
	"path"
	"slices"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/repo/manifest"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Extension adds to some libraries what the catalogue's rows cannot say. Every function may be nil.
type Extension struct {
	// Files is a pattern of the libraries' files in the catalogue, such as "folder/*".
	Files string
	// Apply takes over a step, and reports whether it did.
	Apply func(s Step) bool
	// Children looks into a value that is being mounted and is no router, and reports whether it knows the value.
	Children func(search *Search, v *resolve.Value) bool
	// Handler finds the function that a handler names by text. It may return the zero Node.
	Handler func(s Step, v *resolve.Value) fact.Node
	// Pattern rewrites the path of a registration by what the code says of its parameters elsewhere.
	Pattern func(s Step, text string) string
	// DefaultName gives the name of a registration that spells none.
	DefaultName func(s Step) []mount.Name
	// Scopes gives a router that a step makes more scopes than its row does.
	Scopes func(s Step) []string
}

// Shared is what the readers of all frameworks may look up about a repository.
type Shared struct {
	Tree          *mount.Tree
	Configuration mount.Configuration
}

// family holds the frameworks of one language.
type family struct {
	frameworks []*framework
	// methods holds what each framework says of a method's name.
	methods map[string][]*catalog.Route
}

// Reader reads the files of one repository. It is safe for concurrent use.
type Reader struct {
	shared   Shared
	families map[fact.Language]*family
}

// NewReader finds out which frameworks the repository uses.
func NewReader(scan *detect.Scan, shared Shared, extensions []Extension) *Reader {
	r := &Reader{shared: shared, families: map[fact.Language]*family{}}
	for _, file := range scan.Files {
		if !file.Language.IsCode() {
			continue
		}
		language := file.Language.Family()
		if r.families[language] == nil {
			r.families[language] = newFamily(language, extensions)
		}
	}
	read := func(e *resolve.Evaluator, file *fact.File) []usage {
		if !file.Language.IsCode() {
			return nil
		}
		return r.families[file.Language.Family()].usesIn(file, e.Matches(file))
	}
	// What the work reads of the families is the catalogue's, and never changes.
	for i, uses := range resolve.EachFile(scan.Program, pass.New("router libraries"), read) {
		for _, use := range uses {
			f := r.families[scan.Files[i].Language.Family()].of(use.library)
			if use.overload != "" {
				f.overloads[use.overload] = true
			} else {
				f.used = true
			}
		}
	}
	for _, all := range r.families {
		all.index(scan)
	}
	return r
}

func newFamily(language fact.Language, extensions []Extension) *family {
	all := &family{methods: map[string][]*catalog.Route{}}
	// Linking has read the catalogue already, and stopped at any error in it.
	index, _ := catalog.For(language)
	if index == nil {
		return all
	}
	for _, library := range index.Routers() {
		f := &framework{
			description: library.Router(), library: library,
			methods: map[string]*catalog.Route{}, overloads: map[string]bool{},
		}
		for _, extension := range extensions {
			if fits, _ := path.Match(extension.Files, library.File); fits {
				f.extension = extension
			}
		}
		all.frameworks = append(all.frameworks, f)
	}
	return all
}

// usage says that a file imports or calls a library, or else overloads one of its functions.
type usage struct {
	library  *catalog.Library
	overload string
}

func (all *family) usesIn(file *fact.File, matches []resolve.Match) (uses []usage) {
	for _, match := range matches {
		if f := all.of(match.Row.Library); f != nil {
			uses = append(uses, usage{library: f.library})
		}
	}
	for n := range file.Root().Kids(fact.Body) {
		origin := importedBy(n)
		for _, f := range all.frameworks {
			if origin != "" && f.holds(origin) {
				uses = append(uses, usage{library: f.library})
			}
			if f.Overloaded != "" && n.Kid(fact.Owner).Name() == f.Overloaded && mount.Verb(n.Name()) != "" {
				uses = append(uses, usage{f.library, n.Name()})
			}
		}
	}
	return slices.Compact(uses)
}

// index drops the frameworks that the repository does not have, since a name such as Get would make each of its
// calls worth a look, and indexes the methods of the rest.
func (all *family) index(scan *detect.Scan) {
	all.frameworks = slices.DeleteFunc(all.frameworks, func(f *framework) bool {
		lists := func(m *manifest.Manifest) bool {
			return slices.ContainsFunc(f.library.Packages, scan.Projects.Of(m.Path).Uses)
		}
		return !f.used && !f.library.Ambient && !slices.ContainsFunc(scan.Projects.Manifests(), lists)
	})
	for _, f := range all.frameworks {
		for i := range f.Methods {
			for _, name := range f.Methods[i].Names {
				f.methods[name], all.methods[name] = &f.Methods[i], append(all.methods[name], &f.Methods[i])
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
		// router[method](path, handler)
		return callee == fact.Index && call.Arg(1).OK()
	}
	return slices.ContainsFunc(all.methods[call.CallName()], func(row *catalog.Route) bool { return fits(row, call) })
}

// takesBlock tells by its name alone whether a call could run a function as a block of routes.
func (all *family) takesBlock(call fact.Node) bool {
	return slices.ContainsFunc(all.methods[call.CallName()], func(row *catalog.Route) bool {
		return row.Blocks || row.Does == catalog.Groups && row.Child != nil
	})
}

// overloadedRow returns a library's row for a call of the repository's own function of the same name, or nil. Such
// functions add a check or documentation to the library's, and take their path as it does.
func (all *family) overloadedRow(call fact.Node) *catalog.Row {
	for _, f := range all.frameworks {
		if len(f.overloads) == 0 || !f.overloads[call.CallName()] || !call.Callback().OK() || call.Receiver().OK() {
			continue
		}
		imports := slices.ContainsFunc(slices.Collect(call.File().Root().Kids(fact.Body)), f.isImportedBy)
		for i, row := range f.library.Rows {
			if imports && slices.Contains(row.Call, call.CallName()) {
				return &f.library.Rows[i]
			}
		}
	}
	return nil
}

// Read adds the registrations and mounts of one file.
func (r *Reader) Read(e *resolve.Evaluator, file *fact.File, found *mount.Found) {
	all := r.families[file.Language.Family()]
	if all == nil || len(all.frameworks) == 0 {
		return
	}
	matched := map[fact.Node]bool{}
	for _, match := range e.Matches(file) {
		if match.Row.Route != nil {
			matched[match.Node] = true
		}
	}
	var f *fileReader
	for call := range file.Root().Below(fact.Call) {
		if !matched[call] && !all.mayBeMethod(call) && all.overloadedRow(call) == nil {
			continue
		}
		if f == nil {
			f = newFileReader(e, file, r.shared, all, found)
		}
		for _, s := range f.steps(call, nil) {
			s.apply()
		}
	}
}
