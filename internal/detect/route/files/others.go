package files

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// svelteKit adds the routes of a +page or +server file.
func (f *fileReader) svelteKit() {
	_, rest, ok := f.below(func(string) bool { return true }, "src/routes", "routes")
	if !ok {
		return
	}
	place := placeOf(path.Dir("/" + rest))
	switch name := path.Base(rest); {
	case strings.HasPrefix(name, "+server."):
		f.exportedMethods(place)
	case !strings.HasPrefix(name, "+page"):
	case strings.HasSuffix(name, ".svelte"):
		at, _ := f.export()
		f.add(place, at, table.Page, "GET")
	default:
		// A page that only redirects has no markup.
		f.add(place, fact.Place{}, table.Page|table.Implied, "GET")
		if at, found := f.export("actions"); found {
			f.add(place, at, 0, "POST")
		}
	}
}

// nuxt adds the route of a page or a server handler of Nuxt or Nitro.
func (f *fileReader) nuxt() {
	isNuxt := f.isApplication("nuxt")
	if _, rest, ok := f.below(isNuxt, "app/pages", "src/pages", "pages"); ok && strings.HasSuffix(rest, ".vue") {
		// Nuxt 2 spells a parameter _id.
		segments := pattern.Segments(withoutIndexes(stemOf(rest)))
		for i, segment := range segments {
			if strings.HasPrefix(segment, "_") {
				segments[i] = "[id]"
			}
		}
		at, _ := f.export()
		f.add(placeOf(strings.Join(segments, "/")), at, table.Page, "GET")
		return
	}
	isHandler := func(root string) bool { return isNuxt(root) || strings.Contains(f.file.Source, "ventHandler(") }
	prefix := "api/"
	_, rest, ok := f.below(isHandler, "server/api")
	if !ok {
		prefix = ""
		_, rest, ok = f.below(isHandler, "server/routes")
	}
	if at, isRoute := f.export("default"); ok && isRoute {
		name := stemOf(rest)
		var methods []string
		if verb := mount.Verb(strings.TrimPrefix(path.Ext(name), ".")); verb != "" {
			name, methods = stemOf(name), []string{verb}
		}
		f.add(placeOf(withoutIndex(prefix+name)), at, 0, methods...)
	}
}

// vuePage adds the route of a page that a plugin of Vue Router finds by its place.
func (f *fileReader) vuePage() {
	if !strings.HasSuffix(f.file.Path, ".vue") {
		return
	}
	hasPlugin := func(root string) bool {
		config := f.configs[path.Join(root, "vite.config")]
		return config != nil && slices.ContainsFunc([]string{"vue-router/vite", "vite-plugin-pages"}, func(plugin string) bool {
			return strings.Contains(config.Source, plugin)
		})
	}
	if _, rest, ok := f.below(hasPlugin, "src/pages"); ok {
		at, _ := f.export()
		name := strings.ReplaceAll(strings.ReplaceAll(stemOf(rest), ".", "/"), "[///", "[...")
		f.add(placeOf(withoutIndexes(name)), at, table.Page, "GET")
	}
}

// withoutIndexes also drops a folder named index, which holds the children of the page index.vue.
func withoutIndexes(name string) string {
	return "/" + strings.Join(slices.DeleteFunc(pattern.Segments(name), func(segment string) bool { return segment == "index" }), "/")
}

// astro adds the routes of a page or an endpoint of Astro.
func (f *fileReader) astro() {
	_, rest, ok := f.below(f.isApplication("astro"), "src/pages")
	if !ok || strings.Contains("/"+rest, "/_") {
		return
	}
	if place := placeOf(withoutIndex(stemOf(rest))); strings.HasSuffix(rest, ".astro") {
		at, _ := f.export()
		f.add(place, at, table.Page, "GET")
	} else {
		f.exportedMethods(place)
	}
}

// razor adds the routes of each @page line of a Razor page or a Blazor component.
func (f *fileReader) razor() {
	offset := 0
	for line := range strings.Lines(f.file.Source) {
		at := fact.Place{File: f.file, Offset: offset}
		offset += len(line)
		rest, ok := strings.CutPrefix(strings.TrimSpace(line), "@page")
		if rest = strings.TrimSpace(rest); !ok || rest != "" && rest[0] != '"' {
			continue
		}
		template := strings.TrimPrefix(strings.Trim(rest, `"`), "~")
		var place mount.Place
		if !strings.HasPrefix(template, "/") {
			place = place.Under(razorForms(f.file.Path)...)
		}
		place = place.Under(pattern.Forms("/"+template, pattern.Braces)...)
		if strings.HasSuffix(f.file.Path, ".razor") {
			f.add(place, at, table.AnyCase|table.Page, "GET")
		} else {
			f.add(place, at, table.AnyCase)
		}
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
