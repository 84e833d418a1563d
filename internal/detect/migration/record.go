package migration

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
)

// recorder gathers the steps of one migration.
type recorder struct {
	steps []schema.Step
	// undo holds, for each step, the one that reverses it.
	undo []schema.Step
	// handling is set within an error's handler. That may add what turned out to be missing, but what it removes
	// is only the remains of a failed run.
	handling int
	// at is the call in the migration's own file that is being carried out.
	at fact.Place
}

// table is what a handle changes.
type table struct {
	name schema.Name
	// state is the tool's own note, such as which statement is being built.
	state string
}

func handleOf(name schema.Name, state string) *value {
	return &value{kind: handle, at: name.At, table: &table{name, state}}
}

func (r *recorder) record(step, undo schema.Step) {
	r.steps, r.undo = append(r.steps, step.From(r.at)), append(r.undo, undo.From(r.at))
}

// destroy is record for a step that takes a name away.
func (r *recorder) destroy(step, undo schema.Step) {
	if r.handling == 0 {
		r.record(step, undo)
	}
}

func (r *recorder) create(t schema.Name) { r.record(schema.CreateTable(t), schema.DropTable(t)) }

func (r *recorder) drop(t schema.Name) { r.destroy(schema.DropTable(t), schema.CreateTable(t)) }

func (r *recorder) rename(t, to schema.Name) {
	r.destroy(schema.RenameTable(t, to), schema.RenameTable(to, t))
}

func (r *recorder) add(t, column schema.Name) {
	r.record(schema.AddColumn(t, column), schema.DropColumn(t, column))
}

func (r *recorder) remove(t, column schema.Name) {
	r.destroy(schema.DropColumn(t, column), schema.AddColumn(t, column))
}

func (r *recorder) renameColumn(t, column, to schema.Name) {
	r.destroy(schema.RenameColumn(t, column, to), schema.RenameColumn(t, to, column))
}

func (r *recorder) open(t schema.Name) { r.record(schema.OpenTable(t), schema.OpenTable(t)) }

// unreadable records a step that may do anything to a table.
func (r *recorder) unreadable(t schema.Name) {
	if r.handling > 0 {
		r.open(t)
		return
	}
	r.record(schema.Unreadable(t), schema.Unreadable(t))
}

// anyTable is the name of a table of which nothing is known.
var anyTable = schema.Name{Text: sql.Hole}

// createOpen makes a table or view whose columns are not known.
func (r *recorder) createOpen(t schema.Name) {
	r.create(t)
	r.open(t)
}

// change is recorder.add or recorder.remove, for the shorthands that come in both forms.
type change func(t, column schema.Name)

// each applies a change to the columns that values name.
func (apply change) each(t schema.Name, columns []*value) {
	for _, column := range columns {
		apply(t, column.name())
	}
}

// implied applies a change to columns that a call stands for without spelling them.
func (apply change) implied(t schema.Name, c *value, columns ...string) {
	for _, column := range columns {
		apply(t, schema.Name{Text: column, At: c.at})
	}
}

// suffixed applies a change to the columns that are named after one value.
func (apply change) suffixed(t schema.Name, stem *value, suffixes ...string) {
	for _, suffix := range suffixes {
		apply(t, schema.Name{Text: stem.name().Text + suffix, At: stem.at})
	}
}

// reversed replaces the steps that record makes by those that undo them.
func (r *recorder) reversed(record func()) {
	start := len(r.steps)
	record()
	steps, undo := slices.Clone(r.steps[start:]), slices.Clone(r.undo[start:])
	slices.Reverse(steps)
	slices.Reverse(undo)
	r.steps, r.undo = append(r.steps[:start], undo...), append(r.undo[:start], steps...)
}

// qualified returns a table's name within a schema, if one is given.
func qualified(name, within *value) schema.Name {
	t := name.name()
	if within.isKnown() {
		t.Text = within.text + "." + t.Text
	}
	return t
}

// sibling returns the name that a table gets when it is renamed within its schema.
func sibling(t schema.Name, name *value) schema.Name {
	to := name.name()
	if cut := strings.LastIndexByte(t.Text, '.'); cut >= 0 && !strings.Contains(to.Text, ".") {
		to.Text = t.Text[:cut+1] + to.Text
	}
	return to
}

var queryBuilders = strings.Fields("select insert update delete to_sql toSQL toQuery noop query where")

// execute records what a tool's function for raw SQL is given. A query that a library built changes no schema;
// anything else that cannot be read may change any table.
func (w *walker) execute(statements, c *value) *value {
	for _, statement := range statements.elements() {
		switch {
		case statement.kind == text && statement.text != sql.Hole:
			w.run(statement, c)
		case statement.link(queryBuilders...) != none:
		case c.node.File() != w.file && !inMigrationFolder(c.node.File()):
		case statement.kind == call && strings.HasPrefix(strings.ToLower(statement.text), "create"):
			w.open(anyTable)
		default:
			w.unreadable(anyTable)
		}
	}
	return c
}

// run records SQL. A query in a helper elsewhere is left to the application, which may run it too.
func (w *walker) run(statement, c *value) {
	if c.node.OK() && c.node.File() != w.file && !slices.ContainsFunc(sql.Read(statement.text), schema.Defines) {
		return
	}
	if w.handling > 0 && strings.Contains(strings.ToUpper(statement.text), "DROP") {
		return
	}
	if w.spend(len(statement.text) / 64) {
		step := schema.RunSQL(schema.Text{SQL: statement.text, Place: statement.place})
		w.record(step, schema.Unreadable(anyTable))
	}
}

// define records a statement such as CREATE VIEW name AS query, whose parts a tool takes one by one.
func (w *walker) define(c *value, what string, name schema.Name, query *value) {
	if query.kind != text {
		w.createOpen(name)
		return
	}
	quoted := `"` + strings.ReplaceAll(name.Text, ".", `"."`) + `"`
	before := name.At
	before.Offset = max(before.Offset-1, 0)
	w.run(joined(c.at, textAt("CREATE "+what+" ", c.at), textAt(quoted, before), textAt(" AS ", c.at), query), c)
}
