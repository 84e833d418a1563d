package migration

import (
	"path"
	"strings"
)

func readDoctrine(w *walker) *migration {
	if !w.mayHold("Schema $", "ISchemaWrapper") || !mentions(w.file, "Schema") {
		return nil
	}
	importsTool := w.mayHold(`Doctrine\Migrations`) && mentions(w.file, "Doctrine")
	if !importsTool && !strings.HasPrefix(path.Base(w.file.Path), "Version") {
		return nil
	}
	class := w.classOf("Migration")
	if !class.OK() {
		return nil
	}
	w.use(doctrine{w}.call)
	w.enter(w.method(class, "preUp"))
	w.enter(w.method(class, "up", "changeSchema"))
	w.enter(w.method(class, "postUp"))
	return w.migration()
}

type doctrine struct{ *walker }

func (d doctrine) call(c *value) *value {
	if table := c.receiver(); table.kind == handle {
		return d.column(table, c)
	}
	t := c.item(0).name()
	switch c.text {
	case "addSql", "executeStatement", "executeUpdate", "exec":
		if len(c.items) > 0 {
			d.execute(c.item(0), c)
		}
	case "createTable":
		d.create(t)
		return handleOf(t, "")
	case "getTable":
		return handleOf(t, "")
	case "dropTable":
		d.drop(t)
	case "renameTable":
		d.rename(t, sibling(t, c.item(1)))
	default:
		return nil
	}
	return c
}

func (d doctrine) column(table, c *value) *value {
	t := table.table.name
	switch c.text {
	case "addColumn":
		d.add(t, c.arg(0, "name").name())
	case "dropColumn":
		d.remove(t, c.arg(0, "name").name())
		return table
	case "renameColumn":
		d.renameColumn(t, c.arg(0, "oldName").name(), c.arg(1, "newName").name())
	case "getName":
		return textAt(t.Text, t.At)
	}
	return c
}
