package table

import (
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/text/near"
)

// Nearest returns the route under the same prefix that a path was most likely meant to be, or "".
func (t *Table) Nearest(path string) string {
	known, ok := t.nearest.Load(path)
	if !ok {
		known, _ = t.nearest.LoadOrStore(path, t.findNearest(path))
	}
	return known.(string)
}

func (t *Table) findNearest(path string) string {
	segments := pattern.Segments(path)
	prefix := t.prefix(segments)
	if prefix == nil {
		return ""
	}
	nearest, least := "", 0
	for _, route := range t.routesBelow(prefix).Candidates(path) {
		edits, ok := isTypo(segments, pattern.Segments(route))
		isNearer := nearest == "" || edits < least || edits == least && route < nearest
		if ok && isNearer {
			nearest, least = route, edits
		}
	}
	return nearest
}

// routesBelow returns the index of the routes under one first segment.
func (t *Table) routesBelow(prefix *node) *near.Index {
	index, _ := t.indexes.LoadOrStore(prefix, sync.OnceValue(func() *near.Index {
		var routes []string
		prefix.each(func(h *Handler) {
			if !h.Has(Implied) {
				routes = append(routes, h.Path())
			}
		})
		slices.Sort(routes)
		return near.NewIndex(slices.Compact(routes))
	}))
	return index.(func() *near.Index)()
}

// isTypo tells whether a path is likely a mistyped route, and by how many edits. Only the part in which they
// differ counts, since a long shared prefix makes any two paths look alike.
func isTypo(path, route []string) (edits int, ok bool) {
	for len(path) > 0 && len(route) > 0 && (strings.EqualFold(path[0], route[0]) || route[0] == pattern.Parameter) {
		path, route = path[1:], route[1:]
	}
	ending := 0
	for len(path) > 0 && len(route) > 0 {
		written, declared := path[len(path)-1], route[len(route)-1]
		if isLiteral(written) && strings.EqualFold(written, declared) {
			ending++
		} else if declared != pattern.Parameter || ending == 0 && !strings.ContainsAny(written, "{0123456789") {
			// A last word is seldom a parameter's value.
			break
		}
		path, route = path[:len(path)-1], route[:len(route)-1]
	}
	written, declared := strings.Join(path, "/"), strings.Join(route, "/")
	if written == "" || declared == "" {
		// Only the case differs, or there is one segment too many or too few before the same last word.
		return len(written) + len(declared), written == declared || ending > 0 && len(path)+len(route) == 1
	}
	return near.Distance(written, declared), near.Name(written, []string{declared}) != ""
}
