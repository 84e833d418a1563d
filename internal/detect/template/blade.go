package template

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/lookup"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/casing"
)

func isBlade(file string) bool { return strings.HasSuffix(file, ".blade.php") }

func dotted(name string) string { return strings.ReplaceAll(name, "/", ".") }

// bladeComponents reads <x-forms.input>, which is a class if there is one, and else a view under components.
func (r *reader) bladeComponents() {
	if !isBlade(r.file.Path) {
		return
	}
	app, _, _ := strings.Cut(r.file.Path, "resources/views/")
	for element := range r.file.Root().Below(fact.Call) {
		name, isComponent := strings.CutPrefix(element.Kid(fact.Callee).Name(), "x-")
		if !isComponent || !element.Has(fact.Markup) || name == "slot" || strings.HasPrefix(name, "slot:") {
			continue
		}
		if name == "dynamic-component" {
			name = resource.Hole
		}
		var class []string
		for part := range strings.SplitSeq(name, ".") {
			class = append(class, casing.Like("PascalCase", part))
		}
		if r.FileAt(app+"app/View/Components/"+path.Join(class...)+".php") != nil {
			continue
		}
		view := "components." + name
		if namespace, rest, found := strings.Cut(name, "::"); found {
			view = namespace + "::components." + rest
		}
		// Packages register components under any name, and an application may add a folder of them.
		r.add(lookup.At(element.At(), lookup.Assumed, view, view+".index", view+path.Ext(view), name, name+".index"))
	}
}
