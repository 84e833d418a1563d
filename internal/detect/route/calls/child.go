package calls

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Child is something that a step mounts: a router, a block or a file.
type Child struct {
	node  fact.Node
	frame *resolve.Frame
	// whole is set for a router that matches whole paths wherever it is mounted.
	whole bool
}

var valueLimit = budget.Limit{Max: 5000, What: "values in the argument of one registration"}

// Search finds the children in an argument: in lists, in modules, and inside any middleware around them.
type Search struct {
	Step
	seen  map[*resolve.Value]bool
	found []Child
}

// ChildrenIn returns what the step would mount if it were given some values.
func (s Step) ChildrenIn(values ...*resolve.Value) []Child {
	search := &Search{Step: s, seen: map[*resolve.Value]bool{}}
	for _, v := range values {
		search.Look(v)
	}
	return search.found
}

// Children returns what a step mounts.
func (s Step) Children() []Child {
	if s.Row.Child != nil {
		return s.ChildrenIn(s.Arguments(s.Row.Child)...)
	}
	if s.Row.Does != catalog.Groups || !s.on.Lexical && !s.Row.Blocks {
		return nil
	}
	// Unless the row names a child, only a block is one: the rest is middleware.
	isMiddleware := func(v *resolve.Value) bool { return v.Kind != resolve.Func }
	return s.ChildrenIn(slices.DeleteFunc(s.Arguments(&catalog.Argument{Rest: true}), isMiddleware)...)
}

// AddFile makes a file of routes a child, given its Root.
func (s *Search) AddFile(root fact.Node) { s.found = append(s.found, Child{node: root}) }

// Look adds the children in a value.
func (s *Search) Look(v *resolve.Value) {
	if s.seen[v] || !s.Allows(valueLimit, len(s.seen), s.Call.At()) {
		return
	}
	s.seen[v] = true
	before := len(s.found)
	// The callers of a parameter may pass blocks and lists as well as routers.
	if v.Node == v.Param && v.Param.OK() {
		s.lookAtCallers(v.Param)
		return
	}
	if s.addRouters(v) && v.Kind != resolve.Choice {
		return
	}
	if own := s.on.extension.Children; own == nil || !own(s, v) {
		s.lookInside(v)
	}
	// What a function of the repository returned may be middleware around one of its arguments.
	if len(s.found) == before && v.Frame != nil && v.Frame != s.Frame && s.Row.Keeps {
		s.LookAtArguments(v.Frame.Call, v.Frame.Caller)
	}
}

func (s *Search) lookAtCallers(param fact.Node) {
	for _, v := range slices.Concat(s.Passed(param), s.PassedThroughInterfaces(param)) {
		if at := v.Place(); at.File == nil || !at.File.Test || s.file.Test {
			s.Look(v)
		}
	}
}

func (s *Search) lookInside(v *resolve.Value) {
	switch v.Kind {
	case resolve.Choice:
		for option := range v.Options() {
			s.Look(option)
		}
	case resolve.List:
		for _, element := range s.Elements(v) {
			s.Look(element)
		}
	case resolve.Module:
		for _, name := range s.on.Exports {
			s.Look(s.Member(v, name))
		}
	case resolve.Func:
		s.addBlock(v)
	case resolve.Unknown, resolve.External, resolve.Instance:
		s.lookInsideObject(v)
	}
}

func (s *Search) addBlock(function *resolve.Value) {
	if !s.Row.Blocks && s.Row.Does != catalog.Groups {
		return
	}
	child := Child{node: function.Node}
	if function.Node.Enclosing(fact.Func).OK() {
		child.frame = function.Frame
	}
	s.found = append(s.found, child)
}

func (s *Search) lookInsideObject(v *resolve.Value) {
	switch {
	case v.Node.Kind() == fact.Type && v.From != nil:
		// An element of a list of which only the declared type is known.
		s.Look(v.From)
	case v.Kind == resolve.Instance:
		s.LookAtArguments(v.Made, v.Frame)
	case v.Node.Kind() == fact.Call && v.Root().Kind != resolve.Class && len(s.steps(v.Node, v.Frame)) == 0:
		// The arguments of a class's factory, or of a call on a router, are settings rather than routes.
		s.LookAtArguments(v.Node, v.Frame)
	}
}

// LookAtArguments adds the children that a call may wrap. A text among its arguments is a setting.
func (s *Search) LookAtArguments(call fact.Node, frame *resolve.Frame) {
	for argument := range call.Kids(fact.Arg) {
		if v := s.In(frame, argument); !v.IsText() {
			s.Look(v)
		}
	}
}

// addRouters adds the routers that a value is, and reports whether it is any.
func (s *Search) addRouters(v *resolve.Value) bool {
	before := len(s.found)
	for _, r := range s.routers.TypesOf(v) {
		if !r.Lexical && !r.guessed && !s.wrapsNothing(r) {
			s.found = append(s.found, Child{node: r.Router, frame: r.Frame, whole: r.Whole})
		}
	}
	return len(s.found) > before
}

// wrapsNothing tells whether a router only wraps another, and that one is no router that could be followed: a prefix
// around a file server, or the inclusion of a library's module.
func (f *fileReader) wrapsNothing(r router) bool {
	if r.Router.Kind() != fact.Call {
		return false
	}
	for _, s := range f.steps(r.Router, r.Frame) {
		if s.Row.Does != catalog.MakesRouter || s.Row.Child == nil || !s.Row.Middleware {
			continue
		}
		key := callInFrame{s.Call, s.Frame}
		if _, known := f.wrapping[key]; !known {
			f.wrapping[key] = false // A router that wraps itself has nothing to wrap.
			f.wrapping[key] = len(s.Children()) > 0
		}
		return !f.wrapping[key]
	}
	return false
}
