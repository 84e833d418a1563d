package request

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// recordInherited reads a base class's request once for each subclass, where these supply a part of the URL. It
// reports whether any reached a handler or an outside host. The rest are dropped: a subclass need not use all that
// it inherits.
func (f *finder) recordInherited(n fact.Node, reading detect.Reading, c call, follower detect.Follower) bool {
	if !slices.ContainsFunc(reading.Spelling, isOwnMember) {
		return false
	}
	before := len(f.result.Requests)
	c.inherited = true
	for _, frame := range f.Inherited(reading.Frame, n) {
		if !c.link {
			c.base = f.bases.Of(f.Evaluator, n, frame)
		}
		for _, name := range follower.Names(frame) {
			for _, spelling := range name.Spellings() {
				if own := reading; spelling.String() != reading.String() {
					own.Spelling = spelling
					f.record(own, c)
				}
			}
		}
	}
	return len(f.result.Requests) > before
}

// isOwnMember tells whether a hole is a field of the object itself, the result of its method, or its constructor's
// parameter.
func isOwnMember(piece *resolve.Value) bool {
	if piece.Kind == resolve.Literal {
		return false
	}
	isOnSelf := func(n fact.Node) bool {
		return n.Kid(fact.Object).Kind() == fact.Self || n.Receiver().Kind() == fact.Self
	}
	return piece.Param.Parent().Has(fact.New) || isOnSelf(piece.Node) || isOnSelf(piece.Use) || isOnSelf(piece.Splice)
}
