package engine

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/report"
)

// maxRelated bounds the places listed beside one finding.
const maxRelated = 50

// Finish readies findings for a report: it applies ignore comments and the settings' risks, sorts them by place, and
// gives them lines, quotes and fingerprints.
func (r *Result) Finish(findings []rule.Finding) []report.Finding {
	findings = slices.Clone(findings)
	slices.SortStableFunc(findings, func(a, b rule.Finding) int {
		return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Rule, b.Rule), slices.Compare(a.Resources, b.Resources))
	})
	findings = slices.CompactFunc(findings, func(a, b rule.Finding) bool {
		// One comment may have several faults.
		isRepeat := a.Rule != rule.UnusedIgnore || a.Message == b.Message
		return a.At == b.At && a.Rule == b.Rule && slices.Equal(a.Resources, b.Resources) && isRepeat
	})
	finished := []report.Finding{}
	seen := map[string]int{}
	described := iter.Map(findings, func(f *rule.Finding) report.Finding { return r.describe(*f) })
	for i, f := range findings {
		out := described[i]
		identity := Identity(out)
		if secret, ok := f.At.File.SecretAt(f.At.Offset); ok && f.Rule == rule.HardcodedSecret {
			out.Subject = rule.SecretSubject(f.At.File, secret)
			// The secrets that later rules find are counted apart, so that the others keep their fingerprints.
			if secret.Edition > 1 {
				identity += "\x00" + secret.Name + "\x00" + strconv.Itoa(secret.Edition)
			}
		}
		// An ignored finding keeps its number, so that ignoring it changes no other's fingerprint.
		out.Fingerprint = fingerprint(identity, seen[identity])
		seen[identity]++
		var on bool
		out.Risk, on = r.Scan.Settings.Risk(out.Rule, out.File, out.Risk)
		if on && r.ignores.silencing(f) == nil {
			finished = append(finished, out)
		}
	}
	return finished
}

func (r *Result) describe(f rule.Finding) report.Finding {
	at, file := r.locate(f.At), f.At.File
	out := report.Finding{
		Rule: f.Rule, Risk: f.Risk, Resources: append([]string{}, f.Resources...), Message: f.Message, Fix: f.Fix,
		Replacement: f.Replacement,
		File:        at.File, Line: at.Line, Column: at.Column, Symbol: at.Symbol, Quote: at.Quote, Test: at.Test,
	}
	end := f.End
	if end <= f.At.Offset {
		end = max(file.LineSpan(at.Line).End, f.At.Offset)
	}
	out.EndLine, out.EndColumn = file.Position(end)
	if f.Cause != nil {
		cause := r.noted(*f.Cause)
		out.Cause = &cause
	}
	for _, note := range f.Related[:min(len(f.Related), maxRelated)] {
		out.Related = append(out.Related, r.noted(note))
	}
	return out
}

func (r *Result) noted(note rule.Note) report.Place {
	place := r.locate(note.At)
	place.Note = note.Text
	return place
}

// Identity is what a finding's fingerprint is made of, but for its number among the findings of the same identity.
// Baselines store fingerprints, so this must never change.
func Identity(f report.Finding) string {
	resources := slices.Sorted(slices.Values(f.Resources))
	return strings.Join(append([]string{f.Rule, f.File, f.Symbol}, resources...), "\x00")
}

func fingerprint(identity string, ordinal int) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%d", identity, ordinal))
	return hex.EncodeToString(sum[:12])
}
