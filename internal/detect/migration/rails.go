package migration

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func readRails(w *walker) *migration {
	if !isVersioned(path.Base(w.file.Path)) || mentions(w.file, "Sequel") {
		return nil
	}
	class := w.classOf("Migration")
	if !class.OK() {
		return nil
	}
	w.use((&rails{walker: w}).call)
	w.enter(w.method(class, "change", "up"))
	m := w.migration()
	// Migrations that wait for a deployment share the others' database and order.
	if path.Base(m.folder) == "post_migrate" {
		m.folder = path.Join(path.Dir(m.folder), "migrate")
	}
	// Rails looks for migrations at any depth.
	if above, _, found := strings.Cut("/"+m.folder+"/", "/migrate/"); found {
		m.sequence = "rails " + above
	}
	return m
}

func readRailsSchema(w *walker) *migration {
	if !w.mayHold("ActiveRecord::Schema") {
		return nil
	}
	for n := range w.file.Root().Kids(fact.Body) {
		if n.CallName() == "define" && n.Receiver().Mentions("ActiveRecord") && n.Receiver().Mentions("Schema") {
			w.use((&rails{walker: w}).call)
			w.enter(functionOf(n.Callback()))
			m := w.snapshot()
			m.applied = strings.ReplaceAll(n.Entry("version").Name(), "_", "")
			return m
		}
	}
	return nil
}

type rails struct {
	*walker
	reverting bool
}

func (r *rails) call(c *value) *value {
	if c.receiver().kind == handle {
		return r.column(c.receiver().table.name, c)
	}
	t := c.item(0).name()
	switch c.text {
	case "create_table":
		r.createTable(t, c)
	case "drop_table":
		r.dropTables(c)
	case "change_table":
		if c.block() == none {
			r.unreadable(t)
		}
		r.invoke(c.block(), handleOf(t, ""))
	case "rename_table":
		r.rename(t, sibling(t, c.item(1)))
	case "create_join_table":
		r.createJoinTable(c)
	case "drop_join_table":
		r.drop(joinTableName(c))
	case "create_virtual_table", "create_view", "update_view", "replace_view":
		r.define(c, "OR REPLACE VIEW", t, c.option("sql_definition"))
	case "drop_virtual_table", "drop_view":
		r.drop(t)
	case "execute":
		if statement := c.item(0); statement.kind == text || c.from == nil || c.receiver().text == "connection" {
			r.execute(statement, c)
		}
	case "up", "down":
		if r.reverting == (c.text == "down") {
			r.direction(c.block())
		}
	case "send", "public_send":
		return r.send(c)
	case "revert":
		r.revert(c)
	default:
		return r.alter(t, c)
	}
	return c
}

// send reads a call whose method is its first argument.
func (r *rails) send(c *value) *value {
	if c.from != nil || len(c.items) < 2 {
		return nil
	}
	if !c.item(0).isKnown() {
		r.unreadable(c.item(1).name())
		return c
	}
	sent := *c
	sent.text, sent.items = c.item(0).text, c.items[1:]
	return r.call(&sent)
}

func (r *rails) alter(t schema.Name, c *value) *value {
	apply := change(r.add)
	if strings.HasPrefix(c.text, "remove_") {
		apply = r.remove
	}
	switch c.text {
	case "add_column", "remove_column", "add_column_with_default":
		apply(t, c.item(1).name())
		r.options(t, c.item(1).name(), c)
	case "change_column_null":
		r.constrain(t, c.item(1).name(), sql.OnIf(c.item(2).isFalse() != r.reverting), sql.Unchanged)
	case "change_column_default":
		to := c.option("to")
		if c.item(2).kind != dict && to == none {
			to = c.item(2)
		}
		r.constrain(t, c.item(1).name(), sql.Unchanged, sql.OnIf(to.given() || r.reverting))
	case "add_columns", "remove_columns":
		apply.each(t, c.rest(1))
	case "rename_column":
		r.renameColumn(t, c.item(1).name(), c.item(2).name())
	case "add_reference", "add_belongs_to", "add_concurrent_reference", "remove_reference", "remove_belongs_to":
		references(apply, t, c.items[min(1, len(c.items)):min(2, len(c.items))], c)
		r.options(t, schema.Name{Text: c.item(1).name().Text + "_id", At: c.item(1).at}, c)
	case "add_timestamps", "remove_timestamps", "add_timestamps_with_timezone":
		apply.implied(t, c, "created_at", "updated_at")
	case "add_attachment", "remove_attachment", "drop_attached_file":
		attachments(apply, t, c.rest(1))
	default:
		r.unread(t, c)
		return nil
	}
	return c
}

// unread opens the table of a library's helper, such as rename_column_concurrently.
func (r *rails) unread(t schema.Name, c *value) {
	mentions := func(words string) bool {
		return slices.ContainsFunc(strings.Split(c.text, "_"), func(part string) bool { return lex.Among(part, words) })
	}
	if c.from == nil && c.item(0).isKnown() && mentions("add rename create") &&
		!mentions("index indexes key constraint check enum extension trigger function schema sequence comment limit") {
		r.open(t)
	}
}

func (r *rails) createTable(t schema.Name, c *value) {
	if query := c.option("as"); query.given() {
		r.define(c, "TABLE", t, query)
		return
	}
	if c.option("temporary").isTrue() {
		return
	}
	r.create(t)
	// The parts of a composite key are listed in the block.
	if key := c.option("primary_key"); !c.option("id").isFalse() && key.kind != list {
		r.add(t, key.or(textAt("id", t.At)).name())
	}
	r.invoke(c.block(), handleOf(t, ""))
}

func (r *rails) dropTables(c *value) {
	if r.reverting {
		// Its block says what to make again.
		r.reversed(func() { r.createTable(c.item(0).name(), c) })
		return
	}
	for _, t := range c.rest(0) {
		r.drop(t.name())
	}
}

// joinTableName follows Rails: the two names in order, and a prefix that they share only once.
func joinTableName(c *value) schema.Name {
	if given := c.option("table_name"); given.given() {
		return given.name()
	}
	a, b := c.item(0).name().Text, c.item(1).name().Text
	a, b = min(a, b), max(a, b)
	shared := strings.LastIndexAny(a[:sharedPrefix(a, b)], "_.") + 1
	return schema.Name{Text: a + "_" + b[shared:], At: c.item(0).at}
}

func (r *rails) createJoinTable(c *value) {
	t := joinTableName(c)
	r.create(t)
	for _, side := range []*value{c.item(0), c.item(1)} {
		change(r.add).suffixed(t, textAt(inflect.Singular(side.name().Text), side.at), "_id")
	}
	r.invoke(c.block(), handleOf(t, ""))
}

// column reads a call on the t of create_table or change_table.
func (r *rails) column(t schema.Name, c *value) *value {
	apply := change(r.add)
	if strings.HasPrefix(c.text, "remove") {
		apply = r.remove
	}
	switch name := strings.TrimPrefix(c.text, "remove_"); {
	case name == "column" || name == "primary_key":
		apply(t, c.item(0).or(textAt("id", c.at)).name())
	case name == "references" || name == "belongs_to":
		references(apply, t, c.rest(0), c)
	case name == "timestamps" || name == "timestamps_with_timezone":
		apply.implied(t, c, "created_at", "updated_at")
	case name == "attachment" || name == "has_attached_file":
		attachments(apply, t, c.rest(0))
	case name == "monetize":
		apply.suffixed(t, c.item(0), "_cents", "_currency")
	case name == "rename":
		r.renameColumn(t, c.item(0).name(), c.item(1).name())
	case name == "name":
		return textAt(t.Text, t.At)
	case strings.HasSuffix(name, "?") || strings.HasSuffix(name, "_constraint") || strings.HasPrefix(name, "change") ||
		lex.Among(name, "index rename_index foreign_key unique_key timestamp_index"):
	case len(c.rest(0)) == 0:
		// A library's own columns, such as t.database_authenticatable.
		r.open(t)
	default:
		// Any other method is a type, or remove.
		apply.each(t, c.rest(0))
		for _, column := range c.rest(0) {
			r.options(t, column.name(), c)
		}
	}
	return c
}

// options reads the null: and default: of a call that adds a column.
func (r *rails) options(t, column schema.Name, c *value) {
	isComputed := c.option("as").given() || strings.Contains(c.text+c.item(2).text, "serial")
	r.constrain(t, column, sql.OnIf(c.option("null").isFalse()), sql.OnIf(c.option("default").given() || isComputed))
}

func references(apply change, t schema.Name, names []*value, c *value) {
	for _, name := range names {
		if polymorphic := c.option("polymorphic"); polymorphic.given() && !polymorphic.isFalse() {
			apply.suffixed(t, name, "_type")
		}
		apply.suffixed(t, name, "_id")
	}
}

// attachments applies a change to Paperclip's columns.
func attachments(apply change, t schema.Name, names []*value) {
	for _, name := range names {
		apply.suffixed(t, name, "_file_name", "_content_type", "_file_size", "_updated_at")
	}
}

// direction runs the block of dir.up, or while reverting that of dir.down, whose steps count as they stand.
func (r *rails) direction(block *value) {
	if !r.reverting {
		r.invoke(block)
		return
	}
	r.reverting = false
	r.reversed(func() { r.invoke(block) })
	r.reverting = true
}

// revert reads the undoing of a block, or of earlier migrations.
func (r *rails) revert(c *value) {
	for _, reverted := range slices.Backward(c.items) {
		if reverted.kind != function {
			if reverted.own == nil {
				r.unreadable(anyTable)
				continue
			}
			if down := r.method(reverted.own.Node, "down"); down != none {
				r.enter(down)
				continue
			}
			reverted = r.method(reverted.own.Node, "change")
		}
		r.reverting = !r.reverting
		r.reversed(func() { r.enter(reverted) })
		r.reverting = !r.reverting
	}
}
