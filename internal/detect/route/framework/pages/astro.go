package pages

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// astro adds the routes of a page or an endpoint of Astro.
func (f *fileReader) astro() {
	_, rest, ok := f.below(f.isApplication("astro"), "src/pages")
	if !ok || strings.Contains("/"+rest, "/_") {
		return
	}
	if place := placeOf(withoutIndex(stemOf(rest))); strings.HasSuffix(rest, ".astro") {
		f.add(place, fact.Node{}, table.Page, "GET")
	} else {
		f.exportedMethods(place)
	}
}
