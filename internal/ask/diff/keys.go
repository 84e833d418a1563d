package diff

import (
	"fmt"
	"slices"

	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
	"github.com/shadowscan/shadowscan/internal/rule"
)

// routeKeys is the namespace of keys across a change: a key is gone for the clients of each route that lost it.
type routeKeys struct {
	*removals
	before, now rule.KeyNamespace
}

func newRouteKeys(plain *removals) routeKeys {
	return routeKeys{plain, plain.before.(rule.KeyNamespace), plain.Namespace.(rule.KeyNamespace)}
}

// Lookup says whether a route of a site has lost the site's key.
func (k routeKeys) Lookup(site resource.Site) resource.Verdict {
	verdict := k.now.Lookup(site)
	if verdict.State == resource.Gone {
		return verdict
	}
	if gone, ok := k.now.WithColumn(site, k.change.names); ok && site.Refers() {
		return gone
	}
	before, now := k.before.Ask(site), k.now.Ask(site)
	for i := range before {
		// A type that several routes share is still right while one of them has the key.
		keeps := func(a keys.Answer) bool { return a.Scope.Side == now[i].Scope.Side && a.Fit >= before[i].Fit }
		if k.isLost(before[i], now[i]) && (!site.Evidence.IsAssumed() || !slices.ContainsFunc(now, keeps)) {
			return k.lost(site, before[i], now[i])
		}
	}
	return verdict
}

// isLost tells whether a route is known to have lost a key, rather than to have become harder to read.
func (k routeKeys) isLost(before, now keys.Answer) bool {
	if before.Fit < keys.Recased || now.Fit >= before.Fit || now.Fit == keys.NoObject {
		return false
	}
	c, declared := k.change, before.Declarations[0].At
	isVaguer := c.head.Found.Shapes.Unread(now.Objects()) > c.base.Found.Shapes.Unread(before.Objects())
	if isVaguer || c.isUnreadable(c.pathNow(declared.File.Path)) {
		return false
	}
	// Where most keys vanish, none is new and the declaration stands, the trail to it is likelier lost than the keys.
	isMostlyGone := 2*len(now.Keys()) < len(before.Keys()) && len(newKeys(before, now)) == 0
	return !isMostlyGone || !c.stands(declared)
}

func newKeys(before, now keys.Answer) []string {
	return without(now.Keys(), before.Keys(), func(name string) string { return name })
}

func (k routeKeys) lost(site resource.Site, before, now keys.Answer) resource.Verdict {
	verdict := k.gone(before.Declarations[0].At)
	if withColumn, ok := k.before.WithColumn(site, k.change.names); ok {
		verdict = withColumn
	}
	added := newKeys(before, now)
	if !slices.Contains(added, verdict.Removal.RenamedTo) {
		verdict.Removal.RenamedTo = ""
	}
	if len(added) == 1 && len(newKeys(now, before)) == 1 {
		verdict.Removal.RenamedTo = added[0]
	}
	what := "removed"
	if to := verdict.Removal.RenamedTo; to != "" {
		what, verdict.Fix = "renamed to "+to, ""
	}
	if verdict.Problem == "" {
		verdict.Problem = fmt.Sprintf("key %s of the %s of %s was %s by %s",
			site.Name, before.Scope.Side, before.Scope.Route(), what, verdict.Removal.By)
	}
	return verdict
}
