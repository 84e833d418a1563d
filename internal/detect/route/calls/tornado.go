package calls

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Tornado adds the rules of one file: each pair of a pattern and a request handler, as a tuple or in url().
func Tornado(e *resolve.Evaluator, file *fact.File, found *mount.Found) {
	if file.Language != fact.Python || !e.Projects.Of(file.Path).Uses("tornado") && !importsTornado(file) {
		return
	}
	t := &tracer{Evaluator: e}
	for id := range file.Len() {
		rule := file.Node(id)
		path, handler := rule.Kid(fact.Item), rule.Nth(fact.Item, 1)
		if name := rule.CallName(); name == "url" || name == "URLSpec" {
			path, handler = rule.Arg(0), rule.Arg(1)
		} else if rule.Kind() != fact.List {
			continue
		}
		if kind := handler.Kind(); kind != fact.Name && kind != fact.Member || !e.Eval(path).IsText() {
			continue
		}
		var methods []string
		switch class := e.Eval(handler); {
		case class.Is("tornado.*.StaticFileHandler", "tornado.*.RedirectHandler"):
			methods = []string{"GET"}
		case class.Kind == resolve.Class && e.Extends(class.Node, "tornado.*"):
			methods = t.verbsOfClass(class.Node)
		default:
			continue
		}
		for _, spelled := range mount.Paths(e, e.Eval(path)) {
			found.Add(mount.Route{Place: mount.Place{}.Under(spelled.Forms(pattern.Regexp)...), Methods: methods, At: spelled.At(rule, nil)})
		}
	}
}

func importsTornado(file *fact.File) bool {
	return slices.ContainsFunc(slices.Collect(file.Root().Kids(fact.Body)), func(n fact.Node) bool {
		source := n.Kid(fact.Source).Name()
		return n.Kind() == fact.Import && (source == "tornado" || source == "tornado.web")
	})
}
