package migration

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
)

type kysely struct{ *walker }

func (k kysely) call(c *value) *value {
	if builder := c.receiver(); builder.kind == handle {
		k.build(builder, c)
		return builder
	}
	t := qualified(c.item(0), c.link("withSchema").item(0))
	switch c.text {
	case "createTable":
		k.create(t)
		return handleOf(t, c.text)
	case "alterTable":
		return handleOf(t, c.text)
	case "createView":
		k.createOpen(t)
	case "dropTable", "dropView":
		k.drop(t)
	case "execute":
		if c.receiver().kind == text {
			k.execute(c.receiver(), c)
		}
	case "sql", "raw", "table", "ref", "id":
		if c.node.Has(fact.Tagged) || c.receiver().text == "sql" {
			return joined(c.item(0).at, c.item(0).or(textAt(sql.Hole, c.at)))
		}
		return nil
	default:
		return nil
	}
	return c
}

func (k kysely) build(builder, c *value) {
	t := builder.table.name
	switch c.text {
	case "addColumn":
		k.add(t, c.item(0).name())
	case "dropColumn":
		k.remove(t, c.item(0).name())
	case "renameColumn":
		k.renameColumn(t, c.item(0).name(), c.item(1).name())
	case "renameTo":
		k.rename(t, sibling(t, c.item(0)))
	case "setSchema":
		k.rename(t, qualified(textAt(sql.Bare(t.Text), c.item(0).at), c.item(0)))
	case "as":
		k.open(t)
	case "$call":
		if c.block() == none {
			k.unreadable(t)
		}
		k.invoke(c.block(), builder)
	}
}

func readKyselySetup(w *walker) *migration {
	if !w.mayHold(".createTable(") || !mentions(w.file, "kysely", "Kysely") {
		return nil
	}
	return readSetup(w, kysely{w}.call, func(n fact.Node) bool {
		return n.CallName() == "execute" && isOnSchema(n, "createTable alterTable")
	})
}
