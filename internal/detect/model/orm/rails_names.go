package orm

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// railsNames reads the attributes that a call names, where rows of the catalogue cannot say of which record.
func railsNames(r *model.Reader, o *model.Library, call fact.Node) {
	name, receiver := call.CallName(), call.Receiver()
	switch {
	case name == "permit" || name == "expect":
		permitted(r, o, call)
	case receiver.CallName() == "errors" && lex.Among(name, "add added? of_kind?"):
		r.ReadAttributes(model.Agreed(r.Receivers(receiver)), r.Eval(call.Arg(0)))
	case receiver.CallName() == "attributes" && lex.Among(name, "slice values_at fetch"):
		readArguments(r, model.Agreed(r.Receivers(receiver)), call, 0)
	case receiver.CallName() == "json" && lex.Among(name, "extract! call array!"),
		call.Kid(fact.Callee).CallName() == "json":
		readArguments(r, r.Infer(call.Arg(0)), call, 1)
	case call.Kid(fact.Callee).Kind() == fact.Self || receiver.Name() == "super":
		r.ReadAttributes(r.ObjectOf(r.ClassOf(call)), r.Eval(call.Entry("only")))
	case lex.StartsWith(name, "build_", "create_") && call.Kid(fact.Arg).OK():
		builtRelation(r, call)
	case receiver.OK():
	case lex.Among(name, "changes changed saved_changes previous_changes changes_to_save changed_attributes"):
		changedNames(r, call)
	case call.Enclosing(fact.Class).OK() && call.Kid(fact.Arg).OK():
		macroOptions(r, call)
		serializerFields(r, o, call)
	}
}

func readArguments(r *model.Reader, of *model.Value, call fact.Node, skip int) {
	for arg := range call.Args() {
		if skip--; skip < 0 {
			r.ReadAttributes(of, r.Eval(arg))
		}
	}
}

func setAttributes(r *model.Reader, record *model.Value, given fact.Node) {
	if record.Is(model.Record) {
		defer r.Weigh(record, len(r.Found.Sites))
		r.ReadNames(model.Statement{Scope: record}, r.Eval(given), catalog.SetAttribute)
	}
}

// builtRelation reads canoe.build_sail(area: 4) and canoe.create_sail!(area: 4).
func builtRelation(r *model.Reader, call fact.Node) {
	_, relation, _ := strings.Cut(strings.TrimSuffix(call.CallName(), "!"), "_")
	if !r.Words[relation] {
		return
	}
	record := model.Agreed(model.Related(model.Agreed(r.Receivers(call)), relation))
	for arg := range call.Kids(fact.Arg) {
		setAttributes(r, record, cmp.Or(arg.Kid(fact.Key), arg))
	}
}

// permitted reads the parameters that are permitted under a model's key, as its forms send them. Where they go may not
// be known, so a name that the file also reads or takes out by itself does not count.
func permitted(r *model.Reader, o *model.Library, call fact.Node) {
	key := cmp.Or(call.Receiver().Arg(0), call.Receiver().Kid(fact.Key), call.Kid(fact.Arg).Kid(fact.Key))
	record := model.ValueOf(modelOfParameter(r, o, key.Name()), model.Record).KnownBy(model.Hosted)
	if record == nil || r.File.Test || !call.Receiver().Mentions("params") {
		return
	}
	st := model.Statement{Scope: record, Omitted: model.OmittedIn(o, r.File.Root())}
	for index := range r.File.Root().Below(fact.Index) {
		if index.Role() != fact.Target {
			st.Omitted = append(st.Omitted, index.Kid(fact.Key).Name())
		}
	}
	defer r.Weigh(record, len(r.Found.Sites))
	r.ReadKeys(st, call, nil, catalog.SetAttribute)
}

// modelOfParameter returns the model whose forms send a key: Canoe for canoe, and Fleet::Canoe for fleet_canoe.
func modelOfParameter(r *model.Reader, o *model.Library, key string) *model.Model {
	for name, more := key, key != ""; more; _, name, more = strings.Cut(name, "_") {
		for _, m := range r.ByName[naming.Camel(name)] {
			qualified := lex.Without(m.Symbol.Qualified(), ".:")
			if m.Library == o && !m.Symbol.File().Test && strings.EqualFold(qualified, naming.WithoutGaps(key)) {
				return m
			}
		}
	}
	return nil
}

// changedNames reads the strings that a method compares with the names of its record's changed attributes.
func changedNames(r *model.Reader, call fact.Node) {
	record := model.Agreed(r.Receivers(call))
	if !record.Is(model.Record) {
		return
	}
	for name := range call.Enclosing(fact.Func).Below(fact.Literal) {
		holder := name.Parent()
		from := cmp.Or(holder.Receiver(), holder.Kid(fact.Object))
		isLookedUp := strings.Contains(from.Name()+from.CallName(), "change")
		if !name.Has(fact.Symbol) && (holder.IsOperator("==", "!=") || name.Role() == fact.Test) || isLookedUp {
			r.ReadAttributes(record.KnownBy(model.Hosted), r.Eval(name))
		}
	}
}

// macroOptions reads the attributes that the options of a model's macros name.
func macroOptions(r *model.Reader, call fact.Node) {
	class := model.Agreed(r.Receivers(call))
	if !class.Is(model.Class) {
		return
	}
	subject := call.Arg(0)
	switch name := call.CallName(); {
	case name == "delegate":
		readArguments(r, model.Agreed(model.Related(class, call.Entry("to").Name())), call, 0)
	case name == "enum" && !subject.OK():
		r.ReadAttributes(class, r.Eval(call.Kid(fact.Arg).Kid(fact.Key)))
	case name == "alias_attribute":
		r.ReadAttributes(class, r.Eval(call.Arg(1)))
	case lex.Among(name, "has_many has_one belongs_to"):
		associationOptions(r, class, call)
	case lex.StartsWith(name, "validate", "before_", "after_", "around_"):
		r.ReadAttributes(class, r.Eval(cmp.Or(call.Entry("scope"), call.Entry("uniqueness").Entry("scope"))))
		for _, condition := range []fact.Node{call.Entry("if"), call.Entry("unless")} {
			if condition.Kind() == fact.Literal {
				r.ReadAttribute(condition, class.As(model.Record), condition.Name())
			}
		}
	}
}

func associationOptions(r *model.Reader, class *model.Value, call fact.Node) {
	related := model.Agreed(model.Related(class, call.Arg(0).Name()))
	m := related.Model()
	if m == nil {
		return
	}
	if m.View.Table(m.Table.String()).State == schema.Gone {
		r.UseTable(m, call.Arg(0).At(), report.Read, true)
	}
	keyed := class
	if call.CallName() == "belongs_to" {
		keyed = related
		r.ReadAttributes(related, r.Eval(call.Entry("touch")))
		r.ReadAttributes(related, r.Eval(call.Entry("counter_cache")))
	}
	r.ReadAttributes(keyed, r.Eval(call.Entry("primary_key")))
}

// serializedRecord returns the record that a serializer or decorator is named after.
func serializedRecord(r *model.Reader, o *model.Library, class fact.Node) *model.Value {
	m := r.ModelBehind(o, class, "Serializer", "Blueprint", "Resource", "Entity", "Decorator")
	return model.ValueOf(m, model.Record).KnownBy(model.Hosted)
}

// serializerFields reads what Active Model Serializers, JSON:API, Blueprinter, Alba and Grape take from a record.
// A block, or a method of the same name, gives the value instead.
func serializerFields(r *model.Reader, o *model.Library, call fact.Node) {
	class := call.Enclosing(fact.Class)
	if !lex.Among(call.CallName(), "attributes attribute fields field identifier expose") || call.Callback().OK() {
		return
	}
	record := serializedRecord(r, o, class)
	for name := range call.Args() {
		if record != nil && !r.Member(r.Eval(class), name.Name()).Definition.OK() && !call.Entry("proc").OK() {
			r.ReadAttributes(record, r.Eval(name))
		}
	}
}
