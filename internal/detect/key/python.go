package key

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/casing"
)

var pythonModels = []string{
	"pydantic.*.BaseModel", "msgspec.Struct", "marshmallow.Schema", "rest_framework.*.Serializer", "ninja.Schema",
}

// pythonSpelling recognises a library's model, and the alias_generator that it sets or inherits.
func pythonSpelling(e *resolve.Evaluator, class fact.Node) spelling {
	if !class.Kid(fact.Base).OK() || !e.Extends(class, pythonModels...) {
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
