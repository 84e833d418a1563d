package orm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// pythonNames reads the attributes that getattr(), Pydantic and Marshmallow take from the records of any library.
func pythonNames(r *model.Reader) {
	for call := range r.File.Root().Below(fact.Call) {
		switch name := call.CallName(); {
		case name == "setattr", name == "getattr" && !call.Arg(2).OK():
			r.ReadAttributes(r.Infer(call.Arg(0)).KnownBy(model.Passed), r.Eval(call.Arg(1)))
		case name == "field_for":
			r.ReadAttributes(r.Infer(call.Arg(0)), r.Eval(call.Arg(1)))
		case lex.Among(name, "model_validate from_orm") && call.Arg(0).OK():
			fillSchema(r, schemaOf(r, call.Receiver()), r.Infer(call.Arg(0)), nil)
		case lex.Among(name, "dict model_dump") && call.Parent().Kind() == fact.Spread:
			dumpedSchema(r, call)
		case call.Role() == fact.Annotation && lex.Among(name, "get post put patch delete"):
			responseModel(r, call)
		}
	}
	for class := range r.File.Root().Below(fact.Class) {
		marshmallowFields(r, class)
		if readsAttributes(r, class) {
			fillSchema(r, class, namesakeRecord(r, class), nil)
		}
	}
}

// dumpedSchema reads the fields of a schema that a record is made from: Sapling(**given.model_dump()).
func dumpedSchema(r *model.Reader, dump fact.Node) {
	record, schema := r.Infer(dump.Parent().Parent()), r.Eval(dump.Receiver())
	if !record.Is(model.Record) || schema.Kind != resolve.Instance || dump.Entry("include").OK() {
		return
	}
	defer r.Weigh(record.KnownBy(model.Passed), len(r.Found.Sites))
	for _, field := range schemaFields(r, schema.Node) {
		if left := dump.Entry("exclude"); !slices.Contains(r.Strings(r.Eval(left)), field.Name()) {
			r.ReadName(model.Statement{Scope: record}, field.Name(), field.At(), catalog.SetAttribute)
		}
	}
}

// responseModel fills the schema that a handler declares from each record that it returns.
func responseModel(r *model.Reader, route fact.Node) {
	handler := route.Parent()
	schema := schemaOf(r, cmp.Or(route.Entry("response_model"), route.Entry("response"), handler.Kid(fact.Declared)))
	for statement := range handler.Below(fact.Return) {
		if schema.OK() && statement.Enclosing(fact.Func) == handler {
			fillSchema(r, schema, r.Infer(statement.Kid(fact.Value)), nil)
		}
	}
}

// schemaOf returns the class that a type is, or is a list of.
func schemaOf(r *model.Reader, n fact.Node) fact.Node {
	for n.Kind() == fact.Index {
		n = n.Kid(fact.Key)
	}
	n, _ = code.Element(n)
	if v := r.Eval(n); v.Kind == resolve.Class || v.Kind == resolve.Instance {
		return v.Node
	}
	return fact.Node{}
}

// readsAttributes tells a Pydantic model that is set to be filled from objects.
func readsAttributes(r *model.Reader, class fact.Node) bool {
	ancestors, _ := r.Ancestors(class)
	return slices.ContainsFunc(ancestors, func(each fact.Node) bool {
		settings := cmp.Or(code.Own(each, "model_config"), code.Own(each, "Config"))
		return settings.OK() && settings.Mentions("from_attributes", "orm_mode")
	})
}

func schemaFields(r *model.Reader, class fact.Node) []fact.Node {
	ancestors, _ := r.Ancestors(class)
	return slices.DeleteFunc(code.MembersOf(ancestors), func(member fact.Node) bool {
		return member.Kind() != fact.Var || !member.Kid(fact.Declared).OK()
	})
}

// namesakeRecord returns the record that a schema is named after, if most of its fields are that model's: Sapling or
// SaplingModel for SaplingRead.
func namesakeRecord(r *model.Reader, class fact.Node) *model.Value {
	var names []string
	for _, field := range schemaFields(r, class) {
		names = append(names, field.Name())
	}
	for words := casing.Words(class.Name()); len(words) > 0; words = words[:len(words)-1] {
		name := strings.Join(words, "")
		for _, m := range slices.Concat(r.ByName[name], r.ByName[name+"Model"]) {
			if model.IsMostlyOf(m, names) {
				return model.ValueOf(m, model.Record).KnownBy(model.Hosted)
			}
		}
	}
	return nil
}

// fillSchema gives the sites of the attributes that a Pydantic model takes from a record, and from its relations.
// outer holds the models that it is nested in.
func fillSchema(r *model.Reader, class fact.Node, from *model.Value, outer []fact.Node) {
	record := from.As(model.Record)
	if !record.Is(model.Record) || !class.OK() || r.ObjectOf(class) != nil || slices.Contains(outer, class) {
		return
	}
	for _, field := range schemaFields(r, class) {
		given := field.Kid(fact.Value)
		if isComputed(r, class, field.Name()) {
			continue
		}
		name := cmp.Or(given.Entry("validation_alias"), given.Entry("alias"), field)
		start := len(r.Found.Sites)
		r.ReadName(model.Statement{Scope: record}, name.Name(), name.At(), catalog.Attribute)
		r.Weigh(record.KnownBy(model.Passed), start)
		// Schemas of related records refer to each other in all directions, so only those next to the first count.
		if related := model.Agreed(model.Related(record, name.Name())); related != nil && outer == nil {
			fillSchema(r, schemaOf(r, field.Kid(fact.Declared)), related, []fact.Node{class})
		}
	}
}

// isComputed tells whether a schema has a method that gives a field's value, as Django Ninja's resolvers do.
func isComputed(r *model.Reader, class fact.Node, field string) bool {
	ancestors, _ := r.Ancestors(class)
	return code.Inherited(ancestors, "resolve_"+field).OK()
}

// marshmallowFields reads the fields of a schema whose Meta names its model.
func marshmallowFields(r *model.Reader, class fact.Node) {
	if !meta(class, "model").OK() || !strings.Contains(class.Kid(fact.Base).Name(), "Schema") {
		return
	}
	record := r.Infer(meta(class, "model")).As(model.Record)
	if record == nil {
		return
	}
	for _, list := range []string{"fields", "dump_only", "load_only", "exclude"} {
		for _, name := range r.Elements(r.Eval(meta(class, list))) {
			if !code.Own(class, name.Text).OK() {
				r.ReadAttributes(record, name)
			}
		}
	}
	for field := range class.Kids(fact.Body) {
		call := field.Kid(fact.Value)
		kind := call.CallName()
		if kind == "" || lex.Among(kind, "Method Function Constant field_for") || code.IsTrue(call.Entry("load_only")) {
			continue
		}
		name := cmp.Or(call.Entry("attribute"), call.Entry("column_name"), field)
		if kind == "auto_field" {
			name = cmp.Or(call.Arg(0), name)
		}
		r.ReadName(model.Statement{Scope: record}, name.Name(), name.At(), catalog.Attribute)
	}
}
