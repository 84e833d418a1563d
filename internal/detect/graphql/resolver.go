package graphql

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// mappings gives the type whose field each annotation resolves, or "" where an argument names it.
var mappings = map[string]string{
	"QueryMapping": "Query", "MutationMapping": "Mutation", "SubscriptionMapping": "Subscription", "SchemaMapping": "",
	"DgsQuery": "Query", "DgsMutation": "Mutation", "DgsSubscription": "Subscription", "DgsData": "",
}

// readResolvers binds the resolvers of a schema that is written apart from them: the entries of a map from types to
// their fields, and annotated methods.
func (r *useReader) readResolvers(file *fact.File) {
	for n := range file.Root().BelowAny(fact.Pair, fact.Call) {
		switch n.Kind() {
		case fact.Pair:
			owner, fields := n.Kid(fact.Key).Name(), n.Kid(fact.Value)
			if fields.Kind() != fact.Map || r.schema.types[owner] == nil || !isResolverMap(n.Parent()) {
				continue
			}
			for entry := range fields.Kids(fact.Item) {
				if key := entry.Kid(fact.Key); key.Kind() == fact.Literal && !lex.StartsWith(key.Name(), "_") {
					r.bind(owner, key)
				}
			}
		case fact.Call:
			if owner, ok := mappings[n.CallName()]; ok && n.Role() == fact.Annotation &&
				n.Parent().Kind() == fact.Func {
				given := cmp.Or(
					n.Entry("typeName"),
					n.Entry("parentType"),
					n.Parent().Kid(fact.Parameter).Kid(fact.Declared),
				)
				name := cmp.Or(n.Entry("field"), n.Entry("name"), n.Entry("value"), n.Arg(0), n.Parent())
				if owner = cmp.Or(owner, given.Name()); name.Kind() == fact.Literal || name.Kind() == fact.Func {
					r.bind(owner, name)
				}
			}
		}
	}
}

func isResolverMap(types fact.Node) bool {
	holder := types.Parent()
	name := strings.ToLower(holder.Name() + holder.Kid(fact.Key).Name())
	return strings.Contains(name, "resolver") || strings.Contains(strings.ToLower(types.File().Path), "resolver")
}

func (r *useReader) bind(owner string, name fact.Node) {
	site, _ := r.schema.use([]string{owner}, name.Name(), name.At())
	site.Access, site.Symbol = report.Bind, name
	if name.Role() == fact.Key {
		site.Symbol = name.Parent()
	}
	r.found.Add(site)
}
