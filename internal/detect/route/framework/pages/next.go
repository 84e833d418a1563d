package pages

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// next adds the routes of a file under either router of Next.js.
func (f *fileReader) next() {
	isNext, name := f.isApplication("next"), stemOf(path.Base(f.file.Path))
	if name == "route" || name == "page" {
		root, rest, ok := f.below(isNext, "src/app", "app")
		if !ok && name == "route" {
			// Handlers named for HTTP methods in app/**/route.ts are proof enough.
			root, rest, ok = f.below(anyFolder, "src/app", "app")
		}
		if ok {
			f.context = f.basePath(root)
			f.appRoute(name, path.Dir("/"+rest))
			return
		}
	}
	root, rest, ok := f.below(isNext, "src/pages", "pages")
	if !ok && strings.Contains(f.file.Path, "pages/") && f.file.Root().MentionsPart("NextApi") {
		root, rest, ok = f.below(anyFolder, "src/pages", "pages")
	}
	handler := f.export("default", "module.exports")
	if !ok || !handler.OK() || strings.HasPrefix(rest, "_") {
		return
	}
	f.context = f.basePath(root)
	if place := placeOf(withoutIndex(strings.TrimSuffix(stemOf(rest), ".page"))); strings.HasPrefix(rest, "api/") {
		f.add(place, handler, 0)
	} else {
		f.add(place, handler, table.Page, "GET")
	}
}

func (f *fileReader) appRoute(name, folder string) {
	// A folder named _lib is private, and one named (.)photo shows another route's page.
	isHidden := func(segment string) bool { return strings.HasPrefix(segment, "_") || strings.HasPrefix(segment, "(.") }
	switch {
	case slices.ContainsFunc(pattern.Segments(folder), isHidden):
	case name == "route":
		f.exportedMethods(placeOf(folder))
	default:
		f.add(placeOf(folder), f.export("default"), table.Page, "GET")
	}
}

// basePath returns the constant base path that the settings of an application give it.
func (f *fileReader) basePath(root string) string {
	for settings := range f.config(root, "next").Below(fact.Map) {
		if text, ok := f.Eval(settings.Entry("basePath")).WithDefaults().Constant(); ok {
			return text
		}
	}
	return ""
}

// rewrites adds both ends of the rewrites and redirects in the settings of Next.js or Vercel.
func (f *fileReader) rewrites() {
	for rule := range f.file.Root().Below(fact.Map) {
		if !rule.Entry("source").OK() || !rule.Entry("destination").OK() {
			continue
		}
		for _, target := range mount.Paths(f.Evaluator, f.Eval(rule.Entry("destination"))) {
			if target.Text, _, _ = strings.Cut(target.Text, "?"); strings.HasPrefix(target.Text, "/") {
				link := target.Route(rule, nil)
				link.Path = target.Forms(pattern.Colons)
				f.found.Links = append(f.found.Links, link)
			}
		}
		for _, source := range mount.Paths(f.Evaluator, f.Eval(rule.Entry("source"))) {
			for _, form := range source.Forms(pattern.Colons) {
				route := mount.Route{Place: mount.Place{}.Under(form), At: source.At(rule, nil), Traits: table.Page}
				if stem, _, isOpen := strings.Cut(form, pattern.Rest); isOpen {
					// What a proxy passes on keeps its own name.
					f.found.Open(mount.Place{}.Under(stem), route.At)
					f.forward(form, rule)
				} else if !source.IsUnknown() {
					f.found.Add(route)
				}
			}
		}
	}
}

// forward records where a rewrite with a catch-all leads, if that is a server of the repository's own.
func (f *fileReader) forward(source string, rule fact.Node) {
	for _, target := range mount.Paths(f.Evaluator, f.Eval(rule.Entry("destination"))) {
		if scheme, rest, isWhole := strings.Cut(target.Text, "://"); isWhole && !strings.Contains(scheme, "/") {
			host, below, _ := strings.Cut(rest, "/")
			if strings.Contains(host, ".") && !strings.HasPrefix(host, "127.") {
				continue
			}
			target.Text = "/" + below
		}
		for _, form := range pattern.Forms(strings.TrimPrefix(target.Text, pattern.Parameter), pattern.Colons) {
			if strings.HasSuffix(form, pattern.Rest) && !rule.Entry("permanent").OK() {
				f.found.Forward(source, form, rule.At())
			}
		}
	}
}
