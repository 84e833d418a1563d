package pages

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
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
		f.addVuePage(placeOf(strings.Join(segments, "/")), dashedName(stemOf(rest)))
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
	if root, rest, ok := f.below(hasPlugin, "src/pages"); ok {
		name := strings.ReplaceAll(strings.ReplaceAll(stemOf(rest), ".", "/"), "[///", "[...")
		routeName := dashedName(stemOf(rest))
		if !f.config(root, "vite").MentionsPart("vite-plugin-pages") {
			routeName = pathName(stemOf(rest))
		}
		f.addVuePage(placeOf(withoutIndexes(name)), routeName)
	}
}

// addVuePage adds the route of a page, under the name that the page gives itself, or else the one for its file.
func (f *fileReader) addVuePage(place mount.Place, name string) {
	at := fact.Place{File: f.file}
	route := mount.Route{Place: place, At: at, Evidence: resource.Convention, Func: f.file.Root()}
	route.Traits, route.Methods, route.Names = table.Page, []string{"GET"}, []mount.Name{mount.ImpliedName(name, at)}
	for call := range f.file.Root().Below(fact.Call) {
		if own := call.Arg(0).Entry("name"); own.OK() && lex.Among(call.CallName(), "definePageMeta definePage") {
			route.Names = mount.NamesIn(f.Eval(own))
		}
	}
	f.addRoute(route)
}

// dashedName returns the name that Nuxt and vite-plugin-pages give a page: boats-id for boats/[id].
func dashedName(stem string) string {
	var words []string
	for _, segment := range pattern.Segments(strings.TrimSuffix("/"+stem, "/index")) {
		word := strings.NewReplacer("[", "", "]", "", "...", "").Replace(strings.TrimPrefix(segment, "_"))
		if !strings.HasPrefix(segment, "(") {
			words = append(words, cmp.Or(word, "all"))
		}
	}
	return cmp.Or(strings.Join(words, "-"), "index")
}

// pathName returns the name that Vue Router's own plugin gives a page: /boats/[id], and /boats/ for boats/index.
func pathName(stem string) string {
	if folder, isIndex := strings.CutSuffix("/"+stem, "/index"); isIndex {
		return folder + "/"
	}
	return "/" + stem
}

// withoutIndexes also drops a folder named index, which holds the children of the page index.vue.
func withoutIndexes(name string) string {
	isIndex := func(segment string) bool { return segment == "index" }
	return "/" + strings.Join(slices.DeleteFunc(pattern.Segments(name), isIndex), "/")
}
