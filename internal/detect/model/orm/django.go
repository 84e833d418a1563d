package orm

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

func django() *model.Library {
	return &model.Library{
		Language:  python,
		Rows:      []string{"python/django-orm.yaml"},
		Mentions:  []string{"class "},
		Find:      findDjango,
		Link:      linkDjango,
		Accepts:   popsName,
		Special:   djangoValue,
		Extra:     func(r *model.Reader, o *model.Library) { djangoFieldLists(r, o); djangoAggregates(r) },
		Managers:  []string{"objects", "_default_manager", "_base_manager"},
		Holders:   []string{"QuerySet", "Manager", "RelatedManager"},
		Separator: "__",
		Lazy:      true,
	}
}

// userModel is the setting that names the model of users, which is Django's own unless the repository has one.
const userModel = "AUTH_USER_MODEL"

func findDjango(f *model.Finder) {
	for class := range f.File.Root().Below(fact.Class) {
		if !isDjangoTable(f, class) {
			continue
		}
		parent, mixins := f.Lineage(class, func(n fact.Node) bool { return isDjangoTable(f, n) })
		m := f.Define(class, djangoTable(f, class, mixins))
		m.Parent, m.Shared = model.Ref{Symbol: parent}, code.IsTrue(meta(class, "proxy"))
		if f.Extends(class, "django.contrib.auth.*.Abstract*User") && !m.Shared {
			m.Nicknames = []string{userModel}
		}
		var key *model.Field
		for _, member := range code.MembersOf(mixins) {
			added := djangoField(f, m, member)
			if added != nil && code.IsTrue(member.Kid(fact.Value).Entry("primary_key")) {
				key = added
			}
		}
		switch {
		case m.Shared:
		case key != nil:
			m.Add(&model.Field{Name: "pk", Node: key.Node, Column: model.Name{Candidates: key.Column.Candidates}})
		case parent.OK():
			m.Add(&model.Field{Name: "pk", Column: model.Guessed(class.At(), strings.ToLower(parent.Name())+"_ptr_id")})
		default:
			m.AddImplied("id", "id")
			m.AddImplied("pk", "id")
		}
	}
}

// linkDjango takes the column from a third party's field that the migrations show to have none.
func linkDjango(_ *model.Index, m *model.Model) {
	for _, f := range m.Fields {
		if f.Column.Guessed && f.Node.OK() && m.State(sql.ColumnName(f.Column.String())) == schema.Unknown {
			f.Column = model.Name{}
		}
	}
}

func meta(class fact.Node, option string) fact.Node {
	return code.Own(code.Own(class, "Meta"), option).Kid(fact.Value)
}

// isDjangoTable tells a concrete model. The base may be a third party's, so a field of Django's is proof too.
func isDjangoTable(f *model.Finder, class fact.Node) bool {
	if !class.Kid(fact.Base).OK() || code.IsTrue(meta(class, "abstract")) {
		return false
	}
	ancestors, outside := f.Ancestors(class)
	if f.Extends(class, "django.*.models.Model", "django.*.models.base.Model", "django.contrib.auth.*.Abstract*") {
		return true
	}
	isForeign := func(base *resolve.Value) bool {
		return strings.HasSuffix(base.Text, "Model") || strings.HasSuffix(base.Text, "Node")
	}
	return slices.ContainsFunc(outside, isForeign) &&
		slices.ContainsFunc(code.MembersOf(ancestors), func(member fact.Node) bool {
			call := member.Kid(fact.Value)
			return call.Kind() == fact.Call && f.Eval(call.Kid(fact.Callee)).Is("django.db.models.*.*Field")
		})
}

func djangoTable(f *model.Finder, class fact.Node, mixins []fact.Node) model.Name {
	label := f.Text(meta(class, "app_label"))
	for _, mixin := range mixins {
		label = cmp.Or(label, f.Text(meta(mixin, "app_label")))
	}
	table := model.Guessed(class.At())
	for _, app := range appLabels(f, label) {
		table.Candidates = append(table.Candidates, app+"_"+class.Name())
	}
	table = f.GivenTable(meta(class, "db_table"), table)
	// An unmanaged table need not be in the migrations.
	table.Guessed = table.Guessed || code.IsFalse(meta(class, "managed"))
	return table
}

// appLabels lists what the app of the file may be called: its AppConfig's label, its folder, the folders above.
func appLabels(f *model.Finder, given string) []string {
	if given != "" {
		return []string{given}
	}
	folder := path.Dir(f.File.Path)
	if before, _, ok := strings.Cut("/"+f.File.Path, "/models/"); ok {
		folder = strings.TrimPrefix(before, "/")
	}
	var labels []string
	if apps := f.FileAt(path.Join(folder, "apps.py")); apps != nil {
		for config := range apps.Root().Below(fact.Class) {
			if label := f.Text(code.Own(config, "label").Kid(fact.Value)); label != "" {
				labels = append(labels, label)
			}
		}
	}
	for _, part := range slices.Backward(strings.Split(folder, "/")) {
		labels = append(labels, cmp.Or(strings.Trim(part, "."), "app"))
	}
	return labels
}

func djangoField(f *model.Finder, m *model.Model, member fact.Node) *model.Field {
	call := member.Kid(fact.Value)
	kind := call.CallName()
	if class := f.Eval(call.Kid(fact.Callee)); class.Kind == resolve.External && class.Is("django.db.models.*") {
		kind = naming.LastWord(class.Text) // The import may give it another name.
	}
	switch {
	case call.Kind() != fact.Call:
		return nil
	case strings.HasSuffix(kind, "Manager"), kind == "as_manager", call.Kid(fact.Callee).CallName() == "from_queryset",
		isManager(f, f.Eval(call.Kid(fact.Callee))):
		m.Has(member.Name(), model.Manager)
		for _, class := range []fact.Node{call.Kid(fact.Callee), call.Receiver(), call.Kid(fact.Callee).Arg(0)} {
			if v := f.Eval(class); v.Kind == resolve.Class {
				f.AddStandIn(v.Node, model.Ref{Model: m})
			}
		}
		return nil
	case strings.HasSuffix(kind, "ManyToManyField"):
		djangoManyToMany(f, m, member, call)
		return nil
	case strings.HasPrefix(kind, "Generic") && kind != "GenericIPAddressField":
		return nil
	case strings.HasSuffix(kind, "ForeignKey"), strings.HasSuffix(kind, "OneToOneField"), kind == "ParentalKey":
		key := m.AddColumn(member, f.Given(call.Entry("db_column"), model.Spelled(member.Name()+"_id", member.At())))
		key.Target = djangoRelated(f, m, call, !strings.HasSuffix(kind, "OneToOneField"))
		column := model.Name{Candidates: key.Column.Candidates}
		m.Add(&model.Field{Name: member.Name() + "_id", Node: member, Column: column})
		return key
	case strings.HasSuffix(kind, "Field"):
		column := f.Given(call.Entry("db_column"), model.Spelled(member.Name(), member.At()))
		// A third party's field may have no column, or several.
		column.Guessed = !f.Eval(call.Kid(fact.Callee)).Is("django.*")
		return m.AddColumn(member, column)
	}
	return nil
}

func isManager(f *model.Finder, v *resolve.Value) bool {
	return v.Kind == resolve.Class && f.Extends(v.Node, "django.*.Manager")
}

// djangoRelated returns the target of a relation, and gives that model the way back.
func djangoRelated(f *model.Finder, m *model.Model, call fact.Node, many bool) model.Ref {
	to := cmp.Or(call.Arg(0), call.Entry("to"))
	target := f.Refer(to)
	if target.Name == "self" {
		target = model.Ref{Model: m}
	} else if to.Name() == userModel || f.Eval(to).Is("django.contrib.auth.*") {
		target = model.Ref{Name: userModel}
	}
	lower := strings.ToLower(m.Name)
	given := strings.ReplaceAll(f.Text(call.Entry("related_name")), "%(class)s", lower)
	names := []string{given, f.Text(call.Entry("related_query_name"))}
	if given == "" {
		names = append(names, lower, lower+"_set")
	}
	f.Amend(target, func(other *model.Model) {
		for _, name := range names {
			if name != "" {
				other.AddRelation(name, fact.Node{}, model.Ref{Model: m}, many)
			}
		}
	})
	return target
}

func djangoManyToMany(f *model.Finder, m *model.Model, member, call fact.Node) {
	target := djangoRelated(f, m, call, true)
	relation := m.AddRelation(member.Name(), member, target, true)
	if call.Entry("through").OK() {
		return
	}
	table := model.Guessed(member.At())
	for _, candidate := range m.Table.Candidates {
		table.Candidates = append(table.Candidates, candidate+"_"+member.Name())
	}
	from, to := m.Name+"_id", target.Name+"_id"
	if target.Model == m || target.Name == m.Name {
		from, to = "from_"+from, "to_"+from
	}
	keys := []model.Name{model.Guessed(member.At(), from), model.Guessed(member.At(), to)}
	if target.Model == nil && target.Name == "" || target.Name == userModel {
		keys[1] = model.Name{}
	}
	relation.Through = m.AddJoin(member, f.Given(call.Entry("db_table"), table), keys...)
}

// popsName tells whether a manager or constructor still takes an old name, to turn it into the new.
func popsName(m *model.Model, name string) bool {
	for _, class := range append([]fact.Node{m.Symbol}, m.Helpers...) {
		for call := range class.Below(fact.Call) {
			if call.CallName() == "pop" && call.Arg(0).Kind() == fact.Literal && call.Arg(0).Name() == name {
				return true
			}
		}
	}
	return false
}

// djangoAttribute returns the field that a generated method is about: kind for get_kind_display.
func djangoAttribute(method string) string {
	if rest, ok := strings.CutPrefix(method, "get_"); ok {
		if name, ok := strings.CutSuffix(rest, "_display"); ok {
			return name
		}
	}
	return strings.TrimPrefix(strings.TrimPrefix(method, "get_next_by_"), "get_previous_by_")
}
