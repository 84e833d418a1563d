package lower

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

// FirstToken returns the kind of n's first token, which is the operator of most expressions: "!", "not in", "throw".
func FirstToken(n syntax.Node) string {
	for kid := range n.Children() {
		if !kid.IsNamed() {
			return kid.Kind()
		}
	}
	return ""
}

// Run lowers the operands of a left-nested run of one operator, in order.
func Run(n syntax.Node, operator string, lower func(syntax.Node) fact.ID) []fact.ID {
	var ids []fact.ID
	for ; n.Field("left").OK() && n.Field("operator").Text() == operator; n = n.Field("left") {
		ids = append(ids, lower(n.Field("right")), lower(n.Find("ERROR")))
	}
	ids = append(ids, lower(n))
	slices.Reverse(ids)
	return ids
}
