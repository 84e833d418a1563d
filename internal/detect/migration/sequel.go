package migration

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func readSequel(w *walker) *migration {
	if !w.mayHold("Sequel.migration", "Sequel::Migration") {
		return nil
	}
	w.use((&sequel{walker: w}).call)
	if class := w.classOf("Sequel"); class.Kid(fact.Base).Mentions("Migration") {
		w.enter(w.method(class, "up"))
		return w.migration()
	}
	for n := range w.file.Root().Kids(fact.Body) {
		if n.Dotted() != "Sequel.migration" {
			continue
		}
		w.enter(functionOf(n.Callback()))
		if strings.HasSuffix(w.file.Path, "schema.rb") && !inMigrationFolder(w.file) {
			return w.snapshot()
		}
		return w.migration()
	}
	return nil
}

type sequel struct {
	*walker
	// within is the table whose block is running: Sequel runs it with the table's generator as self.
	within *table
}

func (s *sequel) call(c *value) *value {
	switch {
	case c.receiver().kind == handle:
		return s.generate(c.receiver().table, c)
	case s.within != nil && c.from == nil:
		return s.generate(s.within, c)
	}
	t := sequelName(c.item(0))
	switch name := strings.TrimRight(c.text, "?!"); name {
	case "create_table":
		if query := c.option("as"); query.given() {
			s.define(c, "TABLE", t, query)
			break
		}
		s.create(t)
		s.inside(t, name, c)
	case "alter_table":
		s.inside(t, name, c)
	case "create_join_table":
		s.joinTable(c)
	case "drop_join_table":
		s.drop(sequelJoinName(c))
	case "drop_table", "drop_view":
		for _, dropped := range c.rest(0) {
			s.drop(sequelName(dropped))
		}
	case "rename_table":
		s.rename(t, sibling(t, c.item(1)))
	case "create_view", "create_or_replace_view":
		s.define(c, "OR REPLACE VIEW", t, c.item(1))
	case "run", "execute", "execute_ddl":
		s.execute(c.item(0), c)
	case "down":
	default:
		return s.alter(t, c, 1)
	}
	return c
}

// sequelName reads a table's name, which may be Sequel.qualify(:schema, :table).
func sequelName(v *value) schema.Name {
	if v.kind == call && v.text == "qualify" {
		return qualified(v.item(1), v.item(0))
	}
	return v.name()
}

func (s *sequel) inside(t schema.Name, statement string, c *value) {
	outer, generator := s.within, handleOf(t, statement)
	s.within = generator.table
	s.invoke(c.block(), generator)
	s.within = outer
}

func (s *sequel) generate(t *table, c *value) *value {
	switch name := c.item(0); {
	case t.state == "alter_table":
		return s.alter(t.name, c, 0)
	case lex.Among(c.text, "index unique constraint check full_text_index spatial_index exclude validate"):
	case name.kind == list:
		// A composite key, of columns that are listed on their own.
	case name.given():
		s.add(t.name, name.name())
	default:
		s.open(t.name)
	}
	return c
}

// alter reads the changes that the database and alter_table share. Their own arguments start at first.
func (s *sequel) alter(t schema.Name, c *value, first int) *value {
	switch column := c.item(first); {
	case column.kind == list:
		return nil
	case lex.Among(c.text, "add_column add_foreign_key add_primary_key"):
		s.add(t, column.name())
	case lex.Among(c.text, "drop_column drop_foreign_key"):
		s.remove(t, column.name())
	case c.text == "rename_column":
		s.renameColumn(t, column.name(), c.item(first+1).name())
	default:
		return nil
	}
	return c
}

// sequelJoinKeys returns the dict from each key of a join table to the table that it refers to.
func sequelJoinKeys(c *value) *value { return c.item(0).or(c.named) }

func sequelJoinName(c *value) schema.Name {
	if given := c.option("name"); given.given() {
		return given.name()
	}
	side := func(i int) string {
		v := sequelJoinKeys(c).item(i)
		return v.get("table").or(v).name().Text
	}
	return schema.Name{Text: min(side(0), side(1)) + "_" + max(side(0), side(1)), At: c.at}
}

func (s *sequel) joinTable(c *value) {
	t := sequelJoinName(c)
	s.create(t)
	change(s.add).each(t, sequelJoinKeys(c).keys)
}

func readSequelSetup(w *walker) *migration {
	if !w.mayHold("DB.create_table") || !mentions(w.file, "create_table") {
		return nil
	}
	return readSetup(w, (&sequel{walker: w}).call, func(n fact.Node) bool {
		method := strings.TrimRight(n.CallName(), "?!")
		return n.Receiver().Name() == "DB" && lex.Among(method, "create_table alter_table add_column create_join_table")
	})
}

// qualifiedIdentifier reads Sequel[:table] and Sequel[:schema][:table], and returns nil for any other index.
func qualifiedIdentifier(n fact.Node, object, key *value) *value {
	switch {
	case !key.isKnown():
	case object.kind == symbol && object.text == "Sequel":
		return key
	case object.isKnown() && n.Kid(fact.Object).Kid(fact.Object).Name() == "Sequel":
		return joined(key.at, object, textAt(".", key.at), key)
	}
	return nil
}
