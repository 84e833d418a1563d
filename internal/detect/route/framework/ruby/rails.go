// Package ruby reads the routes of Rails, Sinatra and Grape, whose blocks carry more state than the catalogue can say.
package ruby

import (
	"cmp"
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Reader reads the files of one repository.
type Reader struct{ Tree *mount.Tree }

// Read adds the routes of one file.
func (r Reader) Read(e *resolve.Evaluator, file *fact.File, found *mount.Found) {
	if file.Language != fact.Ruby {
		return
	}
	for class := range file.Root().Below(fact.Class) {
		grape(e, class, found)
	}
	for call := range file.Root().Below(fact.Call) {
		if !drawsRoutes(call) {
			sinatra(e, call, found)
			continue
		}
		m := &mapper{
			Evaluator: e, tree: r.Tree, found: found, apiOnly: isAPIOnly(e, file),
			concerns: map[string]fact.Node{}, named: map[string]bool{},
		}
		var place mount.Place
		engine := e.Eval(call.Receiver().Receiver())
		if engine.Kind == resolve.Class && engine.Node.Name() == "Engine" {
			place = mount.Place{Router: engine.Node, Part: true}
		}
		m.body(call.Callback(), scope{place: place, shallowPlace: place})
	}
}

func drawsRoutes(call fact.Node) bool {
	name := call.CallName()
	return (name == "draw" || name == "append" || name == "prepend") && call.Receiver().CallName() == "routes"
}

// isAPIOnly tells whether the application beside a file of routes sets config.api_only.
func isAPIOnly(e *resolve.Evaluator, routes *fact.File) bool {
	application := e.FileAt(path.Join(path.Dir(routes.Path), "application.rb"))
	if application == nil {
		return false
	}
	for assign := range application.Root().Below(fact.Assign) {
		if assign.Kid(fact.Target).Name() == "api_only" && assign.Kid(fact.Value).Name() == "true" {
			return true
		}
	}
	return false
}

// mapper follows one block of routes as Rails runs it.
type mapper struct {
	*resolve.Evaluator
	tree     *mount.Tree
	found    *mount.Found
	concerns map[string]fact.Node
	// named holds the names that are taken.
	named   map[string]bool
	apiOnly bool
	steps   int
}

// Concerns, files and methods can include each other without end.
var (
	depthLimit = budget.Limit{Max: 20, What: "blocks of routes inside each other"}
	stepLimit  = budget.Limit{Max: 30_000, What: "lines and routes in one block of routes"}
)

// body runs the statements of a block or file.
func (m *mapper) body(holder fact.Node, s scope) {
	if s.depth++; !holder.OK() || !m.Allows(depthLimit, s.depth, holder.At()) {
		return
	}
	for n := range holder.Children() {
		if m.steps++; !m.Allows(stepLimit, m.steps, holder.File().Root().At()) {
			return
		}
		switch {
		case n.Role() == fact.Test:
		case n.Kind() == fact.Call && isOnMapper(n):
			m.found.Calls = append(m.found.Calls, n)
			line{m, n, s}.run()
		case n.Kind() == fact.Call:
			m.body(n.Callback(), s)
		case n.Kind() == fact.Block || n.Kind() == fact.Return || n.Kind() == fact.Choice:
			m.body(n, s)
		}
	}
}

// isOnMapper tells a line of routes from a call such as %w[a b].each { }.
func isOnMapper(call fact.Node) bool {
	receiver := call.Receiver()
	return !receiver.OK() || receiver.Kind() == fact.Name && (!call.Callback().OK() || receiver.Name() == "mapper")
}

// line is one call in a block of routes.
type line struct {
	*mapper
	call fact.Node
	scope
}

func (l line) run() {
	switch name := l.call.CallName(); name {
	case "get", "post", "put", "patch", "delete", "options", "head", "match":
		l.match()
	case "root":
		l.root()
	case "resources", "resource":
		l.resources(name == "resource")
	case "member", "collection", "new", "nested":
		l.body(l.call.Callback(), l.on(level(name)))
	case "namespace":
		l.body(l.call.Callback(), l.namespace())
	case "scope":
		l.body(l.call.Callback(), l.scoped())
	case "concern":
		l.concerns[l.call.Arg(0).Name()] = cmp.Or(l.call.Callback(), l.callable(l.call.Arg(1)))
	case "concerns":
		for argument := range l.call.Args() {
			l.include(l.In(l.frame, argument))
		}
	case "direct":
		l.found.Add(l.nameOnly(l.text(l.call.Arg(0))))
	case "draw":
		name, _ := l.In(l.frame, l.call.Arg(0)).Constant()
		l.body(mount.Nearest(l.call, l.tree.EndingWith(l.Evaluator, "routes/"+name+".rb")), l.scope)
	case "mount":
		l.mount()
	default:
		l.other(name)
	}
}

// callable returns the method that an object given as a concern draws its routes in.
func (l line) callable(object fact.Node) fact.Node {
	if method := l.Member(l.In(l.frame, object), "call"); method.Kind == resolve.Func {
		return method.Node
	}
	return fact.Node{}
}

// include runs the concerns that a value names.
func (l line) include(names *resolve.Value) {
	for _, name := range l.Strings(names) {
		l.body(l.concerns[name], l.scope)
	}
}

// other runs the block of any other call, or the method that it names.
func (l line) other(name string) {
	switch name {
	case "shallow":
		l.shallow = true
	case "with_options":
		l.defaults = l.call
	case "controller":
		l.controller = l.text(l.call.Arg(0))
	}
	l.gem(name)
	l.body(l.call.Callback(), l.scope)
	callee := l.In(l.frame, l.call.Kid(fact.Callee))
	if callee.Kind == resolve.Func && callee.Node.File() == l.call.File() {
		l.frame = l.Enter(callee.Node, l.call, l.frame)
		l.body(callee.Node, l.scope)
	}
}

// option returns one of a line's options, or nil.
func (l line) option(name string) *resolve.Value {
	holders := []fact.Node{l.call, l.defaults}
	for argument := range l.call.Args() {
		holders = append(holders, argument)
	}
	for _, holder := range holders {
		if value := holder.Entry(name); value.OK() {
			return l.In(l.frame, value)
		}
	}
	return nil
}

// text returns the text of an expression, with "{}" for what is unknown or can read in several ways.
func (l line) text(n fact.Node) string { return textOf(l.In(l.frame, n)) }

// textOf is text for a value. It gives "" for nil, and for Ruby's nil and false.
func textOf(v *resolve.Value) string {
	if v == nil || v.Kind == resolve.Null || v.Node.Kind() == fact.Bool {
		return ""
	}
	if spellings := v.Spellings(); len(spellings) == 1 {
		return spellings[0].String()
	}
	return "{}"
}

// paths returns the readings of a path, without the format that Rails adds to each anyway.
func (l line) paths(v *resolve.Value) []mount.Path {
	paths := mount.Paths(l.Evaluator, v)
	for i := range paths {
		paths[i].Text = strings.ReplaceAll(paths[i].Text, "(.:format)", "")
	}
	return paths
}

func (l line) forms(v *resolve.Value) []string {
	if v == nil {
		return nil
	}
	return mount.Forms(l.paths(v), pattern.Parentheses)
}
