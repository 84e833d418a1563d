package keys

import (
	"maps"
	"slices"
	"sync"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// Table holds the declared keys of every object. It is read-only once made.
type Table struct {
	// objects holds, under a scope without its method, the object of each method.
	objects      map[Scope][]*object
	declarations []resource.Site
}

type object struct {
	scope Scope
	// groups holds the positions of the object's declarations, in lists that other objects share.
	groups []*[]int
	// keys gives the declarations by their folded name. Most objects have no client, and are never asked.
	keys func() map[string][]*resource.Site
}

// NewTable returns the table of those sites that declare a key of a route.
func NewTable(sites []resource.Site) *Table {
	t := &Table{objects: map[Scope][]*object{}}
	var declaring []*resource.Site
	for i := range sites {
		if site := &sites[i]; site.Kind == resource.Key && site.Access == report.Declare && site.Scope != "" {
			declaring = append(declaring, site)
		}
	}
	t.declarations = make([]resource.Site, len(declaring))
	// The keys of one class have the same scopes.
	byScopes := map[string]*[]int{}
	for i, site := range declaring {
		group := byScopes[site.Scope]
		if group == nil {
			group = new([]int)
			byScopes[site.Scope] = group
			for _, scope := range Split(site.Scope) {
				o := t.objectOf(scope)
				o.groups = append(o.groups, group)
			}
		}
		t.declarations[i], *group = *site, append(*group, i)
	}
	return t
}

func folded(name string) string { return catalog.FoldedSpelling.Key(name) }

func (s Scope) withoutMethod() Scope { return Scope{Path: s.Path, Side: s.Side, Parent: s.Parent} }

func (t *Table) objectOf(scope Scope) *object {
	id := scope.withoutMethod()
	for _, o := range t.objects[id] {
		if o.scope == scope {
			return o
		}
	}
	o := &object{scope: scope}
	o.keys = sync.OnceValue(func() map[string][]*resource.Site { return t.byName(o.groups) })
	t.objects[id] = append(t.objects[id], o)
	return o
}

func (t *Table) byName(groups []*[]int) map[string][]*resource.Site {
	var positions []int
	for _, group := range groups {
		positions = append(positions, *group...)
	}
	slices.Sort(positions)
	keys := make(map[string][]*resource.Site, len(positions))
	for _, i := range positions {
		name := folded(t.declarations[i].Name)
		keys[name] = append(keys[name], &t.declarations[i])
	}
	return keys
}

// Declarations returns the sites that declare a key.
func (t *Table) Declarations() []resource.Site { return t.declarations }

// Fit says how well a route knows a key.
type Fit uint8

const (
	// NoObject means that nothing is known of the object's keys.
	NoObject Fit = iota
	// Missing means that the object is known, and that the key is not among those that could be read.
	Missing
	// Recased means that the object has the key in another casing, which a setting or a converter may bridge.
	Recased
	// Exact means that the object has the key.
	Exact
)

// Answer is what one side of one route says of a key.
type Answer struct {
	// Scope is the first that was asked about.
	Scope Scope
	Fit   Fit
	// Declarations holds those that fit.
	Declarations []*resource.Site
	objects      []*object
}

// Ask returns an answer for each side of each route in a site's scope, in the scope's order. The scopes of one route
// are alternatives: a client's response.data may be the body, or the body's key "data".
func (t *Table) Ask(site resource.Site) []Answer {
	if site.Scope == "" {
		return nil
	}
	name, scopes, positions := folded(site.Name), Split(site.Scope), map[Scope]int{}
	answers := make([]Answer, 0, len(scopes))
	for _, scope := range scopes {
		route := Scope{Method: scope.Method, Path: scope.Path, Side: scope.Side}
		if _, known := positions[route]; !known {
			positions[route], answers = len(answers), append(answers, Answer{Scope: scope})
		}
		a, id := &answers[positions[route]], scope.withoutMethod()
		for _, o := range append(slices.Clip(t.objects[id]), t.objects[id.Under(Any)]...) {
			if o.scope.Method == scope.Method || o.scope.Method == Any || scope.Method == Any {
				a.add(o, site.Name, o.keys()[name])
			}
		}
	}
	return answers
}

func (a *Answer) add(o *object, name string, alike []*resource.Site) {
	a.Fit, a.objects = max(a.Fit, Missing), append(a.objects, o)
	for _, declaration := range alike {
		fit := Recased
		if declaration.Name == name {
			fit = Exact
		}
		if fit > a.Fit {
			a.Fit, a.Declarations = fit, nil
		}
		if fit == a.Fit {
			a.Declarations = append(a.Declarations, declaration)
		}
	}
}

// Objects returns the scopes, as declared, of the objects that gave the answer.
func (a Answer) Objects() []Scope {
	scopes := make([]Scope, len(a.objects))
	for i, o := range a.objects {
		scopes[i] = o.scope
	}
	return scopes
}

// IsComplete tells whether all the keys of the objects could be read.
func (a Answer) IsComplete() bool {
	return a.Fit != NoObject && !slices.ContainsFunc(a.objects, func(o *object) bool { return o.scope.Partial })
}

// Keys returns the names that the objects have, sorted.
func (a Answer) Keys() []string {
	names := map[string]bool{}
	for _, o := range a.objects {
		for _, declarations := range o.keys() {
			for _, declaration := range declarations {
				names[declaration.Name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// Declaring returns the declarations that serve a use, on any of its routes.
func (t *Table) Declaring(use resource.Site) (declarations []*resource.Site) {
	for _, answer := range t.Ask(use) {
		declarations = append(declarations, answer.Declarations...)
	}
	return declarations
}
