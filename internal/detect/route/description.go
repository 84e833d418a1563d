package route

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// An API description, such as an OpenAPI file, serves nothing. It stands in for handlers that cannot be read: those
// that a build generates from it, or that a hand-written dispatcher hides. Where the code's own handlers can be read,
// they alone say what is served, and an entry that has no handler is out of date.

// withoutStaleEntries drops the entries that have no handler, from each description of an API that the code
// implements. The entries that remain come last, so that a call matches the code's handler first.
func withoutStaleEntries(handlers []table.Handler) []table.Handler {
	var kept []table.Handler
	var files []*fact.File
	entries := map[*fact.File][]table.Handler{}
	for _, h := range handlers {
		if !h.Has(table.Described) {
			kept = append(kept, h)
			continue
		}
		if entries[h.At.File] == nil {
			files = append(files, h.At.File)
		}
		entries[h.At.File] = append(entries[h.At.File], h)
	}
	if len(files) == 0 {
		return handlers
	}
	code := newImplementation(kept)
	for _, file := range files {
		if code.implements(entries[file]) {
			entries[file] = slices.DeleteFunc(
				entries[file],
				func(entry table.Handler) bool { return !code.mayServe(entry) },
			)
		}
		kept = append(kept, entries[file]...)
	}
	return kept
}

// implementation holds what the code itself serves.
type implementation struct {
	routes *table.Table
	// byEnding holds the handlers by the ending of their paths.
	byEnding map[string][]table.Handler
	// unread holds the prefixes of the mounts that could not be followed.
	unread []string
}

func newImplementation(handlers []table.Handler) implementation {
	code := implementation{byEnding: map[string][]table.Handler{}}
	var registered []table.Handler
	for _, h := range handlers {
		switch {
		case h.At.File == nil || resource.IsTest(h.At) || h.Has(table.Page):
		case !h.Has(table.Implied):
			code.byEnding[ending(h.Path())] = append(code.byEnding[ending(h.Path())], h)
			registered = append(registered, h)
		case h.Has(table.Subtree) && h.Pattern != "/":
			code.unread = append(code.unread, h.Path()+"/")
		}
	}
	code.routes = table.New(registered)
	return code
}

// ending returns a path from its last word on, in lower case. It stays the same when a prefix changes.
func ending(path string) string {
	segments := pattern.Segments(strings.ToLower(path))
	last := len(segments) - 1
	for last > 0 && segments[last] == pattern.Parameter {
		last--
	}
	return strings.Join(segments[max(last, 0):], "/")
}

// implements tells whether at least half of a description's entries end like one of the code's handlers.
func (code implementation) implements(entries []table.Handler) bool {
	found := 0
	for _, entry := range entries {
		if len(code.byEnding[ending(entry.Path())]) > 0 {
			found++
		}
	}
	return 2*found >= len(entries)
}

// mayServe tells whether the code has a handler for an entry, or cannot be read where the entry lies.
func (code implementation) mayServe(entry table.Handler) bool {
	path := entry.Path()
	// A proxy may add the description's base path, which the code then does not know.
	for _, spelled := range []string{path, entry.Pattern} {
		h := code.routes.Match(entry.Method, spelled).Handler
		isCatchAll := h != nil && (h.Has(table.Subtree) || strings.Contains(h.Pattern, pattern.Rest))
		if h != nil && (!isCatchAll || h.Path() == spelled) && h.Takes(entry.Method) {
			return true
		}
	}
	lacksPrefix := func(h table.Handler) bool {
		return h.Has(table.Floating) && h.Takes(entry.Method) && strings.HasSuffix(path, h.Path())
	}
	isUnread := func(prefix string) bool { return strings.HasPrefix(path+"/", prefix) }
	return slices.ContainsFunc(code.byEnding[ending(path)], lacksPrefix) || slices.ContainsFunc(code.unread, isUnread)
}
