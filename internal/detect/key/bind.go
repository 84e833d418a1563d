package key

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// Annotations, as written, that give a field its key or keep it out of the data.
var (
	renames = []string{
		"json", "JsonProperty", "JsonPropertyName", "SerializedName", "SerialName", "Json", "JsonbProperty",
		"DataMember", "Expose",
	}
	skips = []string{"JsonIgnore", "Transient", "IgnoreDataMember", "Exclude"}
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
			bind := resource.Bind(resource.Key, key, field)
			bind.AssumeIf(!field.MentionsPart(key))
			found.Add(bind)
			for _, reference := range e.ReferencesTo(field) {
				access := report.Read
				if reference.Role() == fact.Target {
					access = report.Write
				}
				if !reference.Enclosing(fact.Func).Has(fact.Synthetic) {
					found.Add(resource.Site{
						Kind: resource.Key, Name: key, Access: access, At: reference.At(),
						Evidence: resource.Typed, Tracked: true, Symbol: field,
					})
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

// spelling gives the key of a field that does not name its own.
type spelling func(field string) string

func unchanged(field string) string { return field }

// convention returns how a class spells its keys, or nil if only the fields that name theirs count.
func convention(e *resolve.Evaluator, class fact.Node) spelling {
	for _, library := range []func(*resolve.Evaluator, fact.Node) spelling{serdeSpelling, jvmSpelling, pythonSpelling} {
		if spell := library(e, class); spell != nil {
			return spell
		}
	}
	return nil
}

// keyOf returns the key that a field binds, or "".
func keyOf(e *resolve.Evaluator, field fact.Node, spell spelling) string {
	name := field.Name()
	if field.Annotated(skips...).OK() || name == "model_config" || strings.HasPrefix(name, "_") && spell != nil {
		return ""
	}
	if annotation := field.Annotated(renames...); annotation.OK() {
		key := firstText(e, annotation.Arg(0), annotation.Entry("value"), annotation.Entry("name"),
			annotation.Entry("Name"), annotation.Entry("PropertyName"), annotation.Arg(0).Entry("name"))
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
	if hasSerdeFlag(field, "skip", "flatten") {
		return ""
	}
	return cmp.Or(serdeName(e, field), pythonAlias(e, field), spell(strings.TrimPrefix(name, "r#")))
}

func firstText(e *resolve.Evaluator, nodes ...fact.Node) string {
	for _, n := range nodes {
		if text, ok := e.Eval(n).Constant(); ok {
			return text
		}
	}
	return ""
}
