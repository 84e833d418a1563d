package rule

import (
	"cmp"
	"fmt"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// Reference is a site whose name is missing, with what its namespace says of that.
type Reference struct {
	Site    resource.Site
	Kind    *catalog.Kind
	Verdict resource.Verdict
}

// Missing returns the sites whose names are gone or unknown, in their order. It asks one at a time, since a namespace
// may fill a cache as it answers.
func Missing(sites []resource.Site, namespaces resource.Namespaces) (missing []Reference) {
	for _, site := range sites {
		names, ok := namespaces[site.Kind]
		if !ok || !site.NeedsDeclaration() {
			continue
		}
		if verdict := names.Lookup(site); verdict.State == resource.Gone || verdict.State == resource.Unknown {
			missing = append(missing, Reference{site, names.Kind, verdict})
		}
	}
	return missing
}

// resources returns the ids that a finding on the reference is about.
func (r Reference) resources() []string {
	if r.Verdict.Resources != nil {
		return r.Verdict.Resources
	}
	return []string{r.Site.Resource()}
}

// subject names the missing resource for a message: "column users.email", "route POST /orders".
func (r Reference) subject() string {
	_, name := resource.Split(r.resources()[0])
	if method := r.Site.Method; method != "" && method != "*" {
		name = method + " " + name
	}
	return fmt.Sprintf("%s %s", r.Kind.Called(), name)
}

// oncePerLine drops each finding that repeats an earlier one's resource on the same line.
func oncePerLine(findings []Finding) (kept []Finding) {
	type key struct {
		file, id string
		line     int
	}
	seen := map[key]bool{}
	for _, f := range findings {
		if k := (key{f.At.File.Path, f.Resources[0], f.At.Line()}); !seen[k] {
			seen[k], kept = true, append(kept, f)
		}
	}
	return kept
}

// judged returns the findings that one reference rule makes, with the rule's id and its usual fix.
func judged(id, fix string, references []Reference, judge func(Reference) (Finding, bool)) (findings []Finding) {
	for _, r := range references {
		if f, ok := judge(r); ok {
			f.Rule, f.At, f.Resources, f.Fix = id, r.Site.At, r.resources(), cmp.Or(r.Verdict.Fix, f.Fix, fix)
			findings = append(findings, f)
		}
	}
	return findings
}
