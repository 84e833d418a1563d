package link

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/report"
)

// broken returns the uses and bindings of what another repository's migrations dropped. A repository whose own
// migrations know the table is taken to have a database of its own.
func broken(joined *report.Report, reports map[string]*report.Report) []report.Finding {
	dropped, own := map[string]report.Dropped{}, map[owned]bool{}
	for _, d := range slices.Backward(joined.Dropped) {
		own[owned{d.Cause.Repo, resource.TableOf(d.Resource)}] = true
		if !isLeft(d.Resource, reports) {
			dropped[d.Resource] = d
		}
	}
	for _, site := range joined.Sites {
		if site.Access == report.Declare && !site.Test {
			own[owned{site.Repo, resource.TableOf(site.Resource)}] = true
		}
	}
	var findings []report.Finding
	ordinals := map[string]int{}
	for _, site := range joined.Sites {
		table := resource.TableOf(site.Resource)
		d, gone := dropped[site.Resource]
		_, withTable := dropped[table]
		isHistory := site.Migration || site.Access == report.Declare || site.Access == report.Drop
		if !gone || withTable && table != site.Resource || isHistory || own[owned{site.Repo, table}] {
			continue
		}
		identity := fmt.Sprint(rule.BrokenReference, "\x00", site.Repo, "\x00", site.File, "\x00", site.Symbol, "\x00", site.Resource)
		sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%d", identity, ordinals[identity]))
		ordinals[identity]++
		finding := describe(site, d)
		finding.Fingerprint = hex.EncodeToString(sum[:12])
		findings = append(findings, finding)
	}
	return findings
}

// isLeft tells whether any repository's schema still has a table or column.
func isLeft(id string, reports map[string]*report.Report) bool {
	kind, _ := resource.Split(id)
	_, table := resource.Split(resource.TableOf(id))
	for _, r := range reports {
		if columns, has := r.Schema[table]; has && (kind == resource.Table || slices.Contains(columns, resource.Bare(id))) {
			return true
		}
	}
	return false
}

func describe(site report.Site, d report.Dropped) report.Finding {
	kind, name := resource.Split(d.Resource)
	what, fix := "dropped", fmt.Sprintf("Stop using %s here, or bring it back with a migration in %s.", name, d.Cause.Repo)
	if d.RenamedTo != "" {
		_, newName := resource.Split(d.RenamedTo)
		what, fix = "renamed to "+newName, fmt.Sprintf("Use %s instead.", newName)
	}
	return report.Finding{
		Rule: rule.BrokenReference, Risk: report.High, Resources: []string{site.Resource}, Repo: site.Repo,
		File: site.File, Line: site.Line, Column: site.Column, Symbol: site.Symbol, Quote: site.Quote,
		EndLine: site.Line, EndColumn: site.Column + utf8.RuneCountInString(resource.Bare(site.Resource)),
		Message: fmt.Sprintf("%s %s was %s by a migration of %s", kind, name, what, d.Cause.Repo), Fix: fix, Cause: &d.Cause,
	}
}
