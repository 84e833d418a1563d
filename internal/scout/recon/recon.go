// Package recon describes a repository to someone who is about to plan a change in it. Each claim is counted from the
// whole repository and cites a line, and no model is called.
package recon

import (
	"fmt"
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/source"
	"github.com/shadowscan/shadowscan/internal/repo/git"
	"github.com/shadowscan/shadowscan/internal/scout/cite"
	"github.com/shadowscan/shadowscan/internal/scout/command"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/stack"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/report"
)

// Report is the RECON report.
type Report struct {
	Version int `json:"version"`
	// Partial says why the report does not cover the whole repository.
	Partial string `json:"partial,omitempty"`
	// Greenfield is set when there is no code yet.
	Greenfield     bool              `json:"greenfield,omitempty"`
	Summary        []string          `json:"summary"`
	Stack          []stack.Entry     `json:"stack"`
	Commands       []command.Command `json:"commands"`
	Tree           []Folder          `json:"tree"`
	Patterns       []Pattern         `json:"patterns"`
	Authentication []survey.Claim    `json:"authentication"`
	// Services is the service map: the programs and stores that call one another.
	Services        []survey.Claim     `json:"services"`
	Constraints     []survey.Claim     `json:"constraints"`
	KeyFiles        []survey.KeyFile   `json:"key_files"`
	Owners          []Owner            `json:"owners"`
	History         *History           `json:"history,omitempty"`
	Recommendations []Advice           `json:"recommendations"`
	Dependencies    []stack.Dependency `json:"dependencies"`
}

// Advice is one recommendation. Its Text is Markdown.
type Advice struct {
	Text     string          `json:"text"`
	Evidence []cite.Evidence `json:"evidence,omitempty"`
}

// surveyor makes the parts of a report.
type surveyor struct {
	*survey.Survey
	// code holds the paths of the application's source files, sorted.
	code []string
	// played holds the part that a file is known to play from what it does, and not from its name.
	played map[string]string
}

// New reports on a survey, with the folders to a depth. Partial says what the survey lacks, if anything.
func New(s *survey.Survey, changes []git.Change, depth int, partial string) *Report {
	v := surveyor{Survey: s, code: sourcePaths(s, partial == "")}
	v.played = v.knownParts()
	r := &Report{
		Version: report.Version, Partial: partial,
		Greenfield:      len(s.Stack.Entries) == 0 && len(s.Sites) == 0 && partial == "",
		Stack:           append([]stack.Entry{}, s.Stack.Entries...),
		Dependencies:    append([]stack.Dependency{}, s.Stack.Dependencies...),
		Commands:        command.Find(s.Sources, s.Stack, s.Paths, s.Tests),
		Tree:            folders(slices.Concat(s.Paths, s.Tests), v.code, depth),
		Patterns:        append([]Pattern{}, v.patterns()...),
		Authentication:  append([]survey.Claim{}, v.authentication()...),
		Services:        append([]survey.Claim{}, v.serviceMap()...),
		Constraints:     append([]survey.Claim{}, v.constraints()...),
		KeyFiles:        append([]survey.KeyFile{}, v.keyFiles()...),
		Owners:          v.owners(),
		History:         v.history(changes),
		Recommendations: append([]Advice{}, v.advice()...),
	}
	if r.Summary = v.summary(r.Patterns); r.Greenfield {
		const text = "Greenfield: %s, and no source code or manifest. No stack, pattern or constraint binds a plan."
		r.Summary = []string{fmt.Sprintf(text, page.Count(len(s.Paths)+len(s.Tests), "file"))}
	}
	return r
}

// sourcePaths goes by a file's name where the scan was not whole and did not reach it.
func sourcePaths(s *survey.Survey, isWhole bool) []string {
	return slices.Sorted(slices.Values(survey.Where(s.Paths, func(name string) bool {
		if s.Stack.IsAside(name) || source.IsTranslation(name) {
			return false
		}
		if file := s.FileAt(name); file != nil {
			return survey.IsSource(file)
		}
		return !isWhole && stack.LanguageOf(name) != ""
	})))
}

// sourceFiles returns the facts of the application's source files.
func (v surveyor) sourceFiles() (files []*fact.File) {
	for _, name := range v.code {
		if file := v.FileAt(name); file != nil {
			files = append(files, file)
		}
	}
	return files
}

// counted lists the largest groups with their sizes: "`a` (3), `b` (2) and 4 more".
func counted[T any](groups []survey.Group[T], limit int) string {
	names := make([]string, len(groups))
	for i, group := range groups {
		names[i] = fmt.Sprintf("%s (%d)", page.Code(group.Key), len(group.Items))
	}
	return page.List(names, limit)
}
