package resolve

import (
	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// These limits are recorded where they are met: either a site asked for the work, or real code hardly meets them.
var (
	stepsLimit           = budget.Limit{Max: 20_000, What: "steps to follow one value"}
	wrappersLimit        = budget.Limit{Max: 5, What: "wrappers around a name"}
	heirsLimit           = budget.Limit{Max: 200, What: "subclasses that inherit a method"}
	ancestorsLimit       = budget.Limit{Max: 40, What: "ancestors of a class"}
	overloadsLimit       = budget.Limit{Max: 256, What: "overloads with as many parameters"}
	spreadsLimit         = budget.Limit{Max: 8, What: "maps spread into each other"}
	elementsLimit        = budget.Limit{Max: maxSize, What: "elements in a list or map"}
	implementationsLimit = budget.Limit{Max: 8, What: "implementations of the interface that this is called through"}
	spellingsLimit       = budget.Limit{Max: 32, What: "spellings of a name"}
	piecesLimit          = budget.Limit{Max: 256, What: "pieces in a name"}
)

// These limits cost the whole file, which is listed as skipped.
const (
	// maxTotalSteps bounds all that one Evaluator is asked.
	maxTotalSteps = 2_000_000
	// maxSize bounds the pieces of one value, which constants that double each other would make astronomic.
	maxSize = 100_000
)

// bound is a limit that cuts a value short. Linking evaluates every expression, and most values name nothing, so
// such a limit is only noted on the value. It is recorded when a detector uses that value as an operand.
type bound uint8

const (
	noBound bound = iota
	callDepthBound
	// sizeInCallBound stops a function that renders a tree, and so doubles its pieces at each level.
	sizeInCallBound
	returnsBound
	optionsBound
	changesBound
	fieldChangesBound
)

var boundLimits = [...]budget.Limit{
	callDepthBound:    {Max: 8, What: "nested calls that build a value"},
	sizeInCallBound:   {Max: 5_000, What: "pieces in a text that a call builds"},
	returnsBound:      {Max: 64, What: "return statements in a function"},
	optionsBound:      {Max: 64, What: "values that one expression may have"},
	changesBound:      {Max: 200, What: "assignments to a variable"},
	fieldChangesBound: {Max: 48, What: "assignments to a field"},
}

func (b bound) max() int { return boundLimits[b].Max }

// check returns the value, noted as cut short if a count passes the bound.
func (b bound) check(count int, v *Value) *Value {
	if count <= b.max() {
		return v
	}
	v = onHeap.copy(v)
	v.cut = b
	return v
}

// used records the bounds that cut short some operands of an expression, if it is a detector that asks for them.
func (e *Evaluator) used(at fact.Node, operands []*Value) []*Value {
	if e.open > 0 {
		return operands
	}
	for _, v := range operands {
		if v.cut != noBound {
			e.Record(budget.Overrun{At: at.At(), Limit: boundLimits[v.cut]})
		}
	}
	return operands
}

// spelled is used for operands that are names, whose choices the detector goes on to multiply out.
func (e *Evaluator) spelled(at fact.Node, names []*Value) []*Value {
	for _, v := range e.used(at, names) {
		if e.open == 0 && v.size > 0 && v.IsText() {
			spellings, pieces := measure(v)
			e.Allows(spellingsLimit, spellings, at.At())
			e.Allows(piecesLimit, pieces, at.At())
		}
	}
	return names
}

// measure returns how many spellings a value has, counted to just past the limit, and the pieces of the longest.
func measure(v *Value) (spellings, pieces int) {
	switch v.Kind {
	case Text, Optional:
		spellings = 1
	case Choice:
	default:
		return 1, 1
	}
	for _, item := range v.Items {
		if own, length := measure(item); v.Kind == Text {
			spellings, pieces = spellings*own, pieces+length
		} else {
			spellings, pieces = spellings+own, max(pieces, length)
		}
		spellings = min(spellings, spellingsLimit.Max+1)
	}
	return spellings, pieces
}
