package model

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

func django() *orm {
	return &orm{
		language: python, rows: []string{"python/django-orm.yaml"}, mentions: []string{"class "}, find: findDjango,
		link: linkDjango, accepts: popsName, extra: djangoFieldLists, managers: []string{"objects", "_default_manager", "_base_manager"},
		holders: []string{"QuerySet", "Manager", "RelatedManager"}, separator: "__", lazy: true,
	}
}

func findDjango(f *finder) {
	for class := range f.file.Root().Below(fact.Class) {
		if !f.isDjangoTable(class) {
			continue
		}
		parent, mixins := f.lineage(class, f.isDjangoTable)
		m := f.define(class, f.djangoTable(class, mixins))
		m.parent, m.shared = ref{symbol: parent}, isTrue(meta(class, "proxy"))
		var key *field
		for _, member := range membersOf(mixins) {
			if added := f.djangoField(m, member); added != nil && isTrue(member.Kid(fact.Value).Entry("primary_key")) {
				key = added
			}
		}
		switch {
		case m.shared:
		case key != nil:
			m.add(&field{name: "pk", node: key.node, column: name{candidates: key.column.candidates}})
		case parent.OK():
			m.add(&field{name: "pk", column: guessed(class.At(), strings.ToLower(parent.Name())+"_ptr_id")})
		default:
			m.addImplied("id", "id")
			m.addImplied("pk", "id")
		}
	}
}

// linkDjango takes the column from a third party's field that the migrations show to have none.
func linkDjango(_ *index, m *model) {
	for _, f := range m.fields {
		if f.column.guessed && f.node.OK() && m.state(sql.ColumnName(f.column.String())) == schema.Unknown {
			f.column = name{}
		}
	}
}

func meta(class fact.Node, option string) fact.Node {
	return own(own(class, "Meta"), option).Kid(fact.Value)
}

// isDjangoTable tells a concrete model. The base may be a third party's, so a field of Django's is proof too.
func (f *finder) isDjangoTable(class fact.Node) bool {
	if !class.Kid(fact.Base).OK() || isTrue(meta(class, "abstract")) {
		return false
	}
	ancestors, outside := f.Ancestors(class)
	if f.Extends(class, "django.*.models.Model", "django.*.models.base.Model", "django.contrib.auth.*.Abstract*") {
		return true
	}
	isForeign := func(base *resolve.Value) bool {
		return strings.HasSuffix(base.Text, "Model") || strings.HasSuffix(base.Text, "Node")
	}
	return slices.ContainsFunc(outside, isForeign) && slices.ContainsFunc(membersOf(ancestors), func(member fact.Node) bool {
		return member.Kid(fact.Value).Kind() == fact.Call && f.Eval(member.Kid(fact.Value).Kid(fact.Callee)).Is("django.db.models.*.*Field")
	})
}

func (f *finder) djangoTable(class fact.Node, mixins []fact.Node) name {
	label := f.text(meta(class, "app_label"))
	for _, mixin := range mixins {
		label = cmp.Or(label, f.text(meta(mixin, "app_label")))
	}
	table := guessed(class.At())
	for _, app := range f.appLabels(label) {
		table.candidates = append(table.candidates, app+"_"+class.Name())
	}
	table = f.givenTable(meta(class, "db_table"), table)
	// An unmanaged table need not be in the migrations.
	table.guessed = table.guessed || isFalse(meta(class, "managed"))
	return table
}

// appLabels lists what the app of the file may be called: its AppConfig's label, its folder, the folders above.
func (f *finder) appLabels(given string) []string {
	if given != "" {
		return []string{given}
	}
	folder := path.Dir(f.file.Path)
	if before, _, ok := strings.Cut("/"+f.file.Path, "/models/"); ok {
		folder = strings.TrimPrefix(before, "/")
	}
	var labels []string
	if apps := f.FileAt(path.Join(folder, "apps.py")); apps != nil {
		for config := range apps.Root().Below(fact.Class) {
			if label := f.text(own(config, "label").Kid(fact.Value)); label != "" {
				labels = append(labels, label)
			}
		}
	}
	for _, part := range slices.Backward(strings.Split(folder, "/")) {
		labels = append(labels, cmp.Or(strings.Trim(part, "."), "app"))
	}
	return labels
}

func (f *finder) djangoField(m *model, member fact.Node) *field {
	call := member.Kid(fact.Value)
	kind := call.CallName()
	switch {
	case call.Kind() != fact.Call:
		return nil
	case strings.HasSuffix(kind, "Manager"), kind == "as_manager", call.Kid(fact.Callee).CallName() == "from_queryset",
		f.isManager(f.Eval(call.Kid(fact.Callee))):
		m.has(member.Name(), manager)
		for _, class := range []fact.Node{call.Kid(fact.Callee), call.Receiver(), call.Kid(fact.Callee).Arg(0)} {
			if v := f.Eval(class); v.Kind == resolve.Class {
				f.standIns = append(f.standIns, standIn{v.Node, ref{model: m}})
			}
		}
		return nil
	case strings.HasSuffix(kind, "ManyToManyField"):
		f.djangoManyToMany(m, member, call)
		return nil
	case strings.HasPrefix(kind, "Generic") && kind != "GenericIPAddressField":
		return nil
	case strings.HasSuffix(kind, "ForeignKey"), strings.HasSuffix(kind, "OneToOneField"), kind == "ParentalKey":
		key := m.addColumn(member, f.given(call.Entry("db_column"), spelled(member.Name()+"_id", member.At())))
		key.target = f.djangoRelated(m, call, !strings.HasSuffix(kind, "OneToOneField"))
		m.add(&field{name: member.Name() + "_id", node: member, column: name{candidates: key.column.candidates}})
		return key
	case strings.HasSuffix(kind, "Field"):
		column := f.given(call.Entry("db_column"), spelled(member.Name(), member.At()))
		// A third party's field may have no column, or several.
		column.guessed = !f.Eval(call.Kid(fact.Callee)).Is("django.*")
		return m.addColumn(member, column)
	}
	return nil
}

func (f *finder) isManager(v *resolve.Value) bool {
	return v.Kind == resolve.Class && f.Extends(v.Node, "django.*.Manager")
}

// djangoRelated returns the target of a relation, and gives that model the way back.
func (f *finder) djangoRelated(m *model, call fact.Node, many bool) ref {
	to := first(call.Arg(0), call.Entry("to"))
	target := f.refer(to)
	if target.name == "self" {
		target = ref{model: m}
	}
	lower := strings.ToLower(m.name)
	given := strings.ReplaceAll(f.text(call.Entry("related_name")), "%(class)s", lower)
	names := []string{given, f.text(call.Entry("related_query_name"))}
	if given == "" {
		names = append(names, lower, lower+"_set")
	}
	f.amend(target, func(other *model) {
		for _, name := range names {
			if name != "" {
				other.addRelation(name, fact.Node{}, ref{model: m}, many)
			}
		}
	})
	return target
}

func (f *finder) djangoManyToMany(m *model, member, call fact.Node) {
	target := f.djangoRelated(m, call, true)
	relation := m.addRelation(member.Name(), member, target, true)
	if call.Entry("through").OK() {
		return
	}
	table := guessed(member.At())
	for _, candidate := range m.table.candidates {
		table.candidates = append(table.candidates, candidate+"_"+member.Name())
	}
	from, to := m.name+"_id", target.name+"_id"
	if target.model == m || target.name == m.name {
		from, to = "from_"+from, "to_"+from
	}
	keys := []name{guessed(member.At(), from), guessed(member.At(), to)}
	if target.model == nil && target.name == "" || target.name == "AUTH_USER_MODEL" {
		keys[1] = name{}
	}
	relation.through = m.addJoin(member, f.given(call.Entry("db_table"), table), keys...)
}

// djangoFieldLists reads the fields that a Meta, a form, a serializer or an admin lists by name.
func djangoFieldLists(r *reader, _ *orm) {
	for class := range r.file.Root().Below(fact.Class) {
		about := r.infer(first(own(class, "model").Kid(fact.Value), class.Annotated("register").Arg(0)))
		if class.Name() == "Meta" && about == nil {
			about = r.objectOf(class.Parent())
		}
		if about == nil && strings.HasSuffix(class.Kid(fact.Base).Name(), "Admin") {
			about = r.registered(class)
		}
		if queryset := r.infer(own(class, "queryset").Kid(fact.Value)); about == nil {
			about = queryset.as(record)
		}
		if about == nil {
			continue
		}
		for list := range class.Kids(fact.Body) {
			if among(list.Name(), "indexes constraints") {
				for call := range list.Below(fact.Call) {
					r.operand(statement{scope: about}, r.Eval(call.Entry("fields")), catalog.Attribute)
				}
			}
			if !among(list.Name(), `fields read_only_fields ordering unique_together get_latest_by list_display list_filter
				search_fields readonly_fields raw_id_fields date_hierarchy list_editable list_display_links autocomplete_fields
				ordering_fields filterset_fields`) {
				continue
			}
			for name := range list.Below(fact.Literal) {
				// A form or serializer may declare a field of its own.
				if !own(class.Parent(), name.Name()).OK() && !own(class, name.Name()).OK() || r.objectOf(class.Parent()) != nil {
					r.name(statement{scope: about}, name.Name(), name.At(), catalog.Attribute)
				}
			}
		}
	}
}

// registered returns the model of admin.site.register(Model, class).
func (r *reader) registered(class fact.Node) *value {
	for _, use := range r.ReferencesTo(class) {
		if call := use.Parent(); call.CallName() == "register" && call.Arg(1) == use {
			return r.infer(call.Arg(0))
		}
	}
	return nil
}

// popsName tells whether a manager or constructor still takes an old name, to turn it into the new.
func popsName(m *model, name string) bool {
	for _, class := range append([]fact.Node{m.symbol}, m.helpers...) {
		for call := range class.Below(fact.Call) {
			if call.CallName() == "pop" && call.Arg(0).Kind() == fact.Literal && call.Arg(0).Name() == name {
				return true
			}
		}
	}
	return false
}
