package impact

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/ask/snapshot"
	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
)

// listClients lists each line that uses a key which carries one of the columns at some sites. Nothing but a route leads
// there, so every such line is shown, not only the first of its function.
func (s *spread) listClients(sites []resource.Site) {
	carrying := carryingKeys(s.scan, sites)
	if len(carrying.Declarations()) == 0 {
		return
	}
	for _, use := range s.scan.Sites {
		if use.Kind != resource.Key || !use.Refers() {
			continue
		}
		answers := carrying.Ask(use)
		i := slices.IndexFunc(answers, func(a keys.Answer) bool { return a.Fit >= keys.Recased })
		if i < 0 {
			continue
		}
		place := engine.Locate(use.At)
		place.Depth, place.Note = 1, "through "+use.Resource()+" of "+answers[i].Scope.Route()
		if last := len(s.found) - 1; last < 0 || s.found[last].File != place.File || s.found[last].Line != place.Line {
			s.found = append(s.found, place)
		}
	}
}

// carryingKeys returns the table of the keys that carry one of the columns at some sites.
func carryingKeys(scan *snapshot.Scan, sites []resource.Site) *keys.Table {
	columns := map[string]bool{}
	for _, site := range sites {
		if site.Kind == resource.Column {
			columns[site.Resource()] = true
		}
	}
	return keys.NewTable(keep(scan.Sites, func(site resource.Site) bool {
		return slices.ContainsFunc(strings.Split(site.Carries, "\n"), func(id string) bool { return columns[id] })
	}))
}
