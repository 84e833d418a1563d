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

// ApplyBaseline removes the findings that an earlier report holds.
// It returns those of the earlier report that do not occur in r.
func (r *Report) ApplyBaseline(earlier *Report) (stale []Finding) {
	type key struct{ repo, fingerprint string }
	occurs := make(map[key]bool, len(earlier.Findings))
	for _, f := range earlier.Findings {
		occurs[key{f.Repo, f.Fingerprint}] = false
	}
	var fresh, known []Finding
	for _, f := range r.Findings {
		k := key{f.Repo, f.Fingerprint}
		if _, held := occurs[k]; held {
			occurs[k] = true
			known = append(known, f)
		} else {
			fresh = append(fresh, f)
		}
	}
	for _, f := range earlier.Findings {
		if !occurs[key{f.Repo, f.Fingerprint}] {
			stale = append(stale, f)
		}
	}
	r.Findings, r.Baseline = fresh, &Baseline{Known: len(known), findings: known}
	return stale
}

// writeBaseline writes the least JSON report that serves as a baseline, for a team to commit and review.
// It has a line for each finding of any risk, and nothing that changes when code moves within a file.
func writeBaseline(w *bufio.Writer, r *Report, _ Options) error {
	type entry struct {
		Repo        string `json:"repo,omitempty"`
		File        string `json:"file"`
		Rule        string `json:"rule"`
		Fingerprint string `json:"fingerprint"`
	}
	lines := make([]string, len(r.Findings))
	for i, f := range r.Findings {
		line, err := json.Marshal(entry{f.Repo, f.File, f.Rule, f.Fingerprint})
		if err != nil {
			return err
		}
		lines[i] = "\n    " + string(plain.JSON(line))
	}
	slices.Sort(lines)
	_, err := fmt.Fprintf(w, "{\n  \"version\": %d,\n  \"sites\": [],\n  \"findings\": [%s\n  ]\n}\n", Version, strings.Join(lines, ","))
	return err
}
