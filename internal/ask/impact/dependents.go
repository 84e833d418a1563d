package impact

import (
	"cmp"
	"slices"

	"github.com/shadowscan/shadowscan/graph"
	"github.com/shadowscan/shadowscan/internal/ask/snapshot"
	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// spread walks the code graph against its edges, one distance at a time.
type spread struct {
	scan *snapshot.Scan
	// inside holds the code that was named as the target, which does not depend on itself.
	inside map[fact.Node]bool
	// listed holds the definitions that are dependents.
	listed map[fact.Node]bool
	// start holds the definitions from which the walk sets out.
	start          []fact.Node
	found, imports []report.Place
}

// dependents lists each definition that refers to the target's code or binding symbols, or calls a function that holds
// a use; then each that refers to one of those, and so on.
func dependents(scan *snapshot.Scan, code []fact.Node, sites []resource.Site) []report.Place {
	s := spread{scan: scan, inside: map[fact.Node]bool{}, listed: map[fact.Node]bool{}}
	for _, n := range code {
		s.inside[n] = true
		s.follow(n)
		if n.Kind() != fact.Func {
			eachDefinition(n, s.follow)
		}
	}
	for _, site := range sites {
		switch {
		case site.Migration:
		case site.Access == report.Bind:
			s.follow(site.Symbol)
		case site.Access.IsUse():
			holder := site.At.Node()
			s.follow(carrier(holder))
			if site.Tracked && !site.Symbol.Contains(holder) {
				s.list(holder, site.At, 1, site.Symbol.Qualified())
			}
		}
	}
	for _, site := range throughConfig(scan, sites) {
		holder := site.At.Node()
		s.list(holder, site.At, 1, site.Resource())
		s.follow(cmp.Or(site.Symbol, carrier(holder)))
	}
	s.listClients(sites)
	graph.Walk(s.start, s.visit)
	return s.sorted()
}

// throughConfig returns the uses of the config keys that take their value from the variables at some sites, as the key
// app.url does in `'url' => env('APP_URL')`.
func throughConfig(scan *snapshot.Scan, sites []resource.Site) []resource.Site {
	fed := map[string]bool{}
	for _, read := range sites {
		if read.Kind != resource.Env || read.Access != report.Read {
			continue
		}
		for _, site := range scan.SitesIn(read.At.File) {
			if site.Kind == resource.Config && site.Access == report.Declare && site.At.Line() == read.At.Line() {
				fed[site.Name] = true
			}
		}
	}
	return keep(scan.Sites, func(site resource.Site) bool {
		return site.Kind == resource.Config && site.Access != report.Declare && fed[site.Name]
	})
}

func (s *spread) follow(definition fact.Node) {
	if definition.OK() {
		s.start = append(s.start, definition)
	}
}

// visit lists what refers to a definition, and returns the definitions that carry a change further.
func (s *spread) visit(definition fact.Node, depth int) (carriers []fact.Node) {
	references := s.scan.ReferencesTo(definition)
	if definition.Has(fact.New) {
		// A constructor is called by the name of its class.
		isCalled := func(n fact.Node) bool { return n.Role() == fact.Callee }
		references = keep(s.scan.ReferencesTo(definition.Parent()), isCalled)
	}
	for _, reference := range references {
		if reference.Kind() == fact.Import && depth > 1 || reference.Definition() == definition {
			continue
		}
		s.list(reference, reference.At(), depth, definition.Qualified())
		if next := carrier(reference); next.OK() {
			carriers = append(carriers, next)
		}
	}
	return carriers
}

// carrier returns the definition through which a change to a node reaches other code. In the body of a class that is
// the field that holds the node, and for a base the class. Otherwise it is none: one `validates :email` must not make
// every user of the model depend on that column.
func carrier(n fact.Node) fact.Node {
	holder := n.Definition()
	if holder.Kind() != fact.Class {
		return holder
	}
	for n != holder && n.Parent() != holder {
		n = n.Parent()
	}
	switch {
	case n.Role() == fact.Base:
		return holder
	case n.Kind() == fact.Var:
		return n
	}
	return fact.Node{}
}

// list records the definition that holds a reference, unless a nearer reference did.
func (s *spread) list(reference fact.Node, at fact.Place, depth int, through string) {
	holder := cmp.Or(reference.Definition(), at.File.Root())
	for n := reference; n.OK(); n = n.Parent() {
		if s.inside[n] {
			return
		}
	}
	if s.listed[holder] {
		return
	}
	place := engine.Locate(at)
	place.Depth = depth
	if through != "" {
		place.Note = "through " + through
	}
	if reference.Kind() == fact.Import {
		s.imports = append(s.imports, place)
		return
	}
	s.listed[holder], s.found = true, append(s.found, place)
}

// sorted returns the dependents by distance and place. An import is one only in a file that has no other.
func (s *spread) sorted() []report.Place {
	files := map[string]bool{}
	for _, place := range s.found {
		files[place.File] = true
	}
	for _, place := range s.imports {
		if !files[place.File] {
			files[place.File], s.found = true, append(s.found, place)
		}
	}
	slices.SortStableFunc(s.found, func(a, b report.Place) int {
		return cmp.Or(a.Depth-b.Depth, cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
	return s.found
}
