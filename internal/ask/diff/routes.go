package diff

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// routes finds the calls that lost their handler. A call has the id of the handler that it matches, so with the
// handler it also loses its id: it keeps its own spelling, or takes the id of a catch-all.
type routes struct {
	before, now declarations
	gone        map[string]resource.Site
	goneNames   []string
	// reached holds the ids that each line of the base called, by its file's present path and its text.
	reached map[[2]string][]string
}

func (c *change) newRoutes(before, now declarations, gone map[string]resource.Site) routes {
	r := routes{before: before, now: now, gone: gone, reached: map[[2]string][]string{}}
	for _, site := range gone {
		if site.Kind == resource.Route {
			r.goneNames = append(r.goneNames, site.Name)
		}
	}
	for i, site := range c.base.Report.Sites {
		if c.base.Sites[i].Kind == resource.Route && site.Access.IsUse() {
			line := [2]string{c.pathNow(site.File), site.Quote}
			r.reached[line] = append(r.reached[line], site.Resource)
		}
	}
	return r
}

// lostBy returns the removed handler that served a call.
func (r routes) lostBy(call report.Site) (resource.Site, bool) {
	handlers, reached := r.now[call.Resource], r.reached[[2]string{call.File, call.Quote}]
	if handler, ok := r.gone[call.Resource]; ok {
		return handler, true
	}
	for _, id := range reached {
		// A handler with as many segments is /users/{} in place of /users/me, which may well do the same.
		isCatchAll := r.before[call.Resource] != nil &&
			(strings.Count(call.Resource, "/") < strings.Count(id, "/") || r.before[call.Resource][0].CatchAll)
		if handler, ok := r.gone[id]; ok && !slices.Contains(reached, call.Resource) && (handlers == nil || isCatchAll) {
			return handler, true
		}
	}
	_, path := resource.Split(call.Resource)
	if handlers != nil {
		handler, lost := lostMethod(call.Method, r.before[call.Resource], handlers)
		return handler, lost && hasWord(path)
	}
	handler, ok := r.gone[resource.Route.ID(resource.Handler(r.goneNames, path))]
	return handler, ok && !slices.Contains(reached, call.Resource)
}

// lostUnproven returns the removed handler that alone showed an expression to be a call, and served it.
func (r routes) lostUnproven(call resource.Site) (resource.Site, bool) {
	if len(r.goneNames) == 0 {
		return resource.Site{}, false
	}
	id, at := resource.Route.ID(resource.Handler(r.goneNames, call.Name)), engine.Locate(call.At)
	handler, ok := r.gone[id]
	return handler, ok && slices.Contains(r.reached[[2]string{at.File, at.Quote}], id)
}

// lostMethod returns the handler of a method, if the route is now served for other methods only.
func lostMethod(method string, before, now []resource.Site) (resource.Site, bool) {
	i := slices.IndexFunc(before, func(handler resource.Site) bool { return handler.Method == method })
	served := slices.ContainsFunc(now, func(handler resource.Site) bool { return handler.Method == method || handler.Method == "*" })
	if i < 0 || served || method == "*" {
		return resource.Site{}, false
	}
	return before[i], true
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
	return handlers[max(slices.IndexFunc(handlers, func(handler resource.Site) bool { return handler.Method == method }), 0)]
}

// hasWord tells whether a route has a literal part. One that has none matches calls that were never meant for it.
func hasWord(route string) bool { return strings.Trim(route, "/{}") != "" }
