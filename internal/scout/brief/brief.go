// Package brief gathers a planner's context for one task: the files to read, what they are tied to, what needs
// looking up, and how the work splits.
package brief

import (
	"context"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/scout/research"
	"github.com/shadowscan/shadowscan/internal/scout/stack"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/scout/work"
	"github.com/shadowscan/shadowscan/report"
)

// Brief is the context for one task.
type Brief struct {
	Version int    `json:"version"`
	Task    string `json:"task"`
	// KeyFiles has the most relevant first.
	KeyFiles []KeyFile `json:"key_files"`
	// Resources holds the ids that the task names.
	Resources []string `json:"resources"`
	// Contracts holds those resources, and the hidden contracts that the key files take part in.
	Contracts []survey.Claim `json:"contracts"`
	Widening  Widening       `json:"widening"`
	Stack     []stack.Entry  `json:"stack"`
	Research  research.Plan  `json:"research"`
	Work      work.Split     `json:"work"`
}

const maxKeyFiles = 15

// Brief answers a task.
func (x *Index) Brief(ctx context.Context, task string, options research.Options) (*Brief, error) {
	s, named, err := x.search(task)
	if err != nil {
		return nil, err
	}
	b := &Brief{Version: report.Version, Task: task, Resources: append([]string{}, s.resources...), Widening: s.widen(), KeyFiles: []KeyFile{}}
	key := survey.First(s.ranked(), maxKeyFiles)
	for _, c := range key {
		b.KeyFiles = append(b.KeyFiles, s.describe(c))
	}
	b.Contracts = append([]survey.Claim{}, s.contracts(key)...)
	b.Stack = append([]stack.Entry{}, survey.Where(x.Stack.Entries, func(e stack.Entry) bool {
		return stack.IsBuiltOn(e.Category) && (e.Via == "" || len(x.Stack.Of(e.Category)) <= 3)
	})...)
	b.Research = research.Prepare(ctx, research.Task{Text: task, Stack: x.Stack, Named: named, Found: len(key)}, options)
	b.Work = work.Plan(task, s.workFiles(b))
	return b, ctx.Err()
}

// search finds the files that a task names or matches, and counts those that it names by their path.
func (x *Index) search(task string) (s *search, named int, err error) {
	s = &search{Index: x, task: task, candidates: map[*fact.File]*candidate{}}
	named = s.byPaths()
	s.byResources()
	s.byIdentifiers()
	s.byFileNames()
	return s, named, s.byWords()
}

func (s *search) workFiles(b *Brief) work.Files {
	var files work.Files
	for _, f := range b.KeyFiles {
		files.Key, files.Tests = append(files.Key, f.File), append(files.Tests, f.Tests...)
		for _, caller := range f.Callers {
			files.Around = append(files.Around, caller.File)
		}
	}
	for _, c := range b.Contracts {
		for _, site := range s.SitesOf(c.Name) {
			if site.IsLive() && (site.Access == report.Bind || site.Access == report.Declare) {
				files.Shape = append(files.Shape, survey.FileOf(site))
			}
		}
	}
	words := strings.Fields(strings.ToLower(withoutFiller(s.task)))
	files.Docs = survey.Where(s.Paths, func(file string) bool {
		file = strings.ToLower(file)
		isDoc := strings.HasSuffix(file, ".md") || strings.HasSuffix(file, ".mdx") || strings.HasSuffix(file, ".rst")
		return file == "readme.md" || isDoc && slices.ContainsFunc(words, func(word string) bool { return len(word) > 3 && strings.Contains(file, word) })
	})
	return files
}
