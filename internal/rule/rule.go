// Package rule turns what the detectors found into findings. Each rule has a file with its check, its explanation
// and its fix, from which `shadowscan rules`, the SARIF help and the docs all come.
package rule

import (
	"cmp"
	"slices"
	"sync"

	"github.com/sourcegraph/conc/iter"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/deploy"
	"github.com/shadowscan/shadowscan/internal/detect/query"
	"github.com/shadowscan/shadowscan/internal/detect/request"
	"github.com/shadowscan/shadowscan/internal/detect/route"
	"github.com/shadowscan/shadowscan/internal/detect/setting"
	"github.com/shadowscan/shadowscan/internal/detect/shape"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// Input is all that the detectors found.
type Input struct {
	Scan *detect.Scan
	// Sites is sorted by file and position, without repeats.
	Sites []resource.Site
	// Migrations holds the files that are steps of a history.
	Migrations map[*fact.File]bool
	Data       *query.Result
	// Tables holds the columns of each table that is left in any history.
	Tables   map[string][]string
	Settings *setting.Result
	Routes   *route.Table
	Requests *request.Result
	Shapes   *shape.Result
	Deployed *deploy.Result
	// Searches holds the search of each kind that has one.
	Searches map[resource.Kind]resource.Search
	// Namespaces is set by Declare.
	Namespaces resource.Namespaces

	missing         func() []Reference
	unknownRequests func() []bool
}

// Finding is a finding before it has lines, a quote and a fingerprint.
type Finding struct {
	// Rule is filled in by Check.
	Rule      string
	Risk      report.Risk
	Resources []string
	At        fact.Place
	// End is the offset at which it ends; without one, it ends with its line.
	End     int
	Message string
	// Fix replaces the rule's general one.
	Fix string
	// Replacement is the name that the place most likely ought to have.
	Replacement string
	Cause       *Note
	Related     []Note
}

// Note is another place that a finding speaks of.
type Note struct {
	At   fact.Place
	Text string
}

type rule struct {
	report.Rule
	// check is nil for a rule that is raised elsewhere.
	check func(in *Input) []Finding
}

// The ids of the rules that other packages act on.
const (
	BrokenReference   = "broken-reference"
	DeployOrder       = "deploy-order"
	UnknownReference  = "unknown-reference"
	UnusedDeclaration = "unused-declaration"
)

// all holds the rules, most serious first.
var all = []*rule{
	&brokenReference, &unreadChange,
	&sqlInterpolated, &hardcodedSecret, &untrackedService, &unknownReference, &deployOrder, &undeclaredEnv, &rawSQL,
	&magicKey, &inlineEndpoint, &hardcodedPath, &ormAccess, &configAccess, &unusedDeclaration, &unusedIgnore,
}

// All describes the rules, most serious first.
func All() []report.Rule {
	rules := make([]report.Rule, len(all))
	for i, r := range all {
		rules[i] = r.Rule
	}
	return rules
}

// IDs returns the ids of All.
func IDs() []string {
	ids := make([]string, len(all))
	for i, r := range all {
		ids[i] = r.ID
	}
	return ids
}

// Check runs every rule. In tests and generated code only broken references are findings, and what a
// migration uses is history.
func Check(in *Input) []Finding {
	in.missing = sync.OnceValue(func() []Reference { return Missing(in.Sites, in.Namespaces) })
	checked := iter.Map(all, func(r **rule) []Finding {
		if (*r).check == nil {
			return nil
		}
		return (*r).check(in)
	})
	var findings []Finding
	for i, r := range all {
		for _, f := range checked[i] {
			isHistory := in.Migrations[f.At.File] && r != &unknownReference && r != &hardcodedSecret
			if r == &brokenReference || resource.IsLive(f.At) && !isHistory {
				f.Rule, f.Risk, f.Fix = r.ID, cmp.Or(f.Risk, r.Risk), cmp.Or(f.Fix, r.Fix)
				findings = append(findings, f)
			}
		}
	}
	return findings
}

// grouped splits the sites that pass a test by a key, keeping their order within and between the groups.
func grouped[K comparable](sites []resource.Site, key func(resource.Site) (K, bool)) [][]resource.Site {
	var groups [][]resource.Site
	index := map[K]int{}
	for _, site := range sites {
		k, ok := key(site)
		if !ok {
			continue
		}
		if _, seen := index[k]; !seen {
			index[k] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], site)
	}
	return groups
}

// covering makes the finding that stands at the first of some sites and covers the rest.
func covering(sites []resource.Site, message string) Finding {
	f := Finding{At: sites[0].At, Message: message}
	for i, site := range sites {
		if !slices.Contains(f.Resources, site.Resource()) {
			f.Resources = append(f.Resources, site.Resource())
		}
		if i > 0 {
			f.Related = append(f.Related, Note{site.At, site.Resource()})
		}
	}
	return f
}
