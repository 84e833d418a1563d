package migration

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

var rustTools = family{language: fact.Rust, readers: []reader{readSeaORM}}

func readSeaORM(w *walker) *migration {
	if !w.mayHold("MigrationTrait for") || !mentions(w.file, "MigrationTrait", "SchemaManager") {
		return nil
	}
	w.use(seaORM{w}.call)
	for f := range w.file.Root().Below(fact.Func) {
		if f.Name() == "up" {
			w.enter(functionOf(f))
		}
	}
	m := w.migration()
	m.order = strings.TrimPrefix(m.version(), "m")
	return m
}

type seaORM struct{ *walker }

func (s seaORM) call(c *value) *value {
	switch on := c.receiver(); {
	case on.kind == handle:
		s.build(on.table, c)
		return on
	case on.text == "Table" && lex.Among(c.text, "create alter rename drop"):
		return handleOf(unknownAt(c.at).name(), c.text)
	case c.text == "table_auto" || c.text == "table_auto_tz":
		t := s.iden(c.item(0))
		s.create(t)
		change(s.add).implied(t, c, "created_at", "updated_at")
		return handleOf(t, "create")
	case (c.text == "timestamps" || c.text == "timestamps_tz") && c.item(0).kind == handle:
		change(s.add).implied(c.item(0).table.name, c, "created_at", "updated_at")
		return c.item(0)
	case c.text == "create_table_from_entity":
		return s.createFromEntity(c.item(0))
	case c.text == "execute_unprepared":
		s.execute(c.item(0), c)
	case on.text == "Statement":
		s.execute(c.item(1), c)
	case c.item(0).kind != handle:
		return nil
	}
	// The manager is handed a statement that was read as it was built.
	return c
}

func (s seaORM) build(t *table, c *value) {
	switch c.text {
	case "table":
		before := t.name
		t.name = s.iden(c.item(0))
		switch t.state {
		case "create":
			s.create(t.name)
			// A statement that was made from an entity may be given another name.
			if !sql.Computed(before.Text) {
				s.record(schema.CopyColumns(t.name, before), schema.OpenTable(t.name))
			}
		case "drop":
			s.drop(t.name)
		case "rename":
			s.rename(t.name, s.iden(c.item(1)))
		}
	case "col", "add_column", "add_column_if_not_exists":
		s.add(t.name, s.column(c.item(0)))
	case "drop_column", "drop_column_if_exists":
		s.remove(t.name, s.iden(c.item(0)))
	case "rename_column":
		s.renameColumn(t.name, s.iden(c.item(0)), s.iden(c.item(1)))
	}
}

// column reads ColumnDef::new(Post::Id).integer(), or a shorthand such as pk_auto(Post::Id).
func (s seaORM) column(definition *value) schema.Name {
	for definition.receiver().kind == call {
		definition = definition.receiver()
	}
	return s.iden(definition.item(0))
}

// iden reads an identifier: a text, an Alias, a (schema, table) pair, or a variant of an enum that derives Iden.
func (s seaORM) iden(v *value) schema.Name {
	switch {
	case v.kind == call && v.receiver().text == "Alias":
		return v.item(0).name()
	case v.kind == call && lex.Among(v.text, "into_iden into_table_ref into clone"):
		return s.iden(v.receiver())
	case v.kind == list && len(v.items) == 2:
		return qualified(textAt(s.iden(v.item(1)).Text, v.item(1).at), textAt(s.iden(v.item(0)).Text, v.at))
	case v.kind != symbol || v.from == nil && v.own == nil:
		return v.name()
	case v.text == "Entity":
		return entityTable(s.modelBeside(v), v)
	case v.receiver().text == "Column" && v.receiver().own == nil:
		if field := member(s.modelBeside(v.receiver()), casing.Snake(v.text)); field.OK() {
			return schema.Name{Text: entityColumn(field).Text, At: v.at}
		}
	}
	name, definition := v.text, fact.Node{}
	switch enum := v.receiver(); {
	case v.own != nil && v.own.Node.Name() == name:
		definition = v.own.Node
	case enum.own != nil:
		definition = member(enum.own.Node, name)
		if name == "Table" && givenIden(definition) == "" {
			name, definition = enum.own.Node.Name(), enum.own.Node
		}
	case name == "Table":
		name = enum.text
	}
	if given := givenIden(definition); given != "" {
		return schema.Name{Text: given, At: v.at}
	}
	return schema.Name{Text: casing.Snake(name), At: v.at}
}

// givenIden reads #[sea_orm(iden = "x")], #[iden = "x"] and #[iden(rename = "x")].
func givenIden(definition fact.Node) string {
	attribute := definition.Annotated("iden")
	return seaOption(definition, "iden").or(constantOf(attribute.Arg(0))).or(constantOf(attribute.Entry("rename"))).text
}

// modelBeside returns the struct from which a module's Entity and Column are derived.
func (s seaORM) modelBeside(derived *value) fact.Node {
	if module := derived.receiver().own; module != nil {
		return s.e.Member(module, "Model").Node
	}
	return fact.Node{}
}

// seaOption returns the text of key in #[sea_orm(key = "x")].
func seaOption(definition fact.Node, key string) *value {
	for attribute := range definition.Kids(fact.Annotation) {
		if v := constantOf(attribute.Entry(key)); v != none {
			return v
		}
	}
	return none
}

func entityTable(model fact.Node, use *value) schema.Name {
	name := qualified(seaOption(model, "table_name"), seaOption(model, "schema_name"))
	return schema.Name{Text: name.Text, At: use.at}
}

func entityColumn(field fact.Node) schema.Name {
	return seaOption(field, "column_name").or(textAt(field.Name(), field.At())).name()
}

// createFromEntity reads a table that is made from a struct. One that lies outside the migrations has changed since.
func (s seaORM) createFromEntity(entity *value) *value {
	model := s.modelBeside(entity)
	t := entityTable(model, entity)
	if model.Kind() != fact.Class || !inMigrationFolder(model.File()) {
		s.createOpen(t)
		return handleOf(t, "create")
	}
	s.create(t)
	for field := range model.Kids(fact.Body) {
		if field.Kind() == fact.Var && field.Annotated("sea_orm").Arg(0).Name() != "ignore" {
			s.add(t, entityColumn(field))
		}
	}
	return handleOf(t, "create")
}
