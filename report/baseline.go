package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/text/plain"
)

// Baseline says what became of the findings of an earlier report.
type Baseline struct {
	// Known counts the findings that were left out because the baseline holds them.
	Known int `json:"known"`

	// findings holds them, since a resource stays as risky as it was.
	findings []Finding
}

// ApplyBaseline removes the findings that an earlier report holds, unless their risk has risen since.
// It returns those of the earlier report that do not occur in r.
func (r *Report) ApplyBaseline(earlier *Report) (stale []Finding) {
	waiting := make(map[baselineKey][]int, len(earlier.Findings))
	for i, f := range earlier.Findings {
		waiting[keyOf(f)] = append(waiting[keyOf(f)], i)
	}
	occurs := make([]bool, len(earlier.Findings))
	var fresh, known []Finding
	for _, f := range r.Findings {
		key := keyOf(f)
		if len(waiting[key]) == 0 {
			// An entry without a subject is known by its fingerprint alone.
			key = baselineKey{repo: f.Repo, fingerprint: f.Fingerprint}
		}
		entries := waiting[key]
		accepted := slices.IndexFunc(entries, func(i int) bool { return accepts(earlier.Findings[i], f) })
		if accepted >= 0 {
			known = append(known, f)
		} else {
			fresh = append(fresh, f)
		}
		if key.subject == "" {
			for _, i := range entries {
				occurs[i] = true
			}
		} else if accepted >= 0 {
			occurs[entries[accepted]] = true
			waiting[key] = slices.Delete(entries, accepted, accepted+1)
		}
	}
	for i, f := range earlier.Findings {
		if !occurs[i] {
			stale = append(stale, f)
		}
	}
	r.Findings, r.Baseline = fresh, &Baseline{Known: len(known), findings: known}
	return stale
}

// baselineKey is what a baseline knows a finding by. Fingerprints number the secrets of a file in their order, so a
// new secret would take that of an old one below it; subjects do not.
type baselineKey struct{ repo, fingerprint, file, subject string }

func keyOf(f Finding) baselineKey {
	if f.Subject != "" {
		return baselineKey{repo: f.Repo, file: f.File, subject: f.Subject}
	}
	return baselineKey{repo: f.Repo, fingerprint: f.Fingerprint}
}

// accepts tells whether a baseline's entry covers a finding's risk. One that gives no risk covers any.
func accepts(entry, f Finding) bool { return entry.Risk == "" || entry.Risk.rank() >= f.Risk.rank() }

// writeBaseline writes the least JSON report that serves as a baseline, for a team to commit and review.
// It has a line for each finding of any risk, and nothing that changes when code moves within a file.
func writeBaseline(w *bufio.Writer, r *Report, _ Options) error {
	type entry struct {
		Repo        string `json:"repo,omitempty"`
		File        string `json:"file"`
		Rule        string `json:"rule"`
		Risk        Risk   `json:"risk"`
		Subject     string `json:"subject,omitempty"`
		Fingerprint string `json:"fingerprint"`
	}
	lines := make([]string, len(r.Findings))
	for i, f := range r.Findings {
		line, err := json.Marshal(entry{f.Repo, f.File, f.Rule, f.Risk, f.Subject, f.Fingerprint})
		if err != nil {
			return err
		}
		lines[i] = "\n    " + string(plain.JSON(line))
	}
	slices.Sort(lines)
	const layout = "{\n  \"version\": %d,\n  \"sites\": [],\n  \"findings\": [%s\n  ]\n}\n"
	_, err := fmt.Fprintf(w, layout, Version, strings.Join(lines, ","))
	return err
}
