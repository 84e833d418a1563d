package migration

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// readSetup reads the tables that an application makes with a schema builder, outside any migration. Nothing says
// when each call runs, so they are taken in source order, and what drops a table is left out as a reset.
func readSetup(w *walker, tool func(*value) *value, isStep func(call fact.Node) bool) *migration {
	w.use(tool)
	var last fact.Node
	for n := range w.file.Root().Below(fact.Call) {
		// A chain runs from its innermost call, and evaluating the outermost covers it.
		if isStep(n) && !last.Contains(n) && !isRollback(n.Definition().Name()) {
			last = n
			w.eval(n, newScope(nil))
		}
	}
	if len(w.steps) == 0 {
		return nil
	}
	m := w.snapshot()
	m.inApplication = true
	return m
}

// isOnSchema tells a chain of calls that starts at a member called schema, and has one of the methods.
func isOnSchema(n fact.Node, methods string) bool {
	has := false
	for ; n.Kind() == fact.Call; n = n.Receiver() {
		has = has || lex.Among(n.CallName(), methods)
	}
	return has && n.Name() == "schema"
}
