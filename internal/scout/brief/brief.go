// Package brief gathers a planner's context for one task: the files to read, what they are tied to, what needs
// looking up, and how the work splits.
package brief

import (
	"context"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/scout/command"
	"github.com/shadowscan/shadowscan/internal/scout/issue"
	"github.com/shadowscan/shadowscan/internal/scout/research"
	"github.com/shadowscan/shadowscan/internal/scout/stack"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/scout/work"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// Brief is the context for one task.
type Brief struct {
	Version int `json:"version"`
	// Task holds the user's own words, and Issue the tracker item that they point to. Either may be missing.
	Task  string       `json:"task"`
	Issue *issue.Issue `json:"issue,omitempty"`
	// KeyFiles has the most relevant first.
	KeyFiles []KeyFile `json:"key_files"`
	// Models follows the tables that the task speaks of through their layers.
	Models []Model `json:"models"`
	// Resources holds the ids that the task names.
	Resources []string `json:"resources"`
	// Contracts holds those resources, and the hidden contracts that the key files take part in.
	Contracts []survey.Claim `json:"contracts"`
	Widening  Widening       `json:"widening"`
	// Relations says how the key files are tied to one another. It is empty unless the widening saturated.
	Relations []Relation    `json:"relations"`
	Stack     []stack.Entry `json:"stack"`
	Research  research.Plan `json:"research"`
	Work      work.Split    `json:"work"`
}

const maxKeyFiles = 15

// Brief answers a task, a tracker item, or both.
func (x *Index) Brief(ctx context.Context, task string, item *issue.Issue, options research.Options) (*Brief, error) {
	// The heading says what is asked. The rest of an item is full of stray words, and only helps to find files.
	heading, whole := task, task
	if item != nil {
		heading = strings.TrimSpace(task + "\n" + item.Title)
		whole = heading + "\n" + item.Body
	}
	s, named, err := x.search(heading, whole)
	if err != nil {
		return nil, err
	}
	b := &Brief{Version: report.Version, Task: task, Issue: item, KeyFiles: []KeyFile{}, Relations: []Relation{}}
	b.Resources, b.Widening = append([]string{}, s.resources...), s.widen()
	b.Models = s.follow()
	key := s.keyFiles(b.Models)
	for _, c := range key {
		b.KeyFiles = append(b.KeyFiles, s.describe(c))
	}
	if b.Widening.Saturated {
		b.Relations = append(b.Relations, s.relations(key)...)
	}
	b.Contracts = append([]survey.Claim{}, s.contracts(key)...)
	b.Stack = append([]stack.Entry{}, survey.Where(x.Stack.Entries, func(e stack.Entry) bool {
		return stack.IsBuiltOn(e.Category) && (e.Via == "" || len(x.Stack.Of(e.Category)) <= 3)
	})...)
	b.Research = research.Prepare(ctx, research.Task{
		Text: whole, Heading: heading, Own: task, Stack: x.Stack, Named: named, Found: len(key),
	}, options)
	b.Work = work.Plan(s.workOf(b, heading))
	return b, ctx.Err()
}

func (s *search) workOf(b *Brief, heading string) work.Task {
	task := work.Task{Text: heading}
	for _, f := range b.KeyFiles {
		task.Key, task.Tests = append(task.Key, f.File), append(task.Tests, f.Tests...)
		for _, caller := range f.Callers {
			task.Around = append(task.Around, caller.File)
		}
	}
	for _, c := range b.Contracts {
		task.Contracts = append(task.Contracts, c.Name)
		for _, site := range s.SitesOf(c.Name) {
			if site.IsLive() && (site.Access == report.Bind || site.Access == report.Declare) {
				task.Shape = append(task.Shape, survey.FileOf(site))
			}
		}
	}
	words := strings.Fields(strings.ToLower(withoutFiller(heading)))
	task.Docs = survey.Where(s.Paths, func(file string) bool {
		file = strings.ToLower(file)
		isAbout := func(word string) bool { return len(word) > 3 && strings.Contains(file, word) }
		return file == "readme.md" || lex.EndsWith(file, ".md", ".mdx", ".rst") && slices.ContainsFunc(words, isAbout)
	})
	commands := command.Find(s.Sources, s.Stack, s.Paths, s.Tests)
	if tests := command.TestsOf(commands, survey.First(task.Key, 1)); len(tests) > 0 {
		task.TestCommand = tests[0]
	}
	if b.Issue != nil {
		task.Accepted = b.Issue.Criteria
	}
	return task
}
