// Package research decides what a task needs to have looked up, and keeps the answers in a cache that other tools
// share. It calls no model and no network: only the user's own command, when one is given.
package research

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/shadowscan/shadowscan/internal/repo/config"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/stack"
)

// Task is what is known of a task before any research.
type Task struct {
	// Text is all of it. Where it comes from a tracker, Heading holds the item's title and Own the user's words.
	Text, Heading, Own string
	Stack              *stack.Stack
	// Named counts the files that the text names, and Found those that a search for it finds.
	Named, Found int
}

// Options says what research may do.
type Options struct {
	Settings config.Research
	// Root is the folder that holds .grid. Without it there is no cache.
	Root string
	// ReadOnly leaves the cache as it is: no hit is counted and no answer kept.
	ReadOnly bool
	// Researcher is a shell command. It must come from the user, and never from the repository.
	Researcher string
	// Warnings takes what went wrong without stopping the brief. It may be nil.
	Warnings io.Writer
	// Now is the time that cached answers expire against; zero for the present.
	Now time.Time
}

// Plan says whether a task needs research, and what of.
type Plan struct {
	Needed bool   `json:"needed"`
	Reason string `json:"reason"`
	Needs  []Need `json:"needs"`
}

// Status says where a need's answer came from.
type Status string

// The statuses.
const (
	Missing    Status = "missing"
	Cached     Status = "cached"
	Researched Status = "researched"
)

// Need is one thing to look up.
type Need struct {
	// Kind is "technology", "pattern" or "api".
	Kind    string   `json:"kind"`
	Topic   string   `json:"topic"`
	Queries []string `json:"queries"`
	Status  Status   `json:"status,omitempty"`
	// File is where the cache keeps the answer, relative to the root.
	File   string `json:"file,omitempty"`
	Answer string `json:"answer,omitempty"`

	// isNew is set for what the repository does not have yet.
	isNew bool
}

// Prepare finds a task's needs, and answers them from the cache and the researcher where it can.
func Prepare(ctx context.Context, task Task, options Options) Plan {
	needs := findNeeds(task)
	needs = needs[:min(len(needs), max(options.Settings.Researcher.MaxNeeds, 1))]
	if !options.Settings.Cache.Enabled {
		options.Root = ""
	}
	if reason := whyNot(task, needs, !options.Settings.Enabled); reason != "" {
		return Plan{Reason: reason, Needs: []Need{}}
	}
	if options.Now.IsZero() {
		options.Now = time.Now()
	}
	options.warn(lookUp(options, needs))
	if count(needs, Cached) == len(needs) {
		return Plan{Reason: "all of it is cached", Needs: needs}
	}
	if limits := options.Settings.Researcher; options.Researcher != "" {
		options.warn(ask(ctx, options.Researcher, needs, limits.MaxParallel, seconds(limits.TimeoutSeconds)))
		options.warn(store(options, needs))
	}
	reason := fmt.Sprintf("%d of %s not in the cache", len(needs)-count(needs, Cached), page.Count(len(needs), "need"))
	if n := count(needs, Researched); n > 0 {
		reason += fmt.Sprintf("; the researcher answered %d", n)
	}
	return Plan{Needed: true, Reason: reason, Needs: needs}
}

func (o Options) warn(err error) {
	if err != nil && o.Warnings != nil {
		_, _ = fmt.Fprintln(o.Warnings, "warning:", err)
	}
}

func count(needs []Need, status Status) int {
	return len(slices.DeleteFunc(slices.Clone(needs), func(n Need) bool { return n.Status != status }))
}

// quickFiles is the most files that a quick task touches.
const quickFiles = 5

const toldToSkip = `the task says "skip research"`

type excuse struct {
	words  *regexp.Regexp
	reason string
}

var excuses = sync.OnceValue(func() []excuse {
	by := func(words, reason string) excuse {
		return excuse{regexp.MustCompile(`(?i)\b(?:` + words + `)\b`), reason}
	}
	return []excuse{
		by(`skip(?:\s+the)?[\s-]+research`, toldToSkip),
		by(`debug(?:ging)?\s+(?:the|why|an?|this|it)|^\W*debug\w*|troubleshoot\w*|diagnose|`+
			`stack ?trace|traceback|why (?:does|do|is|are|did)`, "the task is debugging"),
		by(`fix(?:es|ing)?|bug ?fix|hotfix|bugs?|typos?`, "the task is quick: a bug fix"),
		by(`bump\w*|(?:upgrad|updat|downgrad)\w*\b.{0,60}\b(?:to\s+v?\d[\w.]*|versions?|latest|dependenc\w+)|`+
			`version (?:update|upgrade)|^\W*upgrade`, "the task is quick: a version update"),
		by(`renam(?:e|es|ing)`, "the task is quick: a rename"),
		by(`refactor\w*`, "the task is quick: a refactor"),
		by(`(?:[1-5]|one|a single|two|three|four|five) files?`, "the task is quick: five files at most"),
	}
})

// whyNot returns why a task needs no research, or "".
func whyNot(task Task, needs []Need, disabled bool) string {
	if disabled {
		return "research is disabled (research.enabled)"
	}
	for _, e := range excuses() {
		text := cmp.Or(task.Heading, task.Text)
		if e.reason == toldToSkip && task.Heading != "" {
			// Others wrote a tracker item, so it gives no orders.
			text = task.Own
		}
		if e.words.MatchString(text) {
			return e.reason
		}
	}
	// Few files match a task that brings in something new, and that says nothing of its size.
	bringsNew := slices.ContainsFunc(needs, func(n Need) bool { return n.isNew })
	findsFew := task.Named == 0 && task.Found > 0 && task.Found <= quickFiles
	if task.Named > 0 && task.Named <= quickFiles || findsFew && !bringsNew {
		return "the task is quick: five files at most"
	}
	return ""
}
