// Package ruby reads the routes of Rails, Sinatra and Grape, whose blocks carry more state than the catalogue can say.
package ruby

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// level is the kind of block that a line of routes stands in.
type level uint8

const (
	plain level = iota
	// inResource is the block of resources or resource itself; onResource that of member, collection or new.
	inResource
	onResource
)

// scope is what the blocks around a line of routes say.
type scope struct {
	place mount.Place
	// shallowPlace is the place without the enclosing resources.
	shallowPlace mount.Place
	shallow      bool
	level        level
	resource     *resource
	// defaults is the enclosing with_options.
	defaults fact.Node
	frame    *resolve.Frame
	depth    int
}

// mapper follows one block of routes as Rails runs it.
type mapper struct {
	*resolve.Evaluator
	found    *mount.Found
	concerns map[string]fact.Node
	apiOnly  bool
	steps    int
}

// Concerns, files and methods can include each other without end.
const (
	maxDepth = 20
	maxSteps = 30_000
)

// Reader reads the files of one repository.
type Reader struct{ Scan *detect.Scan }

// Read adds the routes of one file.
func (r Reader) Read(e *resolve.Evaluator, file *fact.File, found *mount.Found) {
	if file.Language != fact.Ruby {
		return
	}
	for class := range file.Root().Below(fact.Class) {
		grape(e, class, found)
	}
	for call := range file.Root().Below(fact.Call) {
		name := call.CallName()
		if (name == "draw" || name == "append" || name == "prepend") && call.Receiver().CallName() == "routes" {
			m := &mapper{Evaluator: e, found: found, concerns: map[string]fact.Node{}, apiOnly: r.isAPIOnly(file)}
			var place mount.Place
			if engine := e.Eval(call.Receiver().Receiver()); engine.Kind == resolve.Class && engine.Node.Name() == "Engine" {
				place = mount.Place{Router: engine.Node, Part: true}
			}
			m.body(call.Callback(), scope{place: place, shallowPlace: place})
		} else {
			sinatra(e, call, found)
		}
	}
}

func (r Reader) isAPIOnly(routes *fact.File) bool {
	settings, _ := fs.ReadFile(r.Scan.Tree, path.Join(path.Dir(routes.Path), "application.rb"))
	for line := range strings.Lines(string(settings)) {
		if strings.HasPrefix(strings.TrimSpace(line), "config.api_only = true") {
			return true
		}
	}
	return false
}

// body runs the statements of a block or file.
func (m *mapper) body(holder fact.Node, s scope) {
	if s.depth++; s.depth > maxDepth {
		return
	}
	for n := range holder.Children() {
		switch m.steps++; {
		case m.steps > maxSteps || n.Role() == fact.Test:
		case n.Kind() == fact.Call && (!n.Receiver().OK() || n.Receiver().Kind() == fact.Name && (!n.Callback().OK() || n.Receiver().Name() == "mapper")):
			m.found.Calls = append(m.found.Calls, n)
			m.line(line{m, n, s})
		case n.Kind() == fact.Call:
			m.body(n.Callback(), s)
		case n.Kind() == fact.Block || n.Kind() == fact.Return || n.Kind() == fact.Choice:
			m.body(n, s)
		}
	}
}

// line is one call in a block of routes.
type line struct {
	*mapper
	call fact.Node
	scope
}

func (m *mapper) line(l line) {
	switch name := l.call.CallName(); name {
	case "get", "post", "put", "patch", "delete", "options", "head", "match":
		l.match()
	case "root":
		l.root()
	case "resources", "resource":
		l.resources(name == "resource")
	case "member", "collection", "new", "nested":
		l.body(l.call.Callback(), l.on(name))
	case "namespace", "scope":
		l.body(l.call.Callback(), l.prefixed(name == "namespace"))
	case "concern":
		m.concerns[l.call.Arg(0).Name()] = cmp.Or(l.call.Callback(), l.callable(l.call.Arg(1)))
	case "concerns":
		for argument := range l.call.Args() {
			l.include(l.In(l.frame, argument), l.scope)
		}
	case "draw":
		l.draw()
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

// other runs the block of any other call, or the method that it names.
func (l line) other(name string) {
	switch name {
	case "shallow":
		l.shallow = true
	case "with_options":
		l.defaults = l.call
	}
	l.library(name)
	l.body(l.call.Callback(), l.scope)
	if callee := l.In(l.frame, l.call.Kid(fact.Callee)); callee.Kind == resolve.Func && callee.Node.File() == l.call.File() {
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

func (l line) forms(v *resolve.Value) []string {
	var forms []string
	for _, spelled := range mount.Paths(l.Evaluator, v) {
		spelled.Text = strings.ReplaceAll(spelled.Text, "(.:format)", "")
		forms = append(forms, spelled.Forms(pattern.Rails)...)
	}
	return forms
}

// prefixed returns the scope inside a namespace or a scope.
func (l line) prefixed(isNamespace bool) scope {
	s := l.scope
	if isNamespace && s.level == inResource {
		s = l.on("nested")
	}
	prefix := l.option("path")
	if first := l.call.Arg(0); prefix == nil && first.OK() && first.Kind() != fact.Func && first.Kind() != fact.Map {
		prefix = l.In(l.frame, first)
	}
	if prefix != nil {
		s.place = s.place.Under(l.forms(prefix)...)
	}
	if given := l.option("shallow_path"); given != nil {
		s.shallowPlace = s.shallowPlace.Under(l.forms(given)...)
	} else if prefix != nil && (isNamespace || s.resource == nil) {
		s.shallowPlace = s.shallowPlace.Under(l.forms(prefix)...)
	}
	s.shallow = l.isShallow()
	return s
}

func (l line) isShallow() bool {
	if given := l.option("shallow"); given != nil {
		return given.Text == "true"
	}
	return l.shallow
}

func (l line) add(place mount.Place, at fact.Place, methods ...string) {
	l.steps++
	l.found.Add(mount.Route{Place: place, Methods: methods, At: at, Traits: table.Suffix})
}

func (l line) root() {
	if l.level == inResource {
		l.scope = l.on("collection")
	}
	l.add(l.place, l.call.At(), "GET")
}

// canonical are the actions that add nothing to the path of a member or a collection.
var canonical = []string{"index", "create", "new", "show", "update", "destroy"}

// match adds the routes of get, post and their kin.
func (l line) match() {
	if on := l.option("on"); on != nil {
		l.scope = l.on(on.Text)
	} else if l.level == inResource && l.resource.singular {
		l.scope = l.on("member")
	} else if l.level == inResource {
		l.scope = l.on("nested")
	}
	methods := mount.VerbsIn(l.call.CallName())
	if via := l.option("via"); via != nil && len(methods) == 0 {
		methods = mount.VerbsIn(strings.Join(l.Strings(via), " "))
	}
	for _, value := range l.paths() {
		for _, spelled := range mount.Paths(l.Evaluator, value) {
			at := spelled.At(l.call, l.frame)
			spelled.Text = strings.ReplaceAll(spelled.Text, "(.:format)", "")
			switch {
			case spelled.IsUnknown():
				l.found.Lose(l.place, at)
			case l.level == onResource && value.Node.Has(fact.Symbol) && slices.Contains(canonical, spelled.Text):
				l.add(l.place, at, methods...)
			default:
				l.add(l.place.Under(spelled.Forms(pattern.Rails)...), at, methods...)
			}
		}
	}
}

// paths returns the paths of a line: its option, its arguments, or the key of "/path" => "controller#action".
func (l line) paths() []*resolve.Value {
	if given := l.option("path"); given != nil {
		return []*resolve.Value{given}
	}
	var values []*resolve.Value
	for argument := range l.call.Kids(fact.Arg) {
		switch key := argument.Kid(fact.Key); argument.Kind() {
		case fact.Pair:
			if !key.Has(fact.Symbol) && len(values) == 0 {
				values = append(values, l.In(l.frame, key))
			}
		case fact.Func, fact.Map, fact.Spread:
		default:
			values = append(values, l.In(l.frame, argument))
		}
	}
	return values
}

// draw runs a file of config/routes.
func (l line) draw() {
	name, _ := l.In(l.frame, l.call.Arg(0)).Constant()
	var files []*fact.File
	var paths []string
	for _, file := range l.Files() {
		if strings.HasSuffix(file.Path, "/routes/"+name+".rb") {
			files, paths = append(files, file), append(paths, file.Path)
		}
	}
	if nearest := mount.Nearest(l.call.File().Path, paths); nearest >= 0 {
		l.body(files[nearest].Root(), l.scope)
	}
}

// mount puts an engine or a Rack application at a path.
func (l line) mount() {
	application, at := l.call.Arg(0), l.option("at")
	if pair := l.call.Kid(fact.Arg); pair.Kind() == fact.Pair {
		application, at = pair.Kid(fact.Key), l.In(l.frame, pair.Kid(fact.Value))
	}
	place, class := l.place, l.Eval(application)
	if at != nil {
		place = place.Under(l.forms(at)...)
	}
	if class.Kind == resolve.Class || class.Kind == resolve.Instance {
		l.found.Edges = append(l.found.Edges, mount.Edge{Child: class.Node, Parent: place, At: l.call.At()})
	}
	l.found.Add(mount.Route{Place: place, At: l.call.At(), Traits: table.Subtree | table.Implied, Doubtful: class.Kind == resolve.Class})
}

// deviseSegments are what Devise and its extensions serve below a model's name.
var deviseSegments = strings.Fields("sign_in sign_out sign_up password confirmation unlock auth cancel edit invitation")

// library notes the routes that well-known gems draw.
func (l line) library(name string) {
	switch name {
	case "use_doorkeeper":
		l.found.Open(l.place.Under("/oauth"), l.call.At())
	case "devise_for":
		stem := l.option("path")
		if stem == nil {
			stem = l.In(l.frame, l.call.Arg(0))
		}
		place := l.place.Under(l.forms(stem)...)
		l.found.Add(mount.Route{Place: place, At: l.call.At(), Traits: table.Implied})
		segments := slices.Clone(deviseSegments)
		if renamed := l.option("path_names"); renamed != nil {
			for _, entry := range l.Entries(renamed) {
				segments = append(segments, entry.Value.Text)
			}
		}
		for _, segment := range segments {
			l.found.Open(place.Under("/"+segment), l.call.At())
		}
	}
}
