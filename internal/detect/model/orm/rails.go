package orm

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// railsValue infers the form builders, the record behind one, and User.arel_table, whose keys are columns.
func railsValue(r *model.Reader, o *model.Library, n fact.Node) *model.Value {
	name, owner := n.Name(), n.Kid(fact.Object)
	if n.Kind() == fact.Call {
		name, owner = n.CallName(), n.Receiver()
	}
	switch {
	case name == "arel_table":
		return model.Agreed(r.Receivers(n)).As(model.Record)
	case name == "object" && r.Infer(owner).Is(model.Form):
		return r.Infer(owner).As(model.Record)
	case name == "object" && !owner.OK():
		return serializedRecord(r, o, n.Enclosing(fact.Class))
	case n.Kind() == fact.Param:
		return enqueued(r, n)
	case n.Kind() == fact.Member && owner.Kind() == fact.Self && strings.HasSuffix(n.File().Path, "builder"):
		return assignedByController(r, n)
	case n.Kind() != fact.Call:
	case lex.EndsWith(name, "form_with", "form_for", "fields_for"):
		subject := cmp.Or(n.Entry("model"), n.Arg(1), n.Arg(0))
		for item := range subject.Kids(fact.Item) {
			subject = item // [:admin, @post]
		}
		shown := r.Infer(subject)
		if outer := r.Infer(owner); shown == nil && outer.Is(model.Form) {
			return formOf(model.Related(outer, n.Arg(0).Name()))
		}
		return shown.As(model.Form)
	}
	return nil
}

// formOf returns the form that shows one of some records.
func formOf(records []*model.Value) *model.Value {
	if len(records) == 0 {
		return nil
	}
	form := records[0].As(model.Form)
	for _, other := range records[1:] {
		form.Sources = append(form.Sources, other.Sources...)
	}
	return form
}

// formFields reads the attributes that a form builder is given: f.text_field :title. An application's own builder
// adds methods, so all count but those that read nothing from the record.
func formFields(r *model.Reader) {
	for call := range r.File.Root().Below(fact.Call) {
		name := call.Arg(0)
		readsNothing := lex.Among(call.CallName(), "label submit button fields_for")
		if name.Kind() != fact.Literal || !r.Words[name.Name()] || readsNothing {
			continue
		}
		if builder := r.Infer(call.Receiver()); builder.Is(model.Form) {
			var records []*model.Value
			for _, source := range builder.Sources {
				records = append(records, model.ValueOf(source.Model, model.Record).KnownBy(builder.Basis))
			}
			r.EachType(records, func(record *model.Value) { r.ReadAttribute(name, record, name.Name()) })
		}
	}
}

func railsSites(r *model.Reader, o *model.Library) {
	splicedTables(r)
	formFields(r)
	for call := range r.File.Root().Below(fact.Call) {
		railsNames(r, o, call)
		railsPanels(r, o, call)
	}
	for store := range r.File.Root().Below(fact.Assign) {
		if target := store.Kid(fact.Target); target.Name() == "attributes" {
			setAttributes(r, r.Infer(target.Kid(fact.Object)), store.Kid(fact.Value))
		}
	}
}
