package migration

import "github.com/shadowscan/shadowscan/internal/detect/schema"

// sequelize reads a QueryInterface. The builders of node-pg-migrate and db-migrate are so alike that it reads them too.
type sequelize struct{ *walker }

func (s sequelize) call(c *value) *value {
	t := sequelizeTable(c.item(0), c.option("schema"))
	switch c.text {
	case "createTable":
		s.createTable(t, c)
	case "dropTable", "dropView", "dropMaterializedView":
		s.drop(t)
	case "renameTable", "renameView":
		s.rename(t, sibling(t, c.item(1).get("tableName", "name").or(c.item(1))))
	case "createView", "createMaterializedView":
		s.define(c, "OR REPLACE VIEW", t, c.item(2))
	case "addColumn", "addColumns":
		s.columns(s.add, t, c.item(1))
	case "removeColumn", "dropColumn", "dropColumns":
		s.columns(s.remove, t, c.item(1))
	case "renameColumn":
		s.renameColumn(t, c.item(1).name(), c.item(2).name())
	case "query", "sql", "runSql", "addSql":
		s.statement(c)
	case "sync":
		// A model makes its own table.
		s.create(unknownAt(c.at).name())
	default:
		return nil
	}
	return c
}

// sequelizeTable reads a name, or {tableName, schema}.
func sequelizeTable(v, within *value) schema.Name {
	if within.kind != text {
		within = none
	}
	return qualified(v.get("tableName", "name").or(v), v.get("schema").or(within))
}

func (s sequelize) createTable(t schema.Name, c *value) {
	s.create(t)
	attributes := c.item(1)
	if nested := attributes.get("columns"); nested.kind == dict && !nested.get("type").given() {
		attributes = nested
	}
	if attributes.kind != dict || c.item(2).get("like", "inherits").given() {
		s.open(t)
	}
	for i, key := range attributes.keys {
		s.add(t, attributes.items[i].get("field", "columnName").or(key).name())
	}
}

// columns applies a change to one name, a list of them, or the keys of a dict.
func (s sequelize) columns(apply change, t schema.Name, names *value) {
	if names.kind == dict {
		names = listOf(names.keys...)
	}
	apply.each(t, names.elements())
}

func (s sequelize) statement(c *value) {
	statement := c.item(0).get("query").or(c.item(0))
	if c.text == "sql" && c.item(1).kind == dict && statement.kind == text {
		statement = s.formatted(statement, braceField(), none, c.item(1))
	}
	s.execute(statement, c)
}
