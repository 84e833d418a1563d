package detect

import (
	"slices"
	"strings"
	"unicode"

	"github.com/shadowscan/shadowscan/internal/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/report"
)

// Reading is one way that a name reads at a library's call, after following it through any wrappers.
type Reading struct {
	resolve.Spelling
	// Value is the whole name, or the option of a choice that this reading is of.
	Value *resolve.Value
	// Frame gives the wrappers' arguments; evaluate the call's other operands in it. It is nil without a wrapper.
	Frame *resolve.Frame
	// Call is the call of the outermost wrapper, or else the library's call.
	Call fact.Node
}

// Follower follows names from the library's call that takes them out through the repository's wrappers.
type Follower struct {
	// Names evaluates the names at the call, in a frame.
	Names func(frame *resolve.Frame) []*resolve.Value
	// Passed returns the parameter that a spelling passes on as a name, if it does. Each call of its function is then
	// read in its place.
	Passed func(spelling resolve.Spelling) fact.Node
}

// maxReadings bounds the calls of wrappers that one library call stands for.
const maxReadings = 20_000

// Follow returns the readings of the names at one call. A wrapper that nothing calls gives its own reading, with holes.
func (f Follower) Follow(e *resolve.Evaluator, call fact.Node) []Reading {
	var readings []Reading
	var visit func(frame *resolve.Frame)
	visit = func(frame *resolve.Frame) {
		var followed []fact.Node
		for _, reading := range f.read(frame, call) {
			param := f.Passed(reading.Spelling)
			if slices.Contains(followed, param.Parent()) {
				continue
			}
			var outer []*resolve.Frame
			if param.OK() && len(readings) < maxReadings {
				outer = e.Outward(frame, param)
			}
			if len(outer) == 0 {
				readings = append(readings, reading)
				continue
			}
			followed = append(followed, param.Parent())
			for _, next := range outer {
				visit(next)
			}
		}
	}
	visit(nil)
	return readings
}

func (f Follower) read(frame *resolve.Frame, call fact.Node) []Reading {
	if frame != nil {
		call = frame.Outermost()
	}
	var readings []Reading
	for _, name := range f.Names(frame) {
		for option := range name.Options() {
			if option.Kind == resolve.Null {
				continue
			}
			if option != name && name.Use.OK() {
				moved := *option
				moved.Use = name.Use
				option = &moved
			}
			for _, spelling := range option.Spellings() {
				readings = append(readings, Reading{spelling, option, frame, call})
			}
		}
	}
	return readings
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

// carrier returns the value that brings the name to the reading's call: the whole name, or the argument of a wrapper.
func (r Reading) carrier() *resolve.Value {
	if r.Frame == nil {
		return r.Value
	}
	var found *resolve.Value
	var visit func(v *resolve.Value)
	visit = func(v *resolve.Value) {
		isSpelled := v.Kind == resolve.Literal && slices.Contains(r.Spelling, v)
		switch {
		case found != nil:
		case r.Call.Contains(v.Use) && v.IsText(), r.Call.Contains(v.Node) && isSpelled:
			found = v
		default:
			for _, item := range v.Items {
				visit(item)
			}
		}
	}
	visit(r.Value)
	return found
}

// Place returns where the reading's site stands.
func (r Reading) Place() fact.Place {
	switch v := r.carrier(); {
	case v == nil:
	case v.Use.OK():
		return v.Use.At()
	case v.Kind == resolve.Literal:
		return v.At
	case v.Node.OK():
		for _, piece := range r.Spelling {
			if piece.Kind == resolve.Literal && v.Node.Contains(piece.Node) && piece.Text != "/" {
				return piece.At
			}
		}
		return v.Node.At()
	}
	return r.Call.At()
}

// Symbol returns the module- or class-level constant that stands for the name, if one does.
func (r Reading) Symbol() fact.Node {
	if v := r.carrier(); v != nil && v.Use.OK() && v.IsText() {
		return v.Symbol
	}
	return fact.Node{}
}

// Sites returns the reading as a use of one resource, with the bind site of the constant that it goes through.
func (r Reading) Sites(kind Kind, name string, access report.Access) []Site {
	symbol := r.Symbol()
	sites := []Site{{Kind: kind, Name: name, Access: access, At: r.Place(), Tracked: symbol.OK(), Symbol: symbol}}
	if symbol.OK() {
		sites = append(sites, Bind(kind, name, symbol))
	}
	return sites
}

// Bind returns the site at which a definition, or the entry of a constant map, stands for a resource.
func Bind(kind Kind, name string, symbol fact.Node) Site {
	return Site{Kind: kind, Name: name, Access: report.Bind, At: symbol.At(), Symbol: symbol}
}
