package likeness

import (
	"cmp"
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// Component returns the name of the page whose prop a server's key is, or "": Inertia::render("Kilns/Show", [...]),
// inertia("Kilns/Show", [...]), or Rails' render inertia: "Kilns/Show", props: {...}.
func (k Key) Component() string {
	props := k.At.Node().Enclosing(fact.Map)
	call := props.Parent()
	if call.Kid(fact.Key).Name() == "props" {
		call = call.Parent()
	}
	name := call.Entry("inertia")
	if callee := Fold(call.Dotted()); callee == "inertia" || lex.EndsWith(callee, "inertia.render") {
		name = cmp.Or(name, call.Arg(0))
	}
	if name.Kind() != fact.Literal {
		return ""
	}
	return name.Name()
}

// IsComponent tells whether a file is the page of some name.
func IsComponent(file *fact.File, name string) bool {
	stem := strings.ToLower(strings.TrimSuffix("/"+file.Path, path.Ext(file.Path)))
	return strings.HasSuffix(stem, "/pages/"+strings.ToLower(name))
}

// PropUses returns the places where a page declares or reads one of its props.
func PropUses(e *resolve.Evaluator, file *fact.File, name string) (uses []Use) {
	p := page{Evaluator: e}
	for n := range file.Root().All() {
		if n.Name() != name {
			continue
		}
		use := Use{Key: Key{Name: name, At: n.At(), Side: keys.Response}, Access: report.Read}
		isProp := false
		switch holder := n.Parent(); n.Kind() {
		case fact.Member:
			object, _ := p.valueOf(n.Kid(fact.Object))
			isProp = isProps(object)
		case fact.Name:
			// Markup reads a prop by its bare name.
			isProp = n.Role() != fact.Callee && e.Eval(n).Ambient
		case fact.Literal:
			owner := holder.Parent().Parent()
			declaresProps := owner.CallName() == "defineProps" || owner.Kid(fact.Key).Name() == "props"
			isProp = n.Role() == fact.Key && declaresProps
			use.Access = report.Bind
		case fact.Var:
			isProp = holder.Kind() == fact.Class &&
				(lex.EndsWith(holder.Name(), "Props") || holder.Parent().CallName() == "defineProps")
			use.Access = report.Bind
		}
		if isProp {
			uses = append(uses, use)
		}
	}
	return uses
}
