package render

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/template"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

var (
	// rendering holds the functions that take a template by a name that may be computed, or lack its extension.
	rendering = strings.Fields(`render render_template render_to_string renderView TemplateResponse view markdown
		loadView ExecuteTemplate`)
	// including holds the tags by which a template hands its own variables on to another.
	including = strings.Fields("include includeIf includeWhen includeUnless extends embed component")
	// contextKeywords holds the named arguments that are a map of variables, and no variable themselves.
	contextKeywords = strings.Fields("context dictionary with data")
)

// findCalls reads the calls that are given a template's name and then its variables, as most libraries have it.
// A function of the repository's own counts too, if the name is written with its extension.
func findCalls(f *finder) {
	if template.IsRails(f.file) {
		return
	}
	for call := range f.file.Root().Below(fact.Call) {
		isInclude := f.file.Language == fact.Template && slices.Contains(including, call.CallName())
		name, at := f.templateOf(call, isInclude || slices.Contains(rendering, call.CallName()))
		if name == "" && slices.Contains(rendering, call.CallName()) {
			f.throughWrapper(call)
		}
		if name == "" || call.Has(fact.Markup) {
			continue
		}
		render := resolve.Render{At: call, SharesScope: isInclude}
		for arg := range call.Kids(fact.Arg) {
			if at.Before(arg) {
				f.addArgument(&render, arg)
			}
		}
		if isInclude && call.Parent().Kind() == fact.Operation {
			// What follows the "with" of {% include "row.html" with item=x %} stands beside the call.
			for item := range call.Parent().Kids(fact.Item) {
				if call.Before(item) {
					f.addArgument(&render, item)
				}
			}
		}
		f.addChained(&render, call)
		addResults(&render, call)
		f.add(name, render)
	}
}

// throughWrapper reads a call whose template's name comes from a parameter, as render(f"mail/{name}.html", context)
// does. Each caller then renders one template, with the variables that it passes.
func (f *finder) throughWrapper(call fact.Node) {
	for arg := range call.Args() {
		name := f.Eval(arg)
		i := slices.IndexFunc(name.Items, func(piece *resolve.Value) bool { return piece.Param.OK() })
		if name.Kind != resolve.Text || i < 0 {
			continue
		}
		for _, frame := range f.Outward(nil, name.Items[i].Param) {
			render := resolve.Render{At: frame.Outermost()}
			for later := range call.Kids(fact.Arg) {
				given := f.Eval(later)
				switch {
				case !arg.Before(later):
				case later.Kind() == fact.Name && given.Param.Parent() == frame.Func:
					f.addArgument(&render, resolve.ArgumentFor(given.Param, render.At))
				default:
					f.addArgument(&render, later)
				}
			}
			text, _ := f.In(frame, arg).Constant()
			f.add(text, render)
		}
		return
	}
}

// templateOf returns the template that a call names, and the argument that does.
func (f *finder) templateOf(call fact.Node, isKnown bool) (string, fact.Node) {
	for arg := range call.Kids(fact.Arg) {
		given := arg
		if arg.Kind() == fact.Pair {
			given = arg.Kid(fact.Value)
		}
		name := given.Name()
		switch {
		case isKnown || arg.Kid(fact.Key).Name() == "view":
			name = f.text(given)
		case given.Kind() != fact.Literal || !hasTemplateExtension(name):
			continue
		}
		if name != "" {
			return name, arg
		}
	}
	return "", fact.Node{}
}

func hasTemplateExtension(name string) bool {
	extension, endings := path.Ext(name), fact.Template.Traits().Endings
	return len(extension) > 2 && strings.Contains(endings, extension) &&
		slices.Contains(strings.Fields(endings), extension)
}

func (f *finder) addArgument(render *resolve.Render, arg fact.Node) {
	isContext := slices.Contains(contextKeywords, arg.Kid(fact.Key).Name())
	switch {
	case arg.Kind() == fact.Pair && !isContext:
		render.Bindings = append(render.Bindings, bind(arg))
	case arg.Kind() == fact.Pair:
		render.Bindings = append(render.Bindings, bind(arg))
		f.addArgument(render, arg.Kid(fact.Value))
	case arg.Kind() == fact.Spread:
		f.addArgument(render, arg.Kid(fact.Value))
	case arg.CallName() == "compact":
		for name := range arg.Below(fact.Literal) {
			render.Bindings = append(render.Bindings, resolve.Binding{Name: name.Name(), Variable: "$" + name.Name()})
		}
	case arg.CallName() == "dict":
		for inner := range arg.Kids(fact.Arg) {
			f.addArgument(render, inner)
		}
	case arg.CallName() == "locals":
		render.SharesScope = true
	case arg.Kind() == fact.Name && arg.Name() == "only":
		render.SharesScope = false
	default:
		// Go's templates call the whole of what they are given ".".
		render.Contexts = append(render.Contexts, arg)
		render.Bindings = append(render.Bindings, resolve.Binding{Name: ".", Value: arg})
	}
}

// addChained reads view("cart")->with("user", $user) and get_template("cart.html").render(context).
func (f *finder) addChained(render *resolve.Render, call fact.Node) {
	for call.Role() == fact.Object && call.Parent().Role() == fact.Callee {
		call = call.Parent().Parent()
		switch name := call.CallName(); {
		case name != "with" && name != "render":
		case call.Arg(0).Kind() == fact.Literal:
			render.Bindings = append(render.Bindings, resolve.Binding{Name: call.Arg(0).Name(), Value: call.Arg(1)})
		default:
			for arg := range call.Kids(fact.Arg) {
				f.addArgument(render, arg)
			}
		}
	}
}

// addResults takes what a function returns for the variables of the template that its annotation names, as with
// Django's inclusion tags and Symfony's #[Template].
func addResults(render *resolve.Render, call fact.Node) {
	if call.Role() != fact.Annotation {
		return
	}
	for statement := range call.Parent().Below(fact.Return) {
		render.Contexts = append(render.Contexts, statement.Kid(fact.Value))
	}
}
