package migration

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// readPeewee reads the migrations of peewee-migrate, and numbered scripts that use playhouse.migrate.
func readPeewee(w *walker) *migration {
	isPlaced := inMigrationFolder(w.file) || isVersioned(path.Base(w.file.Path))
	if !isPlaced || !mentions(w.file, "peewee", "playhouse") || !mentions(w.file, "migrator", "Migrator") {
		return nil
	}
	p := peewee{w}
	w.use(p.call)
	forward := member(w.file.Root(), "migrate", "upgrade", "forward", "up")
	if forward.Kind() != fact.Func {
		w.statements(w.file.Root(), newScope(nil))
		return w.migration()
	}
	// The tables come first, since the other steps can only follow them.
	for class := range forward.Below(fact.Class) {
		if class.Annotated("create_model", "create_table").OK() {
			p.createModel(class)
		}
	}
	w.enter(functionOf(forward))
	return w.migration()
}

type peewee struct{ *walker }

func (p peewee) createModel(class fact.Node) {
	t := p.modelTable(class)
	p.create(t)
	p.add(t, schema.Name{Text: "id"})
	for n := range class.Kids(fact.Body) {
		if n.Kind() == fact.Var && n.Kid(fact.Value).Kind() == fact.Call {
			p.add(t, peeweeColumn(textAt(n.Name(), n.At()), p.eval(n.Kid(fact.Value), newScope(nil))))
		}
	}
}

func (p peewee) modelTable(class fact.Node) schema.Name {
	given := member(member(class, "Meta"), "table_name", "db_table").Kid(fact.Value)
	return p.eval(given, newScope(nil)).or(textAt(class.Name(), class.At())).name()
}

// table reads a table's name, a model, or migrator.orm["name"].
func (p peewee) table(c *value) schema.Name {
	given := c.arg(0, "table", "model")
	if written := c.node.Arg(0); written.Kid(fact.Object).Name() == "orm" {
		return p.eval(written.Kid(fact.Key), newScope(nil)).name()
	}
	if given.own != nil && given.own.Kind == resolve.Class {
		return p.modelTable(given.own.Node)
	}
	return given.name()
}

func peeweeColumn(name, field *value) schema.Name {
	if given := field.option("column_name", "db_column"); given.given() {
		return given.name()
	}
	column := name.name()
	if field.text == "ForeignKeyField" && !strings.HasSuffix(column.Text, "_id") {
		column.Text += "_id"
	}
	return column
}

func (p peewee) call(c *value) *value {
	switch t := p.table(c); c.text {
	case "add_column":
		p.add(t, c.arg(1, "column_name").name())
	case "add_fields", "add_columns":
		for i, name := range c.named.keys {
			p.add(t, peeweeColumn(name, c.named.items[i]))
		}
	case "drop_column":
		p.remove(t, c.arg(1, "column_name").name())
	case "remove_fields", "drop_columns":
		change(p.remove).each(t, c.rest(1))
	case "rename_column", "rename_field":
		p.renameColumn(t, c.arg(1, "old_name").name(), c.arg(2, "new_name").name())
	case "rename_table":
		p.rename(t, c.arg(1, "new_name").name())
	case "remove_model", "drop_table":
		p.drop(t)
	case "create_model", "create_table":
		p.createOpen(t)
	case "sql", "execute_sql":
		p.execute(c.item(0), c)
	default:
		return nil
	}
	return c
}
