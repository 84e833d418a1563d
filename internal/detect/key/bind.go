package key

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/report"
)

// Annotations, as written, that give a field its key or keep it out of the data.
var (
	renames = []string{"json", "JsonProperty", "JsonPropertyName", "SerializedName", "SerialName", "Json", "JsonbProperty", "DataMember", "Expose"}
	skips   = []string{"JsonIgnore", "Transient", "IgnoreDataMember", "Exclude"}
)

// bindFields records the fields that a serialiser reads or writes, and the code that uses them.
func bindFields(e *resolve.Evaluator, file *fact.File, found *resource.Found) {
	if !file.Language.IsCode() {
		return
	}
	for class := range file.Root().Below(fact.Class) {
		spell := convention(e, class)
		for field := range class.Kids(fact.Body) {
			if field.Kind() == fact.Func {
				bindAccessor(e, field, found)
			}
			if field.Kind() != fact.Var || field.Has(fact.Static) {
				continue
			}
			key := keyOf(e, field, spell)
			if key == "" {
				continue
			}
			found.Add(resource.Bind(resource.Key, key, field))
			for _, reference := range e.ReferencesTo(field) {
				access := report.Read
				if reference.Role() == fact.Target {
					access = report.Write
				}
				if !reference.Enclosing(fact.Func).Has(fact.Synthetic) {
					found.Add(resource.Site{Kind: resource.Key, Name: key, Access: access, At: reference.At(), Tracked: true, Symbol: field})
				}
			}
		}
	}
}

// bindAccessor records the keys that a getter, a setter or the parameters of a constructor name.
func bindAccessor(e *resolve.Evaluator, method fact.Node, found *resource.Found) {
	for _, holder := range append(slices.Collect(method.Kids(fact.Parameter)), method) {
		annotation := holder.Annotated(renames...)
		if key := firstText(e, annotation.Arg(0), annotation.Entry("value")); key != "" {
			found.Add(resource.Bind(resource.Key, key, holder))
		}
	}
}

// generatedAliases returns the rule by which a pydantic model, or one that it derives from, makes its aliases.
func generatedAliases(e *resolve.Evaluator, class fact.Node) func(string) string {
	ancestors, _ := e.Ancestors(class)
	for _, ancestor := range ancestors {
		_, rest, found := strings.Cut(ancestor.Code(), "alias_generator")
		switch rule, _, _ := strings.Cut(strings.ToLower(rest), "\n"); {
		case !found:
		case strings.Contains(rule, "camel"):
			return func(name string) string { return casing.Like("camelCase", name) }
		case strings.Contains(rule, "pascal"):
			return func(name string) string { return casing.Like("PascalCase", name) }
		}
	}
	return func(name string) string { return name }
}

// convention returns how a class spells the keys of fields that do not name theirs, or nil if only those that do count.
func convention(e *resolve.Evaluator, class fact.Node) func(string) string {
	same := func(name string) string { return name }
	for annotation := range class.Kids(fact.Annotation) {
		if style := annotation.Entry("rename_all"); annotation.CallName() == "serde" && style.Kind() == fact.Literal {
			return func(name string) string { return casing.Like(style.Name(), name) }
		}
		if annotation.CallName() == "JsonNaming" && strings.Contains(annotation.Code(), "SnakeCase") {
			return casing.Snake
		}
	}
	for annotation := range class.Kids(fact.Annotation) {
		switch code := annotation.Code(); annotation.CallName() {
		case "derive":
			if strings.Contains(code, "Serialize") || strings.Contains(code, "Deserialize") {
				return same
			}
		case "Serializable", "JsonClass":
			// In C# the attribute of this name is not about JSON.
			if class.File().Language == fact.Kotlin {
				return same
			}
		}
	}
	if class.Kid(fact.Base).OK() && e.Extends(class, "pydantic.*.BaseModel", "msgspec.Struct", "marshmallow.Schema",
		"rest_framework.*.Serializer", "ninja.Schema") {
		return generatedAliases(e, class)
	}
	return nil
}

// keyOf returns the key that a field binds, or "".
func keyOf(e *resolve.Evaluator, field fact.Node, spell func(string) string) string {
	name := field.Name()
	if field.Annotated(skips...).OK() || name == "model_config" || strings.HasPrefix(name, "_") && spell != nil {
		return ""
	}
	if annotation := field.Annotated(renames...); annotation.OK() {
		key := firstText(e, annotation.Arg(0), annotation.Entry("value"), annotation.Entry("name"), annotation.Entry("Name"),
			annotation.Entry("PropertyName"), annotation.Arg(0).Entry("name"))
		switch key, _, _ = strings.Cut(key, ","); key {
		case "-":
			return ""
		case "":
			return name
		}
		return key
	}
	if spell == nil {
		return ""
	}
	for annotation := range field.Kids(fact.Annotation) {
		for flag := range annotation.Args() {
			if annotation.CallName() == "serde" && (flag.Name() == "skip" || flag.Name() == "flatten") {
				return ""
			}
		}
		if key := firstText(e, annotation.Entry("rename"), annotation.Entry("alias")); key != "" && annotation.CallName() != "serde" {
			return key
		}
		if key := firstText(e, annotation.Entry("rename")); key != "" {
			return key
		}
	}
	if value := field.Kid(fact.Value); value.Kind() == fact.Call {
		if key := firstText(e, value.Entry("alias"), value.Entry("validation_alias"), value.Entry("serialization_alias"), value.Entry("data_key")); key != "" {
			return key
		}
	}
	return spell(strings.TrimPrefix(name, "r#"))
}

func firstText(e *resolve.Evaluator, nodes ...fact.Node) string {
	for _, n := range nodes {
		if text, ok := e.Eval(n).Constant(); ok {
			return text
		}
	}
	return ""
}
