package migration

import (
	"regexp"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

type knex struct{ *walker }

func (k knex) call(c *value) *value {
	if builder := c.receiver(); builder.kind == handle {
		return k.column(builder.table.name, c)
	}
	t := qualified(c.item(0), c.link("withSchema").item(0))
	switch strings.TrimSuffix(strings.TrimSuffix(c.text, "IfExists"), "IfNotExists") {
	case "createTable":
		k.create(t)
		k.build(t, c)
	case "createTableLike":
		k.create(t)
		k.record(schema.CopyColumns(t, sibling(t, c.item(1))), schema.OpenTable(t))
		k.invoke(c.block(), handleOf(t, ""))
	case "alterTable":
		k.build(t, c)
	case "table":
		if c.link("schema") == none && c.block() == none {
			return nil
		}
		k.build(t, c)
	case "createView", "createViewOrReplace", "createMaterializedView":
		k.createOpen(t)
	case "dropTable", "dropView", "dropMaterializedView":
		k.drop(t)
	case "renameTable", "renameView":
		k.rename(t, sibling(t, c.item(1)))
	case "raw":
		return k.raw(c)
	default:
		return nil
	}
	return c
}

func (k knex) build(t schema.Name, c *value) {
	if c.block() == none {
		k.unreadable(t)
	}
	builder := handleOf(t, "")
	// A function that takes no parameter has the builder as this.
	outer := k.this
	k.this = builder
	k.invoke(c.block(), builder)
	k.this = outer
}

var knexIdentifier = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\?\??|\B:(\w+):\B`) })

// raw reads knex.raw, which is also how a default or a type is written.
func (k knex) raw(c *value) *value {
	statement, bindings := c.item(0), c.item(1)
	if statement.kind == text && bindings.given() && (strings.Contains(statement.text, "??") || bindings.kind == dict) {
		statement = k.formatted(statement, knexIdentifier(), listOf(bindings.elements()...), bindings)
	}
	if statement.isKnown() && !sql.MayStart(statement.text) && !strings.Contains(statement.text, ";") {
		return statement
	}
	if statement.kind != text && k.this != nil {
		return c
	}
	return k.execute(statement, c)
}

func (k knex) column(t schema.Name, c *value) *value {
	switch name := c.text; {
	case name == "increments" || name == "bigIncrements" || name == "bigincrements":
		column := c.item(0)
		if column.kind == absent || column.kind == dict {
			column = textAt("id", c.at)
		}
		k.add(t, column.name())
	case name == "timestamps":
		change(k.add).implied(t, c, knexTimestamps(c.item(2).or(c.item(0).get("useCamelCase")))...)
	case name == "dropTimestamps":
		change(k.remove).implied(t, c, knexTimestamps(c.item(0))...)
	case name == "dropColumn" || name == "dropColumns":
		change(k.remove).each(t, c.rest(0))
	case name == "renameColumn":
		k.renameColumn(t, c.item(0).name(), c.item(1).name())
	case name == "inherits":
		k.record(schema.CopyColumns(t, c.item(0).name()), schema.OpenTable(t))
	case strings.HasPrefix(name, "drop") || strings.HasPrefix(name, "check") ||
		lex.Among(name, "index unique primary foreign comment engine charset collate setNullable queryContext"):
	default:
		// Any other method is a type.
		k.add(t, c.item(0).name())
	}
	return c
}

func knexTimestamps(camelCase *value) []string {
	if camelCase.isTrue() {
		return []string{"createdAt", "updatedAt"}
	}
	return []string{"created_at", "updated_at"}
}

func readKnexSetup(w *walker) *migration {
	if !w.mayHold(".createTable(", ".createTableIfNotExists(") || !mentions(w.file, "createTable") {
		return nil
	}
	return readSetup(w, knex{w}.call, func(n fact.Node) bool {
		takesBuilder := lex.Among(n.CallName(), "createTable createTableIfNotExists alterTable table")
		return takesBuilder && n.Callback().OK() && isOnSchema(n, n.CallName())
	})
}
