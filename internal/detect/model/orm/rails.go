package orm

import (
	"cmp"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// railsValue infers the form builders, the record behind one, and User.arel_table, whose keys are columns.
func railsValue(r *model.Reader, _ *model.Library, n fact.Node) *model.Value {
	name, owner := n.Name(), n.Kid(fact.Object)
	if n.Kind() == fact.Call {
		name, owner = n.CallName(), n.Receiver()
	}
	switch {
	case name == "arel_table":
		return model.Agreed(r.Receivers(n)).As(model.Record)
	case name == "object" && r.Infer(owner).Is(model.Form):
		return r.Infer(owner).As(model.Record)
	case n.Kind() != fact.Call:
	case lex.EndsWith(name, "form_with", "form_for", "fields_for"):
		subject := cmp.Or(n.Entry("model"), n.Arg(1), n.Arg(0))
		for item := range subject.Kids(fact.Item) {
			subject = item // [:admin, @post]
		}
		shown := r.Infer(subject)
		if outer := r.Infer(owner); shown == nil && outer.Is(model.Form) {
			shown = model.TypeOfMember(outer.As(model.Record), n.Arg(0).Name(), false)
		}
		return shown.As(model.Form)
	}
	return nil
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
			r.ReadAttribute(name, builder.As(model.Record), name.Name())
		}
	}
}

func railsSites(r *model.Reader, _ *model.Library) {
	splicedTables(r)
	formFields(r)
}
