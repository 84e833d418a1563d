package migration

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func readFluentMigrator(w *walker) *migration {
	if !w.mayHold("[Migration(") {
		return nil
	}
	for class := range w.file.Root().Below(fact.Class) {
		version := class.Annotated("Migration")
		derives := class.Kid(fact.Base).Name() == "Migration" || mentions(w.file, "ReversingMigration", "OnlyMigration")
		if !version.OK() || !derives && !mentions(w.file, "FluentMigrator") {
			continue
		}
		w.use(fluentMigrator{w}.call)
		// A base class of the project's own may call other methods in place of Up.
		for f := range class.Kids(fact.Body) {
			if f.Kind() == fact.Func && f.Has(fact.Override) && !isRollback(f.Name()) {
				w.enter(functionOf(f))
			}
		}
		m := w.migration()
		if version.Arg(0).Kind() == fact.Number {
			m.order = strings.ReplaceAll(version.Arg(0).Name(), "_", "")
		}
		return m
	}
	return nil
}

type fluentMigrator struct{ *walker }

// call reads a chain at its last link, since a schema may be named after the table: Create.Table("a").InSchema("b").
func (f fluentMigrator) call(c *value) *value {
	_, root := chainOf(c)
	if root.kind != symbol || !lex.Among(root.text, "Create Alter Delete Rename Execute") {
		return nil
	}
	if extension := f.extension(c); extension != none {
		// Its result is the chain so far, which ends here or goes on.
		if made := f.apply(extension, c); made.kind == call && made.link(root.text) != none {
			made.node = c.node
			return f.finish(made)
		}
		return c
	}
	return f.finish(c)
}

// finish records a chain if nothing more is called on it.
func (f fluentMigrator) finish(c *value) *value {
	if !endsStatement(c.node) {
		return c
	}
	chain, root := chainOf(c)
	t := qualified(c.link("Table", "OnTable", "FromTable").item(0), c.link("InSchema").item(0))
	if lex.Among(chain[0].text, "Index UniqueConstraint PrimaryKey ForeignKey DefaultConstraint") {
		return c
	}
	for _, link := range chain {
		f.link(root.text+"."+link.text, t, link, c)
	}
	return c
}

// chainOf returns the calls that lead to c, in order, and what the first is made on.
func chainOf(c *value) (chain []*value, root *value) {
	for root = c; root.kind == call && len(chain) < maxLinks; root = root.receiver() {
		chain = append(chain, root)
	}
	slices.Reverse(chain)
	return chain, root
}

func endsStatement(call fact.Node) bool {
	returnsNothing := call.Enclosing(fact.Func).Kid(fact.Declared).Name() == "void"
	return call.Role() == fact.Body || call.Parent().Kind() == fact.Return && returnsNothing
}

func (f fluentMigrator) link(operation string, t schema.Name, link, last *value) {
	switch name := link.item(0); operation {
	case "Create.Table":
		f.create(t)
	case "Create.WithColumn", "Create.Column", "Alter.AddColumn":
		f.add(t, name.name())
	case "Delete.Table":
		f.drop(t)
	case "Delete.Column":
		f.remove(t, name.name())
	case "Rename.Table":
		f.rename(t, sibling(t, last.link("To").item(0)))
	case "Rename.Column":
		f.renameColumn(t, name.name(), last.link("To").item(0).name())
	case "Execute.Sql":
		f.execute(name, link)
	case "Execute.Script", "Execute.EmbeddedScript":
		f.unreadable(anyTable)
		f.create(unknownAt(link.at).name())
	}
}
