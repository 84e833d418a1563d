package key

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
	"github.com/shadowscan/shadowscan/internal/text/casing"
)

var pythonModels = []string{
	"pydantic.*.BaseModel", "msgspec.Struct", "marshmallow.Schema", "rest_framework.*.Serializer", "ninja.Schema",
}

// pythonSpelling recognises a library's model, and the alias_generator that it sets or inherits.
func pythonSpelling(e *resolve.Evaluator, class fact.Node) spelling {
	if class.File().Language != fact.Python || !class.Kid(fact.Base).OK() || !e.Extends(class, pythonModels...) {
		return nil
	}
	ancestors, _ := e.Ancestors(class)
	for _, ancestor := range ancestors {
		switch generator := aliasGenerator(ancestor); {
		case generator.MentionsPart("camel"):
			return func(field string) string { return casing.Like("camelCase", field) }
		case generator.MentionsPart("pascal"):
			return func(field string) string { return casing.Like("PascalCase", field) }
		}
	}
	return unchanged
}

// aliasGenerator returns the value of the option: a keyword, an entry of model_config, or a field of class Config.
func aliasGenerator(class fact.Node) fact.Node {
	const option = "alias_generator"
	for n := range class.All() {
		if n.Kind() == fact.Var && n.Name() == option || n.Kind() == fact.Pair && n.Kid(fact.Key).Name() == option {
			return n.Kid(fact.Value)
		}
	}
	return fact.Node{}
}

// pythonAlias returns the key that a field's definition names, as in Field(alias="id").
func pythonAlias(e *resolve.Evaluator, field fact.Node) string {
	value := field.Kid(fact.Value)
	if value.Kind() != fact.Call {
		return ""
	}
	return firstText(e, value.Entry("alias"), value.Entry("validation_alias"), value.Entry("serialization_alias"),
		value.Entry("data_key"))
}

// pythonLayout follows Pydantic, marshmallow, Django's forms and its REST framework. Any other class, such as a
// dataclass, has a key for each annotated field.
func pythonLayout(e *resolve.Evaluator, class fact.Node, side keys.Side) (layout Layout, applies bool) {
	if class.File().Language != fact.Python {
		return layout, false
	}
	spell := pythonSpelling(e, class)
	if spell == nil {
		spell = unchanged
	}
	ancestors, _ := e.Ancestors(class)
	hidden := map[string]bool{}
	for _, member := range code.MembersOf(ancestors) {
		switch {
		case member.Annotated("computed_field").OK() && side == keys.Response:
			layout.add(member, spell(member.Name()), false)
		case member.Kind() == fact.Func:
			isHook := member.Annotated("model_serializer", "post_dump", "pre_load").OK()
			layout.Partial = layout.Partial || isHook || slices.Contains(pythonHooks, member.Name())
		case isPythonField(member) && isHiddenOn(member, side):
			hidden[member.Name()] = true
		case isPythonField(member):
			layout.Fields = append(layout.Fields, pythonField(e, member, side, spell))
		}
	}
	layout.applyMeta(e, code.Inherited(ancestors, "Meta"))
	layout.Fields = slices.DeleteFunc(layout.Fields, func(f Field) bool { return hidden[f.Key] })
	layout.Partial = layout.Partial || class.Mentions("extra") && class.Mentions("allow")
	return layout, true
}

// pythonHooks holds the methods by which a serializer changes its keys.
var pythonHooks = []string{"to_representation", "to_internal_value", "get_fields", "__init__"}

func isPythonField(member fact.Node) bool {
	name, declared := member.Name(), member.Kid(fact.Declared)
	isData := declared.OK() && declared.Name() != "ClassVar" || member.Kid(fact.Value).Kind() == fact.Call
	return isData && name != "model_config" && !strings.HasPrefix(name, "_")
}

// fieldOption returns an argument of the call that defines a field, which may also stand inside Annotated.
func fieldOption(field fact.Node, name string) fact.Node {
	return cmp.Or(field.Kid(fact.Value).Entry(name), field.Annotated("Field").Entry(name))
}

func isHiddenOn(field fact.Node, side keys.Side) bool {
	options := []string{"write_only", "load_only", "exclude"}
	if side == keys.Request {
		options = []string{"read_only", "dump_only"}
	}
	return slices.ContainsFunc(options, func(option string) bool { return code.IsTrue(fieldOption(field, option)) })
}

func pythonField(e *resolve.Evaluator, member fact.Node, side keys.Side, spell spelling) Field {
	own := "serialization_alias"
	if side == keys.Request {
		own = "validation_alias"
	}
	alias := firstText(e, fieldOption(member, own), fieldOption(member, "alias"), fieldOption(member, "data_key"))
	// fields.List(fields.Nested(Part)) and ListField(child=Part()) hold what their innermost call names.
	holds := member.Kid(fact.Value)
	for slices.Contains([]string{"Nested", "List", "ListField", "ListSerializer"}, holds.CallName()) {
		holds = cmp.Or(holds.Arg(0), holds.Entry("child"))
	}
	return Field{
		Key:   cmp.Or(alias, spell(member.Name())),
		Node:  member,
		Holds: cmp.Or(member.Kid(fact.Declared), holds),
	}
}

// applyMeta narrows the fields to those that class Meta lists, and adds those that it takes from a model.
func (l *Layout) applyMeta(e *resolve.Evaluator, meta fact.Node) {
	ancestors, _ := e.Ancestors(meta)
	listed := e.Eval(code.Inherited(ancestors, "fields"))
	if listed.Kind != resolve.List {
		l.Model = code.Inherited(ancestors, "model").Kid(fact.Value)
		l.Except = e.Strings(e.Eval(code.Inherited(ancestors, "exclude")))
		l.Partial = l.Partial || listed.Node.OK() && !listed.IsText()
		return
	}
	declared := l.Fields
	l.Fields = nil
	for _, item := range e.Elements(listed) {
		name, isConstant := item.Constant()
		switch i := slices.IndexFunc(declared, func(f Field) bool { return f.Node.Name() == name }); {
		case !isConstant:
			l.Partial = true
		case i >= 0:
			l.Fields = append(l.Fields, declared[i])
		default:
			l.Fields = append(l.Fields, Field{Key: name, Node: item.Node})
		}
	}
}
