package rule

import (
	"fmt"

	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
)

// KeyNamespace answers for the keys of routes. A key that carries a column goes with that column.
type KeyNamespace struct {
	*keys.Clients
	in *Input
}

func newKeyNamespace(in *Input) KeyNamespace {
	return KeyNamespace{keys.NewClients(keys.NewTable(in.Sites), in.Sites), in}
}

// Lookup says what became of the key at a site.
func (n KeyNamespace) Lookup(site resource.Site) resource.Verdict {
	verdict := n.Clients.Lookup(site)
	if verdict.State == resource.Live && site.Refers() {
		if gone, ok := n.WithColumn(site, n.in.Namespaces); ok {
			return gone
		}
	}
	return verdict
}

// WithColumn returns the verdict on a use whose key is the very value of a column that some namespaces say is gone.
func (n KeyNamespace) WithColumn(
	use resource.Site,
	schema resource.Namespaces,
) (verdict resource.Verdict, isGone bool) {
	for _, answer := range n.Ask(use) {
		for _, declaration := range answer.Declarations {
			column, carries := n.in.Shapes.Column(*declaration)
			if !carries {
				continue
			}
			if verdict = schema.Lookup(column); verdict.State != resource.Gone {
				continue
			}
			what := "dropped"
			if verdict.Removal.RenamedTo != "" {
				what = "renamed to " + verdict.Removal.RenamedTo
			}
			verdict.Resources = []string{use.Resource(), column.Resource()}
			verdict.Problem = fmt.Sprintf("key %s of %s carries column %s, which was %s by %s",
				use.Name, answer.Scope.Route(), column.Name, what, verdict.Removal.By)
			verdict.Fix = "Stop using the key here, or have the handler fill it from elsewhere."
			return verdict, true
		}
	}
	return resource.Verdict{}, false
}
