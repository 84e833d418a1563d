package orm

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/template"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// This file follows records to where Rails takes them without a call that the evaluator could see.

// enqueued infers a parameter of a job's perform from what is given to perform_later and perform_now.
func enqueued(r *model.Reader, param fact.Node) *model.Value {
	method := param.Parent()
	if method.Name() != "perform" || method.Parent().Kind() != fact.Class {
		return nil
	}
	var given []*resolve.Value
	for _, use := range r.ReferencesTo(method.Parent()) {
		call := code.OuterCall(use)
		if call.CallName() == "set" {
			call = code.OuterCall(call)
		}
		if lex.Among(call.CallName(), "perform_later perform_now") {
			given = append(given, r.Eval(resolve.ArgumentFor(param, call)))
		}
	}
	return r.TypeOfValues(given).KnownBy(model.Passed)
}

// assignedByController infers an instance variable in a view that is plain Ruby, as Jbuilder's are.
func assignedByController(r *model.Reader, variable fact.Node) *model.Value {
	view := variable.File().Path
	application, _, _ := strings.Cut(view, "app/views/")
	controller := r.FileAt(application + "app/controllers/" + template.ViewFolder(view) + "_controller.rb")
	if controller == nil {
		return nil
	}
	var given []*resolve.Value
	for class := range controller.Root().Below(fact.Class) {
		given = append(given, r.AssignedToMember(class, variable.Name())...)
	}
	return r.TypeOfValues(given).KnownBy(model.Passed)
}

// railsPanels reads the attributes that ActiveAdmin's pages, FactoryBot's factories and helpers without a form name.
func railsPanels(r *model.Reader, o *model.Library, call fact.Node) {
	switch name := call.CallName(); {
	case name == "register" && call.Receiver().Name() == "ActiveAdmin":
		record := r.Infer(call.Arg(0)).As(model.Record)
		for inner := range call.Callback().Below(fact.Call) {
			isNested := lex.Among(inner.Enclosing(fact.Func).Parent().CallName(),
				"table_for has_many attributes_table_for")
			switch {
			case isNested || inner.Callback().OK():
			case lex.Among(inner.CallName(), "permit_params rows"):
				readArguments(r, record, inner, 0)
			case lex.Among(inner.CallName(), "column row filter input"):
				r.ReadAttributes(record, r.Eval(cmp.Or(inner.Arg(1), inner.Arg(0))))
			}
		}
	case name == "factory" && !call.Entry("class").OK() && !call.Entry("parent").OK():
		record := model.ValueOf(modelOfParameter(r, o, call.Arg(0).Name()), model.Record).KnownBy(model.Hosted)
		for _, attribute := range macros([]fact.Node{call.Callback()}) {
			if record != nil && attribute.Callback().OK() && !attribute.Kid(fact.Arg).Kid(fact.Key).OK() {
				r.ReadAttribute(attribute, record, attribute.CallName())
			}
		}
	case lex.Among(name, "create build build_stubbed create_list build_list attributes_for") &&
		call.Arg(0).Has(fact.Symbol) && lex.Among(cmp.Or(call.Receiver().Name(), "FactoryBot"),
		"FactoryBot FactoryGirl"):
		record := model.ValueOf(modelOfParameter(r, o, call.Arg(0).Name()), model.Record).KnownBy(model.Hosted)
		for argument := range call.Kids(fact.Arg) {
			setAttributes(r, record, argument.Kid(fact.Key))
		}
	case !call.Receiver().OK() && r.File.Language == fact.Template && call.Arg(1).Kind() == fact.Literal &&
		(strings.HasSuffix(name, "_field") || lex.Among(name, "text_area check_box radio_button select")):
		record := model.ValueOf(modelOfParameter(r, o, call.Arg(0).Name()), model.Record).KnownBy(model.Hosted)
		r.ReadAttributes(record, r.Eval(call.Arg(1)))
	}
}
