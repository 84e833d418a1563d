// Package resource holds what a scan is about: the kinds of resource, their ids, and the sites that touch them.
package resource

import (
	"slices"
	"strings"
	"unicode"

	"github.com/shadowscan/shadowscan/internal/catalog"
)

// Hole stands in a name for a parameter, or for a part that is not known.
const Hole = "{}"

// Split returns the kind and the name of an id. The kind is empty for text that cannot be one, such as Admin::User.
func Split(id string) (Kind, string) {
	kind, name, found := strings.Cut(id, ":")
	if !found {
		return "", id
	}
	for _, c := range kind {
		if isPlain := 'a' <= c && c <= 'z'; !isPlain && (c == '.' || c == '/' || unicode.ToLower(c) != c) {
			return "", id
		}
	}
	return Kind(kind), name
}

// Parse is Split for what a person typed. The kind is empty unless it is built in, or that of one of some ids.
func Parse(text string, ids []string) (Kind, string) {
	kind, name, found := strings.Cut(text, ":")
	isOfKind := func(id string) bool { return strings.HasPrefix(id, kind+":") }
	if found && (catalog.KindNamed(kind) != nil || slices.ContainsFunc(ids, isOfKind)) {
		return Kind(kind), name
	}
	return "", text
}

// TableOf returns the id of a column's table. Any other id it returns as it is.
func TableOf(id string) string {
	if kind, name := Split(id); kind == Column {
		return Table.ID(name[:max(strings.LastIndexByte(name, '.'), 0)])
	}
	return id
}

// Bare returns the name of a table, column or config key without what qualifies it, and any other name whole.
func Bare(id string) string {
	kind, name := Split(id)
	if kind == Table || kind == Column || kind == Config {
		return name[strings.LastIndexByte(name, '.')+1:]
	}
	return name
}

// Fits tells whether some text in place of each of a pattern's holes gives a name.
func Fits(pattern, name string) bool {
	pieces := strings.Split(pattern, Hole)
	rest, ok := strings.CutPrefix(name, pieces[0])
	if !ok || len(pieces) == 1 {
		return ok && rest == ""
	}
	for _, piece := range pieces[1 : len(pieces)-1] {
		if _, rest, ok = strings.Cut(rest, piece); !ok {
			return false
		}
	}
	return strings.HasSuffix(rest, pieces[len(pieces)-1])
}

// Serves tells whether the route of a handler takes a path, each of its holes standing for a part of one segment.
func Serves(handler, path string) bool {
	for {
		want, moreWanted, more := strings.Cut(handler, "/")
		got, moreGot, alsoMore := strings.Cut(path, "/")
		if more != alsoMore || !Fits(want, got) {
			return false
		}
		if !more {
			return true
		}
		handler, path = moreWanted, moreGot
	}
}

// Handler returns the route among handlers that serves a path, or "". A literal segment beats a parameter.
func Handler(handlers []string, path string) string {
	best := ""
	// With its holes sorting last, the least route is the one whose first differing segment is a literal.
	order := func(route string) string { return strings.ReplaceAll(route, Hole, "\xff") }
	for _, handler := range handlers {
		if Serves(handler, path) && (best == "" || order(handler) < order(best)) {
			best = handler
		}
	}
	return best
}
