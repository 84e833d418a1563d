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
		f.add(placeOf(strings.Join(segments, "/")), fact.Node{}, table.Page, "GET")
		return
	}
	isHandler := func(root string) bool { return isNuxt(root) || f.file.Root().MentionsPart("eventHandler") }
	prefix := "api/"
	_, rest, ok := f.below(isHandler, "server/api")
	if !ok {
		prefix = ""
		_, rest, ok = f.below(isHandler, "server/routes")
	}
	if handler := f.export("default"); ok && handler.OK() {
		name := stemOf(rest)
		var methods []string
		if verb := mount.Verb(strings.TrimPrefix(path.Ext(name), ".")); verb != "" {
			name, methods = stemOf(name), []string{verb}
		}
		f.add(placeOf(withoutIndex(prefix+name)), handler, 0, methods...)
	}
}

// vuePage adds the route of a page that a plugin of Vue Router finds by its place.
func (f *fileReader) vuePage() {
	if !strings.HasSuffix(f.file.Path, ".vue") {
		return
	}
	hasPlugin := func(root string) bool {
		return f.config(root, "vite").MentionsPart("vue-router/vite", "vite-plugin-pages")
	}
	if _, rest, ok := f.below(hasPlugin, "src/pages"); ok {
		name := strings.ReplaceAll(strings.ReplaceAll(stemOf(rest), ".", "/"), "[///", "[...")
		f.add(placeOf(withoutIndexes(name)), fact.Node{}, table.Page, "GET")
	}
}

// withoutIndexes also drops a folder named index, which holds the children of the page index.vue.
func withoutIndexes(name string) string {
	isIndex := func(segment string) bool { return segment == "index" }
	return "/" + strings.Join(slices.DeleteFunc(pattern.Segments(name), isIndex), "/")
}
