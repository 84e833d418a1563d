// Package work splits a task into roles, in waves that follow one another.
package work

import (
	"slices"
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
	// Criteria says when the role is done. It is Markdown.
	Criteria []string `json:"criteria"`
}

// Files holds the files of a task by their part in it, most relevant first.
type Files struct {
	// Key holds the code to change, Around what calls it or shares a contract with it, and Shape what declares the
	// tables, routes and settings that it touches.
	Key, Around, Shape, Tests, Docs []string
}

// Task is what is to be split.
type Task struct {
	Text string
	Files
	// Contracts holds the ids of the resources that it touches, and Accepted the criteria that its author set.
	Contracts, Accepted []string
	// TestCommand runs the repository's tests, if that is known.
	TestCommand string
}

const (
	maxRoles = 5
	maxFiles = 5
)

// Plan gives the roles that a task's verbs call for, or else one general role.
func Plan(task Task) Split {
	called := calledFor(task.Text)
	var split Split
	for _, role := range roles {
		if slices.Contains(called, role.name) {
			split.Roles = append(split.Roles, role.in(task))
		}
	}
	if len(split.Roles) == 0 {
		split.Roles = []Role{general.in(task)}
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

func firstFiles(files []string) []string {
	kept := []string{}
	for _, file := range files {
		if len(kept) < maxFiles && !slices.Contains(kept, file) {
			kept = append(kept, file)
		}
	}
	return kept
}
