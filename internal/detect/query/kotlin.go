package query

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

func isBuildString(call fact.Node) bool { return call.CallName() == "buildString" }

// built returns the text of Kotlin's buildString { append(...) }.
func (r *renderer) built(call fact.Node, frame *resolve.Frame) *resolve.Value {
	var items []*resolve.Value
	for n := range call.Callback().Below(fact.Call) {
		if strings.HasPrefix(n.CallName(), "append") && !n.Receiver().OK() {
			items = append(items, joined(resolve.Optional, n, []*resolve.Value{r.In(frame, n.Arg(0))}))
		}
	}
	return joined(resolve.Text, call, items)
}
