package framework

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/calls"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/symbol"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// What PHP's routers share: files of routes that are included, and handlers that are named by text.

var slim = calls.Extension{
	Files: "php/slim-routes.yaml",
	Handler: func(s calls.Step, v *resolve.Value) fact.Node {
		return phpCallable(s.Evaluator, s.Tree, v, ":", s.Call).function(s.Evaluator)
	},
}

// callable is a controller's method, as a route names it.
type callable struct {
	// class is the zero Node if the repository has no such class.
	class  fact.Node
	method string
	// at is where a string spells the method, if one does.
	at fact.Place
}

// phpCallable reads [Controller::class, "show"], Controller::class, and "Controller@show" with any separator.
func phpCallable(e *resolve.Evaluator, tree *mount.Tree, v *resolve.Value, separator string, from fact.Node) callable {
	if items := e.Elements(v); v.Kind == resolve.List && len(items) == 2 {
		method, _ := items[1].Constant()
		return callable{phpCallable(e, tree, items[0], separator, from).class, method, items[1].At}
	}
	named := callable{method: "__invoke"}
	var text strings.Builder
	for _, leaf := range v.Leaves() {
		if root := leaf.Root(); root.Kind == resolve.Class || root.Kind == resolve.Instance {
			named.class = root.Node
		} else if leaf.Kind == resolve.Literal {
			text.WriteString(leaf.Text)
		}
	}
	class, method, hasMethod := strings.Cut(text.String(), separator)
	if hasMethod {
		named.method, named.at = method, v.Leaves()[0].At
	}
	if !named.class.OK() && class != "" {
		named.class = phpClassNamed(e, tree, class, from)
	}
	return named
}

func (c callable) function(e *resolve.Evaluator) fact.Node {
	if c.class.OK() && c.at.File != nil && c.method != "" {
		name := c.class.File().Package + "." + c.class.Name() + "." + c.method
		e.Note(symbol.Mention{Name: name, At: c.at, Search: symbol.FullName, Certainty: symbol.Required})
	}
	if method := mount.MemberNamed(e, c.class, c.method); method.OK() {
		return method
	}
	return c.class
}

// phpClassNamed returns the nearest class whose full name ends as a text does, or the zero Node.
func phpClassNamed(e *resolve.Evaluator, tree *mount.Tree, name string, from fact.Node) fact.Node {
	dotted := "." + strings.Trim(strings.ReplaceAll(name, `\`, "."), ".")
	var classes []fact.Node
	for _, root := range tree.EndingWith(e, dotted[strings.LastIndexByte(dotted, '.')+1:]+".php") {
		for class := range root.Below(fact.Class) {
			if strings.HasSuffix("."+root.File().Package+"."+class.Name(), dotted) {
				classes = append(classes, class)
			}
		}
	}
	return mount.Nearest(from, classes)
}

// phpIncludes mounts each file of routes where it is required.
type phpIncludes struct{ tree *mount.Tree }

func (r phpIncludes) Read(e *resolve.Evaluator, file *fact.File, found *mount.Found) {
	if file.Language != fact.PHP {
		return
	}
	mountLaravelAPI(file, found)
	if !strings.Contains(strings.ToLower(file.Path), "route") && !file.Root().Mentions("Route") {
		return
	}
	for call := range file.Root().Below(fact.Call) {
		if name := strings.TrimSuffix(call.CallName(), "_once"); name != "require" && name != "include" {
			continue
		}
		if included := phpFileNamed(e, r.tree, e.Eval(call.Arg(0)), call); included.OK() {
			found.Mount(included, mount.Place{Router: call, Lexical: true}, call.At())
		}
	}
}

// phpFileNamed returns the Root of the nearest file whose path ends as a value does, or the zero Node. The value may
// be the result of a function such as module_path("Shop", "routes.php").
func phpFileNamed(e *resolve.Evaluator, tree *mount.Tree, v *resolve.Value, from fact.Node) fact.Node {
	if arguments := slices.Collect(v.Node.Args()); !v.IsText() && len(arguments) > 0 {
		v = e.In(v.Frame, arguments[len(arguments)-1])
	}
	leaves := v.Leaves()
	if len(leaves) == 0 || !strings.HasSuffix(leaves[len(leaves)-1].Text, ".php") {
		return fact.Node{}
	}
	ending := leaves[len(leaves)-1].Text
	if beside := e.FileAt(path.Join(path.Dir(from.File().Path), ending)); beside != nil && beside != from.File() {
		return beside.Root()
	}
	isItself := func(root fact.Node) bool { return root.File() == from.File() }
	return mount.Nearest(from, slices.DeleteFunc(tree.EndingWith(e, ending), isItself))
}
