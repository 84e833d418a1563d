package key

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
)

// goLayout follows encoding/json, and for a request also the tags by which frameworks bind a query or a form.
func goLayout(e *resolve.Evaluator, class fact.Node, side keys.Side) (layout Layout, applies bool) {
	if class.File().Language != fact.Go {
		return layout, false
	}
	for member := range class.Children() {
		isEmbedded := member.Role() == fact.Base
		if !isEmbedded && (member.Kind() != fact.Var || !token.IsExported(member.Name())) {
			continue
		}
		names := []string{tagName(member, "json")}
		if side == keys.Request {
			names = append(names, tagName(member, "form"), tagName(member, "query"), tagName(member, "schema"))
		}
		switch named := cmp.Or(names...); {
		case named == "" && isEmbedded:
			layout.Inlined = append(layout.Inlined, member)
		case named == "":
			layout.add(member, member.Name(), side == keys.Request)
		}
		slices.Sort(names)
		for _, name := range slices.Compact(names) {
			if name != "" && name != "-" {
				layout.Fields = append(
					layout.Fields,
					Field{Key: name, Node: member, Holds: cmp.Or(member.Kid(fact.Declared), member)},
				)
			}
		}
	}
	layout.Partial = class.Has(fact.Interface) || slices.ContainsFunc(e.Methods(class), func(method fact.Node) bool {
		return method.Name() == "MarshalJSON" || method.Name() == "UnmarshalJSON"
	})
	return layout, true
}

func tagName(field fact.Node, tag string) string {
	name, _, _ := strings.Cut(field.Annotated(tag).Arg(0).Name(), ",")
	return name
}
