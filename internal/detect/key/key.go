// Package key finds the keys of JSON-like data that crosses a boundary: where they are spelled, and the typed fields
// that bind them.
package key

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/common"
	"github.com/shadowscan/shadowscan/report"
)

// Detect finds the sites of keys.
func Detect(scan *detect.Scan) resource.Found {
	found := scan.EachFile(pass.New("key bindings"), bindFields)
	bound := map[string]bool{}
	for _, site := range found.Sites {
		if site.Access == report.Bind && !site.At.File.Test && !common.IsName(site.Resource()) {
			bound[site.Name] = true
		}
	}
	uses := pass.New("key uses", bound)
	found.Merge(scan.EachFile(uses, func(e *resolve.Evaluator, file *fact.File, found *resource.Found) {
		r := reader{e, found, bound, map[fact.Node]origin{}}
		for _, match := range e.Matches(file) {
			if names := match.Row.Names; names != nil && names.Kind == string(resource.Key) {
				r.catalogued(match)
			}
		}
		if file.Language.IsCode() {
			r.onParameters(file)
		} else if file.Language == fact.Other {
			r.inLiteralLayer(file)
		}
	}))
	return found
}

type reader struct {
	*resolve.Evaluator
	found *resource.Found
	// bound holds the keys that a typed field binds, but for common ones.
	bound map[string]bool
	// origins caches what the callers pass for each parameter that is indexed directly.
	origins map[fact.Node]origin
}

func (r reader) catalogued(match resolve.Match) {
	n := match.Node
	if n.Kind() == fact.Member && isBuiltIn[n.Name()] || IsHeaders(r.holder(n)) {
		return
	}
	access := cmp.Or(report.Access(match.Row.Names.Access), report.Read)
	// node.put("key", value) spells its key; any other writer is given a map.
	takesFirst := match.Row.Names.Position == 0 && len(match.Row.Names.Keyword) == 0
	spellsKey := takesFirst && n.Arg(0).Kind() == fact.Literal && n.Arg(1).OK()
	if access == report.Write && !spellsKey {
		for _, sent := range r.Named(n, match.Row, nil) {
			r.sent(sent, map[mapAt]bool{}, 1)
		}
		return
	}
	if n.Role() == fact.Target {
		access = report.Write
	}
	follower := detect.Follower{Passed: detect.AnyParameter, Names: func(frame *resolve.Frame) []*resolve.Value {
		var keys []*resolve.Value
		for _, operand := range r.Named(n, match.Row, frame) {
			if operand.Kind == resolve.List {
				keys = append(keys, r.Elements(operand)...)
			} else {
				keys = append(keys, operand)
			}
		}
		return keys
	}}
	for _, reading := range follower.Follow(r.Evaluator, n) {
		// A computed key is how such data is walked, and no loss.
		if len(reading.Holes()) > 0 || isTranslated(reading) {
			continue
		}
		for _, key := range keysOf(reading.String(), match.Row.Names.Separator) {
			sites := reading.Sites(resource.Key, key, access)
			sites[0].Tracked = sites[0].Tracked || r.isTyped(n)
			r.found.Add(sites...)
		}
	}
}

// keysOf returns a key, or with a separator, the keys along a path such as items[0].price or /items/0/price.
func keysOf(path, separator string) []string {
	keys := []string{path}
	if separator != "" {
		keys = strings.Split(path, separator)
		for i, key := range keys {
			keys[i], _, _ = strings.Cut(key, "[")
			if strings.ContainsAny(key, "#@*(=") {
				keys[i] = ""
			}
		}
	}
	return slices.DeleteFunc(keys, func(key string) bool { return !IsKey(key) })
}

// isTranslated tells the id of a message, which a wrapper looks up in a file of translations.
func isTranslated(reading detect.Reading) bool {
	callee := strings.ToLower(reading.Call.CallName() + " " + reading.Call.Receiver().Name())
	translates := strings.Contains(callee, "translat") || strings.Contains(callee, "locali")
	return reading.Frame != nil && (strings.HasPrefix(callee, "t ") || translates)
}

// IsKey tells a name that can be a key, rather than a path or a number.
func IsKey(key string) bool { return detect.HasWord(key) && !strings.ContainsAny(key, "\n/") }

// holder returns the data that an expression takes a key of.
func (r reader) holder(n fact.Node) *resolve.Value {
	if n.Kind() == fact.Call {
		return r.Eval(n.Receiver())
	}
	return r.Eval(n.Kid(fact.Object))
}

// IsHeaders tells the parts of a request whose names are the protocol's, and no contract of the repository.
func IsHeaders(v *resolve.Value) bool {
	for link := range v.Chain() {
		if link.Node.Kind() != fact.Member && link.Node.Kind() != fact.Name {
			continue
		}
		switch strings.ToLower(link.Node.Name()) {
		case "headers", "header", "meta", "cookies", "$_server", "$_cookie":
			return v.Mark == resolve.Request
		}
	}
	return false
}

var nestingLimit = budget.Limit{Max: 12, What: "levels of maps in data that is sent"}

// mapAt is a map as one call of its function makes it.
type mapAt struct {
	node  fact.Node
	frame *resolve.Frame
}

// sent records the keys of a map that leaves the program. Each map is read once: it may be shared, or hold itself.
func (r reader) sent(v *resolve.Value, seen map[mapAt]bool, depth int) {
	for _, element := range r.Elements(v) {
		entries, id := r.Entries(element), mapAt{element.Node, element.Frame}
		if len(entries) == 0 || seen[id] || !r.Allows(nestingLimit, depth, element.Node.At()) {
			continue
		}
		seen[id] = true
		for _, entry := range entries {
			if key, ok := entry.Key.Constant(); ok && IsKey(key) {
				site := resource.Site{Kind: resource.Key, Name: key, Access: report.Write, At: entry.Key.Place()}
				if site.Tracked, site.Symbol = entry.Key.Symbol.OK(), entry.Key.Symbol; entry.Key.Use.OK() {
					site.Evidence = resource.Typed
				}
				r.found.Add(site)
				r.sent(entry.Value, seen, depth+1)
			}
		}
	}
}
