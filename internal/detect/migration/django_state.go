package migration

import (
	"maps"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// djangoState is what Django believes of its models at one point of a history. Operations name models and fields,
// and only this says which tables and columns those are.
type djangoState struct {
	recorder
	// models is keyed by app and model, in lower case.
	models map[link]*model
	user   string
	app    string
}

type model struct {
	link
	// dbTable is set where the table is not named after the model.
	dbTable string
	// unmanaged is set where migrations leave the table alone.
	unmanaged, proxy bool
	fields           []field
}

type field struct {
	name string
	// definition is the construction of the field.
	definition *value
	// target is the model at the other end of a many-to-many field.
	target link
}

func (m *model) table(at fact.Place) schema.Name {
	if m.dbTable != "" {
		return schema.Name{Text: m.dbTable, At: at}
	}
	return schema.Name{Text: m.app + "_" + m.id, At: at}
}

func (m *model) hasTable() bool { return !m.unmanaged && !m.proxy }

func (m *model) find(name string) int {
	return slices.IndexFunc(m.fields, func(f field) bool { return f.name == name })
}

func (m *model) clone() *model {
	c := *m
	c.fields = slices.Clone(m.fields)
	return &c
}

// isManyToMany also knows the subclasses that libraries offer: only they have a target and no on_delete.
func (f field) isManyToMany() bool {
	d := f.definition
	return strings.Contains(d.text, "ManyToMany") || !f.isForeignKey() && d.option("to").given()
}

func (f field) isForeignKey() bool {
	d := f.definition
	return lex.ContainsAny(d.text, "ForeignKey", "OneToOne") || d.option("on_delete").given()
}

// column returns the field's column, or "" if it has none.
func (f field) column() string {
	switch d := f.definition; {
	case f.isManyToMany() || lex.Among(d.text, "ForeignObject CompositePrimaryKey GenericRelation GenericForeignKey"):
		return ""
	case d.option("db_column").given():
		return d.option("db_column").name().Text
	case f.isForeignKey():
		return f.name + "_id"
	}
	return f.name
}

// joinTable returns the table that Django makes for a many-to-many field, and its two keys.
func (m *model) joinTable(f field, at fact.Place) (t, from, to schema.Name, ok bool) {
	t = schema.Name{Text: m.table(at).Text + "_" + f.name, At: at}
	if given := f.definition.option("db_table"); given.given() {
		t.Text = given.name().Text
	}
	from, to = schema.Name{Text: m.id + "_id", At: at}, schema.Name{Text: f.target.id + "_id", At: at}
	if m.id == f.target.id {
		from.Text, to.Text = "from_"+from.Text, "to_"+to.Text
	}
	return t, from, to, m.hasTable() && f.isManyToMany() && !f.definition.option("through").given()
}

// migrate applies a migration's operations, and returns their steps.
func (s *djangoState) migrate(m *migration) []schema.Step {
	s.recorder, s.app = recorder{}, m.revision.app
	// saved holds the models from before a run of operations that only touch the database.
	var saved map[link]*model
	for _, o := range m.operations {
		if o.databaseOnly && saved == nil {
			saved = maps.Clone(s.models)
		} else if !o.databaseOnly && saved != nil {
			s.models, saved = saved, nil
		}
		s.at = o.at
		before := s.recorder
		s.steps = append(s.steps, o.steps...)
		if s.apply(o); o.stateOnly {
			s.recorder = before
		}
	}
	if saved != nil {
		s.models = saved
	}
	return s.steps
}

// edit returns a copy of a model that takes its place, so that a saved state stays as it was.
func (s *djangoState) edit(name *value) *model {
	id := link{s.app, strings.ToLower(name.name().Text)}
	m := &model{link: id}
	if known := s.models[id]; known != nil {
		m = known.clone()
	}
	s.models[id] = m
	return m
}

func (s *djangoState) apply(o *operation) {
	subject := o.arg(0, "model_name", "name", "old_name")
	switch o.class {
	case "CreateModel":
		s.createModel(subject, o.arg(1, "fields"), o.arg(2, "options"))
	case "DeleteModel":
		s.deleteModel(s.edit(subject), subject.at)
	case "RenameModel":
		s.renameModel(subject, o.arg(1, "new_name"))
	case "AlterModelTable":
		s.alterTable(subject, o.arg(1, "table"))
	case "AlterModelOptions":
		s.edit(subject).unmanaged = o.arg(1, "options").get("managed").isFalse()
	case "AlterOrderWithRespectTo":
		s.orderBy(s.edit(subject), o.arg(1, "order_with_respect_to"), subject.at)
	case "AddField":
		s.addField(s.edit(subject), o.arg(1, "name"), o.arg(2, "field"))
	case "RemoveField":
		s.removeField(s.edit(subject), o.arg(1, "name"))
	case "AlterField":
		s.alterField(s.edit(subject), o.arg(1, "name"), o.arg(1, "name"), o.arg(2, "field"))
	case "RenameField":
		s.alterField(s.edit(subject), o.arg(1, "old_name"), o.arg(2, "new_name"), none)
	case "RunSQL", "RunPython":
	default:
		s.unread(o, subject)
	}
}

// unread opens what an operation of another library may have changed.
func (s *djangoState) unread(o *operation, subject *value) {
	harmless := strings.Fields("Index Constraint Together Managers Comment Extension Trigger Collation Partition")
	record := s.unreadable
	if strings.HasPrefix(o.class, "Create") || strings.HasPrefix(o.class, "Add") {
		record = s.open
	}
	switch {
	case strings.HasSuffix(o.class, "Model") && strings.Contains(o.class, "Create") && o.arg(1, "fields").given():
		s.createModel(subject, o.arg(1, "fields"), o.arg(2, "options"))
	case lex.ContainsAny(o.class+o.text, harmless...):
	case subject.isKnown() && s.models[link{s.app, strings.ToLower(subject.text)}] != nil:
		record(s.edit(subject).table(subject.at))
	default:
		record(schema.Name{Text: s.app + "_" + none.name().Text})
	}
}

func (s *djangoState) createModel(name, fields, options *value) {
	m := s.edit(name)
	*m = model{link: m.link, unmanaged: options.get("managed").isFalse(), proxy: options.get("proxy").isTrue()}
	if given := options.get("db_table"); given.given() {
		m.dbTable = given.name().Text
	}
	if m.hasTable() {
		s.create(m.table(name.at))
	}
	for _, pair := range fields.elements() {
		s.addField(m, pair.item(0), pair.item(1))
	}
	s.orderBy(m, options.get("order_with_respect_to"), name.at)
}

func (s *djangoState) orderBy(m *model, by *value, at fact.Place) {
	if has := m.find("_order") >= 0; by.given() && !has {
		s.addField(m, textAt("_order", at), none)
	} else if !by.given() && has {
		s.removeField(m, textAt("_order", at))
	}
}

func (s *djangoState) deleteModel(m *model, at fact.Place) {
	for _, f := range m.fields {
		if t, _, _, ok := m.joinTable(f, at); ok {
			s.drop(t)
		}
	}
	if m.hasTable() {
		s.drop(m.table(at))
	}
	delete(s.models, m.link)
}

func (s *djangoState) newField(m *model, name string, definition *value) field {
	to := definition.arg(0, "to")
	target := to.name().Text
	if to.text == "AUTH_USER_MODEL" {
		target = s.user
	}
	f := field{name: name, definition: definition, target: link{m.app, strings.ToLower(target)}}
	if app, id, ok := strings.Cut(target, "."); ok {
		f.target = link{app, strings.ToLower(id)}
	} else if target == "self" {
		f.target = m.link
	}
	return f
}

func (s *djangoState) addField(m *model, name, definition *value) {
	f := s.newField(m, name.name().Text, definition)
	m.fields = append(m.fields, f)
	if t, from, to, ok := m.joinTable(f, name.at); ok {
		s.create(t)
		for _, column := range []schema.Name{{Text: "id", At: name.at}, from, to} {
			s.add(t, column)
		}
		// A library's own field may add to the table, as one that keeps an order does.
		if definition.text != "ManyToManyField" {
			s.open(t)
		}
	} else if m.hasTable() && f.column() != "" {
		s.add(m.table(name.at), schema.Name{Text: f.column(), At: name.at})
		s.constrainField(m, f, name.at)
	}
}

// constrainField records what the database asks of a field. Django keeps a default= to itself, unlike a db_default=.
func (s *djangoState) constrainField(m *model, f field, at fact.Place) {
	d := f.definition
	isFilled := d.kind != call || d.option("db_default").given() || lex.ContainsAny(d.text, "AutoField", "Generated")
	isNullable := d.option("null").given() && !d.option("null").isFalse() || d.text == "NullBooleanField"
	s.constrain(m.table(at), schema.Name{Text: f.column(), At: at}, sql.OnIf(!isNullable), sql.OnIf(isFilled))
}

func (s *djangoState) removeField(m *model, name *value) {
	f := field{name: name.name().Text, definition: none}
	if i := m.find(f.name); i >= 0 {
		f = m.fields[i]
		m.fields = slices.Delete(m.fields, i, i+1)
	}
	if t, _, _, ok := m.joinTable(f, name.at); ok {
		s.drop(t)
	} else if m.hasTable() && f.column() != "" {
		s.remove(m.table(name.at), schema.Name{Text: f.column(), At: name.at})
	}
}

// alterField gives a field a new name or definition, either of which may rename its column or table.
func (s *djangoState) alterField(m *model, name, newName, definition *value) {
	i := m.find(name.name().Text)
	if i < 0 {
		i, m.fields = len(m.fields), append(m.fields, s.newField(m, name.name().Text, definition))
	}
	before := m.clone()
	if m.fields[i].name = newName.name().Text; definition.given() {
		m.fields[i] = s.newField(m, m.fields[i].name, definition)
	}
	from, to := before.fields[i].column(), m.fields[i].column()
	if m.hasTable() && from != to && from != "" && to != "" {
		s.renameColumn(m.table(name.at), schema.Name{Text: from, At: name.at}, schema.Name{Text: to, At: newName.at})
	}
	if m.hasTable() && definition.given() {
		s.constrainField(m, m.fields[i], name.at)
	}
	s.follow(before, m, name.at, newName.at)
}

func (s *djangoState) alterTable(name, table *value) {
	m := s.edit(name)
	before := m.clone()
	if m.dbTable = ""; table.given() {
		m.dbTable = table.name().Text
	}
	s.follow(before, m, name.at, table.or(name).at)
}

func (s *djangoState) renameModel(name, newName *value) {
	m := s.edit(name)
	old, renamed := m.link, link{s.app, strings.ToLower(newName.name().Text)}
	byName := func(a, b link) int { return strings.Compare(a.app+" "+a.id, b.app+" "+b.id) }
	for _, id := range slices.SortedFunc(maps.Keys(s.models), byName) {
		before := s.models[id]
		after := before.clone()
		if id == old {
			after.link = renamed
		}
		for i, f := range after.fields {
			if f.target == old {
				after.fields[i].target = renamed
			}
		}
		delete(s.models, id)
		s.models[after.link] = after
		s.follow(before, after, name.at, newName.at)
	}
}

// follow renames the tables, and the keys of join tables, that differ between two states of a model.
func (s *djangoState) follow(before, after *model, oldAt, newAt fact.Place) {
	differ := func(a, b schema.Name) bool { return !strings.EqualFold(a.Text, b.Text) }
	if from, to := before.table(oldAt), after.table(newAt); after.hasTable() && differ(from, to) {
		s.rename(from, to)
	}
	for i := range before.fields {
		oldTable, oldFrom, oldTo, had := before.joinTable(before.fields[i], oldAt)
		t, from, to, has := after.joinTable(after.fields[i], newAt)
		if !had || !has {
			continue
		}
		if differ(oldTable, t) {
			s.rename(oldTable, t)
		}
		for _, key := range [][2]schema.Name{{oldFrom, from}, {oldTo, to}} {
			if differ(key[0], key[1]) {
				s.renameColumn(t, key[0], key[1])
			}
		}
	}
}
