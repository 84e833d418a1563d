package link

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
	"github.com/shadowscan/shadowscan/report"
)

// matchCalls gives each call that no handler of its own repository serves the id of another's handler, and the keys
// that it sends and reads that handler's scope.
func matchCalls(sites []report.Site) {
	served, handlers := map[owned]bool{}, map[string]bool{}
	for _, site := range sites {
		if kind, name := resource.Split(
			site.Resource,
		); kind == resource.Route && site.Access == report.Declare &&
			!site.Test {
			served[owned{site.Repo, name}] = true
			// A route that starts with a parameter would take the calls of every other repository.
			if !strings.HasPrefix(name, "/"+resource.Hole) {
				handlers[name] = true
			}
		}
	}
	paths := map[string][]string{}
	for _, site := range sites {
		kind, name := resource.Split(site.Resource)
		if kind == resource.Route && site.Access.IsUse() && !served[owned{site.Repo, name}] {
			paths[site.Repo] = append(paths[site.Repo], name)
		}
	}
	matched := map[owned]string{}
	for repo, called := range paths {
		slices.Sort(called)
		for path, route := range match(slices.Compact(called), slices.Sorted(maps.Keys(handlers))) {
			matched[owned{repo, path}] = route
		}
	}
	for i, site := range sites {
		switch kind, name := resource.Split(site.Resource); {
		case kind == resource.Route && site.Access.IsUse():
			sites[i].Resource = resource.Route.ID(cmp.Or(matched[owned{site.Repo, name}], name))
		case kind == resource.Key && site.Access != report.Declare && site.Scope != "":
			scopes := keys.Split(site.Scope)
			for j, scope := range scopes {
				scopes[j].Path = cmp.Or(matched[owned{site.Repo, scope.Path}], scope.Path)
			}
			sites[i].Scope = keys.Join(scopes)
		}
	}
}

// leastUnderPrefix is how many different paths must match under a prefix, for it to be that of a client's base URL.
const leastUnderPrefix = 3

// match returns the route of each of one repository's paths. A client's base URL often ends with the API's prefix,
// and is set where no scan sees it: then most of its paths match under that prefix, and few without.
func match(paths, routes []string) map[string]string {
	under := func(prefix string) map[string]string {
		found := map[string]string{}
		for _, path := range paths {
			if route := resource.Handler(routes, prefix+path); detect.HasWord(strings.TrimPrefix(route, prefix)) {
				found[path] = route
			}
		}
		return found
	}
	plain := under("")
	prefix, best := "", plain
	if 2*len(plain) < len(paths) {
		for _, candidate := range apiPrefixes(routes) {
			if found := under(candidate); len(found) > max(len(best), leastUnderPrefix-1) {
				prefix, best = candidate, found
			}
		}
	}
	for _, path := range paths {
		best[path] = cmp.Or(best[path], plain[path], resource.Handler(routes, path), prefix+path)
	}
	return best
}

// apiPrefixes returns the starts of routes that consist of "api" and versions alone.
func apiPrefixes(routes []string) (prefixes []string) {
	for _, route := range routes {
		prefix := ""
		for segment := range strings.SplitSeq(strings.TrimPrefix(route, "/"), "/") {
			if segment != "api" && segment != "rest" && strings.TrimRight(segment, "0123456789") != "v" {
				break
			}
			if prefix += "/" + segment; !slices.Contains(prefixes, prefix) {
				prefixes = append(prefixes, prefix)
			}
		}
	}
	return prefixes
}

// movedRoutes finds the calls of a group of routes that was renamed as a whole: several paths of one repository that
// nothing serves, which one change of a segment turns into routes that nothing calls.
func movedRoutes(sites []report.Site) map[owned]string {
	declared, called := map[string]bool{}, map[string]bool{}
	var calls []owned
	for _, site := range sites {
		switch kind, name := resource.Split(site.Resource); {
		case kind != resource.Route || site.Test:
		case site.Access == report.Declare:
			declared[name] = true
		case site.Access.IsUse():
			called[name], calls = true, append(calls, owned{site.Repo, name})
		}
	}
	// uncalled holds the segment that stands in each route's gap.
	uncalled := map[[2]string][]string{}
	for _, route := range slices.Sorted(maps.Keys(declared)) {
		for around, segment := range gaps(route) {
			if !called[route] {
				uncalled[around] = append(uncalled[around], segment)
			}
		}
	}
	type rename struct{ repo, before, from, to string }
	groups := map[rename]map[string]string{}
	var renames []rename
	for _, call := range calls {
		for around, from := range gaps(call.resource) {
			for _, to := range uncalled[around] {
				r := rename{call.repo, around[0], from, to}
				if groups[r] == nil {
					groups[r], renames = map[string]string{}, append(renames, r)
				}
				if !declared[call.resource] {
					groups[r][call.resource] = around[0] + to + around[1]
				}
			}
		}
	}
	moved := map[owned]string{}
	for _, r := range renames {
		// Any two collections have a list and an item, so only a third path shows that they are the same one.
		if len(groups[r]) > 2 {
			for path, route := range groups[r] {
				moved[owned{r.repo, path}] = route
			}
		}
	}
	return moved
}

// gaps yields each literal segment of a path, under the text before and after it.
func gaps(path string) iter.Seq2[[2]string, string] {
	return func(yield func([2]string, string) bool) {
		start := 0
		for segment := range strings.SplitSeq(path, "/") {
			around := [2]string{path[:start], path[start+len(segment):]}
			if start += len(segment) + 1; detect.HasWord(segment) && !yield(around, segment) {
				return
			}
		}
	}
}
