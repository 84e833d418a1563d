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
	//go:embed html/details.js
	htmlDetails string
	//go:embed html/page.js
	htmlScript string
)

// htmlData is all that the page knows. Its script puts this text into text nodes, never into markup.
type htmlData struct {
	Name     string `json:"name"`
	Headline string `json:"headline"`
	// LeftOut counts the findings that the options do not keep.
	LeftOut int `json:"leftOut"`
	// Answer is set for a command that was asked about something.
	Answer    *htmlAnswer    `json:"answer"`
	Files     []htmlFile     `json:"files"`
	Resources []htmlResource `json:"resources"`
	Findings  []htmlFinding  `json:"findings"`
	Gaps      []htmlLine     `json:"gaps"`
	Possible  []htmlLine     `json:"possible"`
	Services  []Service      `json:"services"`
}

// htmlAnswer holds the groups of rows that the text has.
type htmlAnswer struct {
	Title string `json:"title"`
	// Resource is the id that the target stands for, if it is just one.
	Resource string      `json:"resource,omitempty"`
	Groups   []htmlGroup `json:"groups"`
}

type htmlGroup struct {
	Title string     `json:"title"`
	Lines []htmlLine `json:"lines"`
}

type htmlFile struct {
	Path     string `json:"path"`
	Project  string `json:"project,omitempty"`
	Language string `json:"language"`
}

type htmlResource struct {
	ID string `json:"id"`
	// Dropped is the place of the migration that removed it.
	Dropped string `json:"dropped,omitempty"`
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
	// Of is the kind of name that a gap may hide, and Pattern what is known of that name.
	Of      string `json:"of,omitempty"`
	Pattern string `json:"pattern,omitempty"`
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
	script := strings.ReplaceAll("'use strict';\n"+htmlModel+htmlMap+htmlDetails+htmlScript, "\r\n", "\n")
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
	references, security, others, described := v.triage()
	data := htmlData{
		Name: plain.Line(v.options.Name), Headline: v.headline(), LeftOut: len(v.Findings) - len(v.findings),
		Findings: rowsOf(slices.Concat(references, security, others, described), newHTMLFinding), Gaps: v.htmlGaps(),
	}
	if answer, isInventory := v.inventory(); isInventory {
		data.Headline, data.Answer = plain.Line(answer.headline), v.htmlAnswer(answer.groups)
	} else if v.Target != "" {
		groups := append([]group{{title: meaningsTitle, rows: v.meaningRows()}}, v.impactGroups()...)
		data.Headline, data.Answer = plain.Line(v.impactHeadline()), v.htmlAnswer(groups)
	}
	data.Files, data.Resources = v.htmlResources()
	data.Services = orEmpty(v.Services)
	data.Possible = rowsOf(v.Possible, func(p Place) htmlLine {
		return newHTMLLine(p.Repo, p.File, p.Line, cmp.Or(p.Resource, v.Target), p.Quote)
	})
	return data
}

func (v *overview) htmlAnswer(groups []group) *htmlAnswer {
	answer := &htmlAnswer{Title: plain.Line(cmp.Or(v.Target, v.options.Command))}
	if len(v.Meanings) == 1 {
		answer.Resource = plain.Line(v.Meanings[0])
	}
	answer.Groups = rowsOf(groups, func(g group) htmlGroup {
		return htmlGroup{g.title, rowsOf(g.rows, func(r groupRow) htmlLine {
			return newHTMLLine("", r.location, 0, r.label, r.quote)
		})}
	})
	return answer
}

func (v *overview) htmlGaps() []htmlLine {
	gaps := rowsOf(v.Coverage, func(spot BlindSpot) htmlLine {
		line := newHTMLLine("", spot.location(), 0, "blind spot", spot.Note)
		line.Of = spot.Kind
		return line
	})
	for _, s := range v.Skipped {
		gaps = append(gaps, newHTMLLine(s.Repo, s.File, 0, "skipped", s.Reason))
	}
	for _, u := range v.Unresolved {
		line := newHTMLLine(u.Repo, u.File, u.Line, cmp.Or(u.Reason, u.Kind), u.Quote)
		line.Of, line.Pattern = u.Kind, plain.Line(u.Pattern)
		gaps = append(gaps, line)
	}
	return gaps
}

// htmlResources lists contracts first, in their order, then ghosts, then the rest.
func (v *overview) htmlResources() ([]htmlFile, []htmlResource) {
	ids := slices.Concat(
		rowsOf(v.Contracts, func(c Contract) string { return c.Resource }),
		rowsOf(v.ghosts, func(g ghostRow) string { return g.resource }),
		slices.Sorted(maps.Keys(v.sitesOf)))
	for _, f := range v.findings {
		ids = append(ids, f.Resources...)
	}
	dropped := map[string]string{}
	for _, d := range v.Dropped {
		dropped[d.Resource] = plain.Line(d.Cause.location())
	}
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
		resource := htmlResource{
			ID: plain.Line(id), Dropped: dropped[id], Risk: risks[id], Sites: rowsOf(v.sitesOf[id], site),
		}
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
	return htmlLine{Path: plain.Line(fileIn(repo, file)), Line: line, Kind: plain.Line(kind), Quote: plain.Line(quote)}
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
