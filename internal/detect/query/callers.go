package query

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// classifier returns a new candidate for a text that is SQL, and nil for any other.
type classifier func(*text) *candidate

// expand adds the candidates of an expression. Where a parameter is spliced in, each call of its function is read
// in its place: the callers may pass a table's name, a constant, or what a request brought.
func (c *collector) expand(end fact.Node, texts func(*resolve.Frame) []*text, classify classifier) {
	calls := 0
	var visit func(frame *resolve.Frame)
	visit = func(frame *resolve.Frame) {
		if !c.hasRoom(end) {
			return
		}
		all := texts(frame)
		c.count(all)
		outer := c.callers(frame, all, classify)
		for _, next := range outer {
			if calls++; !c.Allows(callsLimit, calls, end.At()) {
				// The text with its holes stands for the calls that are left.
				outer = nil
				break
			}
			visit(next)
		}
		if len(outer) > 0 {
			return
		}
		first := len(c.candidates)
		c.add(end, all, classify)
		for _, added := range c.candidates[first:] {
			if call := frame.Outermost(); call.OK() && !call.Contains(added.node) {
				added.step = call
			}
		}
	}
	visit(nil)
}

// callers returns a frame for each call that passes something known for a parameter in the texts. One more frame
// stands for all the other calls.
func (c *collector) callers(frame *resolve.Frame, texts []*text, classify classifier) []*resolve.Frame {
	var tried []fact.Node
	for _, t := range texts {
		for _, p := range t.pieces {
			if !p.unsafe || p.from == nil || p.isFromRequest() {
				continue
			}
			param := p.from.param
			if !param.OK() || slices.Contains(tried, param) {
				continue
			}
			// A text that starts with a hole may become a statement once a caller fills that in.
			startsWithHole := t.start().unsafe && t.head().at.File != nil
			if !startsWithHole && classify(t) == nil {
				break
			}
			tried = append(tried, param)
			var known, unknown []*resolve.Frame
			for _, f := range c.outward(frame, param) {
				if c.isKnownArgument(f, param) {
					known = append(known, f)
				} else {
					unknown = []*resolve.Frame{f}
				}
			}
			if len(known) > 0 {
				return append(known, unknown...)
			}
		}
	}
	return nil
}

// outward is Outward without tests: what they pass says nothing of what the application may.
func (c *collector) outward(frame *resolve.Frame, param fact.Node) []*resolve.Frame {
	isTest := func(f *resolve.Frame) bool { return f.Outermost().File().Test && !c.file.Test }
	return slices.DeleteFunc(c.Outward(frame, param), isTest)
}

// argument is a parameter in one call.
type argument struct {
	frame *resolve.Frame
	param fact.Node
}

// isKnownArgument tells whether anything is known of what the outermost call of a frame passes for a parameter.
func (c *collector) isKnownArgument(frame *resolve.Frame, param fact.Node) bool {
	for frame.Caller != nil {
		frame = frame.Caller
	}
	key := argument{frame, param}
	if known, asked := c.knownArguments[key]; asked {
		return known
	}
	c.knownArguments[key] = false
	v, passed := c.In(frame, param), resolve.ArgumentFor(param, frame.Call)
	hasValue := v.Kind != resolve.Unknown && v.Kind != resolve.Instance || v.Mark != resolve.Unmarked || v.Made.OK()
	known := hasValue || isConstantByName(passed) || isQuoting(c.Evaluator, v.Node) || isPosition(c.Evaluator, v) ||
		newRenderer(c.Evaluator).isChecked(passed, maxProofDepth)
	if !known && v.Param.OK() && v.Param != param {
		isKnownThere := func(f *resolve.Frame) bool { return c.isKnownArgument(f, v.Param) }
		known = slices.ContainsFunc(c.outward(nil, v.Param), isKnownThere)
	}
	c.knownArguments[key] = known
	return known
}
