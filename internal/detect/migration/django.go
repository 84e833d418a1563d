package migration

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// operation is one entry of a Django migration's operations.
type operation struct {
	// value is its construction, and class the name of Django's own class that it is or derives from.
	*value
	class string
	// steps holds the SQL that it runs.
	steps []schema.Step
	// stateOnly is set where it changes what Django believes but not the database, and databaseOnly for the reverse.
	stateOnly, databaseOnly bool
}

func readDjango(w *walker) *migration {
	if !w.mayHold("class Migration(") {
		return nil
	}
	class := member(w.file.Root(), "Migration")
	isPlaced := mentions(w.file, "django") || inMigrationFolder(w.file)
	if !class.OK() || !isPlaced || !mentions(w.file, "operations", "dependencies") {
		return nil
	}
	d := django{w}
	w.use(d.call)
	s := newScope(nil)
	w.statements(class, s)
	operations := d.operations(s.get("operations"), operation{})
	m := w.migration()
	m.Steps, m.folder, m.operations = nil, path.Dir(w.file.Path), operations
	m.revision = &revision{
		app: path.Base(path.Dir(m.folder)), id: strings.TrimSuffix(path.Base(w.file.Path), ".py"),
		after: links(s.get("dependencies")), before: links(s.get("run_before")), replaces: links(s.get("replaces")),
	}
	return m
}

func links(pairs *value) []link {
	var all []link
	for _, pair := range pairs.elements() {
		if pair.kind == list {
			all = append(all, link{pair.item(0).text, pair.item(1).text})
		}
	}
	return all
}

type django struct{ *walker }

// call keeps the functions and SQL that an operation is given from running where it is only constructed.
func (d django) call(c *value) *value {
	onEditor := c.receiver().text == "schema_editor"
	switch {
	case c.text == "execute" && (c.item(0).kind == text || c.link("schema_editor", "cursor") != none):
		return d.execute(c.item(0), c)
	case onEditor && lex.Among(c.text, "remove_field delete_model alter_field alter_db_table"):
		d.unreadable(anyTable)
		d.create(unknownAt(c.at).name())
		return c
	case onEditor && lex.Among(c.text, "add_field create_model"):
		d.open(anyTable)
		d.create(unknownAt(c.at).name())
		return c
	case c.text != "" && c.text[0] >= 'A' && c.text[0] <= 'Z' && c.text != "SQL" && c.text != "Identifier":
		return c
	}
	return nil
}

// operations flattens a list of operations. like says where they apply.
func (d django) operations(all *value, like operation) []*operation {
	var operations []*operation
	for _, v := range all.elements() {
		if !d.spend(1) {
			break
		}
		o := like
		o.value, o.class = v, d.class(v)
		d.recorder = recorder{at: v.at}
		switch o.class {
		case "SeparateDatabaseAndState":
			if !like.stateOnly {
				inDatabase := d.operations(v.arg(0, "database_operations"), operation{databaseOnly: true})
				operations = append(operations, inDatabase...)
			}
			operations = append(operations, d.operations(v.arg(1, "state_operations"), operation{stateOnly: true})...)
			continue
		case "RunSQL":
			for _, statement := range v.arg(0, "sql").elements() {
				if statement.kind == list { // (sql, parameters)
					statement = statement.item(0)
				}
				d.execute(statement, v)
			}
		case "RunPython":
			d.enter(v.arg(0, "code"))
		}
		o.steps = d.steps
		operations = append(operations, &o)
		if o.class == "RunSQL" {
			operations = append(operations, d.operations(v.arg(2, "state_operations"), operation{stateOnly: true})...)
		}
	}
	return operations
}

func (d django) class(v *value) string {
	if v.kind != call {
		return ""
	}
	if v.own != nil {
		if _, outside := d.e.Ancestors(v.own.Node); len(outside) > 0 {
			return catalog.LastPart(outside[0].Text)
		}
	}
	return v.text
}

// djangoHistories replays the apps that depend on each other as one history: they share a database, and a
// migration of one may rename what another made.
func djangoHistories(program *resolve.Program, migrations []*migration) []schema.History {
	if len(migrations) == 0 {
		return nil
	}
	settings := readDjangoSettings(program)
	for _, m := range migrations {
		if label := settings.labels[m.folder]; label != "" {
			m.revision.app = label
		}
	}
	g := newGraph(program, migrations)
	for _, m := range g.all {
		unsquash(g, m)
	}
	var histories []schema.History
	for _, members := range g.ordered() {
		state := &djangoState{models: map[link]*model{}, user: settings.user}
		for _, m := range members {
			m.Steps = state.migrate(m)
		}
		histories = append(histories, historyOf(members))
	}
	return histories
}

// unsquash chooses between a squashed migration and those that it replaces. They are used while all are left,
// since only they say what was dropped on the way.
func unsquash(g *graph, squashed *migration) {
	r := squashed.revision
	if len(r.replaces) == 0 {
		return
	}
	if !slices.ContainsFunc(r.replaces, func(id link) bool { return g.find(squashed, id) == nil }) {
		squashed.operations, r.after = nil, r.replaces
		return
	}
	for _, id := range r.replaces {
		if replaced := g.find(squashed, id); replaced == nil {
			g.byID[id] = append(g.byID[id], squashed)
		} else if replaced != squashed {
			replaced.operations, replaced.revision.after = nil, []link{{r.app, r.id}}
		}
	}
}

type djangoSettings struct {
	// labels holds the label of each migration folder whose app does not go by its own folder's name.
	labels map[string]string
	// user is the model that AUTH_USER_MODEL names.
	user string
}

func readDjangoSettings(program *resolve.Program) djangoSettings {
	settings := djangoSettings{labels: map[string]string{}, user: "auth.User"}
	for _, file := range program.Files {
		if file.Language != fact.Python {
			continue
		}
		if user, ok := member(file.Root(), "AUTH_USER_MODEL").Kid(fact.Value).Constant(); ok && !file.Test {
			settings.user = user
		}
		for pair := range member(file.Root(), "MIGRATION_MODULES").Kid(fact.Value).Kids(fact.Item) {
			module := program.Projects.Import(file, pair.Kid(fact.Value).Name())
			if module != nil && len(module.Paths) > 0 {
				settings.labels[path.Dir(module.Paths[0])] = pair.Kid(fact.Key).Name()
			}
		}
		for class := range file.Root().Kids(fact.Body) {
			label, ok := member(class, "label").Kid(fact.Value).Constant()
			if ok && strings.Contains(class.Kid(fact.Base).Name(), "Config") {
				settings.labels[path.Join(path.Dir(file.Path), "migrations")] = label
			}
		}
	}
	return settings
}
