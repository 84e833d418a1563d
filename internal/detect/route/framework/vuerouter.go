package framework

import (
	"cmp"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// usesVueRouter tells whether a file's routes are Vue Router's, which alone finds a route by its name.
func usesVueRouter(e *resolve.Evaluator, file *fact.File) bool {
	project := e.Projects.Of(file.Path)
	return project.Uses("vue-router") || project.Uses("nuxt") || file.Root().Mentions("vue-router")
}

// readVueLocations finds the objects that name a route: { name: "orders", params }.
func readVueLocations(e *resolve.Evaluator, file *fact.File, declared mount.DeclaredNames, found *resource.Found) {
	if file.Language.Family() != fact.JavaScript || !usesVueRouter(e, file) && !lex.EndsWith(file.Path, ".vue") {
		return
	}
	for location := range file.Root().Below(fact.Map) {
		if !location.Entry("name").OK() || !hasOnlyLocationKeys(location) {
			continue
		}
		// Elsewhere, an object is a location only if it has a route's name and more than that.
		isSure := standsForLocation(location)
		hasOptions := location.Entry("params").OK() || location.Entry("query").OK()
		holder := location.Parent()
		mayBe := hasOptions || holder.Kind() == fact.Return || lex.Among(holder.Kid(fact.Key).Name(), "to route link")
		for _, name := range mount.NamesIn(e.Eval(location.Entry("name"))) {
			if !isSure {
				name.Evidence = resource.Convention
			}
			if isSure || mayBe && declared.Has(name.Text) {
				name.Use(found)
			}
		}
	}
}

func hasOnlyLocationKeys(object fact.Node) bool {
	for entry := range object.Kids(fact.Item) {
		isKnown := lex.Among(entry.Kid(fact.Key).Name(), "name params query hash replace force state")
		if entry.Kind() == fact.Pair && !isKnown {
			return false
		}
	}
	return true
}

// standsForLocation tells whether an object stands where the router takes a location.
func standsForLocation(n fact.Node) bool {
	// In markup, a ternary is read as an Operation.
	for n.Parent().Kind() == fact.Choice || n.Parent().Kind() == fact.Operation && n.Parent().Name() == "" {
		n = n.Parent()
	}
	switch holder := n.Parent(); holder.Kind() {
	case fact.Pair:
		key := holder.Kid(fact.Key).Name()
		return key == "redirect" || key == "to" && holder.Parent().Has(fact.Markup)
	case fact.Call:
		if lex.Among(holder.CallName(), "push replace resolve") {
			return holder.Receiver().MentionsPart("router")
		}
		return holder.CallName() == "navigateTo" || holder.CallName() == "next" && isInGuard(holder)
	case fact.Return:
		return isInGuard(holder)
	}
	return false
}

// isInGuard tells whether a node stands directly in a navigation guard, or in a route's redirect function.
func isInGuard(n fact.Node) bool {
	guard := n.Enclosing(fact.Func)
	name := cmp.Or(guard.Parent().CallName(), guard.Parent().Kid(fact.Key).Name(), guard.Name())
	return lex.Among(name, `beforeEach beforeResolve beforeEnter redirect beforeRouteEnter beforeRouteUpdate
		beforeRouteLeave onBeforeRouteLeave onBeforeRouteUpdate`)
}
