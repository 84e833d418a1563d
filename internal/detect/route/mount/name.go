package mount

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// NameKind is the kind of the names of routes.
const NameKind resource.Kind = "route-name"

// Name is the name of a route. A Text with "{}" in it stands for names that could not be read.
type Name struct {
	Text     string
	At       fact.Place
	Evidence resource.Evidence
}

// DeclaredNames holds the names that routes have, each with the family of the language that declares it.
type DeclaredNames map[string]fact.Language

// Has tells whether a route has a name.
func (d DeclaredNames) Has(name string) bool {
	_, has := d[name]
	return has
}

// Use records that code asks for the route of this name.
func (n Name) Use(found *resource.Found) {
	if strings.Contains(n.Text, resource.Hole) {
		found.Lost(NameKind, n.At, n.Text)
		return
	}
	found.Add(resource.Site{Kind: NameKind, Name: n.Text, Access: report.Read, At: n.At, Evidence: n.Evidence})
}

// NamesIn returns the names that a value spells. The value may be nil.
func NamesIn(v *resolve.Value) []Name {
	if v == nil || v.Kind == resolve.Null {
		return nil
	}
	evidence := resource.Spelled
	if v.Use.OK() {
		evidence = resource.Typed
	}
	var names []Name
	for _, spelling := range v.Spellings() {
		names = append(names, Name{spelling.String(), v.Place(), evidence})
	}
	return names
}

// ImpliedName returns a name that a framework's convention derives from what stands at a place.
func ImpliedName(text string, at fact.Place) Name { return Name{text, at, resource.Convention} }
