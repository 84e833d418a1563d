// Package explain tells what a scan understood on one line, and why it found a site there or did not.
package explain

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/report"
)

// Explanation is all that is known of one line.
type Explanation struct {
	Version  int    `json:"version"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	Language string `json:"language,omitempty"`
	Symbol   string `json:"symbol,omitempty"`
	Quote    string `json:"quote,omitempty"`

	Facts    []Fact           `json:"facts"`
	Sites    []report.Site    `json:"sites"`
	Findings []report.Finding `json:"findings"`
	// Unresolved holds the line's computed names, and the limits that were met in its file.
	Unresolved []report.Unresolved `json:"unresolved"`
	// Reasons says in sentences why sites were found, or were not.
	Reasons []string `json:"reasons"`
}

// Fact is one definition or expression.
type Fact struct {
	Column int `json:"column"`
	// Kind is its sort, such as "call" or "text", and Name what it is called on the line.
	Kind string `json:"kind"`
	Name string `json:"name,omitempty"`
	// Value is what the evaluator makes of it.
	Value string `json:"value,omitempty"`
	// Rows describes the rows of the catalogue that it matches.
	Rows []string `json:"rows,omitempty"`
}

// Place splits FILE:LINE, which may go on with a column as compilers print it.
func Place(place string) (file string, line int, err error) {
	file, rest, _ := strings.Cut(place, ":")
	number, _, _ := strings.Cut(rest, ":")
	if line, err = strconv.Atoi(number); err != nil || line < 1 || file == "" {
		return "", 0, fmt.Errorf("%q names no line; write FILE:LINE, such as app/models.py:12", place)
	}
	return file, line, nil
}

// Line explains a line of a file, whose path is relative to the root.
func Line(result *engine.Result, path string, line int) (*Explanation, error) {
	x := &Explanation{
		Version: report.Version, File: path, Line: line,
		Facts: []Fact{}, Sites: []report.Site{}, Findings: []report.Finding{}, Unresolved: []report.Unresolved{},
	}
	for _, skipped := range result.Report.Skipped {
		if skipped.File == path {
			x.say("This file was not read whole: %s.", skipped.Reason)
		}
	}
	at := slices.IndexFunc(result.Scan.Files, func(file *fact.File) bool { return file.Path == path })
	if at < 0 {
		return x, x.sayWhyUnread(result)
	}
	file := result.Scan.Files[at]
	if last := file.Line(max(len(file.Source)-1, 0)); line > last {
		return nil, fmt.Errorf("%s has no line %d; its last is %d", path, line, last)
	}
	place := engine.Locate(fact.Place{File: file, Offset: firstWord(file, line)})
	x.Language, x.Symbol, x.Quote = string(file.Language), place.Symbol, place.Quote
	x.gather(&result.Report)
	r := reader{Explanation: x, result: result, file: file, e: result.Scan.NewEvaluator()}
	nodes := r.nodes()
	for _, n := range nodes {
		x.Facts = append(x.Facts, r.describe(n))
	}
	r.giveReasons(nodes)
	return x, nil
}

// firstWord returns the offset of a line's text, after its indentation.
func firstWord(file *fact.File, line int) int {
	span := file.LineSpan(line)
	return span.End - len(strings.TrimLeft(file.Source[span.Start:span.End], " \t"))
}

// gather takes what the report says of the line.
func (x *Explanation) gather(whole *report.Report) {
	for _, site := range whole.Sites {
		if site.File == x.File && site.Line == x.Line {
			x.Sites = append(x.Sites, site)
		}
	}
	isHere := func(p report.Place) bool { return p.File == x.File && p.Line == x.Line }
	for _, f := range whole.Findings {
		covers := f.File == x.File && f.Line <= x.Line && x.Line <= max(f.Line, f.EndLine)
		if covers || f.Cause != nil && isHere(*f.Cause) || slices.ContainsFunc(f.Related, isHere) {
			x.Findings = append(x.Findings, f)
		}
	}
	for _, lost := range whole.Unresolved {
		if lost.File == x.File && (lost.Line == x.Line || lost.Kind == "limit") {
			x.Unresolved = append(x.Unresolved, lost)
		}
	}
}

// say adds a reason, once.
func (x *Explanation) say(format string, args ...any) {
	if reason := fmt.Sprintf(format, args...); !slices.Contains(x.Reasons, reason) {
		x.Reasons = append(x.Reasons, reason)
	}
}
