package link

import (
	"fmt"
	"slices"

	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
	"github.com/shadowscan/shadowscan/report"
)

// routeKeys holds each repository's clients against the handlers of the others.
type routeKeys map[string]*keys.Clients

func newRouteKeys(all []report.Site) routeKeys {
	declarations, uses := map[string][]resource.Site{}, map[string][]resource.Site{}
	for _, stored := range all {
		switch kind, _ := resource.Split(stored.Resource); {
		case kind != resource.Key || stored.Scope == "":
		case stored.Access == report.Declare:
			declarations[stored.Repo] = append(declarations[stored.Repo], siteOf(stored))
		default:
			uses[stored.Repo] = append(uses[stored.Repo], siteOf(stored))
		}
	}
	k := routeKeys{}
	for repo, own := range uses {
		var others []resource.Site
		for other, declared := range declarations {
			if other != repo {
				others = append(others, declared...)
			}
		}
		// What a repository's own handlers answer, its own scan has judged.
		ownTable := keys.NewTable(declarations[repo])
		isOwn := func(use resource.Site) bool {
			return slices.ContainsFunc(ownTable.Ask(use), func(a keys.Answer) bool { return a.Fit != keys.NoObject })
		}
		if own = slices.DeleteFunc(own, isOwn); len(own) > 0 {
			k[repo] = keys.NewClients(keys.NewTable(others), own)
		}
	}
	return k
}

// lookup says whether another repository's route lacks a key. A report has no history, so a use that is doubtful by
// itself, such as the field of a hand-written type, counts only where the route has a key that looks like its new name.
func (k routeKeys) lookup(repo string, site resource.Site) resource.Verdict {
	clients := k[repo]
	if clients == nil || !site.IsLive() {
		return resource.Verdict{}
	}
	verdict := clients.Lookup(site)
	if verdict.State != resource.Unknown {
		return verdict
	}
	if successor := clients.Successor(site); successor != "" {
		verdict.Doubtful, verdict.Nearest = false, func() string { return successor }
	} else if site.Evidence.IsAssumed() {
		verdict.Doubtful = true
	}
	verdict.Problem = fmt.Sprintf("in the linked repositories, %s", verdict.Problem)
	return verdict
}
