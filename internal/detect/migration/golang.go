package migration

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

var goTools = family{language: fact.Go, readers: []reader{readXorm, readGo}}

// readGo reads migrations that come as an up and a down half: registered with goose, bun or go-pg, set in a struct
// as gormigrate and sql-migrate have it, or written as two functions.
func readGo(w *walker) *migration {
	usesTool := w.mayHold("goose.Add", "gormigrate.", "migrate.Migration", "goose.NewGoMigration") &&
		mentions(w.file, "goose", "migrate")
	if !usesTool && !inMigrationFolder(w.file) {
		return nil
	}
	halves := forwardHalves(w.file.Root())
	if len(halves) == 0 {
		return nil
	}
	w.use(goMigration{w}.call)
	for _, half := range halves {
		for _, part := range w.eval(half, newScope(nil)).elements() {
			if part.kind == text {
				w.run(part, none)
			} else {
				w.enter(part.option("RunTx", "RunDB").or(part))
			}
		}
	}
	m := w.migration()
	if !strings.ContainsAny(path.Base(w.file.Path), "0123456789") && len(halves) > 1 {
		m.folder = w.file.Path
	}
	return m
}

func forwardHalves(root fact.Node) []fact.Node {
	var halves []fact.Node
	for n := range root.Below(fact.Call) {
		switch name := n.CallName(); {
		case n.Has(fact.New):
			for _, key := range []string{"Up", "up", "Migrate", "UpSQL", "upSQL"} {
				if half := n.Entry(key); half.OK() && half.Kind() != fact.Bool {
					halves = append(halves, half)
				}
			}
		case !n.Arg(1).OK() && !n.Callback().OK():
		case strings.HasPrefix(name, "AddNamedMigration") || name == "NewGoMigration":
			halves = append(halves, n.Arg(1))
		case strings.HasPrefix(name, "AddMigration") && n.Receiver().Name() == "goose",
			lex.Among(name, "MustRegister MustRegisterTx Register RegisterTx") && n.Receiver().MentionsPart("migrat"):
			halves = append(halves, n.Arg(0))
		}
	}
	if len(halves) > 0 {
		return halves
	}
	for f := range root.Kids(fact.Body) {
		suffix, ok := strings.CutPrefix(strings.ToLower(f.Name()), "up")
		if ok && f.Kind() == fact.Func && hasFunction(root, "down"+suffix) {
			halves = append(halves, f)
		}
	}
	// A runner's Up and Down hold no SQL of their own.
	if !isVersioned(path.Base(root.File().Path)) && !root.MentionsPart("ALTER TABLE") {
		return nil
	}
	return halves
}

func hasFunction(root fact.Node, name string) bool {
	for f := range root.Kids(fact.Body) {
		if f.Kind() == fact.Func && strings.EqualFold(f.Name(), name) {
			return true
		}
	}
	return false
}

type goMigration struct{ *walker }

func (g goMigration) call(c *value) *value {
	switch c.text {
	case "Exec", "MustExec", "ExecContext", "MustExecContext":
		statement := c.item(0)
		if strings.HasSuffix(c.text, "Context") || statement.text == "ctx" {
			statement = c.item(1)
		}
		// A prepared statement is given values.
		isPrepared := c.link("Prepare", "PrepareContext", "Preparex") != none
		if !isPrepared && statement.kind != absent && statement.text != "ctx" {
			g.execute(statement, c)
		}
	case "AutoMigrate", "CreateTable", "Sync", "Sync2":
		// The struct is the model's business.
		for _, model := range c.items {
			t := g.tableOf(model, c)
			g.record(schema.EnsureTable(t), schema.DropTable(t))
			g.open(t)
		}
	case "NewCreateTable":
		g.create(unknownAt(c.at).name())
	case "NewAddColumn":
		g.open(anyTable)
	case "NewDropColumn", "NewDropTable":
		g.unreadable(anyTable)
	case "DropTable", "DropTables":
		for _, model := range c.items {
			g.drop(g.tableOf(model, c))
		}
	case "RenameTable":
		g.rename(g.tableOf(c.item(0), none), g.tableOf(c.item(1), none))
	case "AddColumn":
		g.add(g.tableOf(c.item(0), c), gormColumn(c.item(1)))
	case "DropColumn":
		g.remove(g.tableOf(c.item(0), c), gormColumn(c.item(1)))
	case "RenameColumn":
		g.renameColumn(g.tableOf(c.item(0), c), gormColumn(c.item(1)), gormColumn(c.item(2)))
	default:
		return nil
	}
	return c
}

// tableOf names the table of a call of GORM's Migrator, which takes a name or a struct.
func (g goMigration) tableOf(model, c *value) schema.Name {
	if given := c.link("Table").item(0); given.given() {
		return given.name()
	}
	if model.kind != call || model.own == nil || model.own.Kind == resolve.Module {
		return model.name()
	}
	name := schema.Name{Text: inflect.Plural(casing.Snake(model.own.Node.Name())), At: model.at}
	if method := g.e.Member(model.own, "TableName"); method.Kind == resolve.Func {
		name.Text = g.invoke(functionOf(method.Node)).name().Text
	}
	return name
}

// gormColumn reads a column, which may be given as its field.
func gormColumn(v *value) schema.Name {
	name := v.name()
	if v.isKnown() && name.Text != strings.ToLower(name.Text) {
		name.Text = casing.Snake(name.Text)
	}
	return name
}
