package rule

import (
	"slices"
	"sync"

	"github.com/sourcegraph/conc/iter"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// Declare gives each kind its namespace, and each use the name under which its resource is declared.
// rest holds what was found besides the sites.
func (in *Input) Declare(rest resource.Found) {
	in.unknownRequests = sync.OnceValue(func() []bool { return unknownRequests(in) })
	sites, found := byKind(in.Sites, rest)
	around := surroundings(in.Scan)
	in.Namespaces = resource.Namespaces{}
	respelled := map[resource.Kind]*resource.Set{}
	kinds := in.Scan.Settings.AllKinds()
	sets, refined := make([]func() *resource.Set, len(kinds)), make([]resource.Namespace, len(kinds))
	iter.ForEachIdx(kinds, func(i int, described **catalog.Kind) {
		kind := resource.Kind((*described).Name)
		sets[i] = sync.OnceValue(func() *resource.Set {
			return resource.NewSet(*described, sites[kind], found[kind], around)
		})
		refined[i] = in.refine(kind, sets[i])
	})
	for i, described := range kinds {
		kind := resource.Kind(described.Name)
		in.Namespaces[kind] = resource.Names{Kind: described, Namespace: refined[i]}
		if described.Spelling != "" || len(found[kind].Aliases) > 0 {
			respelled[kind] = sets[i]()
		}
	}
	for kind, set := range respelled {
		for _, site := range sites[kind] {
			if site.Refers() {
				site.Name = set.DeclaredName(*site)
			}
		}
	}
}

// refine returns the namespace of a kind that is more than the set of its declarations.
func (in *Input) refine(kind resource.Kind, set func() *resource.Set) resource.Namespace {
	switch kind {
	case resource.Table, resource.Column:
		return newSchemaNamespace(in, set())
	case resource.Key:
		return newKeyNamespace(in)
	case resource.Route:
		return newRouteNamespace(in, set())
	case resource.Env:
		return newEnvNamespace(in, set())
	}
	if search := in.Searches[kind]; search != nil {
		return resource.Searched{Set: set(), Search: search}
	}
	return set()
}

// byKind divides the sites, and what was found besides them.
func byKind(
	all []resource.Site, rest resource.Found,
) (sites map[resource.Kind][]*resource.Site, found map[resource.Kind]resource.Found) {
	sites, found = map[resource.Kind][]*resource.Site{}, map[resource.Kind]resource.Found{}
	for i := range all {
		sites[all[i].Kind] = append(sites[all[i].Kind], &all[i])
	}
	for _, lost := range rest.Unresolved {
		own := found[lost.Kind]
		own.Unresolved = append(own.Unresolved, lost)
		found[lost.Kind] = own
	}
	for _, alias := range rest.Aliases {
		own := found[alias.Kind]
		own.Aliases = append(own.Aliases, alias)
		found[alias.Kind] = own
	}
	return sites, found
}

func surroundings(scan *detect.Scan) resource.Surroundings {
	var provisions []catalog.Provision
	for _, library := range scan.Libraries() {
		provisions = append(provisions, library.Provides...)
	}
	provisions = slices.DeleteFunc(provisions, func(provision catalog.Provision) bool {
		return len(provision.Packages) > 0 && !slices.ContainsFunc(scan.Files, func(file *fact.File) bool {
			return slices.ContainsFunc(provision.Packages, scan.Projects.Of(file.Path).Uses)
		})
	})
	return resource.Surroundings{
		Provisions: provisions,
		ProjectOf:  func(at fact.Place) string { return scan.Projects.Of(at.File.Path).Dir },
		Depends: func(at fact.Place, dependency string) bool {
			return scan.Projects.Of(at.File.Path).HasDependencyLike(dependency)
		},
		Spelled: func(declarations map[string][]resource.Site) map[string]bool {
			return spelled(scan.Files, declarations)
		},
	}
}

// spelled returns those of the declared names that a string spells in a file which does not declare them.
func spelled(files []*fact.File, declarations map[string][]resource.Site) map[string]bool {
	// A bit for the length of each name spares most strings the map.
	var lengths uint64
	for name := range declarations {
		lengths |= 1 << (len(name) % 64)
	}
	found := map[string]bool{}
	for _, file := range files {
		for text := range file.Root().Below(fact.Literal) {
			if lengths&(1<<(len(text.Name())%64)) == 0 {
				continue
			}
			sites := declarations[text.Name()]
			if len(sites) > 0 && !slices.ContainsFunc(sites, func(s resource.Site) bool { return s.At.File == file }) {
				found[text.Name()] = true
			}
		}
	}
	return found
}
