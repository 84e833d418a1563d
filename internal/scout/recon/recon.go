// Package recon describes a repository to someone who is about to plan a change in it. Each claim is counted from the
// whole repository and cites a line, and no model is called.
package recon

import (
	"fmt"
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/source"
	"github.com/shadowscan/shadowscan/internal/scout/cite"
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
	Greenfield      bool               `json:"greenfield,omitempty"`
	Summary         []string           `json:"summary"`
	Stack           []stack.Entry      `json:"stack"`
	Tree            []Folder           `json:"tree"`
	Patterns        []Pattern          `json:"patterns"`
	Constraints     []survey.Claim     `json:"constraints"`
	KeyFiles        []survey.KeyFile   `json:"key_files"`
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
	// code holds the paths of the application's source files.
	code []string
}

// New reports on a survey, with the folders to a depth. Partial says what the survey lacks, if anything.
func New(s *survey.Survey, depth int, partial string) *Report {
	v := surveyor{Survey: s, code: sourcePaths(s)}
	r := &Report{
		Version: report.Version, Partial: partial, Greenfield: len(s.Stack.Entries) == 0 && len(s.Sites) == 0 && partial == "",
		Stack:        append([]stack.Entry{}, s.Stack.Entries...),
		Dependencies: append([]stack.Dependency{}, s.Stack.Dependencies...),
		Tree:         folders(slices.Concat(s.Paths, s.Tests), v.code, depth),
		Patterns:     append([]Pattern{}, v.patterns()...),
		Constraints:  append([]survey.Claim{}, v.constraints()...),
		KeyFiles:     append([]survey.KeyFile{}, v.keyFiles()...),
	}
	r.Recommendations = append([]Advice{}, v.advice()...)
	if r.Summary = v.summary(r.Patterns); r.Greenfield {
		r.Summary = []string{fmt.Sprintf("Greenfield: %s, and no source code or manifest. No stack, pattern or constraint binds a plan.",
			page.Count(len(s.Paths)+len(s.Tests), "file"))}
	}
	return r
}

func sourcePaths(s *survey.Survey) []string {
	if len(s.Files) == 0 {
		return survey.Where(s.Paths, func(file string) bool { return stack.LanguageOf(file) != "" })
	}
	var paths []string
	for _, file := range survey.Where(s.Files, survey.IsSource) {
		if !source.IsTranslation(file.Path) {
			paths = append(paths, file.Path)
		}
	}
	return paths
}

// codes returns names as code spans.
func codes(names []string) []string {
	spans := make([]string, len(names))
	for i, name := range names {
		spans[i] = page.Code(name)
	}
	return spans
}

// keys returns the keys of groups.
func keys[T any](groups []survey.Group[T]) []string {
	names := make([]string, len(groups))
	for i, group := range groups {
		names[i] = group.Key
	}
	return names
}

// counted lists the largest groups with their sizes: "`a` (3), `b` (2) and 4 more".
func counted[T any](groups []survey.Group[T], limit int) string {
	names := make([]string, len(groups))
	for i, group := range groups {
		names[i] = fmt.Sprintf("%s (%d)", page.Code(group.Key), len(group.Items))
	}
	return page.List(names, limit)
}
