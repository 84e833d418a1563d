package render

import (
	"cmp"
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/template"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// findRails reads the views that a controller, mailer or component has by its name, and the calls of render.
func findRails(f *finder) {
	if !template.IsRails(f.file) {
		return
	}
	folder := template.ViewFolder(f.file.Path)
	if folder != "" {
		folder = "views/" + folder + "/"
	}
	for class := range f.file.Root().Below(fact.Class) {
		switch render := (resolve.Render{At: class, Self: class}); {
		case class.Has(fact.Namespace):
		case folder != "":
			f.add(folder, render)
		case strings.HasSuffix(f.file.Path, "component.rb"):
			f.add(withoutExtensions(f.file.Path), render)
		}
	}
	if f.file.Language == fact.Template {
		folder = path.Dir(f.file.Path) + "/"
	}
	for call := range f.file.Root().Below(fact.Call) {
		if name := call.CallName(); name == "render" || name == "render_to_string" {
			f.railsRender(call, folder)
		}
	}
}

func (f *finder) railsRender(call fact.Node, folder string) {
	partial := call.Entry("partial")
	name := f.text(cmp.Or(partial, call.Entry("template"), call.Arg(0)))
	if name == "" {
		return
	}
	given, base := path.Split(withoutExtensions(name))
	if given != "" {
		folder = "views/" + strings.TrimPrefix(given, "/")
	}
	render := resolve.Render{At: call, Self: call.Enclosing(fact.Class)}
	isShort := !partial.OK() && f.file.Language == fact.Template && !call.Entry("template").OK()
	local := cmp.Or(f.text(call.Entry("as")), base)
	for arg := range call.Kids(fact.Arg) {
		switch key := arg.Kid(fact.Key).Name(); {
		case arg.Kind() != fact.Pair:
			render.Contexts = append(render.Contexts, arg)
		case isShort:
			// In render "row", item: x, every named argument is a local.
			render.Bindings = append(render.Bindings, bind(arg))
		case key == "locals":
			render.Contexts = append(render.Contexts, arg.Kid(fact.Value))
		case key == "object" || key == "collection":
			binding := resolve.Binding{Name: local, Value: arg.Kid(fact.Value), Each: key == "collection"}
			render.Bindings = append(render.Bindings, binding)
		}
	}
	if partial.OK() || isShort {
		base = "_" + base
	}
	f.add(folder+base, render)
}
