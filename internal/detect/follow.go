package detect

import (
	"slices"
	"strings"
	"unicode"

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

// Follower follows names from the library's call that takes them out through the repository's wrappers.
type Follower struct {
	// Names evaluates the names at the call, in a frame.
	Names func(frame *resolve.Frame) []*resolve.Value
	// Passed returns the parameter that a spelling passes on as a name, if it does. Each call of its function is then
	// read in its place.
	Passed func(spelling resolve.Spelling) fact.Node
	// Once follows a name out through each parameter only by the first way that leads there. The ways multiply with
	// each wrapper, and differ only in the call's other operands.
	Once bool
}

// way is how a name depends on a parameter.
type way struct {
	text string
	// hole is the expression that stands for the unknown part, and step the first that takes it from the parameter.
	param, hole, step fact.Node
	frame             *resolve.Frame
}

func wayOf(reading Reading, param fact.Node) way {
	w := way{text: reading.String(), param: param}
	for _, piece := range reading.Spelling {
		if piece.Param != param {
			continue
		}
		w.hole = piece.Node
		for link := piece; link.From != nil; link = link.From {
			// What a call makes of the parameter depends on its arguments too.
			if w.step = link.Node; link.Node.Arg(0).OK() {
				w.frame = reading.Frame
			}
		}
	}
	return w
}

const (
	// maxReadings bounds the calls of wrappers that one library call stands for.
	maxReadings = 20_000
	// Helpers that cut and join paths multiply the ways. So Once goes out through one parameter at most maxWays times,
	// and no further after maxFruitless calls in a row that spell nothing.
	maxWays      = 8
	maxFruitless = 200
)

// Follow returns the readings of the names at one call. A wrapper that nothing calls gives its own reading, with holes.
func (f Follower) Follow(e *resolve.Evaluator, call fact.Node) []Reading {
	var readings []Reading
	visits, fruitless, taken, ways := 0, 0, map[way]bool{}, map[fact.Node]int{}
	// at is the last call that was given the name itself, and not something that merely holds it.
	var visit func(frame *resolve.Frame, at fact.Node)
	visit = func(frame *resolve.Frame, at fact.Node) {
		if visits++; f.Once {
			fruitless++
		}
		var followed []fact.Node
		for _, reading := range f.read(frame, at) {
			param := f.Passed(reading.Spelling)
			if slices.Contains(followed, param.Parent()) {
				continue
			}
			var outer []*resolve.Frame
			if f.Once && param.OK() && taken[wayOf(reading, param)] {
				continue
			}
			if param.OK() && visits < maxReadings && ways[param] < maxWays && fruitless < maxFruitless {
				outer = e.Outward(frame, param)
			}
			if len(outer) == 0 {
				// What only a test passes in says nothing of the application's own lines.
				if reading.locate(e, call); frame == nil || reading.Call.File().Test || !frame.Outermost().File().Test || len(reading.Holes()) > 0 {
					readings = append(readings, reading)
					if !reading.Call.File().Test && HasWord(reading.String()) && fruitless < maxFruitless {
						fruitless = 0
					}
				}
				continue
			}
			followed = append(followed, param.Parent())
			if f.Once {
				taken[wayOf(reading, param)] = true
				ways[param]++
			}
			isDirect := slices.ContainsFunc(reading.Spelling, func(piece *resolve.Value) bool { return piece.Node == param })
			for _, next := range outer {
				if isDirect {
					at = next.Outermost()
				}
				visit(next, at)
			}
		}
	}
	visit(nil, call)
	return readings
}

func (f Follower) read(frame *resolve.Frame, call fact.Node) []Reading {
	var readings []Reading
	for _, name := range f.Names(frame) {
		for option := range name.Options() {
			if option.Kind == resolve.Null {
				continue
			}
			for _, spelling := range option.Spellings() {
				readings = append(readings, Reading{Spelling: spelling, Value: usedAs(option, name), Frame: frame, Call: call})
			}
		}
	}
	if f.Once && len(readings) > 1 {
		return f.withoutWordlessRepeats(readings)
	}
	return readings
}

// withoutWordlessRepeats keeps, of the readings that spell nothing, one for each parameter that they pass on.
func (f Follower) withoutWordlessRepeats(readings []Reading) []Reading {
	seen := map[fact.Node]bool{}
	return slices.DeleteFunc(readings, func(reading Reading) bool {
		if HasWord(reading.String()) {
			return false
		}
		param := f.Passed(reading.Spelling)
		repeats := seen[param]
		seen[param] = true
		return repeats
	})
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

// AnyParameter is a Follower's Passed for names that are of no use unless whole, such as an env variable's.
func AnyParameter(spelling resolve.Spelling) fact.Node {
	for _, piece := range spelling {
		if piece.Param.OK() && piece.Kind != resolve.Number {
			return piece.Param
		}
	}
	return fact.Node{}
}

// NoParameter is a Follower's Passed that follows no wrapper.
func NoParameter(resolve.Spelling) fact.Node { return fact.Node{} }

// HasWord tells whether a name holds a letter, and so is more than holes and punctuation.
func HasWord(name string) bool { return strings.ContainsFunc(name, unicode.IsLetter) }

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
		Kind: kind, Name: name, Access: access, At: r.Place(), Evidence: r.Evidence(), Tracked: symbol.OK(), Symbol: symbol,
	}}
	if symbol.OK() {
		sites = append(sites, resource.Bind(kind, name, symbol))
	}
	return sites
}
