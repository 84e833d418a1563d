package migration

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// readSetup reads the tables that an application makes with a schema builder, outside any migration. Nothing says
// when each call runs, so they are taken in source order, and what drops a table is left out as a reset.
func readSetup(w *walker) *migration {
	tool, isStep := w.setupTool()
	if tool == nil {
		return nil
	}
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

// setupTool returns the builder with which a file makes tables, if any, and the test for its calls.
func (w *walker) setupTool() (tool func(*value) *value, isStep func(fact.Node) bool) {
	switch language := w.file.Language.Family(); {
	case language == fact.JavaScript && w.mentions(".createTable(") && w.mentions("kysely", "Kysely"):
		return kysely{w}.call, func(n fact.Node) bool { return n.CallName() == "execute" && isOnSchema(n, "createTable alterTable") }
	case language == fact.JavaScript && w.mentions(".createTable(", ".createTableIfNotExists("):
		return knex{w}.call, func(n fact.Node) bool {
			return n.Callback().OK() && among(n.CallName(), "createTable createTableIfNotExists alterTable table") && isOnSchema(n, n.CallName())
		}
	case language == fact.Ruby && w.mentions("DB.create_table"):
		return (&sequel{walker: w}).call, func(n fact.Node) bool {
			return n.Receiver().Name() == "DB" && among(strings.TrimRight(n.CallName(), "?!"), "create_table alter_table add_column create_join_table")
		}
	case language == fact.PHP && w.mentions("Schema::create(", "schema()->create(") && !inMigrationFolder(w.file):
		return laravel{w}.call, func(n fact.Node) bool {
			return among(n.CallName(), "create table") && n.Callback().OK() && (n.Receiver().Name() == "Schema" || n.Receiver().CallName() == "schema")
		}
	}
	return nil, nil
}

// isOnSchema tells a chain of calls that starts at a member called schema, and has one of the methods.
func isOnSchema(n fact.Node, methods string) bool {
	has := false
	for ; n.Kind() == fact.Call; n = n.Receiver() {
		has = has || among(n.CallName(), methods)
	}
	return has && n.Name() == "schema"
}
