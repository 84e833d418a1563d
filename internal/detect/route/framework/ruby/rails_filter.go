package ruby

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Filters returns the methods that run around a handler because its class, or a base, names them in its body:
//
//	before_action :find_story, only: [:show]
func Filters(program *resolve.Program, handler fact.Node) (filters []fact.Node) {
	seen := map[fact.Node]bool{}
	for classes := []fact.Node{handler.Enclosing(fact.Class)}; len(classes) > 0; classes = classes[1:] {
		class := classes[0]
		if !class.OK() || seen[class] {
			continue
		}
		seen[class] = true
		for _, reference := range program.ReferencesIn(class.File()) {
			from, call := reference.From, reference.From.Parent()
			switch {
			case from.Role() == fact.Base && call == class && reference.To.Kind() == fact.Class:
				classes = append(classes, reference.To)
			case from.Kind() == fact.Literal && call.Parent() == class && filterApplies(call, handler.Name()):
				filters = append(filters, reference.To)
			}
		}
	}
	return filters
}

func filterApplies(filter fact.Node, action string) bool {
	if only := filter.Entry("only"); only.OK() {
		return only.Mentions(action)
	}
	except := filter.Entry("except")
	return !except.OK() || !except.Mentions(action)
}
