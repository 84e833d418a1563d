package migration

import (
	"path"
	"strconv"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func readLaravel(w *walker) *migration {
	if !w.mayHold("function up") || !mentions(w.file, "Migration") && !inMigrationFolder(w.file) {
		return nil
	}
	for class := range w.file.Root().Below(fact.Class) {
		if up := functionOf(member(class, "up")); up != none {
			w.use(laravel{w}.call)
			w.enter(up)
			m := w.migration()
			// A subfolder, such as migrations/tenant, is run on its own and often on another database.
			if dir, _ := laravelOf(w); strings.EqualFold(path.Base(m.folder), "migrations") && isDated(w.file.Path) {
				m.sequence = "laravel " + dir
			}
			return m
		}
	}
	return nil
}

func isDated(file string) bool {
	year, _, _ := strings.Cut(path.Base(file), "_")
	return isVersioned(year) && len(year) == len("2006")
}

// laravelOf returns the folder of the application that a migration belongs to, and the oldest major version of Laravel
// that it allows, or 0.
func laravelOf(w *walker) (dir string, major int) {
	for folder := w.file.Path; folder != "."; folder = path.Dir(folder) {
		project := w.e.Projects.Of(folder)
		for _, manifest := range project.Manifests {
			for _, dependency := range manifest.Dependencies {
				if dependency.Name == "laravel/framework" {
					digits, _, _ := strings.Cut(strings.TrimLeft(dependency.Version, "^~>=v "), ".")
					major, _ = strconv.Atoi(digits)
					return project.Dir, major
				}
			}
		}
	}
	return "", 0
}

// dropsOnlyConstraint tells whether dropForeignIdFor leaves the column, as it does before Laravel 12.
func (l laravel) dropsOnlyConstraint() bool {
	_, major := laravelOf(l.walker)
	return major > 0 && major < 12
}

type laravel struct{ *walker }

func (l laravel) call(c *value) *value {
	if blueprint := c.receiver(); blueprint.kind == handle {
		return l.column(blueprint.table.name, c)
	}
	switch {
	case c.text == "config" && c.from == nil || c.text == "get" && c.receiver().text == "Config":
		return l.config(c)
	case c.text == "env" && c.item(1).given():
		return c.item(1)
	case c.text == "getTablePrefix":
		return textAt("", c.at)
	case c.text == "statement" || c.text == "unprepared":
		return l.execute(c.arg(0, "query"), c)
	case c.link("Schema", "getSchemaBuilder", "builder") != none || takesBlueprint(c.block()):
		return l.schema(c)
	}
	return nil
}

func takesBlueprint(f *value) bool {
	return strings.HasSuffix(f.node.Kid(fact.Parameter).Kid(fact.Declared).Name(), "Blueprint")
}

func (l laravel) schema(c *value) *value {
	t, callback := c.arg(0, "table", "from").name(), c.arg(1, "callback")
	switch c.text {
	case "create", "table":
		if c.text == "create" {
			l.create(t)
		}
		if callback.kind != function {
			l.unreadable(t)
		}
		l.invoke(callback, handleOf(t, ""))
	case "whenTableHasColumn", "whenTableDoesntHaveColumn", "whenTableHasIndex", "whenTableDoesntHaveIndex":
		l.invoke(c.block(), handleOf(t, ""))
	case "drop", "dropIfExists":
		l.drop(t)
	case "rename":
		l.rename(t, sibling(t, c.arg(1, "to")))
	case "dropColumns":
		change(l.remove).each(t, c.arg(1, "columns").elements())
	default:
		return nil
	}
	return c
}

// config reads a key of the project's config folder, as the migrations that packages publish do for their names.
func (l laravel) config(c *value) *value {
	fallback := c.item(1).or(unknownAt(c.at))
	if !c.item(0).isKnown() {
		return fallback
	}
	keys := strings.Split(c.item(0).text, ".")
	for folder := path.Dir(l.file.Path); ; folder = path.Dir(folder) {
		if file := l.e.FileAt(path.Join(folder, "config", keys[0]+".php")); file != nil {
			v := none
			for n := range file.Root().Kids(fact.Body) {
				if n.Kind() == fact.Return {
					v = l.global(n)
				}
			}
			for _, key := range keys[1:] {
				v = v.get(key)
			}
			return usedAt(v, c.item(0).at).or(fallback)
		}
		if folder == "." {
			return fallback
		}
	}
}

// usedAt returns a setting's value with its names placed where the migration asks for it.
func usedAt(v *value, at fact.Place) *value {
	moved := *v
	moved.at, moved.items = at, nil
	for _, item := range v.items {
		inner := *item
		inner.at = at
		moved.items = append(moved.items, &inner)
	}
	return &moved
}

// defaultColumn returns the name that a Blueprint method uses when it is given none.
func defaultColumn(method string) string {
	switch method {
	case "id", "uuid", "ulid":
		return method
	case "softdeletes", "softdeletestz", "softdeletesdatetime":
		return "deleted_at"
	case "remembertoken":
		return "remember_token"
	case "ipaddress":
		return "ip_address"
	case "macaddress":
		return "mac_address"
	}
	return ""
}

// column reads a call on a Blueprint. PHP's methods go by any case.
func (l laravel) column(t schema.Name, c *value) *value {
	apply, first := change(l.add), c.arg(0, "column", "columns", "name", "model", "from")
	name, drops := strings.CutPrefix(strings.ToLower(c.text), "drop")
	if drops {
		apply = l.remove
	}
	switch {
	case drops && (name == "" || name == "ifexists"):
		l.drop(t)
	case lex.Among(name, "timestamps timestampstz nullabletimestamps nullabletimestampstz datetimes"):
		apply.implied(t, c, "created_at", "updated_at")
	case strings.HasSuffix(name, "morphs"):
		apply.suffixed(t, first, "_type", "_id")
	case drops && name == "foreignidfor" && l.dropsOnlyConstraint():
	case strings.HasSuffix(name, "idfor"):
		apply(t, c.arg(1, "column").or(foreignKeyFor(first)).name())
	case defaultColumn(name) != "":
		apply(t, first.or(textAt(defaultColumn(name), c.at)).name())
	case drops && name == "column":
		apply.each(t, append(c.rest(1), first.elements()...))
	case name == "constrainedforeignid":
		apply(t, first.name())
	case !drops:
		l.alter(t, name, first, c)
	}
	return c
}

func (l laravel) alter(t schema.Name, method string, first, c *value) {
	switch method {
	case "renamecolumn":
		l.renameColumn(t, first.name(), c.arg(1, "to").name())
	case "rename":
		l.rename(t, sibling(t, first))
	case "addcolumn":
		l.add(t, c.arg(1, "name").name())
	case "after":
		l.invoke(c.block(), c.receiver())
	case "create":
		l.create(t)
	case "nestedset":
		change(l.add).implied(t, c, "_lft", "_rgt", "parent_id")
	default:
		// Any other method is a type, or a macro.
		isOption := lex.Among(method, `primary unique foreign fulltext engine innodb charset collation comment temporary
			removecolumn`)
		if !isOption && !strings.HasSuffix(method, "index") && !strings.HasPrefix(method, "get") {
			l.add(t, first.name())
			isFilled := strings.HasSuffix(method, "increments") || method == "computed" ||
				isModified(c, "default usecurrent autoincrement storedas virtualas generatedas")
			l.constrain(t, first.name(), sql.OnIf(!isModified(c, "nullable")), sql.OnIf(isFilled))
		}
	}
}

// foreignKeyFor returns the column that refers to a model's class.
func foreignKeyFor(model *value) *value {
	if model.kind != symbol && (model.kind != call || model.own == nil) && !model.isKnown() {
		return unknownAt(model.at)
	}
	class := model.text[strings.LastIndexByte(model.text, '\\')+1:]
	key := "id"
	if model.own != nil {
		if own, ok := member(model.own.Node, "primaryKey").Kid(fact.Value).Constant(); ok {
			key = own
		}
	}
	return textAt(casing.Snake(class)+"_"+key, model.at)
}

func readLaravelSetup(w *walker) *migration {
	if !w.mayHold("Schema::create(", "schema()->create(") || inMigrationFolder(w.file) || !mentions(w.file, "create") {
		return nil
	}
	return readSetup(w, laravel{w}.call, func(n fact.Node) bool {
		onSchema := n.Receiver().Name() == "Schema" || n.Receiver().CallName() == "schema"
		return onSchema && lex.Among(n.CallName(), "create table") && n.Callback().OK()
	})
}
