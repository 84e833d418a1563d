package message

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/lookup"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// constraint reads Bean Validation's @Size(message = "{name.short}").
func (r *reader) constraint(annotation fact.Node) {
	text := annotation.Entry("message")
	if r.file.Language.Family() != fact.Java || !text.OK() {
		return
	}
	for _, u := range lookup.ReadNode(r.Evaluator, annotation, text) {
		key, opens := strings.CutPrefix(u.Names[0], "{")
		if key, closes := strings.CutSuffix(key, "}"); opens && closes && key != "" && !strings.Contains(key, "}") {
			u.Names = []string{key}
			r.uses = append(r.uses, u)
		}
	}
}
