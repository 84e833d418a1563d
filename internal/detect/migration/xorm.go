package migration

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model/mapping"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// readXorm reads migrations that are given an engine of xorm: those of xormigrate and xorm's own package, and
// numbered files with a function for each, as Gitea has them.
func readXorm(w *walker) *migration {
	if !inMigrationFolder(w.file) && !w.mayHold("migrate.Migration") || !mentions(w.file, "xorm") {
		return nil
	}
	halves := forwardHalves(w.file.Root())
	if len(halves) == 0 && isVersioned(path.Base(w.file.Path)) && !w.file.Test {
		for f := range w.file.Root().Kids(fact.Body) {
			takesEngine := parameterCount(f) == 1 && f.Kid(fact.Parameter).Kid(fact.Declared).MentionsPart("Engine")
			if f.Kind() == fact.Func && takesEngine && !isRollback(f.Name()) {
				halves = append(halves, f)
			}
		}
	}
	if len(halves) == 0 {
		return nil
	}
	w.use(xormMigration{goMigration{w}}.call)
	for _, half := range halves {
		w.enter(w.eval(half, newScope(nil)))
	}
	m := w.migration()
	if !strings.ContainsAny(path.Base(w.file.Path), "0123456789") && len(halves) > 1 {
		m.folder = w.file.Path
	}
	return m
}

type xormMigration struct{ goMigration }

func (x xormMigration) call(c *value) *value {
	switch c.text {
	case "Sync", "Sync2", "SyncWithOptions", "CreateTables", "CreateTable":
		for _, bean := range c.rest(0) {
			if bean.text != "SyncOptions" {
				x.sync(bean, c)
			}
		}
	case "DropTables", "DropTable":
		for _, bean := range c.rest(0) {
			x.drop(x.beanTable(bean, c))
		}
	default:
		return x.goMigration.call(c)
	}
	return c
}

// sync adds the columns of a struct. One of the application's has changed since the migration ran, so says nothing.
func (x xormMigration) sync(bean, c *value) {
	t, class := x.beanTable(bean, c), beanClass(bean)
	x.record(schema.EnsureTable(t), schema.DropTable(t))
	x.open(t)
	if class != nil && inMigrationFolder(class.Node.File()) {
		for _, column := range mapping.XormColumns(x.e, class.Node) {
			x.add(t, schema.Name{Text: column.Name, At: column.At})
		}
	}
}

// beanClass returns the struct of User{} or new(User), or nil.
func beanClass(bean *value) *resolve.Value {
	if bean.kind == call && bean.text == "new" {
		bean = bean.item(0)
	}
	if bean.own == nil || bean.own.Kind == resolve.Module {
		return nil
	}
	return bean.own
}

func (x xormMigration) beanTable(bean, c *value) schema.Name {
	if given := c.link("Table").item(0); given.given() {
		bean = given
	}
	class := beanClass(bean)
	if class == nil {
		return bean.name()
	}
	name := schema.Name{Text: mapping.GoSnake(class.Node.Name()), At: bean.at}
	if method := x.e.Member(class, "TableName"); method.Kind == resolve.Func {
		name.Text = x.invoke(functionOf(method.Node)).name().Text
	}
	return name
}
