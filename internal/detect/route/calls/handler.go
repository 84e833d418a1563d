package calls

import (
	"cmp"
	"slices"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// lastArgument is where most routers take the handler, after any middleware.
var lastArgument = &catalog.Argument{FromEnd: true}

// HandlerArgument returns the value that a step is given as its handler, or nil.
func (s Step) HandlerArgument() *resolve.Value {
	switch {
	case s.Call.Role() == fact.Annotation:
		return s.Eval(s.Call.Parent())
	case s.Call.Role() == fact.Callee:
		// A decorator that is applied by hand: app.get("/a")(show).
		return s.In(s.Frame, s.Call.Parent().Arg(0))
	case s.Row.Annotation:
		// A wrapper returned the decorator.
		return s.decorated()
	case s.Row.Handler != nil:
		return s.Argument(s.Row.Handler)
	case s.Row.Class != nil:
		return s.Argument(s.Row.Class)
	}
	return s.Argument(lastArgument)
}

// decorated returns the definition on which the call of a wrapper stands as an annotation, or nil.
func (s Step) decorated() *resolve.Value {
	if outermost := s.Frame.Outermost(); outermost.Role() == fact.Annotation {
		return s.Eval(outermost.Parent())
	}
	return nil
}

// handler returns what serves one HTTP method of a step's route; see table.Handler.
func (s Step) handler(method string) fact.Node {
	if decorated := s.decorated(); decorated != nil {
		return mount.MethodFor(s.Evaluator, decorated.Node, method)
	}
	given := s.HandlerArgument()
	if given == nil {
		return fact.Node{}
	}
	search := handlerSearch{s, method, map[*resolve.Value]bool{}}
	return search.in(given)
}

// handlerSearch finds the repository's function in a handler, inside any adapters and middleware around it.
type handlerSearch struct {
	Step
	method string
	seen   map[*resolve.Value]bool
}

func (h handlerSearch) in(value *resolve.Value) fact.Node {
	for v := range value.Options() {
		if h.seen[v] || !h.Allows(valueLimit, len(h.seen), h.Call.At()) {
			continue
		}
		h.seen[v] = true
		if found := h.inOption(v); found.OK() {
			return found
		}
	}
	return fact.Node{}
}

func (h handlerSearch) inOption(v *resolve.Value) fact.Node {
	if byName := h.on.extension.Handler; byName != nil {
		if found := byName(h.Step, v); found.OK() {
			return found
		}
	}
	// What the repository's own function returns for a handler is most likely middleware around that handler.
	if v.Use.Kind() == fact.Call && v.Kind != resolve.List {
		if wrapped := h.inArguments(v.Use, h.frameAt(v)); wrapped.Kind() == fact.Func {
			return wrapped
		}
	}
	switch v.Kind {
	case resolve.Func:
		return cmp.Or(h.adapted(v), v.Node)
	case resolve.Class, resolve.Instance:
		return mount.MethodFor(h.Evaluator, v.Node, h.method, h.on.Callable...)
	case resolve.Map:
		return h.in(h.Member(v, "handler"))
	case resolve.List:
		if elements := h.Elements(v); len(elements) > 0 {
			return h.in(elements[len(elements)-1])
		}
	case resolve.External, resolve.Unknown:
		return h.inChain(v)
	}
	return fact.Node{}
}

// adapted returns the function that a generic adapter's closure was made for, as in return adapt(create).
func (h handlerSearch) adapted(closure *resolve.Value) fact.Node {
	frame := closure.Frame
	if frame == nil || !frame.Func.Contains(closure.Node) {
		return fact.Node{}
	}
	for call := range closure.Node.Below(fact.Call) {
		for param := range frame.Func.Kids(fact.Parameter) {
			// A callback for failures, or a hook, is no handler.
			isHook := lex.StartsWith(param.Name(), "on", "err", "log", "auth", "check", "get", "is", "valid")
			if isHook || call.Kid(fact.Callee).Dotted() != param.Name() {
				continue
			}
			if given := h.In(frame.Caller, resolve.ArgumentFor(param, frame.Call)); given.Kind == resolve.Func {
				return h.in(given)
			}
		}
	}
	return fact.Node{}
}

// frameAt returns the frame in which the call that gave a value was made.
func (h handlerSearch) frameAt(v *resolve.Value) *resolve.Frame {
	for frame := v.Frame; frame != nil; frame = frame.Caller {
		if frame.Call == v.Use {
			return frame.Caller
		}
	}
	return h.Frame
}

// inChain looks into a library's calls. A chain may give each method its own handler, as in get(show).put(store), or
// start at a class, as in View.as_view().
func (h handlerSearch) inChain(v *resolve.Value) fact.Node {
	var others []*resolve.Value
	for link := range v.Chain() {
		switch verb := mount.VerbIn(link.Node.CallName()); {
		case link.Kind == resolve.Class:
			return h.in(link)
		case verb == h.method:
			others = slices.Insert(others, 0, link)
		case verb == "" || verb == table.AnyMethod:
			others = append(others, link)
		}
	}
	for _, link := range others {
		if found := h.inArguments(link.Node, link.Frame); found.OK() {
			return found
		}
	}
	return fact.Node{}
}

// inArguments returns the first handler among a call's arguments. An object there is a dependency, not a handler.
func (h handlerSearch) inArguments(call fact.Node, frame *resolve.Frame) fact.Node {
	mayHandle := []resolve.Kind{resolve.Func, resolve.Class, resolve.External, resolve.Unknown, resolve.Choice}
	for argument := range call.Args() {
		v := h.In(frame, argument)
		// The value of a variable from elsewhere, such as a store, may have been made with any number of callbacks.
		isMadeHere := v.Kind == resolve.Func || v.Kind == resolve.Class || argument.Kind() == fact.Call
		if !isMadeHere || !slices.Contains(mayHandle, v.Kind) {
			continue
		}
		if found := h.in(v); found.OK() {
			return found
		}
	}
	return fact.Node{}
}
