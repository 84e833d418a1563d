// Package work splits a task into roles, in waves that follow one another.
package work

import (
	"slices"
	"strings"
	"unicode"
)

// Split is who does what, and when.
type Split struct {
	Roles []Role `json:"roles"`
	// Complexity is "low" for a Score up to 3, "medium" up to 6, and else "high".
	Complexity string `json:"complexity"`
	// Score counts a point for each role, parallel track and serial level, and 2 for three waves or more.
	Score int `json:"score"`
}

// Role is one worker. The roles of one wave can work at once.
type Role struct {
	Name  string   `json:"name"`
	Wave  int      `json:"wave"`
	Files []string `json:"files"`
}

// Files holds the files of a task by their part in it, most relevant first.
type Files struct {
	// Key holds the code to change, Around what calls it or shares a contract with it, and Shape what declares the
	// tables, routes and settings that it touches.
	Key, Around, Shape, Tests, Docs []string
}

const (
	maxRoles = 5
	maxFiles = 5
)

var roles = []struct {
	name  string
	wave  int
	verbs string
	files func(Files) []string
}{
	{"researcher", 1, "research investigate explore evaluate compare study survey", func(f Files) []string { return f.Key }},
	{"planner", 1, "plan architect outline prioritize prioritise", func(f Files) []string { return slices.Concat(f.Shape, f.Key) }},
	{"designer", 2, "design redesign sketch prototype wireframe", func(f Files) []string { return slices.Concat(f.Shape, f.Key) }},
	{"analyst", 2, "analyze analyse audit assess review measure benchmark diagnose", func(f Files) []string { return slices.Concat(f.Around, f.Key) }},
	{"developer", 3, "add build implement create develop code fix debug refactor rename migrate update upgrade bump remove delete drop replace " +
		"change integrate optimize optimise improve move extract rewrite convert enable disable allow support make", func(f Files) []string { return f.Key }},
	{"writer", 3, "write document draft describe explain", func(f Files) []string { return slices.Concat(f.Docs, f.Key) }},
	{"tester", 4, "test verify validate", func(f Files) []string { return slices.Concat(f.Tests, f.Key) }},
}

// Plan gives the roles that a task's verbs call for, or else one general role.
func Plan(task string, files Files) Split {
	called := calledFor(task)
	var split Split
	for _, role := range roles {
		if slices.Contains(called, role.name) {
			split.Roles = append(split.Roles, Role{role.name, role.wave, firstFiles(role.files(files))})
		}
	}
	if len(split.Roles) == 0 {
		split.Roles = []Role{{"general", 1, firstFiles(files.Key)}}
	}
	widths, tracks := map[int]int{}, 0
	for _, role := range split.Roles {
		widths[role.Wave]++
		tracks = max(tracks, widths[role.Wave])
	}
	split.Score = len(split.Roles) + tracks + len(widths)
	if len(widths) >= 3 {
		split.Score += 2
	}
	split.Complexity = []string{"low", "medium", "high"}[min((split.Score-1)/3, 2)]
	return split
}

// calledFor returns up to maxRoles roles, in the order in which the task asks for them.
func calledFor(task string) []string {
	task = strings.NewReplacer("skip research", "", "no research", "").Replace(strings.ToLower(task))
	words := strings.FieldsFunc(task, func(r rune) bool { return !unicode.IsLetter(r) && r != '_' })
	var called []string
	for i := range words {
		if name := roleAt(words, i); name != "" && !slices.Contains(called, name) && len(called) < maxRoles {
			called = append(called, name)
		}
	}
	return called
}

func roleAt(words []string, i int) string {
	switch word := words[i]; {
	case word == "tests":
		return "tester"
	case word == "docs" || word == "documentation" || word == "readme":
		return "writer"
	case i > 0 && slices.Contains([]string{"the", "a", "an", "each", "every", "this", "our", "its"}, words[i-1]):
		// "the build" and "a plan" are things.
		return ""
	case slices.Contains([]string{"write", "add", "update", "create"}, word):
		// What is written decides who writes it.
		for _, object := range words[i+1 : min(i+4, len(words))] {
			switch object {
			case "test", "tests":
				return "tester"
			case "docs", "documentation", "readme", "guide":
				return "writer"
			case "code", "script", "function", "migration", "handler", "endpoint":
				return "developer"
			}
			if object == "and" || object == "with" {
				break
			}
		}
	}
	for _, role := range roles {
		if slices.Contains(strings.Fields(role.verbs), words[i]) {
			return role.name
		}
	}
	return ""
}

func firstFiles(files []string) []string {
	kept := []string{}
	for _, file := range files {
		if len(kept) < maxFiles && !slices.Contains(kept, file) {
			kept = append(kept, file)
		}
	}
	return kept
}
