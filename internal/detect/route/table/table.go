// Package table finds the handler that serves a call's path, or says why there is none.
package table

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// AnyMethod is the method of a handler that takes all, and of a call whose method is not known.
const AnyMethod = "*"

// Handler is one method and one form of a route registration.
type Handler struct {
	Method string
	// Pattern is a clean form in the notation of package pattern.
	Pattern string
	// Context is the application's own base path, which its links leave out. Pattern is without it.
	Context string
	// At is where the route's declare site stands, and Evidence is that site's.
	At       fact.Place
	Evidence resource.Evidence
	// Func is what serves the route: a Func, or a Class or the Root of a file where no one function does. It is the
	// zero Node where a library serves the route, or where the handler could not be followed.
	Func   fact.Node
	Traits Trait
}

// Trait is a way in which a handler takes more, or less, than its pattern says.
type Trait uint16

// The traits.
const (
	// AnyCase matches without regard to case.
	AnyCase Trait = 1 << iota
	// Suffix also takes a format after the path: /stories.json.
	Suffix
	// Subtree also takes every path below its own.
	Subtree
	// Page belongs to a front end's own router, and gives way to a server's handler.
	Page
	// Floating stands under a prefix that could not be followed, so it may serve any path that ends like it.
	Floating
	// Implied is served without a registration that names it: a static file, or whatever lies under a mount that
	// could not be followed. It keeps calls from being called unknown, and gives them no name.
	Implied
	// Described is an entry of an API description, which may be out of date.
	Described
	// Forwards belongs to a gateway, and gives way to a handler that serves the same path itself.
	Forwards
)

// Path returns the name of the handler's route.
func (h *Handler) Path() string {
	return strings.ReplaceAll(pattern.Clean(h.Context+h.Pattern), pattern.Rest, pattern.Parameter)
}

// Takes tells whether the handler serves a method.
func (h *Handler) Takes(method string) bool {
	return h.Method == method || h.Method == AnyMethod || method == AnyMethod || method == "HEAD" && h.Method == "GET"
}

// IsCatchAll tells whether the handler answers for whatever else a site or its API is asked.
func (h *Handler) IsCatchAll() bool {
	stem, isOpen := strings.CutSuffix(h.Pattern, "/"+pattern.Rest)
	return isOpen && (stem == "" || IsAPI(stem[strings.LastIndexByte(stem, '/'):]))
}

// IsUnspecific tells whether the handler has parameters and spells no more than an API's prefix, as /api/{} does.
func (h *Handler) IsUnspecific() bool {
	isOwnWord := func(segment string) bool { return isLiteral(segment) && !IsAPI(segment) }
	return strings.Contains(h.Path(), pattern.Parameter) && !slices.ContainsFunc(pattern.Segments(h.Path()), isOwnWord)
}

// Has tells whether the handler has any of the traits.
func (h *Handler) Has(traits Trait) bool { return h.Traits&traits != 0 }

// Table holds a repository's handlers. It is safe for concurrent use, and the zero Table is empty.
type Table struct {
	// Incomplete says that handlers may be missing, so that no call is unknown. Set it before the first Match.
	Incomplete bool

	root, floating node
	rewrites       []Rewrite
	// matches and nearest remember answers: many files call one path.
	matches sync.Map // [2]string to Match
	nearest sync.Map // string to string
	indexes sync.Map // *node to func() *near.Index
}

// New makes the table of the handlers. Among equals, the earlier one matches.
func New(handlers []Handler) *Table {
	t := &Table{}
	seen := map[Handler]bool{}
	for i := range handlers {
		// Many services of one repository serve the same paths, and a search would meet them all.
		alike := handlers[i]
		alike.At, alike.Evidence, alike.Func = fact.Place{}, resource.Spelled, fact.Node{}
		if seen[alike] {
			continue
		}
		seen[alike] = true
		if h := handlers[i]; h.Context != "" {
			h.Pattern, h.Context = pattern.Clean(h.Context+h.Pattern), ""
			t.root.insert(&h)
		}
		t.root.insert(&handlers[i])
		if handlers[i].Has(Floating) && isLiteral(firstSegment(handlers[i].Pattern)) {
			t.floating.insert(&handlers[i])
		}
	}
	return t
}

// Match is what a table knows of one call.
type Match struct {
	// Handler serves the call, and gives it its name. It is nil where none does, or where several might.
	Handler *Handler
	// Served is set where a handler, a static file or a mount that could not be followed may serve the call.
	Served bool
	// Unknown is set where the repository serves the path's prefix, and nothing can serve the path.
	Unknown bool
	// Exceeded is the limit that ended the search early, if one did. The call is then never Unknown.
	Exceeded *budget.Limit
}

// Match looks up a call. Its path has no query, and "{}" for each unknown part; its method may be AnyMethod.
func (t *Table) Match(method, path string) Match {
	key := [2]string{method, path}
	known, ok := t.matches.Load(key)
	if !ok {
		known, _ = t.matches.LoadOrStore(key, t.match(method, path))
	}
	return known.(Match)
}

func (t *Table) match(method, path string) Match {
	segments := pattern.Segments(path)
	if len(segments) > segmentLimit.Max {
		return Match{Exceeded: &segmentLimit}
	}
	s := &search{}
	match := t.matchSegments(s, method, segments)
	if h := match.Handler; h == nil || h.Has(Page) || h.IsCatchAll() {
		if behind, ok := t.matchThroughGateways(s, method, segments); ok && (h == nil || behind.Handler != nil) {
			behind.Served, behind.Unknown = behind.Served || match.Served, behind.Unknown && !match.Served
			match = behind
		}
	}
	if s.steps > stepLimit.Max {
		match.Unknown, match.Exceeded = false, &stepLimit
	}
	return match
}

func (t *Table) matchSegments(s *search, method string, segments []string) Match {
	path := "/" + strings.Join(segments, "/")
	found := s.run(&t.root, segments)
	prefix := t.prefix(segments)
	if prefix != nil && IsAPI(path) {
		// A site's /:user/:repo or its page for all else does not answer for its API.
		found = slices.DeleteFunc(found, func(c candidate) bool { return c.rank[0] != literalRank })
	}
	if best := choose(found, method); best != nil {
		return Match{Handler: best, Served: true}
	}
	served := len(found) > 0
	for i := 1; i < len(segments) && !served; i++ {
		served = isLiteral(segments[i]) && len(s.run(&t.floating, segments[i:])) > 0
	}
	// A description may leave out what a hand-written dispatcher serves.
	isComplete := prefix != nil && prefix.inCode && !t.Incomplete
	return Match{Served: served, Unknown: !served && isComplete && !isAsset(path)}
}

// prefix returns the node of a path's first segment, if a registration spells that segment.
func (t *Table) prefix(segments []string) *node {
	if len(segments) == 0 {
		return nil
	}
	if n := t.root.literals[strings.ToLower(segments[0])]; n != nil && n.registered {
		return n
	}
	return nil
}

// choose picks among the handlers that surely match: the call's method first, then literal before parameter before
// catch-all, from the left. A catch-all with the right method does not beat a plain route with the wrong one.
func choose(found []candidate, method string) *Handler {
	var best *Handler
	var bestKey string
	for _, c := range found {
		h := c.handler
		if c.unsure {
			continue
		}
		isCatchAll := strings.Contains(c.rank, string(restRank))
		key := digit(isCatchAll) + digit(!h.Takes(method)) + c.rank + digit(h.Has(Page|Forwards))
		if best == nil || key < bestKey {
			best, bestKey = h, key
		}
	}
	if best != nil && best.Has(Implied) {
		return nil
	}
	return best
}

func digit(worse bool) string {
	if worse {
		return "1"
	}
	return "0"
}

// isAsset tells whether a path names the kind of file that a build makes or a web server hands out.
func isAsset(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".css", ".js", ".mjs", ".map", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".ico", ".webp", ".avif", ".woff",
		".woff2", ".ttf", ".mp3", ".mp4", ".webm", ".wasm", ".webmanifest":
		return true
	}
	return false
}

// APIPrefixes returns the paths that the APIs start with, such as /api and /api/v2.
func (t *Table) APIPrefixes() (prefixes []string) {
	for _, first := range t.root.children {
		if first.registered && first.segment == resource.Hole && len(first.literals) > 1 {
			// A prefix that comes from a setting without a default.
			prefixes = append(prefixes, "/"+first.segment)
		}
		if !first.registered || !IsAPI(first.segment) {
			continue
		}
		prefixes = append(prefixes, "/"+first.segment)
		for _, second := range first.children {
			if second.registered && IsAPI(second.segment) {
				prefixes = append(prefixes, "/"+first.segment+"/"+second.segment)
			}
		}
	}
	return prefixes
}

// IsAPI tells whether a path starts with "api" or a version.
func IsAPI(path string) bool {
	segment := firstSegment(path)
	version, ok := strings.CutPrefix(segment, "v")
	return strings.EqualFold(segment, "api") || ok && version != "" && strings.Trim(version, "0123456789") == ""
}

func firstSegment(path string) string {
	first, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	return first
}

func isLiteral(segment string) bool { return segment != "" && !strings.Contains(segment, "{") }
