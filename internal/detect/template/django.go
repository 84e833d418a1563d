package template

import (
	"cmp"
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/lookup"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// genericViews gives each of Django's generic views the end of the template's name that it derives from its model.
var genericViews = map[string]string{
	"ListView": "_list", "DetailView": "_detail", "CreateView": "_form", "UpdateView": "_form",
	"DeleteView": "_confirm_delete", "ArchiveIndexView": "_archive", "YearArchiveView": "_archive_year",
	"MonthArchiveView": "_archive_month", "WeekArchiveView": "_archive_week", "DayArchiveView": "_archive_day",
	"TodayArchiveView": "_archive_today", "DateDetailView": "_detail",
}

// django reads the classes that name their template in an attribute, or imply it by their model.
func (r *reader) django() {
	if r.file.Language != fact.Python {
		return
	}
	for class := range r.file.Root().Below(fact.Class) {
		if !class.Kid(fact.Base).OK() {
			continue
		}
		for member := range class.Kids(fact.Body) {
			if member.Kind() == fact.Var && strings.HasSuffix(member.Name(), "template_name") {
				r.templateName(class, member)
			}
		}
		r.impliedByModel(class)
	}
}

func (r *reader) templateName(class, attribute fact.Node) {
	for _, u := range lookup.ReadNode(r.Evaluator, attribute, attribute.Kid(fact.Value)) {
		if u.Names[0] = withoutFragment(u.Names[0]); !isPage(u.Names[0]) && !r.Extends(class, "django.*") {
			u.Certainty = lookup.IfFound
		}
		r.add(u)
	}
}

func (r *reader) impliedByModel(class fact.Node) {
	own, outside := r.Ancestors(class)
	suffix := ""
	for _, base := range outside {
		if base.Is("django.views.*") {
			suffix = cmp.Or(suffix, genericViews[strings.TrimPrefix(path.Ext(base.Text), ".")])
		}
	}
	if suffix == "" {
		return
	}
	members := map[string]fact.Node{}
	for _, ancestor := range own {
		for member := range ancestor.Kids(fact.Body) {
			members[member.Name()] = cmp.Or(members[member.Name()], member)
		}
	}
	value := func(name string) *resolve.Value { return r.Eval(members[name].Kid(fact.Value)) }
	model := value("model")
	if model.Kind != resolve.Class {
		start := members["queryset"].Kid(fact.Value)
		for start.OK() && start.Kind() != fact.Name {
			start = cmp.Or(start.Kid(fact.Callee), start.Kid(fact.Object))
		}
		model = r.Eval(start)
	}
	if model.Kind != resolve.Class || members["template_name"].OK() || members["get_template_names"].OK() {
		return
	}
	if given, ok := value("template_name_suffix").Constant(); ok {
		suffix = given
	}
	app := path.Base(strings.TrimSuffix(path.Dir(model.Node.File().Path), "/models"))
	certainty := lookup.Assumed
	if len(r.Subclasses(class)) > 0 {
		certainty = lookup.IfFound
	}
	r.add(lookup.At(class.At(), certainty, app+"/"+strings.ToLower(model.Node.Name())+suffix+".html"))
}
