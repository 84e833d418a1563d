package detect

import (
	"slices"
	"strings"
	"unicode"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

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

var (
	callsLimit = budget.Limit{Max: 20_000, What: "calls of the wrappers of one name"}
	// Helpers that cut and join paths multiply the ways to a parameter, so these two limits hold with Once.
	waysLimit       = budget.Limit{Max: 8, What: "ways in which one parameter becomes part of a name"}
	blankCallsLimit = budget.Limit{Max: 200, What: "calls in a row that pass a wrapper no constant text"}
)

// Follow returns the readings of the names at one call. A wrapper that nothing calls gives its own reading, with holes.
func (f Follower) Follow(e *resolve.Evaluator, call fact.Node) []Reading {
	s := &search{Follower: f, e: e, sink: call}
	if f.Once {
		s.taken, s.ways = map[way]bool{}, map[fact.Node]int{}
	}
	s.visit(nil, call)
	return s.readings
}

// search is the state of one Follow.
type search struct {
	Follower
	e *resolve.Evaluator
	// sink is the library's call.
	sink     fact.Node
	readings []Reading
	// calls counts the calls that were read, and blankCalls those since the last that gave a name with a word in it.
	calls, blankCalls int
	// taken holds the ways that were followed, and ways counts them for each parameter. Only Once needs them.
	taken map[way]bool
	ways  map[fact.Node]int
}

// visit reads the names in a frame. The call at is the last that was given the name itself, rather than its holder.
func (s *search) visit(frame *resolve.Frame, at fact.Node) {
	if s.calls++; s.Once {
		s.blankCalls++
	}
	var followed []fact.Node
	for _, reading := range s.read(frame, at) {
		param := s.Passed(reading.Spelling)
		if slices.Contains(followed, param.Parent()) || s.Once && param.OK() && s.taken[wayOf(reading, param)] {
			continue
		}
		outer := s.callers(frame, param)
		if len(outer) == 0 {
			s.keep(reading)
			continue
		}
		followed = append(followed, param.Parent())
		if s.Once {
			s.taken[wayOf(reading, param)] = true
			s.ways[param]++
		}
		isDirect := slices.ContainsFunc(reading.Spelling, func(v *resolve.Value) bool { return v.Node == param })
		for _, next := range outer {
			if isDirect {
				at = next.Outermost()
			}
			s.visit(next, at)
		}
	}
}

// callers returns a frame for each call of a parameter's function, as far as the limits allow.
func (s *search) callers(frame *resolve.Frame, param fact.Node) []*resolve.Frame {
	if !param.OK() || len(s.e.Callers(param.Parent())) == 0 {
		return nil
	}
	at := s.sink.At()
	if !s.e.Allows(callsLimit, s.calls, at) || !s.e.Allows(waysLimit, s.ways[param]+1, at) {
		return nil
	}
	if s.blankCalls < blankCallsLimit.Max {
		return s.e.Outward(frame, param)
	}
	// From here on, a call is read only if it spells the argument itself, which leads no further.
	spells := func(call fact.Node) bool { return resolve.ArgumentFor(param, call).Kind() == fact.Literal }
	calls := s.e.Callers(param.Parent())
	if slices.ContainsFunc(calls, func(call fact.Node) bool { return !spells(call) }) {
		s.e.Record(budget.Overrun{At: at, Limit: blankCallsLimit})
	}
	if !slices.ContainsFunc(calls, spells) {
		return nil
	}
	return slices.DeleteFunc(s.e.Outward(frame, param), func(f *resolve.Frame) bool { return !spells(f.Outermost()) })
}

// keep adds a reading that leads no further.
func (s *search) keep(reading Reading) {
	reading.locate(s.e, s.sink)
	inTest := reading.Call.File().Test
	// What only a test passes in says nothing of the application's own lines.
	if reading.Frame != nil && reading.Frame.Outermost().File().Test && !inTest && len(reading.Holes()) == 0 {
		return
	}
	s.readings = append(s.readings, reading)
	if !inTest && HasWord(reading.String()) && s.blankCalls < blankCallsLimit.Max {
		s.blankCalls = 0
	}
}

func (f Follower) read(frame *resolve.Frame, call fact.Node) []Reading {
	var readings []Reading
	for _, name := range f.Names(frame) {
		for option := range name.Options() {
			if option.Kind == resolve.Null {
				continue
			}
			for _, spelling := range option.Spellings() {
				value := usedAs(option, name)
				readings = append(readings, Reading{Spelling: spelling, Value: value, Frame: frame, Call: call})
			}
		}
	}
	if f.Once && len(readings) > 1 {
		return f.withoutWordlessRepeats(readings)
	}
	return readings
}

// withoutWordlessRepeats keeps, of the readings that hold no word, one for each parameter that they pass on.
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
