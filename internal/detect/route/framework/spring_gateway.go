package framework

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// readSpringGateway adds the routes of Spring Cloud Gateway, from YAML or from its builder, and those of Zuul.
func readSpringGateway(e *resolve.Evaluator, file *fact.File, found *mount.Found) {
	switch {
	case file.Language == fact.YAML:
		for route := range file.Root().Below(fact.Map) {
			if route.Entry("predicates").OK() && route.Entry("uri").OK() {
				addGatewayRoute(found, definitionsIn(route.Entry("predicates")), definitionsIn(route.Entry("filters")))
			}
		}
		for document := range file.Root().Kids(fact.Body) {
			addZuulRoutes(found, document)
		}
	case file.Language.Family() == fact.Java && e.Projects.Of(file.Path).Uses("org.springframework.cloud"):
		for route := range file.Root().Below(fact.Call) {
			if builder := route.Callback(); route.CallName() == "route" && builder.Mentions("uri") {
				steps := definitionsInCode(e, builder)
				addGatewayRoute(found, steps, steps)
			}
		}
	}
}

// gatewayDefinition is a predicate or a filter, with its name in lower case.
type gatewayDefinition struct {
	name      string
	arguments []string
	at        fact.Place
}

// definitionsIn reads a list whose items are "Name=a, b", or a map with name and args.
func definitionsIn(list fact.Node) []gatewayDefinition {
	var all []gatewayDefinition
	for item := range list.Kids(fact.Item) {
		d := gatewayDefinition{name: item.Entry("name").Name(), at: item.At()}
		for argument := range item.Entry("args").Kids(fact.Item) {
			d.arguments = append(d.arguments, argument.Kid(fact.Value).Name())
		}
		if text, ok := item.Constant(); ok {
			d.name, text, _ = strings.Cut(text, "=")
			d.arguments = strings.Split(strings.ReplaceAll(text, " ", ""), ",")
		}
		d.name = strings.ToLower(d.name)
		all = append(all, d)
	}
	return all
}

// definitionsInCode reads the calls of a builder, in the order in which they run.
func definitionsInCode(e *resolve.Evaluator, builder fact.Node) []gatewayDefinition {
	var all []gatewayDefinition
	for call := range builder.Below(fact.Call) {
		d := gatewayDefinition{name: strings.ToLower(call.CallName()), at: call.At()}
		for argument := range call.Args() {
			text, _ := e.Eval(argument).Constant()
			d.arguments = append(d.arguments, cmp.Or(text, argument.Name()))
		}
		all = append(all, d)
	}
	slices.SortFunc(all, func(a, b gatewayDefinition) int { return a.at.Compare(b.at) })
	return all
}

func addGatewayRoute(found *mount.Found, predicates, filters []gatewayDefinition) {
	for _, predicate := range predicates {
		for _, text := range predicate.arguments {
			if predicate.name != "path" || !strings.HasPrefix(text, "/") {
				continue
			}
			for _, from := range pattern.Forms(text, pattern.Braces) {
				forwardThrough(found, from, filters, predicate.at)
			}
		}
	}
}

func forwardThrough(found *mount.Found, from string, filters []gatewayDefinition, at fact.Place) {
	to := from
	for _, filter := range filters {
		first := cmp.Or(filter.arguments...)
		switch filter.name {
		case "stripprefix":
			parts, _ := strconv.Atoi(cmp.Or(first, "1"))
			segments := pattern.Segments(to)
			to = "/" + strings.Join(segments[min(max(parts, 0), len(segments)):], "/")
		case "prefixpath":
			to = first + to
		case "setpath":
			to = cmp.Or(pattern.Forms(first, pattern.Braces)...)
		case "rewritepath":
			// YAML escapes the dollar of a group as "$\{name}".
			rest := filter.arguments[min(1, len(filter.arguments)):]
			replacement := strings.ReplaceAll(strings.Join(rest, ""), `$\`, "$")
			prefix, _, _ := strings.Cut(from, pattern.Rest)
			found.ForwardByRegexp(prefix, first, replacement, at)
			return
		}
	}
	found.Forward(from, to, at)
}

// addZuulRoutes reads zuul.routes, where a route strips its prefix unless it says otherwise.
func addZuulRoutes(found *mount.Found, document fact.Node) {
	global, _ := settingIn(document, "zuul.prefix").Constant()
	for entry := range settingIn(document, "zuul.routes").Kids(fact.Item) {
		options := entry.Kid(fact.Value)
		path, ok := cmp.Or(options.Entry("path"), options).Constant()
		prefix, _, isOpen := strings.Cut(path, "/**")
		if !ok || !isOpen {
			continue
		}
		to := ""
		if settingIn(options, "strip-prefix").Name() == "false" {
			to = prefix
		}
		found.Forward(global+prefix+"/"+pattern.Rest, to+"/"+pattern.Rest, entry.At())
	}
}
