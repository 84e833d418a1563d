package detect

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// Reading is one way that a name reads at a library's call, after following it through any wrappers.
type Reading struct {
	resolve.Spelling
	// Value is the whole name, or the option of a choice that this reading is of.
	Value *resolve.Value
	// Frame gives the wrappers' arguments; evaluate the call's other operands in it. It is nil without a wrapper.
	Frame *resolve.Frame
	// Call is the call of the outermost wrapper that is given a part of the name, or else the library's call.
	Call fact.Node

	// carrier is the value that brings the name to Call.
	carrier *resolve.Value
}

// usedAs returns an option as reached by the reference that stands for its whole choice.
func usedAs(option, choice *resolve.Value) *resolve.Value {
	if option == choice || !choice.Use.OK() {
		return option
	}
	moved := *option
	moved.Use = choice.Use
	return &moved
}

// locate finds the outermost call that spells a part of the name, and the argument that holds that part.
func (r *Reading) locate(e *resolve.Evaluator, sink fact.Node) {
	r.carrier = r.Value
	if HasWord(r.String()) && r.Frame != nil {
		r.Call = sink
	}
	for frame := r.Frame; frame != nil; frame = frame.Caller {
		for arg := range frame.Call.Kids(fact.Arg) {
			if v := r.partIn(e, e.In(frame.Caller, arg), 0); v != nil {
				r.carrier, r.Call = v, frame.Call
				break
			}
		}
	}
}

// partIn returns the text in an argument that the name has a word from, or nil.
func (r *Reading) partIn(e *resolve.Evaluator, argument *resolve.Value, depth int) *resolve.Value {
	for option := range argument.Options() {
		var inside []*resolve.Value
		switch {
		case option.IsText():
			if slices.ContainsFunc(option.Leaves(), r.takesFrom) {
				return usedAs(option, argument)
			}
		case depth > 0:
		case option.Kind == resolve.Instance && option.Symbol.OK():
			// A constant that was made of the name stands for it: Option HEAT = new Option("heat").
			for arg := range option.Made.Args() {
				if r.partIn(e, e.In(option.Frame, arg), depth+1) != nil {
					return usedAs(option, argument)
				}
			}
		case option.Kind == resolve.List:
			inside = e.Elements(option)
		case option.Kind == resolve.Map:
			for _, entry := range e.Entries(option) {
				inside = append(inside, entry.Value)
			}
		}
		for _, v := range inside {
			if found := r.partIn(e, v, depth+1); found != nil {
				return found
			}
		}
	}
	return nil
}

func (r *Reading) takesFrom(leaf *resolve.Value) bool {
	return leaf.Kind == resolve.Literal && slices.ContainsFunc(r.Spelling, func(piece *resolve.Value) bool {
		return piece.Kind == resolve.Literal && piece.Node == leaf.Node && piece.Node.Kind() == fact.Literal
	})
}

// Place returns where the reading's site stands.
func (r Reading) Place() fact.Place {
	v := r.carrier
	if v.Use.OK() || v.Kind != resolve.Text {
		return v.Place()
	}
	for _, piece := range r.Spelling {
		if piece.Kind == resolve.Literal && piece.Node.Kind() == fact.Literal && v.Node.Contains(piece.Node) {
			return piece.At
		}
	}
	return v.Place()
}

// Symbol returns the module- or class-level constant that stands for the name, if one does.
func (r Reading) Symbol() fact.Node {
	if r.carrier.Use.OK() && (r.carrier.IsText() || r.carrier.Made.OK()) {
		return r.carrier.Symbol
	}
	return fact.Node{}
}

// Evidence says whether the name stands at the reading's place, or was followed there.
func (r Reading) Evidence() resource.Evidence {
	if r.carrier.Use.OK() {
		return resource.Typed
	}
	return resource.Spelled
}

// Sites returns the reading as a use of one resource, with the bind site of the constant that it goes through.
func (r Reading) Sites(kind resource.Kind, name string, access report.Access) []resource.Site {
	symbol := r.Symbol()
	sites := []resource.Site{{
		Kind: kind, Name: name, Access: access, At: r.Place(), Evidence: r.Evidence(),
		Tracked: symbol.OK(), Symbol: symbol,
	}}
	if symbol.OK() {
		sites = append(sites, resource.Bind(kind, name, symbol))
	}
	return sites
}
