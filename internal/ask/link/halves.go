package link

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/setting"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/near"
	"github.com/shadowscan/shadowscan/report"
)

// halves finds the renames of queues and variables. Either may have its other side outside all linked repositories,
// so a missing side proves nothing. Two halves of like names that each lack the other do.
type halves struct {
	kind resource.Kind
	// needed holds the names that are sent to or read, and offered the repositories that consume or set each name.
	needed  map[string]bool
	offered map[string][]string
}

func newHalves(kind resource.Kind, sites []report.Site) halves {
	h := halves{kind, map[string]bool{}, map[string][]string{}}
	for _, stored := range sites {
		site := siteOf(stored)
		// An env file only documents what a deployment in another repository must set.
		isDeployed := site.Access == report.Declare && stored.Language != string(fact.Dotenv)
		switch {
		case site.Kind != kind || stored.Test:
		case h.needs(site):
			h.needed[site.Name] = true
		case kind == resource.Queue || isDeployed || site.Access == report.Write:
			h.offered[site.Name] = append(h.offered[site.Name], stored.Repo)
		}
	}
	return h
}

func (h halves) needs(site resource.Site) bool {
	if h.kind == resource.Queue {
		return site.Access == report.Write
	}
	return site.Access == report.Read || site.Access == report.Bind
}

func (h halves) lookup(repo string, site resource.Site) resource.Verdict {
	isSupplied := h.kind == resource.Env &&
		(site.Fallback || site.Access == report.Bind && site.Evidence.IsAssumed() || setting.IsAmbient(site.Name))
	if !h.needs(site) || !site.IsLive() || isSupplied || h.offered[site.Name] != nil ||
		strings.Contains(site.Name, resource.Hole) {
		return resource.Verdict{}
	}
	lone := slices.DeleteFunc(slices.Sorted(maps.Keys(h.offered)), func(name string) bool {
		isForLibrary := h.kind == resource.Env && (setting.IsReadByLibrary(name) || setting.IsAmbient(name))
		return h.needed[name] || slices.Contains(h.offered[name], repo) || isForLibrary
	})
	other := near.Respelled(site.Name, lone)
	if other == "" {
		return resource.Verdict{}
	}
	problem := "no linked repository consumes queue %s, and nothing sends to %s of %s"
	if h.kind == resource.Env {
		problem = "no linked repository sets env variable %s, and nothing reads %s of %s"
	}
	return resource.Verdict{
		State: resource.Unknown, Problem: fmt.Sprintf(problem, site.Name, other, h.offered[other][0]),
		Fix: "Give both sides the same name.",
	}
}
