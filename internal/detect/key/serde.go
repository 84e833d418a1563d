package key

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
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

func isSkippedBySerde(field fact.Node) bool {
	for annotation := range field.Kids(fact.Annotation) {
		for flag := range annotation.Args() {
			if annotation.CallName() == "serde" && (flag.Name() == "skip" || flag.Name() == "flatten") {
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
