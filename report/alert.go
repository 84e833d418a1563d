package report

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/text/plain"
)

// alerts returns what a code host shows, worst first: the findings, and one more for each cause of broken
// references. A pull request shows only alerts on its own lines, and the line that it adds is the cause.
func alerts(r *Report, o Options) []Finding {
	findings := o.shown(r.Findings)
	slices.SortStableFunc(findings, o.compareFindings)
	var causes []string
	broken := map[string][]Finding{}
	for _, f := range findings {
		if f.Cause == nil {
			continue
		}
		key := f.Rule + " " + f.Cause.location() + " " + strings.Join(f.Resources, " ")
		if broken[key] == nil {
			causes = append(causes, key)
		}
		broken[key] = append(broken[key], f)
	}
	var all []Finding
	ordinals := map[string]int{}
	for _, key := range causes {
		all = append(all, causeAlert(broken[key], ordinals))
	}
	// Causes go first within their risk: GitHub shows ten annotations of a level for a step.
	all = append(all, findings...)
	slices.SortStableFunc(all, func(a, b Finding) int { return b.Risk.rank() - a.Risk.rank() })
	if o.Command == "diff" || r.Target != "" {
		all = append(all, notices(r)...)
	}
	return all
}

// causeAlert stands on the line that broke some references, and points back at them.
func causeAlert(broken []Finding, ordinals map[string]int) Finding {
	first, cause := broken[0], broken[0].Cause
	alert := Finding{
		Rule: first.Rule, Risk: first.Risk, Resources: first.Resources, Quote: cause.Quote,
		Repo: cause.Repo, File: cause.File, Line: cause.Line, Column: cause.Column,
		Fix: "Change those places first, or keep the name until they are changed.",
	}
	for _, f := range broken {
		alert.Related = append(alert.Related, Place{
			Repo: f.Repo, File: f.File, Line: f.Line, Column: f.Column, Note: "still uses it",
		})
		alert.Related = append(alert.Related, f.Related...)
	}
	places := slices.Compact(rowsOf(alert.Related, Place.location))
	const named = 5
	where := strings.Join(places[:min(named, len(places))], ", ")
	if len(places) > named {
		where += " and " + count(len(places)-named, "other place")
	}
	what := strings.Replace(strings.Join(first.Resources, ", "), ":", " ", 1)
	alert.Message = fmt.Sprintf("This removes %s, which is still used at %s", what, where)
	alert.Fingerprint = fingerprintOf("cause", alert, ordinals)
	return alert
}

// fingerprintOf identifies an alert that is no finding. ordinals counts those that were alike so far.
func fingerprintOf(sort string, alert Finding, ordinals map[string]int) string {
	identity := strings.Join(append([]string{sort, alert.Rule, alert.Repo, alert.File}, alert.Resources...), "\x00")
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%d", identity, ordinals[identity]))
	ordinals[identity]++
	return hex.EncodeToString(sum[:16])
}

// advice is a finding's message and fix as one line.
func (f Finding) advice() string {
	return plain.Line(strings.TrimSpace(strings.TrimSuffix(f.Message, ".") + ". " + f.Fix))
}

// hosted returns a file's path as its code host knows it.
func (o Options) hosted(repo, file string) string { return path.Join(o.Prefix, repo, file) }
