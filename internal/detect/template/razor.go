package template

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/lookup"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// isImpliedByRazor tells the files that need no use: a page is its own route, and ASP.NET finds the others by name.
func isImpliedByRazor(file string) bool {
	base := path.Base(file)
	isRoute := strings.Contains("/"+file, "/Pages/") && !strings.HasPrefix(base, "_")
	isFound := strings.HasPrefix(base, "_View") || lex.ContainsAny(file, "Templates/", "/Components/", "/Identity/")
	return strings.HasSuffix(file, ".cshtml") && (isRoute || isFound || base == "Error.cshtml")
}

// razor reads the views of ASP.NET's controllers, and the partials and layouts of its pages.
func (r *reader) razor() {
	switch {
	case strings.HasSuffix(r.file.Path, ".cshtml"):
		r.razorPage()
	case r.file.Language == fact.CSharp:
		for call := range r.file.Root().Below(fact.Call) {
			isOwn := !call.Receiver().OK() || call.Receiver().Kind() == fact.Self
			if lex.Among(call.CallName(), "View PartialView") && isOwn && !call.Has(fact.New) {
				r.razorView(call)
			}
		}
	}
}

func (r *reader) razorPage() {
	folder := path.Dir(r.roots.below(r.file.Path))
	for n := range r.file.Root().All() {
		var name fact.Node
		switch {
		case n.Kind() == fact.Pair && n.Kid(fact.Key).Name() == "Layout":
			name = n.Kid(fact.Value)
		case n.Has(fact.Markup) && n.CallName() == "partial":
			name = n.Entry("name")
		case lex.Among(n.CallName(), "Partial PartialAsync RenderPartial RenderPartialAsync"):
			name = n.Arg(0)
		}
		if name.Name() != "null" {
			r.addRazor(lookup.ReadNode(r.Evaluator, n, name), folder)
		}
	}
}

func (r *reader) razorView(call fact.Node) {
	class, method := call.Enclosing(fact.Class), call.Definition()
	folder, isController := strings.CutSuffix(class.Name(), "Controller")
	implied := method.Name()
	if given, ok := method.Annotated("ActionName").Arg(0).Constant(); ok {
		implied = given
	}
	if component, ok := strings.CutSuffix(class.Name(), "ViewComponent"); ok || r.Extends(class, "*.ViewComponent") {
		folder, implied = "Shared/Components/"+component, "Default"
	} else if !isController {
		return
	}
	// A lone argument is the model, unless it is text.
	first := r.Eval(call.Arg(0))
	for option := range first.Options() {
		if option.IsText() || call.Arg(1).OK() && option.Kind != resolve.Null {
			r.addRazor(lookup.ReadNode(r.Evaluator, call, call.Arg(0)), folder)
			return
		}
	}
	u := lookup.At(call.At(), lookup.Required, strings.TrimSuffix(implied, "Async"))
	if first.Kind == resolve.Unknown && call.Arg(0).OK() || !method.Has(fact.Public) {
		u.Certainty = lookup.Assumed
	}
	r.addRazor([]lookup.Use{u}, folder)
}

// addRazor adds uses that are sought in a folder, those above it, and Shared.
func (r *reader) addRazor(uses []lookup.Use, folder string) {
	for _, u := range uses {
		name := strings.TrimSuffix(u.Names[0], ".cshtml")
		if lex.StartsWith(name, "~/", "/", "Views/") {
			u.Names = []string{strings.TrimLeft(name, "~/")}
			r.add(u)
			continue
		}
		u.Names, u.Elsewhere = nil, resource.Hole+"/"+path.Base(name)
		for above := folder; above != "." && above != "/" && above != ""; above = path.Dir(above) {
			u.Names = append(u.Names, path.Join(above, name))
		}
		u.Names = append(u.Names, path.Join("Shared", name), name)
		r.add(u)
	}
}
