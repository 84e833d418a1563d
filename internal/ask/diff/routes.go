package diff

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/resource"
)

// routes is the namespace of routes across a change. A call has the id of the handler that it matches, so with the
// handler it also loses its id: it keeps its own spelling, or takes the id of a catch-all.
type routes struct {
	*removals
	// before and now hold the handlers by id.
	before, now map[string][]resource.Site
	// goneNames holds the routes that have no handler left, and gone their ids.
	goneNames []string
	gone      map[string]bool
	// reached holds the ids that each line of the base called, by its file's present path and its text.
	reached map[[2]string][]string
}

func (c *change) newRoutes(plain *removals) *routes {
	r := &routes{
		removals: plain, before: byID(plain.before.Declarations()), now: byID(plain.Declarations()),
		gone: map[string]bool{}, reached: map[[2]string][]string{},
	}
	for id, handlers := range r.before {
		last := handlers[len(handlers)-1]
		if r.now[id] == nil && hasWord(last.Name) && !c.isUnreadable(c.pathNow(last.At.File.Path)) {
			r.gone[id], r.goneNames = true, append(r.goneNames, last.Name)
		}
	}
	for _, site := range c.base.Sites {
		if site.Kind == resource.Route && site.Access.IsUse() {
			line := [2]string{c.pathNow(site.At.File.Path), strings.TrimSpace(lineAt(site.At))}
			r.reached[line] = append(r.reached[line], site.Resource())
		}
	}
	return r
}

func byID(sites []resource.Site) map[string][]resource.Site {
	all := map[string][]resource.Site{}
	for _, site := range sites {
		all[site.Resource()] = append(all[site.Resource()], site)
	}
	return all
}

// Lookup says whether a call has lost its handler.
func (r *routes) Lookup(call resource.Site) resource.Verdict {
	if id := r.lostBy(call); id != "" {
		return r.lost(id, call)
	}
	return r.Namespace.Lookup(call)
}

func (r *routes) lost(id string, call resource.Site) resource.Verdict {
	verdict := r.removals.gone(handlerFor(call.Method, r.before[id]).At)
	verdict.Resources = []string{id}
	if verdict.Removal.RenamedTo == "" {
		verdict.Fix = "Call the route that replaces it, or keep the handler until nothing calls it."
	}
	return verdict
}

// reachedFrom returns the ids that a call's line reached in the base.
func (r *routes) reachedFrom(call resource.Site) []string {
	return r.reached[[2]string{call.At.File.Path, strings.TrimSpace(lineAt(call.At))}]
}

// lostBy returns the id of the removed handler that served a call, or "".
func (r *routes) lostBy(call resource.Site) string {
	id := call.Resource()
	if r.gone[id] {
		return id
	}
	handlers, reached := r.now[id], r.reachedFrom(call)
	isAsBefore := slices.Contains(reached, id)
	for _, old := range reached {
		// A handler with as many segments is /users/{} in place of /users/me, which may well do the same.
		isCatchAll := r.before[id] != nil &&
			(strings.Count(id, "/") < strings.Count(old, "/") || r.before[id][0].CatchAll)
		// An older one does not, if the handler lives on under a new name.
		isLeftBehind := r.gone[old] && r.before[id] != nil && r.successor(r.before[old][0].At) != ""
		if r.gone[old] && !isAsBefore && (handlers == nil || isCatchAll || isLeftBehind) {
			return old
		}
	}
	if handlers != nil {
		if hasWord(call.Name) && losesMethod(call.Method, r.before[id], handlers) {
			return id
		}
		return ""
	}
	if old := resource.Route.ID(resource.Handler(r.goneNames, call.Name)); r.gone[old] && !isAsBefore {
		return old
	}
	return ""
}

// unproven is the namespace for the expressions that only a matching handler shows to be calls.
type unproven struct{ *routes }

func (c *change) unprovenCalls() resource.Namespaces {
	names := c.names[resource.Route]
	names.Namespace = unproven{names.Namespace.(*routes)}
	return resource.Namespaces{resource.Route: names}
}

// Lookup finds the removed handler that served an expression, and so showed it to be a call.
func (u unproven) Lookup(call resource.Site) resource.Verdict {
	id := resource.Route.ID(resource.Handler(u.goneNames, call.Name))
	if !u.gone[id] || !slices.Contains(u.reachedFrom(call), id) {
		return resource.Verdict{}
	}
	return u.lost(id, call)
}

// losesMethod tells whether a route that was served for a method is now served for other methods only.
func losesMethod(method string, before, now []resource.Site) bool {
	had := slices.ContainsFunc(before, func(handler resource.Site) bool { return handler.Method == method })
	has := slices.ContainsFunc(
		now,
		func(handler resource.Site) bool { return handler.Method == method || handler.Method == "*" },
	)
	return had && !has && method != "*"
}

// handlerFor returns the one among a route's handlers that serves a method, else the first.
func handlerFor(method string, handlers []resource.Site) resource.Site {
	if len(handlers) == 0 {
		return resource.Site{}
	}
	// An API description only repeats what the code says.
	isDescribed := func(handler resource.Site) bool { return !handler.At.File.Language.IsCode() }
	if inCode := slices.DeleteFunc(slices.Clone(handlers), isDescribed); len(inCode) > 0 {
		handlers = inCode
	}
	takesMethod := func(handler resource.Site) bool { return handler.Method == method }
	return handlers[max(slices.IndexFunc(handlers, takesMethod), 0)]
}

// hasWord tells whether a route has a literal part. One that has none matches calls that were never meant for it.
func hasWord(route string) bool { return strings.Trim(route, "/{}") != "" }
