package report

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/text/plain"
)

var (
	//go:embed html/page.html
	htmlPage string
	//go:embed html/page.css
	htmlStyle string
	//go:embed html/model.js
	htmlModel string
	//go:embed html/map.js
	htmlMap string
	//go:embed html/page.js
	htmlScript string
)

// htmlData is all that the page knows. Its script puts this text into text nodes, never into markup.
type htmlData struct {
	Headline  string         `json:"headline"`
	Counts    string         `json:"counts"`
	Files     []htmlFile     `json:"files"`
	Resources []htmlResource `json:"resources"`
	Findings  []htmlFinding  `json:"findings"`
	Gaps      []htmlLine     `json:"gaps"`
	Possible  []htmlLine     `json:"possible"`
}

type htmlFile struct {
	Path     string `json:"path"`
	Project  string `json:"project,omitempty"`
	Language string `json:"language"`
}

type htmlResource struct {
	ID string `json:"id"`
	// Risk is empty for a resource without ghosts, and Pattern for one that is no contract.
	Risk    Risk       `json:"risk,omitempty"`
	Pattern string     `json:"pattern,omitempty"`
	Sites   []htmlSite `json:"sites"`
}

type htmlSite struct {
	// File is an index into Files.
	File   int    `json:"file"`
	Line   int    `json:"line"`
	Access Access `json:"access"`
	Ghost  bool   `json:"ghost,omitempty"`
	// Aside says why a site is not live code.
	Aside string `json:"aside,omitempty"`
	Quote string `json:"quote"`
}

type htmlLine struct {
	Path  string `json:"path"`
	Line  int    `json:"line,omitempty"`
	Kind  string `json:"kind,omitempty"`
	Quote string `json:"quote,omitempty"`
}

type htmlFinding struct {
	htmlLine
	Rule      string    `json:"rule"`
	Risk      Risk      `json:"risk"`
	Resources []string  `json:"resources"`
	Message   string    `json:"message"`
	Fix       string    `json:"fix"`
	Cause     *htmlLine `json:"cause,omitempty"`
}

func writeHTML(w *bufio.Writer, r *Report, o Options) error {
	// Marshal escapes "<", so no text can end the element that holds the data.
	data, err := json.Marshal(newOverview(r, o).htmlData())
	if err != nil {
		return err
	}
	// A browser hashes the text after it has turned each CRLF, which a checkout may have, into LF.
	style := strings.ReplaceAll(htmlStyle, "\r\n", "\n")
	script := strings.ReplaceAll("'use strict';\n"+htmlModel+htmlMap+htmlScript, "\r\n", "\n")
	policy := "default-src 'none'; img-src data:; style-src " + hashSource(style) + "; script-src " + hashSource(script)
	parts := []string{"{{policy}}", policy, "{{style}}", style, "{{script}}", script, "{{data}}", string(data)}
	_, err = strings.NewReplacer(parts...).WriteString(w, htmlPage)
	return err
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func (v *overview) htmlData() htmlData {
	data := htmlData{Headline: v.headline(), Counts: v.riskCounts(), Findings: rowsOf(v.findings, newHTMLFinding)}
	if v.Target != "" {
		data.Headline = plain.Line(v.impactHeadline())
	}
	data.Files, data.Resources = v.htmlResources()
	data.Gaps = rowsOf(v.Skipped, func(s Skipped) htmlLine {
		return newHTMLLine(s.Repo, s.File, 0, "skipped", s.Reason)
	})
	for _, u := range v.Unresolved {
		data.Gaps = append(data.Gaps, newHTMLLine(u.Repo, u.File, u.Line, cmp.Or(u.Reason, u.Kind), u.Quote))
	}
	data.Possible = rowsOf(v.Possible, func(p Place) htmlLine {
		return newHTMLLine(p.Repo, p.File, p.Line, cmp.Or(p.Resource, v.Target), p.Quote)
	})
	return data
}

// htmlResources lists contracts first, in their order, then ghosts, then the rest.
func (v *overview) htmlResources() ([]htmlFile, []htmlResource) {
	ids := slices.Concat(
		rowsOf(v.Contracts, func(c Contract) string { return c.Resource }),
		rowsOf(v.ghosts, func(g ghostRow) string { return g.resource }),
		slices.Sorted(maps.Keys(v.sitesOf)))
	risks := map[string]Risk{}
	for _, g := range v.ghosts {
		risks[g.resource] = g.risk
	}
	files, resources := []htmlFile{}, []htmlResource{}
	indexes, listed := map[string]int{}, map[string]bool{}
	site := func(s *Site) htmlSite {
		path := fileIn(s.Repo, s.File)
		if _, known := indexes[path]; !known {
			indexes[path] = len(files)
			files = append(files, htmlFile{plain.Line(path), plain.Line(cmp.Or(s.Repo, s.Project)),
				languageName(s.Language)})
		}
		return htmlSite{indexes[path], s.Line, s.Access, s.Ghost, s.aside(), plain.Line(s.Quote)}
	}
	for i, id := range ids {
		if listed[id] {
			continue
		}
		listed[id] = true
		resource := htmlResource{ID: plain.Line(id), Risk: risks[id], Sites: rowsOf(v.sitesOf[id], site)}
		if i < len(v.Contracts) {
			resource.Pattern = plain.Line(strings.Join(v.accessPattern(id), ", "))
		}
		resources = append(resources, resource)
	}
	return files, resources
}

func (s Site) aside() string {
	switch {
	case s.Test:
		return "test"
	case s.Generated:
		return "generated"
	case s.Migration && s.Access.IsUse():
		return "migration"
	}
	return ""
}

func newHTMLLine(repo, file string, line int, kind, quote string) htmlLine {
	return htmlLine{plain.Line(fileIn(repo, file)), line, plain.Line(kind), plain.Line(quote)}
}

func newHTMLFinding(f Finding) htmlFinding {
	finding := htmlFinding{
		htmlLine: newHTMLLine(f.Repo, f.File, f.Line, "", f.Quote),
		Rule:     f.Rule, Risk: f.Risk, Resources: rowsOf(f.Resources, plain.Line), Message: plain.Line(f.Message),
		Fix: plain.Line(f.Fix),
	}
	if c := f.Cause; c != nil {
		finding.Cause = new(newHTMLLine(c.Repo, c.File, c.Line, "", c.Quote))
	}
	return finding
}
