package migration

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

func readAlembic(w *walker) *migration {
	root := w.file.Root()
	if !w.mayHold("down_revision") || !member(root, "revision").OK() || !member(root, "down_revision").OK() {
		return nil
	}
	w.use(alembic{w}.call)
	constant := func(name string) *value { return w.global(member(root, name).Kid(fact.Value)) }
	r := &revision{id: constant("revision").text}
	for _, name := range []string{"down_revision", "depends_on"} {
		for _, parent := range constant(name).elements() {
			r.after = append(r.after, link{id: parent.text})
		}
	}
	upgrade := member(root, "upgrade")
	w.enter(functionOf(upgrade))
	// The template for several databases looks its functions up by name.
	for f := range root.Kids(fact.Body) {
		if strings.HasPrefix(f.Name(), "upgrade_") && upgrade.Mentions("globals") {
			w.enter(functionOf(f))
		}
	}
	m := w.migration()
	m.revision = r
	return m
}

func alembicHistories(program *resolve.Program, migrations []*migration) []schema.History {
	var histories []schema.History
	for _, members := range newGraph(program, migrations).ordered() {
		histories = append(histories, historyOf(members))
	}
	return histories
}

type alembic struct{ *walker }

func (a alembic) call(c *value) *value {
	if batch := c.receiver(); batch.kind == handle {
		return a.alter(batch.table.name, c, 0)
	}
	t := qualified(c.arg(0, "table_name", "old_table_name"), c.option("schema"))
	switch c.text {
	case "create_table":
		a.createTable(t, c, 1)
	case "drop_table":
		a.drop(t)
	case "rename_table":
		a.rename(t, sibling(t, c.arg(1, "new_table_name")))
	case "batch_alter_table":
		return handleOf(t, "")
	case "create", "drop":
		return a.ofTable(c)
	case "create_all":
		a.create(unknownAt(c.at).name())
	case "create_entity", "replace_entity", "drop_entity":
		a.entity(c)
	default:
		return a.alter(t, c, 1)
	}
	return c
}

// alter reads the operations that op and a batch share. Their own arguments start at first.
func (a alembic) alter(t schema.Name, c *value, first int) *value {
	switch c.text {
	case "add_column":
		column := c.arg(first, "column")
		a.add(t, columnName(column))
		a.constrain(t, columnName(column), sql.OnIf(column.option("nullable").isFalse()), sql.OnIf(isFilled(column)))
	case "drop_column":
		a.remove(t, c.arg(first, "column_name").name())
	case "alter_column":
		if nullable := c.option("nullable"); nullable.given() {
			a.constrain(t, c.arg(first, "column_name").name(), sql.OnIf(nullable.isFalse()), sql.Unchanged)
		}
		if value := c.option("server_default"); value != none && !value.isFalse() {
			a.constrain(t, c.arg(first, "column_name").name(), sql.Unchanged, sql.OnIf(value.given()))
		}
		if to := c.option("new_column_name", "name"); to.given() {
			a.renameColumn(t, c.arg(first, "column_name").name(), to.name())
		}
	case "execute", "exec_driver_sql":
		// On a connection, what is not text is nearly always a query that was built.
		if statement := c.arg(0, "sqltext"); statement.kind == text || c.receiver().text == "op" {
			a.execute(statement, c)
		}
	default:
		return nil
	}
	return c
}

func (a alembic) createTable(t schema.Name, c *value, first int) {
	a.create(t)
	for _, item := range c.rest(first) {
		if item.kind != call || !strings.HasSuffix(item.text, "Constraint") && item.text != "Index" {
			a.add(t, columnName(item))
		}
	}
}

// isFilled tells whether the database gives a Column its value. Its default= is only SQLAlchemy's.
func isFilled(column *value) bool {
	for _, item := range column.rest(1) {
		if item.text == "Identity" || item.text == "Computed" {
			return true
		}
	}
	return column.option("server_default", "primary_key").given()
}

func columnName(column *value) schema.Name {
	if column.kind != call || !strings.HasSuffix(strings.ToLower(column.text), "column") {
		return unknownAt(column.at).name()
	}
	return column.arg(0, "name").name()
}

// ofTable reads Table(...).create(bind), and the same on a model's table.
func (a alembic) ofTable(c *value) *value {
	switch definition := c.receiver(); {
	case definition.kind == call && definition.text == "Table":
		t := qualified(definition.arg(0, "name"), definition.option("schema"))
		if c.text == "drop" {
			a.drop(t)
		} else {
			a.createTable(t, definition, 2)
		}
	case definition.text == "__table__" && c.text == "create":
		name := unknownAt(c.at).name()
		if model := definition.receiver().own; model != nil {
			if spelled, ok := a.e.Member(model, "__tablename__").Constant(); ok {
				name.Text = spelled
			}
		}
		a.createOpen(name)
	}
	return c
}

// entity reads the views of alembic_utils.
func (a alembic) entity(c *value) {
	view := c.item(0)
	if view.kind != call || !strings.HasSuffix(view.text, "View") {
		return
	}
	t := qualified(view.arg(1, "signature"), view.arg(0, "schema"))
	if c.text == "drop_entity" {
		a.drop(t)
	} else {
		a.define(c, "OR REPLACE VIEW", t, view.arg(2, "definition"))
	}
}
