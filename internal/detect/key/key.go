// Package key finds the keys of JSON-like data that crosses a boundary: where they are spelled, and the typed fields
// that bind them.
package key

import (
	"cmp"
	"slices"
	"strings"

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
		r := reader{e, found, bound}
		for _, match := range e.Matches(file) {
			if names := match.Row.Names; names != nil && names.Kind == string(resource.Key) {
				r.catalogued(match)
			}
		}
		if file.Language.IsCode() {
			r.onParameters(file)
		}
	}))
	return found
}

type reader struct {
	*resolve.Evaluator
	found *resource.Found
	// bound holds the keys that a typed field binds, but for common ones.
	bound map[string]bool
}

func (r reader) catalogued(match resolve.Match) {
	n := match.Node
	if n.Kind() == fact.Member && isBuiltIn[n.Name()] || isHeaders(r.holder(n)) {
		return
	}
	access := cmp.Or(report.Access(match.Row.Names.Access), report.Read)
	// node.put("key", value) spells its key; any other writer is given a map.
	if access == report.Write && (n.Arg(0).Kind() != fact.Literal || !n.Arg(1).OK() || match.Row.Names.Position != 0 || len(match.Row.Names.Keyword) > 0) {
		for _, sent := range r.Named(n, match.Row, nil) {
			r.sent(sent, 0)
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
	return slices.DeleteFunc(keys, func(key string) bool { return !isKey(key) })
}

// isTranslated tells the id of a message, which a wrapper looks up in a file of translations.
func isTranslated(reading detect.Reading) bool {
	callee := strings.ToLower(reading.Call.CallName() + " " + reading.Call.Receiver().Name())
	return reading.Frame != nil && (strings.HasPrefix(callee, "t ") || strings.Contains(callee, "translat") || strings.Contains(callee, "locali"))
}

// isTyped tells a property that TypeScript checks: one of data that was given a type, or kept in a typed field.
func (r reader) isTyped(n fact.Node) bool {
	if n.Kind() != fact.Member || n.File().Language != fact.TypeScript {
		return false
	}
	for object := n.Kid(fact.Object); object.OK(); object = object.Kid(fact.Object) {
		for link := range r.Eval(object).Chain() {
			declared := cmp.Or(typeOfResult(object), link.Node.Kid(fact.TypeArg))
			if link.Definition.Kind() == fact.Var {
				declared = cmp.Or(link.Definition.Kid(fact.Declared), typeOfResult(link.Definition.Kid(fact.Value)), declared)
			}
			if link.Mark != resolve.Request && declared.OK() && !isUntyped[declared.Name()] {
				return true
			}
		}
	}
	return false
}

// typeOfResult returns the type that a call is given, as in get<Album>(url).
func typeOfResult(call fact.Node) fact.Node {
	if call.Kind() != fact.Call {
		return fact.Node{}
	}
	return call.Kid(fact.TypeArg)
}

var isUntyped = map[string]bool{"any": true, "unknown": true, "Record": true}

// isBuiltIn holds the members that JavaScript gives to any value.
var isBuiltIn = map[string]bool{"length": true, "constructor": true, "prototype": true}

func isKey(key string) bool { return detect.HasWord(key) && !strings.ContainsAny(key, "\n/") }

// holder returns the data that an expression takes a key of.
func (r reader) holder(n fact.Node) *resolve.Value {
	if n.Kind() == fact.Call {
		return r.Eval(n.Receiver())
	}
	return r.Eval(n.Kid(fact.Object))
}

// isHeaders tells the parts of a request whose names are the protocol's, and no contract of the repository.
func isHeaders(v *resolve.Value) bool {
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

// maxNesting bounds how deep the keys of a map that is sent are read.
const maxNesting = 4

// sent records the keys of a map that leaves the program.
func (r reader) sent(v *resolve.Value, depth int) {
	if depth == maxNesting {
		return
	}
	for _, element := range r.Elements(v) {
		for _, entry := range r.Entries(element) {
			if key, ok := entry.Key.Constant(); ok && isKey(key) {
				r.found.Add(resource.Site{
					Kind: resource.Key, Name: key, Access: report.Write, At: entry.Key.Place(),
					Tracked: entry.Key.Symbol.OK(), Symbol: entry.Key.Symbol,
				})
				r.sent(entry.Value, depth+1)
			}
		}
	}
}

// onParameters finds the keys of data that came in through a parameter: where a caller passes data from outside, or
// where a typed field binds the key.
func (r reader) onParameters(file *fact.File) {
	for id := range file.Len() {
		n := file.Node(id)
		var key fact.Node
		switch {
		case n.Kind() == fact.Operation && (n.Name() == "in" || n.Name() == "not in"):
			r.probe(n.Kid(fact.Item), n.Nth(fact.Item, 1))
		case n.Kind() == fact.Index:
			key = n.Kid(fact.Key)
		case n.Kind() == fact.Call && (n.CallName() == "get" || n.CallName() == "fetch") && n.Receiver().OK():
			key = n.Arg(0)
		}
		if key.Kind() != fact.Literal || n.Role() == fact.Target || !isKey(key.Name()) {
			continue
		}
		holder := r.holder(n)
		if holder.Kind != resolve.Unknown || holder.Mark != resolve.Unmarked || !holder.Param.OK() || len(r.Rows(n, nil)) > 0 && r.isNamed(n) {
			continue
		}
		object := cmp.Or(n.Kid(fact.Object), n.Receiver())
		if origin := r.origin(object, holder.Param, nil, 0); origin == fromOutside || origin == fromUnknown && r.bound[key.Name()] && isPlain(holder) {
			r.found.Add(resource.Site{Kind: resource.Key, Name: key.Name(), Access: report.Read, At: key.At()})
		}
	}
}

// probe records the key of `"k" in data`. On a member or a result, that may as well be a search in a text.
func (r reader) probe(key, holder fact.Node) {
	if key.Kind() != fact.Literal || holder.Kind() != fact.Name || !isKey(key.Name()) || strings.Contains(key.Name(), " ") {
		return
	}
	if v := r.Eval(holder); v.Mark == resolve.Data && v.From != nil && v.From.Mark == resolve.Unmarked {
		r.found.Add(resource.Site{Kind: resource.Key, Name: key.Name(), Access: report.Read, At: key.At()})
	}
}

// isNamed tells whether the catalogue takes an expression for another kind of resource.
func (r reader) isNamed(n fact.Node) bool {
	for _, row := range r.Rows(n, nil) {
		if row.Names != nil && row.Names.Shape == "" {
			return true
		}
	}
	return false
}

// isPlain tells whether a value is a parameter or is indexed out of one. A member or result may be anything.
func isPlain(v *resolve.Value) bool {
	for link := range v.Chain() {
		if kind := link.Node.Kind(); kind != fact.Param && kind != fact.Index && kind != fact.Element {
			return false
		}
	}
	return true
}

type origin uint8

const (
	fromOwnMap origin = iota
	fromUnknown
	fromOutside
)

// Data is followed back through this many functions, and this many calls of each.
const (
	maxHops    = 2
	maxCallers = 8
)

// isLambdaEvent recognises the first parameter of handler(event, context), which AWS Lambda passes a message.
func isLambdaEvent(param fact.Node) bool {
	function := param.Parent()
	return param.Name() == "event" && function.Nth(fact.Parameter, 1).Name() == "context" && strings.Contains(function.Name(), "handler")
}

// origin says what the callers pass for the parameter that an expression derives from.
func (r reader) origin(object, param fact.Node, frame *resolve.Frame, hops int) origin {
	if hops == maxHops || len(r.Callers(param.Parent())) > maxCallers*maxCallers {
		return fromUnknown
	}
	if isLambdaEvent(param) {
		return fromOutside
	}
	frames := r.Outward(frame, param)
	if len(frames) == 0 {
		return fromUnknown
	}
	best := fromOwnMap
	for _, outer := range frames[:min(len(frames), maxCallers)] {
		switch v := r.In(outer, object); {
		case v.Mark == resolve.Data || v.Mark == resolve.Request && !isHeaders(v):
			return fromOutside
		case v.Kind == resolve.Unknown && v.Param.OK():
			best = max(best, r.origin(object, v.Param, outer, hops+1))
		case v.Kind != resolve.Map && v.Mark != resolve.Config:
			best = max(best, fromUnknown)
		}
	}
	return best
}
