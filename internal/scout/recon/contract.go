package recon

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/setting"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/common"
	"github.com/shadowscan/shadowscan/report"
)

// The most contracts that a report lists, and the most of one kind before the other kinds have had their turn.
const (
	maxContracts = 40
	perKind      = 2
)

// contracts keeps the scan's order, but lets no kind crowd out the others.
func (v surveyor) contracts() []survey.Claim {
	var first, later []report.Contract
	seen := map[resource.Kind]int{}
	for _, c := range survey.Where(v.Report.Contracts, v.isWorthListing) {
		kind, _ := resource.Split(c.Resource)
		if seen[kind]++; seen[kind] <= perKind {
			first = append(first, c)
		} else if kind != resource.Column && seen[kind] <= 2*perKind {
			later = append(later, c)
		}
	}
	var claims []survey.Claim
	for _, c := range survey.First(append(first, later...), maxContracts) {
		claims = append(claims, v.Contract(c))
	}
	return claims
}

// isWorthListing leaves out the contracts that say nothing, and those that may be a coincidence: two keys of one
// name need not belong to the same data.
func (v surveyor) isWorthListing(c report.Contract) bool {
	kind, name := resource.Split(c.Resource)
	switch {
	case kind == resource.Key, kind == resource.File && strings.Contains(name, resource.Hole):
		return false
	case kind == resource.Service, kind == resource.Env && setting.IsAmbient(name):
		return false
	case common.IsName(c.Resource), strings.HasSuffix(name, ".id"), strings.Trim(name, "/{}") == "":
		return false
	case strings.HasPrefix(name, "?."), v.IsForeign(c.Resource):
		return false
	}
	return slices.ContainsFunc(v.Ghosts(c.Resource), func(site resource.Site) bool {
		return v.isApplication(site.At.File) && !v.isByRouteName(site)
	})
}

// isByRouteName tells whether a route is called by its name, which is a contract of its own.
func (v surveyor) isByRouteName(call resource.Site) bool {
	return call.Kind == resource.Route && slices.ContainsFunc(v.SitesIn(call.At.File), func(site resource.Site) bool {
		return site.Kind == mount.NameKind && site.At == call.At
	})
}
