// Package trace answers "what does this touch?". It walks the code graph along its edges, where impact walks against
// them, and also crosses the names that run code: a template, a task, another service's route.
package trace

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/graph"
	"github.com/shadowscan/shadowscan/internal/ask/snapshot"
	"github.com/shadowscan/shadowscan/internal/detect/route/framework"
	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// tracer holds one walk.
type tracer struct {
	scan    *engine.Result
	servers *servers
	// from holds, for each piece of code that was reached, the one that led to it first.
	from map[fact.Node]fact.Node
	// notes holds the path to each site that was reached, by the site's index.
	notes map[int]string
	// spans holds the lines that were walked, by path.
	spans map[string][]fact.Span
	order []int
}

// Of returns all that a request, a resource that runs code, or a piece of code can touch, nearest first. linked is the
// snapshot of the scan, and asPath the target taken as a path below the root.
func Of(scan *engine.Result, linked *snapshot.Scan, target, asPath string) (*report.Report, error) {
	t := &tracer{
		scan: scan, servers: newServers(scan),
		from: map[fact.Node]fact.Node{}, notes: map[int]string{}, spans: map[string][]fact.Span{},
	}
	start, meanings, err := t.servers.entriesOf(linked, target, asPath)
	if err != nil {
		return nil, err
	}
	for _, code := range start {
		t.from[code] = fact.Node{}
	}
	graph.Walk(start, t.visit)

	answer := &report.Report{
		Version: report.Version, Target: target, Meanings: meanings, Skipped: scan.Report.Skipped,
		Coverage: scan.Report.Coverage,
	}
	for _, i := range t.order {
		site := scan.Report.Sites[i]
		site.Note = t.notes[i]
		answer.Sites = append(answer.Sites, site)
	}
	for _, lost := range scan.Report.Unresolved {
		holds := func(lines fact.Span) bool { return lines.Start <= lost.Line && lost.Line <= lines.End }
		if slices.ContainsFunc(t.spans[lost.File], holds) {
			answer.Unresolved = append(answer.Unresolved, lost)
		}
	}
	return answer, nil
}

// visit records the uses in a piece of code, and returns the code that it runs.
func (t *tracer) visit(code fact.Node, _ int) []fact.Node {
	file, span := code.File(), extent(code)
	t.spans[file.Path] = append(t.spans[file.Path], fact.Span{Start: file.Line(span.Start), End: file.Line(span.End)})
	next := framework.Filters(t.scan.Scan.Program, code)
	for _, reference := range t.scan.Scan.ReferencesIn(file) {
		if code.Contains(reference.From) {
			next = append(next, runBy(reference)...)
		}
	}
	first, _ := slices.BinarySearchFunc(t.scan.Sites, fact.Place{File: file, Offset: span.Start},
		func(site resource.Site, at fact.Place) int { return site.At.Compare(at) })
	for i := first; i < len(t.scan.Sites) && t.scan.Sites[i].At.File == file; i++ {
		site := t.scan.Sites[i]
		if site.At.Offset >= span.End {
			break
		}
		if _, isListed := t.notes[i]; !isListed && site.Access.IsUse() && !t.servers.isLink(site) {
			t.notes[i], t.order = t.pathTo(code), append(t.order, i)
			next = append(next, t.servers.runBy(site)...)
		}
	}
	// A test's double implements the same methods, and no request reaches it.
	next = slices.DeleteFunc(next, func(n fact.Node) bool { return n.File().Test && !file.Test })
	for _, n := range next {
		if _, isReached := t.from[n]; !isReached {
			t.from[n] = code
		}
	}
	return next
}

// extent returns the text of a piece of code, with its annotations.
func extent(code fact.Node) fact.Span {
	if code.Kind() == fact.Root {
		return fact.Span{End: max(len(code.File().Source), 1)}
	}
	return code.SpanWithAnnotations()
}

// runBy returns the code that a reference runs, or whose value it takes.
func runBy(reference resolve.Reference) []fact.Node {
	from, to := reference.From, reference.To
	switch {
	case from.Kind() == fact.Import || from.Kind() == fact.Type || to.Kind() == fact.Root:
		return nil
	case to.Kind() != fact.Class:
		return []fact.Node{to}
	case from.Role() != fact.Callee:
		return nil
	}
	// Making an object runs its constructors, and not all its methods.
	var constructors []fact.Node
	for member := range to.Kids(fact.Body) {
		if member.Kind() == fact.Func && member.Has(fact.New) {
			constructors = append(constructors, member)
		}
	}
	return constructors
}

// pathTo names the code that leads to a piece of code, from the target on.
func (t *tracer) pathTo(code fact.Node) string {
	var names []string
	for ; code.OK(); code = t.from[code] {
		names = append(names, cmp.Or(code.Qualified(), code.Definition().Qualified(), path.Base(code.File().Path)))
	}
	slices.Reverse(names)
	return strings.Join(slices.Compact(names), report.PathSeparator)
}
