package link

import (
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/resource/contract"
	"github.com/shadowscan/shadowscan/internal/text/common"
	"github.com/shadowscan/shadowscan/report"
)

// role is what one repository does with one resource.
type role struct{ declares, uses, reads, offers bool }

// isLive tells whether a site is part of the running system, as what a migration declares is.
func isLive(site report.Site) bool {
	return !site.Test && site.Access != report.Drop && (!site.Migration || site.Access == report.Declare)
}

// contracts returns the resources that tie one repository to another.
func contracts(sites []report.Site) []report.Contract {
	roles, ownTables := map[string]map[string]role{}, map[owned]bool{}
	for _, site := range sites {
		if !isLive(site) {
			continue
		}
		if roles[site.Resource] == nil {
			roles[site.Resource] = map[string]role{}
		}
		r := roles[site.Resource][site.Repo]
		r.declares = r.declares || site.Access == report.Declare
		r.uses = r.uses || site.Access != report.Declare
		r.reads = r.reads || site.Access == report.Read || site.Access == report.Bind
		r.offers = r.offers || site.Access == report.Write || site.Access == report.Bind
		roles[site.Resource][site.Repo] = r
		if site.Access == report.Declare {
			ownTables[owned{site.Repo, resource.TableOf(site.Resource)}] = true
		}
	}
	shared := map[string]bool{}
	for id, byRepo := range roles {
		shared[id] = !common.IsName(id) && isShared(id, byRepo, ownTables)
	}
	var between []report.Site
	for _, site := range sites {
		if isLive(site) && shared[site.Resource] {
			// No code graph leads from one repository into another, so here every use is a ghost.
			site.Ghost, site.Migration = site.Access != report.Declare, false
			between = append(between, site)
		}
	}
	return contract.Among(between)
}

// isShared tells whether one repository needs another for a resource, rather than each having its own of that name.
func isShared(id string, roles map[string]role, declared map[owned]bool) bool {
	kind, _ := resource.Split(id)
	for repo, mine := range roles {
		for other, theirs := range roles {
			if repo != other && mine.uses && needs(kind, mine, theirs, declared[owned{repo, resource.TableOf(id)}]) {
				return true
			}
		}
	}
	return false
}

func needs(kind resource.Kind, mine, theirs role, isOwn bool) bool {
	switch kind {
	case resource.Table, resource.Column:
		return !isOwn
	case resource.Route, resource.Service:
		return !isOwn && theirs.declares
	case resource.Env, resource.Config:
		// A repository that reads the setting too declares it for itself; one that deploys others only declares.
		return !isOwn && theirs.declares && !theirs.uses
	case resource.Key:
		return mine.reads && theirs.offers || theirs.declares
	case resource.File:
		return theirs.offers
	}
	return true
}
