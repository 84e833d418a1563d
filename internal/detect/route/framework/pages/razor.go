package pages

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// razor adds the routes of each @page line of a Razor page or a Blazor component.
func (f *fileReader) razor() {
	for directive := range f.file.Root().All() {
		// The directive is a call if it has a template, and else a bare name.
		isBare := directive.Kind() == fact.Name && directive.Name() == "page" && directive.Parent().Kind() == fact.Root
		if !isBare && (directive.CallName() != "page" || directive.Has(fact.Markup) || directive.Receiver().OK()) {
			continue
		}
		template, _ := directive.Arg(0).Constant()
		template = strings.TrimPrefix(template, "~")
		var place mount.Place
		if !strings.HasPrefix(template, "/") {
			place = place.Under(razorForms(f.file.Path)...)
		}
		route := mount.Route{At: directive.At(), Func: f.file.Root(), Traits: table.AnyCase}
		route.Place = place.Under(pattern.Forms("/"+template, pattern.Braces)...)
		if strings.HasSuffix(f.file.Path, ".razor") {
			route.Methods, route.Traits = []string{"GET"}, table.AnyCase|table.Page
		} else if model := f.FileAt(f.file.Path + ".cs"); model != nil {
			route.Func = model.Root()
		}
		route.Evidence = resource.ConventionIf(!strings.HasPrefix(template, "/"))
		f.addRoute(route)
	}
}

// razorForms returns the paths that a page has by its place below Pages, and in an area.
func razorForms(file string) []string {
	segments := pattern.Segments(stemOf(file))
	pages := slices.Index(segments, "Pages")
	name := "/" + strings.Join(segments[pages+1:], "/")
	if pages >= 2 && segments[pages-2] == "Areas" {
		name = "/" + segments[pages-1] + name
	}
	if folder, isIndex := strings.CutSuffix(name, "/Index"); isIndex {
		return []string{folder, name}
	}
	return []string{name}
}
