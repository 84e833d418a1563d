package migration

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/fact"
)

// readJavaScript finds the up function, which all tools of the language share, and chooses the tool by what the
// file mentions.
func readJavaScript(w *walker) *migration {
	placed := inMigrationFolder(w.file) || isVersioned(path.Base(w.file.Path))
	if !placed && !w.mentions("MigrationInterface") || !w.mentions("up") {
		return nil
	}
	w.use(func(c *value) *value { return c })
	up := w.exportedUp()
	if up.kind != function {
		return nil
	}
	switch {
	case w.mentions("MigrationInterface", "queryRunner", "QueryRunner"):
		w.tool = typeORM{w}.call
	case w.mentions("kysely", "Kysely") || w.mentions(".schema") && w.mentions(".execute()"):
		w.tool = kysely{w}.call
	case w.mentions("queryInterface", "QueryInterface"):
		w.tool = sequelize{w}.call
	case w.mentions("knex", "Knex", ".schema"):
		w.tool = knex{w}.call
	default:
		w.tool = sequelize{w}.call
	}
	w.enter(up)
	m := w.migration()
	// TypeORM orders by the time that ends the class's name.
	class := up.node.Parent().Name()
	if stamp := class[len(strings.TrimRight(class, "0123456789")):]; w.mentions("MigrationInterface") {
		m.order = stamp
	}
	return m
}

// exportedUp returns the function up of a module, of what it exports, or of a class in it.
func (w *walker) exportedUp() *value {
	for class := range w.file.Root().Below(fact.Class) {
		up := member(class, "up")
		if up.Kind() == fact.Var {
			up = up.Kid(fact.Value)
		}
		if up.Kind() == fact.Func {
			return functionOf(up)
		}
	}
	if up := member(w.file.Root(), "up"); up.Kind() == fact.Func {
		return functionOf(up)
	}
	s := newScope(nil)
	for n := range w.file.Root().Kids(fact.Body) {
		if n.Kind() == fact.Var || n.Kind() == fact.Assign {
			w.eval(n, s)
		}
	}
	up := s.get("up")
	for _, export := range []string{"module.exports", "default", "migration"} {
		up = up.or(s.get(export).get("up"))
	}
	if up.kind == call {
		// A wrapper from a library.
		return up.block()
	}
	return up
}
