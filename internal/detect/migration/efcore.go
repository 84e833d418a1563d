package migration

import (
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
)

func readEFCore(w *walker) *migration {
	if !mentions(w.file, "MigrationBuilder") {
		return nil
	}
	for class := range w.file.Root().Below(fact.Class) {
		if up := functionOf(member(class, "Up")); up != none {
			w.use(efCore{w}.call)
			w.enter(up)
			return w.migration()
		}
	}
	return nil
}

type efCore struct{ *walker }

func (e efCore) call(c *value) *value {
	name := c.arg(0, "name")
	// in returns the table of a call on a column, whose schema is the argument at a position.
	in := func(position int) schema.Name { return qualified(c.arg(1, "table"), c.arg(position, "schema")) }
	switch c.text {
	case "CreateTable":
		e.createTable(qualified(name, c.arg(2, "schema")), e.enter(c.arg(1, "columns")))
	case "DropTable":
		e.drop(qualified(name, c.arg(1, "schema")))
	case "RenameTable":
		from := qualified(name, c.arg(1, "schema"))
		to := sibling(from, c.arg(2, "newName").or(name))
		// With a schema and no new one, a table moves to the default schema.
		if within := c.arg(3, "newSchema"); within.given() || c.arg(1, "schema").given() {
			to = qualified(textAt(sql.Bare(to.Text), to.At), within)
		}
		e.rename(from, to)
	case "AddColumn":
		e.add(in(-1), name.name())
	case "DropColumn":
		e.remove(in(2), name.name())
	case "RenameColumn":
		e.renameColumn(in(3), name.name(), c.arg(2, "newName").name())
	case "Sql":
		e.execute(c.arg(0, "sql"), c)
	case "InsertData", "UpdateData", "DeleteData":
		// Their values are data, however they read.
	default:
		return nil
	}
	return c
}

func (e efCore) createTable(t schema.Name, columns *value) {
	e.create(t)
	if columns.kind != dict {
		e.open(t)
	}
	for i, key := range columns.keys {
		e.add(t, columns.items[i].link("Column").arg(-1, "name").or(key).name())
	}
}
