package table

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
)

var (
	segmentLimit = budget.Limit{Max: 64, What: "segments in the path of a request"}
	// A search branches at each unknown part and at each catch-all.
	stepLimit = budget.Limit{Max: 20_000, What: "steps to match a request to a route"}
)

// How closely one segment matched; the lower, the closer.
const (
	literalRank   = 'a'
	mixedRank     = 'b'
	parameterRank = 'c'
	restRank      = 'd'
)

// node is one segment of the patterns, in lower case.
type node struct {
	segment  string
	literals map[string]*node
	// children holds all that follow, in the order of their insertion; dynamic, those with parameters.
	children, dynamic []*node
	handlers          []*Handler
	// registered is set where a handler at or below the node spells its whole path: it is not Implied, and has no
	// Context.
	registered bool
	// inCode is set where such a handler is more than the entry of an API description.
	inCode bool
}

func (n *node) insert(h *Handler) {
	for _, segment := range pattern.Segments(strings.ToLower(h.Pattern)) {
		child := n.literals[segment]
		if child == nil {
			child = &node{segment: segment}
			if n.literals == nil {
				n.literals = map[string]*node{}
			}
			n.literals[segment], n.children = child, append(n.children, child)
			if !isLiteral(segment) {
				n.dynamic = append(n.dynamic, child)
			}
		}
		n = child
		n.registered = n.registered || !h.Has(Implied) && h.Context == ""
		n.inCode = n.inCode || !h.Has(Implied|Described) && h.Context == ""
	}
	n.handlers = append(n.handlers, h)
}

func (n *node) each(visit func(*Handler)) {
	for _, h := range n.handlers {
		visit(h)
	}
	for _, child := range n.children {
		child.each(visit)
	}
}

// candidate is a handler that matches a path.
type candidate struct {
	handler *Handler
	// rank has a byte for each segment, and is never empty.
	rank string
	// unsure is set where the match depends on what an unknown part of the path turns out to be.
	unsure bool
}

type search struct {
	// written is the path as the call spells it.
	written []string
	found   []candidate
	steps   int
}

// run returns the handlers below a node that match a path, as it stands or without a format such as ".json".
func (s *search) run(n *node, segments []string) []candidate {
	found := s.find(n, segments)
	if len(segments) == 0 {
		return found
	}
	last := len(segments) - 1
	bare := strings.TrimSuffix(segments[last], path.Ext(segments[last]))
	if bare != segments[last] && bare != "" {
		for _, c := range s.find(n, append(slices.Clone(segments[:last]), bare)) {
			if c.handler.Has(Suffix) {
				c.rank += string(mixedRank)
				found = append(found, c)
			}
		}
	}
	return found
}

func (s *search) find(n *node, segments []string) []candidate {
	s.written, s.found = segments, nil
	s.walk(n, pattern.Segments(strings.ToLower(strings.Join(segments, "/"))), candidate{})
	return s.found
}

func (s *search) walk(n *node, rest []string, c candidate) {
	if s.steps++; s.steps > stepLimit.Max {
		return
	}
	for _, h := range n.handlers {
		if len(rest) == 0 {
			s.accept(h, c, literalRank)
		} else if h.Has(Subtree) {
			s.accept(h, c, restRank)
		}
	}
	for _, child := range n.dynamic {
		if strings.Contains(child.segment, pattern.Rest) {
			s.walkCatchAll(child, rest, c)
		} else if len(rest) > 0 && glob(child.segment, rest[0]) {
			s.walk(child, rest[1:], c.with(rankOf(child.segment)))
		}
	}
	switch {
	case len(rest) == 0:
	case isLiteral(rest[0]):
		if child := n.literals[rest[0]]; child != nil {
			s.walk(child, rest[1:], c.with(literalRank))
		}
	default:
		s.walkUnknown(n, rest, c)
	}
}

// walkCatchAll lets a catch-all take any number of segments.
func (s *search) walkCatchAll(child *node, rest []string, c candidate) {
	shape := strings.ReplaceAll(child.segment, pattern.Rest, pattern.Parameter)
	for taken := 0; taken <= len(rest); taken++ {
		if glob(shape, strings.Join(rest[:taken], "/")) {
			s.walk(child, rest[taken:], c.with(restRank))
		}
	}
}

// walkUnknown follows a segment with an unknown part into everything that it could turn out to be.
func (s *search) walkUnknown(n *node, rest []string, c candidate) {
	segment, isLast := rest[0], len(rest) == 1
	known, endsUnknown := strings.CutSuffix(segment, pattern.Parameter)
	if child := n.literals[known]; child != nil && isLast && endsUnknown && isLiteral(known) {
		// In /items${query}, the unknown part is hardly more of the name.
		s.walk(child, nil, c.with(literalRank))
	}
	c.unsure = true
	if isLast && segment == pattern.Parameter {
		s.walk(n, nil, c)
	}
	for _, child := range n.children {
		if !glob(segment, child.segment) && segment != pattern.Parameter {
			continue
		}
		s.walk(child, rest[1:], c.with(mixedRank))
		if isLast && endsUnknown {
			// A last unknown part may hold slashes.
			s.walk(child, []string{pattern.Parameter}, c.with(mixedRank))
		}
	}
}

func (s *search) accept(h *Handler, c candidate, last byte) {
	if h.Has(AnyCase) || sameCase(h.Pattern, s.written) {
		c.handler = h
		s.found = append(s.found, c.with(last))
	}
}

func sameCase(declared string, written []string) bool {
	for segment := range strings.SplitSeq(declared, "/") {
		if segment == "" || len(written) == 0 {
			continue
		}
		if segment != written[0] && strings.EqualFold(segment, written[0]) {
			return false
		}
		written = written[1:]
	}
	return true
}

func (c candidate) with(rank byte) candidate {
	c.rank += string(rank)
	return c
}

func rankOf(segment string) byte {
	if segment == pattern.Parameter {
		return parameterRank
	}
	return mixedRank
}

// glob tells whether text fits a shape in which each parameter stands for any text.
func glob(shape, text string) bool {
	head, shape, open := strings.Cut(shape, pattern.Parameter)
	text, ok := strings.CutPrefix(text, head)
	for ok && open {
		var part string
		if part, shape, open = strings.Cut(shape, pattern.Parameter); !open {
			return strings.HasSuffix(text, part)
		}
		_, text, ok = strings.Cut(text, part)
	}
	return ok && text == ""
}
