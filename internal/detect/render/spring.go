package render

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// findSpringViews reads the handlers that fill a model, and return the name of a view or make a ModelAndView.
func findSpringViews(f *finder) {
	if f.file.Language.Family() != fact.Java {
		return
	}
	for handler := range f.file.Root().Below(fact.Func) {
		if !handler.Annotated("GetMapping", "PostMapping", "RequestMapping").OK() {
			continue
		}
		render := resolve.Render{At: handler}
		var views []fact.Node
		for call := range handler.Below(fact.Call) {
			switch call.CallName() {
			case "addAttribute", "addObject", "put":
				binding := resolve.Binding{Name: f.text(call.Arg(0)), Value: call.Arg(1)}
				render.Bindings = append(render.Bindings, binding)
			case "ModelAndView":
				views = append(views, call.Arg(0))
			}
		}
		if len(render.Bindings) == 0 {
			continue
		}
		for statement := range handler.Below(fact.Return) {
			views = append(views, statement.Kid(fact.Value))
		}
		for _, view := range views {
			f.add(f.text(view), render)
		}
	}
}
