package migration

import (
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

type typeORM struct{ *walker }

func (o typeORM) call(c *value) *value {
	options := typeORMOptions(c.item(0))
	t := qualified(typeORMName(c.item(0)), options.get("schema"))
	switch c.text {
	case "createTable":
		o.create(t)
		o.columns(o.add, t, options.get("columns").or(unknownAt(c.at)))
	case "createView":
		o.define(c, "VIEW", t, options.get("expression"))
	case "dropTable", "dropView":
		o.drop(t)
	case "renameTable":
		o.rename(t, sibling(t, c.item(1)))
	case "addColumn", "addColumns":
		o.columns(o.add, t, c.item(1))
	case "dropColumn", "dropColumns":
		o.columns(o.remove, t, c.item(1))
	case "renameColumn", "changeColumn":
		o.changeColumn(t, c.item(1), c.item(2))
	case "changeColumns":
		for _, pair := range c.item(1).elements() {
			o.changeColumn(t, pair.get("oldColumn"), pair.get("newColumn"))
		}
	case "query", "sql":
		o.execute(c.item(0), c)
	default:
		return nil
	}
	return c
}

// typeORMOptions returns the dict that describes a table or column, with or without new Table(...) around it.
func typeORMOptions(v *value) *value {
	if v.kind == call && lex.Among(v.text, "Table TableColumn View getTable findColumnByName") {
		return v.item(0)
	}
	return v
}

func typeORMName(v *value) *value {
	options := typeORMOptions(v)
	return options.get("name").or(options)
}

func (o typeORM) columns(apply change, t schema.Name, columns *value) {
	for _, column := range columns.elements() {
		apply(t, typeORMName(column).name())
	}
}

// changeColumn renames only where both names are known: most calls change a type, on a copy of the column.
func (o typeORM) changeColumn(t schema.Name, before, after *value) {
	switch from, to := typeORMName(before), typeORMName(after); {
	case !from.isKnown() || !to.isKnown():
		o.open(t)
	case from.text != to.text:
		o.renameColumn(t, from.name(), to.name())
	}
}
