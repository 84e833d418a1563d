package template

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/lookup"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// goDefinitions reads {{define "row"}} and {{template "row"}} in a page, and the names that Go code defines.
func (r *reader) goDefinitions() {
	if r.file.Language == fact.Go {
		r.definedInGo()
	}
	if !lex.EndsWith(r.file.Path, ".html", ".htm", ".tmpl", ".tpl", ".gohtml", ".gotmpl") || r.isInChart() {
		return
	}
	for call := range r.file.Root().Below(fact.Call) {
		name := call.Arg(0)
		if name.Kind() != fact.Literal || call.Has(fact.Markup) || call.Receiver().OK() {
			continue
		}
		// Twig's block("title") and a script's template("row") end in a bracket.
		if call.Span().End > name.Span().End && !call.Arg(1).OK() {
			continue
		}
		switch call.CallName() {
		case "define", "block":
			r.define(name.Name(), name.At())
		case "template":
			r.uses = append(r.uses, use{lookup.At(name.At(), lookup.Required, name.Name()), true})
		}
	}
}

// isInChart tells whether the file is one of a Helm chart's.
func (r *reader) isInChart() bool {
	chart, _, found := strings.Cut(r.file.Path, "templates/")
	return found && r.FileAt(chart+"Chart.yaml") != nil
}

// definedInGo reads template.New("row"), and the definitions in a template's text.
func (r *reader) definedInGo() {
	for text := range r.file.Root().Below(fact.Literal) {
		call := text.Parent()
		isNew := call.CallName() == "New" && !isPage(text.Name()) && text.Name() != ""
		if isNew && r.Eval(call.Kid(fact.Callee)).Is("*.template.*") {
			r.define(text.Name(), text.At())
		}
		for _, after := range strings.Split(text.Name(), `define "`)[1:] {
			if name, _, closes := strings.Cut(after, `"`); closes && strings.Contains(text.Name(), "{{") {
				r.define(name, text.At())
			}
		}
	}
}

// define declares a name. It is never called unused, since a site generator or a library may execute it.
func (r *reader) define(name string, at fact.Place) {
	r.defined = append(r.defined, resource.Site{
		Kind: Kind, Name: name, Access: report.Declare, At: at, Evidence: resource.Convention,
	})
}
