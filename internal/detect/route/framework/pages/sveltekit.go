package pages

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// svelteKit adds the routes of a +page or +server file.
func (f *fileReader) svelteKit() {
	_, rest, ok := f.below(anyFolder, "src/routes", "routes")
	if !ok {
		return
	}
	place := placeOf(path.Dir("/" + rest))
	switch name := path.Base(rest); {
	case strings.HasPrefix(name, "+server."):
		f.exportedMethods(place)
	case !strings.HasPrefix(name, "+page"):
	case strings.HasSuffix(name, ".svelte"):
		f.add(place, fact.Node{}, table.Page, "GET")
	default:
		// A page that only redirects has no markup.
		f.addRoute(mount.Route{Place: place, Methods: []string{"GET"}, Traits: table.Page | table.Implied})
		if actions := f.export("actions"); actions.OK() {
			f.add(place, actions, 0, "POST")
		}
	}
}
