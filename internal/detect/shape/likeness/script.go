package likeness

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// UsedInScripts returns the keys that the scripts of a server's template use. A variable that shares a line with a tag
// may be the server's own, or be written out by it, and is left out.
func UsedInScripts(e *resolve.Evaluator, file *fact.File) []Use {
	p := page{Evaluator: e, accesses: map[value][]Use{}}
	tagged, isServers := taggedLines(file), map[string]bool{}
	for n := range file.Root().All() {
		if n.Has(fact.Markup) && strings.EqualFold(n.CallName(), "script") {
			p.read(n)
		}
		// A script's assignment reads as a pair.
		if (n.Kind() == fact.Name || n.Role() == fact.Key) && tagged[n.At().Line()] {
			isServers[n.Name()] = true
		}
	}
	for _, v := range p.values {
		if variable, _, _ := strings.Cut(v.path, "."); !isServers[variable] {
			p.addAccesses(v)
		}
	}
	return slices.DeleteFunc(p.uses, func(use Use) bool { return tagged[use.At.Line()] })
}

// taggedLines tells, by number, the lines of a template on which a tag of the server may open.
func taggedLines(file *fact.File) map[int]bool {
	openers := []string{"{{", "{%", "<%", "<?", "{!!", "[[", "[(", "#{", "{$", "@"}
	// Elsewhere this is a hole in a script's own string.
	if lex.EndsWith(file.Path, ".jsp", ".jspx", ".gsp", ".ftl", ".ftlh", ".vm", ".mako") {
		openers = append(openers, "$")
	}
	tagged := map[int]bool{}
	for i, line := range strings.Split(file.Source, "\n") {
		tagged[i+1] = lex.ContainsAny(line, openers...)
	}
	return tagged
}
