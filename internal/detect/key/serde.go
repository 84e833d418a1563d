package key

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
	"github.com/shadowscan/shadowscan/internal/text/casing"
)

// serdeSpelling reads #[serde(rename_all = "...")] and #[derive(Serialize)].
func serdeSpelling(_ *resolve.Evaluator, class fact.Node) (spell spelling) {
	for annotation := range class.Kids(fact.Annotation) {
		if style := annotation.Entry("rename_all"); annotation.CallName() == "serde" && style.Kind() == fact.Literal {
			return func(field string) string { return casing.Like(style.Name(), field) }
		}
		if annotation.CallName() == "derive" && annotation.MentionsPart("serialize") {
			spell = unchanged
		}
	}
	return spell
}

func hasSerdeFlag(field fact.Node, flags ...string) bool {
	for annotation := range field.Kids(fact.Annotation) {
		for flag := range annotation.Args() {
			if annotation.CallName() == "serde" && slices.Contains(flags, flag.Name()) {
				return true
			}
		}
	}
	return false
}

// serdeName returns the key that an attribute gives a field. To serde itself, an alias is only a second spelling.
func serdeName(e *resolve.Evaluator, field fact.Node) string {
	for annotation := range field.Kids(fact.Annotation) {
		key := firstText(e, annotation.Entry("rename"))
		if key == "" && annotation.CallName() != "serde" {
			key = firstText(e, annotation.Entry("alias"))
		}
		if key != "" {
			return key
		}
	}
	return ""
}

// serdeLayout follows serde's attributes. An enum's keys depend on its variant and its tagging.
func serdeLayout(e *resolve.Evaluator, class fact.Node, side keys.Side) (layout Layout, applies bool) {
	if class.File().Language != fact.Rust {
		return layout, false
	}
	spell := serdeSpelling(e, class)
	if spell == nil || class.Has(fact.Enum) {
		return Layout{Inlined: slices.Collect(class.Kids(fact.Base)), Partial: true}, true
	}
	skip := "skip_serializing"
	if side == keys.Request {
		skip = "skip_deserializing"
	}
	for field := range class.Kids(fact.Body) {
		switch {
		case field.Kind() != fact.Var || field.Has(fact.Static) || hasSerdeFlag(field, skip):
		case hasSerdeFlag(field, "flatten"):
			layout.Inlined = append(layout.Inlined, field.Kid(fact.Declared))
		default:
			layout.add(field, keyOf(e, field, spell), false)
			for annotation := range field.Kids(fact.Annotation) {
				if side == keys.Request {
					layout.add(field, firstText(e, annotation.Entry("alias")), false)
				}
			}
		}
	}
	return layout, true
}
