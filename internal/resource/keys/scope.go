// Package keys holds the keys of routes: which object of which request or response has which keys, and what that says
// of a client's use of one. It works on sites alone, so a scan, a diff and link all ask the same table.
package keys

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/resource"
)

// Side is one half of an exchange. A request's query and body count as one, since most frameworks merge them.
type Side string

// The sides.
const (
	Request  Side = "request"
	Response Side = "response"
)

// Any stands for a method or a parent that is not known, and as a path for the error that any route may send.
const Any = "*"

// Scope names one object in a route's request or response.
//
// An inner object goes by the key that holds it, not by its whole path, and a list stands for its elements. So a type
// that holds itself has few scopes, and the two sides need not agree on every envelope and list between.
type Scope struct {
	Method, Path string
	Side         Side
	// Parent is the key that holds the object, or "" for the outermost.
	Parent string
	// Partial is set on a declaration whose object may have keys that could not be read.
	Partial bool
}

// Errors is the body that a server's error handler sends for any route.
var Errors = Scope{Method: Any, Path: Any, Side: Response}

// Under returns the scope of the object that a key holds.
func (s Scope) Under(key string) Scope {
	s.Parent = key
	return s
}

// Route names the scope's route for a message.
func (s Scope) Route() string {
	switch {
	case s.Path == Any:
		return "the error handler"
	case s.Method == Any:
		return s.Path
	}
	return s.Method + " " + s.Path
}

const partialMark = " (partial)"

// String writes a scope as reports hold it: "GET /api/orders response.items".
func (s Scope) String() string {
	text := s.Method + " " + s.Path + " " + string(s.Side)
	if s.Parent != "" {
		text += "." + s.Parent
	}
	if s.Partial {
		text += partialMark
	}
	return text
}

// Join writes scopes for a site's Scope, one on each line.
func Join(scopes []Scope) string {
	lines := make([]string, len(scopes))
	for i, scope := range scopes {
		lines[i] = scope.String()
	}
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), "\n")
}

// Split reads what Join wrote, and leaves out any line that is no scope.
func Split(text string) []Scope {
	scopes := make([]Scope, 0, strings.Count(text, "\n")+1)
	for line := range strings.SplitSeq(text, "\n") {
		var s Scope
		line, s.Partial = strings.CutSuffix(line, partialMark)
		s.Method, line, _ = strings.Cut(line, " ")
		for _, s.Side = range []Side{Response, Request} {
			if path, parent, found := strings.Cut(line, " "+string(s.Side)); found {
				s.Path, s.Parent = path, strings.TrimPrefix(parent, ".")
				scopes = append(scopes, s)
				break
			}
		}
	}
	return scopes
}

// MayMeet tells whether two sites of one name can be about the same thing. Keys of different routes are not.
func MayMeet(a, b resource.Site) bool {
	if a.Kind != resource.Key || a.Scope == "" || b.Scope == "" {
		return a.Kind != resource.Key || a.Scope == b.Scope
	}
	others := Split(b.Scope)
	return slices.ContainsFunc(Split(a.Scope), func(own Scope) bool {
		return slices.ContainsFunc(
			others,
			func(other Scope) bool { return own.Path == other.Path && own.Side == other.Side },
		)
	})
}
