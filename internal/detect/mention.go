package detect

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// Mentions is Node.MentionsPart for parts whose case matters.
func Mentions(n fact.Node, parts ...string) bool {
	for name := range n.Names() {
		for _, part := range parts {
			if strings.Contains(name, part) {
				return true
			}
		}
	}
	return false
}
