package detect

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// Mentions is Node.MentionsPart for parts whose case matters.
func Mentions(n fact.Node, parts ...string) bool {
	for name := range n.Names() {
		if lex.ContainsAny(name, parts...) {
			return true
		}
	}
	return false
}
