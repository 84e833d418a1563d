// Package command finds how a repository is built, tested, linted, run and migrated. It reads task runners, package
// scripts and CI workflows as text, and runs none of them.
package command

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/repo/manifest"
	"github.com/shadowscan/shadowscan/internal/scout/cite"
	"github.com/shadowscan/shadowscan/internal/scout/stack"
)

// Purpose is what a command is for.
type Purpose string

// The purposes.
const (
	Build   Purpose = "build"
	Test    Purpose = "test"
	Lint    Purpose = "lint"
	Run     Purpose = "run"
	Migrate Purpose = "migrate"
)

// Purposes lists the purposes in the order of a report.
var Purposes = []Purpose{Build, Test, Lint, Run, Migrate}

// Command is a line to type at the repository's root.
type Command struct {
	Purpose  Purpose         `json:"purpose"`
	Command  string          `json:"command"`
	Evidence []cite.Evidence `json:"evidence"`

	// dir is the folder that it runs in; "" for the root.
	dir string
	// ecosystem is the one that it serves, or "" for a task that may serve any.
	ecosystem manifest.Ecosystem
}

const (
	// maxPerFile keeps a file's main tasks for a purpose from drowning in their variants.
	maxPerFile = 2
	// maxPerPurpose is enough for a monorepo's main projects.
	maxPerPurpose = 6
)

type finder struct {
	sources *cite.Sources
	stack   *stack.Stack
	// paths holds the product's files, those nearest the root first.
	paths    []string
	listed   map[string]bool
	tests    []string
	commands []Command
}

// Find returns the commands, by purpose. What the team has named comes first. What its CI runs, and then what a tool
// does by convention, fill in only where a project has no such command.
func Find(sources *cite.Sources, s *stack.Stack, paths, tests []string) []Command {
	f := &finder{sources: sources, stack: s, tests: tests, listed: map[string]bool{}}
	f.paths = slices.DeleteFunc(slices.Clone(paths), s.IsAside)
	slices.SortStableFunc(f.paths, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	for _, file := range f.paths {
		f.listed[file] = true
	}
	for _, file := range f.paths {
		f.addTasks(file)
	}
	for _, file := range f.paths {
		f.addWorkflow(file)
	}
	f.addConventions()
	all := []Command{}
	for _, purpose := range Purposes {
		own := slices.DeleteFunc(slices.Clone(f.commands), func(c Command) bool { return c.Purpose != purpose })
		all = append(all, own[:min(len(own), maxPerPurpose)]...)
	}
	return all
}

// add records a command that runs in its dir.
func (f *finder) add(c Command) {
	if c.dir != "" {
		c.Command = "cd " + word(c.dir) + " && " + c.Command
	}
	isKnown := slices.ContainsFunc(f.commands, func(old Command) bool { return old.Command == c.Command })
	if !isKnown && len(c.Evidence) > 0 {
		f.commands = append(f.commands, c)
	}
}

// fill adds a command unless one of its folder, or of a folder above, may already do its job.
func (f *finder) fill(c Command) {
	covers := func(old Command) bool {
		isAbove := old.dir == "" || strings.HasPrefix(c.dir+"/", old.dir+"/")
		isAlike := old.ecosystem == "" || c.ecosystem == "" || old.ecosystem == c.ecosystem
		return old.Purpose == c.Purpose && isAbove && isAlike
	}
	if !slices.ContainsFunc(f.commands, covers) {
		f.add(c)
	}
}

func (f *finder) has(dir, name string) bool { return f.listed[path.Join(dir, name)] }

// hasAbove tells whether a file of a name stands in a folder or in one that holds it.
func (f *finder) hasAbove(dir, name string) bool {
	return f.has(dir, name) || dir != "" && f.hasAbove(manifest.Dir(dir), name)
}

// word quotes a path for a shell, where it needs that: a reader may paste the command.
func word(text string) string {
	if isPlain(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

func isPlain(text string) bool {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.:/@+"
	return text != "" && text[0] != '-' && strings.Trim(text, plain) == ""
}

// TestsOf returns, among some commands, those that run the tests of some files: for each file, the nearest above it
// that serves its language.
func TestsOf(commands []Command, files []string) (lines []string) {
	for _, file := range files {
		var best *Command
		for i, c := range commands {
			isAbove := c.dir == "" || strings.HasPrefix(file, c.dir+"/")
			serves := c.ecosystem == "" || c.ecosystem == ecosystems[stack.LanguageOf(file)]
			if c.Purpose == Test && isAbove && serves && (best == nil || len(c.dir) > len(best.dir)) {
				best = &commands[i]
			}
		}
		if best != nil && !slices.Contains(lines, best.Command) {
			lines = append(lines, best.Command)
		}
	}
	return lines
}

var ecosystems = map[string]manifest.Ecosystem{
	"Go": manifest.Go, "Python": manifest.PyPI, "JavaScript": manifest.NPM, "TypeScript": manifest.NPM,
	"Java": manifest.Maven, "Kotlin": manifest.Maven, "C#": manifest.NuGet, "Ruby": manifest.RubyGems,
	"PHP": manifest.Composer, "Rust": manifest.Cargo,
}
