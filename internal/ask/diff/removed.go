package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/report"
)

// declarations holds the sites that declare each resource, outside tests.
type declarations map[string][]resource.Site

func declarationsOf(result *engine.Result) declarations {
	all := declarations{}
	for i, site := range result.Report.Sites {
		if site.Access == report.Declare && !site.Test {
			all[site.Resource] = append(all[site.Resource], result.Sites[i])
		}
	}
	return all
}

// removedDeclarations returns a broken reference for each line that still needs what the change no longer declares.
func (c *change) removedDeclarations() []rule.Finding {
	before, now := declarationsOf(c.base), declarationsOf(c.head)
	gone := c.gone(before, now)
	routes := c.newRoutes(before, now, gone)
	type line struct {
		file     *fact.File
		number   int
		resource string
	}
	seen := map[line]bool{}
	var findings []rule.Finding
	for i, site := range c.head.Sites {
		if site.Migration || site.Indirect || !site.Access.IsUse() && site.Access != report.Bind {
			continue
		}
		cause, broken := gone[c.head.Report.Sites[i].Resource]
		if site.Kind == resource.Route {
			cause, broken = routes.lostBy(c.head.Report.Sites[i])
			cause = handlerFor(site.Method, before[cause.Resource()])
		}
		if !broken {
			continue
		}
		if key := (line{site.At.File, site.At.Line(), cause.Resource()}); !seen[key] {
			seen[key], findings = true, append(findings, brokenReference(site, cause))
		}
	}
	for _, site := range c.head.Found.Requests.Unproven {
		if cause, broken := routes.lostUnproven(site); broken {
			if key := (line{site.At.File, site.At.Line(), cause.Resource()}); !seen[key] {
				seen[key], findings = true, append(findings, brokenReference(site, handlerFor(site.Method, before[cause.Resource()])))
			}
		}
	}
	return findings
}

// gone returns the last declaration of each resource that the change takes away, unless a scan reports that anyway.
func (c *change) gone(before, now declarations) map[string]resource.Site {
	gone := map[string]resource.Site{}
	for id, sites := range before {
		if last := sites[len(sites)-1]; c.isGone(last, now) {
			gone[id] = last
		}
	}
	for _, dropped := range c.head.Report.Dropped {
		delete(gone, dropped.Resource)
	}
	for _, site := range c.head.Sites {
		if site.Kind == resource.Env && site.Access == report.Write && site.IsLive() {
			delete(gone, site.Resource())
		}
	}
	return gone
}

func (c *change) isGone(declaration resource.Site, now declarations) bool {
	id := declaration.Resource()
	if c.isUnreadable(c.pathNow(declaration.At.File.Path)) {
		return false
	}
	switch declaration.Kind {
	case resource.Table:
		return inSchema(c.base, id) && !inSchema(c.head, id)
	case resource.Column:
		// A column that goes with its table is reported as the table.
		return inSchema(c.base, id) && !inSchema(c.head, id) && inSchema(c.head, resource.TableOf(id))
	case resource.Route:
		return now[id] == nil && hasWord(declaration.Name)
	case resource.Service:
		// An outside host lives on, and is now an untracked service.
		return now[id] == nil && !strings.Contains(declaration.Name, ".")
	}
	return now[id] == nil
}

// isUnreadable tells whether a file of the work tree was skipped, and so may declare all that it did.
func (c *change) isUnreadable(path string) bool {
	_, skipped := slices.BinarySearchFunc(c.head.Report.Skipped, path, func(s report.Skipped, path string) int {
		return strings.Compare(s.File, path)
	})
	return skipped
}

func inSchema(result *engine.Result, id string) bool {
	kind, _ := resource.Split(id)
	_, table := resource.Split(resource.TableOf(id))
	columns, has := result.Report.Schema[table]
	return has && (kind == resource.Table || slices.Contains(columns, resource.Bare(id)))
}

// brokenReference is the finding for a site whose resource had the declaration cause.
func brokenReference(site, cause resource.Site) rule.Finding {
	what, where := fmt.Sprintf("%s %s", cause.Kind, cause.Name), cause.At.File.Path
	f := rule.Finding{
		Rule: rule.BrokenReference, Risk: report.High, Resources: []string{cause.Resource()}, At: site.At,
		Message: fmt.Sprintf("%s is still used here, but this change removes its last declaration, in %s", what, where),
		Fix:     "Declare it again, or stop using it here.",
		Cause:   &rule.Note{At: cause.At, Text: "declared here before the change"},
	}
	switch {
	case cause.Kind == resource.Route:
		if what = cause.Name; site.Method != "" && site.Method != "*" {
			what = site.Method + " " + what
		}
		f.Message = fmt.Sprintf("%s is still called here, but this change removes its handler, in %s", what, where)
		f.Fix = "Call the route that replaces it, or keep the handler until nothing calls it."
	case site.Fallback:
		f.Message += "; the fallback now applies"
	}
	return f
}
