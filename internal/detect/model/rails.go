package model

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// railsValue infers the form builders, the record behind one, and User.arel_table, whose keys are columns.
func railsValue(r *reader, _ *orm, n fact.Node) *value {
	name, owner := n.Name(), n.Kid(fact.Object)
	if n.Kind() == fact.Call {
		name, owner = n.CallName(), n.Receiver()
	}
	switch {
	case name == "arel_table":
		return agreed(r.receivers(n)).as(record)
	case name == "object" && r.infer(owner).is(form):
		return r.infer(owner).as(record)
	case n.Kind() != fact.Call:
	case strings.HasSuffix(name, "form_with"), strings.HasSuffix(name, "form_for"), strings.HasSuffix(name, "fields_for"):
		subject := first(n.Entry("model"), n.Arg(1), n.Arg(0))
		for item := range subject.Kids(fact.Item) {
			subject = item // [:admin, @post]
		}
		shown := r.infer(subject)
		if outer := r.infer(owner); shown == nil && outer.is(form) {
			shown = typeOfMember(outer.as(record), n.Arg(0).Name(), false)
		}
		return shown.as(form)
	}
	return nil
}

// formFields reads the attributes that a form builder is given: f.text_field :title. An application's own builder
// adds methods, so all count but those that read nothing from the record.
func formFields(r *reader) {
	for call := range r.file.Root().Below(fact.Call) {
		name := call.Arg(0)
		if name.Kind() != fact.Literal || !r.words[name.Name()] || among(call.CallName(), "label submit button fields_for") {
			continue
		}
		if builder := r.infer(call.Receiver()); builder.is(form) {
			r.attribute(name, builder.as(record), name.Name())
		}
	}
}

func railsSites(r *reader, _ *orm) {
	splicedTables(r)
	formFields(r)
}
