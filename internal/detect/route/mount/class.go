package mount

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// ByMethod returns a route with its Func set, once for each of its methods if these have different handlers.
func (r Route) ByMethod(handler func(method string) fact.Node) []Route {
	if len(r.Methods) == 0 {
		r.Func = handler(table.AnyMethod)
		return []Route{r}
	}
	var routes []Route
	for _, method := range r.Methods {
		one := r
		one.Methods, one.Func = []string{method}, handler(method)
		if last := len(routes) - 1; last >= 0 && routes[last].Func == one.Func {
			routes[last].Methods = append(routes[last].Methods, method)
		} else {
			routes = append(routes, one)
		}
	}
	return routes
}

// members returns what a class and its ancestors in the repository define, nearest first.
func members(e *resolve.Evaluator, class fact.Node) []fact.Node {
	if class.Kind() != fact.Class {
		return nil
	}
	var all []fact.Node
	ancestors, _ := e.Ancestors(class)
	for _, ancestor := range ancestors {
		all = append(all, e.Methods(ancestor)...)
		for member := range ancestor.Kids(fact.Body) {
			if member.Kind() == fact.Var {
				all = append(all, member)
			}
		}
	}
	return all
}

// VerbsOfClass returns the HTTP methods that a class has members for.
func VerbsOfClass(e *resolve.Evaluator, class fact.Node) []string {
	var verbs []string
	for _, member := range members(e, class) {
		if verb := Verb(member.Name()); verb != "" && !slices.Contains(verbs, verb) {
			verbs = append(verbs, verb)
		}
	}
	return verbs
}

// MemberNamed returns the nearest member of a class that has a name, or the zero Node.
func MemberNamed(e *resolve.Evaluator, class fact.Node, name string) fact.Node {
	for _, member := range members(e, class) {
		if member.Name() == name {
			return member
		}
	}
	return fact.Node{}
}

// MethodFor returns the function of a handler's class that is named for an HTTP method, or else one with any of the
// other names. Without such a function, it returns the handler itself.
func MethodFor(e *resolve.Evaluator, handler fact.Node, method string, others ...string) fact.Node {
	for _, name := range append([]string{strings.ToLower(method)}, others...) {
		if member := MemberNamed(e, handler, name); member.Kind() == fact.Func {
			return member
		}
	}
	return handler
}
