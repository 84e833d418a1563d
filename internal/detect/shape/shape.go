// Package shape ties keys to routes. Package handler reads what each route's handler sends and reads, and package
// client follows what each caller gets and sends. Neither looks at the other: they meet only in the scopes of their
// sites.
package shape

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/detect/shape/handler"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
	"github.com/shadowscan/shadowscan/report"
)

// Result is what is known of the declared keys besides their sites.
type Result struct {
	// objects holds those that have keys, by the scope of their body and then by their parent.
	objects map[keys.Scope]map[string]*object
	columns map[spot]resource.Site
}

// object is one object of a request or a response.
type object struct {
	// unread counts the parts whose keys could not be read.
	unread int
	// scope is as a site holds it.
	scope string
}

// spot is one key at one place.
type spot struct {
	at   fact.Place
	name string
}

// Unread counts the parts of some objects whose keys could not be read.
func (r *Result) Unread(objects []keys.Scope) (parts int) {
	counted := map[*object]bool{}
	for _, scope := range objects {
		byParent := r.objects[keys.Scope{Method: scope.Method, Path: scope.Path, Side: scope.Side}]
		for _, o := range []*object{byParent[scope.Parent], byParent[keys.Any]} {
			if o != nil && !counted[o] {
				parts, counted[o] = parts+o.unread, true
			}
		}
	}
	return parts
}

// Column returns a use of the column whose very value a declared key is, if it is one's.
func (r *Result) Column(declaration resource.Site) (resource.Site, bool) {
	column, carries := r.columns[spot{declaration.At, declaration.Name}]
	return column, carries
}

// Handlers is what the handlers of each file send and read.
type Handlers []handler.Shapes

// Join adds the keys of routes to all that was found, and gives the uses of keys the scopes that clients have for them.
func Join(handlers Handlers, clients []resource.Site, all *resource.Found) *Result {
	r := &Result{objects: objectsOf(handlers), columns: map[spot]resource.Site{}}
	declarations := r.declare(handlers, columnsByFile(all.Sites))
	all.Sites = append(withScopes(all.Sites, clients), declarations...)
	return r
}

// ReadHandlers reads the shapes of the handlers that serve data.
func ReadHandlers(scan *detect.Scan, served []table.Handler, models *model.Index) Handlers {
	byFile := map[string][]table.Handler{}
	for _, h := range served {
		if h.Func.OK() && h.Func.Kind() != fact.Root && !h.Has(table.Page) && !resource.IsTest(h.At) {
			byFile[h.Func.File().Path] = append(byFile[h.Func.File().Path], h)
		}
	}
	if len(byFile) == 0 {
		return nil
	}
	handlers := resolve.NewLookup(scan.Program, "handlers of a file", byFile)
	shapes := pass.New("shapes of handlers", models.Content)
	return resolve.EachFile(scan.Program, shapes, func(e *resolve.Evaluator, file *fact.File) handler.Shapes {
		return handler.Read(e, file, handlers.Get(e, file.Path), models)
	})
}

// objectsOf returns Result.objects. A body always has the object that stands for any depth.
func objectsOf(parts []handler.Shapes) map[keys.Scope]map[string]*object {
	var bodies []*handler.Body
	for _, part := range parts {
		bodies = append(bodies, part.Bodies...)
	}
	objects := map[keys.Scope]map[string]*object{}
	for _, body := range bodies {
		if objects[body.Scope] == nil {
			objects[body.Scope] = map[string]*object{keys.Any: {}}
		}
		byParent := objects[body.Scope]
		for _, entry := range body.Entries {
			if byParent[entry.Parent] == nil {
				byParent[entry.Parent] = &object{}
			}
		}
	}
	for _, body := range bodies {
		byParent := objects[body.Scope]
		for _, parent := range body.Unread {
			if o := byParent[parent]; o != nil {
				o.unread++
			}
		}
	}
	for scope, byParent := range objects {
		for parent, o := range byParent {
			scope.Parent, scope.Partial = parent, o.unread > 0
			o.scope = scope.String()
		}
	}
	return objects
}

// declare makes one site for each key at each place, whatever routes it serves.
func (r *Result) declare(parts []handler.Shapes, columns columnSites) []resource.Site {
	var all []*declaration
	bySpot := map[spot]*declaration{}
	for _, part := range parts {
		byIndex := make([]*declaration, len(part.Keys))
		for i, k := range part.Keys {
			d := bySpot[spot{k.At, k.Name}]
			if d == nil {
				d = &declaration{first: k}
				bySpot[spot{k.At, k.Name}], all = d, append(all, d)
			}
			if byIndex[i] = d; !slices.ContainsFunc(d.traced, k.HasSameValue) {
				d.columns, d.traced = append(d.columns, r.trace(k, columns)...), append(d.traced, k)
			}
		}
		for _, body := range part.Bodies {
			byParent := r.objects[body.Scope]
			for _, entry := range body.Entries {
				d := byIndex[entry.Key]
				d.scopes = append(d.scopes, byParent[entry.Parent].scope)
			}
		}
	}
	sites := make([]resource.Site, len(all))
	for i, d := range all {
		sites[i] = d.site()
	}
	return sites
}

// declaration is one key at one place, as all the routes that it serves have it.
type declaration struct {
	first           handler.Key
	scopes, columns []string
	// traced holds the keys whose values gave the columns.
	traced []handler.Key
}

func (d *declaration) site() resource.Site {
	lines := func(texts []string) string {
		slices.Sort(texts)
		return strings.Join(slices.Compact(texts), "\n")
	}
	return resource.Site{
		Kind: resource.Key, Name: d.first.Name, Access: report.Declare, At: d.first.At,
		Evidence: resource.ConventionIf(d.first.Assumed), Scope: lines(d.scopes), Carries: lines(d.columns),
	}
}

// trace returns the ids of the columns that a key's value comes from, and notes the one whose very value it is.
func (r *Result) trace(k handler.Key, columns columnSites) (ids []string) {
	if k.Column != nil {
		r.columns[spot{k.At, k.Name}] = *k.Column
		return []string{k.Column.Resource()}
	}
	for i, source := range k.Sources {
		inside := columns.within(source)
		named := slices.DeleteFunc(
			slices.Clone(inside),
			func(column *resource.Site) bool { return !isValueOf(source, *column) },
		)
		if len(named) > 0 {
			r.columns[spot{k.At, k.Name}], inside = *named[len(named)-1], named
		} else if i > 0 || source.Kind() == fact.Map || source.Kind() == fact.List {
			// An inner object's keys carry their own columns.
			continue
		}
		for _, column := range inside {
			ids = append(ids, column.Resource())
		}
	}
	return ids
}

// isValueOf tells whether a field or an expression stands for a column, rather than merely involves it.
func isValueOf(source fact.Node, column resource.Site) bool {
	name := source
	if source.Kind() == fact.Index {
		name = source.Kid(fact.Key)
	}
	isDefinition := source.Kind() == fact.Var && column.Access == report.Bind
	return isDefinition || column.At == name.At() ||
		source.Kind() == fact.Index && resource.Bare(column.Resource()) == name.Name()
}

// columnSites holds each file's uses of columns, by position.
type columnSites map[*fact.File][]*resource.Site

func columnsByFile(sites []resource.Site) columnSites {
	columns := columnSites{}
	for i := range sites {
		site := &sites[i]
		if site.Kind == resource.Column && site.Refers() && !site.Migration && site.Evidence != resource.NameOnly {
			columns[site.At.File] = append(columns[site.At.File], site)
		}
	}
	for _, own := range columns {
		slices.SortFunc(
			own,
			func(a, b *resource.Site) int { return cmp.Or(a.At.Offset-b.At.Offset, cmp.Compare(a.Name, b.Name)) },
		)
	}
	return columns
}

func (c columnSites) within(n fact.Node) []*resource.Site {
	own := c[n.File()]
	position := func(offset int) int {
		i, _ := slices.BinarySearchFunc(own, offset, func(s *resource.Site, at int) int { return s.At.Offset - at })
		return i
	}
	return own[position(n.Span().Start):position(n.Span().End)]
}

// withScopes returns all sites, with each scoped use in the place of any plain one at the same spot.
func withScopes(sites, uses []resource.Site) []resource.Site {
	type use struct {
		spot
		access report.Access
	}
	scoped := make(map[use]int, len(uses))
	for i, site := range uses {
		scoped[use{spot{site.At, site.Name}, site.Access}] = i
	}
	sites = slices.DeleteFunc(sites, func(site resource.Site) bool {
		if site.Kind != resource.Key {
			return false
		}
		i, isScoped := scoped[use{spot{site.At, site.Name}, site.Access}]
		if isScoped && (site.Tracked || site.Symbol.OK()) {
			uses[i].Tracked, uses[i].Symbol = site.Tracked, site.Symbol
		}
		return isScoped
	})
	return append(sites, uses...)
}
