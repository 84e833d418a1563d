package template

import (
	"github.com/shadowscan/shadowscan/internal/detect/lookup"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

var springHandlers = []string{
	"RequestMapping", "GetMapping", "PostMapping", "PutMapping", "PatchMapping", "DeleteMapping", "ExceptionHandler",
}

// spring reads the handlers of a controller, which return the name of a view.
func (r *reader) spring() {
	if r.file.Language.Family() != fact.Java {
		return
	}
	for handler := range r.file.Root().Below(fact.Func) {
		if !returnsView(handler) {
			continue
		}
		for statement := range handler.Below(fact.Return) {
			if statement.Enclosing(fact.Func) != handler {
				continue
			}
			for _, u := range lookup.ReadNode(r.Evaluator, statement, statement.Kid(fact.Value)) {
				u.Names[0] = withoutFragment(u.Names[0])
				if !isRedirect(u.Names[0]) && (handler.Kid(fact.Declared).OK() || u.Names[0] != resource.Hole) {
					r.add(u)
				}
			}
		}
	}
}

// isRedirect tells the view names that Spring takes for a URL.
func isRedirect(name string) bool { return lex.StartsWith(name, "redirect:", "forward:") }

func returnsView(handler fact.Node) bool {
	class, result := handler.Parent(), handler.Kid(fact.Declared)
	if result.OK() && result.Name() != "String" || !handler.Annotated(springHandlers...).OK() {
		return false
	}
	isBody := class.Annotated("ResponseBody").OK() || handler.Annotated("ResponseBody").OK()
	return !isBody && class.Annotated("Controller", "ControllerAdvice").OK()
}
