package route

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// Code can ask for a route's URL by a name. The catalogue's rows and package framework find those uses. This file
// declares the names, and makes each use a call of its route.

// names holds the routes that have names.
type names struct {
	byName map[string][]mount.Named
	// byFile holds them by the file that spells or implies the name.
	byFile map[*fact.File][]mount.Named
	// local holds the whole names by their part after the scope.
	local map[string][]string
}

func (t *Table) declareNames(all []mount.Named) {
	t.names = names{map[string][]mount.Named{}, map[*fact.File][]mount.Named{}, map[string][]string{}}
	for _, named := range all {
		if named.At.File == nil || named.Text == "" {
			continue
		}
		if strings.Contains(named.Text, resource.Hole) {
			t.Unread(mount.NameKind, named.At, named.Text)
			continue
		}
		t.Add(resource.Site{
			Kind: mount.NameKind, Name: named.Text, Access: report.Declare, At: named.At, Evidence: named.Evidence,
		})
		t.names.byName[named.Text] = append(t.names.byName[named.Text], named)
		t.names.byFile[named.At.File] = append(t.names.byFile[named.At.File], named)
		if local := strings.TrimPrefix(named.Text, named.Scope); !slices.Contains(t.names.local[local], named.Text) {
			t.names.local[local] = append(t.names.local[local], named.Text)
		}
	}
}

// declaredNames returns the names that are declared.
func (t *Table) declaredNames() mount.DeclaredNames {
	declared := make(mount.DeclaredNames, len(t.names.byName))
	for name, routes := range t.names.byName {
		declared[name] = routes[0].At.File.Language.Family()
	}
	return declared
}

// LinkNames completes the uses of route names among all that was found, and adds to each the call of its route.
func (t *Table) LinkNames(found *resource.Found) {
	found.Sites = withoutRepeatedGuesses(found.Sites)
	var calls []resource.Site
	anyDeclared := false
	for i := range found.Sites {
		site := &found.Sites[i]
		anyDeclared = anyDeclared || site.Kind == mount.NameKind && site.Access == report.Declare
		if site.Kind != mount.NameKind || !site.Refers() {
			continue
		}
		if local, isRelative := strings.CutPrefix(site.Name, "."); isRelative {
			t.names.qualify(site, local)
		}
		if site.Access.IsUse() {
			calls = append(calls, t.names.callsBy(*site)...)
		}
	}
	// Words such as url and route are common in templates, and mean a name only where routes have names.
	if !anyDeclared {
		found.Sites = slices.DeleteFunc(found.Sites, func(s resource.Site) bool { return s.Kind == mount.NameKind })
		isName := func(u resource.Unresolved) bool { return u.Kind == mount.NameKind }
		found.Unresolved = slices.DeleteFunc(found.Unresolved, isName)
	}
	found.Add(calls...)
}

// withoutRepeatedGuesses drops the assumed uses of names at places that declare a name, or are known to use one.
func withoutRepeatedGuesses(sites []resource.Site) []resource.Site {
	isGuess := func(s resource.Site) bool { return s.Access.IsUse() && s.Evidence.IsAssumed() }
	known := map[fact.Place]bool{}
	for i := range sites {
		if sites[i].Kind == mount.NameKind && !isGuess(sites[i]) {
			known[sites[i].At] = true
		}
	}
	if len(known) == 0 {
		return sites
	}
	return slices.DeleteFunc(sites, func(s resource.Site) bool {
		return s.Kind == mount.NameKind && isGuess(s) && known[s.At]
	})
}

// qualify gives a relative name, such as ".login", the scope of the routes that it is used among.
func (n names) qualify(site *resource.Site, local string) {
	var scopes []string
	for _, named := range n.byFile[site.At.File] {
		holdsSite := func(h table.Handler) bool { return h.Func.Contains(site.At.Node()) }
		if slices.ContainsFunc(named.Handlers, holdsSite) {
			site.Name = named.Scope + local
			return
		}
		if !slices.Contains(scopes, named.Scope) {
			scopes = append(scopes, named.Scope)
		}
	}
	if len(scopes) == 1 {
		site.Name = scopes[0] + local
		return
	}
	// Any handler may reach a template or a helper, so only the rest of the name is sure.
	site.Name, site.Evidence = local, resource.NameOnly
	if whole := n.local[local]; len(whole) == 1 {
		site.Name, site.Evidence = whole[0], resource.Convention
	}
}

// callsBy returns a call of each path that the name at a use stands for. The calls are Indirect, since the use goes on
// working when the path changes.
func (n names) callsBy(use resource.Site) []resource.Site {
	var calls []resource.Site
	for _, named := range n.byName[use.Name] {
		for _, h := range named.Handlers {
			call := resource.Site{
				Kind: resource.Route, Name: h.Path(), Access: report.Call, At: use.At, Method: table.AnyMethod,
				Evidence: max(use.Evidence, resource.Typed), Indirect: true,
			}
			isInTestOnly := resource.IsTest(named.At) && !resource.IsTest(use.At)
			if !h.Has(table.Implied) && !isInTestOnly && !slices.Contains(calls, call) {
				calls = append(calls, call)
			}
		}
	}
	return calls
}
