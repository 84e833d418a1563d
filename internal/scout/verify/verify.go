// Package verify checks the citations of a RECON report, a brief or an agent's research against the repository.
package verify

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/scout/cite"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/report"
)

// Input is a document and what it is checked against.
type Input struct {
	// Document is Markdown or JSON.
	Document []byte
	// Context is the context.json beside the document, or nil.
	Context []byte
	Tree    fs.FS
	// Commit returns a commit's message and diff. It may be nil.
	Commit func(ctx context.Context, hash string) (string, error)
	// Survey gives what a plan's names are looked up in. Without it they are not checked.
	Survey func(context.Context) (*survey.Survey, error)
}

// State says how far a gap is answered.
type State string

// The states. A candidate has an answer that holds, but that only a person can accept.
const (
	Closed    State = "closed"
	Candidate State = "candidate"
	Open      State = "open"
)

// Result is the verdict on a document.
type Result struct {
	Version int  `json:"version"`
	Passed  bool `json:"passed"`
	// Citations counts the sources that can be checked, which inferences cannot.
	Citations int       `json:"citations"`
	Failures  []Failure `json:"failures"`
	Gaps      []Gap     `json:"gaps"`
	// Names holds the paths, tables, columns and routes of a plan.
	Names []Name `json:"names"`
}

// Source is one citation of a document.
type Source struct {
	Label  string `json:"label"`
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Commit string `json:"commit,omitempty"`
	Ref    string `json:"ref,omitempty"`
	// Quote is left out of results: another tool may have copied a secret into it.
	Quote string `json:"-"`
}

// Failure is a citation that does not hold.
type Failure struct {
	Source
	Gap    string `json:"gap,omitempty"`
	Reason string `json:"reason"`
	// NowAt is the line where a stale citation's quote stands today.
	NowAt int `json:"now_at,omitempty"`
}

// Gap is a question that research set out to answer.
type Gap struct {
	ID       string `json:"id"`
	Category string `json:"category,omitempty"`
	State    State  `json:"state"`
	Reason   string `json:"reason"`
}

// Check verifies a document. An error means that it could not be read, and is no verdict.
func Check(ctx context.Context, in Input) (*Result, error) {
	d, err := read(in.Document, in.Context)
	if err != nil {
		return nil, err
	}
	c := &checker{Input: in, documents: d.documents, files: map[string]fileLines{}, commits: map[string]commitText{}}
	c.result = Result{Version: report.Version, Failures: []Failure{}, Gaps: []Gap{}}
	c.count(ctx, d.sources, "")
	for _, g := range d.gaps {
		c.result.Gaps = append(c.result.Gaps, judge(g, c.count(ctx, g.sources, g.id)))
	}
	r := &c.result
	if r.Names, err = c.resolve(ctx, d.names); err != nil {
		return nil, err
	}
	isSettled := !slices.ContainsFunc(r.Gaps, func(g Gap) bool { return g.State != Closed })
	r.Passed = r.Citations+len(r.Names) > 0 && len(r.Failures)+r.countNames(Unknown) == 0 && isSettled
	return r, ctx.Err()
}

// count checks sources, and returns how many hold.
func (c *checker) count(ctx context.Context, sources []Source, gap string) (holding int) {
	for _, s := range sources {
		if s.Label == "inference" || ctx.Err() != nil {
			continue
		}
		c.result.Citations++
		if reason, nowAt := c.fault(ctx, s); reason != "" {
			c.result.Failures = append(c.result.Failures, Failure{s, gap, reason, nowAt})
		} else {
			holding++
		}
	}
	return holding
}

func judge(g *gap, holding int) Gap {
	verdict := Gap{ID: g.id, Category: g.category, State: Open}
	switch {
	case g.category == "status":
		verdict.Reason = "a status can change at any time, so research never closes it"
	case len(g.sources) == 0:
		verdict.Reason = "it has no source"
	case !slices.ContainsFunc(g.sources, func(s Source) bool { return s.Label != "inference" }):
		verdict.Reason = "inference alone closes nothing"
	case holding == 0:
		verdict.Reason = "none of its citations holds"
	case g.unanswered:
		verdict.Reason = "the research itself leaves it open"
	case g.category == "acceptance-criteria" || g.category == "business-rule":
		verdict.State, verdict.Reason = Candidate, "its evidence holds, and a person must confirm the answer"
	default:
		verdict.State, verdict.Reason = Closed, "it rests on "+page.Count(holding, "citation")
	}
	return verdict
}

// String gives the verdict for a person.
func (r *Result) String() string {
	var out strings.Builder
	for _, g := range r.Gaps {
		category := ""
		if g.Category != "" {
			category = " (" + page.Inline(g.Category) + ")"
		}
		fmt.Fprintf(&out, "%-9s  %s%s: %s\n", g.State, page.Inline(g.ID), category, g.Reason)
	}
	for _, f := range r.Failures {
		word := "failed"
		if f.NowAt > 0 {
			word = "stale"
		}
		fmt.Fprintf(&out, "%-9s  %s: %s\n", word, page.Inline(f.place()), f.Reason)
	}
	for _, n := range r.Names {
		if n.State != Found {
			fmt.Fprintf(&out, "%-9s  %s %s, on line %d: %s\n", n.State, n.Kind, page.Inline(n.Name), n.Line,
				page.Inline(n.Reason))
		}
	}
	return out.String() + r.summary() + "\n"
}

func (r *Result) summary() string {
	var checked, wrong []string
	add := func(total, failed int, noun, what string) {
		if total > 0 {
			checked = append(checked, page.Count(total, noun))
		}
		if failed > 0 || total > 0 && noun == "citation" {
			wrong = append(wrong, fmt.Sprintf("%d of %s %s", failed, page.Count(total, noun), what))
		}
	}
	add(r.Citations, len(r.Failures), "citation", "failed")
	add(len(r.Names), r.countNames(Unknown), "name", "not found")
	switch {
	case checked == nil:
		return "Not verified: the file has no citation, and names no path, column or route."
	case r.Passed:
		return "Verified: " + page.List(checked, 2) + " checked, none fails."
	}
	left := slices.DeleteFunc(slices.Clone(r.Gaps), func(g Gap) bool { return g.State == Closed })
	add(len(r.Gaps), len(left), "gap", "not settled")
	return "Not verified: " + strings.Join(wrong, ", ") + "."
}

func (r *Result) countNames(state State) int {
	return len(survey.Where(r.Names, func(n Name) bool { return n.State == state }))
}

func (f Failure) place() string {
	place := "a source"
	switch {
	case f.Label == cite.Repo && f.Commit != "":
		place = "commit " + f.Commit
	case f.File != "":
		place = fmt.Sprintf("%s:%d", f.File, f.Line)
	case f.Ref != "":
		place = "ref " + f.Ref
	}
	if f.Gap != "" {
		place += " in " + f.Gap
	}
	return place
}
