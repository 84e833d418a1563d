package report

import (
	"bufio"
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/text/plain"
)

// What GitHub code scanning takes: results in a run, and locations that it shows for a result.
const (
	sarifMaxResults = 25_000
	sarifMaxRelated = 100
)

var (
	sarifLevels     = map[Risk]string{High: "error", Medium: "warning", Low: "note"}
	sarifSeverities = map[Risk]string{High: "8.0", Medium: "5.0", Low: "2.0"}
)

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver sarifDriver `json:"driver"`
	} `json:"tool"`
	ColumnKind  string            `json:"columnKind"`
	Invocations []sarifInvocation `json:"invocations"`
	Results     []sarifResult     `json:"results"`
}

type sarifDriver struct {
	Name    string      `json:"name"`
	Version string      `json:"version,omitempty"`
	Rules   []sarifRule `json:"rules"`
}

type sarifRule struct {
	ID               string    `json:"id"`
	ShortDescription sarifText `json:"shortDescription"`
	FullDescription  sarifText `json:"fullDescription"`
	Help             sarifText `json:"help"`
	Default          struct {
		Level string `json:"level"`
	} `json:"defaultConfiguration"`
	Properties struct {
		Tags             []string `json:"tags"`
		SecuritySeverity string   `json:"security-severity,omitempty"`
	} `json:"properties"`
}

type sarifText struct {
	Text     string `json:"text"`
	Markdown string `json:"markdown,omitempty"`
}

type sarifInvocation struct {
	Successful    bool                `json:"executionSuccessful"`
	Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
}

type sarifNotification struct {
	Level   string    `json:"level"`
	Message sarifText `json:"message"`
}

type sarifResult struct {
	RuleID       string            `json:"ruleId"`
	RuleIndex    int               `json:"ruleIndex"`
	Level        string            `json:"level"`
	Message      sarifText         `json:"message"`
	Locations    []sarifLocation   `json:"locations"`
	Related      []sarifLocation   `json:"relatedLocations,omitempty"`
	Fingerprints map[string]string `json:"partialFingerprints"`
}

type sarifLocation struct {
	ID       int `json:"id,omitempty"`
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region sarifRegion `json:"region"`
	} `json:"physicalLocation"`
	Message sarifText `json:"message,omitzero"`
}

type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn"`
	EndLine     int `json:"endLine"`
	EndColumn   int `json:"endColumn"`
}

func writeSARIF(w *bufio.Writer, r *Report, o Options) error {
	invocation := sarifInvocation{Successful: true}
	notify := func(message string) {
		notification := sarifNotification{"warning", sarifMessage(message)}
		invocation.Notifications = append(invocation.Notifications, notification)
	}
	findings := alerts(r, o)
	if len(findings) > sarifMaxResults {
		warning := fmt.Sprintf("SARIF holds the %s riskiest of %s results, all that GitHub takes; "+
			"raise --min-risk or use --baseline", number(sarifMaxResults), number(len(findings)))
		findings = findings[:sarifMaxResults]
		notify(warning)
		if o.Warn != nil {
			o.Warn(warning)
		}
	}
	for _, s := range r.Skipped {
		notify(fmt.Sprintf("Skipped %s: %s", o.hosted(s.Repo, s.File), s.Reason))
	}
	o.Rules = describeAll(o.Rules, findings)
	run := sarifRun{ColumnKind: "unicodeCodePoints", Invocations: []sarifInvocation{invocation}}
	run.Results = rowsOf(findings, o.sarifResult)
	run.Tool.Driver = sarifDriver{Name: "shadowscan", Version: o.Version, Rules: rowsOf(o.Rules, newSARIFRule)}
	const schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	return encodeJSON(w, sarifLog{Schema: schema, Version: "2.1.0", Runs: []sarifRun{run}})
}

// describeAll adds a bare description for each rule that findings name and rules lacks.
func describeAll(rules []Rule, findings []Finding) []Rule {
	rules = slices.Clone(rules)
	for _, f := range findings {
		if !slices.ContainsFunc(rules, func(rule Rule) bool { return rule.ID == f.Rule }) {
			summary := cmp.Or(noticeSummaries[f.Rule], f.Rule)
			rules = append(rules, Rule{ID: f.Rule, Risk: f.Risk, Summary: summary, Explanation: summary, Fix: f.Fix})
		}
	}
	return rules
}

func newSARIFRule(rule Rule) sarifRule {
	s := sarifRule{ID: rule.ID, ShortDescription: sarifText{Text: rule.Summary}}
	// GitHub cuts a description at 1,024 characters.
	s.FullDescription = sarifText{Text: clip(rule.Explanation, 1024)}
	s.Help = sarifText{Text: rule.Explanation + "\n\nFix: " + rule.Fix, Markdown: rule.markdown()}
	s.Default.Level = sarifLevels[rule.Risk]
	s.Properties.Tags = []string{"maintainability"}
	if rule.Security {
		s.Properties.Tags, s.Properties.SecuritySeverity = []string{"security"}, sarifSeverities[rule.Risk]
	}
	return s
}

func (o Options) sarifResult(f Finding) sarifResult {
	place := Place{Repo: f.Repo, File: f.File, Line: f.Line, Column: f.Column, Quote: f.Quote}
	result := sarifResult{
		RuleID: f.Rule, RuleIndex: o.ruleIndex(f.Rule), Level: sarifLevels[f.Risk],
		Message:      sarifMessage(f.advice()),
		Locations:    []sarifLocation{o.sarifLocation(place, f.EndLine, f.EndColumn)},
		Fingerprints: map[string]string{"shadowscan/v1": f.Fingerprint},
	}
	var links []string
	relate := func(p Place, note string) {
		related := o.sarifLocation(p, 0, 0)
		related.ID, related.Message = len(result.Related)+1, sarifMessage(cmp.Or(p.Note, note))
		result.Related = append(result.Related, related)
		// GitHub shows only the related locations that the message links.
		label := location("", o.hosted(p.Repo, p.File), p.Line)
		links = append(links, fmt.Sprintf("[%s](%d)", sarifMessage(label).Text, related.ID))
	}
	if f.Cause != nil {
		relate(*f.Cause, "the cause")
		result.Message.Text += " Cause: " + links[0] + "."
		links = nil
	}
	for _, p := range f.Related[:min(len(f.Related), sarifMaxRelated-len(result.Related))] {
		relate(p, "also here")
	}
	if len(links) > 0 {
		result.Message.Text += " See " + strings.Join(links, ", ") + "."
	}
	return result
}

// sarifLocation gives a full region. Where only the start is known, it spans one character.
func (o Options) sarifLocation(p Place, endLine, endColumn int) sarifLocation {
	region := sarifRegion{StartLine: max(p.Line, 1), StartColumn: max(p.Column, 1), EndColumn: max(endColumn, 1)}
	region.EndLine = max(endLine, region.StartLine)
	if region.EndLine == region.StartLine {
		region.EndColumn = max(endColumn, region.StartColumn+1)
	}
	segments := rowsOf(strings.Split(o.hosted(p.Repo, p.File), "/"), url.PathEscape)
	var l sarifLocation
	// A colon in the first segment would be read as the end of a scheme.
	l.Physical.Artifact.URI = strings.ReplaceAll(strings.Join(segments, "/"), ":", "%3A")
	l.Physical.Region = region
	return l
}

// sarifMessage escapes what SARIF reads as an embedded link, or as a placeholder.
func sarifMessage(text string) sarifText {
	escapes := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")
	return sarifText{Text: escapes.Replace(plain.Line(text))}
}
