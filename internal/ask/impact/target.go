package impact

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/near"
	"github.com/shadowscan/shadowscan/report"
)

// offered is how many near names an error lists.
const offered = 5

// ErrNoTarget is the error for an empty target.
var ErrNoTarget = errors.New("impact needs a target: " +
	"a resource id such as column:users.email, a bare name, a file or a symbol")

// resourcesOf returns the ids that have a site, sorted.
func resourcesOf(sites []report.Site) []string {
	ids := map[string]bool{}
	for _, site := range sites {
		ids[site.Resource] = true
	}
	return slices.Sorted(maps.Keys(ids))
}

// named returns the ids that a resource id or a bare name stands for. With anyCase, the case of any name is ignored.
func named(ids []string, target string, anyCase bool) []string {
	wantKind, want := resource.Parse(target, ids)
	if _, exact := slices.BinarySearch(ids, target); exact {
		return []string{target}
	}
	var found, routes []string
	for _, id := range ids {
		kind, name := resource.Split(id)
		if wantKind != "" && kind != wantKind {
			continue
		}
		if kind == resource.Route {
			routes = append(routes, name)
		}
		if isCalled(kind, name, want, anyCase) {
			found = append(found, id)
		}
	}
	if len(found) == 0 && strings.HasPrefix(want, "/") {
		if handler := resource.Handler(routes, RouteName(want)); handler != "" {
			return []string{resource.Route.ID(handler)}
		}
	}
	return found
}

// isCalled tells whether a person who types want may mean a resource.
func isCalled(kind resource.Kind, name, want string, anyCase bool) bool {
	if anyCase {
		name, want = strings.ToLower(name), strings.ToLower(want)
	}
	switch kind {
	case resource.Table, resource.Column:
		for _, schema := range []string{"public.", "dbo.", "main."} {
			if rest, ok := strings.CutPrefix(want, schema); ok && name == rest {
				return true
			}
		}
		return name == want || strings.HasSuffix(name, "."+want)
	case resource.Config:
		want = strings.ReplaceAll(want, ":", ".")
		return name == want || strings.HasSuffix(name, "."+want)
	case resource.Route:
		return name == RouteName(want)
	}
	return name == want
}

// RouteName spells a path as an id does: /users/:id/ and /users/<int:id>?page=2 are /users/{}.
func RouteName(path string) string {
	path, _, _ = strings.Cut(path, "?")
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		if segment != "" && strings.IndexByte(":{<[*$", segment[0]) >= 0 && !strings.HasPrefix(segment, resource.Hole) {
			segments[i] = resource.Hole
		}
	}
	if path = strings.Join(segments, "/"); len(path) > 1 {
		return strings.TrimSuffix(path, "/")
	}
	return path
}

// unknown is the error for a target that names nothing. others holds the symbols and files that it might have meant.
func unknown(target string, ids, others []string) error {
	wantKind, want := resource.Parse(target, ids)
	meant := map[string][]string{}
	for _, id := range ids {
		if kind, name := resource.Split(id); wantKind == "" || kind == wantKind || name == want {
			meant[name] = append(meant[name], id)
			if bare := resource.Bare(id); bare != name {
				meant[bare] = append(meant[bare], id)
			}
		}
	}
	for _, name := range others {
		meant[name] = append(meant[name], name)
	}
	var nearest []string
	for _, name := range near.Names(want, slices.Sorted(maps.Keys(meant)), offered) {
		for _, id := range meant[name] {
			if len(nearest) < offered && !slices.Contains(nearest, id) {
				nearest = append(nearest, id)
			}
		}
	}
	problem := fmt.Sprintf("no resource, file or symbol is called %q", target)
	if len(nearest) == 0 {
		return errors.New(problem + "; `shadowscan --all` lists the resources, " +
			"and `shadowscan search WORDS` finds code")
	}
	return fmt.Errorf("%s; the nearest: %s", problem, strings.Join(nearest, ", "))
}

// withoutColumns drops the columns whose table is among ids, since a table brings its columns.
func withoutColumns(ids []string) []string {
	slices.Sort(ids)
	ids = slices.Compact(ids)
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		table := resource.TableOf(id)
		_, found := slices.BinarySearch(ids, table)
		return found && table != id
	})
}
