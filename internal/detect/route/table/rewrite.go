package table

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
)

// Rewrite is a rule of a gateway or proxy: it passes on the paths below From with To in that prefix's place.
// Both are clean paths, and From may hold parameters.
type Rewrite struct{ From, To string }

// SetRewrites gives the table the rules of the repository's gateways. Call it before the first Match.
func (t *Table) SetRewrites(rewrites []Rewrite) {
	t.rewrites = slices.Clone(rewrites)
	// The longest prefix decides.
	slices.SortStableFunc(t.rewrites, func(a, b Rewrite) int {
		return len(pattern.Segments(b.From)) - len(pattern.Segments(a.From))
	})
}

// apply returns the segments that a rule makes of a path's, if the rule is for that path.
func (r Rewrite) apply(segments []string) ([]string, bool) {
	from := pattern.Segments(r.From)
	if len(segments) < len(from) {
		return nil, false
	}
	for i, segment := range from {
		if !glob(strings.ToLower(segment), strings.ToLower(segments[i])) {
			return nil, false
		}
	}
	return append(pattern.Segments(r.To), segments[len(from):]...), true
}

// matchThroughGateways matches a path that has no handler of its own as a gateway passes it on. The gateway may lead
// out of the repository, so the path is unknown only if the repository serves the prefix that it is given.
func (t *Table) matchThroughGateways(s *search, method string, segments []string) (match Match, isPassedOn bool) {
	for _, rewrite := range t.rewrites {
		passedOn, ok := rewrite.apply(segments)
		if !ok {
			continue
		}
		behind := t.matchSegments(s, method, passedOn)
		if h := behind.Handler; h != nil && !h.Has(Page) && !h.IsCatchAll() {
			return behind, true
		}
		if !isPassedOn {
			match, isPassedOn = Match{Served: !behind.Unknown, Unknown: behind.Unknown}, true
		}
	}
	return match, isPassedOn
}
