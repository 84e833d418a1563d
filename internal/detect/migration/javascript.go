package migration

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

var javaScriptTools = family{
	language: fact.JavaScript, readers: []reader{readJavaScript, readKyselySetup, readKnexSetup},
}

// readJavaScript finds the up function, which all tools of the language share.
func readJavaScript(w *walker) *migration {
	placed := inMigrationFolder(w.file) || isVersioned(path.Base(w.file.Path))
	if !placed && !mentions(w.file, "MigrationInterface") {
		return nil
	}
	w.use(func(c *value) *value { return c })
	up := w.exportedUp()
	if up.kind == call && inMigrationFolder(w.file) && isVersioned(path.Base(w.file.Path)) {
		// A library makes the whole migration.
		w.recorder = recorder{at: up.at}
		w.unreadable(anyTable)
		return w.migration()
	}
	if up.kind != function {
		return nil
	}
	w.tool = w.javaScriptTool(up.node.File())
	w.enter(up)
	m := w.migration()
	// TypeORM orders by the time that ends the class's name.
	class := up.node.Parent().Name()
	if stamp := class[len(strings.TrimRight(class, "0123456789")):]; mentions(w.file, "MigrationInterface") {
		m.order = stamp
	}
	return m
}

// javaScriptTool tells the tool by the file that holds the up function, which a factory elsewhere may have made.
func (w *walker) javaScriptTool(file *fact.File) func(*value) *value {
	usesSchema, executes := false, false
	for n := range file.Root().Below(fact.Member) {
		usesSchema = usesSchema || strings.HasPrefix(n.Name(), "schema") && !n.Parent().Has(fact.Synthetic)
		executes = executes || n.Name() == "execute" && n.Role() == fact.Callee && !n.Parent().Kid(fact.Arg).OK()
	}
	switch {
	case mentions(file, "MigrationInterface", "queryRunner", "QueryRunner"):
		return typeORM{w}.call
	case mentions(file, "kysely", "Kysely") || usesSchema && executes:
		return kysely{w}.call
	case (usesSchema || mentions(file, "knex", "Knex")) && !mentions(file, "queryInterface", "QueryInterface"):
		return knex{w}.call
	}
	return sequelize{w}.call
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
		if exported := s.get(export); exported.kind == call && exported.block() == none {
			up = up.or(exported.option("up")).or(exported)
		} else {
			up = up.or(exported.get("up"))
		}
	}
	if up.kind == call {
		// A wrapper from a library.
		return up.block().or(up)
	}
	return up
}
