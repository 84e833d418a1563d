package query

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// part is a value with what the renderer has found out about it. A statement with many variants writes most of its
// parts in each, and has nothing to work out again.
type part struct {
	value *resolve.Value
	// opened and items are nil until they are asked for, and width is zero.
	opened *part
	items  []*part
	width  int
	// repeats counts how often a repeated part was written.
	repeats int
	// last is the piece that it last gave, and origin that of all its pieces.
	last   *piece
	origin *origin
	// mayQuote is set if a call that is named for quoting gave the value.
	mayQuote bool
	// isSafe holds once isProved is set.
	isProved, isSafe bool
	// isComplete is set once cover knows that all its constant text is written.
	isComplete bool
}

// partOf returns the one part for a value. A literal may have several, since it is cheap to make and tells little.
func (r *renderer) partOf(v *resolve.Value) *part {
	isShared := v.Kind != resolve.Literal
	if isShared && r.parts[v] != nil {
		return r.parts[v]
	}
	mayQuote := func(n fact.Node) bool { return n.Kind() == fact.Call && isNamedForQuoting(n.Kid(fact.Callee).Name()) }
	p := &part{value: v, mayQuote: mayQuote(v.Use) || mayQuote(v.Node)}
	if isShared {
		r.parts[v] = p
	}
	return p
}

// open returns the part that is written for p: p itself, unless it holds SQL without being a string.
func (r *renderer) open(p *part) *part {
	if p.opened == nil {
		p.opened = p
		if inner := r.opened(p.value); inner != p.value {
			p.opened = r.partOf(inner)
		}
	}
	return p.opened
}

func (p *part) asOrigin() *origin {
	if p.origin == nil {
		p.origin = originOf(p.value)
	}
	return p.origin
}

func (r *renderer) itemsOf(p *part) []*part {
	if p.items == nil {
		p.items = make([]*part, len(p.value.Items))
		for i, item := range p.value.Items {
			p.items[i] = r.partOf(item)
		}
	}
	return p.items
}
