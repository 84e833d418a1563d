package framework

import (
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// readTornado adds the rules of one file: each pair of a pattern and a request handler, as a tuple or in url().
func readTornado(e *resolve.Evaluator, file *fact.File, found *mount.Found) {
	if file.Language != fact.Python || !e.Projects.Of(file.Path).Uses("tornado") && !importsTornado(file) {
		return
	}
	for rule := range file.Root().All() {
		path, handler := rule.Kid(fact.Item), rule.Nth(fact.Item, 1)
		if name := rule.CallName(); name == "url" || name == "URLSpec" {
			path, handler = rule.Arg(0), rule.Arg(1)
		} else if rule.Kind() != fact.List {
			continue
		}
		if kind := handler.Kind(); (kind == fact.Name || kind == fact.Member) && e.Eval(path).IsText() {
			addTornadoRule(e, rule, e.Eval(path), e.Eval(handler), found)
		}
	}
}

func addTornadoRule(e *resolve.Evaluator, rule fact.Node, paths, handler *resolve.Value, found *mount.Found) {
	var class fact.Node
	methods := []string{"GET"}
	if handler.Kind == resolve.Class && e.Extends(handler.Node, "tornado.*") {
		class, methods = handler.Node, mount.VerbsOfClass(e, handler.Node)
	} else if !handler.Is("tornado.*.StaticFileHandler", "tornado.*.RedirectHandler") {
		return
	}
	for _, path := range mount.Paths(e, paths) {
		route := path.Route(rule, nil)
		route.Path, route.Methods = path.Forms(pattern.Regexp), methods
		if name := rule.Entry("name"); name.OK() {
			route.Names = mount.NamesIn(e.Eval(name))
		}
		found.Add(route.ByMethod(func(method string) fact.Node { return mount.MethodFor(e, class, method) })...)
	}
}

func importsTornado(file *fact.File) bool {
	for n := range file.Root().Kids(fact.Body) {
		if source := n.Kid(fact.Source).Name(); source == "tornado" || source == "tornado.web" {
			return true
		}
	}
	return false
}
