package diff

import (
	"fmt"

	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/rule"
)

// respelledUses turns into broken references the unknown ones that replace a sound use on the same line: the change
// renames the use, and leaves the declaration as it was. Routes are left out, since their ids come from their handlers.
func (c *change) respelledUses(missing []rule.Reference) {
	type spot struct {
		file string
		line int
		kind resource.Kind
	}
	unknown, spelled := map[spot][]int{}, map[spot]map[string]bool{}
	for i, r := range missing {
		isSure := r.Kind.Rules.Unknown != "" && !r.Site.Evidence.IsAssumed() && r.Site.IsLive()
		if r.Verdict.State == resource.Unknown && isSure && r.Site.Kind != resource.Route && c.isNewLine(r.Site.At) {
			at := spot{r.Site.At.File.Path, r.Site.At.Line(), r.Site.Kind}
			unknown[at], spelled[at] = append(unknown[at], i), map[string]bool{}
		}
	}
	if len(unknown) == 0 {
		return
	}
	for _, site := range c.head.Sites {
		if names := spelled[spot{site.At.File.Path, site.At.Line(), site.Kind}]; names != nil {
			names[site.Name] = true
		}
	}
	for _, old := range c.base.Sites {
		path := c.pathNow(old.At.File.Path)
		first, last := c.edit(path).replacement(old.At.Line())
		at := spot{path, first, old.Kind}
		if first != last || len(unknown[at]) != 1 || spelled[at][old.Name] || !old.Refers() {
			continue
		}
		if declared := c.head.Found.Namespaces.Lookup(old); declared.State == resource.Live {
			r := &missing[unknown[at][0]]
			if r.Site.Kind == resource.Key && r.Verdict.Doubtful && c.headSides().has(r.Site.Name) {
				// The route may well have the key, in a part that could not be read.
				continue
			}
			r.Verdict = resource.Verdict{State: resource.Gone, Cause: declared.Cause, Problem: fmt.Sprintf(
				"this change renames the use of %s %s to %s, which nothing declares",
				r.Kind.Called(), old.Name, r.Site.Name,
			), Fix: "Rename the declaration too, or keep the old name here."}
		}
	}
}
