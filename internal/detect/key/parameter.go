package key

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// onParameters finds the keys of data that came in through a parameter: where a caller passes data from outside, or
// where a typed field binds the key.
func (r reader) onParameters(file *fact.File) {
	for n := range file.Root().BelowAny(fact.Operation, fact.Index, fact.Call) {
		var key fact.Node
		switch {
		case n.Kind() == fact.Operation && (n.Name() == "in" || n.Name() == "not in"):
			r.probe(n.Kid(fact.Item), n.Nth(fact.Item, 1))
		case n.Kind() == fact.Index:
			key = n.Kid(fact.Key)
		case n.Kind() == fact.Call:
			if name := n.CallName(); (name == "get" || name == "fetch") && n.Receiver().OK() {
				key = n.Arg(0)
			}
		}
		if key.Kind() != fact.Literal || n.Role() == fact.Target || !IsKey(key.Name()) {
			continue
		}
		holder := r.holder(n)
		isParameter := holder.Kind == resolve.Unknown && holder.Mark == resolve.Unmarked && holder.Param.OK()
		if !isParameter || r.isNamed(n) {
			continue
		}
		site := resource.Site{Kind: resource.Key, Name: key.Name(), Access: report.Read, At: key.At()}
		switch from := r.originOf(cmp.Or(n.Kid(fact.Object), n.Receiver()), holder); {
		case from == fromOutside:
			site.Evidence = resource.Typed
		case from == fromUnknown && r.bound[key.Name()] && isPlain(holder):
			site.Evidence = resource.NameOnly
		default:
			continue
		}
		r.found.Add(site)
	}
}

// probe records the key of `"k" in data`. On a member or a result, that may as well be a search in a text.
func (r reader) probe(key, holder fact.Node) {
	isWord := key.Kind() == fact.Literal && IsKey(key.Name()) && !strings.Contains(key.Name(), " ")
	if !isWord || holder.Kind() != fact.Name {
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

// origin says where the data in a parameter comes from.
type origin uint8

const (
	fromOwnMap origin = iota
	fromUnknown
	fromOutside
)

// maxHops is how many functions data is followed back through. Past that its origin is unknown.
const maxHops = 2

var callsLimit = budget.Limit{Max: 2000, What: "calls that pass data to one function"}

// originOf says what the callers pass for an expression, whose value derives from a parameter.
func (r reader) originOf(object fact.Node, v *resolve.Value) origin {
	isParameter := v.Node == v.Param
	if known, ok := r.origins[v.Param]; ok && isParameter {
		return known
	}
	calls := 0
	found := r.origin(object, v.Param, nil, 0, &calls)
	if isParameter {
		r.origins[v.Param] = found
	}
	return found
}

func (r reader) origin(object, param fact.Node, frame *resolve.Frame, hops int, calls *int) origin {
	if hops == maxHops {
		return fromUnknown
	}
	if isLambdaEvent(param) {
		return fromOutside
	}
	*calls += len(r.Callers(param.Parent()))
	if !r.Allows(callsLimit, *calls, object.Enclosing(fact.Func).At()) {
		return fromUnknown
	}
	frames := r.Outward(frame, param)
	if len(frames) == 0 {
		return fromUnknown
	}
	best := fromOwnMap
	for _, outer := range frames {
		switch v := r.In(outer, object); {
		case v.Mark == resolve.Data || v.Mark == resolve.Request && !IsHeaders(v):
			best = fromOutside
		case v.Kind == resolve.Unknown && v.Param.OK():
			best = max(best, r.origin(object, v.Param, outer, hops+1, calls))
		case v.Kind != resolve.Map && v.Mark != resolve.Config:
			best = max(best, fromUnknown)
		}
		if best == fromOutside {
			break
		}
	}
	return best
}
