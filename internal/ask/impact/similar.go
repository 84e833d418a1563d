package impact

import (
	"github.com/shadowscan/shadowscan/internal/ask/similar"
	"github.com/shadowscan/shadowscan/internal/ask/snapshot"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

const (
	// similarShown is how many pieces of similar code an answer has, and similarAsked from how many places it looks.
	similarShown = 10
	similarAsked = 10
)

// similarTo returns the code that reads like the target's definitions and binding symbols, else like its uses, else
// like its name. It leaves out what holds a site, which the answer lists anyway, and migrations, which nobody edits.
func similarTo(
	scan *snapshot.Scan, index *similar.Index, target string, code []fact.Node, sites []resource.Site,
) ([]report.Place, error) {
	migrations := map[string]bool{}
	for _, site := range scan.Sites {
		if site.Migration {
			migrations[site.At.File.Path] = true
		}
	}
	isPresent := func(file string) bool { return !migrations[file] }
	var from, uses, known []fact.Place
	for _, n := range code {
		from = append(from, n.At())
	}
	for _, site := range sites {
		switch known = append(known, site.At); {
		case !site.IsLive():
		case site.Access == report.Bind:
			from = append(from, site.At)
		case site.Access.IsUse():
			uses = append(uses, site.At)
		}
	}
	if len(from) == 0 {
		from = uses
	}
	if len(from) == 0 {
		return index.Ask(target, "", isPresent, similarShown)
	}
	return index.Like(from[:min(len(from), similarAsked)], known, isPresent, similarShown)
}
