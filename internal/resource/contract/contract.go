// Package contract finds the resources that several files depend on, and ranks them.
package contract

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/text/common"
	"github.com/shadowscan/shadowscan/report"
)

type ranked struct {
	report.Contract
	// reach is 2 across languages, 1 across services of one language, and -1 for a common name or one that nothing
	// reads.
	reach int
	// kind is the kind's place in the catalogue, and detail is that too for a kind of many names, else 0.
	kind, detail int
}

// Among returns the contracts among sites: those that span languages or services first, common names last.
func Among(sites []report.Site) []report.Contract {
	parties := map[string][]*report.Site{}
	for i := range sites {
		if site := &sites[i]; !site.Test && !site.Migration && site.Access != report.Drop {
			parties[site.Resource] = append(parties[site.Resource], site)
		}
	}
	var all []ranked
	for resource, sites := range parties {
		if contract, ok := between(resource, sites); ok {
			all = append(all, contract)
		}
	}
	slices.SortFunc(all, func(a, b ranked) int {
		// A column comes with its table, so it waits until the other kinds are shown.
		return cmp.Or(min(b.reach, 1)-min(a.reach, 1), a.detail-b.detail, b.reach-a.reach, a.kind-b.kind,
			len(b.Files)-len(a.Files), strings.Compare(a.Resource, b.Resource))
	})
	contracts := make([]report.Contract, len(all))
	for i, contract := range all {
		contracts[i] = contract.Contract
	}
	return contracts
}

// takesPart tells whether a site is a side of a contract: a use, or the handler or typed field at its other end.
// Across repositories, every site is.
func takesPart(site *report.Site, kind string) bool {
	return site.Repo != "" || site.Access.IsUse() || kind == "route" && site.Access == report.Declare ||
		kind == "key" && site.Access == report.Bind
}

func between(resource string, sites []*report.Site) (ranked, bool) {
	kind, _, _ := strings.Cut(resource, ":")
	if !slices.ContainsFunc(sites, func(site *report.Site) bool { return site.Ghost && takesPart(site, kind) }) {
		return ranked{}, false
	}
	files, languages, services := map[string]bool{}, map[string]bool{}, map[[2]string]bool{}
	for _, site := range sites {
		if takesPart(site, kind) {
			files[fileOf(site)], languages[family(site.Language)] = true, true
			services[[2]string{site.Repo, site.Project}] = true
		}
	}
	if len(files) < 2 || common.IsName(resource) && len(services) > 1 {
		return ranked{}, false
	}
	contract := ranked{kind: slices.Index(catalog.KindNames(), kind), Contract: report.Contract{
		Resource: resource, Files: slices.Sorted(maps.Keys(files)),
		Producers: partiesOf(
			sites,
			report.Declare,
			report.Bind,
			report.Write,
		), Consumers: partiesOf(sites, report.Read, report.Call),
	}}
	if described := catalog.KindNamed(kind); described != nil && described.Detail {
		contract.detail = contract.kind
	}
	switch {
	case common.IsName(resource), len(contract.Consumers) == 0:
		contract.reach = -1
	case len(languages) > 1:
		contract.reach = 2
	case len(services) > 1:
		contract.reach = 1
	}
	return contract, true
}

func fileOf(site *report.Site) string {
	if site.Repo != "" {
		return site.Repo + "/" + site.File
	}
	return site.File
}

func family(language string) string {
	if language == "typescript" {
		return "javascript"
	}
	return language
}

func partiesOf(sites []*report.Site, accesses ...report.Access) []report.Party {
	files := map[report.Party]map[string]bool{}
	for _, site := range sites {
		if !slices.Contains(accesses, site.Access) {
			continue
		}
		party := report.Party{Language: site.Language, Project: site.Project, Repo: site.Repo}
		if files[party] == nil {
			files[party] = map[string]bool{}
		}
		files[party][site.File] = true
	}
	var parties []report.Party
	for party, own := range files {
		party.Files = len(own)
		parties = append(parties, party)
	}
	slices.SortFunc(parties, func(a, b report.Party) int {
		return cmp.Or(
			b.Files-a.Files,
			cmp.Compare(a.Repo, b.Repo),
			cmp.Compare(a.Project, b.Project),
			cmp.Compare(a.Language, b.Language),
		)
	})
	return parties
}
