package query

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// isSafe tells whether a value that is not known still cannot bring free text into a statement.
func (r *renderer) isSafe(p *part) bool {
	if !p.isProved {
		p.isProved, p.isSafe = true, r.isSafeWithin(p.value, maxProofDepth)
	}
	return p.isSafe
}

func (r *renderer) isSafeWithin(v *resolve.Value, depth int) bool {
	switch {
	case v.Kind == resolve.Number, v.Kind == resolve.Null, v.Kind == resolve.Literal, v.Kind == resolve.Class:
		return true
	case v.Mark == resolve.Quoted, r.wasQuoted(v), isPosition(r.Evaluator, v):
		return true
	case depth > 0 && (r.isChecked(spliceOf(v), depth) || v.Use != spliceOf(v) && r.isChecked(v.Use, depth)):
		return true
	case v.Mark == resolve.Request, depth == 0:
		return false
	case v.Kind == resolve.List:
		return r.allSafe(r.Elements(v), depth-1)
	case len(v.Items) > 0:
		return r.allSafe(v.Items, depth-1)
	case v.Mark != resolve.Unmarked:
		return false
	case r.mapsToSafe(spliceOf(v)) || r.mapsToSafe(v.Node):
		return true
	case v.From != nil && v.From.IsText() && v.Node.Kind() != fact.Call:
		// A character or slice of a text.
		return r.isSafeWithin(v.From, depth-1)
	}
	if object := r.Eval(objectOf(spliceOf(v))); object.Kind == resolve.Instance && isEnumeration(object.Node) {
		return true
	}
	for link := range v.Chain() {
		isOwnType := link.Kind == resolve.Instance || link.Kind == resolve.Class
		if isOwnType && isEnumeration(link.Node) || r.isMeasure(link, depth-1) {
			return true
		}
	}
	isConstant := isEmbeddedFile(v.Node) || isConstantByName(spliceOf(v)) || isConstantByName(v.Node) || isOwnKey(v)
	return isConstant || r.reshapesSafeText(v, depth-1)
}

// objectOf returns what a property, or a method without arguments, is asked of.
func objectOf(n fact.Node) fact.Node {
	if n.Kind() == fact.Call && !n.Arg(0).OK() {
		return n.Receiver()
	} else if n.Kind() == fact.Member {
		return n.Kid(fact.Object)
	}
	return fact.Node{}
}

func (r *renderer) allSafe(values []*resolve.Value, depth int) bool {
	for _, v := range values {
		if r.proofWork++; r.proofWork > maxProofWork || !r.isSafeWithin(v, depth) {
			return false
		}
	}
	return true
}

func isEnumeration(class fact.Node) bool {
	return class.Has(fact.Enum) || strings.HasSuffix(class.Kid(fact.Base).Name(), "Enum")
}

// isUnset tells a local string that is still empty: nothing was assigned to it, and no call could fill it.
func isUnset(v *resolve.Value) bool {
	variable := v.Definition
	if v.Kind != resolve.Unknown || v.Node != v.Use || variable.Kind() != fact.Var || !variable.Traits().ZeroValues {
		return false
	}
	if variable.Kid(fact.Value).OK() || variable.Kid(fact.Declared).Name() != "string" || resolve.IsGlobal(variable) {
		return false
	}
	for n := range variable.Enclosing(fact.Func).Below(fact.Name) {
		if n.Has(fact.Address) && n.Name() == variable.Name() {
			return false
		}
	}
	return true
}

// isOwnKey tells the id that a record inherits from its library, which the database gave it.
func isOwnKey(v *resolve.Value) bool {
	n := spliceOf(v)
	if n.Kind() == fact.Call && !n.Kid(fact.Arg).OK() {
		n = n.Kid(fact.Callee)
	}
	isOwn := n.Kid(fact.Object).Kind() == fact.Self || n.Kind() == fact.Name && n.Traits().ImplicitSelf
	base := n.Enclosing(fact.Class).Kid(fact.Base)
	isRecord := base.MentionsPart("record") || base.MentionsPart("model")
	return n.Name() == "id" && isOwn && isRecord && !v.Param.OK() && !v.Definition.OK()
}
