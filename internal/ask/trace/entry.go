package trace

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/ask/impact"
	"github.com/shadowscan/shadowscan/internal/ask/snapshot"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// servers knows the code that each name runs.
type servers struct {
	scan *engine.Result
	// code holds it by resource id, for all kinds but routes.
	code map[string][]fact.Node
	// requests holds the places that send a request themselves, as a link does not.
	requests map[fact.Place]bool
}

func newServers(scan *engine.Result) *servers {
	s := &servers{scan: scan, code: map[string][]fact.Node{}, requests: map[fact.Place]bool{}}
	for _, request := range scan.Found.Requests.Requests {
		s.requests[request.At] = s.requests[request.At] || !request.Link
	}
	for _, site := range scan.Sites {
		kind := scan.Found.Namespaces[site.Kind].Kind
		if kind != nil && slices.Contains(kind.RunBy, site.Access) && !resource.IsTest(site.At) {
			if code := codeAt(site); code.OK() {
				s.code[site.Resource()] = append(s.code[site.Resource()], code)
			}
		}
	}
	return s
}

// codeAt returns the code that a declaration or a consumer stands for.
func codeAt(site resource.Site) fact.Node {
	n := site.At.Node()
	switch {
	case site.IsWholeFile():
		return site.At.File.Root()
	case site.Symbol.Kind() == fact.Func || site.Symbol.Kind() == fact.Class:
		return site.Symbol
	case n.Kind() == fact.Func || n.Kind() == fact.Class:
		return n
	}
	// subscribe("orders", handle) runs only what it is given, unless it is a loop's own read.
	for call := n.Enclosing(fact.Call); call.OK(); call = call.Parent().Enclosing(fact.Call) {
		if call.Role() != fact.Annotation && call.Definition() == n.Definition() && call.Callback().OK() {
			return call
		}
	}
	return cmp.Or(n.Definition(), n.Enclosing(fact.Call))
}

// isLink tells a route that a page or a redirect only points to.
func (s *servers) isLink(site resource.Site) bool {
	return site.Kind == resource.Route && !s.requests[site.At]
}

// runBy returns the code that a use runs.
func (s *servers) runBy(use resource.Site) []fact.Node {
	if use.Kind == resource.Route {
		return functionsOf(s.scan.Found.Routes.Serving(cmp.Or(use.Method, table.AnyMethod), use.Name))
	}
	if kind := s.scan.Found.Namespaces[use.Kind].Kind; kind == nil || slices.Contains(kind.RunBy, use.Access) {
		return nil
	}
	return s.code[use.Resource()]
}

func functionsOf(handlers []table.Handler) (functions []fact.Node) {
	for _, handler := range handlers {
		if handler.Func.OK() {
			functions = append(functions, handler.Func)
		}
	}
	return functions
}

// request matches "GET /orders/7?page=2", with or without the method, a host or "route:".
var request = regexp.MustCompile(`^(?:([A-Za-z]+) +)?(?:route:|https?://[^/]+)?(/\S*)$`)

// entriesOf returns the code at which a target starts, and the resources that the target stands for.
func (s *servers) entriesOf(linked *snapshot.Scan, target, path string) ([]fact.Node, []string, error) {
	if strings.TrimSpace(target) == "" {
		return nil, nil, errors.New(`trace needs a target: a request such as "GET /orders/7", a task or a function`)
	}
	if parts := request.FindStringSubmatch(strings.TrimSpace(target)); parts != nil && path == target {
		return s.handlersOf(cmp.Or(strings.ToUpper(parts[1]), table.AnyMethod), impact.RouteName(parts[2]))
	}
	ids, code, err := impact.Find(linked, target, path)
	if err != nil || len(code) > 0 {
		return code, nil, err
	}
	for _, id := range ids {
		code = append(code, s.code[id]...)
		if kind, name := resource.Split(id); kind == resource.Route {
			code = append(code, s.runBy(resource.Site{Kind: kind, Name: name, Access: report.Call})...)
		}
	}
	if len(code) == 0 {
		return nil, nil, fmt.Errorf("no code is known to run for %s; `shadowscan impact` lists what uses it",
			strings.Join(ids, ", "))
	}
	return code, ids, nil
}

func (s *servers) handlersOf(method, path string) (code []fact.Node, ids []string, err error) {
	routes := s.scan.Found.Routes
	handlers := routes.Serving(method, path)
	if len(handlers) == 0 {
		hint := "`shadowscan list route` shows the routes"
		if others := routes.Serving(table.AnyMethod, path); len(others) > 0 {
			hint = "one takes " + others[0].Method
		} else if nearest := routes.Nearest(path); nearest != "" {
			hint = "the nearest route is " + nearest
		}
		return nil, nil, fmt.Errorf("no handler serves %s; %s", strings.TrimPrefix(method+" "+path, "* "), hint)
	}
	for _, handler := range handlers {
		ids = append(ids, resource.Route.ID(handler.Path()))
	}
	if code = functionsOf(handlers); len(code) == 0 {
		at := handlers[0].At
		return nil, nil, fmt.Errorf(
			"%s is declared at %s:%d, but its handler is a library's or could not be followed; "+
				"give the function as the target",
			ids[0],
			at.File.Path,
			at.Line(),
		)
	}
	return code, slices.Compact(slices.Sorted(slices.Values(ids))), nil
}
