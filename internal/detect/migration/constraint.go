package migration

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// constrain records whether a column may be null, and whether the database fills it in.
func (r *recorder) constrain(t, column schema.Name, notNull, filled sql.Setting) {
	step := schema.Constrain(t, column, notNull, filled)
	r.record(step, step)
}

// isModified tells whether one of some methods, in lower case, is called on the column that a call adds. A column that
// is kept in a variable may get any of them.
func isModified(c *value, methods string) bool {
	n := c.node
	for n.Role() == fact.Object && n.Parent().Role() == fact.Callee {
		if n = n.Parent().Parent(); lex.Among(strings.ToLower(n.CallName()), methods) {
			return true
		}
	}
	return n.Role() == fact.Arg || n.Role() == fact.Value && n.Parent().Kind() != fact.Return
}
